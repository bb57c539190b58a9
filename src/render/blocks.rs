//! Arranging lines of text.

use textwrap::core::display_width;

/// The width that text for people is wrapped to.
pub(super) const TEXT_WIDTH: usize = 79;

const GAP: usize = 4;

/// Blocks of lines next to each other, tops level. Colour codes take no room.
pub(crate) fn side_by_side(blocks: &[Vec<String>]) -> Vec<String> {
    set_apart(blocks, GAP)
}

/// [`side_by_side`] with so many spaces between.
pub(crate) fn set_apart(blocks: &[Vec<String>], gap: usize) -> Vec<String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines: Vec<String> = vec![String::new(); height];
    for block in blocks {
        let width = block.iter().map(|line| display_width(line)).max().unwrap_or(0);
        for (index, line) in lines.iter_mut().enumerate() {
            let part = block.get(index).map_or("", String::as_str);
            line.push_str(part);
            line.push_str(&" ".repeat(width + gap - display_width(part)));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// `text` after `heading`, wrapped so that its lines start under each other.
pub(crate) fn wrapped(heading: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(heading));
    let options = textwrap::Options::new(TEXT_WIDTH)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .break_words(false);
    textwrap::fill(text, options.initial_indent(heading).subsequent_indent(&indent))
}
