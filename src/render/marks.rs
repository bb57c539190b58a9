//! The marks that a diagram puts on and around its squares.

/// Brackets around a square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Mark {
    Last,
    Changed,
    Removed,
    Deciding,
    Lifted,
    Picked,
}

/// How the mover can get a disc onto an empty square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Access {
    /// Only by naming a disc to move, too.
    Landing,
    Legal,
}

impl Mark {
    pub(super) fn brackets(self) -> [char; 2] {
        match self {
            Mark::Last => ['[', ']'],
            Mark::Changed | Mark::Removed => ['(', ')'],
            Mark::Deciding => ['{', '}'],
            Mark::Lifted | Mark::Picked => ['<', '>'],
        }
    }
}

impl Access {
    pub(super) fn sign(self) -> char {
        if self == Access::Legal { '+' } else { '~' }
    }
}
