//! A variant as plain data: every key resolved, nothing inherited, nothing left to check.
//!
//! Sets are ordered and defaults are filled in, so two files that say the same thing give equal
//! settings. The variant format's page in the manual says what each field means.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Dice, Direction, Formula, Move, Piece, Points, Rule, Seat, Source, Square};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) about: Option<String>,
    /// The author's own paragraphs for the rulebook. Like `about`, they are no rule.
    pub(crate) notes: Option<String>,
    pub(crate) board: BoardRules,
    pub(crate) seats: Vec<SeatRules>,
    /// At least one; the first is the default.
    pub(crate) starts: Vec<Start>,
    /// The common rules, like those up to `win`. A turn is governed by [`Settings::of`] its mover.
    pub(crate) flip: FlipRules,
    pub(crate) place: PlaceRules,
    pub(crate) movement: MoveRules,
    pub(crate) win: WinRules,
    /// Only the playing seats whose rules are not the common ones.
    pub(crate) own: BTreeMap<Seat, OwnRules>,
    pub(crate) turn: TurnRules,
    pub(crate) score: ScoreRules,
    /// Each mark's first squares. Formulas know a mark by its place here.
    pub(crate) marks: BTreeMap<String, BTreeSet<Square>>,
    pub(crate) rules: Vec<Rule>,
    /// The author's names for formulas. Like regions, they have no bearing on play.
    pub(crate) define: BTreeMap<String, Source>,
}

/// `[for.LETTER]`, with the common value in each key that it leaves out.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct OwnRules {
    pub(crate) flip: FlipRules,
    pub(crate) place: PlaceRules,
    pub(crate) movement: MoveRules,
    pub(crate) win: WinRules,
}

/// The rules that govern one seat's turns.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct SeatView<'a> {
    pub(crate) flip: &'a FlipRules,
    pub(crate) place: &'a PlaceRules,
    pub(crate) movement: &'a MoveRules,
    pub(crate) win: &'a WinRules,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct BoardRules {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) unplayable: BTreeSet<Square>,
    /// The unplayable squares that are drawn blank.
    pub(crate) blank: BTreeSet<Square>,
    pub(crate) grid: GridKind,
    pub(crate) wrap: Wrap,
    /// A line that ends on its first square is a loop.
    pub(crate) extra_lines: Vec<Vec<Square>>,
    /// The author's names for sets of squares. They have no bearing on play.
    pub(crate) regions: BTreeMap<String, BTreeSet<Square>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum GridKind {
    #[default]
    Square,
    Hex,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Wrap {
    #[default]
    None,
    Horizontal,
    Vertical,
    Both,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct SeatRules {
    pub(crate) name: String,
    pub(crate) disc: char,
    pub(crate) plays: bool,
    /// Seats that have the same name here are one side.
    pub(crate) team: Option<String>,
    /// Without one, a view goes by the seat's name and place.
    pub(crate) colour: Option<Rgb>,
}

/// A colour's red, green and blue.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

/// Writes `#c0392b`.
impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Start {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) group: Option<String>,
    /// The discs of the map, the pattern and the `discs` key together.
    pub(crate) discs: BTreeMap<Square, Piece>,
    pub(crate) to_move: Seat,
    /// The seed draws one, if there are several. None is empty if it is the only one.
    pub(crate) openings: Vec<Vec<Move>>,
    pub(crate) random_unplayable: usize,
    pub(crate) random_moves: usize,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct FlipRules {
    pub(crate) by: FlipBy,
    pub(crate) directions: BTreeSet<Direction>,
    pub(crate) min_run: usize,
    pub(crate) max_run: Option<usize>,
    pub(crate) across_unplayable: bool,
    pub(crate) ring_closes: bool,
    pub(crate) mixed_runs: bool,
    pub(crate) locked: BTreeSet<Square>,
    /// The marks whose squares are locked too, by their places among the variant's.
    pub(crate) locked_marks: BTreeSet<usize>,
    pub(crate) effect: Effect,
    pub(crate) chain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum FlipBy {
    #[default]
    Sandwich,
    Contact,
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Effect {
    #[default]
    Capture,
    Fade,
    Remove,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct PlaceRules {
    pub(crate) rule: PlaceRule,
    pub(crate) opening_zone: BTreeSet<Square>,
    pub(crate) supply: Option<usize>,
    pub(crate) gravity: bool,
    pub(crate) touch: Option<Whose>,
    pub(crate) avoid: Option<Whose>,
    pub(crate) neighbours: BTreeSet<Direction>,
    pub(crate) only: Option<Formula>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Whose {
    Own,
    Rival,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct MoveRules {
    /// Distances, each from 1 to 4.
    pub(crate) jump: BTreeSet<usize>,
    pub(crate) slide: BTreeSet<Direction>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct WinRules {
    pub(crate) line: Option<usize>,
    pub(crate) exact: bool,
    /// With each direction, its opposite.
    pub(crate) directions: BTreeSet<Direction>,
    pub(crate) captures: Option<usize>,
    /// As named, so some may be unplayable.
    pub(crate) hold: BTreeSet<Square>,
    /// Without one, all that are playable.
    pub(crate) hold_count: Option<usize>,
    pub(crate) wipe_out: bool,
    pub(crate) losing_line: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum PlaceRule {
    #[default]
    MustFlip,
    Adjacent,
    FlipElseAdjacent,
    Anywhere,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct TurnRules {
    pub(crate) order: Vec<Seat>,
    pub(crate) stuck: Stuck,
    pub(crate) swap: bool,
    pub(crate) quiet_limit: usize,
    pub(crate) limit: Option<usize>,
    pub(crate) at_limit: AtLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum AtLimit {
    #[default]
    Score,
    Draw,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Stuck {
    #[default]
    Pass,
    End,
    Lose,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct ScoreRules {
    pub(crate) winner: Winner,
    /// Only the squares that do not count 1.
    pub(crate) values: BTreeMap<Square, i32>,
    /// Only the seats that have any.
    pub(crate) komi: BTreeMap<Seat, Points>,
    pub(crate) empties: Empties,
    pub(crate) count: Option<Formula>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Winner {
    #[default]
    Most,
    Fewest,
    Nobody,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Empties {
    #[default]
    Nobody,
    Winner,
    Leader,
}

impl Settings {
    /// The seats that move, score and win, in seat order.
    pub(crate) fn playing_seats(&self) -> impl Iterator<Item = Seat> + '_ {
        (0..self.seats.len()).filter(|&index| self.seats[index].plays).map(Seat::new)
    }

    /// The rules of a seat's turns: its own, or else the common ones.
    pub(crate) fn of(&self, seat: Seat) -> SeatView<'_> {
        self.own.get(&seat).map_or_else(|| self.common(), OwnRules::view)
    }

    pub(crate) fn common(&self) -> SeatView<'_> {
        SeatView { flip: &self.flip, place: &self.place, movement: &self.movement, win: &self.win }
    }

    /// These rules under the name, the words and the starts of others, to compare the rest.
    pub(crate) fn worded_as(&self, other: &Settings) -> Settings {
        let (name, about, starts) = (other.name.clone(), other.about.clone(), other.starts.clone());
        Settings {
            name,
            about,
            starts,
            notes: other.notes.clone(),
            define: other.define.clone(),
            ..self.clone()
        }
    }

    /// Every formula that bears on play.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let placing = self.playing_seats().filter_map(|seat| self.of(seat).place.only.as_ref());
        placing.chain(&self.score.count).chain(self.rules.iter().flat_map(Rule::formulas))
    }

    /// Whether the author has written any rule of their own.
    pub(crate) fn has_formulas(&self) -> bool {
        !self.rules.is_empty() || !self.marks.is_empty() || self.formulas().next().is_some()
    }

    pub(crate) fn mark_name(&self, mark: usize) -> &str {
        self.marks.keys().nth(mark).map_or("", String::as_str)
    }

    /// The letter for a piece in a save or a picture.
    pub(crate) fn letter(&self, piece: Piece) -> char {
        match piece {
            Piece::Empty => '.',
            Piece::Unplayable => Piece::UNPLAYABLE,
            Piece::Neutral => 'N',
            Piece::Disc(seat) => self.seats[seat.index()].disc,
        }
    }
}

impl OwnRules {
    pub(crate) fn view(&self) -> SeatView<'_> {
        SeatView { flip: &self.flip, place: &self.place, movement: &self.movement, win: &self.win }
    }
}

impl BoardRules {
    /// Every square, playable or not, in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        Square::all(self.width, self.height)
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height
    }

    /// The next square in a direction, across the edge if the board wraps there.
    pub(crate) fn step(&self, from: Square, direction: Direction) -> Option<Square> {
        let along = |at: usize, by: isize, size: usize, wraps: bool| {
            let to = at as isize + by;
            (wraps || (0..size as isize).contains(&to))
                .then(|| to.rem_euclid(size as isize) as usize)
        };
        let (right, down) = direction.offset();
        let joins_sides = matches!(self.wrap, Wrap::Horizontal | Wrap::Both);
        let joins_ends = matches!(self.wrap, Wrap::Vertical | Wrap::Both);
        Square::new(
            along(from.column(), right, self.width, joins_sides)?,
            along(from.row(), down, self.height, joins_ends)?,
        )
    }
}

impl GridKind {
    /// The directions in which a square has neighbours.
    pub(crate) fn directions(self) -> impl Iterator<Item = Direction> {
        let exists = move |direction: &Direction| {
            self == GridKind::Square || !matches!(direction, Direction::Nw | Direction::Se)
        };
        Direction::ALL.into_iter().filter(exists)
    }
}

impl Start {
    /// The same start with more moves after each of its openings.
    #[cfg(feature = "cli")]
    pub(crate) fn followed_by(&self, moves: &[Move]) -> Start {
        let mut start = self.clone();
        if start.openings.is_empty() && !moves.is_empty() {
            start.openings.push(Vec::new());
        }
        start.openings.iter_mut().for_each(|opening| opening.extend(moves));
        start
    }

    /// The index of the opening that a game has.
    pub(crate) fn draw_opening(&self, dice: &mut Dice) -> usize {
        if self.openings.len() > 1 { dice.below(self.openings.len()) } else { 0 }
    }

    /// Whether the seed has a say in the position.
    pub(crate) fn is_random(&self) -> bool {
        self.openings.len() > 1 || self.random_unplayable > 0 || self.random_moves > 0
    }
}

impl FlipRules {
    /// Plain Othello's flips on a grid.
    pub(crate) fn plain(grid: GridKind) -> FlipRules {
        FlipRules {
            by: FlipBy::Sandwich,
            directions: grid.directions().collect(),
            min_run: 1,
            max_run: None,
            across_unplayable: false,
            ring_closes: false,
            mixed_runs: true,
            locked: BTreeSet::new(),
            locked_marks: BTreeSet::new(),
            effect: Effect::Capture,
            chain: false,
        }
    }
}

impl PlaceRules {
    /// Plain Othello's placing on a grid.
    pub(crate) fn plain(grid: GridKind) -> PlaceRules {
        PlaceRules {
            rule: PlaceRule::MustFlip,
            opening_zone: BTreeSet::new(),
            supply: None,
            gravity: false,
            touch: None,
            avoid: None,
            neighbours: grid.directions().collect(),
            only: None,
        }
    }
}

impl WinRules {
    /// No goal.
    pub(crate) fn plain(grid: GridKind) -> WinRules {
        WinRules {
            line: None,
            exact: false,
            directions: grid.directions().collect(),
            captures: None,
            hold: BTreeSet::new(),
            hold_count: None,
            wipe_out: false,
            losing_line: None,
        }
    }
}

impl TurnRules {
    pub(crate) const USUAL_QUIET_LIMIT: usize = 100;

    /// Any game ends at this turn, whatever its rules say.
    pub(crate) const MOST_TURNS: usize = 100_000;

    /// The turn at which the game ends, if it lasts so long.
    pub(crate) fn last_turn(&self) -> usize {
        self.limit.unwrap_or(TurnRules::MOST_TURNS)
    }
}

impl SeatView<'_> {
    /// Whether the seat may lift a disc and land it elsewhere.
    pub(crate) fn moves_discs(self) -> bool {
        *self.movement != MoveRules::default()
    }

    /// Whether the seat's flips take discs off the board.
    pub(crate) fn removes_discs(self) -> bool {
        self.flip.effect == Effect::Remove && self.flip.by != FlipBy::None
    }
}
