//! Plain rules on up to 8x8, as the tables that the accelerator plays by.

use std::iter::successors;

use crate::engine::{Empties, Logic, ScoreRules, Settings, WORD_STRIDE, axis_shifts};

pub(super) const SHIFTS: [u64; 4] = axis_shifts(WORD_STRIDE);

/// The squares of the lines from one square: the four rising ones, then the four falling ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::search) struct SquareRays(pub(super) [[u64; 4]; 2]);

/// Plain rules in one word, with every disc worth the same.
pub(in crate::search) struct SmallRules {
    pub(super) rays: [SquareRays; 64],
    /// [`Logic::inner_squares`], packed for one vector load.
    pub(super) inner: [u64; 4],
    pub(super) plain: Logic<1, true>,
    /// What each empty square adds to the winner's lead, in half points.
    pub(super) empty_bonus: i32,
}

impl SmallRules {
    pub(super) fn of(settings: &Settings, plain: &Logic<1, true>) -> Option<SmallRules> {
        let ScoreRules { values, empties, winner: _, komi: _, count: _ } = &settings.score;
        let inner = plain.inner_squares();
        let rays_of = |bit: usize| {
            let ray = |axis: usize, shift: fn(u64, u64) -> u64| {
                let first = shift(1 << bit, SHIFTS[axis]) & inner[axis];
                let onward = |&square: &u64| {
                    (square & inner[axis] != 0).then(|| shift(square, SHIFTS[axis]))
                };
                successors(Some(first), onward).fold(0, |ray, square| ray | square)
            };
            let shifts: [fn(u64, u64) -> u64; 2] = [|set, by| set << by, |set, by| set >> by];
            SquareRays(shifts.map(|shift| std::array::from_fn(|axis| ray(axis, shift))))
        };
        let empty_bonus = match empties {
            Empties::Nobody => 0,
            Empties::Winner => 2,
            Empties::Leader => return None,
        };
        values.is_empty().then(|| SmallRules {
            rays: std::array::from_fn(rays_of),
            inner,
            plain: plain.clone(),
            empty_bonus,
        })
    }
}
