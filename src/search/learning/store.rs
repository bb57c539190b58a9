//! Where weights are kept: in the user's data folder, and in the binary.

use std::io;
use std::path::{Path, PathBuf};

use super::file::{self, FileError};
use super::fingerprint::fingerprint;
use crate::engine::{Frame, Rules};
use crate::search::evaluation::Network;
use crate::search::searcher::Searcher;
use crate::support::files;
use crate::support::host;

/// The contents of every file in `variants/weights`.
const SHIPPED: &[&[u8]] =
    if cfg!(flipwright_module) { &[] } else { include!(concat!(env!("OUT_DIR"), "/weights.rs")) };
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::search) enum WeightsSource {
    Shipped,
    User,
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

/// Where `train` keeps its weights for these rules, if the user has a home folder.
pub(crate) fn user_weights_path(rules: &Rules) -> Option<PathBuf> {
    let name = format!("{:016x}.weights", fingerprint(rules.settings()));
    Some(host::data_folder()?.join("weights").join(name))
}

fn read_file(path: &Path, rules: &Rules, frame: Frame) -> Result<Network, WeightsError> {
    let failed = |cause: String| WeightsError { path: path.to_owned(), cause };
    let bytes = files::read_bytes(path, MOST_BYTES).map_err(|error| failed(error.to_string()))?;
    file::read(&bytes, rules.settings(), frame)
        .map_err(|error: FileError| failed(error.to_string()))
}

impl Searcher {
    /// With the weights that the user trained for these rules, or else as [`Searcher::shipped`].
    pub(crate) fn load(rules: &Rules) -> Result<Searcher, WeightsError> {
        // Unit tests run in the developer's own home, whose weights must not sway them.
        match user_weights_path(rules).filter(|path| !cfg!(test) && path.exists()) {
            Some(path) => Searcher::load_from(&path, rules),
            None => Ok(Searcher::shipped(rules)),
        }
    }

    /// With the shipped weights for these rules, if there are any.
    pub(crate) fn shipped(rules: &Rules) -> Searcher {
        let untrained = Searcher::untrained(rules);
        let read = |bytes: &&[u8]| file::read(bytes, rules.settings(), rules.logic().frame).ok();
        match SHIPPED.iter().find_map(read) {
            Some(network) => untrained.with_network(network, WeightsSource::Shipped),
            None => untrained,
        }
    }

    /// With the weights in one file.
    pub(crate) fn load_from(path: &Path, rules: &Rules) -> Result<Searcher, WeightsError> {
        let untrained = Searcher::untrained(rules);
        Ok(untrained
            .with_network(read_file(path, rules, untrained.machine().frame)?, WeightsSource::User))
    }

    /// With the weights of a file's contents, if they are for these rules.
    pub(crate) fn from_bytes(bytes: &[u8], rules: &Rules) -> Option<Searcher> {
        let network = file::read(bytes, rules.settings(), rules.logic().frame).ok()?;
        Some(Searcher::untrained(rules).with_network(network, WeightsSource::User))
    }

    /// The weights as a file holds them, if there are any.
    pub(crate) fn weights_file(&self) -> Option<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        file::write(self.network()?, self.rules().settings(), &mut bytes).ok()?;
        Some(bytes)
    }

    /// Writes the weights, if there are any, all or nothing.
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        let Some(network) = self.network() else { return Ok(()) };
        files::write_with(path, |out| file::write(network, self.rules().settings(), out))
    }
}
