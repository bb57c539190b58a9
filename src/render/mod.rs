//! Positions as ASCII, and rules and results in plain words.

mod blocks;
mod colours;
mod diagram;
mod layout;
mod matrix;
mod palette;
mod rules_text;
mod special;
mod summary;
pub(crate) mod svg;

pub(crate) use crate::variant::squares_in_words;
pub(crate) use blocks::{set_apart, side_by_side, wrapped};
pub(crate) use diagram::Diagram;
pub(crate) use layout::Layout;
pub(crate) use matrix::Matrix;
pub(crate) use palette::Paint;
pub(crate) use rules_text::{rules_in_words, rules_table};
pub(crate) use summary::{
    effect_in_words, legal_line, outcome_line, played_line, score_line, seat_label, status_line,
};
