//! Boards with captions, set in rows. Snapshots store these, so captions say little and in letters.

use super::causes;
use super::comparison::{WIDTH, widest};
use crate::engine::{Cause, Seat, State};
use crate::render::{Diagram, set_apart};
use crate::support::text::{listed, printable};

const GAP: usize = 2;
const CAPTION_WIDTH: usize = 25;

/// A board under a title, and over its score and whose turn it is.
pub(super) fn captioned(title: &str, diagram: &Diagram, state: &State) -> Vec<String> {
    let score = |&seat: &Seat| format!("{} {}", letter(state, seat), state.score(seat));
    let scores: Vec<String> = state.rules().seats().iter().map(score).collect();
    let lines = diagram.lines();
    // Room for any mark in the last column and any score, so that neither moves the next board.
    let width = CAPTION_WIDTH.max(lines.first().map_or(0, |letters| letters.len() + 1));
    let mut block = vec![format!("{:width$}", printable(title))];
    block.extend(lines);
    let caption = [scores.join(", "), turn_or_result(state)];
    if scores.len() > 2 {
        block.extend(caption);
    } else {
        block.push(caption.join("; "));
    }
    block.extend(counts(state));
    let cause = state.outcome().map(|end| end.cause).filter(|&cause| cause != Cause::Stuck);
    block.extend(cause.map(|cause| format!("ended by {}", causes::names(cause).1)));
    block
}

/// The numbers that the discs do not show, where the rules count them.
fn counts(state: &State) -> impl Iterator<Item = String> {
    let of = |&seat: &Seat| Some(format!("{} {}", letter(state, seat), state.captures(seat)?));
    let captures: Option<Vec<String>> = state.rules().seats().iter().map(of).collect();
    let captures = captures.map(|each| format!("captures {}", each.join(", ")));
    let quiet = state.clock().filter(|&(quiet, _)| quiet > 0);
    captures.into_iter().chain(quiet.map(|(quiet, _)| format!("quiet turns {quiet}")))
}

/// A position with its legal moves marked.
pub(super) fn with_legal_moves(state: &State) -> Diagram {
    Diagram::of(state).legal(&state.board_moves())
}

/// Blocks of boards, as many to a row as fit a terminal, each row ending in a gap.
pub(super) fn in_rows(blocks: &[Vec<String>]) -> Vec<String> {
    let width = blocks.iter().map(|block| widest(block)).max().unwrap_or(0);
    let rows = blocks.chunks(((WIDTH + GAP) / (width + GAP)).max(1));
    rows.flat_map(|row| set_apart(row, GAP).into_iter().chain([String::new()])).collect()
}

pub(super) fn letter(state: &State, seat: Seat) -> char {
    state.rules().letter(seat)
}

fn turn_or_result(state: &State) -> String {
    let winners: Vec<char> = state.winners().iter().map(|&seat| letter(state, seat)).collect();
    match (state.to_move(), &winners[..]) {
        (Some(seat), _) if state.must_pass() => format!("{} must pass", letter(state, seat)),
        (Some(seat), _) => format!("{} to move", letter(state, seat)),
        (None, [winner]) => format!("{winner} wins"),
        (None, team) if !state.is_draw() => format!("{} win", listed(team, "and")),
        (None, several) => format!("{} draw", listed(several, "and")),
    }
}
