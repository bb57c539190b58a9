//! The rules that other programs' formats can state, and what any others would lose in them.

use std::sync::LazyLock;

use crate::engine::{Empties, Piece, Points, Rules, Seat, Settings, State, Winner};
use crate::render::rules_in_words;
use crate::variant::{self, LoadError};

/// Tournament Othello, but for its board, its goal and its komi.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Family {
    /// The length of a side, or [`Family::OCTAGON`].
    pub(super) board: usize,
    pub(super) is_anti: bool,
    /// In White's favour.
    pub(super) komi: Points,
}

impl Family {
    pub(super) const OTHELLO: Family =
        Family { board: 8, is_anti: false, komi: Points::from_halves(0) };

    /// GGF calls the 10x10 board with cut corners by its number of squares.
    pub(super) const OCTAGON: usize = 88;

    /// The member that has the most in common with these rules.
    pub(super) fn nearest(rules: &Rules) -> Family {
        let Settings { board, score, .. } = rules.settings();
        let komi = |index| score.komi.get(&Seat::new(index)).map_or(0, |komi| komi.halves());
        Family {
            board: match (board.width, board.unplayable.len()) {
                (10, 12) => Family::OCTAGON,
                (width, _) => width.next_multiple_of(2).max(4),
            },
            is_anti: score.winner == Winner::Fewest,
            komi: Points::from_halves(komi(1) - komi(0)),
        }
    }

    pub(super) fn rules(self) -> Result<Rules, LoadError> {
        // Every reader and writer needs these, and loading them costs more than reading a game.
        static OTHELLO: LazyLock<Option<Rules>> = LazyLock::new(|| Family::OTHELLO.load().ok());
        OTHELLO.clone().filter(|_| self == Family::OTHELLO).map_or_else(|| self.load(), Ok)
    }

    fn load(self) -> Result<Rules, LoadError> {
        let (base, mut changes, mut name) = match self.board {
            Family::OCTAGON => ("octagon", vec![], "Octagon Othello".to_owned()),
            8 => ("othello", vec![], "Othello".to_owned()),
            side => {
                ("othello", vec![format!("board.size={side}")], format!("Othello {side}x{side}"))
            }
        };
        if self.is_anti {
            changes.push("score.winner=fewest".to_owned());
            name.push_str(", fewest wins");
        }
        if self.komi.halves() != 0 {
            let seat = if self.komi.halves() > 0 { 'W' } else { 'B' };
            let komi = f64::from(self.komi).abs();
            changes.push(format!("score.komi={{ {seat} = {komi} }}"));
            // Without komi the leader is the winner, so only here do the two differ.
            changes.push("score.empties=leader".to_owned());
            name.push_str(&format!(", komi {komi} to {seat}"));
        }
        if !changes.is_empty() {
            changes.push(format!("name={name:?}"));
        }
        variant::load(base, &changes)
    }
}

/// Whether a game from `start` is played and scored as it would be under `held`.
pub(super) fn holds(held: &Rules, start: &State) -> bool {
    has_same_play(held.settings(), start.rules().settings()) && lost_squares(start).is_none()
}

fn has_same_play(one: &Settings, other: &Settings) -> bool {
    // The rare game that the two would give to different seats gets a warning instead.
    let empties = |settings: &Settings| match settings.score.empties {
        Empties::Leader => Empties::Winner,
        empties => empties,
    };
    let mut one = one.worded_as(other);
    if empties(&one) == empties(other) {
        one.score.empties = other.score.empties;
    }
    // Two seats are two sides, whatever their names and teams.
    if one.seats.len() == other.seats.len() {
        one.seats.clone_from(&other.seats);
    }
    one.board.blank.clone_from(&other.board.blank);
    one.board.regions.clone_from(&other.board.regions);
    one == *other
}

/// What a start has on its board that neither the rules nor two colours account for.
fn lost_squares(start: &State) -> Option<&'static str> {
    let unplayable = start.rules().settings().board.unplayable.len();
    if start.squares_with(Piece::Unplayable).count() != unplayable {
        return Some("The start's random unplayable squares.");
    }
    start.squares_with(Piece::Neutral).next().map(|_| "The start's neutral discs.")
}

/// In sentences, all that [`holds`] objects to.
pub(super) fn losses(held: &Rules, start: &State) -> Vec<String> {
    let own = start.rules().settings();
    // What the seats are called is no rule, so it must not make a sentence differ.
    let mut alike = held.settings().clone();
    alike.seats.iter_mut().zip(&own.seats).for_each(|(seat, own)| {
        (seat.name, seat.disc) = (own.name.clone(), own.disc);
    });
    if own.score.empties != Empties::Nobody {
        alike.score.empties = own.score.empties;
    }
    let kept = rules_in_words(&Rules::compile(alike));
    let topics = rules_in_words(start.rules()).into_iter().filter(|topic| topic.name != "Starts");
    let lost = topics.flat_map(|own| {
        let kept = kept.iter().find(|it| it.name == own.name).map_or(&[][..], |it| &it.sentences);
        let mut lost = own.sentences.clone();
        lost.retain(|sentence| !kept.contains(sentence));
        if lost.is_empty() {
            let added = kept.iter().filter(|sentence| !own.sentences.contains(sentence));
            lost.extend(added.map(|sentence| format!("That this is no rule: {sentence}")));
        }
        lost
    });
    let lost: Vec<String> = lost.chain(lost_squares(start).map(str::to_owned)).collect();
    // The rules in words leave out a key that has no effect.
    if lost.is_empty() { vec!["A key that Othello does not set.".to_owned()] } else { lost }
}
