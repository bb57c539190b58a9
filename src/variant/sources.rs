//! The texts that a variant is read from, numbered as one, so that a span also says which text.

use std::ops::Range;
use std::sync::Arc;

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
pub(super) struct Source {
    pub(super) origin: String,
    pub(super) text: String,
    /// The number of its first byte.
    base: usize,
}

impl Source {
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

    /// The line and column at which a span begins, from 1.
    pub(super) fn position(&self, span: Span) -> (usize, usize) {
        let before = self.text.get(..self.range(span).start).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// The range, widened to whole characters. The TOML parser's spans can end inside one.
pub(super) fn on_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}

#[derive(Default, Debug)]
pub(super) struct Sources(Vec<Arc<Source>>);

impl Sources {
    pub(super) fn add(&mut self, origin: &str, text: &str) -> Arc<Source> {
        let base = self.0.last().map_or(0, |last| last.base + last.text.len()) + 1;
        let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
        let source = Arc::new(Source { origin: origin.to_owned(), text, base });
        self.0.push(Arc::clone(&source));
        source
    }

    pub(super) fn of(&self, span: Span) -> Option<&Source> {
        self.0.iter().map(Arc::as_ref).find(|source| source.holds(span))
    }

    /// The variant's own text, as opposed to its ancestors'.
    pub(super) fn own(&self) -> Option<&Source> {
        self.0.first().map(Arc::as_ref)
    }

    /// The span of a part of the string `value`, which is written at `span`. Where escapes make
    /// the two differ, that is the whole string.
    pub(super) fn within(&self, span: Span, value: &str, part: Range<usize>) -> Span {
        let written = self.of(span).and_then(|source| source.text.get(source.range(span)));
        let Some(offset) = written.and_then(|written| written.find(value)) else { return span };
        Span { start: span.start + offset + part.start, end: span.start + offset + part.end }
    }
}
