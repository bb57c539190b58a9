//! What both interfaces say about a game. Everything here comes out printable.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::story;
use crate::engine::{Cause, Empties, Move, Piece, Seat, Square, State};
use crate::game::{Board, Event, Loaded, SaveError};
use crate::render::refusal::refusal;
use crate::render::{
    effect_in_words, ending_line, is_scored, legal_by_kind, outcome_line, placements_in_words,
    seat_label, shifts_by_disc, wrapped,
};
use crate::support::replacing::needs_consent;
pub(super) use crate::support::text::sentence;
use crate::support::text::{counted, listed, printable, shown};

pub(super) const RESUME: &str = "The game is kept: `flipwright play --resume` continues it.";
pub(super) const WHOSE_TURN: &str =
    "The players have the same name, so the file cannot say: whose turn is it?";
pub(super) const COMPUTER_NAMES: &str =
    "Type a name, or computer, or a level: computer:1 to computer:10.";

/// `legal` gives each of so many placements a line, even those that change nothing.
const MOST_SPELLED_OUT: usize = 24;

/// `Ada (B)`.
pub(super) fn who(board: &Board, seat: Seat) -> String {
    format!("{} ({})", board.player(seat), board.rules().letter(seat))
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

/// A seat's score if scores count, and what is left of its supply if it has one.
pub(super) fn standing(state: &State, seat: Seat) -> String {
    let settings = state.rules().settings();
    let score = is_scored(state.rules()).then(|| state.score(seat).to_string());
    let supply = settings.of(seat).place.supply.filter(|&supply| supply > 0);
    let left = supply.map(|supply| format!("({} to place)", supply - state.placed(seat)));
    score.into_iter().chain(left).collect::<Vec<String>>().join(" ")
}

/// `Score: Ada (B) 4, Ben (W) 1`, unless no seat has a [`standing`].
pub(super) fn score(board: &Board) -> Option<String> {
    let part = |&seat: &Seat| {
        let standing = Some(standing(board.state(), seat)).filter(|it| !it.is_empty())?;
        Some(format!("{} {standing}", who(board, seat)))
    };
    let parts: Vec<String> = board.rules().seats().iter().filter_map(part).collect();
    let heading = if is_scored(board.rules()) { "Score: " } else { "Discs: " };
    (!parts.is_empty()).then(|| wrapped(heading, &parts.join(", ")))
}

/// The swap in words, while it is on offer.
pub(super) fn swap_offer(board: &Board) -> Option<String> {
    let (rules, mover) = (board.rules(), board.to_move().filter(|_| board.can_swap())?);
    let other = *rules.seats().iter().find(|&&seat| seat != mover)?;
    let (seat, rival) = (seat_label(rules, other), board.player(other));
    Some(format!("You may type swap instead, to take over {seat}: {rival} then moves."))
}

/// The question to ask before the game is saved to `path`, if that would lose something.
pub(super) fn before_saving(board: &Board, path: &Path) -> Option<String> {
    let is_own = board.own_save().is_some_and(|own| path.canonicalize().is_ok_and(|it| it == own));
    let fact = if is_own { "has changed since this game was in it" } else { "exists" };
    board.would_overwrite(path).then(|| format!("{} {fact}. Replace it?", shown(path)))
}

/// [`before_saving`] for a record.
pub(super) fn before_exporting(path: &Path) -> Option<String> {
    needs_consent(path).then(|| match Loaded::is_save(path) {
        true => format!("{} is a saved game. Replace it with a record?", shown(path)),
        false => format!("{} exists. Replace it?", shown(path)),
    })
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
    let reason = ending_line(state, |seat| who(board, seat)).unwrap_or_default();
    let is_stuck =
        state.outcome().is_some_and(|end| end.cause == Cause::Stuck && end.seat.is_none());
    let is_scored = is_stuck && is_scored(board.rules()) || board.rules().has_margins();
    let counts_empties = settings.score.empties != Empties::Nobody && board.players().len() == 2;
    if counts_empties && is_scored && empty > 0 {
        return format!("{reason} The score includes {}.", counted(empty, "empty square"));
    }
    reason
}

/// What to say of an event, beyond what the board shows.
pub(super) fn event(board: &Board, event: &Event) -> Option<String> {
    Some(match event {
        Event::Refused(attempt, reason) => refusal(board.state(), *attempt, *reason),
        Event::Undone(0) => "There is no move to undo.".to_owned(),
        Event::Undone(count) => story::undone(board, *count),
        Event::Redone(0) => "There is no move to redo.".to_owned(),
        Event::Redone(count) => story::redone(board, *count),
        Event::Saved(path) => format!("Saved to {}.", shown(path)),
        Event::NotSaved(error) => format!("{} The game goes on.", sentence(error)),
        Event::Warning(warning) => sentence(warning),
        Event::Turn | Event::Played(_) | Event::Conceded | Event::Quit | Event::Over => {
            return None;
        }
    })
}

/// Every legal move, and what it would do.
pub(super) fn legal_lines(board: &Board) -> Vec<String> {
    if !board.has_valid_move() {
        return vec!["There is no legal move.".to_owned()];
    }
    let (state, (placements, shifts)) = (board.state(), legal_by_kind(board.state()));
    let changes = |legal: Move| state.flips(legal).map_or(0, |discs| discs.len());
    let (mut lines, mut idle): (Vec<String>, Vec<Move>) = Default::default();
    for &legal in &placements {
        let is_told = placements.len() <= MOST_SPELLED_OUT || changes(legal) > 0;
        match prospect(state, legal, |discs| listed(discs, "and")).filter(|_| is_told) {
            Some(effect) => lines.push(format!("  {legal} {effect}")),
            None => idle.push(legal),
        }
    }
    if !idle.is_empty() {
        let heading = if lines.is_empty() { "  Place on " } else { "  Or place on " };
        lines.push(wrapped(heading, &placements_in_words(state, &idle)));
    }
    let note = |shift: Move| match changes(shift) {
        0 => String::new(),
        count => format!("({count})"),
    };
    lines.extend(shifts_by_disc(&shifts, note));
    if shifts.iter().any(|&shift| changes(shift) > 0) {
        lines.push("In brackets is how many discs the move would take.".to_owned());
    }
    lines
}

/// `flips d4 and e5`, if the move is legal and there is anything to say. `name` puts some discs in words.
pub(super) fn prospect(
    state: &State,
    attempt: Move,
    name: impl Fn(&[Square]) -> String,
) -> Option<String> {
    let mut after = state.clone();
    let ply = after.play_ply(attempt).ok()?;
    effect_in_words(&ply, &after, ["flips", "turns", "removes"], name)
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
