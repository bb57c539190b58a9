//! Boards as ASCII or SVG, and rules in plain words.
