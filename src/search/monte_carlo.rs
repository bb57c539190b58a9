//! Monte Carlo tree search, for three sides or more.
//!
//! Alpha-beta has to assume that all the others play against the mover, and the further it looks
//! the less that is so. Here each side plays for itself (max-n). Moves are chosen by PUCT, and the
//! evaluation stands in for both the policy and the playouts.

use std::cmp::Reverse;
use std::ops::Range;

use super::alpha_beta::plausible;
use super::evaluation::{DISC_TICKS, Evaluator};
use super::kernel::{Cpu, General, Kernel, Outlook};
use super::meter::{Limits, Meter};
use crate::engine::{Choice, Code, Logic, MOST_SEATS, Move, Node, Spot, State};

/// How much a move's prior counts against its results.
const EXPLORATION: f32 = 0.25;
/// Below the root, how much worse than those that were tried another move is taken to be.
const FIRST_PLAY_REDUCTION: f32 = 0.13;
/// The lead, in discs of 8x8, that makes a move about e times as likely, and a side as likely to win.
const MOVE_TEMPERATURE: f32 = 4.0;
const WIN_TEMPERATURE: f32 = 8.0;
/// The tree stops growing at about 100 MB.
const MOST_BRANCHES: usize = 4 << 20;
/// With so many descents for each move in it, the tree holds all that is left of the game.
const MOST_DESCENTS_A_BRANCH: usize = 20;

/// A move in the tree.
struct TreeMove {
    code: Code,
    prior: f32,
    visits: u32,
    /// The mean share of the win for the side that makes it.
    mean: f32,
    /// The moves that follow, from its second visit on, and the passes that come before them.
    replies: Range<u32>,
    passes: u16,
}

struct SearchTree<'a, const N: usize> {
    /// The game as each side judges it.
    kernels: Vec<General<'a, N>>,
    logic: &'a Logic<N>,
    evaluator: Evaluator<'a>,
    meter: Meter<'a>,
    root: Spot<N>,
    branches: Vec<TreeMove>,
    /// The branches of a descent, each with the side that took it.
    path: Vec<(usize, usize)>,
    descents: usize,
}

/// A search from a position in which the mover has a move.
pub(super) struct MonteCarlo<'a, const N: usize> {
    pub(super) logic: &'a Logic<N>,
    pub(super) cpu: Cpu,
    pub(super) state: &'a State,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) limits: Limits<'a>,
}

impl<const N: usize> MonteCarlo<'_, N> {
    /// The moves, best first. `bias` is added to the first impression of each.
    pub(super) fn rank(&self, bias: &mut dyn FnMut() -> i32) -> Vec<Code> {
        let outlooks = self.outlooks();
        let mut tree = SearchTree::new(self, &outlooks);
        let moves = tree.expand(tree.root, bias);
        while tree.descend(moves.clone()).is_some() {}
        most_visited_first(&mut tree.branches[..moves.end as usize])
    }

    /// Gives the moves equal time, and says for each the mover's mean lead in half points. Later
    /// descents know more, and count for more. There are none if the limits allow no round of them.
    pub(super) fn estimate(&self) -> Vec<(Code, f32)> {
        let outlooks = self.outlooks();
        let mut tree = SearchTree::new(self, &outlooks);
        let moves = tree.expand(tree.root, &mut || 0);
        let mut means: Vec<f32> = Vec::new();
        for round in 1_u32.. {
            let leads = moves.clone().map(|at| tree.descend(at..at + 1));
            let Some(leads) = leads.collect::<Option<Vec<i32>>>() else { break };
            means.resize(leads.len(), 0.0);
            for (mean, lead) in means.iter_mut().zip(leads) {
                *mean +=
                    (self.evaluator.scale.shown_margin(lead) - *mean) * 2.0 / (round + 1) as f32;
            }
        }
        tree.branches.iter().map(|branch| branch.code).zip(means).collect()
    }

    fn outlooks(&self) -> Vec<Vec<Outlook>> {
        self.logic.sides().iter().map(|&side| Outlook::of_each_turn(self.logic, side)).collect()
    }
}

impl<'a, const N: usize> SearchTree<'a, N> {
    fn new(search: &MonteCarlo<'a, N>, outlooks: &'a [Vec<Outlook>]) -> Self {
        let &MonteCarlo { logic, cpu, state, evaluator, limits } = search;
        let node = state.to_node();
        let kernels: Vec<General<'_, N>> = outlooks
            .iter()
            .map(|it| General::new(logic, &node, it, cpu).serving(&evaluator))
            .collect();
        let (root, meter) = (logic.spot(node), Meter::new(limits, kernels[0]));
        SearchTree {
            kernels,
            logic,
            evaluator,
            meter,
            root,
            branches: Vec::new(),
            path: Vec::new(),
            descents: 0,
        }
    }

    /// Follows the most promising of the root's `moves` to a new position, and credits the way there
    /// with its shares. It gives that position's value for the root's mover.
    fn descend(&mut self, mut moves: Range<u32>) -> Option<i32> {
        self.descents += 1;
        let useful = self.descents / MOST_DESCENTS_A_BRANCH..MOST_BRANCHES;
        useful.contains(&self.branches.len()).then_some(())?;
        let (logic, mut node) = (self.logic, self.root.node);
        self.path.clear();
        loop {
            self.meter.tick()?;
            let at = self.select(moves);
            self.path.push((at, self.mover(&node)));
            let TreeMove { code, visits, ref replies, passes, .. } = self.branches[at];
            logic.play(&mut node, Choice::of(Some(code)), None);
            if replies.is_empty() {
                let (spot, passes) = settle(logic, node);
                if visits == 0 || spot.is_over {
                    return Some(self.credit(spot));
                }
                let replies = self.expand(spot, &mut || 0);
                (self.branches[at].replies, self.branches[at].passes) = (replies, passes);
                node = spot.node;
            } else {
                node = logic.resumed(node);
                for _ in 0..passes {
                    logic.play(&mut node, Choice::of(None), None);
                }
            }
            moves = self.branches[at].replies.clone();
        }
    }

    fn credit(&mut self, leaf: Spot<N>) -> i32 {
        let (mut values, mut shares) = ([0; MOST_SEATS], [0.0; MOST_SEATS]);
        for (side, kernel) in self.kernels.iter().enumerate() {
            values[side] = kernel.heros_lead(&self.evaluator, &kernel.judged(leaf));
            shares[side] = values[side] as f32;
        }
        self.meter.nodes += self.kernels.len() as u64;
        // A game that is won is worth so much that its winner takes all.
        soften(&mut shares[..self.kernels.len()], WIN_TEMPERATURE);
        for &(at, side) in &self.path {
            let branch = &mut self.branches[at];
            branch.visits += 1;
            branch.mean += (shares[side] - branch.mean) / branch.visits as f32;
        }
        values[self.path[0].1]
    }

    fn select(&self, moves: Range<u32>) -> usize {
        let branches = &self.branches[moves.start as usize..moves.end as usize];
        let visits = branches.iter().map(|it| it.visits).sum::<u32>() as f32;
        let shares: f32 = branches.iter().map(|it| it.mean * it.visits as f32).sum();
        let reduction = if self.path.is_empty() { 0.0 } else { FIRST_PLAY_REDUCTION };
        let untried = shares / visits.max(1.0) - reduction;
        let (curiosity, mut best) = (EXPLORATION * (1.0 + visits).sqrt(), (f32::MIN, 0));
        for (at, branch) in branches.iter().enumerate() {
            let mean = if branch.visits == 0 { untried } else { branch.mean };
            let promise = mean + curiosity * branch.prior / (1 + branch.visits) as f32;
            best = if promise > best.0 { (promise, at) } else { best };
        }
        moves.start as usize + best.1
    }

    /// Adds a position's moves, each as likely as it looks good to the mover.
    fn expand(&mut self, spot: Spot<N>, bias: &mut dyn FnMut() -> i32) -> Range<u32> {
        let (kernel, first) = (self.kernels[self.mover(&spot.node)], self.branches.len());
        let (position, mut leads) = (kernel.judged(spot), Vec::<f32>::new());
        let moves = plausible(&kernel, &self.evaluator, &position, kernel.moves(&position));
        kernel.leaves(&self.evaluator, &position, moves, |code, child| {
            leads.push((kernel.heros_lead(&self.evaluator, child) + bias()) as f32);
            self.branches.push(TreeMove {
                code,
                prior: 0.0,
                visits: 0,
                mean: 0.0,
                replies: 0..0,
                passes: 0,
            });
            true
        });
        self.meter.nodes += leads.len() as u64;
        soften(&mut leads, MOVE_TEMPERATURE);
        self.branches[first..].iter_mut().zip(leads).for_each(|(it, prior)| it.prior = prior);
        first as u32..self.branches.len() as u32
    }

    /// The place in [`Logic::sides`] of the side to move.
    fn mover(&self, node: &Node<N>) -> usize {
        let (logic, mover) = (self.logic, self.logic.mover(node));
        logic.sides().iter().position(|&side| logic.are_allies(side, mover)).unwrap_or(0)
    }
}

fn most_visited_first(moves: &mut [TreeMove]) -> Vec<Code> {
    moves.sort_by_key(|it| Reverse((it.visits, it.mean.to_bits(), it.prior.to_bits())));
    moves.iter().map(|branch| branch.code).collect()
}

/// The position once nobody has to pass, and how many did.
fn settle<const N: usize>(logic: &Logic<N>, node: Node<N>) -> (Spot<N>, u16) {
    let (mut spot, mut passes) = (logic.spot(node), 0);
    while spot.placements.is_empty() && !spot.is_over {
        (spot, passes) = (logic.after(&spot, Move::Pass), passes + 1);
    }
    (spot, passes)
}

/// Turns leads in ticks into shares, as softmax does but with no `exp`, whose last bit differs
/// between machines.
fn soften(leads: &mut [f32], temperature: f32) {
    let best = leads.iter().copied().fold(f32::MIN, f32::max);
    for lead in leads.iter_mut() {
        let root = 1.0 / (1.0 + (best - *lead) / (4.0 * temperature * DISC_TICKS as f32));
        *lead = root * root * root * root;
    }
    let sum: f32 = leads.iter().sum();
    leads.iter_mut().for_each(|lead| *lead /= sum);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;
    use crate::search::alpha_beta::AlphaBeta;
    use crate::search::kernel::Job;
    use crate::search::searcher::Purpose;
    use crate::search::table::TranspositionTable;
    use crate::search::{Bot, Effort, Searcher, random_game};
    use crate::support::stop::Stop;
    use crate::variant;

    /// The move of an alpha-beta that looks a whole round ahead, to its own next move.
    struct Paranoid<'a>(Evaluator<'a>);

    impl Job for Paranoid<'_> {
        type Output = Move;

        fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Move {
            let (table, stop) = (TranspositionTable::new(4096), Stop::default());
            let mut search = AlphaBeta::new(kernel, self.0, &table, Limits::until(&stop));
            let mut moves = search.candidates(&root, &mut || 0);
            search.pick_best(&root, &mut moves, 4);
            moves[0].code.turn(kernel.logic().frame)
        }
    }

    #[test]
    fn it_wins_far_more_than_its_share_among_paranoid_players() {
        let rules = variant::load("rolit-3", &[]).unwrap();
        let searcher = Searcher::untrained(&rules);
        let is_won = |&game: &u64| {
            let (mut state, mut dice) = (rules.start(None, 0).unwrap(), Dice::new(game));
            let seat = rules.seats()[game as usize % 3];
            while let Some(mover) = state.to_move() {
                let paranoid = |it: Evaluator<'_>| searcher.machine().run(&state, Paranoid(it));
                state.play_legal(match mover == seat {
                    true => searcher.choose(&state, Bot::level(5), dice.seed(), &Stop::default()),
                    false => searcher.with_evaluator(&state, false, Purpose::Search, paranoid),
                });
            }
            state.winners() == [seat]
        };
        let wins = (0..240).filter(is_won).count();
        // A third would be 80, give or take 7.
        assert!(wins >= 100, "{wins}");
    }

    #[test]
    fn near_the_end_a_value_is_the_lead_that_the_move_gets() {
        let rules = variant::load("rolit", &[]).unwrap();
        let searcher = Searcher::untrained(&rules);
        for game in 0..20 {
            let (mut state, moves) = random_game(&rules, &rules.settings().starts[0], 0, game);
            moves[..moves.len() - 2].iter().for_each(|&played| state.play_legal(played));
            for (first, value) in searcher.analyse(&state, Effort::Level(5), &Stop::default()).moves
            {
                let next = state.then(first);
                let last = next.then(next.board_moves()[0]);
                let score = |seat| f64::from(last.score(seat).halves()) / 2.0;
                let rivals = rules.seats().iter().filter(|&&seat| seat != state.due());
                let lead = score(state.due()) - rivals.map(|&seat| score(seat)).fold(0.0, f64::max);
                // The first descent ends in a guess, which keeps a little weight.
                assert!((value - lead).abs() < 0.05, "{value} for {lead} after {first}: {state:?}");
            }
        }
    }
}
