//! Learning a variant by self-play, and keeping what was learned.

mod file;
mod kinship;
mod migrate;
mod self_play;
mod store;
mod trainer;
mod trial;

pub(crate) use store::{Borrowed, WeightsError, user_weights_path};
pub(crate) use trainer::Trainer;
