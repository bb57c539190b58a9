//! The dialogue and the full screen, which drive the same game.
