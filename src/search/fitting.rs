//! Fitting the untrained evaluation to a variant, by least squares on quick games against itself.
//!
//! So few games could not settle every weight, so each is drawn towards its usual value. The games
//! look two turns ahead, since with one they teach what wins between beginners.

use std::cmp::Reverse;

use super::alpha_beta::{AlphaBeta, Window};
use super::evaluation::{BOARD_TICKS, DISC_TICKS, Evaluator, Fit, STAGES, Style, TERMS, as_guess};
use super::kernel::{Job, Kernel, Settled};
use super::meter::Limits;
use super::table::{INFINITY, TranspositionTable};
use crate::engine::{Dice, Frame, Lanes, State};
use crate::support::stop::Stop;

/// The weights are solved anew after each round, whose sums then count for this part of the next's.
const ROUNDS: u64 = 10;
const KEPT_OF_A_ROUND: f32 = 0.8;
/// A round has the most games that are within its work, which is the squares squared times the cost
/// of a move. With fewer than the fewest there is no fit.
const MOST_GAMES: u64 = 20;
const FEWEST_GAMES: u64 = 6;
const WORK_A_ROUND: u64 = 250_000;
/// Only so many moves, the best at a glance, get the second turn.
const MOVES_SEARCHED: usize = 3;
/// To vary the games: the most that chance adds to a move's value, and the moves made at random.
const MOST_BIAS: i32 = 2 * DISC_TICKS;
const PERCENT_RANDOM: usize = 6;
/// How much of a target comes from the next target rather than the next guess.
const LAMBDA: f32 = 0.85;
/// The variance of a target in discs squared, allowing for how alike the positions of a game are.
const NOISE: f32 = 100.0;

pub(super) struct Fitting<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) games_a_round: u64,
}

/// One position of a game.
struct Sample {
    stage: usize,
    terms: [f32; TERMS],
    /// 1 if the side that began is to move, and else -1.
    side: f32,
    /// The mover's lead in komi, which is not fitted.
    komi: f32,
    /// The value of the best move, and whether that was played.
    best: f32,
    followed_best: bool,
}

impl Fitting<'_> {
    /// How many games a round can afford from `first`, if its rules are fitted at all: those in which
    /// two sides fill the board for points.
    pub(super) fn games_a_round(first: &State, cost: u64) -> Option<u64> {
        let (logic, squares) = (first.rules().logic(), first.moves_left() as u64);
        let is_for_points = logic.fills && logic.has_margins() && !logic.has_formulas;
        let is_small = Frame::words(&first.rules().settings().board) <= Fit::MOST_WORDS;
        let games = (WORK_A_ROUND / (1 + cost * squares * squares)).min(MOST_GAMES);
        (is_for_points && is_small && logic.sides().len() == 2 && games >= FEWEST_GAMES)
            .then_some(games)
    }
}

impl Job for Fitting<'_> {
    type Output = Style;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Style {
        if const { N > Fit::MOST_WORDS } {
            return Style::USUAL;
        }
        let usual = Fit::usual(self.evaluator.heuristic, kernel.logic().sign());
        let mut style = Style { fit: Some(usual), ..Style::USUAL };
        let (mut sums, mut dice) = (vec![Sums::ZERO; STAGES], Dice::new(0));
        let (table, stop) = (&TranspositionTable::new(1), &Stop::default());
        for _ in 0..ROUNDS {
            sums.iter_mut().for_each(|sums| *sums = Sums::ZERO.plus(sums, KEPT_OF_A_ROUND));
            let evaluator = Evaluator { style: &style, ..self.evaluator };
            let mut search = AlphaBeta::new(kernel, evaluator, table, Limits::until(stop));
            for _ in 0..self.games_a_round {
                let (samples, end) = K::Isa::call(inline!(|| play(&mut search, root, &mut dice)));
                learn(&samples, end, &mut sums);
            }
            style.fit = Some(solved(&sums, &usual));
        }
        style
    }
}

/// A game, and its end for the side that began.
#[inline(always)]
fn play<const N: usize, K: Kernel<N>>(
    search: &mut AlphaBeta<'_, N, K>,
    mut next: K::Position,
    dice: &mut Dice,
) -> (Vec<Sample>, f32) {
    let (kernel, evaluator) = (search.kernel, &{ search.evaluator });
    let (mut samples, mut children, mut side) = (Vec::new(), Vec::new(), 1);
    loop {
        let (position, moves) = match kernel.next_turn(&next) {
            Settled::Over { margin } => {
                return (samples, evaluator.scale.guess_of(side * margin) as f32);
            }
            Settled::Open { position, sign, moves } => {
                side *= sign;
                (position, moves)
            }
        };
        children.clear();
        kernel.leaves(
            evaluator,
            &position,
            moves,
            inline!(|_, child| {
                children.push(*child);
                true
            }),
        );
        let turn = kernel.next_side(&position);
        let (best, liked) = best_child(search, &children, turn, dice);
        let played =
            if dice.below(100) < PERCENT_RANDOM { dice.below(children.len()) } else { liked };
        let (sides, mut terms) = (kernel.sides(&position), [0.0; TERMS]);
        let view = evaluator.view(kernel.logic(), &sides, kernel.options(&position));
        view.terms(
            inline!(|set| kernel.around(set)),
            inline!(|term, count| terms[term] = count.0[0]),
        );
        samples.push(Sample {
            stage: view.stage(),
            terms,
            side: side as f32,
            komi: evaluator.scale.guess_of(sides.komi_lead) as f32,
            best: best as f32,
            followed_best: played == liked,
        });
        (next, side) = (children[played], side * turn);
    }
}

/// The best value among a position's children, and which is best with a little chance added. `turn` is
/// the position's [`Kernel::next_side`].
fn best_child<const N: usize, K: Kernel<N>>(
    search: &mut AlphaBeta<'_, N, K>,
    children: &[K::Position],
    turn: i32,
    dice: &mut Dice,
) -> (i32, usize) {
    let glances = children.iter().map(|child| turn * search.judge(child)).collect();
    let (mut best, mut liked) = (-INFINITY / 2, (-INFINITY, 0));
    for at in likeliest(glances) {
        let window = Window { alpha: best - MOST_BIAS, beta: INFINITY }.for_side(turn);
        let value = as_guess(turn * search.search(&children[at], 1, window).unwrap_or(0));
        (best, liked) =
            (best.max(value), liked.max((value + dice.below(MOST_BIAS as usize) as i32, at)));
    }
    (best, liked.1)
}

/// The places of the highest values.
fn likeliest(values: Vec<i32>) -> Vec<usize> {
    let mut places: Vec<usize> = (0..values.len()).collect();
    places.sort_by_key(|&at| Reverse(values[at]));
    places.truncate(MOVES_SEARCHED);
    places
}

/// What a position should have been valued at, by TD(λ): the value of its best move, mixed with the
/// `later` target if that move was played.
pub(super) fn td_target(best: f32, later: Option<f32>, lambda: f32) -> f32 {
    later.map_or(best, |later| best + lambda * (later - best))
}

fn learn(samples: &[Sample], mut later: f32, sums: &mut [Sums]) {
    for sample in samples.iter().rev() {
        let followed = sample.followed_best.then_some(sample.side * later);
        let target = td_target(sample.best, followed, LAMBDA);
        sums[sample.stage].add(&sample.terms, target - sample.komi);
        later = sample.side * target;
    }
}

/// Each stage learns from its neighbours too, and from more of them in the opening, where targets say least.
fn solved(sums: &[Sums], usual: &Fit) -> Fit {
    Fit(std::array::from_fn(|stage| {
        let share = |other: usize| 1.0 - stage.abs_diff(other) as f32 / (1.2 + 0.2 * stage as f32);
        let near = (0..STAGES).filter(|&other| share(other) > 0.0);
        near.fold(Sums::ZERO, |all, other| all.plus(&sums[other], share(other)))
            .solve(&usual.0[stage])
    }))
}

/// The normal equations: for each term, the sums of its products with every term and with the target.
#[derive(Clone)]
struct Sums([[f32; TERMS + 1]; TERMS]);

impl Sums {
    const ZERO: Sums = Sums([[0.0; TERMS + 1]; TERMS]);

    fn add(&mut self, terms: &[f32; TERMS], target: f32) {
        for (row, &term) in self.0.iter_mut().zip(terms).filter(|(_, term)| **term != 0.0) {
            row.iter_mut().zip(terms).for_each(|(sum, other)| *sum += term * other);
            row[TERMS] += term * target;
        }
    }

    fn plus(mut self, other: &Sums, share: f32) -> Sums {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(sum, other)| *sum += share * other);
        self
    }

    /// By Gauss-Jordan elimination. The pull of the usual weights keeps every pivot positive.
    fn solve(self, usual: &[f32; TERMS]) -> [f32; TERMS] {
        let mut rows = self.0.map(|row| row.map(f64::from));
        for (term, row) in rows.iter_mut().enumerate() {
            let pull = f64::from(NOISE / (Fit::spread(term) * Fit::spread(term)));
            row[term] += pull;
            row[TERMS] += pull * f64::from(usual[term]);
        }
        for term in 0..TERMS {
            let pivot = rows[term].map(|it| it / rows[term][term]);
            for row in &mut rows {
                let factor = row[term];
                row.iter_mut().zip(pivot).for_each(|(it, pivot)| *it -= factor * pivot);
            }
            rows[term] = pivot;
        }
        // Whole ticks, which a weights file keeps exactly.
        rows.map(|row| (row[TERMS].round() as i32).clamp(-BOARD_TICKS, BOARD_TICKS) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Bot, Searcher};
    use crate::variant;

    #[test]
    fn untrained_values_are_near_the_solvers_in_points() {
        for set in ["flip.max_run=2", "score.winner=fewest", "flip.effect=fade", "flip.chain=true"]
        {
            let rules = variant::load("othello", &["board.size=7", set].map(String::from)).unwrap();
            let (searcher, stop) = (Searcher::untrained(&rules), &Stop::default());
            // How far the fitted values are from the truth, and how far those of the heuristic.
            let mut errors = [0.0; 2];
            for seed in 0..40 {
                let (mut state, mut dice) = (rules.start(None, 0).unwrap(), Dice::new(seed));
                while state.moves_left() > 11 && !state.is_over() {
                    state.play_legal(searcher.choose(&state, Bot::level(3), dice.seed(), stop));
                }
                let truth = f64::from(searcher.solve_within(&state, u64::MAX, stop).unwrap());
                for (error, style) in errors.iter_mut().zip([searcher.style(), &Style::USUAL]) {
                    let guess = searcher.with_parts(&state, style, None, |evaluator| {
                        searcher.machine().run(&state, Guess(evaluator))
                    });
                    *error += (guess - truth).abs() / 40.0;
                }
            }
            assert!(errors[0] < 8.0 && errors[0] < errors[1], "{set}: {errors:?}");
        }
    }

    /// The mover's lead in points, by a look two turns ahead.
    struct Guess<'a>(Evaluator<'a>);

    impl Job for Guess<'_> {
        type Output = f64;

        fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> f64 {
            let (table, stop) = (&TranspositionTable::new(1), &Stop::default());
            let mut search = AlphaBeta::new(kernel, self.0, table, Limits::until(stop));
            f64::from(self.0.scale.shown_margin(search.search(&root, 2, Window::FULL).unwrap()))
                / 2.0
        }
    }

    #[test]
    fn many_samples_give_the_weights_that_made_them_and_an_unseen_term_keeps_its_usual_one() {
        let (mut sums, mut dice) = (Sums::ZERO, Dice::new(0));
        let truth: [f32; TERMS] = std::array::from_fn(|term| 30.0 * term as f32 - 300.0);
        for _ in 0..20_000 {
            let mut terms = [(); TERMS].map(|()| dice.below(21) as f32 - 10.0);
            terms[5] = 0.0;
            sums.add(&terms, terms.iter().zip(truth).map(|(term, weight)| term * weight).sum());
        }
        let mut expected = truth;
        expected[5] = 7.0;
        assert_eq!(sums.solve(&[7.0; TERMS]), expected);
    }
}
