//! Positions as ASCII, and rules and results in plain words.

mod acts;
mod blocks;
mod colours;
mod diagram;
mod ending;
mod layout;
mod legal;
mod marks;
mod matrix;
mod palette;
mod possible;
pub(crate) mod refusal;
mod rulebook;
mod rules_text;
mod special;
mod stuck;
mod summary;
pub(crate) mod svg;

pub(crate) use crate::variant::squares_in_words;
pub(crate) use acts::act_lines;
pub(crate) use blocks::{set_apart, side_by_side, wrapped};
pub(crate) use diagram::Diagram;
#[cfg(feature = "cli")]
pub(crate) use ending::side_name;
pub(crate) use ending::{ending_line, outcome_line, side_score};
pub(crate) use layout::Layout;
pub(crate) use legal::landings;
#[cfg(feature = "cli")]
pub(crate) use legal::{
    legal_by_kind, legal_line, legal_table, placements_in_words, shifts_by_disc,
};
pub(crate) use matrix::Matrix;
pub(crate) use palette::Paint;
pub(crate) use possible::is_scored;
#[cfg(feature = "cli")]
pub(crate) use rulebook::rulebook_text;
pub(crate) use rulebook::{Paragraph, SET_UP, Section, rulebook};
pub(crate) use rules_text::rules_in_words;
pub(crate) use special::Special;
pub(crate) use stuck::why_pass;
#[cfg(feature = "cli")]
pub(crate) use summary::effect_in_words;
pub(crate) use summary::{move_line, status_with, tallies};
#[cfg(feature = "cli")]
pub(crate) use summary::{played_line, score_line, seat_label, standing_line, status_line};
