//! What has changed since the snapshot.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::file::OpenFile;
use crate::engine::{Rules, Start};
use crate::lab::diff::{Difference, Reworded, Testimony};
use crate::lab::snapshot::Candidate;
use crate::studio::play::view::{Outline, Variant};
use crate::studio::request::{Source, names};
use crate::support::text::{sentence, shown, unstyled};

const MOST_STARTS_SHOWN: usize = 6;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Review {
    state: ReviewState,
    /// The snapshot's, as is the stamp.
    path: String,
    stamp: String,
    changes: Vec<Reworded>,
    /// The first few that are new or gone.
    starts: Vec<StartBoard>,
    witness: Option<Witness>,
    /// Why there is no witness.
    note: Option<String>,
    /// The snapshot's lines that differ, each after `+`, `-` or `@@`; or all of a first one.
    lines: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum ReviewState {
    Missing,
    Same,
    Changed,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StartBoard {
    title: String,
    #[serde(flatten)]
    outline: Outline,
    rows: Vec<String>,
}

/// A game on which the old and the new rules disagree.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Witness {
    sentence: String,
    disputed: Vec<String>,
    start: String,
    seed: String,
    moves: Vec<String>,
    old: WitnessSide,
    new: WitnessSide,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct WitnessSide {
    /// What these rules make of the game.
    claim: String,
    source: Source,
    variant: Variant,
}

/// Asks to make a text's rules the snapshot.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Acceptance {
    /// The request is refused if this is not the open file.
    pub(super) path: Option<String>,
    text: String,
    /// That of the snapshot which was reviewed.
    stamp: String,
}

pub(super) fn review(file: &OpenFile, text: &str, folder: &Path) -> anyhow::Result<Review> {
    let (stamp, new) = (file.snapshot_stamp(), rules_of(file, text)?);
    let candidate = Candidate::of(new.clone(), &file.path.to_string_lossy(), folder)?;
    let mut review = Review {
        state: match (candidate.is_new(), candidate.matches()) {
            (true, _) => ReviewState::Missing,
            (_, true) => ReviewState::Same,
            _ => ReviewState::Changed,
        },
        path: shown(&candidate.path),
        stamp,
        changes: Vec::new(),
        starts: Vec::new(),
        witness: None,
        note: None,
        lines: unstyled(&candidate.lines()),
    };
    match candidate.old_rules().filter(|_| !candidate.matches()) {
        None => {}
        Some(Err(why_not)) => review.note = Some(why_not),
        Some(Ok(old)) => {
            let difference = Difference::between(&old, &new);
            review.changes = difference.in_words();
            review.starts = [only_in("New", &new, &old), only_in("Gone", &old, &new)]
                .into_iter()
                .flatten()
                .collect();
            match difference.testimony() {
                Ok(testimony) => review.witness = Some(witness(&testimony, [&old, &new])),
                Err(why_not) => review.note = Some(why_not),
            }
        }
    }
    Ok(review)
}

/// Gives the path of the snapshot.
pub(super) fn accept(file: &OpenFile, asked: &Acceptance, folder: &Path) -> anyhow::Result<String> {
    let candidate =
        Candidate::of(rules_of(file, &asked.text)?, &file.path.to_string_lossy(), folder)?;
    let path = shown(&candidate.path);
    ensure!(file.snapshot_stamp() == asked.stamp, "{path} has changed meanwhile: look again");
    candidate.accept().with_context(|| format!("cannot write {path}"))?;
    Ok(path)
}

fn rules_of(file: &OpenFile, text: &str) -> anyhow::Result<Rules> {
    Source::Text(text.to_owned()).load(Some(&file.path), &[])
}

/// The starts of `rules` that `other` lacks.
fn only_in(fate: &str, rules: &Rules, other: &Rules) -> Vec<StartBoard> {
    let (starts, known) =
        (rules.settings().starts.iter(), other.starts().collect::<HashSet<&str>>());
    let board = |start: &Start| StartBoard {
        title: format!("{fate}: {}", start.name),
        outline: Outline::of(rules),
        rows: rules.begin(start, 0).rows(),
    };
    starts.filter(|it| !known.contains(&*it.id)).take(MOST_STARTS_SHOWN).map(board).collect()
}

fn witness(testimony: &Testimony<'_>, variants: [&Rules; 2]) -> Witness {
    let Testimony { witness, disagreement, disputed, claims } = testimony;
    let [old, new] = [0, 1].map(|index: usize| WitnessSide {
        claim: sentence(&claims[index]),
        source: Source::Text(variants[index].to_toml()),
        variant: Variant::of(variants[index]),
    });
    Witness {
        sentence: sentence(disagreement),
        disputed: names(disputed),
        start: witness.start.clone(),
        seed: witness.seed.to_string(),
        moves: names(&witness.moves),
        old,
        new,
    }
}
