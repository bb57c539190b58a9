//! Both ends of the Go Text Protocol, as Othello programs speak it.

mod client;
mod protocol;
#[cfg(feature = "cli")]
mod server;

pub(crate) use client::{Client, EngineCommand, EngineError};

#[cfg(fuzzing)]
pub(crate) use protocol::read_reply;
#[cfg(feature = "cli")]
pub(crate) use server::Server;
