//! Makes `types.d.ts`, against which the pages are checked, from the structs of the routes.
//!
//! After a change to one: `FLIPWRIGHT_TYPES=write cargo test --lib studio::typescript`.

use std::{env, fs};

use super::authoring::{Authoring, Caller};
use super::request::Request;
use super::router::Router;
use super::share::Shared;
use crate::support::stop::Stop;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/studio/types.d.ts");

#[test]
fn the_pages_types_are_those_of_the_routes() {
    let (request, stop) = (Request::default(), Stop::default());
    let mut router = Router::new(&request, "");
    Authoring::new(None, "".into()).routes(&mut router, Caller { stop: &stop, send: &|_| {} });
    router.types.answers.subschema_for::<Shared>();
    let text = router.types.text();
    if env::var_os("FLIPWRIGHT_TYPES").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    assert!(
        fs::read_to_string(PATH).unwrap().lines().eq(text.lines()),
        "{PATH} is out of date: run this test again with FLIPWRIGHT_TYPES=write"
    );
}
