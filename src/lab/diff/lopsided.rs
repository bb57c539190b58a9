//! The search among lopsided games: a beam search for each [`Aim`], in rounds of widening beams.

use std::cmp::Reverse;
use std::collections::HashSet;

use rayon::prelude::*;

use super::aims::{Aim, Mobility};
use super::twins::{Pair, Twins};
use crate::engine::{Dice, Move, Rules};
use crate::lab::survey::Survey;

/// The moves that one aim may take in each round, where a move is plain Othello's.
const ROUNDS: [u64; 5] = [4_000, 4_000, 16_000, 16_000, 64_000];
/// Further rounds of starving alone, which is the only way to reach the end of a large supply.
const SUPPLY_ROUNDS: [u64; 3] = [64_000, 64_000, 400_000];
/// So many of the first rounds are worth playing only to shorten a witness.
const SHORTENING_ROUNDS: usize = 4;
/// Of more legal moves than this, only so many are drawn.
const MOST_TRIED: usize = 16;
/// About how many moves are tried from a position, over a whole game.
const USUALLY_TRIED: u64 = 6;

/// Where and under which rules to search.
pub(super) struct Hunt<'a, const N: usize> {
    pub(super) twins: &'a Twins<N>,
    pub(super) variants: [&'a Rules; 2],
    pub(super) roots: &'a [&'a Pair<N>],
    pub(super) survey: Survey,
}

impl<const N: usize> Hunt<'_, N> {
    /// The place among the roots of a game that splits the variants, and its moves.
    pub(super) fn any(&self) -> Option<(usize, Vec<Move>)> {
        let [old, new] = self.variants.map(|rules| {
            let supplies = rules.seats().iter().map(|&seat| rules.settings().of(seat).place.supply);
            supplies.flatten().collect::<Vec<usize>>()
        });
        let more = if old == new { &[][..] } else { &SUPPLY_ROUNDS };
        ROUNDS.iter().chain(more).enumerate().find_map(|(round, &work)| {
            let is_wanted = |aim: &Aim| round < ROUNDS.len() || matches!(aim, Aim::Starve(_));
            self.round(round, work, usize::MAX, is_wanted)
        })
    }

    /// The same, of fewer moves than `length`.
    pub(super) fn shorter_than(&self, length: usize) -> Option<(usize, Vec<Move>)> {
        let mut rounds = ROUNDS.iter().take(SHORTENING_ROUNDS).enumerate();
        rounds.find_map(|(round, &work)| self.round(round, work, length - 1, Aim::is_quick))
    }

    /// The aims have an order, so this gives the same game on any number of threads.
    fn round(
        &self,
        round: usize,
        work: u64,
        most_moves: usize,
        is_wanted: impl Fn(&Aim) -> bool,
    ) -> Option<(usize, Vec<Move>)> {
        let (root, [old, new]) = (round.checked_rem(self.roots.len())?, self.variants);
        let mut aims = Aim::all(old, new, &mut Dice::new(round as u64));
        aims.retain(is_wanted);
        let line = aims.par_iter().enumerate().find_map_first(|(index, aim)| {
            let dice = Dice::for_job(round as u64, index as u64);
            let mut beam = Beam { twins: self.twins, rules: old, aim, dice, steps: Vec::new() };
            beam.search(
                self.roots[root],
                self.survey.scaled(work),
                aim.horizon(old).min(most_moves),
            )
        })?;
        Some((root, line))
    }
}

struct Beam<'a, const N: usize> {
    twins: &'a Twins<N>,
    rules: &'a Rules,
    aim: &'a Aim,
    dice: Dice,
    /// Each move that was kept, and the place here of the one before it.
    steps: Vec<(Move, Option<usize>)>,
}

/// A game on its way.
struct Trail<const N: usize> {
    pair: Pair<N>,
    mobility: Mobility,
    last_step: Option<usize>,
}

/// A move that might be kept.
struct Branch {
    /// The nearness, and chance to break ties.
    rank: (i32, u64),
    trail: usize,
    played: Move,
    mobility: Mobility,
}

impl<const N: usize> Beam<'_, N> {
    /// Plays about `moves` moves, but always as many as one game takes.
    fn search(&mut self, root: &Pair<N>, moves: u64, horizon: usize) -> Option<Vec<Move>> {
        let squares = self.rules.width() * self.rules.height();
        let length = if self.rules.fills() { horizon.min(squares) } else { horizon } as u64;
        let width = (moves / length / USUALLY_TRIED).max(1) as usize;
        let mut trails =
            vec![Trail { pair: *root, mobility: Mobility::default(), last_step: None }];
        for _ in 0..horizon {
            match self.advance(&trails, width) {
                Ok(next) => trails = next,
                Err(line) => return Some(line),
            }
        }
        None
    }

    /// The best `width` trails one move on, or a line that splits the variants.
    fn advance(&mut self, trails: &[Trail<N>], width: usize) -> Result<Vec<Trail<N>>, Vec<Move>> {
        let mut branches: Vec<Branch> = Vec::new();
        for (index, trail) in trails.iter().enumerate() {
            for played in self.moves_to_try(&trail.pair) {
                let pair = self.twins.after(&trail.pair, played);
                if !self.twins.agrees(&pair) {
                    return Err(self.line(trail, played));
                }
                let mobility = trail.mobility.after(&self.twins.old, played, &pair.old);
                let nearness = self.aim.nearness(self.rules, &self.twins.old, &pair, &mobility);
                let branch =
                    Branch { rank: (nearness, self.dice.seed()), trail: index, played, mobility };
                branches.extend((!pair.old.is_over).then_some(branch));
            }
        }
        branches.sort_by_key(|branch| Reverse(branch.rank));
        let mut seen = HashSet::new();
        let kept = branches.into_iter().filter_map(|Branch { trail, played, mobility, .. }| {
            let pair = self.twins.after(&trails[trail].pair, played);
            seen.insert(pair.old.node).then(|| {
                self.steps.push((played, trails[trail].last_step));
                Trail { pair, mobility, last_step: Some(self.steps.len() - 1) }
            })
        });
        Ok(kept.take(width).collect())
    }

    fn moves_to_try(&mut self, pair: &Pair<N>) -> Vec<Move> {
        let (mut favoured, mut others): (Vec<Move>, Vec<Move>) =
            self.twins.old.board_moves(&pair.old).partition(|&legal| self.aim.favours(legal));
        self.thin(&mut favoured, MOST_TRIED / 2);
        self.thin(&mut others, MOST_TRIED - favoured.len());
        [favoured, others].concat()
    }

    fn thin(&mut self, moves: &mut Vec<Move>, most: usize) {
        while moves.len() > most {
            moves.swap_remove(self.dice.below(moves.len()));
        }
    }

    fn line(&self, trail: &Trail<N>, last: Move) -> Vec<Move> {
        let earlier = |&(_, before): &(Move, Option<usize>)| before.map(|at| self.steps[at]);
        let steps = std::iter::successors(Some((last, trail.last_step)), earlier);
        let mut line: Vec<Move> = steps.map(|(played, _)| played).collect();
        line.reverse();
        line
    }
}
