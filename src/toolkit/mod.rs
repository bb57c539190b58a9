//! The public face of `lab`: plain results, which leave its insides free to change.

mod diff;
mod study;

pub use diff::{RuleDiff, diff};
pub use study::{Findings, StudyOptions, study};
