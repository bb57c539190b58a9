//! The eight ways out of a square.

/// A compass direction: north is up, east is right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) enum Direction {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

impl Direction {
    /// Clockwise from north.
    pub(crate) const ALL: [Direction; 8] = {
        use Direction::{E, N, Ne, Nw, S, Se, Sw, W};
        [N, Ne, E, Se, S, Sw, W, Nw]
    };

    /// One step, as columns to the right and rows down.
    pub(crate) fn offset(self) -> (isize, isize) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub(crate) fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 4) % 8]
    }

    pub(crate) fn is_orthogonal(self) -> bool {
        (self as usize).is_multiple_of(2)
    }

    /// As a variant file writes it.
    pub(crate) fn abbreviation(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }
}
