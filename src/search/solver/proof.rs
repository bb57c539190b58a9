//! Trying to prove a game within a budget of nodes, however far off its end is.

use super::swap::with_swap;
use super::task::{Aim, Task};
use super::{MOST_MOVES_LEFT, Proof, SolveError, check_solvable, memory_for};
use crate::engine::State;
use crate::search::searcher::Searcher;
use crate::search::symmetry::distinct_moves;
use crate::support::stop::Stop;

/// One node in so many goes to the search for short wins, if the whole game may be solved after it.
/// Games for points seldom have one, and their solver's nodes are quicker.
const NODES_A_SHORT_ONE: u64 = 5;
const NODES_A_SHORT_ONE_FOR_POINTS: u64 = 20;
/// A solver off the accelerator stores about so many bytes a node.
const BYTES_A_NODE: u64 = 8;
/// Setting up a solve takes as long as so many nodes.
const NODES_TO_BEGIN: u64 = 1000;

impl Searcher {
    /// The result of perfect play with the swap, if this thread proves it within `most_nodes`. Nothing
    /// but the arguments and the weights has a say. Reading the line back may take a few nodes more.
    ///
    /// It looks for short forced wins first, then for who wins in the end, and with the nodes that are
    /// left for the margin or the quickest win.
    pub(crate) fn prove(
        &self,
        state: &State,
        most_nodes: u64,
        stop: &Stop,
    ) -> Result<Proof, SolveError> {
        if let Err(error @ SolveError::TooManySeats(_)) = check_solvable(state) {
            return Err(error);
        }
        // Before a swap each opening needs a proof, and none may spend the others' nodes on detail.
        let positions = if state.awaits_swap() { 1 + distinct_moves(state).len() } else { 1 };
        let mut prover =
            Prover { searcher: self, left: most_nodes, share: most_nodes / positions as u64, stop };
        let plain = prover.prove(state);
        let later = &mut |it: &State| {
            prover.left = prover.left.checked_sub(NODES_TO_BEGIN)?;
            prover.prove(it)
        };
        let proof = plain.and_then(|plain| with_swap(state, plain, later));
        proof.ok_or(SolveError::unfinished(stop))
    }

    /// The first step of [`Searcher::prove`] alone, for a game of two sides and no swap.
    pub(crate) fn prove_early_win(&self, state: &State, nodes: u64, stop: &Stop) -> Option<Proof> {
        let turns = (state.moves_left() * 2 / 3).min(MOST_MOVES_LEFT) as u32;
        Prover { searcher: self, left: nodes, share: nodes, stop }.ask(
            state,
            Aim::WinWithin(turns),
            nodes,
        )
    }
}

struct Prover<'a> {
    searcher: &'a Searcher,
    /// The nodes that are left, and those that are due to one position.
    left: u64,
    share: u64,
    stop: &'a Stop,
}

impl Prover<'_> {
    /// As if there were no swap.
    fn prove(&mut self, state: &State) -> Option<Proof> {
        if check_solvable(state).is_err() {
            return self.ask(state, Aim::WinWithin(MOST_MOVES_LEFT as u32), self.left);
        }
        // In a game for points, a win that comes near the end is better told by its margin.
        let (turns, part) = match state.rules().has_margins() {
            true => (state.moves_left() * 2 / 3, NODES_A_SHORT_ONE_FOR_POINTS),
            false => (MOST_MOVES_LEFT, NODES_A_SHORT_ONE),
        };
        let short =
            self.ask(state, Aim::WinWithin(turns.min(MOST_MOVES_LEFT) as u32), self.share / part);
        short.or_else(|| self.ask(state, Aim::Proof { spare_nodes: self.share }, self.left))
    }

    fn ask(&mut self, state: &State, aim: Aim, nodes: u64) -> Option<Proof> {
        let memory = memory_for(nodes.saturating_mul(BYTES_A_NODE));
        let task = Task { memory, ..Task::alone(aim, nodes.min(self.left), self.stop) };
        let solution = task.run(self.searcher, state);
        self.left = self.left.saturating_sub(solution.nodes);
        solution.proof(state)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::engine::{Dice, Move, Rules};
    use crate::search::{Cpu, Machine, SolveOptions};
    use crate::variant;

    const WON: i32 = 1000;

    fn load(text: &str) -> Rules {
        let words: Vec<String> = text.split(' ').map(String::from).collect();
        variant::load(&words[0], &words[1..]).unwrap()
    }

    /// 1 if the same player is due in both.
    fn sign(state: &State, next: &State) -> i32 {
        if state.player_of(state.due()) == next.player_of(next.due()) { 1 } else { -1 }
    }

    /// For the player that is due: `WON` less the turns for a win, or else the margin in halves.
    #[expect(clippy::mutable_key_type, reason = "a state's hash leaves out what its rules cache")]
    fn minimax(state: &State, by_turns: bool, known: &mut HashMap<State, i32>) -> i32 {
        if let Some(outcome) = state.outcome() {
            let rules = state.rules();
            let of = |seat| match by_turns {
                true => WON * i32::from(state.winners().contains(&seat)),
                false => rules.logic().merit(&outcome.scores, seat),
            };
            return rules
                .seats()
                .iter()
                .map(|&it| if it == state.due() { of(it) } else { -of(it) })
                .sum();
        }
        if let Some(&value) = known.get(state) {
            return value;
        }
        let value = |played: Move| {
            let next = state.then(played);
            let value = sign(state, &next) * minimax(&next, by_turns, known);
            value - value.signum() * i32::from(by_turns && played != Move::Swap)
        };
        let best = state.legal_moves().into_iter().map(value).max().unwrap();
        known.insert(state.clone(), best);
        best
    }

    /// The line is legal, and ends the game as the proof says.
    fn assert_shown(state: &State, proof: &Proof) {
        let mut end = state.clone();
        proof.line.iter().for_each(|&played| _ = end.play(played).unwrap());
        let value = |by_turns| sign(state, &end) * minimax(&end, by_turns, &mut HashMap::new());
        assert!(end.is_over() && value(true).signum() == proof.outcome, "{proof:?} of {state:?}");
        assert!(
            proof.margin.is_none_or(|it| it.halves() == value(false)),
            "{proof:?} of {state:?}"
        );
    }

    #[test]
    fn results_turns_and_margins_are_those_of_plain_minimax() {
        let (stop, mut swaps, mut passes, mut long_wins) = (&Stop::default(), 0, 0, 0);
        for text in [
            "tic-tac-toe turn.swap=true",
            "tic-tac-toe turn.swap=true turn.order=['B','B','W','W']",
            "tic-tac-toe turn.swap=true win.line=2 turn.order=['B','B','W']",
            "tic-tac-toe turn.swap=true board.width=5 board.height=2 win.losing_line=2",
            "four-in-a-row board.width=4 board.height=3 win.line=3 turn.swap=true",
            "gravity-flip board.width=3 board.height=4 win.line=3",
            "4x4 board.height=3 turn.stuck=lose",
            "4x4 board.height=3 win.hold=['corners'] win.hold_count=2",
            "4x4 board.height=3 turn.swap=true score.komi.B=0.5",
            "pie board.width=4 board.height=3",
            "tic-tac-toe turn.swap=true rules=[{if='placed&corners',then='again'}]",
            "tic-tac-toe board.width=4 board.height=2 place.supply=2 win.line=2 win.directions=diagonal \
             move.jump=1 turn.quiet_limit=4",
        ] {
            let rules = load(text);
            let (searcher, mut known) =
                (Searcher::untrained(&rules), [HashMap::new(), HashMap::new()]);
            for seed in 0..8 {
                let (mut state, mut dice) = (rules.start(None, 0).unwrap(), Dice::new(seed));
                while let Some(played) = dice.pick(&state.legal_moves()) {
                    let proof = searcher.prove(&state, 1 << 24, stop).unwrap();
                    let options = SolveOptions {
                        outcome_only: false,
                        most_nodes: None,
                        memory: 1 << 20,
                        stop,
                        on_progress: &|_| {},
                    };
                    let solution = searcher.solve(&state, options).unwrap();
                    let solved = solution.with_swap.clone().or(solution.proof(&state)).unwrap();
                    assert!(solved.is_quickest || solved.margin.is_some() || solved.outcome == 0);
                    for proof in [proof, solved] {
                        assert_shown(&state, &proof);
                        let exact = minimax(&state, true, &mut known[0]);
                        let found = proof.outcome * (WON - proof.turns() as i32);
                        assert_eq!(proof.outcome, exact.signum(), "{text}: {state:?}");
                        assert!(
                            found == exact
                                || !proof.is_quickest && (rules.has_margins() || exact == 0),
                            "{text}: {state:?}"
                        );
                        let is_exact = |it: crate::Points| {
                            it.halves() == minimax(&state, false, &mut known[1])
                        };
                        assert!(proof.margin.is_none_or(is_exact), "{text}: {state:?}");
                        swaps += usize::from(proof.line.contains(&Move::Swap));
                        passes +=
                            usize::from(proof.is_quickest && proof.line.contains(&Move::Pass));
                        long_wins += usize::from(proof.is_quickest && proof.turns() >= 5);
                    }
                    state.play_legal(played);
                }
            }
        }
        assert!(swaps > 10 && passes > 0 && long_wins > 30, "{swaps} {passes} {long_wins}");
    }

    #[test]
    fn a_short_win_is_found_however_many_squares_are_empty() {
        for (text, outcome, turns) in [
            ("gomoku win.line=3", 1, 5),
            ("gomoku win.line=2 board.size=11 turn.swap=true", -1, 3),
            ("16x16 win.line=4", 1, 5),
        ] {
            let state = load(text).start(None, 0).unwrap();
            let proof =
                Searcher::untrained(state.rules()).prove(&state, 5_000_000, &Stop::default());
            let proof = proof.expect(text);
            assert_eq!(
                (proof.outcome, proof.turns(), proof.is_quickest),
                (outcome, turns, true),
                "{text}"
            );
            assert_shown(&state, &proof);
        }
    }

    #[test]
    fn a_small_budget_proves_less_and_the_same_on_every_kernel() {
        for text in ["4x4 board.width=5", "four-in-a-row board.width=6 board.height=4"] {
            let (rules, stop) = (load(text), &Stop::default());
            let state = rules.start(None, 0).unwrap();
            let proofs = |cpu| {
                let searcher = Searcher::on(&rules, Machine::on(&rules, cpu));
                Vec::from_iter((8..23).map(|power| searcher.prove(&state, 1 << power, stop)))
            };
            let found = proofs(Cpu::Portable);
            assert!(Cpu::all().into_iter().all(|cpu| proofs(cpu) == found), "{text}");
            assert_eq!(found[0], Err(SolveError::OutOfNodes));
            let is_exact = |it: &Proof| it.is_quickest || it.margin.is_some();
            assert!(
                found.iter().flatten().any(is_exact) && !found.iter().flatten().all(is_exact),
                "{text}"
            );
            found.iter().flatten().for_each(|proof| assert_shown(&state, proof));
        }
    }
}
