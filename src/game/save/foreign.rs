//! The board of a four-line save, as any program for the assignment may have written it.

use super::SaveLine;
use crate::engine::{Piece, Rules, Square};
use crate::game::UnplayablePosition;
use crate::render::Matrix;

/// Signs for an empty square. A board with none of them has spaces for its empty squares.
const EMPTY_SIGNS: [char; 11] = ['.', '-', '_', '□', '▢', '◻', '☐', '▫', '·', '∙', '~'];
const NO_BREAK_SPACE: char = '\u{a0}';
/// Follows a sign unseen, to say how it is drawn.
const EMOJI_STYLE: char = '\u{fe0f}';
const DISC_SIGNS: [[char; 2]; 6] =
    [['B', 'W'], ['X', 'O'], ['@', 'O'], ['#', 'O'], ['●', '○'], ['⚫', '⚪']];

/// Reads a board of the size of `rules` from one line, or from a line for each row.
pub(super) fn board(lines: &[SaveLine], rules: &Rules) -> Result<Matrix<Piece>, String> {
    let (width, height) = (rules.width(), rules.height());
    let lines = without_counts(lines);
    let signs = signs(lines, width, height)?;
    let has = |wanted: char| signs.iter().any(|(sign, _)| sign.to_ascii_uppercase() == wanted);
    let empty = EMPTY_SIGNS.into_iter().find(|&sign| has(sign)).unwrap_or(' ');
    let missing = |pair: &[char; 2]| pair.iter().filter(|&&sign| !has(sign)).count();
    let discs = DISC_SIGNS.into_iter().min_by_key(missing).unwrap_or(DISC_SIGNS[0]);
    let sign_at = |square: Square| signs[square.row() * width + square.column()];
    let piece = |square: Square| match sign_at(square).0.to_ascii_uppercase() {
        UnplayablePosition::UNPLAYABLE => Some(Piece::Unplayable),
        sign if sign == empty => Some(Piece::Empty),
        sign => discs.iter().position(|&it| it == sign).map(|at| Piece::Disc(rules.seats()[at])),
    };
    if let Some(square) = Square::all(width, height).find(|&square| piece(square).is_none()) {
        let ((sign, line), [black, white]) = (sign_at(square), discs);
        return Err(format!(
            "line {line} has {sign:?} on {square}, where {black}, {white}, {empty:?} (empty) or \
             '*' (unplayable) should be"
        ));
    }
    Ok(Matrix::from_fn(width, height, |square| piece(square).unwrap_or(Piece::Empty)))
}

/// The lines in the usual order, if the board comes first and the three names last.
pub(super) fn names_first<'a>(lines: &[SaveLine<'a>]) -> Option<Vec<SaveLine<'a>>> {
    let is_sign = |sign: char| {
        let is_disc = DISC_SIGNS.as_flattened().contains(&sign.to_ascii_uppercase());
        is_disc || EMPTY_SIGNS.contains(&sign) || sign == UnplayablePosition::UNPLAYABLE
    };
    let mut written = (0..lines.len()).filter(|&at| !lines[at].text.trim().is_empty());
    let first = lines[written.next()?].text;
    let is_row = first.chars().count() >= 8 && first.chars().all(|it| is_sign(it) || is_gap(it));
    let (board, names) = lines.split_at(written.nth_back(2).filter(|_| is_row)?);
    let names = names.iter().filter(|line| !line.text.trim().is_empty());
    Some(names.chain(board).copied().collect())
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ',' | '|' | EMOJI_STYLE)
}

/// Some programs write the disc counts after the board.
fn without_counts<'a>(lines: &'a [SaveLine<'a>]) -> &'a [SaveLine<'a>] {
    let is_count = |line: &SaveLine| {
        let digits = line.text.chars().filter(char::is_ascii_digit).count();
        (1..=4).contains(&digits) && !line.text.contains("..") && line.text.len() < 32
    };
    let kept = lines.iter().skip(1).position(is_count).map_or(lines.len(), |at| at + 1);
    let is_only_counts = lines[kept..].iter().all(|it| is_count(it) || it.text.trim().is_empty());
    if is_only_counts { &lines[..kept] } else { lines }
}

/// A sign for each square, with the number of its line.
fn signs(lines: &[SaveLine], width: usize, height: usize) -> Result<Vec<(char, usize)>, String> {
    let size = width * height;
    let written = || lines.iter().filter(|line| !line.text.trim().is_empty());
    let solid = || lines.iter().flat_map(|line| line.text.chars()).filter(|&sign| !is_gap(sign));
    let spaces_are_squares = solid().count() < size && !solid().any(|it| EMPTY_SIGNS.contains(&it));
    let is_one_line = written().count() == 1 && written().all(|it| it.text.chars().count() > width);
    let length = if is_one_line { size } else { width };
    // Among eight rows, a line of spaces may be a row of empty squares.
    let blank_rows = if spaces_are_squares && !is_one_line { height } else { 0 };
    let is_row = |&(at, line): &(usize, &SaveLine)| at < blank_rows || !line.text.trim().is_empty();
    let mut signs: Vec<(char, usize)> = Vec::new();
    for (_, line) in lines.iter().enumerate().filter(is_row) {
        let mut row: Vec<char> = line
            .text
            .chars()
            .filter(|&it| spaces_are_squares || !is_gap(it))
            .map(|it| if it == NO_BREAK_SPACE { ' ' } else { it })
            .collect();
        while row.len() > length && row.last() == Some(&' ') {
            row.pop();
        }
        if row.len() != length {
            return Err(misfit(
                &format!("line {}", line.number),
                row.len(),
                length,
                spaces_are_squares,
            ));
        }
        signs.extend(row.into_iter().map(|sign| (sign, line.number)));
    }
    if signs.len() != size {
        return Err(misfit("the board", signs.len(), size, spaces_are_squares));
    }
    Ok(signs)
}

fn misfit(place: &str, found: usize, wanted: usize, spaces_are_squares: bool) -> String {
    let amount = if found < wanted { "few" } else { "many" };
    let advice = if found < wanted && spaces_are_squares {
        "An editor probably cut trailing spaces: put them back, or write '.' for empty squares"
    } else {
        "A save is three lines of names and then the 8x8 board, on one line or on eight, with no \
         title or anything else"
    };
    format!("{place} has too {amount} squares, {found} instead of {wanted}. {advice}")
}
