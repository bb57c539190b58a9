//! The legal moves in words, however many there are.

#[cfg(feature = "cli")]
use super::{squares_in_words, wrapped};
#[cfg(feature = "cli")]
use crate::engine::Piece;
use crate::engine::{Move, Square, State};
#[cfg(feature = "cli")]
use crate::support::text::counted;

/// More squares than this are folded into rectangles.
#[cfg(feature = "cli")]
const MOST_SQUARES: usize = 40;
/// More moves of discs than this are only counted in a line.
#[cfg(feature = "cli")]
const MOST_SHIFTS: usize = 12;

/// The legal placements, and then the legal moves of discs.
#[cfg(feature = "cli")]
pub(crate) fn legal_by_kind(state: &State) -> (Vec<Move>, Vec<Move>) {
    state.board_moves().into_iter().partition(|legal| legal.origin().is_none())
}

/// The squares to which the disc on `from` can move now.
pub(crate) fn landings(state: &State, from: Square) -> Vec<Square> {
    let turns = state.board_moves().into_iter();
    turns.filter(|legal| legal.origin() == Some(from)).filter_map(Move::square).collect()
}

/// `d3 c4 f5 e6`, `b1 a2, and 20 moves of the discs on a1 g7`, `pass`, or `none`.
#[cfg(feature = "cli")]
pub(crate) fn legal_line(state: &State) -> String {
    let (placements, shifts) = legal_by_kind(state);
    let placed = placements_in_words(state, &placements);
    if shifts.len() <= MOST_SHIFTS {
        let all = format!("{placed} {}", Move::join(&shifts));
        return if state.is_over() { "none" } else { all.trim() }.to_owned();
    }
    let mut discs: Vec<Square> = shifts.iter().filter_map(|shift| shift.origin()).collect();
    discs.dedup();
    let (moves, noun) = (counted(shifts.len() as u64, "move"), ["disc", "discs"]);
    let moved = format!("{moves} of the {} on {}", noun[usize::from(discs.len() > 1)], few(&discs));
    if placements.is_empty() { moved } else { format!("{placed}, and {moved}") }
}

/// [`legal_line`] with its heading, and under it the moves that it only counts.
#[cfg(feature = "cli")]
pub(crate) fn legal_table(state: &State) -> String {
    let (_, shifts) = legal_by_kind(state);
    let mut lines = vec![wrapped("Legal moves: ", &legal_line(state))];
    if shifts.len() > MOST_SHIFTS {
        lines.extend(shifts_by_disc(&shifts, |_| String::new()));
    }
    lines.join("\n")
}

/// A line for each disc, such as `  a1 to a3 b3 c3`, with each move's `note` after its square.
#[cfg(feature = "cli")]
pub(crate) fn shifts_by_disc(shifts: &[Move], note: impl Fn(Move) -> String) -> Vec<String> {
    let line = |moves: &[Move]| {
        let landing = |&shift: &Move| Some(format!("{}{}", shift.square()?, note(shift)));
        let landings: Vec<String> = moves.iter().filter_map(landing).collect();
        Some(wrapped(&format!("  {} to ", moves[0].origin()?), &landings.join(" ")))
    };
    shifts.chunk_by(|one, other| one.origin() == other.origin()).filter_map(line).collect()
}

/// Some of a position's legal placements.
#[cfg(feature = "cli")]
pub(crate) fn placements_in_words(state: &State, placements: &[Move]) -> String {
    let squares: Vec<Square> = placements.iter().filter_map(|legal| legal.square()).collect();
    match squares.len() {
        0..=MOST_SQUARES => Move::join(placements),
        all if all == state.squares_with(Piece::Empty).count() => "any empty square".to_owned(),
        _ => few(&squares),
    }
}

#[cfg(feature = "cli")]
fn few(squares: &[Square]) -> String {
    if squares.len() > MOST_SQUARES {
        return squares_in_words(squares.iter().copied());
    }
    squares.iter().map(Square::to_string).collect::<Vec<String>>().join(" ")
}
