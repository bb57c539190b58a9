//! The studio and the shared file: pages that know no rule, and the one handler that they ask.
//!
//! `types.d.ts` lists every request and answer. `play` answers those that a game needs, and
//! is all that `module` compiles for a browser. `authoring` adds an author's, and `server` puts them on HTTP.

#[cfg(feature = "cli")]
mod authoring;
#[cfg(not(feature = "cli"))]
#[cfg_attr(not(flipwright_module), expect(dead_code, reason = "only a browser calls it"))]
mod module;
#[cfg(feature = "cli")]
mod pages;
mod play;
mod request;
#[cfg(test)]
mod route_types;
mod router;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod share;
#[cfg(test)]
mod typescript;

#[cfg(feature = "cli")]
pub(crate) use {authoring::Authoring, server::Server, share::SharedFile};
