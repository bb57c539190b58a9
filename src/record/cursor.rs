//! A place in a text whose lines mean nothing, as in GGF and SGF.

use std::io;

use crate::support::lines::Lines;

/// A game may take many lines, and a line may hold many games.
#[derive(Default)]
pub(super) struct Cursor {
    line: String,
    /// How much of the line has been read.
    at: usize,
}

impl Cursor {
    /// Goes past the next `(;`, and says whether there was one.
    pub(super) fn find_game(&mut self, lines: &mut Lines<'_>) -> io::Result<bool> {
        while self.until(lines, &['('])?.is_some() {
            while self.rest().trim_start().is_empty() {
                if !self.next_line(lines)? {
                    return Ok(false);
                }
            }
            if self.rest().trim_start().starts_with(';') {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The text up to the next of some ASCII marks, and that mark. A line break counts as a space.
    pub(super) fn until(
        &mut self,
        lines: &mut Lines<'_>,
        marks: &[char],
    ) -> io::Result<Option<(String, char)>> {
        let mut text = String::new();
        loop {
            let rest = &self.line[self.at..];
            if let Some((end, mark)) = rest.char_indices().find(|(_, next)| marks.contains(next)) {
                self.at += end + 1;
                return Ok(Some((text + &rest[..end], mark)));
            }
            text.extend([rest, " "]);
            if !self.next_line(lines)? {
                return Ok(None);
            }
        }
    }

    /// Drops the rest of this line, and says whether there is another.
    pub(super) fn next_line(&mut self, lines: &mut Lines<'_>) -> io::Result<bool> {
        let line = lines.next_line()?;
        let has_more = line.is_some();
        (self.line, self.at) = (line.unwrap_or_default(), 0);
        Ok(has_more)
    }

    /// The next character, unless the line has ended.
    pub(super) fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|next| self.at += next.len_utf8())
    }

    /// Makes the mark just read the next character again.
    pub(super) fn put_back_mark(&mut self) {
        self.at -= 1;
    }

    fn rest(&self) -> &str {
        &self.line[self.at..]
    }
}
