//! A board as large as the window allows, which scrolls when even the smallest is too large.

use ratatui::layout::{Position, Rect, Size};

use super::frame::Pen;
use super::input::{Clickable, Input};
use super::painting::{BoardScene, paint};
use super::plan::BoardPlan;
use crate::engine::{BoardRules, Square};

#[derive(Default)]
pub(super) struct BoardView {
    scroll: Position,
    /// The board is scrolled to its focus only when that or the window changes.
    followed: Option<(Square, Size)>,
}

impl BoardView {
    /// The size that [`BoardView::draw`] would take of `room`.
    pub(super) fn size(board: &BoardRules, room: Size) -> Size {
        let size = BoardPlan::fitting(board, room).size;
        Size::new(size.width.min(room.width), size.height.min(room.height))
    }

    pub(super) fn scroll_by(&mut self, right: isize, down: isize) {
        self.scroll.x = self.scroll.x.saturating_add_signed(4 * right as i16);
        self.scroll.y = self.scroll.y.saturating_add_signed(down as i16);
    }

    pub(super) fn draw(&mut self, pen: &mut Pen, scene: &BoardScene, area: Rect) {
        let plan = BoardPlan::fitting(&scene.diagram.rules().settings().board, area.as_size());
        self.follow(&plan, scene.focus, area.as_size());
        let picture = paint(pen, &plan, scene);
        let source = |at: u16, pinned: u16, scroll: u16| if at < pinned { at } else { at + scroll };
        for spot in Rect::from((Position::ORIGIN, area.as_size())).positions() {
            let x = source(spot.x, plan.pinned.x, self.scroll.x);
            if let Some(cell) = picture.cell((x, source(spot.y, plan.pinned.y, self.scroll.y))) {
                pen.buffer[(area.x + spot.x, area.y + spot.y)] = cell.clone();
            }
        }
        let sight = self.sight(&plan, area.as_size());
        for &(square, tile) in &plan.tiles {
            // The gaps to the right and below belong to the square, so that no click is lost.
            let seen = Rect::from((tile.as_position(), plan.pitch)).intersection(sight);
            if !seen.is_empty() {
                let (x, y) = (area.x + seen.x - self.scroll.x, area.y + seen.y - self.scroll.y);
                pen.hotspots.add(Rect { x, y, ..seen }, Input::Click(Clickable::Square(square)));
            }
        }
        self.point_at_the_rest(pen, &plan, area);
    }

    /// The part of the plan that shows, less the pinned coordinates.
    fn sight(&self, plan: &BoardPlan, room: Size) -> Rect {
        let Position { x, y } = plan.pinned;
        let (width, height) = (room.width.saturating_sub(x), room.height.saturating_sub(y));
        Rect::new(x + self.scroll.x, y + self.scroll.y, width, height)
    }

    fn follow(&mut self, plan: &BoardPlan, focus: Option<Square>, room: Size) {
        let middle = plan.tiles.get(plan.tiles.len() / 2).map(|tile| tile.0);
        let focus = focus.or(self.followed.map(|it| it.0)).or(middle);
        let tile = plan.tiles.iter().find(|tile| Some(tile.0) == focus);
        if let Some(&(square, tile)) = tile
            && self.followed != Some((square, room))
        {
            // A board that is drawn for the first time has nothing in sight yet.
            let is_new = self.followed.replace((square, room)).is_none();
            let sight = if is_new { Rect::ZERO } else { self.sight(plan, room) };
            if tile.x < sight.x || tile.right() > sight.right() {
                self.scroll.x = tile.x.saturating_sub(room.width / 2);
            }
            if tile.y < sight.y || tile.bottom() > sight.bottom() {
                self.scroll.y = tile.y.saturating_sub(room.height / 2);
            }
        }
        // Whole squares stand next to the row numbers.
        let whole = self.scroll.x.next_multiple_of(plan.pitch.width);
        self.scroll.x = whole.min(plan.size.width.saturating_sub(room.width));
        self.scroll.y = self.scroll.y.min(plan.size.height.saturating_sub(room.height));
    }

    /// An arrow in the gutter to the right for each side on which there is more, to click on.
    fn point_at_the_rest(&self, pen: &mut Pen, plan: &BoardPlan, area: Rect) {
        let arrows = [
            (self.scroll.y > 0, "▲", (0, -4)),
            (self.scroll.x > 0, "◀", (-4, 0)),
            (self.scroll.x + area.width < plan.size.width, "▶", (4, 0)),
            (self.scroll.y + area.height < plan.size.height, "▼", (0, 4)),
        ];
        let lines = [1, area.height / 2, area.height / 2 + 1, area.height.saturating_sub(1)];
        for ((_, arrow, (right, down)), line) in arrows.into_iter().zip(lines).filter(|it| it.0.0) {
            let place = Rect::new(area.right(), area.y + line, 2, 1);
            pen.draw(arrow, place);
            pen.hotspots.add(place, Input::Wheel(right, down));
        }
    }
}
