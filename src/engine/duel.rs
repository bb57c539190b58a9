//! What is forced in a duel of rows: two seats take turns to put a disc down, and the first row wins.
//!
//! None of this is a rule. It follows from them, and spares a search the moves that lose at once.

use super::fill::Both;
use super::goals::RowGoal;
use super::{
    Bits, FlipBy, Lanes, Logic, MoveRules, Node, PlaceRule, PlaceRules, Seat, Settings, TurnRules,
    WinRules, Wrap,
};

const LONGEST_ROW: usize = 6;

/// Whether the rules are those of a duel. A key that is not named here must be at its default.
pub(super) fn is_duel(settings: &Settings) -> bool {
    let Settings {
        board,
        flip,
        place,
        movement,
        win,
        own,
        turn,
        score: _,
        seats: _,
        starts: _,
        name: _,
        about: _,
        marks: _,
        rules: _,
        define: _,
        notes: _,
    } = settings;
    let TurnRules { order, quiet_limit, limit, at_limit: _, stuck: _, swap: _ } = turn;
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
        && *movement == MoveRules::default()
        && own.is_empty()
        && !settings.has_formulas()
        && *quiet_limit > 1
        && limit.is_none()
        && order.len() == 2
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::engine::{Dice, State};
    use crate::search::Searcher;
    use crate::support::stop::Stop;
    use crate::variant;

    /// 1 if the seat that is due wins with perfect play, 0 for a draw and -1 if it loses.
    fn minimax(state: &State, known: &mut HashMap<Vec<String>, i32>) -> i32 {
        if state.is_over() {
            let sign = if state.winners().contains(&state.due()) { 1 } else { -1 };
            return if state.is_draw() { 0 } else { sign };
        }
        if let Some(&value) = known.get(&state.rows()) {
            return value;
        }
        let mut values =
            state.board_moves().into_iter().map(|turn| -minimax(&state.then(turn), known));
        let best =
            values.try_fold(-1, |best, value| (value < 1).then_some(value.max(best))).unwrap_or(1);
        known.insert(state.rows(), best);
        best
    }

    #[test]
    fn leaving_out_unsound_moves_changes_no_result() {
        for (id, sets) in [
            ("four-in-a-row", "board.width=5 board.height=4"),
            ("four-in-a-row", "board.width=4 board.height=5 win.line=3 board.unplayable=['b4']"),
            ("four-in-a-row", "board.width=9 board.height=2 win.line=3 win.exact=true"),
            (
                "four-in-a-row",
                "board.width=5 board.height=4 score.winner=most win.directions=orthogonal",
            ),
            ("tic-tac-toe", "board.size=4 win.line=4 board.grid=hex"),
            ("tic-tac-toe", "board.width=5 win.exact=true"),
        ] {
            let sets: Vec<String> = sets.split(' ').map(String::from).collect();
            let rules = variant::load(id, &sets).unwrap();
            let (searcher, mut known, mut values) =
                (Searcher::untrained(&rules), HashMap::new(), Vec::new());
            assert!(rules.logic().is_duel, "{sets:?}");
            for seed in 0..60 {
                let (mut state, mut dice) = (rules.start(None, 0).unwrap(), Dice::new(seed));
                while let Some(turn) = dice.pick(&state.board_moves()) {
                    if state.moves_left() <= 10 {
                        let solved = searcher.solve_within(&state, u64::MAX, &Stop::default());
                        values.push(minimax(&state, &mut known));
                        assert_eq!(
                            solved.map(|it| it.halves() / 2),
                            values.last().copied(),
                            "{state:?}"
                        );
                    }
                    state.play_legal(turn);
                }
            }
            assert!(values.contains(&1) && values.contains(&-1), "{sets:?}");
        }
    }

    #[test]
    fn a_start_that_holds_a_row_is_no_duel() {
        let sets = ["board.size=4".to_owned(), "starts.standard.discs.W=['a1:c1']".to_owned()];
        let rules = variant::load("tic-tac-toe", &sets).unwrap();
        let first = rules.start(None, 0).unwrap();
        let solved = Searcher::untrained(&rules).solve_within(&first, u64::MAX, &Stop::default());
        assert_eq!(solved.map(f64::from), Some(-1.0));
    }
}
