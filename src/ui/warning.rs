//! Warnings on standard error.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;

use crate::support::text::printable_lines;

/// With standard error gone, the work can still go on.
pub(crate) fn warn(message: impl Display) {
    let yellow = AnsiColor::Yellow.on_default().bold();
    let message = printable_lines(&message.to_string());
    let _ = writeln!(anstream::stderr(), "{yellow}warning:{yellow:#} {message}");
}
