//! What both ends agree on: the shape of commands and replies, and the names of colours.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `gtp` answers commands"))]

use std::io::{self, Write};

use crate::engine::{Rules, Seat};
use crate::support::lines::Lines;
use crate::support::text::printable_lines;

/// The most that one command or reply may take.
pub(super) const MOST_MESSAGE_BYTES: usize = 64 << 10;

/// Our own command: the moves so far were dealt, so the swap rule counts from here.
pub(super) const END_OPENING: &str = "flipwright-end_opening";

/// A success or a failure, each with its text.
pub(super) type Reply = Result<String, String>;

#[derive(PartialEq, Eq, Debug)]
pub(super) struct GtpCommand {
    /// The digits that the reply repeats, if any.
    pub(super) id: String,
    pub(super) name: String,
    pub(super) arguments: Vec<String>,
}

impl GtpCommand {
    /// None for a line that is empty or a comment.
    pub(super) fn parse(line: &str) -> Option<GtpCommand> {
        let is_dropped = |c: char| (c.is_control() && c != '\t') || c == '\u{feff}';
        let text = line.split('#').next()?.replace(is_dropped, "").to_lowercase();
        let mut words = text.split_whitespace().map(str::to_owned).peekable();
        words.peek()?;
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let name = words.next().unwrap_or_default();
        Some(GtpCommand { id: id.unwrap_or_default(), name, arguments: words.collect() })
    }
}

pub(super) fn write_reply(out: &mut impl Write, id: &str, reply: &Reply) -> io::Result<()> {
    let (sign, text) = match reply {
        Ok(text) => ('=', text),
        Err(text) => ('?', text),
    };
    write!(out, "{sign}{id} {}\n\n", printable_lines(text))?;
    out.flush()
}

/// The next reply, or none once the stream has ended. Anything else is an `InvalidData` error.
pub(crate) fn read_reply(lines: &mut Lines<'_>) -> io::Result<Option<Reply>> {
    lines.renew();
    let first = loop {
        match lines.next_line()? {
            Some(line) if line.trim().is_empty() => {}
            Some(line) => break line,
            None => return Ok(None),
        }
    };
    let Some(rest) = first.trim_start().strip_prefix(['=', '?']) else {
        return Err(io::Error::new(io::ErrorKind::InvalidData, first));
    };
    let mut text = rest.trim().to_owned();
    while let Some(line) = lines.next_line()?.filter(|line| !line.trim().is_empty()) {
        text.extend(["\n", &line]);
    }
    Ok(Some(if first.trim_start().starts_with('=') { Ok(text) } else { Err(text) }))
}

/// `black` and `white` for two seats, whatever their names. More seats go by their disc letters.
pub(super) fn colour(rules: &Rules, seat: Seat) -> String {
    match *rules.seats() {
        [black, _] => if seat == black { "black" } else { "white" }.to_owned(),
        _ => rules.letter(seat).to_ascii_lowercase().to_string(),
    }
}

/// The seat of a [`colour`] or of its first letter.
pub(super) fn seat(rules: &Rules, word: &str) -> Option<Seat> {
    rules.seats().iter().copied().find(|&seat| {
        let colour = colour(rules, seat);
        word == colour || word == &colour[..1]
    })
}
