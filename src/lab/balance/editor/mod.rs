//! The changes that may mend a game. The loader refuses those that cannot be.

mod seats;
mod squares;

use std::fmt::Display;

use super::Options;
use super::candidate::Candidate;
use super::edit::{Edit, Kind, Setting, sets};
use crate::engine::{Dice, Rules, Seat, Start};
use crate::lab::arena::Tally;
use crate::support::text::printable;
use crate::variant::key_text;

/// Thinks of edits to a candidate whose games have been played.
pub(super) struct Editor<'a> {
    options: &'a Options<'a>,
    parent: &'a Candidate,
    rules: &'a Rules,
    start: &'a Start,
    leader: Seat,
    trailer: Seat,
    dice: Dice,
}

impl<'a> Editor<'a> {
    pub(super) fn new(parent: &'a Candidate, options: &'a Options<'a>, seed: u64) -> Editor<'a> {
        let (leader, trailer) = parent.tally.leader_and_trailer();
        let (rules, dice) = (&parent.rules, Dice::new(seed));
        let start = &rules.settings().starts[options.start];
        Editor { options, parent, rules, start, leader, trailer, dice }
    }

    /// Takes these games' word for who is ahead.
    pub(super) fn follow(&mut self, tally: &Tally) {
        (self.leader, self.trailer) = tally.leader_and_trailer();
    }

    /// The smallest and likeliest first. A komi is not tried but [fitted](super::komi).
    pub(super) fn edits(&mut self, kind: Kind) -> Vec<Edit> {
        let ideas: Vec<(Setting, String)> = match kind {
            Kind::Komi => Vec::new(),
            Kind::Swap => self.swap(),
            Kind::FirstMover => self.first_movers(),
            Kind::Goal => self.goals(),
            Kind::Shift => self.shifts(),
            Kind::Opening => self.openings(),
            Kind::RandomOpening => self.random_openings(),
            Kind::Discs => self.discs(),
            Kind::Square => self.squares(),
            Kind::Order => self.orders(),
            Kind::Supply => self.supplies(),
            Kind::Board => self.larger_boards(),
        };
        ideas.into_iter().map(|(it, words)| Edit { kind, settings: vec![it], words }).collect()
    }

    fn name(&self, seat: Seat) -> String {
        printable(self.rules.seat_name(seat))
    }

    fn of_start(&self, key: &str, value: impl Display) -> Setting {
        Setting::new(&format!("starts.{}", key_text(&self.start.id)), key, value)
    }

    /// The parent's rules under more settings.
    fn with(&self, settings: &[Setting]) -> Option<Rules> {
        let more = settings.iter().map(Setting::to_set);
        (self.options.load)(&sets(&self.parent.edits).into_iter().chain(more).collect::<Vec<_>>())
    }

    pub(super) fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).for_each(|last| items.swap(last, self.dice.below(last + 1)));
        items
    }
}
