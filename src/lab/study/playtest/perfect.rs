//! What the solver proves of a start, with the swap.

#[cfg(feature = "cli")]
use serde::Serialize;

use super::{Example, Flaw};
use crate::engine::{Points, State};
use crate::lab::arena::{Competitor, seed_of_game};
use crate::lab::cost::Pace;
use crate::lab::study::finding::Finding;
use crate::lab::study::subject::Subject;
use crate::search::Proof;
use crate::support::stop::Stop;
use crate::support::text::counted;

/// A win of no more turns is one that people can learn by heart. Where it is a lead at the end of the
/// game that wins, every move counts, and that holds only of a far shorter one.
const SHORT_WIN: usize = 24;
const SHORT_GAME: usize = 8;
/// So many draws of a random start are tried. Those after the first share the work of one.
const DRAWS: u64 = 12;
/// The search for an early win alone has slower nodes, and needs few.
const NODES_AN_EARLY_ONE: u64 = 10;

#[derive(Clone, Default)]
pub(in crate::lab) enum Proved {
    /// Perfect play means nothing for more than two sides, nor for a list of openings.
    #[default]
    Untried,
    OutOfReach,
    Result(Perfect),
    /// Some draw of a random start is a forced win, and another is not shown to end the same way.
    ByDraw(Perfect),
}

/// The result of perfect play.
#[derive(Clone)]
pub(in crate::lab) struct Perfect {
    pub(in crate::lab) winner: Option<Competitor>,
    /// The winner's lead, where that is what wins.
    pub(in crate::lab) margin: Option<Points>,
    /// Those of the example, and whether they are the quickest win against the longest defence.
    turns: usize,
    is_quickest: bool,
    pub(super) example: Example,
    /// The different draws of a random start that were proved, all with this winner.
    draws: Option<usize>,
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
pub(in crate::lab) struct PerfectJson {
    winner: Option<char>,
    margin: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_draws: Option<usize>,
}

impl Proved {
    /// On one thread.
    pub(in crate::lab) fn of(
        subject: &Subject,
        pace: Pace,
        seconds: f64,
        seed: u64,
        stop: &Stop,
    ) -> Proved {
        if subject.rules.sides().len() != 2 || subject.openings.is_some() {
            return Proved::Untried;
        }
        let nodes =
            pace.seconds_to_prove(seconds) * subject.searcher.solver_nodes_a_second() as f64;
        let prove = |(seed, state): &(u64, State), nodes: u64| {
            let proof = match pace.is_too_long_for(seconds) && !state.awaits_swap() {
                true => {
                    subject.searcher.prove_early_win(state, nodes / NODES_AN_EARLY_ONE, stop)?
                }
                false => subject.searcher.prove(state, nodes, stop).ok()?,
            };
            Some(Perfect::of(subject, state, *seed, &proof))
        };
        let firsts = first_positions(subject, seed);
        let Some(mut all) = prove(&firsts[0], nodes as u64) else { return Proved::OutOfReach };
        for first in &firsts[1..] {
            match prove(first, nodes as u64 / (firsts.len() as u64 - 1)) {
                Some(next) if next.winner == all.winner => all = all.and(next),
                _ if all.winner.is_some() => return Proved::ByDraw(all),
                Some(next) => return Proved::ByDraw(next),
                None => return Proved::OutOfReach,
            }
        }
        Proved::Result(Perfect {
            draws: subject.start().is_random().then_some(firsts.len()),
            ..all
        })
    }

    pub(in crate::lab) fn perfect(&self) -> Option<&Perfect> {
        if let Proved::Result(perfect) = self { Some(perfect) } else { None }
    }

    /// Whether the quickest win is known, and short.
    pub(in crate::lab::study) fn is_short_win(&self, subject: &Subject) -> bool {
        self.perfect().is_some_and(|it| it.is_quickest && it.flaw(subject).is_some())
    }

    /// Such as `White wins by 4`, if someone is proved to win, however long it takes.
    pub(in crate::lab) fn win_in_words(&self, subject: &Subject) -> Option<String> {
        match self {
            Proved::Result(perfect) => perfect.winner.map(|_| perfect.in_words(subject)),
            Proved::ByDraw(one) => {
                Some(format!("{} from some draws of the start", one.who_wins(subject)))
            }
            Proved::Untried | Proved::OutOfReach => None,
        }
    }

    pub(in crate::lab::study) fn finding(&self, subject: &Subject) -> Option<Finding> {
        Some(match self {
            Proved::Untried => return None,
            Proved::OutOfReach => {
                Finding::new("not known", "The solver found no forced win in its time.")
            }
            Proved::ByDraw(_) => Finding::new(self.win_in_words(subject)?, ""),
            Proved::Result(perfect) => {
                let draws = perfect.draws.map(|count| counted(count as u64, "draw"));
                let draws = draws.map(|it| format!("That was proved for {it} of the start."));
                Finding::new(perfect.in_words(subject), draws.unwrap_or_default())
            }
        })
    }
}

/// Those of the study's first games, each once and with its seed.
fn first_positions(subject: &Subject, seed: u64) -> Vec<(u64, State)> {
    let mut firsts: Vec<(u64, State)> = Vec::new();
    for number in 0..if subject.start().is_random() { DRAWS } else { 1 } {
        let seed = seed_of_game(seed, number);
        let mut state = subject.rules.begin(subject.start(), seed);
        state.end_opening();
        if firsts.iter().all(|(_, other)| *other != state) {
            firsts.push((seed, state));
        }
    }
    firsts
}

impl Perfect {
    fn of(subject: &Subject, first: &State, seed: u64, proof: &Proof) -> Perfect {
        let is_winner = |it: &Competitor| {
            let is_mover = subject.rules.are_allies(subject.seat_of(*it, first), first.due());
            proof.outcome == if is_mover { 1 } else { -1 }
        };
        Perfect {
            winner: Competitor::judged(&subject.rules).into_iter().find(is_winner),
            margin: proof.margin.map(|it| Points::from_halves(it.halves().abs())),
            turns: proof.turns(),
            is_quickest: proof.is_quickest,
            example: Example::of(subject, seed, &proof.line),
            draws: None,
        }
    }

    /// What holds of two positions with one winner. The longer game stands for both.
    fn and(self, other: Perfect) -> Perfect {
        let margin = self.margin.filter(|_| self.margin == other.margin);
        let is_quickest = self.is_quickest && other.is_quickest;
        Perfect { margin, is_quickest, ..if other.turns > self.turns { other } else { self } }
    }

    pub(super) fn flaw(&self, subject: &Subject) -> Option<Flaw> {
        let is_race = self.is_quickest || !subject.rules.has_margins();
        let longest = if is_race { SHORT_WIN } else { SHORT_GAME };
        let winner = self.winner.filter(|_| self.turns <= longest)?;
        let turns = self.is_quickest.then(|| format!(" in {}", counted(self.turns as u64, "turn")));
        Some(Flaw {
            words: format!(
                "{} can force a win{}",
                subject.name_of(winner),
                turns.unwrap_or_default()
            ),
            cure: match subject.rules.logic().has_goals {
                true => "make the goal harder, or begin further from it",
                false => {
                    "make the game last longer, with a larger board or more discs at the start"
                }
            },
            winner: self.winner,
            example: Some(self.example.clone()),
        })
    }

    fn who_wins(&self, subject: &Subject) -> String {
        self.winner.map_or("it is a draw".to_owned(), |it| format!("{} wins", subject.name_of(it)))
    }

    /// `White wins by 8`, `White wins in 7 turns`, `White wins` or `it is a draw`.
    pub(in crate::lab) fn in_words(&self, subject: &Subject) -> String {
        let how = match self.margin.filter(|_| self.winner.is_some()) {
            Some(margin) => format!(" by {margin}"),
            None if self.is_quickest => format!(" in {}", counted(self.turns as u64, "turn")),
            None => String::new(),
        };
        self.who_wins(subject) + &how
    }

    #[cfg(feature = "cli")]
    pub(in crate::lab) fn to_json(&self, subject: &Subject) -> PerfectJson {
        PerfectJson {
            winner: self.winner.map(|it| subject.rules.letter(subject.first_seat_of(it))),
            margin: self.margin.map(f64::from),
            turns: self.is_quickest.then_some(self.turns),
            start_draws: self.draws,
        }
    }
}
