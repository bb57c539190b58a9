//! Where weights are kept: in the user's data folder, and in the binary.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::file::{self, WeightsFile};
use super::fingerprint::fingerprints;
use crate::engine::Rules;
use crate::search::searcher::Searcher;
use crate::support::{files, host};
use crate::variant;

/// The contents of every file in `variants/weights`.
static SHIPPED: &[&[u8]] =
    if cfg!(flipwright_module) { &[] } else { include!(concat!(env!("OUT_DIR"), "/weights.rs")) };
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::search) enum WeightsSource {
    Shipped,
    User,
    /// Trained by whoever made the shared file that is being played.
    Author,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot use the weights in {}: {cause}. Delete the file, or make new ones with `flipwright train --fresh`",
    path.display()
)]
pub(crate) struct WeightsError {
    path: PathBuf,
    cause: String,
}

/// Weights that were trained under other rules.
pub(crate) struct Borrowed {
    pub(crate) searcher: Searcher,
    /// The name of those rules, and the keys in which they differ.
    pub(crate) name: String,
    pub(crate) keys: Vec<String>,
}

fn user_folder() -> Option<PathBuf> {
    // Unit tests run in the developer's own home, whose weights must not sway them.
    Some(host::data_folder().filter(|_| !cfg!(test))?.join("weights"))
}

/// Where `train` keeps its weights for these rules, if the user has a home folder.
pub(crate) fn user_weights_path(rules: &Rules) -> Option<PathBuf> {
    let folder = user_folder()?;
    let [former, usual] =
        fingerprints(rules.settings()).map(|key| folder.join(format!("{key:016x}.weights")));
    Some(if former.exists() { former } else { usual })
}

/// The user's files that can be read, then the shipped ones.
fn all_files() -> impl Iterator<Item = (Cow<'static, [u8]>, WeightsSource)> {
    let paths = user_folder().and_then(|folder| files::in_folder(&folder, "weights").ok());
    let own =
        paths.into_iter().flatten().filter_map(|path| files::read_bytes(&path, MOST_BYTES).ok());
    let shipped = SHIPPED.iter().map(|&bytes| (bytes.into(), WeightsSource::Shipped));
    own.map(|bytes| (bytes.into(), WeightsSource::User)).chain(shipped)
}

impl Searcher {
    /// With the weights that the user trained for these rules, or else as [`Searcher::shipped`].
    pub(crate) fn load(rules: &Rules) -> Result<Searcher, WeightsError> {
        match user_weights_path(rules).filter(|path| path.exists()) {
            Some(path) => Searcher::load_from(&path, rules),
            None => Ok(Searcher::shipped(rules)),
        }
    }

    /// With the shipped weights for these rules, if there are any.
    pub(crate) fn shipped(rules: &Rules) -> Searcher {
        let untrained = Searcher::untrained(rules);
        match SHIPPED.iter().find_map(|bytes| file::read(bytes, rules).ok()) {
            Some(network) => untrained.with_network(network, WeightsSource::Shipped),
            None => untrained,
        }
    }

    /// With the weights in one file.
    pub(crate) fn load_from(path: &Path, rules: &Rules) -> Result<Searcher, WeightsError> {
        let failed = |cause: String| WeightsError { path: path.to_owned(), cause };
        let bytes =
            files::read_bytes(path, MOST_BYTES).map_err(|error| failed(error.to_string()))?;
        let network = file::read(&bytes, rules).map_err(|error| failed(error.to_string()))?;
        Ok(Searcher::untrained(rules).with_network(network, WeightsSource::User))
    }

    /// Of all weights for a board of this size and grid, those whose rules differ in the fewest keys.
    pub(crate) fn nearest(rules: &Rules) -> Option<Borrowed> {
        let shape = |rules: &Rules| (rules.width(), rules.height(), rules.settings().board.grid);
        let compared = all_files().filter_map(|(bytes, source)| {
            let theirs =
                WeightsFile::open(&bytes).ok()?.rules().filter(|it| shape(it) == shape(rules))?;
            Some((differing_keys(&theirs, rules), theirs, bytes, source))
        });
        let (keys, theirs, bytes, source) = compared.min_by_key(|(keys, ..)| keys.len())?;
        let network = WeightsFile::open(&bytes).ok()?.network(rules).ok()?;
        let searcher = Searcher::untrained(rules).with_network(network, source);
        Some(Borrowed { searcher, name: theirs.name().to_owned(), keys })
    }

    /// With the weights of a file's contents, if they are for these rules.
    pub(crate) fn from_bytes(bytes: &[u8], rules: &Rules) -> Option<Searcher> {
        let network = file::read(bytes, rules).ok()?;
        Some(Searcher::untrained(rules).with_network(network, WeightsSource::User))
    }

    /// The weights as a file holds them, if there are any.
    pub(crate) fn weights_file(&self) -> Option<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        file::write(self.network()?, self.rules(), &mut bytes).ok()?;
        Some(bytes)
    }

    /// Writes the weights, if there are any, all or nothing.
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        let Some(network) = self.network() else { return Ok(()) };
        files::write_with(path, |out| file::write(network, self.rules(), out))
    }
}

/// The keys that bear on weights, in which two variants differ.
fn differing_keys(old: &Rules, new: &Rules) -> Vec<String> {
    let keys =
        variant::changes(old.settings(), new.settings()).into_iter().map(|change| change.name);
    keys.filter(|key| key != "score.komi").collect()
}
