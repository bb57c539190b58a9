//! What both interfaces say about a game. Everything here comes out printable.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::request::off_board;
use crate::engine::{Empties, IllegalMove, Piece, Points, Seat, Square, State, Stuck, Turn};
use crate::game::{Board, Event, SaveError};
use crate::render::{effect_in_words, outcome_line, played_line, squares_in_words};

use crate::support::text::{counted, listed, printable, printable_lines, shown};

pub(super) const RESUME: &str = "The game is kept: `flipwright play --resume` continues it.";
pub(super) const WHOSE_TURN: &str =
    "The players have the same name, so the file cannot say: whose turn is it?";
pub(super) const COMPUTER_NAMES: &str =
    "Type a name, or computer, or a level: computer:1 to computer:10.";

/// `Ada (B)`.
pub(super) fn who(board: &Board, seat: Seat) -> String {
    format!("{} ({})", board.player(seat), board.rules().letter(seat))
}

/// An error as a sentence.
pub(super) fn sentence(error: impl ToString) -> String {
    let mut text = printable_lines(&error.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) || text.contains('\n') { text } else { text + "." }
}

pub(super) fn players(board: &Board) -> String {
    match board.players() {
        [first, second] => format!("{first} against {second}"),
        all => listed(all, "and"),
    }
}

/// `Ada against Ben, Othello, 6 discs on the board`.
pub(super) fn game_line(board: &Board) -> String {
    let players = players(board);
    let squares = board.rules().settings().board.squares();
    let discs = squares.filter(|&square| board.state().piece(square).is_disc()).count();
    let discs = counted(discs as u64, "disc");
    format!("{players}, {}, {discs} on the board", printable(board.rules().name()))
}

pub(super) fn last_move(board: &Board) -> Option<String> {
    Some(move_line(board, board.history().plies().len().checked_sub(1)?))
}

/// What the ply at this place in the history did.
fn move_line(board: &Board, at: usize) -> String {
    let (ply, after) = (&board.history().plies()[at], &board.history().states()[at + 1]);
    played_line(&who(board, ply.seat), ply, after)
}

/// A seat's score, and what is left of its supply if it has one.
pub(super) fn standing(state: &State, seat: Seat) -> String {
    let score: Points = state.score(seat);
    match state.rules().settings().place.supply {
        Some(supply) => format!("{score} ({} to place)", supply - state.placed(seat)),
        None => score.to_string(),
    }
}

pub(super) fn score(board: &Board) -> String {
    let part = |&seat: &Seat| format!("{} {}", who(board, seat), standing(board.state(), seat));
    board.rules().seats().iter().map(part).collect::<Vec<String>>().join(", ")
}

/// Why the game ended, and who won, once it has.
pub(super) fn result(board: &Board) -> Option<[String; 2]> {
    let outcome = board.outcome()?;
    let verdict = match (board.conceded_by(), &board.winners()[..]) {
        (Some(_), [winner]) if board.players().len() == 2 => format!("{winner} wins."),
        _ => outcome_line(board.rules(), outcome, |seat| match board.player(seat) {
            player if player.is_computer() => who(board, seat),
            person => person.to_string(),
        }),
    };
    Some([reason_for_end(board), verdict])
}

fn reason_for_end(board: &Board) -> String {
    if let Some(seat) = board.conceded_by() {
        return format!("{} concedes.", board.player(seat));
    }
    let (state, settings) = (board.state(), board.rules().settings());
    let empty = state.squares_with(Piece::Empty).count() as u64;
    let stuck = who(board, state.due());
    let reason = match settings.turn.stuck {
        _ if empty == 0 => return "The board is full.".to_owned(),
        Stuck::Pass => "Nobody can move.".to_owned(),
        Stuck::End => format!("{stuck} cannot move, which ends the game."),
        Stuck::Lose => format!("{stuck} cannot move, and so loses."),
    };
    if settings.score.empties != Empties::Nobody && board.players().len() == 2 {
        return format!("{reason} The score includes {}.", counted(empty, "empty square"));
    }
    reason
}

/// What to say of an event, beyond what the board shows.
pub(super) fn event(board: &Board, event: &Event) -> Option<String> {
    Some(match event {
        Event::Refused(attempt, reason) => refusal(board, (*attempt).into(), *reason),
        &Event::ShiftRefused(from, to, reason) => refusal(board, Turn::Shift { from, to }, reason),
        Event::Undone(0) => "There is no move to undo.".to_owned(),
        Event::Undone(count) => format!("Took back {}.", counted(*count as u64, "move")),
        Event::Redone(0) => "There is no move to redo.".to_owned(),
        Event::Redone(count) => format!("Played {} again.", counted(*count as u64, "move")),
        Event::Saved(path) => format!("Saved to {}.", shown(path)),
        Event::NotSaved(error) => format!("{} The game goes on.", sentence(error)),
        Event::Warning(warning) => sentence(warning),
        Event::SwapRefused => sentence(board.history().may_swap().err()?),
        Event::Turn
        | Event::Swapped
        | Event::Played(_)
        | Event::Shifted(..)
        | Event::Conceded
        | Event::Quit
        | Event::Over => {
            return None;
        }
    })
}

fn refusal(board: &Board, attempt: Turn, reason: IllegalMove) -> String {
    let place = &board.rules().settings().place;
    match reason {
        IllegalMove::GameOver => "The game is over.".to_owned(),
        IllegalMove::OffBoard => off_board(&attempt.to_string(), board.rules()),
        IllegalMove::Unplayable => format!("{attempt} is unplayable: no disc can ever go there."),
        IllegalMove::Taken => format!("{attempt} is taken: there is a disc on it."),
        IllegalMove::OutOfDiscs => "You have no discs left to place.".to_owned(),
        IllegalMove::OutsideOpeningZone => {
            let zone = squares_in_words(place.opening_zone.iter().copied());
            format!("{attempt} is outside the opening zone: {zone} must be filled first.")
        }
        IllegalMove::FlipsNothing => format!("{attempt} flips nothing, and your move must flip."),
        IllegalMove::NotAdjacent => format!("{attempt} is not next to a disc."),
        IllegalMove::MustPlace => "You can move, so you cannot forfeit the turn.".to_owned(),
        _ => format!("{attempt} is illegal: {reason}."),
    }
}

pub(super) fn legal_turns(board: &Board) -> Vec<String> {
    if !board.has_valid_move() {
        return vec!["There is no legal move.".to_owned()];
    }
    let line = |legal: Turn| {
        let effect = prospect(board.state(), legal, |squares| listed(squares, "and"))?;
        Some(format!("  {legal} {effect}"))
    };
    board.state().legal_turns().into_iter().filter_map(line).collect()
}

/// `flips d4 and e5`, if the move is legal. `name` puts some discs in words.
pub(super) fn prospect(
    state: &State,
    attempt: Turn,
    name: impl Fn(&[Square]) -> String,
) -> Option<String> {
    let mut after = state.clone();
    let ply = after.play_ply(attempt).ok()?;
    effect_in_words(&ply, &after, ["flips", "turns", "removes"], name)
}

pub(super) fn history(board: &Board) -> Vec<String> {
    let count = board.history().plies().len();
    if count == 0 {
        return vec!["No move has been made since the game was begun or loaded.".to_owned()];
    }
    (0..count).map(|ply| format!("{:>3}. {}", ply + 1, move_line(board, ply))).collect()
}

/// Why a save did not load, and the file that a mistyped name may have meant.
pub(super) fn load_failure(path: &Path, error: &SaveError) -> String {
    let meant = (!path.exists()).then(|| file_named_like(path)).flatten();
    sentence(error) + &meant.map(|it| format!(" Did you mean {}?", shown(&it))).unwrap_or_default()
}

fn file_named_like(path: &Path) -> Option<PathBuf> {
    const LONGEST_NAME: usize = 255;
    const MOST_SLIPS: usize = 2;
    let typed = path.file_name()?.to_str().filter(|it| it.len() <= LONGEST_NAME)?.to_lowercase();
    let slips =
        |name: &OsStr| strsim::damerau_levenshtein(&typed, &name.to_string_lossy().to_lowercase());
    let files = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let files = files.map(|file| path.with_file_name(file.file_name())).filter(|it| it.is_file());
    let rated =
        files.filter_map(|it| Some((slips(it.file_name()?).min(slips(it.file_stem()?)), it)));
    rated.min().filter(|&(slips, _)| slips <= MOST_SLIPS.min(typed.len() / 3)).map(|it| it.1)
}

/// As much of a line as fits a screen of 80 columns.
pub(super) fn clipped(line: &str) -> String {
    match &textwrap::wrap(line, 76)[..] {
        [first, _, ..] => format!("{first} ..."),
        _ => line.to_owned(),
    }
}
