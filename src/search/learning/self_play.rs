//! One game of a network against itself, and what it teaches.

use crate::engine::{Code, Dice, Lanes, State};
use crate::search::alpha_beta::AlphaBeta;
use crate::search::evaluation::{DISC_TICKS, Evaluator, Features};
use crate::search::fitting::td_target;
use crate::search::kernel::{Job, Kernel, Settled};
use crate::search::meter::Limits;
use crate::search::solver::{Endgame, Shared};

/// How much of a target comes from the next target rather than the next guess.
const LAMBDA: f32 = 0.5;
const LONGEST_OPENING: usize = 12;
/// A game has fewer careless moves than this, on average, and chance adds up to so much to their values.
const MOST_SLIPS: usize = 20;
const CARELESSNESS: usize = 16 * DISC_TICKS as usize;
/// With so few discs to place, the game is played out perfectly: with more on the accelerator, for
/// each further turn of look-ahead.
const PERFECT_HORIZON: u32 = 5;
const SOLVED_A_TURN: u32 = 5;
const MOST_SOLVED: u32 = 12;
/// Where discs move, a game is left at so many times its likely length. Its targets are guesses anyway.
const LONGEST_GAME: usize = 4;
const TABLE_BYTES: usize = 16 << 10;

/// Positions of one stage, and what they should have been valued at.
#[derive(Default, Clone)]
pub(super) struct Samples {
    /// The weights that each position picks, one position after another.
    pub(super) active: Vec<u32>,
    pub(super) labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// What the evaluation gives besides the network, in ticks.
    pub(super) given: f32,
    /// As a [`Scale::worth`](crate::search::evaluation::Scale::worth).
    pub(super) target: f32,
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
    pub(super) state: &'a State,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) features: &'a Features,
    /// How many turns ahead each move looks.
    pub(super) depth: u32,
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
    /// Plays the best move by the network, but for a random opening and a careless move now and
    /// then: a search meets many positions that good play never reaches.
    #[inline(always)]
    fn play<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        root: K::Position,
    ) -> Option<Vec<Moment<K::Position>>> {
        let shared = Shared::new(kernel, self.evaluator, self.state, TABLE_BYTES, self.limits, 1);
        let mut endgame = Endgame::new(&shared);
        let length =
            (endgame.guide.horizon(&root) as usize).min(2 * kernel.empty(&root).len() + 30);
        let opening = self.dice.below((length / 5).min(LONGEST_OPENING) + 1);
        let slips_a_game = self.dice.below(MOST_SLIPS);
        let mut moments: Vec<Moment<K::Position>> = Vec::with_capacity(length);
        let (mut next, mut side) = (root, 1);
        while let Settled::Open { position, sign, .. } = kernel.next_turn(&next)
            && moments.len() < LONGEST_GAME * length
        {
            side *= sign;
            let (value, best) = self.best_move(&mut endgame, &position)?;
            let code = if moments.len() < opening {
                self.dice.pick(&kernel.codes(&position))?
            } else if self.dice.below(length.max(30)) < slips_a_game {
                self.careless_move(&mut endgame.guide, &position)?
            } else {
                best
            };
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

    /// With its value. The last discs are placed perfectly.
    fn best_move<const N: usize, K: Kernel<N>>(
        &self,
        endgame: &mut Endgame<'_, N, K>,
        position: &K::Position,
    ) -> Option<(i32, Code)> {
        let (kernel, horizon) = (endgame.guide.kernel, endgame.guide.horizon(position));
        let solved = MOST_SOLVED.min(PERFECT_HORIZON + SOLVED_A_TURN * (self.depth - 1));
        if K::IS_PLAIN && horizon <= solved {
            let bounds = endgame.prove(position, &kernel.codes(position), false, &mut |_| {})?;
            return Some((self.evaluator.scale.ending(bounds.lower), bounds.best?));
        }
        let mut candidates = endgame.guide.candidates(position, &mut || 0);
        for depth in 1..self.depth.min(3) {
            endgame.guide.pick_best(position, &mut candidates, depth)?;
        }
        let depth = if horizon <= PERFECT_HORIZON { horizon.max(1) } else { self.depth };
        let value = endgame.guide.pick_best(position, &mut candidates, depth)?;
        Some((value, candidates[0].code))
    }

    /// A move that looks fair at a glance, which keeps the game one that players might meet.
    fn careless_move<const N: usize, K: Kernel<N>>(
        &mut self,
        alpha_beta: &mut AlphaBeta<'_, N, K>,
        position: &K::Position,
    ) -> Option<Code> {
        let mut candidates =
            alpha_beta.candidates(position, &mut || self.dice.below(CARELESSNESS) as i32);
        alpha_beta.pick_best(position, &mut candidates, 1)?;
        Some(candidates[0].code)
    }

    #[inline(always)]
    fn draw_samples<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        moments: &[Moment<K::Position>],
    ) {
        let mut later: Option<f32> = None;
        for moment in moments.iter().rev() {
            let best = self.evaluator.scale.worth_of_value(moment.best);
            let target = td_target(best, later.filter(|_| moment.followed_best), LAMBDA);
            later = Some(target);
            let (sides, empties) =
                (kernel.sides(&moment.position), kernel.empty(&moment.position).len());
            let options = kernel.options(&moment.position);
            let mobility = [options[0].len(), options[1].len()];
            let samples = &mut self.samples[self.features.stage(empties)];
            self.features.active::<N, K::Isa>(&sides, mobility, empties, |pick| {
                samples.active.push(pick as u32)
            });
            let given = kernel.given(&self.evaluator, &moment.position, &sides, options) as f32;
            samples
                .labels
                .push(Label { given, target: (moment.sign * sides.to_move) as f32 * target });
        }
    }
}
