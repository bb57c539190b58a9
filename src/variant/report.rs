//! Errors and warnings, each with its place and its fix, and how they are shown.

use std::collections::BTreeSet;
#[cfg(feature = "cli")]
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
#[cfg(feature = "cli")]
use serde::Serialize;

use super::LoadProblem;
#[cfg(feature = "cli")]
use super::Location;
use super::sources::{SourceText, Sources, Span};
use crate::support::files::NOT_UTF8;
use crate::support::text::{counted, printable, printable_lines};

/// Past so many, more of them would only bury the first.
const MOST_SHOWN: usize = 50;

/// One mistake, or one thing that may be.
#[derive(PartialEq, Debug)]
pub(crate) struct Diagnostic {
    is_error: bool,
    message: String,
    /// The first that lies in a text is the place of the mistake.
    labels: Vec<(Span, String)>,
    help: Option<String>,
}

impl Diagnostic {
    pub(super) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: true, ..Diagnostic::warning(message) }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: false, message: message.into(), labels: Vec::new(), help: None }
    }

    /// Underlines a span.
    pub(crate) fn at(self, span: Span) -> Diagnostic {
        self.label(span, "")
    }

    /// Underlines a span, with a few words beside it.
    pub(super) fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        if span != Span::NOWHERE {
            self.labels.push((span, text.into()));
        }
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    fn place(&self) -> Span {
        self.labels.first().map_or(Span::NOWHERE, |&(span, _)| span)
    }
}

/// All that is wrong with one variant, and the texts that it points into.
#[derive(Default, Debug)]
pub(crate) struct Report {
    pub(super) sources: Sources,
    /// The first character of each file that is not UTF-8.
    pub(super) undecoded: Vec<Span>,
    shown: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    /// Lines that are not TOML: whatever else seems wrong with them is a guess.
    garbled: Vec<Span>,
    /// Keys whose values were lost to a mistake, so that nothing which follows from them is certain.
    doubted: BTreeSet<String>,
}

impl Report {
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        let start = diagnostic.place().start;
        // A common key is read again for each seat that has rules of its own.
        let is_repeat = !diagnostic.labels.is_empty() && self.shown.contains(&diagnostic);
        if is_repeat || self.garbled.iter().any(|line| (line.start..=line.end).contains(&start)) {
            return;
        }
        self.record(diagnostic);
    }

    /// Reports the files that are not UTF-8. That alone refuses none, but it may be why one is.
    pub(super) fn add_undecoded(&mut self) {
        for span in std::mem::take(&mut self.undecoded) {
            let (cause, fix) = NOT_UTF8.split_once(". ").unwrap_or((NOT_UTF8, ""));
            let lost = Diagnostic { is_error: self.errors > 0, ..Diagnostic::warning(cause) };
            self.record(lost.at(span).help(fix));
        }
    }

    fn record(&mut self, diagnostic: Diagnostic) {
        let start = diagnostic.place().start;
        *if diagnostic.is_error { &mut self.errors } else { &mut self.warnings } += 1;
        if self.shown.len() < MOST_SHOWN {
            let after = self.shown.partition_point(|other| other.place().start <= start);
            self.shown.insert(after, diagnostic);
        }
    }

    /// Adds a syntax error, which is the last word on its line.
    pub(super) fn add_garbled(&mut self, diagnostic: Diagnostic, line: Span) {
        self.add(diagnostic);
        self.garbled.push(line);
    }

    pub(super) fn is_full(&self) -> bool {
        self.shown.len() == MOST_SHOWN
    }

    pub(super) fn is_garbled(&self) -> bool {
        !self.garbled.is_empty()
    }

    pub(super) fn doubt(&mut self, key: &str) {
        self.doubted.insert(key.to_owned());
    }

    /// Whether any of these keys may be other than its author meant. All are, without their parent.
    pub(super) fn doubts(&self, keys: &[&str]) -> bool {
        keys.iter().chain(&["extends"]).any(|&key| self.doubted.contains(key))
    }

    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    #[cfg(feature = "cli")]
    pub(crate) fn warnings(&self) -> usize {
        self.warnings
    }

    /// Every diagnostic with its lines of text, in colour or not.
    pub(crate) fn render(&self, is_styled: bool) -> String {
        let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
        let mut blocks: Vec<String> =
            self.shown.iter().map(|shown| renderer.render(&[self.group(shown)])).collect();
        let hidden = self.errors + self.warnings - self.shown.len();
        if hidden > 0 {
            blocks.push(format!("... and {}", counted(hidden as u64, "more problem")));
        }
        blocks.join("\n\n")
    }

    fn group<'a>(&'a self, diagnostic: &'a Diagnostic) -> Group<'a> {
        let level = if diagnostic.is_error { Level::ERROR } else { Level::WARNING };
        let mut snippets: Vec<(&SourceText, Vec<_>)> = Vec::new();
        for (index, (span, text)) in diagnostic.labels.iter().enumerate() {
            let Some(source) = self.sources.of(*span) else { continue };
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = (!text.is_empty()).then(|| printable(text));
            let annotation = kind.span(source.range(*span)).label(label);
            match snippets.iter_mut().find(|(other, _)| other.holds(*span)) {
                Some((_, annotations)) => annotations.push(annotation),
                None => snippets.push((source, vec![annotation])),
            }
        }
        let snippets = snippets.into_iter().map(|(source, annotations)| {
            let snippet = Snippet::source(defused(&source.text)).path(printable(&source.origin));
            snippet.annotations(annotations)
        });
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable_lines(help)));
        let own_text = self.sources.own().filter(|_| diagnostic.labels.is_empty());
        let file = own_text.map(|source| Origin::path(printable(&source.origin)));
        let title = level.primary_title(printable(&diagnostic.message));
        title.elements(snippets).elements(file).elements(help)
    }

    /// The diagnostics that are shown, in the order of the text.
    pub(super) fn problems(&self) -> impl Iterator<Item = LoadProblem> {
        self.shown.iter().map(|diagnostic| {
            let source = self.sources.of(diagnostic.place());
            LoadProblem {
                message: diagnostic.message.clone(),
                help: diagnostic.help.clone(),
                file: source.or(self.sources.own()).map(|source| source.origin.clone()),
                span: source.map(|source| source.locate(diagnostic.place())),
            }
        })
    }

    /// The diagnostics for an editor: whether each is an error, and where the variant's own text
    /// shows it, if it does.
    #[cfg(feature = "cli")]
    pub(crate) fn marks(
        &self,
    ) -> impl Iterator<Item = (bool, LoadProblem, Option<Range<Location>>)> {
        self.shown.iter().zip(self.problems()).map(|(diagnostic, problem)| {
            let in_own = |own: &SourceText| {
                let &(span, _) = diagnostic.labels.iter().find(|(span, _)| own.holds(*span))?;
                Some(own.locate(span))
            };
            (diagnostic.is_error, problem, self.sources.own().and_then(in_own))
        })
    }

    /// The diagnostics for programs to read.
    #[cfg(feature = "cli")]
    pub(crate) fn to_json(&self) -> Vec<DiagnosticJson> {
        let entry = |(diagnostic, problem): (&Diagnostic, LoadProblem)| {
            let LoadProblem { message, help, file, span } = problem;
            let (line, column) = span.map(|span| (span.start.line, span.start.column)).unzip();
            let level = if diagnostic.is_error { "error" } else { "warning" };
            DiagnosticJson { level, message, file, line, column, help }
        };
        self.shown.iter().zip(self.problems()).map(entry).collect()
    }
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
pub(crate) struct DiagnosticJson {
    level: &'static str,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<String>,
}

/// The text with `?` for each byte of a control character, which leaves every span where it was.
fn defused(text: &str) -> String {
    let is_harmful = |c: char| c.is_control() && c != '\n' && c != '\t';
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_harmful(character) {
            shown.push_str(&"?".repeat(character.len_utf8()));
        } else {
            shown.push(character);
        }
    }
    shown
}
