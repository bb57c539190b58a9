//! What the WebAssembly module exports. `.ci/rebuild-module` builds it.
//!
//! A request and its answer pass through one buffer that Rust owns, so nothing here is unsafe but
//! the choice of names.
#![allow(unsafe_code)]

use std::cell::RefCell;

use super::play::Handler;
use super::request::Request;
use super::router::Router;
use crate::support::stop::Stop;

static HANDLER: Handler = Handler::new();

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[cfg_attr(flipwright_module, unsafe(no_mangle))]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    answer()
}

#[cfg_attr(flipwright_module, unsafe(no_mangle))]
extern "C" fn handle() -> usize {
    let routes = |router: &mut Router<'_>| HANDLER.routes(router, &Stop::default());
    let line = Request::answer(&BUFFER.take(), None, |request| Router::answer(request, routes));
    BUFFER.set(line.to_string().into_bytes());
    BUFFER.with_borrow(Vec::len)
}

#[cfg_attr(flipwright_module, unsafe(no_mangle))]
extern "C" fn answer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}
