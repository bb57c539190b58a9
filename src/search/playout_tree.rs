//! Monte Carlo tree search on random games, for rules that the evaluation does not understand.
//!
//! It needs nothing but who wins. A new leaf gets a vector of games at once, and each game also speaks
//! for every square that a side holds at its end, as if that had been played first (RAVE).

use std::ops::Range;

use super::kernel::Machine;
use super::meter::Limits;
use super::playout::{GAMES_A_LEAF, Held, games_from_leaves};
use crate::engine::{FlipBy, MOST_SEATS, Move, Outcome, Rules, Seat, State};

/// A move's replies join the tree once it has had so many games.
const GAMES_TO_EXPAND: f32 = 2.0 * GAMES_A_LEAF as f32;
/// The way down to a leaf takes about as long as so many random turns.
const TURNS_A_DESCENT: u64 = 200;
/// The tree stops growing at about 100 MB.
const MOST_BRANCHES: usize = 2 << 20;
/// An `f32` counts no more games exactly.
const MOST_DESCENTS: usize = (1 << f32::MANTISSA_DIGITS) / GAMES_A_LEAF;

#[derive(Clone, Copy)]
struct Tuning {
    /// After so many games of its own, a move's results count as much as those of its square.
    trust: f32,
    exploration: f32,
}

/// Where discs stay as they are placed, to hold a square is to have played there.
const DISCS_STAY: Tuning = Tuning { trust: 2000.0, exploration: 0.03 };
const DISCS_CHANGE: Tuning = Tuning { trust: 20.0, exploration: 0.12 };

/// By seat, whether it wins.
type Winners = [bool; MOST_SEATS];

/// A move in the tree. Its sums are for the side that makes it.
struct Branch {
    played: Move,
    /// A game counts as lost from when it is dealt until it ends, which spreads a group's leaves.
    games: f32,
    shares: f32,
    leads: f32,
    /// Of the games through its parent that ended with its square held, and of one imagined draw.
    held_games: f32,
    held_shares: f32,
    replies: Range<u32>,
    /// The result of perfect play after it, once the tree shows that.
    proved: Option<Winners>,
}

/// A move on the way to a leaf.
struct Step {
    at: usize,
    siblings: Range<usize>,
    mover: Seat,
}

/// A search from a position in which the mover has a move. Its limit of nodes is one of random turns.
pub(super) struct PlayoutTree<'a> {
    machine: &'a Machine,
    root: &'a State,
    tuning: Tuning,
    /// Those of the root come first.
    branches: Vec<Branch>,
    root_moves: usize,
}

impl<'a> PlayoutTree<'a> {
    pub(super) fn new(machine: &'a Machine, root: &'a State) -> Self {
        let tuning = if do_discs_stay(root.rules()) { DISCS_STAY } else { DISCS_CHANGE };
        let mut tree = PlayoutTree { machine, root, tuning, branches: Vec::new(), root_moves: 0 };
        tree.root_moves = tree.expand(root).len();
        tree
    }

    /// The moves, best first.
    pub(super) fn rank(mut self, limits: Limits<'_>, seed: u64) -> Vec<Move> {
        self.grow(limits, seed, false);
        let merit = |it: &Branch| {
            let proved = it.proved.map(|winners| self.share(winners, self.root.due()));
            (proved == Some(1.0), proved != Some(0.0), it.games as u64, self.mean(it).to_bits())
        };
        let mut moves = Vec::from_iter(&self.branches[..self.root_moves]);
        moves.sort_by_key(|it| std::cmp::Reverse(merit(it)));
        moves.iter().map(|it| it.played).collect()
    }

    /// Gives the moves equal time, and says for each that it reached the mover's mean lead.
    pub(super) fn estimate(mut self, limits: Limits<'_>, seed: u64) -> Vec<(Move, f64)> {
        self.grow(limits, seed, true);
        let rules = self.root.rules();
        let lead = |it: &Branch| match it.proved {
            _ if rules.has_margins() => it.leads / it.games,
            Some(winners) => self.result(winners, self.root.due()),
            None if rules.sides().len() == 2 => 2.0 * self.mean(it) - 1.0,
            None => it.leads / it.games,
        };
        let reached = self.branches[..self.root_moves].iter().filter(|it| it.games > 0.0);
        reached.map(|it| (it.played, lead(it).into())).collect()
    }

    /// With `takes_turns`, the root's moves are each tried as often, and at least once.
    fn grow(&mut self, limits: Limits<'_>, seed: u64, takes_turns: bool) {
        let (mut turns, mut descents) = (0, 0);
        while descents < MOST_DESCENTS && !limits.have_expired() {
            let mut paths: Vec<Vec<Step>> = Vec::new();
            let leaves = std::array::from_fn(|_| {
                let (leaf, path) = self.descend(takes_turns.then_some(descents % self.root_moves));
                paths.push(path);
                (turns, descents) = (turns + TURNS_A_DESCENT, descents + 1);
                leaf
            });
            let games =
                games_from_leaves(self.machine, &leaves, seed, (descents * GAMES_A_LEAF) as u64);
            for (game, (ending, held)) in games.enumerate() {
                self.credit(&paths[game / GAMES_A_LEAF], &ending.outcome, &held);
                turns += ending.placed as u64;
            }
            let is_done = match takes_turns {
                true => turns >= limits.nodes && descents >= self.root_moves,
                false => {
                    turns >= limits.nodes
                        || self.proof(0..self.root_moves, self.root.due()).is_some()
                }
            };
            if is_done {
                return;
            }
        }
    }

    /// Follows the most promising moves to a new position or the game's end, after `first` if it is given.
    fn descend(&mut self, mut first: Option<usize>) -> (State, Vec<Step>) {
        let (mut state, mut siblings, mut path) =
            (self.root.clone(), 0..self.root_moves, Vec::new());
        while !siblings.is_empty() {
            let mover = state.due();
            let at = first.take().unwrap_or_else(|| self.select(siblings.clone(), mover));
            path.push(Step { at, siblings, mover });
            let Branch { played, games, ref replies, .. } = self.branches[at];
            state.play_legal(played);
            if replies.is_empty() && games >= GAMES_TO_EXPAND && self.branches.len() < MOST_BRANCHES
            {
                self.branches[at].replies = self.expand(&state);
            }
            let Branch { games, replies, .. } = &mut self.branches[at];
            *games += GAMES_A_LEAF as f32;
            siblings = replies.start as usize..replies.end as usize;
        }
        let mut proved = state.outcome().map(|outcome| outcome.wins);
        for step in path.iter().rev() {
            let Some(winners) = proved else { break };
            self.branches[step.at].proved = Some(winners);
            proved = self.proof(step.siblings.clone(), step.mover);
        }
        (state, path)
    }

    fn expand(&mut self, state: &State) -> Range<u32> {
        let first = self.branches.len() as u32;
        self.branches.extend(state.board_moves().into_iter().map(|played| Branch {
            played,
            games: 0.0,
            shares: 0.0,
            leads: 0.0,
            held_games: 1.0,
            held_shares: 0.5,
            replies: 0..0,
            proved: None,
        }));
        first..self.branches.len() as u32
    }

    /// It uses square roots, as the last bit of a logarithm differs between machines.
    fn select(&self, moves: Range<usize>, mover: Seat) -> usize {
        let games: f32 = self.branches[moves.clone()].iter().map(|it| it.games).sum();
        let (curiosity, mut best) = (self.tuning.exploration * games.sqrt().sqrt(), (f32::MIN, 0));
        for at in moves {
            let branch = &self.branches[at];
            let promise = match branch.proved.map(|winners| self.share(winners, mover)) {
                Some(1.0) => return at,
                Some(share) => share,
                None => self.mean(branch) + curiosity / (branch.games + 1.0).sqrt(),
            };
            best = if promise > best.0 { (promise, at) } else { best };
        }
        best.1
    }

    /// The share of the win that a move is likely to get.
    fn mean(&self, &Branch { games, shares, held_games, held_shares, .. }: &Branch) -> f32 {
        let weight = 1.0 / (1.0 + held_games / self.tuning.trust);
        (shares + weight * held_shares) / (games + weight * held_games)
    }

    /// The result of the best of these moves, if one surely wins or all are proved.
    fn proof(&self, moves: Range<usize>, mover: Seat) -> Option<Winners> {
        let results = self.branches[moves].iter().map(|it| it.proved);
        let share = |winners: &Winners| self.share(*winners, mover);
        let best = results.clone().flatten().max_by(|a, b| share(a).total_cmp(&share(b)))?;
        (share(&best) == 1.0 || results.clone().all(|it| it.is_some())).then_some(best)
    }

    fn credit(&mut self, path: &[Step], outcome: &Outcome, held: &Held) {
        self.branches[path[0].at].leads += self.lead(outcome, path[0].mover);
        for Step { at, siblings, mover } in path {
            let (share, held) = (self.share(outcome.wins, *mover), &held[mover.index()]);
            self.branches[*at].shares += share;
            for sibling in &mut self.branches[siblings.clone()] {
                let bit = sibling.played.square().map(|square| self.machine.frame.bit(square));
                let is_held = f32::from(bit.is_some_and(|bit| held.contains(bit)));
                sibling.held_games += is_held;
                sibling.held_shares += is_held * share;
            }
        }
    }

    /// A seat's part of the win, which the sides of a draw divide.
    fn share(&self, winners: Winners, seat: Seat) -> f32 {
        let sides = self.root.rules().sides().iter().filter(|side| winners[side.index()]).count();
        f32::from(winners[seat.index()]) / sides.max(1) as f32
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    fn result(&self, winners: Winners, seat: Seat) -> f32 {
        match self.share(winners, seat) {
            0.0 => -1.0,
            share => f32::from(share == 1.0),
        }
    }

    /// In points where they say who wins, and else the result.
    fn lead(&self, outcome: &Outcome, seat: Seat) -> f32 {
        let logic = self.root.rules().logic();
        if !logic.has_margins() {
            return self.result(outcome.wins, seat);
        }
        let rivals = logic.sides().iter().filter(|&&side| !logic.are_allies(seat, side));
        let best = rivals.map(|&side| logic.merit(&outcome.scores, side)).max().unwrap_or(0);
        (logic.merit(&outcome.scores, seat) - best) as f32 / 2.0
    }
}

/// Whether no disc is ever flipped, moved or taken.
pub(super) fn do_discs_stay(rules: &Rules) -> bool {
    let settings = rules.settings();
    rules.logic().fills
        && settings.playing_seats().all(|it| settings.of(it).flip.by == FlipBy::None)
}
