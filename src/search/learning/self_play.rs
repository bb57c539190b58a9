//! One game of a network against itself, and what it teaches.

use crate::engine::{Code, Dice, Lanes};
use crate::search::alpha_beta::{AlphaBeta, Window};
use crate::search::evaluation::{Evaluator, Features, as_guess};
use crate::search::kernel::{Job, Kernel, Settled};
use crate::search::meter::Limits;
use crate::search::table::TranspositionTable;

/// How much of a target comes from the next target rather than the next guess: TD(λ).
const LAMBDA: f32 = 0.6;
/// A game has fewer random moves than this after its opening, on average.
const MOST_SLIPS: usize = 12;
/// Where discs move, a game is left at so many times its likely length. Its targets are guesses anyway.
const LONGEST_GAME: usize = 4;
/// With so few discs to place, the game is played out perfectly.
const PERFECT_HORIZON: u32 = 5;

/// Positions of one stage, and what they should have been valued at.
#[derive(Default, Clone)]
pub(super) struct Samples {
    /// The weights that each position picks, one position after another.
    pub(super) active: Vec<u32>,
    /// In ticks.
    pub(super) targets: Vec<f32>,
}

/// One position of the game. Values are for the side that moved first.
struct Moment<P> {
    position: P,
    /// 1 if that side is to move.
    sign: i32,
    /// The value of the best move.
    best: i32,
    /// Whether that move was played, so that what followed says something about this position.
    followed_best: bool,
}

pub(super) struct SelfPlay<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) features: &'a Features,
    pub(super) limits: Limits<'a>,
    pub(super) dice: Dice,
    /// By stage.
    pub(super) samples: &'a mut [Samples],
}

impl Job for SelfPlay<'_> {
    /// `None` if the limits cut the game short.
    type Output = Option<()>;

    fn run<const N: usize, K: Kernel<N>>(mut self, kernel: K, root: K::Position) -> Option<()> {
        K::Isa::call(inline!(|| {
            let moments = self.play(kernel, root)?;
            self.draw_samples(kernel, &moments);
            Some(())
        }))
    }
}

impl SelfPlay<'_> {
    /// Plays the best move by the network, but for a random opening and a random move now and then:
    /// a search meets many positions that good play never reaches.
    #[inline(always)]
    fn play<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        root: K::Position,
    ) -> Option<Vec<Moment<K::Position>>> {
        let table = TranspositionTable::new(1 << 10);
        let mut alpha_beta = AlphaBeta::new(kernel, self.evaluator, &table, self.limits);
        let length = (alpha_beta.horizon(&root) as usize).min(2 * kernel.empty(&root).len() + 30);
        let opening = self.dice.below(length / 5 + 1);
        let slips_a_game = self.dice.below(MOST_SLIPS);
        let mut moments: Vec<Moment<K::Position>> = Vec::with_capacity(length);
        let (mut next, mut side) = (root, 1);
        while let Settled::Open { position, sign, .. } = kernel.next_turn(&next)
            && moments.len() < LONGEST_GAME * length
        {
            let moves = kernel.codes(&position);
            side *= sign;
            let (value, best) = best_move(&mut alpha_beta, &position, &moves)?;
            let explores =
                moments.len() < opening || self.dice.below(length.max(30)) < slips_a_game;
            let code = if explores { self.dice.pick(&moves)? } else { best };
            if sign < 0 {
                // A search also asks about positions in which the mover must pass.
                moments.push(Moment {
                    position: next,
                    sign: -side,
                    best: side * value,
                    followed_best: true,
                });
            }
            moments.push(Moment {
                position,
                sign: side,
                best: side * value,
                followed_best: code == best,
            });
            side *= kernel.next_side(&position);
            next = kernel.play(&position, code);
        }
        Some(moments)
    }

    #[inline(always)]
    fn draw_samples<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        moments: &[Moment<K::Position>],
    ) {
        let mut later: Option<f32> = None;
        for moment in moments.iter().rev() {
            let best = moment.best as f32;
            let target = later
                .filter(|_| moment.followed_best)
                .map_or(best, |later| best + LAMBDA * (later - best));
            later = Some(target);
            let (sides, empties) =
                (kernel.sides(&moment.position), kernel.empty(&moment.position).len());
            let options = kernel.options(&moment.position);
            let samples = &mut self.samples[self.features.stage(empties)];
            self.features.active(&sides, [options[0].len(), options[1].len()], empties, |pick| {
                samples.active.push(pick as u32)
            });
            let given = self.evaluator.given(&kernel, &moment.position, &sides) as f32;
            samples.targets.push((moment.sign * sides.to_move) as f32 * target - given);
        }
    }
}

#[inline(always)]
fn best_move<const N: usize, K: Kernel<N>>(
    alpha_beta: &mut AlphaBeta<'_, N, K>,
    position: &K::Position,
    moves: &[Code],
) -> Option<(i32, Code)> {
    let horizon = alpha_beta.horizon(position);
    let depth = if horizon <= PERFECT_HORIZON { horizon.max(1) } else { 1 };
    let has_goals = alpha_beta.kernel.logic().has_goals;
    let mut best = (i32::MIN, Code::NONE);
    for &code in moves {
        // Where there are goals a win outweighs any guess, and elsewhere its margin is a guess too.
        let value = alpha_beta.value_of(position, code, depth, Window::FULL)?;
        best = best.max((if has_goals { value } else { as_guess(value) }, code));
    }
    Some((as_guess(best.0), best.1))
}
