//! What a valid file says that its author may not mean.

use std::sync::Arc;

use crate::engine::{Empties, Rules, Wrap};
use crate::variant::file::{BoardTable, VariantFile};
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::{Source, Sources, Span};

/// One file of a variant's lineage, and the board that its author had in mind.
pub(in crate::variant) struct Ancestor {
    pub(in crate::variant) source: Arc<Source>,
    pub(in crate::variant) size: Option<(usize, usize)>,
}

pub(in crate::variant) fn warn(
    file: &VariantFile,
    rules: &Rules,
    ancestors: &[Ancestor],
    report: &mut Report,
) {
    let size = (rules.width(), rules.height());
    for (key, span) in keys_with_squares(file) {
        let ancestor = ancestors.iter().find(|ancestor| ancestor.source.holds(span));
        if let Some((width, height)) = ancestor.and_then(|it| it.size).filter(|&old| old != size) {
            let message = format!(
                "the squares of `{key}` are inherited from a board of another size: {width}x{height}, not {}x{}",
                size.0, size.1
            );
            let help =
                format!("squares count from a1 on any board, so give `{key}` again for this one");
            let warning = Diagnostic::warning(message).at(span).help(help);
            let resized = size_span(&file.board, span, &report.sources);
            report.add(warning.label(resized, "the size changes here"));
        }
    }
    idle_keys(file, rules, report);
}

/// Where the board's size is given, other than in the text of `inherited`.
fn size_span(board: &BoardTable, inherited: Span, sources: &Sources) -> Span {
    let spans = [board.width.span(), board.height.span(), board.map.span().opening()];
    let is_later = |span: &Span| sources.of(inherited).is_some_and(|parent| !parent.holds(*span));
    spans.into_iter().filter(|&span| span != Span::NOWHERE).find(is_later).unwrap_or(Span::NOWHERE)
}

/// The keys that name any square, and where.
fn keys_with_squares(file: &VariantFile) -> Vec<(&'static str, Span)> {
    let VariantFile { board, flip, place, score, .. } = file;
    let start =
        file.starts.items().iter().find(|start| start.discs.value().is_some_and(|d| !d.is_empty()));
    let keys = [
        ("board.unplayable", board.unplayable.items().first().map(|first| first.span)),
        ("board.extra_lines", board.extra_lines.items().first().map(|first| first.span)),
        ("flip.locked", flip.locked.items().first().map(|first| first.span)),
        ("place.opening_zone", place.opening_zone.items().first().map(|first| first.span)),
        ("score.values", score.values.value().and_then(|all| all.keys().map(|key| key.span).min())),
        ("starts", start.map(|start| start.discs.span())),
    ];
    keys.into_iter().filter_map(|(key, span)| Some((key, span?))).collect()
}

/// Warns of keys of the variant's own text that can have no effect.
fn idle_keys(file: &VariantFile, rules: &Rules, report: &mut Report) {
    let settings = rules.settings();
    let board = &settings.board;
    let has_loop = board.directed_extra_lines().any(|line| line.is_ring);
    let short_line = file.board.extra_lines.items().iter().find(|line| line.value.len() < 3);
    let idle = [
        (
            (settings.flip.ring_closes && board.wrap == Wrap::None && !has_loop)
                .then(|| file.flip.ring_closes.span()),
            "`ring_closes` does nothing: no line comes back to where it began",
            "give the board a `wrap`, or a loop among its `extra_lines`",
        ),
        (
            (settings.score.empties != Empties::Nobody && rules.seats().len() > 2)
                .then(|| file.score.empties.span()),
            "`empties` does nothing with more than two playing seats",
            "remove it",
        ),
        (
            short_line.map(|line| line.span),
            "this extra line is too short to flip along",
            "a line needs three squares: for the placed disc, a run, and the disc that closes it",
        ),
    ];
    for (span, message, help) in idle {
        let own_text = report.sources.own();
        if let Some(span) = span.filter(|&span| own_text.is_some_and(|text| text.holds(span))) {
            report.add(Diagnostic::warning(message).at(span).help(help));
        }
    }
}
