//! One game's moves, as they are typed or pasted.

use super::drops::{self, WrittenMove};
use super::movetext::{Scanner, Token};
use crate::engine::{Move, NotationError, State};

/// Reads moves among which there may be numbers, comments and a result. As in
/// [`Move::parse_list`], a moved disc comes as two squares.
pub(crate) fn read_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    let named = |written| if let WrittenMove::Move(named) = written { Some(named) } else { None };
    Ok(scan(text, None)?.into_iter().filter_map(named).collect())
}

/// [`read_moves`] for a line that begins at `from`, where with gravity a column is a move too.
pub(crate) fn read_moves_from(text: &str, from: &State) -> Result<Vec<Move>, String> {
    let width = drops::width(from.rules());
    let written = scan(text, width).map_err(|error| match width {
        Some(width) => format!("{error}, or a column, such as d, or its number from 1 to {width}"),
        None => error.to_string(),
    })?;
    drops::resolve(from, &written)
}

fn scan(text: &str, columns: Option<usize>) -> Result<Vec<WrittenMove>, NotationError> {
    let refusal = match Move::parse_list(text) {
        Ok(moves) => return Ok(moves.into_iter().map(WrittenMove::Move).collect()),
        Err(refusal) => refusal,
    };
    let (mut scanner, mut moves) = (Scanner::default(), Vec::new());
    scanner.columns = columns;
    // A number that numbers nothing may be a mistyped square.
    let mut has_loose_number = false;
    for token in text.lines().flat_map(|line| scanner.scan(line, 1)) {
        match token {
            Token::Number(_) => has_loose_number = true,
            Token::Move(played) => {
                has_loose_number = false;
                moves.push(played);
            }
            Token::Unknown(word) => return Err(word.error),
            Token::End(_) | Token::Break | Token::Label => {}
        }
    }
    if moves.is_empty() || has_loose_number || scanner.is_open() { Err(refusal) } else { Ok(moves) }
}
