//! A board in ASCII.

use std::fmt;

use super::blocks::TEXT_WIDTH;
use super::special::Special;
use super::{Layout, Matrix, Paint};
use crate::engine::{GridKind, Piece, Ply, Rules, Square, State, Turn};
use crate::support::host::shows_colour;

/// A board with marks: `+` a legal move, `[B]` the last move, `(B)` a disc that changed.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    rules: Rules,
    cells: Matrix<Face>,
    specials: Vec<Special>,
    is_coloured: bool,
    least_width: usize,
    is_tight: bool,
}

#[derive(Clone, Debug)]
struct Face {
    piece: Piece,
    mark: Option<Mark>,
    label: Option<String>,
    paint: Option<Paint>,
    /// Its kind among the diagram's special squares.
    special: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Mark {
    Legal,
    Last,
    Changed,
    /// Both `Legal` and `Changed`.
    Disputed,
}

const MARK_WIDTH: usize = 3;
/// A wider board has no room in a terminal for a sign beside a disc in brackets.
const MOST_ROOMY_COLUMNS: usize = 19;

impl Diagram {
    pub(crate) fn of(state: &State) -> Diagram {
        Diagram::new(state.rules(), |square| state.piece(square))
    }

    /// The board of `rules`, with `piece` saying what stands on each square.
    pub(crate) fn new(rules: &Rules, piece: impl Fn(Square) -> Piece) -> Diagram {
        let cell = |square| Face {
            piece: piece(square),
            mark: None,
            label: None,
            paint: None,
            special: None,
        };
        let cells = Matrix::from_fn(rules.width(), rules.height(), cell);
        Diagram {
            rules: rules.clone(),
            cells,
            specials: Vec::new(),
            is_coloured: false,
            least_width: MARK_WIDTH,
            is_tight: false,
        }
    }

    /// Marks the squares with `+`. A hex grid, whose columns slant, names them instead.
    pub(crate) fn legal(self, moves: &[Turn]) -> Diagram {
        self.mark(moves.iter().filter_map(|legal| legal.square()), Mark::Legal)
    }

    /// Puts the move's square in `[ ]`.
    pub(crate) fn last_move(self, played: Turn) -> Diagram {
        self.mark(played.square(), Mark::Last)
    }

    /// Puts flipped or differing squares in `( )`.
    pub(crate) fn changed(self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.mark(squares, Mark::Changed)
    }

    /// Marks a move and its flips, if there is one.
    pub(crate) fn after(self, ply: Option<&Ply>) -> Diagram {
        match ply {
            Some(ply) => self.last_move(ply.played).changed(ply.flipped.iter().copied()),
            None => self,
        }
    }

    /// Gives each square that the rules single out a sign, whatever else it shows. Snapshots are
    /// drawn without.
    pub(crate) fn special_squares(mut self) -> Diagram {
        self.specials = Special::all(self.rules.settings());
        for (index, special) in self.specials.iter().enumerate() {
            for &square in &special.squares {
                let cell = &mut self.cells[square];
                cell.special = (cell.piece != Piece::Unplayable).then_some(index);
            }
        }
        self
    }

    /// Writes short ASCII texts in place of what the squares hold. All squares widen to fit.
    pub(crate) fn labels(mut self, labels: impl IntoIterator<Item = (Square, String)>) -> Diagram {
        for (square, label) in labels {
            if let Some(cell) = self.cells.get_mut(square) {
                cell.label = Some(label);
            }
        }
        self
    }

    /// Gives squares other colours than those of what they hold.
    pub(crate) fn painted(mut self, paints: impl IntoIterator<Item = (Square, Paint)>) -> Diagram {
        paints.into_iter().for_each(|(square, paint)| self.cells[square].paint = Some(paint));
        self
    }

    /// Adds colour codes if standard output shows them.
    pub(crate) fn coloured(self) -> Diagram {
        Diagram { is_coloured: shows_colour(), ..self }
    }

    /// Closes the gap after the row numbers, so that three boards of 8x8 fit across a terminal.
    pub(crate) fn tight(self) -> Diagram {
        Diagram { is_tight: true, ..self }
    }

    /// Narrows a square grid, which leaves no room for marks.
    pub(crate) fn small(self) -> Diagram {
        Diagram { least_width: if self.is_hex() { MARK_WIDTH } else { 2 }, ..self }
    }

    fn mark(mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) -> Diagram {
        for square in squares {
            if let Some(cell) = self.cells.get_mut(square) {
                let is_both = (cell.mark, mark) == (Some(Mark::Legal), Mark::Changed);
                cell.mark = Some(if is_both { Mark::Disputed } else { mark });
            }
        }
        self
    }

    /// What the signs on this board mean; empty if it has only discs and empty squares.
    pub(crate) fn legend(&self) -> String {
        let blank = &self.rules.settings().board.blank;
        let cells = || self.cells.iter().filter(|(at, _)| !blank.contains(at)).map(|(_, it)| it);
        let has = |mark: Mark| cells().any(|cell| cell.mark == Some(mark) && cell.label.is_none());
        let holds = |piece: Piece| cells().any(|cell| cell.piece == piece);
        let fades = cells().any(|it| (it.mark, it.piece) == (Some(Mark::Changed), Piece::Neutral));
        let signs = [
            (has(Mark::Legal) && !self.is_hex() || has(Mark::Disputed), "+ legal move"),
            (has(Mark::Last), "[ ] last move"),
            (has(Mark::Changed), if fades { "( ) changed" } else { "( ) flipped" }),
            (holds(Piece::Unplayable), "* unplayable"),
            (holds(Piece::Neutral), "N neutral"),
        ];
        let shown: Vec<&str> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
        let marks = (!shown.is_empty()).then(|| shown.join("   "));
        let mut lines: Vec<String> = Vec::new();
        for entry in self.special_legend() {
            match lines.last_mut().filter(|line| line.len() + 3 + entry.len() <= TEXT_WIDTH) {
                Some(line) => *line += &format!("   {entry}"),
                None => lines.push(entry),
            }
        }
        marks.into_iter().chain(lines).collect::<Vec<String>>().join("\n")
    }

    /// Each sign of a special square with its meaning, such as `d dock: worth 3`.
    pub(crate) fn special_legend(&self) -> Vec<String> {
        let (shown, rest) = Special::explained(&self.specials);
        shown.iter().map(|it| format!("{} {}", it.sign, it.meaning)).chain(rest).collect()
    }

    /// The picture. No line ends in a space, unless it is coloured.
    pub(crate) fn lines(&self) -> Vec<String> {
        let width = self.cell_width();
        let board = &self.rules.settings().board;
        let layout = if self.is_tight {
            Layout::with_gap(board, width, 1, false)
        } else {
            Layout::new(board, width, 1)
        };
        let squares = layout.squares.iter().map(|&(square, spot)| {
            let text = self.padded(square, width);
            (spot, text, self.is_coloured.then(|| self.paint(square)))
        });
        let coordinates = layout.letters.iter().chain(&layout.numbers);
        let mut parts: Vec<_> =
            coordinates.map(|(text, spot)| (*spot, text.clone(), None)).chain(squares).collect();
        parts.sort_by_key(|&((x, y), ..)| (y, x));
        let mut lines: Vec<(String, usize)> = Vec::new();
        for ((x, y), text, paint) in parts {
            lines.resize(y + 1, Default::default());
            let (line, used) = &mut lines[y];
            let style = paint.map(Paint::style).unwrap_or_default();
            line.push_str(&format!(
                "{}{style}{text}{style:#}",
                " ".repeat(x.saturating_sub(*used))
            ));
            *used = x.max(*used) + text.len();
        }
        lines.iter().map(|(line, _)| line.trim_end().to_owned()).collect()
    }

    fn is_hex(&self) -> bool {
        self.rules.settings().board.grid == GridKind::Hex
    }

    fn cell_width(&self) -> usize {
        let has_room = !self.specials.is_empty() && self.rules.width() <= MOST_ROOMY_COLUMNS;
        let labels = self.cells.iter().filter(|(_, cell)| cell.label.is_some());
        let labels = labels.map(|(at, _)| self.text(at).len() + 1);
        // Squares keep their width through a game, whichever of them are empty.
        let worths = self.specials.iter().map(|special| special.label().len() + 1);
        let width = labels.chain(worths).fold(self.least_width + usize::from(has_room), usize::max);
        if self.is_hex() { width.next_multiple_of(2) } else { width }
    }

    /// The text of a square in the middle of `width` characters, and its sign right after it.
    fn padded(&self, square: Square, width: usize) -> String {
        let mut text = format!("{:^width$}", self.text(square));
        if let Some(sign) = self.sign(square) {
            // Where there is no room, it takes the place of a closing bracket.
            let at = text.trim_end().len().min(width - 1);
            text.replace_range(at..=at, &sign.to_string());
        }
        text
    }

    /// The sign of a special square whose [`Diagram::text`] is taken up by a disc or a mark.
    pub(crate) fn sign(&self, square: Square) -> Option<char> {
        let cell = &self.cells[square];
        let is_taken_up = cell.piece != Piece::Empty || cell.mark.is_some();
        Some(self.specials[cell.special.filter(|_| is_taken_up && cell.label.is_none())?].sign)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn piece(&self, square: Square) -> Piece {
        self.cells[square].piece
    }

    /// What a square shows, without padding.
    pub(crate) fn text(&self, square: Square) -> String {
        let cell = &self.cells[square];
        let letter = self.rules.settings().letter(cell.piece);
        let face = cell.label.clone().unwrap_or_else(|| match cell.mark {
            Some(Mark::Legal) if self.is_hex() => square.to_string(),
            Some(Mark::Legal | Mark::Disputed) => "+".into(),
            None if let (Piece::Empty, Some(index)) = (cell.piece, cell.special) => {
                self.specials[index].label()
            }
            _ => letter.into(),
        });
        match cell.mark {
            Some(Mark::Last) => format!("[{face}]"),
            Some(Mark::Changed | Mark::Disputed) => format!("({face})"),
            _ => face,
        }
    }

    pub(crate) fn paint(&self, square: Square) -> Paint {
        match &self.cells[square] {
            Face { paint: Some(paint), .. } => *paint,
            Face { mark: Some(Mark::Legal | Mark::Disputed), .. } => Paint::LEGAL,
            cell => Paint::of(&self.rules, cell.piece),
        }
    }
}

/// The lines, with no line break after the last.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}
