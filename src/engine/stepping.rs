//! The runs from one disc, found a square at a time.
//!
//! On a large board that is far less work than a fill, which goes over every word. It knows only a
//! run's length, so other rules leave it out, and a test holds it against the fills.

use super::geometry::Axis;
use super::runs::View;
use super::seat_logic::SeatLogic;
use super::{Bits, Lanes};

impl<const N: usize> SeatLogic<N> {
    /// The victims of the runs that leave any of `seeds`. See [`SeatLogic::steps_along_runs`].
    #[inline(always)]
    pub(super) fn runs_by_steps<W: Lanes>(
        &self,
        view: &View<'_, N, W>,
        seeds: &Bits<N, W>,
    ) -> Bits<N, W> {
        let mut victims: Bits<N, W> = Bits::none();
        for lane in 0..W::COUNT {
            for seed in seeds.lane(lane).iter() {
                for axis in &self.grid.axes {
                    for way in 0..2 {
                        let step = if way == 0 {
                            (axis.shift as usize).wrapping_neg()
                        } else {
                            axis.shift as usize
                        };
                        for squares in 1..=self.run_length(view, lane, seed, (axis, way, step)) {
                            victims.insert_in(lane, seed.wrapping_add(step.wrapping_mul(squares)));
                        }
                    }
                }
            }
        }
        victims
    }

    /// The length of the run that leaves a square one way along an axis, or 0 if none counts.
    #[inline(always)]
    fn run_length<W: Lanes>(
        &self,
        view: &View<'_, N, W>,
        lane: usize,
        mut at: usize,
        (axis, way, step): (&Axis<N>, usize, usize),
    ) -> usize {
        let mut length: usize = 0;
        // A square has a next one where a step the other way would lead onto it.
        while axis.onto[1 - way].contains(at) {
            at = at.wrapping_add(step);
            if !view.victims.contains_in(lane, at) {
                let fits = (self.min_run..=self.max_run.unwrap_or(usize::MAX)).contains(&length);
                return if fits & view.own.contains_in(lane, at) { length } else { 0 };
            }
            length += 1;
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Dice, Logic, WIDEST};
    use crate::variant;

    #[test]
    fn steps_find_the_runs_that_fills_do() {
        for sets in [
            &["board.size=19"][..],
            &["board.width=26", "board.height=9", "flip.min_run=2", "flip.max_run=3"],
            &["board.grid=hex", "flip.effect=fade", "flip.chain=true"],
            &[
                "flip.directions=['n','s','ne','sw']",
                "flip.locked=['edges']",
                "board.unplayable=['c3']",
            ],
        ] {
            let sets = sets.iter().chain(&["place.rule=adjacent"]).map(|it| it.to_string());
            let rules = variant::load("16x16", &sets.collect::<Vec<_>>()).unwrap();
            let (stepping, mut dice) = (Logic::<WIDEST>::new(rules.settings()), Dice::new(0));
            let mut filling = stepping.clone();
            for seat in &mut filling.seats {
                assert!(std::mem::take(&mut seat.steps_along_runs));
            }
            let (mut spot, mut flips) = (stepping.spot(rules.start(None, 0).unwrap().to_node()), 0);
            while !spot.is_over {
                let played = stepping.random_move(&spot, &mut dice);
                let next = stepping.after(&spot, played);
                assert_eq!(next.node, filling.after(&spot, played).node);
                flips += spot.node.changed_in(&next.node).len();
                spot = next;
            }
            assert!(flips > 50, "{flips}");
        }
    }
}
