//! Moves that a symmetry of the position makes the same as another.

use crate::engine::{Bits, Frame, Square, State};
use crate::search::evaluation::Sides;
use crate::search::symmetry::Symmetry;

/// Further than this from the root, hardly a position is still its own image.
const REACH: usize = 8;

/// The symmetries of a solve's root, each as the image of every bit.
#[derive(Default)]
pub(super) struct Mirrors {
    images: Vec<Vec<usize>>,
    least_empties: usize,
}

impl Mirrors {
    pub(super) fn of(root: &State, frame: Frame, empties: usize) -> Mirrors {
        let settings = root.rules().settings();
        let images = |symmetry: Symmetry| {
            let mut images = vec![0; frame.stride * settings.board.height];
            let image = |square: Square| frame.bit(symmetry.apply(square));
            settings.board.squares().for_each(|square| images[frame.bit(square)] = image(square));
            images
        };
        // Two sides tell all discs apart only where there are two seats.
        let symmetries =
            Symmetry::all(settings).into_iter().skip(1).filter(|_| settings.seats.len() == 2);
        let kept = symmetries.filter(|symmetry| symmetry.keeps_position(root));
        Mirrors { images: kept.map(images).collect(), least_empties: empties.saturating_sub(REACH) }
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, empties: usize) -> bool {
        empties > self.least_empties && !self.images.is_empty()
    }

    /// `moves`, less those whose image is a lower bit.
    pub(super) fn distinct<const N: usize>(&self, sides: &Sides<N>, moves: Bits<N>) -> Bits<N> {
        let keeps = |images: &&Vec<usize>| {
            let sets = [sides.own, sides.rivals, sides.neutral, sides.empty];
            sets.iter().all(|set| set.iter().all(|bit| set.contains(images[bit])))
        };
        let holding: Vec<&Vec<usize>> = self.images.iter().filter(keeps).collect();
        let is_repeat = |bit: usize| {
            holding.iter().any(|images| images[bit] < bit && moves.contains(images[bit]))
        };
        moves.iter().filter(|&bit| !is_repeat(bit)).collect()
    }
}
