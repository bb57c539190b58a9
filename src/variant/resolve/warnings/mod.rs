//! What a valid file says that its author may not mean.

mod drawing;
mod idle;
mod key_spans;
mod lost_starts;
mod traps;

use std::sync::Arc;

pub(crate) use key_spans::KeySpans;

use crate::engine::Rules;
use crate::variant::file::{BoardTable, VariantFile};
use crate::variant::merge::Overridden;
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::{SourceText, Sources, Span};
use crate::variant::values::{At, Texts};

/// What is lost when a variant's files and settings are merged.
pub(in crate::variant) struct Layers {
    pub(in crate::variant) ancestors: Vec<Ancestor>,
    pub(in crate::variant) overridden: Vec<Overridden>,
    pub(in crate::variant) key_spans: KeySpans,
}

/// One file of a variant's lineage, and the board that its author had in mind.
pub(in crate::variant) struct Ancestor {
    pub(in crate::variant) source: Arc<SourceText>,
    pub(in crate::variant) size: Option<(usize, usize)>,
}

pub(in crate::variant) fn warn(
    file: &VariantFile,
    rules: &Rules,
    layers: &mut Layers,
    report: &mut Report,
) {
    let size = (rules.width(), rules.height());
    for (key, span) in keys_with_squares(file) {
        let ancestor = layers.ancestors.iter().find(|ancestor| ancestor.source.holds(span));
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
    drawing::warn(file, rules, report);
    lost_starts::warn(file, &layers.ancestors, report);
    traps::warn(file, rules.settings(), report);
    idle::warn(file, rules, layers, report);
}

/// Where the board's size is given, other than in the text of `inherited`.
fn size_span(board: &BoardTable, inherited: Span, sources: &Sources) -> Span {
    let spans = [board.width.span(), board.height.span(), board.map.span().opening()];
    let is_later = |span: &Span| sources.of(inherited).is_some_and(|parent| !parent.holds(*span));
    spans.into_iter().filter(|&span| span != Span::NOWHERE).find(is_later).unwrap_or(Span::NOWHERE)
}

/// The keys that name any square, and where. A region's name is none: it goes with the board.
fn keys_with_squares(file: &VariantFile) -> Vec<(&'static str, Span)> {
    fn first<'a>(names: impl IntoIterator<Item = &'a At<String>>) -> Option<Span> {
        let is_square = |name: &&At<String>| name.value.contains(|c: char| c.is_ascii_digit());
        names.into_iter().filter(is_square).map(|name| name.span).min()
    }
    let VariantFile { board, regions, flip, place, win, score, .. } = file;
    let own = || file.own.value().into_iter().flatten().map(|(_, tables)| tables);
    let of_seats = own().flat_map(|it| [&it.flip.locked, &it.place.opening_zone, &it.win.hold]);
    let common = [flip.locked.span(), place.opening_zone.span(), win.hold.span()];
    let of_seats = of_seats.filter(|key| !common.contains(&key.span()));
    let mut discs = file.starts.items().iter().filter_map(|start| start.discs.as_ref());
    let [listed, marks] = [regions, &file.marks].map(|table| {
        table.value().into_iter().flatten().flat_map(|(_, it)| match &it.value {
            Texts::List(list) => &list[..],
            Texts::One(_) => &[],
        })
    });
    let keys = [
        ("board.unplayable", first(board.unplayable.items())),
        ("board.extra_lines", board.extra_lines.items().first().map(|first| first.span)),
        ("regions", first(listed)),
        ("flip.locked", first(flip.locked.items())),
        ("place.opening_zone", first(place.opening_zone.items())),
        ("win.hold", first(win.hold.items())),
        ("for", first(of_seats.flat_map(|key| key.items()))),
        ("marks", first(marks)),
        ("score.values", score.values.value().and_then(|all| first(all.keys()))),
        ("starts", discs.find(|it| first(it.value.values().flatten()).is_some()).map(|it| it.span)),
    ];
    keys.into_iter().filter_map(|(key, span)| Some((key, span?))).collect()
}
