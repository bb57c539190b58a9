//! What has changed since the snapshot.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use super::NO_FILE;
use crate::engine::Rules;
use crate::lab::diff::{Difference, Testimony};
use crate::lab::snapshot::Candidate;
use crate::studio::play::view;
use crate::studio::request::{Request, names};
use crate::support::text::{sentence, shown, unstyled};

pub(super) fn review(request: &Request, folder: &Path) -> anyhow::Result<Value> {
    let new = request.rules()?;
    let candidate = candidate(request, &new, folder)?;
    let mut review = json!({
        "state": if candidate.is_new() { "missing" } else if candidate.matches() { "same" } else { "changed" },
        "path": shown(&candidate.path),
        "changes": [],
        "note": null,
        "witness": null,
        "lines": unstyled(&candidate.lines()),
    });
    match candidate.old_rules().filter(|_| !candidate.matches()) {
        None => {}
        Some(Err(why_not)) => review["note"] = why_not.into(),
        Some(Ok(old)) => {
            let difference = Difference::between(&old, &new);
            review["changes"] = json!(difference.in_words());
            match difference.testimony() {
                Ok(testimony) => review["witness"] = witness(&testimony, [&old, &new]),
                Err(why_not) => review["note"] = why_not.into(),
            }
        }
    }
    Ok(review)
}

pub(super) fn accept(request: &Request, folder: &Path) -> anyhow::Result<Value> {
    let candidate = candidate(request, &request.rules()?, folder)?;
    let path = shown(&candidate.path);
    candidate.accept().with_context(|| format!("cannot write {path}"))?;
    Ok(json!({"path": path}))
}

fn candidate(request: &Request, rules: &Rules, folder: &Path) -> anyhow::Result<Candidate> {
    let path = request.path.as_ref().context(NO_FILE)?;
    Candidate::of(rules.clone(), &path.to_string_lossy(), folder)
}

fn witness(testimony: &Testimony<'_>, variants: [&Rules; 2]) -> Value {
    let Testimony { witness, disagreement, disputed, claims } = testimony;
    let moves = names(&witness.moves);
    let side = |index: usize| {
        json!({
            "claim": sentence(&claims[index]),
            "source": {"text": variants[index].to_toml()},
            "variant": view::variant(variants[index]),
            "game": {"start": witness.start, "seed": witness.seed.to_string(), "moves": moves},
        })
    };
    json!({
        "sentence": sentence(disagreement),
        "disputed": names(disputed),
        "moves": moves,
        "old": side(0),
        "new": side(1),
    })
}
