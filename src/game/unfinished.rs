//! Unfinished games, kept in the user's state folder: a save each, with a lock while it is played.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `play` keeps games"))]

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Board, SaveError, save};
use crate::support::files;
use crate::support::host;
use crate::support::replacing::KnownFile;

const SAVE: &str = "save";
const LOCK: &str = "lock";
/// Names the file that the players last saved to or loaded.
const OWN_SAVE: &str = "own";
/// The moves since the save was written, a line each, after their numbers.
const LATER_MOVES: &str = "moves";
/// Writing a game takes time in step with its length, so past so many moves it is written only
/// once in as many again, and the moves between go to [`LATER_MOVES`].
const LONG_GAME: usize = 2000;
const MOST_COMPARED: usize = 10;

/// The folder of unfinished games.
#[derive(Clone, Debug)]
pub(crate) struct Unfinished {
    folder: Option<PathBuf>,
    /// A folder that cannot be written costs one warning, however many games are played.
    has_warned: Arc<AtomicBool>,
}

/// A game in the folder.
#[derive(Clone, Debug)]
pub(crate) struct KeptGame {
    pub(crate) path: PathBuf,
    pub(crate) last_played: SystemTime,
    /// It is being played, here or in another window.
    pub(crate) is_open: bool,
}

/// One game's place among the unfinished ones. No other game writes to it.
#[derive(Debug)]
pub(crate) struct SaveSlot {
    home: Unfinished,
    /// The save and its lock, which the system frees however the program ends.
    claim: Option<(PathBuf, Option<File>)>,
    holds_game: bool,
    /// How many moves were last kept, while they are still the game's own.
    pub(super) kept_moves: Option<usize>,
}

impl KeptGame {
    pub(crate) fn board(&self) -> Result<Board, SaveError> {
        read(&self.path)
    }
}

impl Unfinished {
    pub(crate) fn of_user() -> Unfinished {
        Unfinished::at(host::state_folder().map(|folder| folder.join("unfinished")))
    }

    pub(crate) fn at(folder: Option<PathBuf>) -> Unfinished {
        Unfinished { folder, has_warned: Default::default() }
    }

    /// Whether some game of this run could not be kept.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_warned.load(Ordering::Relaxed)
    }

    /// A place for a new game. Nothing is written until it is first kept.
    pub(crate) fn new_slot(&self) -> SaveSlot {
        SaveSlot { home: self.clone(), claim: None, holds_game: false, kept_moves: None }
    }

    /// The place of the waiting game that a save was made from, so that it does not wait for ever,
    /// or else a new one.
    pub(crate) fn slot_for(&self, loaded: &Board) -> SaveSlot {
        // Both have the names, the rules and the position, but four lines have no moves.
        let is_twin = |waiting: &Board| {
            [Board::save_text, save::long_text].iter().any(|text| text(waiting) == text(loaded))
        };
        let latest = self.waiting().into_iter().take(MOST_COMPARED);
        let mut games = latest.filter_map(|game| self.resume(&game.path).ok());
        let twin = games.find(|(_, waiting)| is_twin(waiting));
        let slot = twin.map_or_else(|| self.new_slot(), |(slot, _)| slot);
        slot.note_own_save(loaded);
        slot
    }

    /// All the games, the last played first.
    pub(crate) fn all(&self) -> Vec<KeptGame> {
        let game = |entry: DirEntry| {
            let path = Some(entry.path()).filter(|it| it.extension() == Some(SAVE.as_ref()))?;
            let last_played = entry.metadata().and_then(|it| it.modified()).unwrap_or(UNIX_EPOCH);
            Some(KeptGame { is_open: lock(&path).is_err(), path, last_played })
        };
        let mut games: Vec<KeptGame> = self.files().filter_map(game).collect();
        games.sort_by_cached_key(|game| Reverse((game.last_played, game.path.clone())));
        games
    }

    /// Those of [`Unfinished::all`] that nobody is playing.
    pub(crate) fn waiting(&self) -> Vec<KeptGame> {
        self.all().into_iter().filter(|game| !game.is_open).collect()
    }

    fn files(&self) -> impl Iterator<Item = DirEntry> {
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten()
    }

    /// Takes over one of [`Unfinished::waiting`].
    pub(crate) fn resume(&self, path: &Path) -> Result<(SaveSlot, Board), SaveError> {
        let slot = self.claim(path).map_err(|error| SaveError::loading(path, error))?;
        Ok((slot, read(path)?))
    }

    /// Deletes one of [`Unfinished::waiting`], even a damaged one.
    pub(crate) fn discard(&self, path: &Path) -> io::Result<()> {
        let mut slot = self.claim(path)?;
        fs::remove_file(path)?;
        slot.clear();
        Ok(())
    }

    fn claim(&self, path: &Path) -> io::Result<SaveSlot> {
        let claim = Some((path.to_owned(), lock(path)?));
        Ok(SaveSlot { home: self.clone(), claim, holds_game: true, kept_moves: None })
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

/// A kept game, with what the files beside it add.
fn read(save: &Path) -> Result<Board, SaveError> {
    let beside = |extension| fs::read_to_string(save.with_extension(extension)).unwrap_or_default();
    let mut board = Board::load(save)?;
    board.origin.own_save = KnownFile::from_note(&beside(OWN_SAVE));
    // A kill may have cut the last line short, or left lines that the save already has.
    for line in beside(LATER_MOVES).split_inclusive('\n') {
        let next = format!("{} ", board.history().plies().len() + 1);
        let played = line.strip_prefix(&next).and_then(|it| it.strip_suffix('\n')?.parse().ok());
        let _ = played.map(|played| board.make_move(played));
    }
    Ok(board)
}

impl SaveSlot {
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
        self.kept_moves = self.holds_game.then(|| board.history().plies().len());
        let error =
            written.err().filter(|_| !self.home.has_warned.swap(true, Ordering::Relaxed))?;
        let place = self.home.folder.as_ref().map(|it| format!(" in {}", it.display()));
        Some(format!(
            "the game cannot be kept for --resume{}: {error}. Use save before you quit.",
            place.unwrap_or_default()
        ))
    }

    /// Remembers the game's own save as it is now. A failure only costs a question after resuming.
    pub(super) fn note_own_save(&self, board: &Board) {
        let note = board.origin.own_save.as_ref().and_then(KnownFile::note);
        if let (Some((kept, _)), Some(note)) = (&self.claim, note) {
            let _ = files::write(&kept.with_extension(OWN_SAVE), note);
        }
    }

    fn write(&mut self, board: &Board) -> io::Result<()> {
        let Some((path, _)) = &self.claim else {
            (self.claim, self.kept_moves) = (Some(self.claim_new()?), None);
            self.note_own_save(board);
            return self.write(board);
        };
        let (plies, later) = (board.history().plies(), path.with_extension(LATER_MOVES));
        let count = plies.len();
        if count > LONG_GAME && count % LONG_GAME != 0 && self.kept_moves == Some(count - 1) {
            let line = format!("{count} {}\n", plies[count - 1].played);
            return File::options()
                .append(true)
                .create(true)
                .open(later)?
                .write_all(line.as_bytes());
        }
        files::write(path, save::long_text(board))?;
        let _ = fs::remove_file(later);
        Ok(())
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

    /// Removes the save and the files beside it.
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
