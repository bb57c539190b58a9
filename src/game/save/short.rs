//! The assignment's save of four lines.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Head, Loaded, SaveLine, foreign};
use crate::engine::{BoardRules, Piece, Rules, Settings, Square, State};
use crate::game::{Board, History};
use crate::render::squares_in_words;
use crate::variant;

static ASSIGNMENT: LazyLock<Rules> = LazyLock::new(|| {
    variant::from_toml(include_str!("assignment.toml"), "the assignment's rules")
        .expect("the frozen rules are valid")
});

/// Whether four lines would load as this very position, players and rules.
pub(super) fn can_hold(board: &Board) -> bool {
    let theirs = ASSIGNMENT.settings();
    let same_rules = board.rules().settings().worded_as(theirs) == *theirs;
    let mask = board.state().squares_with(Piece::Unplayable);
    let same_mask = mask.eq(theirs.board.unplayable.iter().copied());
    (board.origin.is_four_lines || same_rules && same_mask) && board.players[0] != board.players[1]
}

pub(super) fn parse(head: Head, rest: &[SaveLine]) -> Result<Loaded, String> {
    let pieces = foreign::board(rest, &ASSIGNMENT)?;
    let named = head.named_among(&head.players)?;
    let unplayable = pieces.iter().filter(|(_, piece)| **piece == Piece::Unplayable);
    let mask: BTreeSet<Square> = unplayable.map(|(square, _)| square).collect();
    let is_usual = mask == ASSIGNMENT.settings().board.unplayable;
    let note = (!is_usual).then(|| mask_note(&mask));
    let rules = if is_usual { ASSIGNMENT.clone() } else { with_mask(mask) };
    let state = State::arrange(&rules, |square| pieces[square], named[0], &[]);
    let mut board = Board::after(head.players.into(), History::new(state));
    board.origin.is_four_lines = true;
    Ok(Loaded { note, is_turn_unknown: named.len() > 1, ..Loaded::of(board) })
}

fn with_mask(unplayable: BTreeSet<Square>) -> Rules {
    let mut settings = ASSIGNMENT.settings().clone();
    for start in &mut settings.starts {
        start.discs.retain(|square, _| !unplayable.contains(square));
    }
    Rules::compile(Settings { board: BoardRules { unplayable, ..settings.board }, ..settings })
}

fn mask_note(mask: &BTreeSet<Square>) -> String {
    let words = |squares: &BTreeSet<Square>| match squares.is_empty() {
        true => "none".to_owned(),
        false => squares_in_words(squares.iter().copied()),
    };
    format!(
        "This board differs from the default: its unplayable squares are {}, not {}. \
         It is played as the file has it.",
        words(mask),
        words(&ASSIGNMENT.settings().board.unplayable)
    )
}
