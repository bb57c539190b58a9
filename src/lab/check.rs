//! Test games: what is wrong with a valid variant only shows when it is played.

use std::collections::BTreeSet;

use super::causes;
use crate::engine::{Cause, Dice, Piece, Rules, Square, Start, State};
use crate::support::text::{counted, grouped, listed};
use crate::variant::{Diagnostic, Inspection, fold_squares};

/// Each start gets so many games, if the budget allows.
const GAMES_A_START: u64 = 20;
/// While some square has had no disc, more games follow, up to so many in all.
const MOST_GAMES: u64 = 2_000;
/// The work of all games, as moves times the size of the rules. It takes about a second.
const BUDGET: usize = 100_000_000;
/// The work of listing one of a moving disc's moves.
const SHIFT_COST: usize = 8;
/// A game has ended at once if no more moves were made than this for each seat.
const FEW_MOVES: usize = 2;

/// Plays random games of a variant that loaded, adds warnings to its report, and counts the games.
pub(crate) fn play_test_games(inspection: &mut Inspection, seed: u64) -> u64 {
    let Inspection { rules: Some(rules), report, start_spans } = inspection else { return 0 };
    let starts = &rules.settings().starts;
    let mut trial = Trial::new(rules, seed);
    let mut tallies: Vec<StartResults> = vec![StartResults::default(); starts.len()];
    for (round, index) in (0..).flat_map(|round| (0..starts.len()).map(move |index| (round, index)))
    {
        let has_seen_enough = !trial.has_doubts() || trial.games >= MOST_GAMES;
        if trial.budget == 0 || round >= GAMES_A_START && has_seen_enough {
            break;
        }
        trial.play(&starts[index], &mut tallies[index]);
    }
    for ((start, tally), &span) in starts.iter().zip(&mut tallies).zip(start_spans.iter()) {
        if tally.games == 0 && !start.is_random() {
            trial.begin(start, tally);
        }
        if let Some(warning) = tally.warning(start) {
            report.add(warning.at(span));
        }
    }
    if trial.games >= GAMES_A_START && trial.has_doubts() {
        report.add(untouched_warning(&trial));
    }
    trial.games
}

struct Trial<'a> {
    rules: &'a Rules,
    dice: Dice,
    games: u64,
    /// Whether any game went on for more than a few moves.
    got_going: bool,
    budget: usize,
    move_cost: usize,
    /// The playable squares that have held no disc so far.
    untouched: BTreeSet<Square>,
}

impl<'a> Trial<'a> {
    fn new(rules: &'a Rules, seed: u64) -> Trial<'a> {
        let board = &rules.settings().board;
        let playable = board.squares().filter(|square| !board.unplayable.contains(square));
        let line_squares: usize = board.extra_lines.iter().map(Vec::len).sum();
        Trial {
            rules,
            dice: Dice::new(seed),
            games: 0,
            got_going: false,
            budget: BUDGET,
            move_cost: board.width * board.height + 2 * line_squares,
            untouched: playable.collect(),
        }
    }

    /// Whether some square may be out of reach. If all games end at once, that is no news.
    fn has_doubts(&self) -> bool {
        self.got_going && !self.untouched.is_empty()
    }

    /// Sets up a game, and notes whether it can begin.
    fn begin(&mut self, start: &Start, tally: &mut StartResults) -> State {
        let state = self.rules.begin(start, self.dice.seed());
        tally.openings += 1;
        tally.over += u64::from(state.is_over());
        tally.passes += u64::from(state.must_pass());
        tally.note_cause(&state);
        state
    }

    fn play(&mut self, start: &Start, tally: &mut StartResults) {
        self.games += 1;
        let mut state = self.begin(start, tally);
        self.untouched.retain(|&square| !state.piece(square).is_disc());
        let moves = self.play_out(&mut state);
        let is_short = state.is_over() && moves <= FEW_MOVES * self.rules.seats().len();
        self.got_going |= !is_short;
        tally.games += 1;
        if is_short && state.squares_with(Piece::Empty).next().is_some() {
            tally.short += 1;
            tally.note_cause(&state);
        }
        let discs = self.rules.settings().board.squares().filter(|&it| state.piece(it).is_disc());
        self.budget = self.budget.saturating_sub((discs.count() + 1) * self.move_cost);
    }

    /// Counts the moves. Where squares can be emptied the discs do not tell how much work a game
    /// was, so each turn is paid for, and the game is left when the budget is spent.
    fn play_out(&mut self, state: &mut State) -> usize {
        let mut moves: usize = 0;
        while self.budget > 0 {
            let legal = state.legal_turns();
            let Some(choice) = self.dice.pick(&legal) else { break };
            state.play_legal(choice);
            if let Some(square) = choice.square() {
                self.untouched.remove(&square);
                moves += 1;
            }
            if !self.rules.fills() {
                self.budget = self.budget.saturating_sub(self.move_cost + SHIFT_COST * legal.len());
            }
        }
        moves
    }
}

/// How one start's games went.
#[derive(Clone, Default)]
struct StartResults {
    /// Games set up, and those of them that were over or had to begin with a pass.
    openings: u64,
    over: u64,
    passes: u64,
    /// Games played out, and those of them that ended at once.
    games: u64,
    short: u64,
    /// The goal or the limit that last ended a game at once, or before it began.
    cause: Option<Cause>,
}

impl StartResults {
    fn note_cause(&mut self, state: &State) {
        let cause = state.outcome().map(|end| end.cause).filter(|&cause| cause != Cause::Stuck);
        self.cause = cause.or(self.cause);
    }

    fn warning(&self, start: &Start) -> Option<Diagnostic> {
        let id = &start.id;
        let (message, help) = if self.over > 0 && self.over == self.openings {
            (
                format!("the start `{id}` has no legal move: the game is over before it begins"),
                "give it discs that can be flipped under these rules, or loosen `rule` under [place]",
            )
        } else if self.passes > 0 && self.passes == self.openings {
            (
                format!("the start `{id}` has no legal move for the first seat, which must pass"),
                "give that seat a run to close, or let another begin with `to_move`",
            )
        } else if self.short > 0 && 2 * self.short >= self.games {
            let (short, games) = (grouped(self.short), counted(self.games, "test game"));
            (
                format!("games from the start `{id}` end at once: {short} of {games} did"),
                "add discs to the start, or loosen the rules of [flip] or [place]",
            )
        } else {
            return None;
        };
        let cause = self.cause.filter(|_| self.passes < self.openings);
        let Some(cause) = cause else { return Some(Diagnostic::warning(message).help(help)) };
        let help = if causes::is_goal(cause) {
            "make that goal under [win] harder, or begin further from it"
        } else {
            "raise `quiet_limit` under [turn]"
        };
        Some(Diagnostic::warning(format!("{message}, by {}", causes::names(cause).1)).help(help))
    }
}

fn untouched_warning(trial: &Trial<'_>) -> Diagnostic {
    const MOST_NAMED: usize = 12;
    let mut names = fold_squares(&trial.untouched);
    if names.len() > MOST_NAMED {
        names.truncate(MOST_NAMED);
        names.push("more".to_owned());
    }
    let (squares, games) = (listed(names, "and"), counted(trial.games, "test game"));
    Diagnostic::warning(format!("no disc ever landed on {squares} in {games}"))
        .help("if play cannot reach a square, make it `unplayable`, or open a line to it")
}
