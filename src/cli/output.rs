//! Where results go: standard output, and the files that a flag names.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde_json::Value;

use super::exit::wrong_call;
use crate::support::text::{json_line, shown};

/// Prints a line for a command whose status is its result, which a closed pipe must not change.
pub(super) fn say(text: impl Display) -> io::Result<()> {
    match writeln!(anstream::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a line of JSON.
pub(super) fn print_json(value: &Value) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_line(value))
}

/// Refuses to replace a file of another kind, since `--svg mine.toml` is a slip of the hand.
pub(super) fn check_target(flag: &str, path: &Path, extensions: &[&str]) -> anyhow::Result<()> {
    let extension = path.extension().unwrap_or_default();
    let is_same_kind = extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted));
    if is_same_kind || !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let (name, wanted) = (shown(path), extensions[0]);
    Err(wrong_call(format!("{flag} would replace {name}: name a file that ends in .{wanted}")))
}
