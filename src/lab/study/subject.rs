//! What is studied: each start of each variant, under each combination of varied values.

use std::path::Path;

use super::Options;
use crate::engine::{Rules, Seat, Start, State};
use crate::lab::arena::{Arena, Competitor, Contestant, Seating, side_index};
use crate::record::Openings;
use crate::search::{Bot, Searcher};
use crate::support::text::printable;

/// One start of one set of rules.
#[derive(Clone)]
pub(crate) struct Subject {
    /// The variant as the user named it, which may be a path. People are shown its [`Label`].
    pub(crate) variant: String,
    /// The varied keys and their values here, each as `KEY=VALUE`.
    pub(crate) varied: Vec<String>,
    pub(crate) rules: Rules,
    pub(crate) searcher: Searcher,
    /// The start's place among the variant's.
    pub(crate) start: usize,
    /// If given, each game begins with one of these.
    pub(crate) openings: Option<Openings>,
    /// How the players are numbered under the swap rule.
    pub(crate) seating: Seating,
}

/// What a subject is called. It is printable, and names no folder, as people pass studies on.
pub(super) struct Label {
    pub(super) variant: String,
    /// What tells it from the other subjects; a lone one has its start.
    pub(super) parts: Vec<String>,
}

impl Subject {
    /// A start of the searcher's own rules.
    pub(crate) fn of(searcher: Searcher, start: usize) -> Subject {
        let rules = searcher.rules().clone();
        let variant = rules.name().to_owned();
        Subject {
            variant,
            varied: Vec::new(),
            rules,
            searcher,
            start,
            openings: None,
            seating: Seating::ByTurn,
        }
    }

    pub(in crate::lab) fn start(&self) -> &Start {
        &self.rules.settings().starts[self.start]
    }

    /// One draw stands for all.
    pub(super) fn first_position(&self) -> State {
        self.rules.begin(self.start(), 0)
    }

    /// Where a competitor sits when a game begins at `first`.
    pub(super) fn seat_of(&self, competitor: Competitor, first: &State) -> Seat {
        let sides = self.rules.sides();
        match competitor {
            Competitor::Side(seat) => seat,
            Competitor::Player(index) if self.seating == Seating::BySide => sides[index],
            Competitor::Player(index) => {
                sides[(side_index(&self.rules, first.due()) + index) % sides.len()]
            }
        }
    }

    pub(in crate::lab) fn first_seat_of(&self, competitor: Competitor) -> Seat {
        self.seat_of(competitor, &self.first_position())
    }

    /// Under the swap rule, Player 1 is the one who begins.
    pub(super) fn name_of(&self, competitor: Competitor) -> String {
        let Competitor::Player(_) = competitor else { return competitor.name(&self.rules) };
        let first = self.first_position();
        Competitor::Player((self.seat_of(competitor, &first) != first.due()).into())
            .name(&self.rules)
    }

    /// The position with which every game begins, if there is just one.
    pub(super) fn fixed_position(&self) -> Option<State> {
        let is_fixed = !self.start().is_random() && self.openings.is_none();
        is_fixed.then(|| self.first_position())
    }

    /// The games of one player against itself, or of two that take each side in turn.
    pub(in crate::lab) fn arena(&self, players: &[Bot], options: Options) -> Arena<'_> {
        let contestants = players.iter().map(|&bot| Contestant::Bot(bot, &self.searcher));
        Arena {
            openings: self.openings.as_ref(),
            random_moves: if players == [Bot::Random] { 0 } else { options.opening_moves },
            seating: match players {
                [_] if self.rules.settings().turn.swap => self.seating,
                [_] => Seating::BySide,
                _ => Seating::Rotating,
            },
            ..Arena::new(&self.rules, self.start(), contestants.collect(), options.seed)
        }
    }
}

pub(super) fn labels(subjects: &[Subject]) -> Vec<Label> {
    let mut variants: Vec<&str> = subjects.iter().map(|it| it.variant.as_str()).collect();
    variants.dedup();
    let label = |(at, subject): (usize, &Subject)| {
        let has_sibling = subjects[at.saturating_sub(1)..subjects.len().min(at + 2)]
            .iter()
            .any(|other| other.start != subject.start && other.rules == subject.rules);
        let variant = printable(&variant_name(&subject.variant, &variants));
        let mut parts: Vec<&str> = Vec::new();
        parts.extend((variants.len() > 1).then_some(variant.as_str()));
        parts.extend(subject.varied.iter().map(|set| without_table(set)));
        parts.extend((has_sibling || parts.is_empty()).then_some(subject.start().id.as_str()));
        Label { parts: parts.into_iter().map(printable).collect(), variant }
    };
    subjects.iter().enumerate().map(label).collect()
}

/// The file's name, with a number if files in other folders have it too.
fn variant_name(variant: &str, all: &[&str]) -> String {
    let name = |path: &str| Path::new(path).file_name().unwrap_or_default().to_owned();
    let namesakes: Vec<&str> = all.iter().copied().filter(|it| name(it) == name(variant)).collect();
    match namesakes.iter().position(|&it| it == variant).filter(|_| namesakes.len() > 1) {
        Some(place) => format!("{} #{}", name(variant).display(), place + 1),
        None => name(variant).display().to_string(),
    }
}

/// `komi.W=1` for `score.komi.W=1`.
fn without_table(set: &str) -> &str {
    set.split_once('.').filter(|(table, _)| !table.contains('=')).map_or(set, |(_, rest)| rest)
}
