//! The full screen, driven by terminal events on ratatui's test back end.

mod driver;
mod games;
mod looks;
mod reviews;
mod wider;
