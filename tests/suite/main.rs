//! Every integration test, as one program so that it links once.

mod common;
