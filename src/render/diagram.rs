//! A board in ASCII.

use std::fmt;

use super::blocks::TEXT_WIDTH;
#[cfg(feature = "cli")]
use super::landings;
use super::marks::{Access, Mark};
use super::special::Special;
use super::{Layout, Matrix, Paint};
use crate::engine::{GridKind, Move, Piece, Ply, Rules, Square, State};
use crate::support::host::shows_colour;

/// A board with marks, such as `+` a legal move, `[B]` the last move and `(B)` a disc that changed.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    rules: Rules,
    cells: Matrix<Face>,
    /// The squares of each of the variant's marks.
    marked: Vec<Vec<Square>>,
    specials: Vec<Special>,
    is_coloured: bool,
    least_width: usize,
    is_tight: bool,
}

#[derive(Clone, Debug)]
struct Face {
    piece: Piece,
    mark: Option<Mark>,
    access: Option<Access>,
    label: Option<String>,
    paint: Option<Paint>,
    /// Its kind among the diagram's special squares.
    special: Option<usize>,
}

const MARK_WIDTH: usize = 3;
const MOST_MARKED: usize = 64;
/// A wider board has no room in a terminal for a sign beside a disc in brackets.
const MOST_ROOMY_COLUMNS: usize = 19;

impl Diagram {
    pub(crate) fn of(state: &State) -> Diagram {
        Diagram::new(state.rules(), |square| state.piece(square)).with_marks_of(state)
    }

    /// Has [`Diagram::special_squares`] show where the variant's marks are in a position.
    pub(crate) fn with_marks_of(self, state: &State) -> Diagram {
        Diagram { marked: state.marks().map(|(_, squares)| squares).collect(), ..self }
    }

    /// A position as a player sees it, with every mark and sign.
    #[cfg(feature = "cli")]
    pub(crate) fn in_play(state: &State, last: Option<&Ply>) -> Diagram {
        Diagram::of(state).after(last).decided(state).offering(&state.board_moves())
    }

    /// [`Diagram::legal`] and [`Diagram::special_squares`] for a player. On a large board where any
    /// empty square will do, marks would only hide the discs.
    pub(crate) fn offering(self, moves: &[Move]) -> Diagram {
        let empty = self.cells.iter().filter(|(_, cell)| cell.piece == Piece::Empty).count();
        let placements = moves.iter().filter(|legal| matches!(legal, Move::Place(_))).count();
        let is_open = placements == empty && empty > MOST_MARKED && !self.is_hex();
        if is_open { self } else { self.legal(moves) }.special_squares()
    }

    /// The board of `rules`, with `piece` saying what stands on each square.
    pub(crate) fn new(rules: &Rules, piece: impl Fn(Square) -> Piece) -> Diagram {
        let cell = |square| Face {
            piece: piece(square),
            mark: None,
            access: None,
            label: None,
            paint: None,
            special: None,
        };
        let cells = Matrix::from_fn(rules.width(), rules.height(), cell);
        Diagram {
            rules: rules.clone(),
            cells,
            marked: Vec::new(),
            specials: Vec::new(),
            is_coloured: false,
            least_width: MARK_WIDTH,
            is_tight: false,
        }
    }

    /// Marks placements with `+`, and other squares that a disc can move to with `~`. A hex grid,
    /// whose columns slant, names the placements instead.
    pub(crate) fn legal(mut self, moves: &[Move]) -> Diagram {
        for legal in moves {
            if let Some(cell) = legal.square().and_then(|square| self.cells.get_mut(square)) {
                let access = if legal.origin().is_some() { Access::Landing } else { Access::Legal };
                cell.access = cell.access.max(Some(access));
            }
        }
        self
    }

    /// Puts a disc in `< >`, and marks as legal only the squares where it can land.
    #[cfg(feature = "cli")]
    pub(crate) fn lifting(mut self, state: &State, from: Square) -> Diagram {
        for square in self.rules.settings().board.squares() {
            self.cells[square].access = None;
        }
        let landings: Vec<Move> = landings(state, from).into_iter().map(Move::Place).collect();
        self.legal(&landings).mark([from], Mark::Lifted)
    }

    /// Puts the move's square in `[ ]`, and the one that its disc has left.
    pub(crate) fn last_move(mut self, played: Move) -> Diagram {
        if let Some(cell) = played.square().and_then(|square| self.cells.get_mut(square)) {
            (cell.mark, cell.access) = (Some(Mark::Last), None);
        }
        self.mark(played.origin(), Mark::Last)
    }

    /// Puts in `{ }` the row or the squares that have ended the game, if any have.
    pub(crate) fn decided(self, state: &State) -> Diagram {
        self.mark(state.deciding_squares(), Mark::Deciding)
    }

    /// Puts a formula's squares in `< >`.
    #[cfg(feature = "cli")]
    pub(crate) fn picked(self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.mark(squares, Mark::Picked)
    }

    /// Puts flipped or differing squares in `( )`.
    pub(crate) fn changed(self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.mark(squares, Mark::Changed)
    }

    /// Marks a move and its flips, if there is one.
    pub(crate) fn after(self, ply: Option<&Ply>) -> Diagram {
        let Some(ply) = ply else { return self };
        let touched = ply.flipped.iter().copied().chain(ply.changed_by_rules(&self.rules));
        let (removed, changed): (Vec<Square>, Vec<Square>) = touched
            .filter(|&at| Some(at) != ply.played.square())
            .partition(|&at| self.piece(at) == Piece::Empty);
        self.last_move(ply.played).changed(changed).mark(removed, Mark::Removed)
    }

    /// Gives each square that the rules single out a sign, whatever else it shows.
    pub(crate) fn special_squares(mut self) -> Diagram {
        self.specials = Special::with_marks(self.rules.settings(), &self.marked);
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
    #[cfg(feature = "cli")]
    pub(crate) fn small(self) -> Diagram {
        Diagram { least_width: if self.is_hex() { MARK_WIDTH } else { 2 }, ..self }
    }

    fn mark(mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) -> Diagram {
        for square in squares {
            if let Some(cell) = self.cells.get_mut(square) {
                cell.mark = Some(mark);
            }
        }
        self
    }

    /// What the signs on this board mean; empty if it has only discs and empty squares.
    pub(crate) fn legend(&self) -> String {
        let blank = &self.rules.settings().board.blank;
        let cells = || self.cells.iter().filter(|(at, _)| !blank.contains(at)).map(|(_, it)| it);
        let bare = || cells().filter(|cell| cell.label.is_none());
        let has = |mark: Mark| bare().any(|cell| cell.mark == Some(mark));
        let holds = |piece: Piece| cells().any(|cell| cell.piece == piece);
        let changed = || bare().filter(|it| it.mark == Some(Mark::Changed) && it.access.is_none());
        let fades = changed().any(|cell| !matches!(cell.piece, Piece::Disc(_) | Piece::Empty));
        let shows_plus =
            |it: &Face| it.access == Some(Access::Legal) && (!self.is_hex() || it.mark.is_some());
        let signs = [
            (has(Mark::Lifted), "< > this disc"),
            (has(Mark::Picked), "< > the formula's squares"),
            (bare().any(shows_plus), "+ legal move"),
            (bare().any(|it| it.access == Some(Access::Landing)), "~ a disc can move here"),
            (has(Mark::Last), "[ ] last move"),
            (changed().next().is_some(), if fades { "( ) changed" } else { "( ) flipped" }),
            (has(Mark::Removed), "( ) removed"),
            (has(Mark::Deciding), "{ } decided the game"),
            (holds(Piece::Unplayable), "* unplayable"),
            (holds(Piece::Neutral), "N neutral"),
        ];
        let marks = signs.iter().filter(|sign| sign.0).map(|sign| sign.1.to_owned());
        [flowed(marks), flowed(self.special_legend())].concat().join("\n")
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
        let labels = labels.map(|(at, _)| self.text(at).len() + 1 + usize::from(has_room));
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

    /// The sign of a special square whose [`Diagram::text`] is taken up by a disc, a mark or a label.
    pub(crate) fn sign(&self, square: Square) -> Option<char> {
        let cell = &self.cells[square];
        let is_taken_up = cell.piece != Piece::Empty
            || cell.mark.is_some()
            || cell.access.is_some()
            || cell.label.is_some();
        Some(self.specials[cell.special.filter(|_| is_taken_up)?].sign)
    }

    #[cfg(feature = "cli")]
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
        let face = cell.label.clone().unwrap_or_else(|| match (cell.access, cell.mark) {
            (Some(Access::Legal), None) if self.is_hex() => square.to_string(),
            (Some(access), _) => access.sign().into(),
            (None, None) if let (Piece::Empty, Some(index)) = (cell.piece, cell.special) => {
                self.specials[index].label()
            }
            _ => letter.into(),
        });
        match cell.mark.map(Mark::brackets) {
            Some([open, close]) => format!("{open}{face}{close}"),
            None => face,
        }
    }

    /// What a square shows inside any brackets, in one character.
    #[cfg(feature = "cli")]
    pub(crate) fn letter(&self, square: Square) -> char {
        let cell = &self.cells[square];
        cell.access.map_or_else(|| self.rules.settings().letter(cell.piece), Access::sign)
    }

    /// Whether the square is that of a lifted disc, or has decided the game.
    #[cfg(feature = "cli")]
    pub(crate) fn stands_out(&self, square: Square) -> bool {
        matches!(self.cells[square].mark, Some(Mark::Lifted | Mark::Deciding))
    }

    pub(crate) fn paint(&self, square: Square) -> Paint {
        let cell = &self.cells[square];
        let mut paint =
            cell.access.map_or_else(|| Paint::of(&self.rules, cell.piece), |_| Paint::LEGAL);
        if cell.special.is_some() && cell.piece == Piece::Empty {
            paint.ground = Paint::SPECIAL_GROUND;
        }
        cell.paint.unwrap_or(paint)
    }
}

/// Entries of a legend, as many to a line as fit.
fn flowed(entries: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut().filter(|line| line.len() + 3 + entry.len() <= TEXT_WIDTH) {
            Some(line) => *line += &format!("   {entry}"),
            None => lines.push(entry),
        }
    }
    lines
}

/// The lines, with no line break after the last.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}
