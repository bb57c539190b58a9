//! All that the library asks of a terminal or a home folder. Without the `cli` feature there is neither.

use std::path::PathBuf;

/// Whether standard output is a terminal whose user has not turned colour off.
pub(crate) fn shows_colour() -> bool {
    cfg_select! {
        feature = "cli" => anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
        _ => false,
    }
}

/// The user's folder for what the program keeps for a while: unfinished games.
pub(crate) fn state_folder() -> Option<PathBuf> {
    Some(user_folders()?.0)
}

/// The user's folder for what the program keeps for good: trained weights.
pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(user_folders()?.1)
}

fn user_folders() -> Option<(PathBuf, PathBuf)> {
    cfg_select! {
        feature = "cli" => {
            let folders = directories::ProjectDirs::from("", "", "flipwright")?;
            let state = folders.state_dir().unwrap_or(folders.data_local_dir());
            Some((state.to_owned(), folders.data_dir().to_owned()))
        }
        _ => None,
    }
}
