//! The way from a name or a text to rules, or to all that is wrong with it.

use std::fmt;
#[cfg(feature = "cli")]
use std::io;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::Deserializer;

use super::file::VariantFile;
use super::lineage::{self, Provenance};
use super::merge::Merged;
use super::report::{Diagnostic, Report};
use super::resolve::{self, Ancestor, KeySpans, Layers};
use super::shape::{self, Validator};
use super::sources::{SourceText, Sources, Span};
use super::{LoadProblem, overrides, schema, to_toml};
use crate::engine::Rules;
#[cfg(feature = "cli")]
use crate::support::files;

/// Why a variant gives no rules. It displays every mistake with its line and a fix.
pub struct LoadError(Box<Report>);

impl LoadError {
    /// The mistakes one by one: at least one, and at most fifty.
    ///
    /// ```
    /// use flipwright::Rules;
    ///
    /// let error = Rules::from_toml("board.size = 8\nflip.chian = true").unwrap_err();
    /// let problem = error.problems().next().unwrap();
    /// assert_eq!(problem.help.as_deref(), Some("did you mean `chain`?"));
    /// let span = problem.span.unwrap();
    /// assert_eq!((span.start.line, span.start.column, span.end.column), (2, 6, 11));
    /// ```
    pub fn problems(&self) -> impl Iterator<Item = LoadProblem> {
        self.0.problems()
    }

    pub(super) fn of(report: Report) -> LoadError {
        LoadError(Box::new(report))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn report(&self) -> &Report {
        &self.0
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whoever shows an error says that it is one.
        let text = self.0.render(false);
        f.write_str(text.strip_prefix("error: ").unwrap_or(&text))
    }
}

/// As it displays, since this is what `?` in `main` and `unwrap` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

impl Rules {
    /// Loads a shipped variant by its name, or a variant file by its path.
    ///
    /// ```
    /// use flipwright::Rules;
    ///
    /// let mut state = Rules::load("othello")?.start(None, 0)?;
    /// let flipped = state.play("d3".parse()?)?;
    /// assert_eq!(flipped, ["d4".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such variant, or it or one that it extends cannot be read or has a mistake.
    pub fn load(name_or_path: &str) -> Result<Rules, LoadError> {
        load(name_or_path, &[])
    }

    /// Reads the text of a variant file. It may extend a shipped variant, but opens no file.
    ///
    /// ```
    /// use flipwright::Rules;
    ///
    /// let rules = Rules::from_toml("extends = 'othello'\nboard.width = 10")?;
    /// assert_eq!((rules.width(), rules.height()), (10, 8));
    /// # Ok::<(), flipwright::LoadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text has a mistake. [`LoadError::problems`] says where each one is.
    pub fn from_toml(text: &str) -> Result<Rules, LoadError> {
        from_toml(text, "variant")
    }

    /// The rules as a variant file that extends nothing. Equal rules give equal text.
    pub fn to_toml(&self) -> String {
        to_toml(self)
    }
}

/// All that loading finds out.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Inspection {
    /// The rules, unless the report has an error.
    pub(crate) rules: Option<Rules>,
    pub(crate) report: Report,
    /// Where each start is written.
    pub(crate) start_spans: Vec<Span>,
    pub(crate) key_spans: KeySpans,
}

impl Inspection {
    pub(super) fn into_rules(self) -> Result<Rules, LoadError> {
        self.rules.ok_or_else(|| LoadError::of(self.report))
    }
}

/// Loads a shipped variant or a file, changed by settings of the form `KEY=VALUE`.
pub(crate) fn load(name_or_path: &str, sets: &[String]) -> Result<Rules, LoadError> {
    read(Provenance::of(name_or_path), sets, false).into_rules()
}

/// [`load`], and the warnings that cannot wait for `check`: that a file is not UTF-8, or was not
/// the one taken.
#[cfg(feature = "cli")]
pub(crate) fn load_noting(
    name_or_path: &str,
    sets: &[String],
) -> Result<(Rules, Vec<String>), LoadError> {
    let inspection = read(Provenance::of(name_or_path), sets, false);
    let mut notes = undecoded(&inspection.report);
    notes.extend(lineage::shadowing(name_or_path));
    Ok((inspection.into_rules()?, notes))
}

/// The warnings of a report that has no others than those of files that are not UTF-8.
#[cfg(feature = "cli")]
fn undecoded(report: &Report) -> Vec<String> {
    let note = |it: LoadProblem| Some(not_utf8(&it.file?, it.span?.start.line));
    report.problems().filter_map(note).collect()
}

#[cfg(feature = "cli")]
fn not_utf8(file: &str, line: usize) -> String {
    format!("{file}, line {line}: {}", files::NOT_UTF8)
}

/// A variant that can be loaded more than once, even if it comes through a pipe.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Reusable<'a> {
    name_or_path: &'a str,
    /// What the pipe held, if it is one.
    pub(crate) piped: Option<String>,
    /// The pipe's first line that is not UTF-8.
    bad_line: Option<usize>,
}

impl<'a> Reusable<'a> {
    /// The limit that the manual states for a variant file.
    pub(crate) const MOST_BYTES: u64 = lineage::MOST_BYTES;

    #[cfg(feature = "cli")]
    pub(crate) fn open(name_or_path: &'a str, most_bytes: u64) -> io::Result<Reusable<'a>> {
        let (piped, bad_line) = match Provenance::of(name_or_path) {
            Provenance::File(path)
                if path.exists() && !path.is_dir() && lineage::is_stream(&path) =>
            {
                let (text, bad_line) = files::read_checked_text(&path, most_bytes)?;
                (Some(text), bad_line)
            }
            _ => (None, None),
        };
        Ok(Reusable { name_or_path, piped, bad_line })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn load(&self, sets: &[String]) -> Result<Rules, LoadError> {
        read(self.provenance(), sets, false).into_rules()
    }

    /// What [`load_noting`] says of the variant, however often it is loaded.
    #[cfg(feature = "cli")]
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut report = Report::default();
        lineage::trace(self.provenance(), &mut report);
        if report.errors() > 0 {
            // Loading fails, and says it all.
            return Vec::new();
        }
        report.add_undecoded();
        let own = self.bad_line.map(|line| not_utf8(self.name_or_path, line));
        let shadowing = lineage::shadowing(self.name_or_path);
        own.into_iter().chain(undecoded(&report)).chain(shadowing).collect()
    }

    #[cfg(feature = "cli")]
    fn provenance(&self) -> Provenance<'_> {
        let name = self.name_or_path;
        let piped = self.piped.as_deref().map(|text| Provenance::Piped { name, text });
        piped.unwrap_or_else(|| Provenance::of(name))
    }
}

/// Loads a text of any length. `origin` names it in errors.
pub(crate) fn from_toml(text: &str, origin: &str) -> Result<Rules, LoadError> {
    read(Provenance::Text { name: origin, text }, &[], false).into_rules()
}

/// [`load`], with warnings too.
#[cfg(feature = "cli")]
pub(crate) fn inspect(name_or_path: &str, sets: &[String]) -> Inspection {
    read(Provenance::of(name_or_path), sets, true)
}

pub(super) fn read(origin: Provenance<'_>, sets: &[String], warns: bool) -> Inspection {
    let mut report = Report::default();
    let stem = origin.stem();
    let lineage = lineage::trace(origin, &mut report);
    let files: Vec<Arc<SourceText>> = lineage.into_iter().rev().map(|(_, source)| source).collect();
    let add_setting =
        |setting: &String| report.sources.add(Sources::SETTING, &overrides::to_line(setting));
    let settings: Vec<Arc<SourceText>> = sets.iter().map(add_setting).collect();
    let Some((file, mut layers)) = flatten(&files, &settings, &mut report) else {
        report.add_undecoded();
        return Inspection {
            rules: None,
            report,
            start_spans: Vec::new(),
            key_spans: KeySpans::default(),
        };
    };
    let rules = resolve::rules(&file, &stem, &mut report);
    if let Some(rules) = rules.as_ref().filter(|_| warns) {
        resolve::warn(&file, rules, &mut layers, &mut report);
    }
    report.add_undecoded();
    let start_spans = file.starts.items().iter().map(|start| start.id.span).collect();
    Inspection { rules, report, start_spans, key_spans: layers.key_spans }
}

/// The files, oldest ancestor first, and then the settings, as one file.
fn flatten(
    files: &[Arc<SourceText>],
    settings: &[Arc<SourceText>],
    report: &mut Report,
) -> Option<(VariantFile, Layers)> {
    files.first()?;
    let mut merged = Merged::default();
    let mut ancestors: Vec<Ancestor> = Vec::new();
    for source in files {
        let table = shape::parse(source, report)?;
        merged.0.remove("name");
        merged.0.remove("about");
        merged.0.remove("notes");
        let layer = Validator::new(source, &[], report).entries(&table, schema());
        merged.lay(layer, report);
        ancestors.push(Ancestor { source: Arc::clone(source), size: merged.size() });
    }
    for source in settings {
        let mut table = shape::parse(source, report)?;
        overrides::apply_to_entries(&mut table, source, &mut merged, report);
        let mut layer = Validator::new(source, &[], report).entries(&table, schema());
        overrides::keep_earlier_entries(&mut layer, &merged, &settings[0]);
        merged.lay(layer, report);
    }
    let key_spans = KeySpans::of_table(&merged.0, &report.sources);
    let layers = Layers { ancestors, overridden: merged.overridden(), key_spans };
    merged.complete_own_tables();
    let file = VariantFile::deserialize(Deserializer::from(Spanned::new(0..0, merged.0)));
    let file = file.map_err(|error| report.add(Diagnostic::error(error.message()))).ok()?;
    Some((file, layers))
}
