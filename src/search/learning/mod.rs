//! Learning a variant by self-play, and keeping what was learned.

mod file;
mod fingerprint;
mod self_play;
mod store;
mod trainer;

pub(super) use store::WeightsSource;
pub(crate) use store::{Borrowed, WeightsError, user_weights_path};
pub(crate) use trainer::Trainer;
