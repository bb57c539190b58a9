//! Choosing the untrained player's [`Style`] by quick games against random moves.
//!
//! Othello's lore suits most variants and misleads in some: where the fewest discs win and passes are
//! common, it loses to chance. No list of keys says where, so the rules are tried.

use super::evaluation::{Evaluator, Style};
use super::kernel::{Job, Kernel, Settled};
use crate::engine::{Code, Dice, Lanes};

/// A style plays each side in so many games, if that is within its work: judged moves times their cost.
const MOST_PAIRS: u64 = 48;
const WORK_A_STYLE: u64 = 200_000;
/// With fewer, no style would prove itself.
const FEWEST_PAIRS: u64 = 12;
/// The usual style needs no rival if, in its first pairs, its mean lead is so many times their spread.
const FIRST_PAIRS: u64 = 8;
const AMPLE_LEAD: f32 = 1.3;
/// Another takes its place by a lead of so many standard errors.
const PROOF: f32 = 3.0;

pub(super) struct StyleSelection<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) cost: u64,
}

/// A style's lead over a pair of games, in which komi cancels out.
#[derive(Clone, Copy)]
struct Lead {
    mean: f32,
    variance: f32,
}

impl Job for StyleSelection<'_> {
    type Output = Style;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Style {
        let squares = kernel.empty(&root).len() as u64;
        let pairs = (WORK_A_STYLE / (1 + self.cost * squares * squares / 6)).min(MOST_PAIRS);
        let logic = kernel.logic();
        if pairs < FEWEST_PAIRS || !logic.fills || !logic.ranks_by_score() {
            return Style::USUAL;
        }
        let lead = |style: Style, pairs: u64| {
            let evaluator = Evaluator { style: &style, ..self.evaluator };
            let pair = |seed: u64| [1, -1].map(|side| play(kernel, root, &evaluator, side, seed));
            Lead::of((0..pairs).map(pair).map(|[one, other]| (one + other) as f32).collect())
        };
        let first = lead(Style::USUAL, FIRST_PAIRS);
        if first.mean > AMPLE_LEAD * first.variance.sqrt() {
            return Style::USUAL;
        }
        let leads: Vec<_> = Style::all().into_iter().map(|it| (it, lead(it, pairs))).collect();
        let (_, usual) = leads[0];
        let is_better = |(_, it): &(Style, Lead)| {
            it.mean - usual.mean > PROOF * ((it.variance + usual.variance) / pairs as f32).sqrt()
        };
        let best = leads.into_iter().filter(is_better).max_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
        best.map_or(Style::USUAL, |(style, _)| style)
    }
}

impl Lead {
    fn of(leads: Vec<f32>) -> Lead {
        let count = leads.len() as f32;
        let mean = leads.iter().sum::<f32>() / count;
        let squares: f32 = leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum();
        Lead { mean, variance: squares / (count - 1.0) }
    }
}

/// The final margin of `side`, which looks one move ahead: 1 is the side that moves first.
fn play<const N: usize, K: Kernel<N>>(
    kernel: K,
    mut next: K::Position,
    evaluator: &Evaluator<'_>,
    mut side: i32,
    seed: u64,
) -> i32 {
    let mut dice = Dice::for_job(seed, u64::from(side > 0));
    K::Isa::call(inline!(|| loop {
        let (position, sign) = match kernel.next_turn(&next) {
            Settled::Over { margin } => return side * margin,
            Settled::Open { position, sign, .. } => (position, sign),
        };
        side *= sign;
        let (mut codes, turn) = (kernel.codes(&position), kernel.next_side(&position));
        // Of equals, the one that chance puts first.
        let first = dice.below(codes.len());
        codes.rotate_left(first);
        let mut best: (i32, Code) = (i32::MIN, codes[0]);
        for &code in codes.iter().filter(|_| side > 0) {
            let value = turn * kernel.evaluate(evaluator, &kernel.play(&position, code));
            best = if value > best.0 { (value, code) } else { best };
        }
        (next, side) = (kernel.play(&position, best.1), side * turn);
    }))
}
