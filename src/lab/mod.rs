//! What an author asks of a variant: check, snapshot, diff, study and match.

pub(crate) mod check;
pub(crate) mod contest;
