//! One game's moves, as they are typed or pasted.

use super::movetext::{Scanner, Token};
use crate::engine::{Move, NotationError};

/// Reads moves among which there may be numbers, comments and a result. As in
/// [`Move::parse_list`], a moved disc comes as two squares.
pub(crate) fn read_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    let refusal = match Move::parse_list(text) {
        Ok(moves) => return Ok(moves),
        Err(refusal) => refusal,
    };
    let (mut scanner, mut moves) = (Scanner::default(), Vec::new());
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
            Token::End(_) | Token::Break => {}
        }
    }
    if moves.is_empty() || has_loose_number || scanner.is_open() { Err(refusal) } else { Ok(moves) }
}
