//! The texts that a variant is read from, numbered as one, so that a span also says which text.

use std::ops::Range;
use std::sync::Arc;

use super::Location;
use crate::support::text::with_line_feeds;

/// A stretch of one of the [`Sources`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    /// The place of what nobody wrote, such as a default.
    pub(super) const NOWHERE: Span = Span { start: 0, end: 0 };

    /// The first byte alone, to point at a long value without showing all its lines.
    pub(super) fn opening(self) -> Span {
        Span { end: self.end.min(self.start + 1), ..self }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Span {
        Span { start, end }
    }
}

/// One file, or one `--set`.
#[derive(Debug)]
pub(super) struct SourceText {
    pub(super) origin: String,
    pub(super) text: String,
    /// The number of its first byte.
    base: usize,
}

impl SourceText {
    /// The span of a range of this text.
    pub(super) fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.base + range.start, end: self.base + range.end }
    }

    /// The whole characters of this text that a span covers.
    pub(super) fn range(&self, span: Span) -> Range<usize> {
        on_characters(&self.text, span.start - self.base..span.end - self.base)
    }

    pub(super) fn holds(&self, span: Span) -> bool {
        (self.base..=self.base + self.text.len()).contains(&span.start)
    }

    /// The lines and columns of a span's ends.
    pub(super) fn locate(&self, span: Span) -> Range<Location> {
        let location = |offset: usize| {
            let before = self.text.get(..offset).unwrap_or_default();
            let line = before.rsplit('\n').next().unwrap_or_default();
            Location { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 }
        };
        let range = self.range(span);
        location(range.start)..location(range.end)
    }
}

/// The range, widened to whole characters. The TOML parser's spans can end inside one.
pub(super) fn on_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}

#[derive(Default, Debug)]
pub(super) struct Sources(Vec<Arc<SourceText>>);

impl Sources {
    /// The origin of a text that comes from the command line.
    pub(super) const SETTING: &str = "--set";

    pub(super) fn add(&mut self, origin: &str, text: &str) -> Arc<SourceText> {
        let base = self.0.last().map_or(0, |last| last.base + last.text.len()) + 1;
        let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
        let source = Arc::new(SourceText { origin: origin.to_owned(), text, base });
        self.0.push(Arc::clone(&source));
        source
    }

    pub(super) fn of(&self, span: Span) -> Option<&SourceText> {
        self.0.iter().map(Arc::as_ref).find(|source| source.holds(span))
    }

    /// The variant's own text, as opposed to its ancestors'.
    pub(super) fn own(&self) -> Option<&SourceText> {
        self.0.first().map(Arc::as_ref)
    }

    /// Whether a span is in the variant's own text or in a setting, and so not inherited.
    pub(super) fn is_own(&self, span: Span) -> bool {
        self.own().is_some_and(|text| text.holds(span))
            || self.of(span).is_some_and(|text| text.origin == Sources::SETTING)
    }

    /// Whether `one` is in a text that the text of `other` extends or changes.
    pub(super) fn is_older(&self, one: Span, other: Span) -> bool {
        // Files are added from the variant's own back to its oldest ancestor, and settings last.
        let age = |span: Span| {
            let index = self.0.iter().position(|source| source.holds(span))?;
            (self.0[index].origin != Sources::SETTING).then_some(index)
        };
        age(one) > age(other)
    }

    /// The span of a part of the string `value`, which is written at `span`. Where escapes make
    /// the two differ, that is the whole string.
    pub(super) fn within(&self, span: Span, value: &str, part: Range<usize>) -> Span {
        let written = self.of(span).and_then(|source| source.text.get(source.range(span)));
        let Some(offset) = written.and_then(|written| written.find(value)) else { return span };
        Span { start: span.start + offset + part.start, end: span.start + offset + part.end }
    }
}
