//! A position as a record draws it, before there are rules to play it by.

use crate::engine::{Piece, Rules, Seat, Square, State};

/// Black and White are the first two seats that play.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    /// Reads the signs that Othello programs use for a disc or for the side to move.
    pub(super) fn from_sign(sign: char) -> Option<Colour> {
        match sign.to_ascii_uppercase() {
            'X' | '*' | 'B' | '●' => Some(Colour::Black),
            'O' | 'W' | '○' => Some(Colour::White),
            _ => None,
        }
    }

    pub(super) fn seat(self, rules: &Rules) -> Seat {
        rules.seats()[self as usize]
    }

    pub(super) fn of(seat: Seat, rules: &Rules) -> Colour {
        if seat == Colour::Black.seat(rules) { Colour::Black } else { Colour::White }
    }
}

/// Whether a character stands for a disc or for an empty square.
pub(super) fn is_sign(sign: char) -> bool {
    "-._·□".contains(sign) || Colour::from_sign(sign).is_some()
}

/// Reads a sign a square, with any spaces between.
pub(super) fn read_signs(text: &str) -> Result<Vec<Option<Colour>>, String> {
    let cell = |sign: char| match is_sign(sign) {
        true => Ok(Colour::from_sign(sign)),
        false => Err(format!(
            "{sign:?} is no part of a board: write X or * for Black, O for White and - for an empty square"
        )),
    };
    text.chars().filter(|sign| !sign.is_whitespace()).map(cell).collect()
}

/// Discs in reading order, and the side to move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct Sketch {
    /// One for every square, or for every playable one.
    pub(super) cells: Vec<Option<Colour>>,
    pub(super) to_move: Colour,
}

impl Sketch {
    /// Signs of which the last is the side to move, if there is one more than there are squares.
    pub(super) fn with_mover(signs: &[Option<Colour>], rules: &Rules) -> Option<Sketch> {
        let (to_move, cells) = signs.split_last()?;
        let all = rules.width() * rules.height();
        let sizes = [all, all - rules.settings().board.unplayable.len()];
        let picture = Sketch { cells: cells.to_vec(), to_move: (*to_move)? };
        sizes.contains(&cells.len()).then_some(picture)
    }

    /// The playable squares of a position that has just two colours.
    pub(super) fn of(state: &State) -> Sketch {
        let rules = state.rules();
        let pieces = rules.settings().board.squares().map(|square| state.piece(square));
        let cell = |piece: Piece| match piece {
            Piece::Disc(seat) => Some(Colour::of(seat, rules)),
            _ => None,
        };
        Sketch {
            cells: pieces.filter(|&piece| piece != Piece::Unplayable).map(cell).collect(),
            to_move: Colour::of(state.due(), rules),
        }
    }

    /// A sign a square and one for the side to move, with a space after every `group` squares.
    pub(super) fn write(&self, black: char, group: usize) -> String {
        let sign = |cell: &Option<Colour>| cell.map_or('-', |colour| [black, 'O'][colour as usize]);
        let groups = self.cells.chunks(group).flat_map(|row| row.iter().map(sign).chain([' ']));
        groups.chain([sign(&Some(self.to_move))]).collect()
    }

    pub(super) fn arrange(&self, rules: &Rules) -> Result<State, String> {
        let settings = rules.settings();
        let is_playable = |square: &Square| !settings.board.unplayable.contains(square);
        let mut squares: Vec<Square> = settings.board.squares().collect();
        let (expected, found) = (squares.len(), self.cells.len());
        if found != expected {
            squares.retain(is_playable);
        }
        if found != squares.len() {
            return Err(format!(
                "the position has {found} squares before the side to move, but the board of {} has {expected}",
                rules.name()
            ));
        }
        let mut discs = squares.iter().zip(&self.cells).filter(|(_, cell)| cell.is_some());
        if let Some((square, _)) = discs.find(|(square, _)| !is_playable(square)) {
            return Err(format!("{square} holds a disc, but is unplayable in {}", rules.name()));
        }
        let piece = |square: Square| match squares.binary_search(&square) {
            Ok(at) if is_playable(&square) => {
                self.cells[at].map_or(Piece::Empty, |colour| Piece::Disc(colour.seat(rules)))
            }
            _ => Piece::Unplayable,
        };
        let turn = settings.turn.order.iter().position(|&seat| seat == self.to_move.seat(rules));
        Ok(State::arrange(rules, piece, turn.unwrap_or(0), &[]))
    }
}
