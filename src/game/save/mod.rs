//! The save: three names, the board on the last line, and between them whatever else a game needs.

mod foreign;
mod long;
#[cfg(test)]
mod round_trips;
mod short;

use std::fmt::Display;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
use super::PlayerError;
use super::player::trimmed;
use super::{Board, History, Player};
use crate::engine::{Seat, State};
use crate::support::files::{self, NOT_UTF8};
use crate::support::replacing::KnownFile;
#[cfg(feature = "cli")]
use crate::support::replacing::needs_consent;
use crate::support::text::{other_kind_of_file, quoted, shown, with_line_feeds};

pub(super) use long::text as long_text;

const MOST_BYTES: u64 = 32 << 20;

/// Why a game was not saved or loaded. It names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", shown(path))]
pub struct SaveError {
    verb: &'static str,
    path: PathBuf,
    cause: String,
}

impl SaveError {
    pub(super) fn loading(path: &Path, cause: impl Display) -> SaveError {
        SaveError { verb: "load", path: path.to_owned(), cause: cause.to_string() }
    }
}

/// A save as it was read.
#[derive(Debug)]
pub(crate) struct Loaded {
    board: Board,
    path: PathBuf,
    /// Something that the players should know before they go on.
    pub(crate) note: Option<String>,
    /// Whether the players have one name, so that the file cannot say whose turn it is.
    pub(crate) is_turn_unknown: bool,
}

/// A line of the file and its number.
#[derive(Clone, Copy)]
struct SaveLine<'a> {
    number: usize,
    text: &'a str,
}

/// Lines 1 to 3.
struct Head<'a> {
    players: [Player; 2],
    current: SaveLine<'a>,
}

impl Loaded {
    pub(crate) fn read(path: &Path) -> Result<Loaded, SaveError> {
        let (text, bad_line) = files::read_checked_text(path, MOST_BYTES)
            .map_err(|it| SaveError::loading(path, it))?;
        let is_text = other_kind_of_file(&text).is_none();
        let lost =
            bad_line.filter(|_| is_text).map(|it| format!("{}:{it}: {NOT_UTF8}.", shown(path)));
        let with_lost = |words: Option<String>| {
            words.into_iter().chain(lost.clone()).reduce(|a, b| a + "\n" + &b)
        };
        let failed = |cause| SaveError::loading(path, with_lost(Some(cause)).unwrap_or_default());
        let mut loaded = parse(&text).map_err(failed)?;
        loaded.note = with_lost(loaded.note);
        loaded.board.origin.own_save = KnownFile::at(path);
        Ok(Loaded { path: path.to_owned(), ..loaded })
    }

    /// A save's text, or else the cause that it is none.
    pub(crate) fn from_text(text: &str) -> Result<Loaded, String> {
        parse(text)
    }

    /// Whether a file is a save, even one that is damaged or from a later release.
    #[cfg(feature = "cli")]
    pub(crate) fn is_save(path: &Path) -> bool {
        // A pipe cannot be read again.
        let text = path.is_file().then(|| files::read_text(path, MOST_BYTES).ok()).flatten();
        text.is_some_and(|text| text.contains(long::VERSION_KEY) || parse(&text).is_ok())
    }

    fn of(board: Board) -> Loaded {
        Loaded { board, path: PathBuf::new(), note: None, is_turn_unknown: false }
    }

    /// Gives the computer a seed, unless the file has one.
    #[cfg(feature = "cli")]
    pub(crate) fn or_seed(mut self, seed: u64) -> Loaded {
        if self.board.origin.is_four_lines {
            self.board.seed = seed;
        }
        self
    }

    /// Puts other players in the first seats.
    #[cfg(feature = "cli")]
    pub(crate) fn seat(&mut self, players: &[Player]) -> Result<(), PlayerError> {
        self.board.seat(players)
    }

    /// The board, with the first seat to move if the turn is unknown.
    #[cfg(feature = "cli")]
    pub(crate) fn preview(&self) -> &Board {
        &self.board
    }

    /// The board, unless the turn is unknown.
    pub(crate) fn certain(self) -> Result<Board, SaveError> {
        if self.is_turn_unknown {
            let cause = format!(
                "both players are called {}, so line 3 cannot say whose turn it is. Give them \
                 different names in the file, or load it in `flipwright play`, which asks",
                self.board.players[0]
            );
            return Err(SaveError::loading(&self.path, cause));
        }
        Ok(self.board)
    }

    /// The board, with `seat` to move if the turn was unknown, as only in four lines it can be.
    pub(crate) fn with_turn(mut self, seat: Option<Seat>) -> Board {
        let Some(seat) = seat.filter(|_| self.is_turn_unknown) else { return self.board };
        let state = self.board.state();
        let state = State::arrange(state.rules(), |square| state.piece(square), seat.index(), &[]);
        self.board.change(|history| *history = History::new(state));
        self.board
    }
}

fn parse(text: &str) -> Result<Loaded, String> {
    let text = with_line_feeds(text);
    let lines = text.lines().zip(1..).map(|(text, number)| SaveLine { number, text });
    let lines: Vec<SaveLine> = lines.filter(|line| !line.text.is_empty()).collect();
    let parse = |lines: &[SaveLine]| {
        let (head, rest) = split_head(lines)?;
        if long::begins(rest) { long::parse(head, rest) } else { short::parse(head, rest) }
    };
    let parsed = parse(&lines)
        .or_else(|cause| foreign::names_first(&lines).map_or(Err(cause), |it| parse(&it)));
    // Only now, since a player may be called anything.
    parsed.map_err(|cause| other_kind_of_file(&text).map_or(cause, str::to_owned))
}

fn split_head<'a>(lines: &'a [SaveLine<'a>]) -> Result<(Head<'a>, &'a [SaveLine<'a>]), String> {
    let mut written = lines.iter().enumerate().filter(|(_, line)| !trimmed(line.text).is_empty());
    let [Some((_, first)), Some((_, second)), Some((at, current)), Some(_)] =
        std::array::from_fn(|_| written.next())
    else {
        return Err("it is too short: a save has three lines of names and then the board".into());
    };
    let player = |line: &SaveLine| {
        Player::new(line.text).map_err(|error| format!("line {}: {error}", line.number))
    };
    Ok((Head { players: [player(first)?, player(second)?], current: *current }, &lines[at + 1..]))
}

impl Head<'_> {
    /// The places of the players whom line 3 names: exactly, or else but for letter case.
    fn named_among(&self, players: &[Player]) -> Result<Vec<usize>, String> {
        let name = trimmed(self.current.text);
        let matching = |fold: fn(&str) -> String| -> Vec<usize> {
            (0..players.len()).filter(|&at| fold(players[at].name()) == fold(name)).collect()
        };
        let found =
            [str::to_owned, str::to_lowercase].into_iter().map(matching).find(|it| !it.is_empty());
        found.ok_or_else(|| {
            let name = quoted(name);
            format!(
                "line {} should say whose turn it is, but {name} names neither player ({} or {})",
                self.current.number, players[0], players[1]
            )
        })
    }
}

impl Board {
    /// Goes on where a saved game stopped.
    ///
    /// # Errors
    /// If the file cannot be read, is no save, or does not say whose turn it is.
    pub fn load(save_file: impl AsRef<Path>) -> Result<Board, SaveError> {
        Loaded::read(save_file.as_ref())?.certain()
    }

    /// The game as a save holds it.
    pub(crate) fn save_text(&self) -> String {
        if short::can_hold(self) { framed(self, "") } else { long::text(self) }
    }

    /// The file that the game was last loaded from or saved to.
    #[cfg(feature = "cli")]
    pub(crate) fn own_save(&self) -> Option<&Path> {
        self.origin.own_save.as_ref().map(KnownFile::path)
    }

    /// Whether saving to `path` would replace anything but what this game last had there.
    #[cfg(feature = "cli")]
    pub(crate) fn would_overwrite(&self, path: &Path) -> bool {
        needs_consent(path) && KnownFile::at(path) != self.origin.own_save
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), SaveError> {
        let failed = |cause: String| SaveError { verb: "save", path: path.to_owned(), cause };
        files::write(path, self.save_text()).map_err(|error| failed(error.to_string()))?;
        self.origin.own_save = KnownFile::at(path);
        Ok(())
    }
}

/// The lines that every save has, around `middle`.
fn framed(board: &Board, middle: &str) -> String {
    let seated = board.first_players();
    let [first, second, current] = [&seated[0], &seated[1], due(board)].map(Player::name);
    format!("{first}\n{second}\n{current}\n{middle}{}\n", board.state().rows().concat())
}

/// The player whose turn it is, or would be if the game were not over.
fn due(board: &Board) -> &Player {
    board.player(board.state().due())
}
