//! The regions that every board has.

use std::collections::BTreeSet;

use crate::engine::Square;

pub(crate) const BUILT_IN_REGIONS: [&str; 3] = ["corners", "edges", "centre"];

/// The squares of one of [`BUILT_IN_REGIONS`] on a board of this size, playable or not.
pub(crate) fn built_in_region(name: &str, width: usize, height: usize) -> Option<BTreeSet<Square>> {
    let is_outer = |at: usize, side: usize| at == 0 || at + 1 == side;
    let is_middle = |at: usize, side: usize| (2 * at + 1).abs_diff(side) <= 1;
    // Each region is the squares of which so many coordinates pass a test.
    let (test, count): (&dyn Fn(usize, usize) -> bool, usize) = match name {
        "corners" => (&is_outer, 2),
        "edges" => (&is_outer, 1),
        "centre" => (&is_middle, 2),
        _ => return None,
    };
    let belongs = |square: &Square| {
        usize::from(test(square.column(), width)) + usize::from(test(square.row(), height)) == count
    };
    Some(Square::all(width, height).filter(belongs).collect())
}
