//! Choosing a move.

use std::cell::OnceCell;

use super::budget::{Budget, PERCENT_BEFORE_THE_TREE};
use super::swindle::best_swindle;
use super::tactics::{loses_at_once, winning_move};
use super::{Bot, Effort, Memory};
use crate::engine::{Code, Dice, Move, State};
use crate::search::alpha_beta::AlphaBeta;
use crate::search::evaluation::{Evaluator, is_decided};
use crate::search::kernel::{Job, Kernel, Machine};
use crate::search::monte_carlo::MonteCarlo;
use crate::search::playout_tree::PlayoutTree;
use crate::search::searcher::Searcher;
use crate::search::solver::{Bounds, EXACT, Endgame, Shared, check_solvable, memory_for};
use crate::search::table::TranspositionTable;
use crate::support::stop::Stop;

/// The part of the budget that goes to a move to fall back on, before the solver gets the rest.
const PERCENT_BEFORE_SOLVING: u32 = 20;
/// How much sooner the solver reaches the end with a pass that guesses.
const SQUARES_GAINED_BY_GUESSING: usize = 4;

impl Searcher {
    /// A legal move, or a pass if the game is over. It runs on this thread, and at a level it
    /// depends on nothing but its arguments. After a stop it is the best move so far.
    pub(crate) fn choose(&self, state: &State, bot: Bot, seed: u64, stop: &Stop) -> Move {
        self.choose_with(None, state, bot, seed, stop)
    }

    /// [`Searcher::choose`] with what a game's earlier moves have left.
    pub(crate) fn choose_with(
        &self,
        memory: Option<&Memory>,
        state: &State,
        bot: Bot,
        seed: u64,
        stop: &Stop,
    ) -> Move {
        let chosen = self.choose_on_board(memory, state, bot, seed, stop);
        let mut dice = Dice::for_job(seed, 1);
        let offers_swap = || state.awaits_swap() && state.then(chosen).can_swap();
        if state.is_over() || !state.can_swap() && !offers_swap() {
            return chosen;
        }
        let Bot::Computer { effort, trained } = bot else {
            return if state.can_swap() && dice.below(2) != 0 { Move::Swap } else { chosen };
        };
        let values = self.estimate(state, effort, trained, stop).moves;
        if state.can_swap() {
            let is_behind = values.first().is_some_and(|&(_, best)| best < 0.0);
            return if is_behind { Move::Swap } else { chosen };
        }
        // The rival will take the better seat, so the best move is one that leaves neither better.
        let nearest = values.iter().map(|(_, value)| value.abs()).fold(f64::INFINITY, f64::min);
        let even = values.iter().filter(|(_, value)| value.abs() <= nearest).map(|&(it, _)| it);
        dice.pick(&even.collect::<Vec<Move>>()).unwrap_or(chosen)
    }

    /// [`Searcher::choose`] as if there were no swap rule.
    pub(super) fn choose_on_board(
        &self,
        memory: Option<&Memory>,
        state: &State,
        bot: Bot,
        seed: u64,
        stop: &Stop,
    ) -> Move {
        let (legal, mut dice) = (state.board_moves(), Dice::new(seed));
        let any_move = dice.pick(&legal).unwrap_or(Move::Pass);
        let Bot::Computer { effort, trained } = bot else { return any_move };
        let budget = self.budget(effort, trained, stop);
        if legal.len() < 2 || dice.below(100) < budget.percent_random {
            return any_move;
        }
        let memory = memory.filter(|_| matches!(effort, Effort::Time(_)));
        let table = memory.and_then(|it| it.table(state, budget.table_bytes()));
        self.decide(state, budget.with_table(table), dice, trained, self.plays_out(trained))
    }

    /// One of two or more moves on the board.
    pub(super) fn decide(
        &self,
        state: &State,
        budget: Budget<'_>,
        dice: Dice,
        trained: bool,
        plays_out: bool,
    ) -> Move {
        let machine = self.machine();
        self.with_evaluator(state, trained, budget.purpose(), |evaluator| {
            machine.run(state, Decision { state, evaluator, budget, dice, machine, plays_out })
        })
    }
}

struct Decision<'a> {
    state: &'a State,
    evaluator: Evaluator<'a>,
    budget: Budget<'a>,
    dice: Dice,
    machine: &'a Machine,
    plays_out: bool,
}

impl Job for Decision<'_> {
    type Output = Move;

    fn run<const N: usize, K: Kernel<N>>(mut self, kernel: K, root: K::Position) -> Move {
        let logic = kernel.logic();
        // Where there are margins a win at once may not be the best one.
        let races = !K::IS_PLAIN && !logic.has_margins();
        if races && let Some(code) = winning_move(kernel, &root) {
            return code.turn(logic.frame);
        }
        let can_guess = self.evaluator.foretells_margins(logic);
        let reach = self.state.moves_left().saturating_sub(if can_guess {
            SQUARES_GAINED_BY_GUESSING
        } else {
            0
        });
        let solves = check_solvable(self.state).is_ok() && self.budget.affords_solving(reach);
        let (ranked, value) = self.rank(kernel, &root, solves);
        let is_safe = |code: &&Code| !races || !loses_at_once(kernel, &root, **code);
        let mut best = *ranked.iter().find(is_safe).unwrap_or(&ranked[0]);
        if solves && !(logic.has_goals && is_decided(value)) {
            let likely =
                Bounds::near(self.evaluator.scale.margin_of(value).ceil() as i32, Some(best));
            self.solve(kernel, &root, likely, &mut best);
        }
        best.turn(logic.frame)
    }
}

impl Decision<'_> {
    /// The moves, best first, and alpha-beta's value of the position.
    fn rank<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        root: &K::Position,
        solves: bool,
    ) -> (Vec<Code>, i32) {
        let percent = if solves { PERCENT_BEFORE_SOLVING } else { 100 };
        if K::IS_PLAIN || !self.plays_out && !self.budget.grows_a_tree(self.state) {
            return self.look_ahead(kernel, root, percent);
        }
        let (ranked, value) = self.look_ahead(kernel, root, PERCENT_BEFORE_THE_TREE);
        if is_decided(value) && value > 0 {
            return (ranked, value);
        }
        let Decision { state, evaluator, machine, budget, .. } = *self;
        if self.plays_out {
            let moves = PlayoutTree::new(machine, state)
                .rank(budget.for_playouts(percent), self.dice.seed());
            return (
                moves.into_iter().filter_map(|it| Code::of(it, machine.frame)).collect(),
                value,
            );
        }
        let cpu = machine.cpu;
        let search =
            MonteCarlo { logic: kernel.logic(), cpu, state, evaluator, limits: budget.for_tree() };
        (search.rank(&mut || self.dice.below(budget.most_bias as usize) as i32), value)
    }

    /// The moves, best first, and its value. It deepens until this percentage of the budget is spent,
    /// or a race to a goal is decided. So it takes the quickest win, and puts off a loss.
    fn look_ahead<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        root: &K::Position,
        percent: u32,
    ) -> (Vec<Code>, i32) {
        let own_table = OnceCell::new();
        let for_this_move =
            || own_table.get_or_init(|| TranspositionTable::new(self.budget.table_bytes()));
        let table = self.budget.table.unwrap_or_else(for_this_move);
        let mut alpha_beta =
            AlphaBeta::new(kernel, self.evaluator, table, self.budget.for_first_look());
        let most_bias = self.budget.most_bias as usize;
        let mut candidates = alpha_beta.candidates(root, &mut || self.dice.below(most_bias) as i32);
        let (horizon, mut value) = (alpha_beta.horizon(root), 0);
        for depth in 1..=horizon.min(AlphaBeta::<N, K>::DEEPEST) {
            if depth == horizon {
                // Values are exact from here on, and chance must not outweigh them.
                candidates.iter_mut().for_each(|candidate| candidate.bias = 0);
            }
            let former = candidates.clone();
            let Some(deeper) = alpha_beta.pick_best(root, &mut candidates, depth) else { break };
            value = deeper;
            if kernel.logic().has_goals && is_decided(value) {
                candidates = if value > 0 || depth == 1 { candidates } else { former };
                break;
            }
            alpha_beta.meter.set_limits(self.budget.up_to(percent));
        }
        (candidates.into_iter().map(|candidate| candidate.code).collect(), value)
    }

    /// Improves on `best` with each pass of the solver that the budget lets it finish. On a volatile
    /// board one slip turns any loss into a win, so there it plays for that.
    fn solve<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        root: &K::Position,
        mut likely: Bounds,
        best: &mut Code,
    ) -> Option<()> {
        let swindle = self.budget.for_swindle(self.state.moves_left());
        let swindle = swindle.filter(|_| self.evaluator.heuristic.is_volatile);
        let limits = swindle.unwrap_or(self.budget.for_solver(100));
        let shared = Shared::new(
            kernel,
            self.evaluator,
            self.state,
            memory_for(self.budget.nodes),
            limits,
            1,
        );
        let mut endgame = Endgame::new(&shared);
        let moves = &kernel.codes(root);
        let is_easy = self.budget.affords_solving(self.state.moves_left() + 1);
        if self.evaluator.foretells_margins(kernel.logic()) && !is_easy {
            for confidence in 0..EXACT {
                likely = endgame.mtdf(root, moves, (confidence, false), likely, &mut |bounds| {
                    *best = bounds.best.unwrap_or(*best)
                })?;
            }
        }
        let outcome = endgame.mtdf(root, moves, (EXACT, true), likely, &mut |_| {})?;
        let if_lost = swindle.filter(|_| outcome.upper < 0);
        if let Some(code) = if_lost.and_then(|limits| best_swindle(kernel, root, limits)) {
            *best = code;
            return Some(());
        }
        *best = outcome.best.filter(|_| outcome.lower >= 0).unwrap_or(*best);
        // One loss by a goal is like another to the solver, which would not even block a threat.
        if !kernel.logic().has_goals {
            *best = endgame.mtdf(root, moves, (EXACT, false), likely, &mut |_| {})?.best?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::{Rules, Seat};
    use crate::search::{Cpu, Effort, random_game};
    use crate::variant;

    fn choose(searcher: &Searcher, state: &State, level: u8, seed: u64) -> Move {
        searcher.choose(state, Bot::level(level), seed, &Stop::default())
    }

    /// A random game, so many discs before the board is full.
    fn position(rules: &Rules, index: u64, moves_left: usize) -> State {
        let (mut state, moves) = random_game(rules, &rules.settings().starts[0], 0, index);
        for played in moves {
            if state.moves_left() > moves_left {
                state.play_legal(played);
            }
        }
        state
    }

    fn after(state: &State, played: Move) -> State {
        let mut next = state.clone();
        next.play(played).unwrap();
        next
    }

    fn wins_by_force(state: &State, seat: Seat) -> bool {
        let mut wins = state
            .board_moves()
            .into_iter()
            .map(|played| wins_by_force(&after(state, played), seat));
        match state.to_move() {
            None => state.winners() == [seat],
            Some(mover) if mover == seat => wins.any(|wins| wins),
            Some(_) => wins.all(|wins| wins),
        }
    }

    #[test]
    fn it_takes_a_forced_win() {
        for (id, moves_left) in
            [("othello", 7), ("anti", 7), ("double-move", 6), ("treasure", 6), ("rolit", 5)]
        {
            let rules = variant::load(id, &[]).unwrap();
            let (searcher, mut could_go_wrong) = (Searcher::untrained(&rules), 0);
            for state in (0..60).map(|index| position(&rules, index, moves_left)) {
                let Some(seat) = state.to_move().filter(|&seat| wins_by_force(&state, seat)) else {
                    continue;
                };
                let wins = |played| wins_by_force(&after(&state, played), seat);
                assert!(wins(choose(&searcher, &state, 5, 0)), "{id}: {state:?}");
                could_go_wrong += usize::from(!state.board_moves().into_iter().all(wins));
            }
            assert!(could_go_wrong >= 3, "{id}");
        }
    }

    #[test]
    fn it_never_misses_a_win_or_a_loss_in_one() {
        for id in ["five-flip", "gravity-flip", "four-in-a-row", "yavalath", "crown", "pente"] {
            let sets = Vec::from_iter((id == "pente").then(|| "board.size=7".to_owned()));
            let rules = variant::load(id, &sets).unwrap();
            let (searcher, mut dangers) = (Searcher::untrained(&rules), 0);
            let wins = |state: &State, turn| {
                let next = state.then(turn);
                !next.is_draw() && next.winners().contains(&state.due())
            };
            let can_win =
                |state: &State| state.board_moves().into_iter().any(|turn| wins(state, turn));
            for game in 0..25 {
                let (mut state, moves) = random_game(&rules, &rules.settings().starts[0], 0, game);
                for played in moves {
                    let loses = |turn| {
                        let next = state.then(turn);
                        if next.is_over() {
                            !next.winners().contains(&state.due())
                        } else {
                            can_win(&next)
                        }
                    };
                    let losing =
                        state.board_moves().into_iter().filter(|&turn| loses(turn)).count();
                    let chosen = choose(&searcher, &state, 4, game);
                    if can_win(&state) {
                        assert!(wins(&state, chosen), "{id}: {state:?}");
                    } else if (1..state.board_moves().len()).contains(&losing) {
                        assert!(!loses(chosen), "{id}: {state:?}");
                        dangers += 1;
                    }
                    state.play_legal(played);
                }
            }
            assert!(dangers >= 5, "{id}: {dangers}");
        }
    }

    #[test]
    fn passes_that_guess_change_no_margin() {
        let rules = variant::load("6x6", &[]).unwrap();
        let [trained, untrained] = [Searcher::shipped(&rules), Searcher::untrained(&rules)];
        assert!(trained.is_trained());
        for state in (0..12).map(|index| position(&rules, index, 20)) {
            let margin =
                |searcher: &Searcher| searcher.solve_within(&state, u64::MAX, &Stop::default());
            assert_eq!(margin(&trained), margin(&untrained), "{state:?}");
        }
    }

    /// The expected result for `seat`, from 0 to 1, when all others move at random.
    fn chance(state: &State, seat: Seat) -> f64 {
        let moves = state.board_moves();
        let chances = moves.iter().map(|&played| chance(&after(state, played), seat));
        match (state.to_move(), state.winners()) {
            (None, winners) => f64::from(winners.contains(&seat)) / winners.len().max(1) as f64,
            (Some(mover), _) if mover == seat => chances.fold(0.0, f64::max),
            (Some(_), _) => chances.sum::<f64>() / moves.len() as f64,
        }
    }

    #[test]
    fn on_a_torus_it_plays_a_lost_ending_for_the_likeliest_slip() {
        let rules = variant::load("torus", &[]).unwrap();
        let (searcher, mut swindles) = (Searcher::untrained(&rules), 0);
        for state in (0..40).map(|index| position(&rules, index, 6)) {
            let [seat, rival] = [rules.seats()[0], rules.seats()[1]];
            if state.to_move() == Some(seat) && wins_by_force(&state, rival) {
                let chosen = chance(&after(&state, choose(&searcher, &state, 5, 0)), seat);
                assert!((chosen - chance(&state, seat)).abs() < 1e-5, "{state:?}");
                swindles += usize::from(chosen > 0.0);
            }
        }
        assert!(swindles >= 10, "{swindles}");
    }

    #[test]
    fn it_wins_most_of_the_games_that_random_play_would_not() {
        const GAMES: u64 = 12;
        let (mut all_games, mut all_wins) = (0, 0);
        // On these the seat decides, or a game takes long.
        for id in variant::shipped().filter(|&id| !["4x4", "torus", "16x16"].contains(&id)) {
            let rules = variant::load(id, &[]).unwrap();
            let searcher = Searcher::untrained(&rules);
            let wins = |player: Bot| {
                let is_won = |&game: &u64| {
                    let (mut state, mut dice) = (rules.start(None, game).unwrap(), Dice::new(game));
                    let seat = rules.seats()[game as usize % rules.seats().len()];
                    while let Some(mover) = state.to_move() {
                        let bot = if rules.are_allies(mover, seat) { player } else { Bot::Random };
                        state.play_legal(searcher.choose(
                            &state,
                            bot,
                            dice.seed(),
                            &Stop::default(),
                        ));
                    }
                    !state.is_draw() && state.winners().contains(&seat)
                };
                (0..GAMES).filter(is_won).count() as u64
            };
            let (computer, random) = (wins(Bot::level(4)), wins(Bot::Random));
            assert!(2 * computer >= random + GAMES - 2, "{id}: {computer} against {random}");
            (all_games, all_wins) = (all_games + GAMES, all_wins + computer);
        }
        assert!(10 * all_wins >= 9 * all_games, "{all_wins} of {all_games}");
    }

    #[test]
    fn it_swaps_when_the_other_seat_wins_and_opens_so_that_neither_does() {
        // In three in a row on 4x3 most first moves win, and some lose.
        let sets = ["board.width=4", "turn.swap=true"].map(String::from);
        let rules = variant::load("tic-tac-toe", &sets).unwrap();
        let (searcher, first, stop) =
            (Searcher::untrained(&rules), rules.start(None, 0).unwrap(), &Stop::default());
        let margin = |state: &State| searcher.solve_within(state, u64::MAX, stop).unwrap().halves();
        let swaps_in = |state: &State| searcher.choose(state, Bot::level(8), 0, stop) == Move::Swap;
        let mut swaps = 0;
        for state in first.board_moves().into_iter().map(|turn| first.then(turn)) {
            assert_eq!(swaps_in(&state), margin(&state) < 0, "{state:?}");
            assert!(!swaps_in(&state.then(Move::Swap)));
            swaps += usize::from(margin(&state) < 0);
        }
        assert!((1..12).contains(&swaps), "{swaps}");
        let komi = variant::load(
            "4x4",
            &["board.size=5", "score.komi.W=13", "turn.swap=true"].map(String::from),
        )
        .unwrap();
        let (searcher, first) = (Searcher::untrained(&komi), komi.start(None, 0).unwrap());
        let values = searcher.estimate(&first, Effort::Level(6), false, stop).moves;
        let opening = searcher.choose(&first, "computer:6:untrained".parse().unwrap(), 0, stop);
        let distance = |turn| values.iter().find(|(other, _)| *other == turn).unwrap().1.abs();
        assert!(values.iter().all(|&(turn, _)| distance(opening) <= distance(turn)));
    }

    #[test]
    fn a_table_that_lasts_through_the_game_wins_more_on_the_same_nodes() {
        let (rules, stop) = (variant::load("othello", &[]).unwrap(), &Stop::default());
        let searcher = Searcher::shipped(&rules);
        let budget = Budget::new(Effort::Level(6), &searcher, stop);
        let points = |game: u64| {
            let (mut state, mut dice) = (position(&rules, game / 2, 54), Dice::new(game));
            let (seat, lasting) = (rules.seats()[game as usize % 2], Memory::default());
            while let Some(mover) = state.to_move() {
                // The rival's table is as large, but new for each move.
                let memory = if mover == seat { &lasting } else { &Memory::default() };
                let mut budget = budget.with_table(memory.table(&state, budget.table_bytes()));
                budget.most_bias = 0;
                state.play_legal(match state.must_pass() {
                    true => Move::Pass,
                    false => searcher.decide(&state, budget, Dice::new(dice.seed()), true, false),
                });
            }
            f64::from(state.winners().contains(&seat)) / state.winners().len() as f64
        };
        let share = (0..100).map(points).sum::<f64>() / 100.0;
        assert!(share > 0.5, "{share}");
    }

    #[test]
    fn a_level_repeats_on_every_kernel_and_varies_with_the_seed() {
        let rules = variant::load("default", &[]).unwrap();
        let games = |cpu| {
            let searcher = Searcher::on(&rules, Machine::on(&rules, cpu));
            let game = |seed| {
                let mut state = rules.start(None, 0).unwrap();
                while !state.is_over() {
                    state.play_legal(choose(&searcher, &state, 5, seed));
                }
                state.rows()
            };
            (0..4).map(game).collect::<BTreeSet<_>>()
        };
        let portable = games(Cpu::Portable);
        assert_eq!(portable.len(), 4);
        assert!(Cpu::all().into_iter().all(|cpu| games(cpu) == portable));
    }
}
