//! Where weights are kept, in the user's data folder and in the binary, and which a variant gets.

use std::cmp::Reverse;
use std::fs::File;
#[cfg(feature = "cli")]
use std::io;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::file::{self, FileError, Input, VERSION, WeightsFile};
#[cfg(feature = "cli")]
use super::kinship::differing_keys;
use super::kinship::{Kinship, new_starts, without_labels};
use super::migrate;
use crate::engine::{Rules, Settings};
#[cfg(feature = "cli")]
use crate::search::computer::Bot;
use crate::search::searcher::{Searcher, WeightsSource};
use crate::support::{files, host};
use crate::variant;

/// The contents of every file in `variants/weights`.
static SHIPPED: &[&[u8]] =
    if cfg!(flipwright_module) { &[] } else { include!(concat!(env!("OUT_DIR"), "/weights.rs")) };

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot use the weights in {}: {cause}. Delete the file, or make new ones with `flipwright train --fresh`",
    path.display()
)]
pub(crate) struct WeightsError {
    path: PathBuf,
    cause: FileError,
}

/// Weights that were trained under other rules.
#[cfg(feature = "cli")]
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

fn user_files() -> Vec<PathBuf> {
    user_folder().and_then(|folder| files::in_folder(&folder, "weights").ok()).unwrap_or_default()
}

/// Where `train` keeps this variant's weights and no other's, if the user has a home folder. The
/// name only keeps files apart: the rules inside a file say what it is for.
pub(crate) fn user_weights_path(rules: &Rules) -> Option<PathBuf> {
    let folder = user_folder()?;
    let mut settings = Settings { name: rules.name().to_owned(), ..without_labels(rules) };
    if settings.has_formulas() {
        // The text of a formula may name these.
        settings.define.clone_from(&rules.settings().define);
        settings.board.regions.clone_from(&rules.settings().board.regions);
    }
    // FNV-1a, which unlike the standard library's hashers is the same in every build.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = variant::to_toml(&Rules::compile(settings)).bytes().fold(0xcbf2_9ce4_8422_2325, mix);
    Some(folder.join(format!("{hash:016x}.weights")))
}

/// An open file of any version.
struct Stored<'a> {
    file: WeightsFile<'a>,
    /// Without one, it is built in.
    path: Option<&'a Path>,
    is_migrated: bool,
}

/// Why a file serves a variant, the strongest reason first. Training writes a file of the first kind,
/// which serves no other game under another name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Own,
    /// An earlier release kept it for these rules under any name and komi. Nothing writes to it now.
    Migrated,
    Shipped,
    Renamed,
    /// It is of the same variant before an edit, or is one that no training changes.
    Lent(Kinship),
}

impl<'a> Stored<'a> {
    fn open(
        mut input: Input<'a>,
        path: Option<&'a Path>,
        wanted: &Rules,
    ) -> Result<Self, FileError> {
        let version = file::read_version(&mut input)?;
        let file = match version {
            ..VERSION => migrate::open(version, input, wanted)?,
            VERSION => WeightsFile::open(input)?,
            _ => return Err(FileError::Newer(version)),
        };
        Ok(Stored { file, path, is_migrated: version < VERSION })
    }

    fn at(path: &'a Path, wanted: &Rules) -> Result<Self, FileError> {
        let file =
            File::open(path).map_err(|error| FileError::Unreadable(files::in_words(error)))?;
        Stored::open(Box::new(BufReader::new(file)), Some(path), wanted)
    }

    /// Those of `paths` that can be read, then the shipped files.
    fn all(paths: &'a [PathBuf], wanted: &'a Rules) -> impl Iterator<Item = Self> {
        let shipped = SHIPPED.iter().map(|&bytes| Stored::open(Box::new(bytes), None, wanted));
        paths.iter().map(|path| Stored::at(path, wanted)).chain(shipped).flatten()
    }

    fn claim(&self, wanted: &Rules) -> Option<Claim> {
        let (is_shipped, has_its_name) =
            (self.path.is_none(), self.file.rules.name() == wanted.name());
        Some(match Kinship::of(&self.file.rules, wanted)? {
            Kinship::SameGame if is_shipped => Claim::Shipped,
            Kinship::SameGame | Kinship::Familiar if self.is_migrated => Claim::Migrated,
            Kinship::SameGame if has_its_name => Claim::Own,
            Kinship::SameGame => Claim::Renamed,
            kinship if is_shipped || self.is_migrated || has_its_name => Claim::Lent(kinship),
            _ => return None,
        })
    }

    fn source(&self) -> WeightsSource {
        self.path.map_or(WeightsSource::Shipped, |_| WeightsSource::User)
    }

    /// The computer with these weights, which must be of the same rules of play.
    fn searcher(self, rules: &Rules, source: WeightsSource) -> Result<Searcher, FileError> {
        Kinship::of(&self.file.rules, rules).ok_or(FileError::OtherRules)?;
        Ok(Searcher::untrained(rules).with_network(self.file.network(rules)?, source))
    }
}

impl Searcher {
    /// With the best weights for these rules, of the user's and the shipped ones.
    pub(crate) fn load(rules: &Rules) -> Result<Searcher, WeightsError> {
        match user_weights_path(rules).filter(|path| path.exists()) {
            Some(path) => Searcher::load_from(&path, rules),
            None => Searcher::with_best_of(&user_files(), rules),
        }
    }

    /// [`Searcher::load`] if any of these players uses weights, so that a damaged file stops no other.
    #[cfg(feature = "cli")]
    pub(crate) fn for_players(
        rules: &Rules,
        players: impl IntoIterator<Item = Bot>,
    ) -> Result<Searcher, WeightsError> {
        let wants_weights = players.into_iter().any(Bot::uses_weights);
        if wants_weights { Searcher::load(rules) } else { Ok(Searcher::untrained(rules)) }
    }

    /// With the shipped weights for these rules, if there are any.
    pub(crate) fn shipped(rules: &Rules) -> Searcher {
        Searcher::with_best_of(&[], rules).expect("the shipped weights are sound")
    }

    /// Of equal claims the longest training wins. On a new start, weights must first prove themselves.
    fn with_best_of(paths: &[PathBuf], rules: &Rules) -> Result<Searcher, WeightsError> {
        let claims = Stored::all(paths, rules).filter_map(|it| Some((it.claim(rules)?, it)));
        let best = claims.min_by_key(|(claim, it)| (*claim, Reverse(it.file.games)));
        let Some((_, best)) = best else { return Ok(Searcher::untrained(rules)) };
        let (new, source) = (new_starts(&best.file.rules, rules), best.source());
        let path = best.path.unwrap_or(Path::new("the program")).to_owned();
        let searcher =
            best.searcher(rules, source).map_err(|cause| WeightsError { path, cause })?;
        let helps = new.is_empty() || searcher.weights_help(&new);
        Ok(if helps { searcher } else { Searcher::untrained(rules) })
    }

    /// With the weights in one file.
    pub(crate) fn load_from(path: &Path, rules: &Rules) -> Result<Searcher, WeightsError> {
        let searcher =
            Stored::at(path, rules).and_then(|it| it.searcher(rules, WeightsSource::User));
        searcher.map_err(|cause| WeightsError { path: path.to_owned(), cause })
    }

    /// Of all weights for a board of this size and grid, those whose rules differ in the fewest keys,
    /// if they help under these rules.
    #[cfg(feature = "cli")]
    pub(crate) fn nearest(rules: &Rules) -> Option<Borrowed> {
        let shape = |rules: &Rules| (rules.width(), rules.height(), rules.settings().board.grid);
        let paths = user_files();
        let fitting = Stored::all(&paths, rules).filter(|it| shape(&it.file.rules) == shape(rules));
        let compared = fitting.map(|it| (differing_keys(&it.file.rules, rules), it));
        let (keys, stored) = compared.min_by_key(|(keys, _)| keys.len())?;
        let (name, source) = (stored.file.rules.name().to_owned(), stored.source());
        let searcher =
            Searcher::untrained(rules).with_network(stored.file.network(rules).ok()?, source);
        let helps = searcher.weights_help(&Vec::from_iter(&rules.settings().starts));
        helps.then_some(Borrowed { searcher, name, keys })
    }

    /// With the weights of a file's contents, if they are for these rules.
    pub(crate) fn from_bytes(bytes: &[u8], rules: &Rules) -> Option<Searcher> {
        Stored::open(Box::new(bytes), None, rules).ok()?.searcher(rules, WeightsSource::User).ok()
    }

    /// The weights as a file holds them, if there are any.
    #[cfg(feature = "cli")]
    pub(crate) fn weights_file(&self) -> Option<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        file::write(self.network()?, self.rules(), &mut bytes).ok()?;
        Some(bytes)
    }

    /// Writes the weights, if there are any, all or nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        let Some(network) = self.network() else { return Ok(()) };
        files::write_with(path, |out| file::write(network, self.rules(), out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::evaluation::{Network, Style};

    fn read(bytes: &[u8], rules: &Rules) -> Network {
        Stored::open(Box::new(bytes), None, rules).unwrap().file.network(rules).unwrap()
    }

    #[test]
    fn old_weights_are_written_and_read_again_with_any_coefficients() {
        let rules = variant::load("anti", &["board.size=4".to_owned()]).unwrap();
        let old = read(include_bytes!("../../../tests/samples/weights-1.weights"), &rules);
        assert_eq!((old.games, old.corrects), (20_000, None));
        assert!(old.weights.iter().any(|weight| weight % 16 != 0));
        let weights = old.weights.iter().map(|&weight| file::as_stored(weight.into())).collect();
        let fit = Searcher::untrained(&rules).style().fit;
        let corrects = fit.map(|_| Style { fit, frontier: -0.7, threat: 9, ..Style::all()[3] });
        assert!(corrects.is_some());
        let (new, mut bytes) = (Network { weights, corrects, ..old }, Vec::new());
        file::write(&new, &rules, &mut bytes).unwrap();
        let again = read(&bytes, &rules);
        assert!(again.corrects == new.corrects && again.weights == new.weights);
    }

    #[test]
    fn each_shipped_file_is_of_this_version_and_for_a_shipped_variant_as_it_is_today() {
        let variants: Vec<Rules> =
            variant::shipped().flat_map(|id| variant::load(id, &[])).collect();
        for &bytes in SHIPPED {
            let stored = Stored::open(Box::new(bytes), None, &variants[0]).unwrap();
            let kinship = |it: &Rules| Kinship::of(&stored.file.rules, it);
            let is_served = variants.iter().any(|it| {
                it.name() == stored.file.rules.name()
                    && kinship(it).is_some_and(|kinship| kinship <= Kinship::Familiar)
            });
            assert!(is_served && !stored.is_migrated, "{:?}", stored.file.rules);
        }
    }
}
