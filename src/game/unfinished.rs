//! Unfinished games, kept in the user's state folder: a save each, with a lock while it is played.

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Board, Loaded, SaveError, save};
use crate::support::files;

const SAVE: &str = "save";
const LOCK: &str = "lock";
const MOST_COMPARED: usize = 10;

/// The folder of unfinished games.
#[derive(Clone, Debug)]
pub(crate) struct Unfinished {
    folder: Option<PathBuf>,
    /// A folder that cannot be written costs one warning, however many games are played.
    has_warned: Arc<AtomicBool>,
}

/// One game's place among the unfinished ones. No other game writes to it.
#[derive(Debug)]
pub(crate) struct Slot {
    home: Unfinished,
    /// The save and its lock, which the system frees however the program ends.
    claim: Option<(PathBuf, Option<File>)>,
    holds_game: bool,
}

impl Unfinished {
    pub(crate) fn of_user() -> Unfinished {
        Unfinished::at(files::state_folder().map(|folder| folder.join("unfinished")))
    }

    pub(crate) fn at(folder: Option<PathBuf>) -> Unfinished {
        Unfinished { folder, has_warned: Default::default() }
    }

    /// A place for a new game. Nothing is written until it is first kept.
    pub(crate) fn new_slot(&self) -> Slot {
        Slot { home: self.clone(), claim: None, holds_game: false }
    }

    /// The place of the waiting game that a save was made from, so that it does not wait for ever,
    /// or else a new one.
    pub(crate) fn slot_for(&self, loaded: &Board) -> Slot {
        let marks = |board: &Board| {
            let state = board.state();
            (board.names(), board.rules().name().to_owned(), state.rows(), state.turn())
        };
        let latest = self.waiting().into_iter().take(MOST_COMPARED);
        let mut games = latest.filter_map(|path| self.resume(&path).ok());
        let twin = games.find(|(_, waiting)| marks(waiting) == marks(loaded));
        twin.map_or_else(|| self.new_slot(), |(slot, _)| slot)
    }

    /// The saves of the games that nobody is playing, the last played first.
    pub(crate) fn waiting(&self) -> Vec<PathBuf> {
        let is_save = |path: &PathBuf| path.extension().is_some_and(|it| it == SAVE);
        let paths = self.files().map(|entry| entry.path()).filter(is_save);
        let mut saves: Vec<PathBuf> = paths.filter(|path| lock(path).is_ok()).collect();
        let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
        saves.sort_by_cached_key(|path| Reverse((modified(path), path.clone())));
        saves
    }

    fn files(&self) -> impl Iterator<Item = DirEntry> {
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten()
    }

    /// Takes over one of [`Unfinished::waiting`].
    pub(crate) fn resume(&self, path: &Path) -> Result<(Slot, Board), SaveError> {
        let lock = lock(path).map_err(|error| SaveError::loading(path, error))?;
        let mut board = Loaded::read(path)?.certain()?;
        board.own_save = None;
        let claim = Some((path.to_owned(), lock));
        Ok((Slot { home: self.clone(), claim, holds_game: true }, board))
    }
}

/// Fails only if another game holds the lock. Where locks cannot be had, games go without.
fn lock(save: &Path) -> io::Result<Option<File>> {
    let Ok(file) =
        File::options().append(true).create(true).read(true).open(save.with_extension(LOCK))
    else {
        return Ok(None);
    };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("it is being played elsewhere")),
        _ => Ok(Some(file)),
    }
}

impl Slot {
    pub(super) fn holds_game(&self) -> bool {
        self.holds_game
    }

    /// Writes an unfinished game and forgets a finished one. Returns a warning if one is due.
    pub(super) fn keep(&mut self, board: &Board) -> Option<String> {
        if board.to_move().is_none() {
            self.clear();
            return None;
        }
        let written = self.write(board);
        self.holds_game = written.is_ok();
        let error =
            written.err().filter(|_| !self.home.has_warned.swap(true, Ordering::Relaxed))?;
        let place = self.home.folder.as_ref().map(|it| format!(" in {}", it.display()));
        Some(format!(
            "the game cannot be kept for --resume{}: {error}. Use save before you quit.",
            place.unwrap_or_default()
        ))
    }

    fn write(&mut self, board: &Board) -> io::Result<()> {
        let claim = match self.claim.take() {
            Some(claim) => claim,
            None => self.claim_new()?,
        };
        files::write(&self.claim.insert(claim).0, save::long_text(board))
    }

    fn claim_new(&self) -> io::Result<(PathBuf, Option<File>)> {
        let folder = self.home.folder.as_ref();
        let folder = folder.ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let path = folder.join(format!("{}-{}.{SAVE}", now.as_nanos(), std::process::id()));
        let lock = lock(&path)?;
        Ok((path, lock))
    }

    /// Removes the save, its lock, and any half-written copy that a killed run left.
    fn clear(&mut self) {
        self.holds_game = false;
        let Some((save, _lock)) = self.claim.take() else { return };
        let stem = format!("{}.", save.file_stem().unwrap_or_default().to_string_lossy());
        let is_ours = |name: &str| name.trim_start_matches('.').starts_with(&stem);
        for file in self.home.files().filter(|it| is_ours(&it.file_name().to_string_lossy())) {
            // A file that stays only means that `--resume` offers the game's last turn again.
            let _ = fs::remove_file(file.path());
        }
    }
}
