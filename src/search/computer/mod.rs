//! The computer player: choosing a move, and valuing them all.

mod analysis;
mod bot;
mod budget;
mod choice;
mod gamble;
mod tactics;

pub(crate) use analysis::Analysis;
pub(crate) use bot::{Bot, Effort};
