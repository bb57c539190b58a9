//! Edits to the start's discs and to the board.

use std::collections::{BTreeMap, BTreeSet};

use super::{Editor, Setting};
use crate::engine::{Piece, Rules, Seat, Square};
use crate::support::text::listed;
use crate::variant::{inline_table, square_list};

const FARTHEST_SHIFT: isize = 2;

impl Editor<'_> {
    fn discs_under(&self, settings: &[Setting]) -> Option<BTreeMap<Square, Piece>> {
        let rules: Rules = self.with(settings)?;
        Some(rules.settings().starts[self.options.start].discs.clone())
    }

    pub(super) fn shifts(&self) -> Vec<(Setting, String)> {
        let steps = || -FARTHEST_SHIFT..=FARTHEST_SHIFT;
        let mut shifts: Vec<[isize; 2]> =
            steps().flat_map(|right| steps().map(move |down| [right, down])).collect();
        shifts.sort_by_key(|[right, down]| right * right + down * down);
        let shifted = |[right, down]: [isize; 2]| {
            let way = |by: isize, [less, more]: [&str; 2]| {
                (by != 0).then(|| format!("{} {}", by.abs(), if by < 0 { less } else { more }))
            };
            let ways = [way(right, ["left", "right"]), way(down, ["up", "down"])];
            let words = match listed(ways.into_iter().flatten(), "and") {
                none if none.is_empty() => "the start's discs stand in the middle".to_owned(),
                ways => format!("the start's discs stand {ways} from the middle"),
            };
            (self.of_start("shift", format!("[{right}, {down}]")), words)
        };
        shifts.into_iter().map(shifted).collect()
    }

    /// Another pattern, or one disc more or less.
    pub(super) fn discs(&mut self) -> Vec<(Setting, String)> {
        let Some(drawn) = self.discs_under(&[self.of_start("discs", "{}")]) else {
            return Vec::new();
        };
        let mut listed = self.start.discs.clone();
        listed.retain(|square, _| !drawn.contains_key(square));
        let empty = self.empty_squares();
        let extra = |seat: Seat| empty.iter().map(move |&square| (square, Some(seat)));
        let fewer = listed.keys().map(|&square| (square, None));
        let changed = |(square, seat): (Square, Option<Seat>)| {
            let mut discs = listed.clone();
            let words = if let Some(seat) = seat {
                discs.insert(square, Piece::Disc(seat));
                format!("{} begins with a disc on {square}", self.name(seat))
            } else {
                discs.remove(&square);
                format!("the start has no disc on {square}")
            };
            (self.of_start("discs", self.by_letter(&discs)), words)
        };
        let changes = fewer.chain(extra(self.trailer)).chain(extra(self.leader)).map(changed);
        self.patterns(&drawn).into_iter().chain(changes).collect()
    }

    fn by_letter(&self, discs: &BTreeMap<Square, Piece>) -> String {
        let mut squares: BTreeMap<String, BTreeSet<Square>> = BTreeMap::new();
        for (&square, &disc) in discs {
            squares.entry(self.rules.settings().letter(disc).into()).or_default().insert(square);
        }
        inline_table(squares.into_iter().map(|(letter, squares)| (letter, square_list(&squares))))
    }

    /// The other ways to lay two discs each in a square, if that is what the start draws.
    fn patterns(&self, drawn: &BTreeMap<Square, Piece>) -> Vec<(Setting, String)> {
        let &[one, other] = self.rules.seats() else { return Vec::new() };
        if drawn.len() != 4
            || self
                .discs_under(&[self.of_start("pattern", "\"\"")])
                .is_none_or(|rest| drawn.keys().any(|it| rest.contains_key(it)))
        {
            return Vec::new();
        }
        let [one, other] = [one, other].map(|seat| self.rules.letter(seat));
        let rows = [[one, one, other, other], [other, other, one, one], [one, other, other, one]];
        let pattern = |[a, b, c, d]: [char; 4]| {
            let words = format!("the start is {a}{b} over {c}{d}");
            (self.of_start("pattern", format!("\"{a}{b}\\n{c}{d}\"")), words)
        };
        rows.map(pattern).to_vec()
    }

    pub(super) fn larger_boards(&self) -> Vec<(Setting, String)> {
        let (width, height) = (self.rules.width(), self.rules.height());
        let board = |key: &str, value: usize, [width, height]: [usize; 2]| {
            (Setting::new("board", key, value), format!("a board of {width}x{height}"))
        };
        let squares = (width + 1..=width + 4).filter(|_| width == height);
        let oblongs = (1..=2).flat_map(|more| {
            let (wider, taller) = (width + more, height + more);
            [board("width", wider, [wider, height]), board("height", taller, [width, taller])]
        });
        squares.map(|size| board("size", size, [size; 2])).chain(oblongs).collect()
    }

    /// In a drawn order, as nothing says which will do.
    fn empty_squares(&mut self) -> Vec<Square> {
        self.shuffled(self.rules.lay_out(self.start).squares_with(Piece::Empty).collect())
    }

    /// One square more or less. Those that a map or a shape takes out stay out.
    pub(super) fn squares(&mut self) -> Vec<(Setting, String)> {
        let unplayable = |squares| Setting::new("board", "unplayable", square_list(&squares));
        let Some(drawn) = self.with(&[unplayable(BTreeSet::new())]) else { return Vec::new() };
        let listed = &self.rules.settings().board.unplayable - &drawn.settings().board.unplayable;
        let toggled = |square: Square| {
            let becomes = if listed.contains(&square) { "playable" } else { "unplayable" };
            (unplayable(&listed ^ &BTreeSet::from([square])), format!("{square} is {becomes}"))
        };
        let holes = self.shuffled(listed.iter().copied().collect());
        holes.into_iter().chain(self.empty_squares()).map(toggled).collect()
    }
}
