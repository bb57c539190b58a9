//! What an author asks of a variant: check, snapshot, diff, study, balance, match and annotate.

pub(crate) mod annotation;
pub(crate) mod arena;
#[cfg(feature = "cli")]
pub(crate) mod balance;
mod boards;
mod causes;
#[cfg(feature = "cli")]
pub(crate) mod check;
mod comparison;
pub(crate) mod cost;
pub(crate) mod diff;
#[cfg(feature = "cli")]
pub(crate) mod examples;
mod keyed;
#[cfg(feature = "cli")]
pub(crate) mod snapshot;
pub(crate) mod study;
mod survey;
#[cfg(feature = "cli")]
pub(crate) mod training;
pub(crate) mod values;
