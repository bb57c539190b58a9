//! Text of any length, a line at a time, in bounded memory.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands read by lines"))]

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A text's label may come after a name, but within so many bytes of its beginning.
const HEAD_BYTES: u64 = 4096;

/// Finds the encoding that some bytes name for themselves.
type Label = fn(&[u8]) -> Option<&'static Encoding>;

/// Lines that end in LF, CRLF or CR. Bytes that are not UTF-8 become U+FFFD.
pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// The most bytes that may be read between two calls of [`Lines::renew`].
    limit: usize,
    spent: usize,
    number: usize,
    after_return: bool,
    put_back: Vec<String>,
    not_utf8: Option<usize>,
    encoding: &'static Encoding,
    label: Label,
}

impl<'a> Lines<'a> {
    /// Reads UTF-8, or what a byte order mark names.
    pub(crate) fn new(input: impl Read + 'a, limit: usize) -> Lines<'a> {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input);
        Lines::of_dialogue(text, limit)
    }

    /// [`Lines::new`] for a text that may name its encoding, and name another further on.
    pub(crate) fn labelled(
        mut input: impl Read + 'a,
        limit: usize,
        label: Label,
    ) -> io::Result<Lines<'a>> {
        let mut head: Vec<u8> = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let label: Label = if Encoding::for_bom(&head).is_some() { |_| None } else { label };
        let encoding = label(&head).unwrap_or(UTF_8);
        Ok(Lines { encoding, label, ..Lines::new(io::Cursor::new(head).chain(input), limit) })
    }

    /// Reads UTF-8 alone. Looking for a byte order mark would wait for more than a short line.
    pub(crate) fn of_dialogue(input: impl Read + 'a, limit: usize) -> Lines<'a> {
        let input = Box::new(BufReader::new(input));
        Lines {
            input,
            limit,
            spent: 0,
            number: 0,
            after_return: false,
            put_back: Vec::new(),
            not_utf8: None,
            encoding: UTF_8,
            label: |_| None,
        }
    }

    /// The next line without its end, or a `FileTooLarge` error once the limit is passed.
    pub(crate) fn next_line(&mut self) -> io::Result<Option<String>> {
        if let Some(line) = self.put_back.pop() {
            self.number += 1;
            return Ok(Some(line));
        }
        let mut line: Vec<u8> = Vec::new();
        let has_end = self.read_to_line_end(&mut line)?;
        if !has_end && line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        self.encoding = (self.label)(&line).unwrap_or(self.encoding);
        let (text, has_errors) = self.encoding.decode_without_bom_handling(&line);
        if has_errors {
            self.not_utf8.get_or_insert(self.number);
        }
        Ok(Some(text.into_owned()))
    }

    fn read_to_line_end(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let ahead = self.input.fill_buf()?;
            let Some(&first) = ahead.first() else { return Ok(false) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = ahead.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            line.extend(&ahead[..end.unwrap_or(ahead.len())]);
            self.after_return = end.is_some_and(|end| ahead[end] == b'\r');
            let used = end.map_or(ahead.len(), |end| end + 1);
            self.input.consume(used);
            self.spent += used;
            if self.spent > self.limit {
                let (shift, unit) = if self.limit >> 20 > 0 { (20, "MiB") } else { (10, "KiB") };
                let cause = format!("it runs past the limit of {} {unit}", self.limit >> shift);
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// Makes the lines just read the next ones again.
    pub(crate) fn put_back(&mut self, lines: Vec<String>) {
        self.number -= lines.len();
        self.put_back.extend(lines.into_iter().rev());
    }

    /// The number of the first line so far that was not UTF-8.
    pub(crate) fn not_utf8(&self) -> Option<usize> {
        self.not_utf8
    }

    /// The number of the line just read, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Allows the whole limit again, now that what was read has come to something.
    pub(crate) fn renew(&mut self) {
        self.spent = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes, 100);
        std::iter::from_fn(|| lines.next_line().unwrap()).collect()
    }

    #[test]
    fn every_line_end_and_marked_encoding_reads_alike() {
        let utf16: Vec<u8> =
            "\u{feff}é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for text in ["é\n\nb", "é\r\n\r\nb\r\n", "é\r\rb\r", "\u{feff}é\n\nb\n"] {
            assert_eq!(all(text.as_bytes()), ["é", "", "b"], "{text:?}");
        }
        assert_eq!(all(&utf16), ["é", "", "b"]);
    }

    #[test]
    fn endless_input_is_refused_whether_it_has_line_ends_or_not() {
        for byte in [0, b'\n'] {
            let mut lines = Lines::new(io::repeat(byte), 1024);
            let error = (0..2000).find_map(|_| lines.next_line().err()).unwrap();
            assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
        }
    }
}
