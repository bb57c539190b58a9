//! What is forced in a duel of rows: two seats take turns to put a disc down, and the first row wins.
//!
//! None of this is a rule. It follows from them, and spares a search the moves that lose at once.

use super::fill::Both;
use super::goals::RowGoal;
use super::{
    Bits, FlipBy, Lanes, Logic, Node, PlaceRule, PlaceRules, Seat, Settings, WinRules, Wrap,
};

const LONGEST_ROW: usize = 6;

/// Whether the rules are those of a duel. A key that is not named here must be at its default.
pub(super) fn is_duel(settings: &Settings) -> bool {
    let Settings { board, flip, place, win, own, turn, .. } = settings;
    let (gravity, directions) = (place.gravity, win.directions.clone());
    board.wrap == Wrap::None
        && flip.by == FlipBy::None
        && *place
            == PlaceRules { rule: PlaceRule::Anywhere, gravity, ..PlaceRules::plain(board.grid) }
        && *win
            == WinRules {
                line: win.line,
                exact: win.exact,
                directions,
                ..WinRules::plain(board.grid)
            }
        && win.line.is_some_and(|length| (2..=LONGEST_ROW).contains(&length))
        && !settings.common().moves_discs()
        && own.is_empty()
        && turn.quiet_limit > 1
        && turn.order.len() == 2
}

impl<const N: usize> RowGoal<N> {
    /// The squares, empty or not, on which one more of `discs` would make a row that counts.
    #[inline(always)]
    fn completions<W: Lanes>(&self, discs: Bits<N, W>) -> Bits<N, W> {
        let length = self.length.min(LONGEST_ROW);
        self.grid.union::<W, false>(inline!(|track| {
            // By their number, the squares that come after so many of the discs.
            let mut after = [Both::same(!Bits::none()); LONGEST_ROW + 1];
            for count in 1..=length {
                after[count] = track.flat_step(after[count - 1] & Both::same(discs));
                if self.is_exact[track.index] {
                    after[count - 1] = after[count - 1] & !after[count];
                }
            }
            let mut squares = Bits::none();
            for count in 0..length {
                squares |= after[count].0 & after[length - 1 - count].1;
            }
            squares
        }))
    }
}

impl<const N: usize> Logic<N> {
    /// Whether the games from `node` are duels. A start may hold a row already, which wins with any move.
    pub(crate) fn is_duel_from(&self, node: &Node<N>) -> bool {
        let has_row = |&seat: &Seat| {
            self.of(seat).goals.rows.iter().flatten().any(|row| row.squares(node.of(seat)).any())
        };
        self.is_duel && !self.playing.iter().any(has_row)
    }

    /// In a duel: the empty squares, playable yet or not, on which `seat` would win.
    #[inline(always)]
    pub(crate) fn threats<W: Lanes>(&self, node: &Node<N, W>, seat: Seat) -> Bits<N, W> {
        let [Some(row), _] = &self.of(seat).goals.rows else { return Bits::none() };
        W::call(inline!(|| row.completions(node.of(seat)) & node.empty))
    }

    /// In a duel: those of `moves` among which the best one is, given the threats of the mover and
    /// of its rival. Also the mask of the lanes in which the rival wins next whatever is played.
    #[inline(always)]
    pub(crate) fn sound_moves<W: Lanes>(
        &self,
        moves: Bits<N, W>,
        [own, rival]: [Bits<N, W>; 2],
    ) -> (Bits<N, W>, W) {
        let (wins, blocks) = (moves & own, moves & rival);
        let mut safe = blocks.or_else(moves).only((blocks ^ blocks.lowest()).where_empty());
        if self.of(self.order[0]).gravity.is_some() {
            safe &= !rival.shifted::<true>(self.frame.stride as u64);
        }
        let sound = wins.lowest().or_else(safe);
        (sound.or_else(blocks.or_else(moves).lowest()), sound.where_empty() & !moves.where_empty())
    }
}
