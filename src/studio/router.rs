//! Which function answers which request.
//!
//! The same list of routes serves a page and makes the pages' types, so the two cannot differ.

use anyhow::Context;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[cfg(feature = "cli")]
use super::request::Line;
use super::request::Request;

cfg_select! {
    test => {
        use schemars::JsonSchema as Described;
    }
    _ => {
        /// In tests this is `JsonSchema`. Deriving that in other builds would only slow them.
        pub(super) trait Described {}
        impl<T> Described for T {}
    }
}

/// Is shown every route, and runs the one that a request names.
pub(super) struct Router<'a> {
    pub(super) request: &'a Request,
    op: &'a str,
    answer: Option<anyhow::Result<Value>>,
    #[cfg(test)]
    pub(super) types: super::route_types::Types,
}

impl<'a> Router<'a> {
    pub(super) fn new(request: &'a Request, op: &'a str) -> Router<'a> {
        Router {
            request,
            op,
            answer: None,
            #[cfg(test)]
            types: Default::default(),
        }
    }

    /// Answers a request by the routes that `list` states.
    pub(super) fn answer(
        request: &Request,
        list: impl FnOnce(&mut Router<'_>),
    ) -> anyhow::Result<Value> {
        let mut router = Router::new(request, request.get("op")?);
        list(&mut router);
        router.answer.with_context(|| format!("there is no request `{}`", router.op))?
    }

    /// A route: `answer` gets the other fields of a request whose `op` is this one.
    pub(super) fn on<Asked: DeserializeOwned + Described, Answer: Serialize + Described>(
        &mut self,
        op: &'static str,
        answer: impl FnOnce(Asked) -> anyhow::Result<Answer>,
    ) {
        #[cfg(test)]
        self.types.add::<Asked, Answer>(op);
        if op == self.op {
            let answer = self.request.read().and_then(answer);
            self.answer = Some(answer.and_then(|answer| Ok(serde_json::to_value(answer)?)));
        }
    }

    /// A route for long work, which tells the page of each part on the way. `send` takes the lines.
    #[cfg(feature = "cli")]
    pub(super) fn on_with_parts<
        Asked: DeserializeOwned + Described,
        Answer: Serialize + Described,
        Part: Serialize + Described,
    >(
        &mut self,
        op: &'static str,
        send: &(dyn Fn(Value) + Sync),
        answer: impl FnOnce(Asked, &(dyn Fn(Part) + Sync)) -> anyhow::Result<Answer>,
    ) {
        self.on(op, |asked| answer(asked, &|part| send(Line::Part(part).into())));
        #[cfg(test)]
        self.types.add_part::<Part>(op);
    }
}
