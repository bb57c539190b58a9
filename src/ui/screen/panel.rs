//! The column beside the board: players, moves, rules and the key to the marks.

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use textwrap::core::display_width;

use super::board_view::BoardView;
use super::frame::Pen;
use crate::engine::{Piece, Rules};
use crate::game::Board;
use crate::render::{Paint, tallies};
use crate::ui::request::lets_discs_move;
use crate::ui::wording::standing;

/// Leaves room for 16x16 in 80 columns.
const NARROWEST: u16 = 27;
const WIDEST: u16 = 56;
const GUTTER: u16 = 2;

/// The places of the board and of the column, together in the middle of `body`.
pub(super) fn beside_board(rules: &Rules, body: Rect) -> (Rect, Rect) {
    let room = Size::new(body.width.saturating_sub(NARROWEST + GUTTER), body.height);
    let size = BoardView::size(&rules.settings().board, room);
    let widths = [Constraint::Length(size.width), Constraint::Max(WIDEST)];
    let [board, column] = Layout::horizontal(widths).spacing(GUTTER).flex(Flex::Center).areas(body);
    (Rect { height: size.height, ..board }, column)
}

/// Splits off the top `height` lines of `area`, and a blank one under them.
pub(super) fn take(area: &mut Rect, height: u16) -> Rect {
    let [top, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).spacing(1).areas(*area);
    *area = rest;
    top
}

/// A line for each player, with `>` for the one to move, and the other counts. Takes its lines from `column`.
pub(super) fn players(pen: &mut Pen, board: &Board, column: &mut Rect) {
    let rules = board.rules();
    take(column, 0);
    let tallies = tallies(board.state()).join("\n");
    let mut tallies = textwrap::wrap(&tallies, usize::from(column.width.max(1)));
    tallies.retain(|line| !line.is_empty());
    let mut lines = take(column, (rules.seats().len() + tallies.len()) as u16).rows();
    for (&seat, line) in rules.seats().iter().zip(lines.by_ref()) {
        let is_due = board.to_move() == Some(seat);
        let disc = format!(" {} ", rules.letter(seat));
        let disc = Span::styled(disc, pen.style(Paint::of(rules, Piece::Disc(seat))));
        let parts = vec![
            Span::raw(if is_due { ">" } else { " " }),
            disc,
            Span::raw(format!(" {}", board.player(seat))),
        ];
        let score = format!(" {}", standing(board.state(), seat));
        let widths = [
            Constraint::Max(NARROWEST - 4),
            Constraint::Length(display_width(&score).max(4) as u16),
        ];
        let [name_place, score_place] = Layout::horizontal(widths).areas(line);
        pen.draw(if is_due { Line::from(parts).bold() } else { Line::from(parts) }, name_place);
        pen.draw(Line::from(score).bold().right_aligned(), score_place);
    }
    tallies.iter().zip(lines).for_each(|(tally, line)| pen.draw(&**tally, line));
}

/// The latest moves that fit, in reading order.
pub(super) fn moves(pen: &mut Pen, board: &Board, area: Rect) {
    let (rules, plies) = (board.rules(), board.history().plies());
    let longest_square = 1 + rules.height().to_string().len();
    let width = if lets_discs_move(rules) { 2 * longest_square + 2 } else { 5 };
    let digits = plies.len().to_string().len().max(3);
    let entry = |at: usize| {
        let (letter, played) = (rules.letter(plies[at].seat), plies[at].played);
        format!("{:>digits$}. {letter} {played:<width$}", at + 1)
    };
    let abreast = (usize::from(area.width) / (digits + 4 + width) / 2 * 2).max(1);
    let rows = plies.len().div_ceil(abreast);
    let hidden = rows.saturating_sub(usize::from(area.height.saturating_sub(1)));
    let row = |row: usize| (row * abreast..plies.len()).take(abreast).map(entry).collect();
    titled(pen, "Moves", (hidden..rows).map(row), area);
}

/// As much of a text as fits under its heading, with `...` if there is more.
pub(super) fn prose(pen: &mut Pen, heading: &str, text: &str, area: Rect) {
    let mut lines = textwrap::wrap(text, usize::from(area.width));
    let room = usize::from(area.height.saturating_sub(1));
    if lines.len() > room && room > 0 {
        let last = textwrap::wrap(&lines[room - 1], usize::from(area.width.saturating_sub(4)));
        lines[room - 1] = format!("{} ...", last[0]).into();
    }
    titled(pen, heading, lines.into_iter().map(String::from), area);
}

pub(super) fn titled(
    pen: &mut Pen,
    heading: &str,
    lines: impl Iterator<Item = String>,
    area: Rect,
) {
    let lines = [Line::from(heading).bold()].into_iter().chain(lines.map(Line::from));
    lines.zip(area.rows()).for_each(|(line, place)| pen.draw(line, place));
}
