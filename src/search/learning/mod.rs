//! Learning a variant by self-play, and keeping what was learned.

mod file;
mod kinship;
mod migrate;
#[cfg(feature = "cli")]
mod self_play;
mod store;
#[cfg(feature = "cli")]
mod trainer;
mod trial;

#[cfg(feature = "cli")]
pub(crate) use store::Borrowed;
pub(crate) use store::{WeightsError, user_weights_path};
#[cfg(feature = "cli")]
pub(crate) use trainer::Trainer;
