//! What a player on the clock carries from one move of a game to the next.

use std::sync::OnceLock;

use crate::engine::State;
use crate::search::table::TranspositionTable;

/// A table serves many moves, so it has room for so many times one's, up to a limit.
const MOVES_HELD: usize = 16;
const MOST_BYTES: usize = 24 << 20;

/// Each side's transposition table, for one game. A level uses none, as its move must follow from
/// the position and the seed alone.
#[derive(Default)]
pub(crate) struct Memory([OnceLock<TranspositionTable>; 2]);

impl Memory {
    /// That of the side to move. In a race to a goal there is none, since a win that is remembered
    /// would hide a quicker one.
    pub(super) fn table(&self, state: &State, bytes_a_move: usize) -> Option<&TranspositionTable> {
        let rules = state.rules();
        let &[first, _] = rules.sides() else { return None };
        let table = &self.0[usize::from(rules.are_allies(state.due(), first))];
        let make = || TranspositionTable::new((MOVES_HELD * bytes_a_move).min(MOST_BYTES));
        (!rules.logic().has_goals).then(|| table.get_or_init(make))
    }
}
