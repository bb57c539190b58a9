//! The rulebook as a page draws it.

use serde::Serialize;

use crate::engine::Rules;
use crate::render;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::studio) struct Chapter {
    title: &'static str,
    paragraphs: Vec<Paragraph>,
    /// The position that a game begins in, beside the set-up.
    start: Option<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Paragraph {
    text: String,
    examples: Vec<Example>,
}

/// One move, before and after.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Example {
    caption: String,
    before: Vec<String>,
    after: Vec<String>,
    /// Where the disc goes, and where from.
    to: Option<String>,
    from: Option<String>,
    changed: Vec<String>,
    /// The squares that the rule keeps the mover from.
    refused: Vec<String>,
    deciding: Vec<String>,
    /// The squares that bear the mark in question, before and after.
    marked: Vec<Vec<String>>,
}

/// The words alone, which are quick enough for each keystroke.
pub(in crate::studio) fn unillustrated(rules: &Rules) -> Vec<Chapter> {
    chapters(rules, &|_| Vec::new())
}

/// With an example beside each rule that has one, which takes a search.
#[cfg(feature = "cli")]
pub(in crate::studio) fn illustrated(rules: &Rules) -> Vec<Chapter> {
    use crate::lab::examples::{self, Examples};
    use crate::studio::request::names;

    let drawn = |examples::Example { before, ply, after, refused, mark, caption }| Example {
        caption,
        marked: [&before, &after]
            .map(|state| {
                mark.and_then(|mark| state.marks().nth(mark))
                    .map(|it| names(it.1))
                    .unwrap_or_default()
            })
            .into(),
        before: before.rows(),
        after: after.rows(),
        to: ply.played.square().map(|square| square.to_string()),
        from: ply.played.origin().map(|square| square.to_string()),
        changed: names(ply.flipped),
        refused: names(refused),
        deciding: names(after.deciding_squares()),
    };
    let examples = Examples::of(rules);
    chapters(rules, &|paragraph| examples.beside(paragraph).into_iter().map(drawn).collect())
}

fn chapters(rules: &Rules, examples: &dyn Fn(&render::Paragraph) -> Vec<Example>) -> Vec<Chapter> {
    let paragraph = |it: render::Paragraph| Paragraph { examples: examples(&it), text: it.text };
    let chapter = |section: render::Section| Chapter {
        title: section.title,
        paragraphs: section.paragraphs.into_iter().map(paragraph).collect(),
        start: (section.title == render::SET_UP)
            .then(|| rules.lay_out(&rules.settings().starts[0]).rows()),
    };
    render::rulebook(rules).into_iter().map(chapter).collect()
}
