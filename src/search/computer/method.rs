//! Whether the untrained player judges a game with formulas by its evaluation, or by random games.
//!
//! The evaluation knows discs, rows and points, and no goal that a formula sets. Random games need to
//! know nothing, but play worse than an evaluation that does understand the game.

use super::budget::Budget;
use super::{Bot, Effort};
use crate::engine::{Dice, Rules};
use crate::search::playout_tree::do_discs_stay;
use crate::search::searcher::Searcher;
use crate::support::stop::Stop;

/// To be trusted, the evaluation must win so many games against random moves but for a few.
const TRIAL_GAMES: u64 = 24;
const MOST_FAILURES: usize = 2;
/// The first level that makes no move at random.
const TRIAL_LEVEL: u8 = 4;
/// Where the longest game's turns times their cost is more, one group of games could take seconds.
const MOST_WORK_A_GAME: u64 = 2_000_000;
/// The most work of the same kind that a game of the trial may take.
const MOST_WORK_IN_THE_TRIAL: u64 = 20_000;

impl Searcher {
    /// Whether it plays by tree search on random games. Weights are kept only if they beat that.
    pub(super) fn plays_out(&self, trained: bool) -> bool {
        self.rules().logic().has_formulas
            && !(trained && self.is_trained())
            && *self.prefers_playouts().get_or_init(|| self.try_methods())
    }

    fn try_methods(&self) -> bool {
        let rules = self.rules();
        let (first, cost) = (rules.begin(&rules.settings().starts[0], 0), rules.logic().cost);
        if first.moves_left() as u64 * cost > MOST_WORK_A_GAME {
            return false;
        }
        let failures = (0..TRIAL_GAMES).filter(|&game| !self.wins_by_evaluation(game));
        has_nothing_to_weigh(rules)
            || first.likely_length() as u64 * cost > MOST_WORK_IN_THE_TRIAL
            || failures.take(MOST_FAILURES + 1).count() > MOST_FAILURES
    }

    /// Whether one side, looking a move ahead, wins a seeded game against random moves.
    fn wins_by_evaluation(&self, game: u64) -> bool {
        let (rules, mut dice, stop) = (self.rules(), Dice::for_job(0, game), &Stop::default());
        let side = rules.sides()[game as usize % rules.sides().len()];
        let mut state = rules.begin(&rules.settings().starts[0], dice.seed());
        let mut budget = Budget::new(Effort::Level(TRIAL_LEVEL), self, stop);
        budget.nodes = 0;
        for _ in 0..2 * state.likely_length() {
            let Some(mover) = state.to_move() else { break };
            state.play_legal(if rules.are_allies(mover, side) && !state.must_pass() {
                self.decide(&state, budget, Dice::new(dice.seed()), false, false)
            } else {
                self.choose_on_board(None, &state, Bot::Random, dice.seed(), stop)
            });
        }
        !state.is_draw() && state.winners().contains(&side)
    }
}

/// With no flips and no rows, every position looks alike to the evaluation.
fn has_nothing_to_weigh(rules: &Rules) -> bool {
    let settings = rules.settings();
    do_discs_stay(rules) && settings.playing_seats().all(|it| settings.of(it).win.line.is_none())
}
