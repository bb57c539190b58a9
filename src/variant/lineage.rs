//! Finds a variant's text, and those of the variants that it extends.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use toml::de::DeTable;

use super::catalogue::{self, shipped};
use super::report::{Diagnostic, Report};
use super::sources::{SourceText, Span};
use super::suggest::{closest, ticked};
use crate::support::files;

pub(super) const MOST_BYTES: u64 = 1 << 20;
const MOST_ANCESTORS: usize = 16;

/// Where a variant's text comes from.
#[derive(Clone, PartialEq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(super) enum Provenance<'a> {
    Shipped {
        id: &'static str,
        text: &'static str,
    },
    File(PathBuf),
    Text {
        name: &'a str,
        text: &'a str,
    },
    /// What a file will hold once it is saved.
    Unsaved {
        path: &'a Path,
        text: &'a str,
    },
    /// A pipe that has been read already.
    Piped {
        name: &'a str,
        text: &'a str,
    },
}

impl Provenance<'_> {
    /// What a name on the command line stands for. A file's `.toml` may be left out.
    pub(super) fn of(name_or_path: &str) -> Provenance<'static> {
        let completed = PathBuf::from(format!("{name_or_path}.toml"));
        let path = Path::new(name_or_path);
        match catalogue::find(name_or_path) {
            Some((id, text)) => Provenance::Shipped { id, text },
            None if (!path.exists() || path.is_dir()) && completed.is_file() => {
                Provenance::File(completed)
            }
            None => Provenance::File(path.to_owned()),
        }
    }

    /// The name of a variant that gives itself none.
    pub(super) fn stem(&self) -> String {
        match self {
            Provenance::Shipped { id: name, .. } | Provenance::Text { name, .. } => {
                (*name).to_owned()
            }
            Provenance::Piped { name, .. } => Provenance::File(name.into()).stem(),
            Provenance::Unsaved { path, .. } => Provenance::File(path.into()).stem(),
            Provenance::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    fn label(&self) -> String {
        match self {
            Provenance::Shipped { id, .. } => format!("<shipped>/{id}.toml"),
            Provenance::File(path) => path.display().to_string(),
            Provenance::Unsaved { path, .. } => path.display().to_string(),
            Provenance::Text { name, .. } | Provenance::Piped { name, .. } => (*name).to_owned(),
        }
    }

    fn read(&self, report: &mut Report) -> Result<Arc<SourceText>, Diagnostic> {
        Ok(match self {
            Provenance::Shipped { text, .. }
            | Provenance::Text { text, .. }
            | Provenance::Unsaved { text, .. }
            | Provenance::Piped { text, .. } => report.sources.add(&self.label(), text),
            Provenance::File(path) => {
                let read = files::read_checked_text(path, MOST_BYTES);
                let (text, bad_line) = read.map_err(|error| unreadable(path, &error))?;
                let source = report.sources.add(&self.label(), &text);
                let lost = bad_line.and(source.text.match_indices('\u{fffd}').next());
                report.undecoded.extend(lost.map(|(at, it)| source.span(at..at + it.len())));
                source
            }
        })
    }

    /// What `extends = name` in this text stands for.
    fn parent(&self, name: &str) -> Result<Provenance<'static>, Diagnostic> {
        let folder: Option<&Path> = match self {
            Provenance::File(path) if is_stream(path) => Some(Path::new("")),
            Provenance::Piped { .. } => Some(Path::new("")),
            Provenance::File(path) => path.parent(),
            Provenance::Unsaved { path, .. } => path.parent(),
            _ => None,
        };
        if let Some(folder) = folder {
            if name.to_lowercase().ends_with(".toml") {
                return Ok(Provenance::File(folder.join(name)));
            }
            let sibling = folder.join(format!("{name}.toml"));
            if sibling.is_file() && !self.is(&Provenance::File(sibling.clone())) {
                return Ok(Provenance::File(sibling));
            }
        }
        let found = catalogue::find(name).map(|(id, text)| Provenance::Shipped { id, text });
        found.ok_or_else(|| unknown_variant(name, folder))
    }

    fn is(&self, other: &Provenance<'_>) -> bool {
        match (self, other) {
            (Provenance::File(one), Provenance::File(other)) => fs::canonicalize(one)
                .is_ok_and(|one| fs::canonicalize(other).is_ok_and(|o| o == one)),
            (Provenance::Unsaved { path, .. }, _) => Provenance::File(path.into()).is(other),
            _ => self == other,
        }
    }
}

/// Whether a path is a pipe, or a name for one of the program's streams, and so in no folder.
pub(super) fn is_stream(path: &Path) -> bool {
    !path.is_file() || path.starts_with("/dev/stdin") || path.starts_with("/dev/fd")
}

/// The texts of a variant and its ancestors, the variant's own first.
pub(super) fn trace<'a>(
    first: Provenance<'a>,
    report: &mut Report,
) -> Vec<(Provenance<'a>, Arc<SourceText>)> {
    let mut lineage: Vec<(Provenance<'a>, Arc<SourceText>)> = Vec::new();
    let mut next = Some((Ok(first), Span::NOWHERE));
    while let Some((origin, named_at)) = next.take() {
        let read = origin.and_then(|origin| {
            check_descent(&lineage, &origin)?;
            Ok((origin.read(report)?, origin))
        });
        match read {
            Ok((source, origin)) => {
                next = extends(&source).map(|(name, span)| (origin.parent(&name), span));
                lineage.push((origin, source));
            }
            Err(mistake) => {
                report.add(mistake.at(named_at));
                report.doubt("extends");
            }
        }
    }
    lineage
}

fn extends(source: &SourceText) -> Option<(String, Span)> {
    let (table, _) = DeTable::parse_recoverable(&source.text);
    let value = table.get_ref().get("extends")?;
    Some((value.get_ref().as_str()?.trim().to_owned(), source.span(value.span())))
}

fn check_descent(
    lineage: &[(Provenance<'_>, Arc<SourceText>)],
    parent: &Provenance<'_>,
) -> Result<(), Diagnostic> {
    if let Some(first) = lineage.iter().position(|(origin, _)| origin.is(parent)) {
        let circle = lineage[first..].iter().map(|(origin, _)| origin).chain([parent]);
        let labels: Vec<String> = circle.map(Provenance::label).collect();
        let message = format!("`extends` is circular: {}", labels.join(" -> "));
        return Err(
            Diagnostic::error(message).help("let one of them extend a shipped variant, or nothing")
        );
    }
    if lineage.len() > MOST_ANCESTORS {
        let message = format!("`extends` goes more than {MOST_ANCESTORS} files deep");
        return Err(Diagnostic::error(message).help("merge some of the files"));
    }
    Ok(())
}

/// What a variant is filed under: a shipped id, or its file's name less the extension.
#[cfg(feature = "cli")]
pub(crate) fn stem(name_or_path: &str) -> String {
    Provenance::of(name_or_path).stem()
}

/// What to say if a name means a shipped variant, and another file of that name is in the folder.
#[cfg(feature = "cli")]
pub(crate) fn shadowing(name_or_path: &str) -> Option<String> {
    let Provenance::Shipped { id, text } = Provenance::of(name_or_path) else { return None };
    let file = format!("{name_or_path}.toml");
    let differs = || !files::read_text(file.as_ref(), MOST_BYTES).is_ok_and(|own| own == text);
    (Path::new(&file).is_file() && differs())
        .then(|| format!("`{id}` is the shipped variant. For the file in this folder, name {file}"))
}

/// The files on disk that a variant is read from: its own, then its ancestors'.
#[cfg(feature = "cli")]
pub(crate) fn sources(name_or_path: &str) -> Vec<PathBuf> {
    let origin = Provenance::of(name_or_path);
    // A pipe can be read only once, and that is for loading it.
    if matches!(&origin, Provenance::File(path) if is_stream(path)) {
        return Vec::new();
    }
    let origins = trace(origin, &mut Report::default()).into_iter();
    let path = |(origin, _)| if let Provenance::File(path) = origin { Some(path) } else { None };
    origins.filter_map(path).collect()
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() == io::ErrorKind::NotFound {
        return unknown_variant(&path.to_string_lossy(), path.parent());
    }
    Diagnostic::error(format!("cannot read {}: {error}", path.display()))
}

/// Suggests the closest of the shipped variants and the files in `folder`.
fn unknown_variant(name: &str, folder: Option<&Path>) -> Diagnostic {
    let entries = folder.and_then(|folder| fs::read_dir(Path::new(".").join(folder)).ok());
    let names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut files: Vec<String> = names.filter_map(|name| name.into_string().ok()).collect();
    files.sort();
    let stems = files.iter().filter_map(|file| file.strip_suffix(".toml"));
    let mut choices: Vec<&str> = shipped().collect();
    choices.extend(stems);
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let help = match closest(&stem, &choices).filter(|&near| near != name) {
        Some(id) if catalogue::find(id).is_some() => format!("did you mean `{id}`?"),
        Some(stem) => format!("did you mean `{stem}.toml`?"),
        None => "`flipwright list` shows the shipped variants".to_owned(),
    };
    let kinds = if folder.is_some() { "file or shipped variant" } else { "shipped variant" };
    Diagnostic::error(format!("there is no {kinds} named {}", ticked(name))).help(help)
}
