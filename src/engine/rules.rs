//! A variant that is valid and ready to play, and the positions that it starts from.

use std::fmt;
use std::sync::{Arc, OnceLock};

#[cfg(feature = "cli")]
use super::TurnRules;
use super::{
    Dice, LineError, Logic, Narrowest, Piece, Seat, Settings, Square, Start, State, WIDEST,
};

/// A variant's rules: valid, compiled, and cheap to clone.
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    settings: Settings,
    logic: Logic<WIDEST>,
    narrowest: OnceLock<Narrowest>,
}

/// Why [`Rules::start`] gives no position.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The variant has no start of this id.
    #[error("there is no start {0:?}")]
    Unknown(String),
}

/// Why a start is not valid. The loader refuses such a variant.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadStart {
    #[error("move {} of the opening, {}, is illegal: {}", .0.number, .0.attempt, .0.reason)]
    IllegalOpening(LineError),
    #[error("only {empty} squares are empty")]
    TooFewSquares { empty: usize },
}

impl Rules {
    /// Compiles settings that are known to be valid but for what [`Rules::try_begin`] refuses.
    pub(crate) fn compile(settings: Settings) -> Rules {
        let logic = Logic::new(&settings);
        Rules(Arc::new(Compiled { settings, logic, narrowest: OnceLock::new() }))
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(crate) fn logic(&self) -> &Logic<WIDEST> {
        &self.0.logic
    }

    pub(crate) fn narrowest(&self) -> &Narrowest {
        self.0.narrowest.get_or_init(|| Narrowest::new(self.settings()))
    }

    /// The variant's name, as menus show it.
    pub fn name(&self) -> &str {
        &self.settings().name
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.settings().board.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.settings().board.height
    }

    /// The seats that play, in seat order.
    pub fn seats(&self) -> &[Seat] {
        &self.logic().playing
    }

    /// Whether two seats win and lose together: they are the same, or of one team.
    pub fn are_allies(&self, seat: Seat, other: Seat) -> bool {
        self.logic().are_allies(seat, other)
    }

    /// The first seat of each side: of each team, and each playing seat that has none.
    pub(crate) fn sides(&self) -> &[Seat] {
        self.logic().sides()
    }

    /// Whether the lead in points says who wins. If not, a win counts as one point.
    pub(crate) fn has_margins(&self) -> bool {
        self.logic().has_margins()
    }

    /// Whether every move fills a square for good.
    pub(crate) fn fills(&self) -> bool {
        self.logic().fills
    }

    /// A seat's name, such as "Black".
    ///
    /// # Panics
    /// If the seat comes from a variant with more seats than this one.
    pub fn seat_name(&self, seat: Seat) -> &str {
        &self.settings().seats[seat.index()].name
    }

    /// A playing seat's place among [`Rules::seats`], which is its player's among the players.
    pub(crate) fn place_of(&self, seat: Seat) -> usize {
        self.seats().partition_point(|&earlier| earlier < seat)
    }

    /// The letter of a seat's discs.
    pub(crate) fn letter(&self, seat: Seat) -> char {
        self.settings().letter(Piece::Disc(seat))
    }

    /// The same rules with no start but this one.
    pub(crate) fn with_only(&self, start: Start) -> Rules {
        Rules::compile(Settings { starts: vec![start], ..self.settings().clone() })
    }

    /// The ids of the starts. The first is the default.
    pub fn starts(&self) -> impl Iterator<Item = &str> {
        self.settings().starts.iter().map(|start| start.id.as_str())
    }

    /// The position at the start of this id, or at the default one. Only a random start reads `seed`.
    ///
    /// # Errors
    /// If the variant has no start of this id.
    pub fn start(&self, id: Option<&str>, seed: u64) -> Result<State, StartError> {
        let mut starts = self.settings().starts.iter();
        let start = starts.find(|start| id.is_none_or(|id| id == start.id));
        let unknown = || StartError::Unknown(id.unwrap_or_default().to_owned());
        Ok(self.begin(start.ok_or_else(unknown)?, seed))
    }

    /// The position at a start of a variant that was loaded.
    pub(crate) fn begin(&self, start: &Start, seed: u64) -> State {
        self.try_begin(start, seed).expect("the loader has tried every start")
    }

    /// The turns that a start plays by itself, passes included, whether or not these rules count any.
    #[cfg(feature = "cli")]
    pub(crate) fn turns_of(&self, start: &Start, seed: u64) -> usize {
        if start.openings.is_empty() && start.random_moves == 0 {
            return 0;
        }
        let turn = TurnRules {
            limit: Some(self.settings().turn.last_turn()),
            ..self.settings().turn.clone()
        };
        let counting = Rules::compile(Settings { turn, ..self.settings().clone() });
        counting.begin(start, seed).clock().map_or(0, |(_, turns)| turns)
    }

    /// Lays a start's discs, plays one of its openings and makes its draws.
    pub(crate) fn try_begin(&self, start: &Start, seed: u64) -> Result<State, BadStart> {
        let mut dice = Dice::new(seed);
        let opened = self.open(start, start.draw_opening(&mut dice))?;
        Ok(State::at(self, self.logic().deal(opened.spot.node, start, dice)))
    }

    /// A start after the opening of this index, if it has any, and before its other draws. Those
    /// cannot fail.
    pub(crate) fn open(&self, start: &Start, opening: usize) -> Result<State, BadStart> {
        let mut state = self.lay_out(start);
        let line = start.openings.get(opening).map_or(&[][..], Vec::as_slice);
        state.follow(line, |_, _| {}).map_err(BadStart::IllegalOpening)?;
        match state.spot.node.empty.len() {
            empty if empty < start.random_unplayable => Err(BadStart::TooFewSquares { empty }),
            _ => Ok(state),
        }
    }

    /// A start's discs, before its opening and its draws.
    pub(crate) fn lay_out(&self, start: &Start) -> State {
        let Settings { board, turn, .. } = self.settings();
        let piece = |square: Square| match start.discs.get(&square) {
            Some(&disc) => disc,
            None if board.unplayable.contains(&square) => Piece::Unplayable,
            None => Piece::Empty,
        };
        let first_place = turn.order.iter().position(|&seat| seat == start.to_move);
        State::arrange(self, piece, first_place.unwrap_or(0), &[])
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.settings() == other.settings()
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
