//! The public face of `search` and `lab`: plain results, which leave their insides free to change.

mod computer;
mod diff;
mod study;

pub use computer::{Computer, PerfectPlay, ValuedMove};
pub use diff::{RuleDiff, diff};
pub use study::{Findings, StudyOptions, study};
