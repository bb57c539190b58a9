//! The computer player: choosing a move, and valuing them all.
//!
//! With more than two seats it assumes that all the others play against it (paranoid search), which
//! keeps alpha-beta's depth.

mod analysis;
mod bot;
mod budget;
mod choice;
mod gamble;
mod tactics;

pub(crate) use analysis::Analysis;
pub(crate) use bot::{Bot, Effort};
