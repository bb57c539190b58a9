//! The size at which a board is drawn, and where its parts then stand.

use ratatui::layout::{Position, Rect, Size};

use crate::engine::{BoardRules, GridKind, Square};
use crate::render::Layout;

/// From one square to the next, in columns and lines. Each but the last has room for grid lines.
const PITCHES: [(u16, u16); 6] = [(12, 6), (10, 5), (8, 4), (6, 3), (4, 2), (3, 1)];

/// The places of a board's parts at one size.
pub(super) struct BoardPlan {
    pub(super) tiles: Vec<(Square, Rect)>,
    pub(super) labels: Vec<(String, Position)>,
    pub(super) size: Size,
    pub(super) pitch: Size,
    pub(super) is_hex: bool,
    pub(super) has_lines: bool,
    /// The columns and lines of coordinates that stay in place while the rest scrolls.
    pub(super) pinned: Position,
}

impl BoardPlan {
    pub(super) fn fitting(board: &BoardRules, room: Size) -> BoardPlan {
        let fits =
            |plan: &BoardPlan| plan.size.width <= room.width && plan.size.height <= room.height;
        let mut plans = PITCHES.into_iter().map(|pitch| BoardPlan::new(board, pitch));
        plans.find(fits).unwrap_or_else(|| BoardPlan::new(board, PITCHES[PITCHES.len() - 1]))
    }

    fn new(board: &BoardRules, (across, down): (u16, u16)) -> BoardPlan {
        let is_hex = board.grid == GridKind::Hex;
        let across = if is_hex { across.next_multiple_of(2) } else { across };
        let has_lines = !is_hex && down > 1;
        let layout = Layout::new(board, across.into(), down.into());
        let tile = Size::new(across - u16::from(is_hex || has_lines), (down - 1).max(1));
        let at = |(x, y): (usize, usize), shift: bool| {
            Position::new(x as u16, y as u16 + u16::from(shift))
        };
        let tiles: Vec<(Square, Rect)> = layout
            .squares
            .iter()
            .map(|&(square, spot)| (square, (at(spot, has_lines), tile).into()))
            .collect();
        let letters = layout.letters.into_iter().filter(|(_, spot)| is_hex || spot.1 == 0);
        let numbers = layout.numbers.into_iter().map(|(text, spot)| (text, at(spot, has_lines)));
        let labels: Vec<(String, Position)> =
            letters.map(|(text, spot)| (text, at(spot, false))).chain(numbers).collect();
        let written = labels.iter().map(|(text, at)| Rect::new(at.x, at.y, text.len() as u16, 1));
        let ruled = tiles.iter().map(|&(_, it)| if has_lines { ruled(it) } else { it });
        let size = written.chain(ruled).fold(Rect::ZERO, Rect::union).as_size();
        let margin = board.height.to_string().len() as u16;
        let pinned = if is_hex { Position::ORIGIN } else { Position::new(margin, 1) };
        BoardPlan { tiles, labels, size, pitch: Size::new(across, down), is_hex, has_lines, pinned }
    }
}

/// A tile with the lines around it.
pub(super) fn ruled(tile: Rect) -> Rect {
    Rect::new(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2)
}
