//! With gravity, a column's letter or number is a move: `d d e c`, or `4453`.

use crate::engine::{Move, Rules, Square, State};
use crate::render::refusal::{in_column, off_board};
use crate::support::text::listed;

/// A move as a text has it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum WrittenMove {
    Move(Move),
    /// A column, from 0. Only the position can tell its square.
    Column(usize),
}

impl WrittenMove {
    /// Whether it places or moves a disc.
    #[cfg(feature = "cli")]
    pub(super) fn is_on_board(self) -> bool {
        !matches!(self, WrittenMove::Move(Move::Pass | Move::Swap))
    }
}

/// The number of columns, if any seat drops its discs.
pub(super) fn width(rules: &Rules) -> Option<usize> {
    rules.seats().iter().any(|&seat| rules.settings().of(seat).place.gravity).then(|| rules.width())
}

/// The columns that a word of digits or of letters stands for. One digit or letter may be off the
/// board, to be refused as a move; a longer word with such a letter is just a word.
pub(super) fn columns(word: &str, width: usize) -> Option<Vec<usize>> {
    if let Some(number) = word.parse().ok().filter(|number| (10..=width).contains(number)) {
        return Some(vec![number - 1]);
    }
    [(b'1', 9), (b'a', 26), (b'A', 26)].into_iter().find_map(|(first, count): (u8, usize)| {
        let most = if first == b'1' || word.len() == 1 { count } else { width };
        let column = |byte: u8| Some(usize::from(byte.checked_sub(first)?)).filter(|&it| it < most);
        word.bytes().map(column).collect()
    })
}

/// The one legal square of a column, or else why there is not one.
pub(crate) fn dropped(state: &State, column: usize) -> Result<Square, String> {
    let name = format!("Column {}", char::from(b'a' + column as u8));
    match &in_column(state, column)[..] {
        &[only] => Ok(only),
        _ if column >= state.rules().width() => Err(off_board(&name, state.rules())),
        [] => Err(format!("{name} has no legal square.")),
        many => Err(format!("{name} has several legal squares: type {}.", listed(many, "or"))),
    }
}

/// A line with a square for each column. A square that is illegal, or a move after the end, stays
/// for whoever plays the line to refuse.
pub(super) fn resolve(from: &State, line: &[WrittenMove]) -> Result<Vec<Move>, String> {
    let (mut state, mut moves, mut played) = (from.clone(), Vec::new(), 0);
    for &written in line {
        let column = match written {
            WrittenMove::Move(named) => {
                moves.push(named);
                continue;
            }
            WrittenMove::Column(column) => column,
        };
        if state.play_line(&moves[played..]).is_err() {
            break;
        }
        played = moves.len();
        while state.must_pass() {
            state.play_legal(Move::Pass);
        }
        let square = match dropped(&state, column) {
            Err(cause) if !state.is_over() => return Err(format!("move {}: {cause}", played + 1)),
            square => square.ok().or(Square::new(column, 0)),
        };
        moves.extend(square.map(Move::Place));
    }
    Ok(moves)
}
