//! Plays test games within a budget, and notes what never happens in them.

use std::collections::BTreeSet;

use super::results::StartResults;
use crate::engine::{Cause, Outcome, Piece, Rules, Seat, Square, Start, WinRules};
use crate::lab::arena::{Arena, Contestant};
use crate::lab::causes;
use crate::search::{Bot, Searcher};
use crate::support::text::{counted, listed};
use crate::variant::{Diagnostic, KeySpans, fold_squares};

/// The work of all games, as moves times the size of the rules. It takes under a second.
const BUDGET: usize = 50_000_000;
/// The work of listing one of a moving disc's moves.
const SHIFT_COST: usize = 8;
/// A game has ended at once if no more moves were made than this for each seat.
const FEW_MOVES: usize = 2;
/// It takes so many games to say that a goal is never met.
const FEWEST_FOR_A_GOAL: u64 = 50;

/// A key of `[win]`: a seat's own, or else the common one.
type Goal = (Cause, Option<Seat>);

pub(super) struct Trial<'a> {
    rules: &'a Rules,
    searcher: Searcher,
    seed: u64,
    pub(super) games: u64,
    /// Whether any game went on for more than a few moves.
    pub(super) got_going: bool,
    budget: usize,
    move_cost: usize,
    /// The playable squares that have held no disc so far.
    untouched: BTreeSet<Square>,
    unmet: Vec<Goal>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(rules: &'a Rules, keys: &KeySpans, seed: u64) -> Trial<'a> {
        let board = &rules.settings().board;
        let playable = board.squares().filter(|square| !board.unplayable.contains(square));
        let line_squares: usize = board.extra_lines.iter().map(Vec::len).sum();
        let mut unmet: Vec<Goal> = Vec::new();
        for goal in rules.seats().iter().flat_map(|&seat| goals(rules, seat)) {
            let is_news = !unmet.contains(&goal) && !keys.is_idle(&key_of(rules, goal));
            unmet.extend(is_news.then_some(goal));
        }
        Trial {
            rules,
            searcher: Searcher::untrained(rules),
            seed,
            games: 0,
            got_going: false,
            budget: BUDGET,
            move_cost: board.width * board.height + 2 * line_squares,
            untouched: playable.collect(),
            unmet,
        }
    }

    pub(super) fn has_budget(&self) -> bool {
        self.budget > 0
    }

    /// Whether some square or goal may be out of reach. If all games end at once, that is no news.
    pub(super) fn has_doubts(&self) -> bool {
        self.got_going && !(self.untouched.is_empty() && self.unmet.is_empty())
    }

    pub(super) fn play(&mut self, start: &Start, results: &mut StartResults) {
        let (rules, player) = (self.rules, Contestant::Bot(Bot::Random, &self.searcher));
        let formulas = self.move_cost * (rules.logic().slowness as usize - 1);
        // Where squares can be emptied the discs do not tell how much work a game was, so each turn
        // is paid for, and the game is left when the budget is spent.
        let game = Arena::new(rules, start, vec![player], self.seed).game_while(
            self.games,
            &mut |state| {
                let cost = if rules.fills() {
                    0
                } else {
                    self.move_cost + SHIFT_COST * state.board_moves().len()
                };
                self.budget = self.budget.saturating_sub(cost + formulas);
                self.budget > 0
            },
        );
        let discs = rules.settings().board.squares().filter(|&it| game.last.piece(it).is_disc());
        self.budget = self.budget.saturating_sub((discs.count() + 1) * self.move_cost);
        self.untouched.retain(|&square| !game.first.piece(square).is_disc());
        game.moves
            .iter()
            .filter_map(|it| it.square())
            .for_each(|it| _ = self.untouched.remove(&it));
        let is_short = game.last.is_over() && game.length() <= FEW_MOVES * rules.seats().len();
        self.got_going |= !is_short;
        (self.games, results.games) = (self.games + 1, results.games + 1);
        results.note_beginning(&game.first);
        if is_short && game.last.squares_with(Piece::Empty).next().is_some() {
            results.short += 1;
            results.note_cause(&game.last);
        }
        if let Some(outcome) = game.outcome {
            self.note_goal(outcome);
            results.wipe_outs += u64::from(game.is_wipe_out());
            results.tally.add_round(&[game]);
        }
    }

    fn note_goal(&mut self, Outcome { cause, seat, .. }: Outcome) {
        let met = seat.map(|seat| goals(self.rules, seat)).unwrap_or_default();
        self.unmet.retain(|goal| goal.0 != cause || !met.contains(goal));
    }

    pub(super) fn goal_warnings(&self, keys: &KeySpans) -> Vec<Diagnostic> {
        let warning = |&goal: &Goal| {
            let (key, words) = (key_of(self.rules, goal), causes::names(goal.0).1);
            let games = counted(self.games, "test game");
            let message =
                format!("the goal `{key}` is never met: none of {games} ended by {words}");
            let help =
                "make it easier, unless `flipwright study` shows that better players meet it";
            Diagnostic::warning(message).at(keys.of(&key)).help(help)
        };
        self.unmet.iter().filter(|_| self.games >= FEWEST_FOR_A_GOAL).map(warning).collect()
    }

    pub(super) fn untouched_warning(&self) -> Option<Diagnostic> {
        const MOST_NAMED: usize = 12;
        let mut names = fold_squares(&self.untouched);
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED);
            names.push("more".to_owned());
        }
        let (squares, games) = (listed(names, "and"), counted(self.games, "test game"));
        let warning = Diagnostic::warning(format!("no disc ever landed on {squares} in {games}"))
            .help("if play cannot reach a square, make it `unplayable`, or open a line to it");
        (!self.untouched.is_empty()).then_some(warning)
    }
}

fn key_of(rules: &Rules, (cause, seat): Goal) -> String {
    let table = seat.map(|seat| format!("for.{}.", rules.letter(seat)));
    format!("{}win.{}", table.unwrap_or_default(), causes::names(cause).0)
}

/// A wipe-out is left out. As a goal it only cuts short a game that is lost, however seldom.
fn goals(rules: &Rules, seat: Seat) -> Vec<Goal> {
    let (own, common) = (rules.settings().of(seat).win, &rules.settings().win);
    let sizes = |win: &WinRules| {
        let hold = (!win.hold.is_empty()).then(|| win.hold_count.unwrap_or(win.hold.len()));
        [win.line, win.captures, hold, win.losing_line]
    };
    let causes = [Cause::Line, Cause::Captures, Cause::Hold, Cause::LosingLine];
    let goal = |(cause, (size, usual)): (Cause, (Option<usize>, Option<usize>))| {
        let is_own = size != usual || cause == Cause::Hold && own.hold != common.hold;
        size.map(|_| (cause, is_own.then_some(seat)))
    };
    causes.into_iter().zip(sizes(own).into_iter().zip(sizes(common))).filter_map(goal).collect()
}
