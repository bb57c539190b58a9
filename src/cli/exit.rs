//! How a command ends: its status, and its error on standard error.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::error::{ContextKind, ContextValue};

use crate::support::files;
use crate::support::stop::Stop;
use crate::support::text::{printable, printable_lines};
pub(super) use crate::ui::warn;
use crate::variant::LoadError;

/// The exit statuses that scripts rely on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub(super) enum Status {
    Fine = 0,
    /// A bad file, an illegal move or a difference. A plain error ends so too.
    Finding = 1,
    /// A wrong call, and any trouble of `diff` and `snapshot`.
    Trouble = 2,
    /// Ctrl-C cut the work short.
    Interrupted = Stop::EXIT_STATUS,
}

/// An error that ends with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
struct Trouble(anyhow::Error);

/// Gives an error status 2 instead of 1.
pub(super) fn trouble(error: anyhow::Error) -> anyhow::Error {
    if is_closed_pipe(&error) { error } else { Trouble(error).into() }
}

/// An error in the arguments that only shows once the command runs.
pub(super) fn wrong_call(message: impl Display) -> anyhow::Error {
    trouble(anyhow::anyhow!("{message}"))
}

pub(super) fn finish(result: anyhow::Result<Status>) -> ExitCode {
    let status =
        result.or_else(|error| unless_unread(error, Status::Fine)).unwrap_or_else(|error| {
            complain(&error);
            if error.is::<Trouble>() { Status::Trouble } else { Status::Finding }
        });
    ExitCode::from(status as u8)
}

/// Prints clap's help, version or complaint.
pub(super) fn usage(mut error: clap::Error) -> ExitCode {
    // clap quotes what was typed as it is, and its tips do too.
    let typed = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => Some((kind, printable(text))),
        _ => None,
    });
    for (kind, text) in typed.collect::<Vec<(ContextKind, String)>>() {
        error.insert(kind, ContextValue::String(text));
        error.remove(ContextKind::Suggested);
    }
    // With the stream gone there is nowhere left to say so.
    let _ = error.print();
    ExitCode::from(if error.use_stderr() { Status::Trouble } else { Status::Fine } as u8)
}

/// Prints an error with its causes.
pub(super) fn complain(error: &anyhow::Error) {
    if let Some(mistakes) = load_error(error) {
        let _ = writeln!(anstream::stderr(), "{}", mistakes.report().render(true));
        return;
    }
    let red = AnsiColor::Red.on_default().bold();
    let in_words = |cause: &(dyn Error + 'static)| match cause
        .downcast_ref::<io::Error>()
        .and_then(io::Error::raw_os_error)
    {
        Some(code) => files::in_words(io::Error::from_raw_os_error(code)).to_string(),
        None => cause.to_string(),
    };
    let causes: Vec<String> = inner(error).chain().map(in_words).collect();
    let message = printable_lines(&causes.join(": "));
    let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {message}");
}

/// The error, if it is a variant's mistakes with no context around them.
fn load_error(error: &anyhow::Error) -> Option<&LoadError> {
    inner(error).chain().next()?.downcast_ref()
}

/// The error without the mark of its status.
fn inner(error: &anyhow::Error) -> &anyhow::Error {
    let outermost = error.chain().next().and_then(|it| it.downcast_ref::<Trouble>());
    outermost.map_or(error, |trouble| &trouble.0)
}

/// The status that a command had come to when its reader left, or else the error.
pub(super) fn unless_unread(error: anyhow::Error, so_far: Status) -> anyhow::Result<Status> {
    if is_closed_pipe(&error) { Ok(so_far) } else { Err(error) }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe)
}
