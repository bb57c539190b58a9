//! Both ends of the Go Text Protocol, as Othello programs speak it.
