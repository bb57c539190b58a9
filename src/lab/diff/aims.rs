//! Kinds of game that random play all but never gives, each as a merit to steer by.

use crate::engine::{Dice, Direction, MOST_SEATS, Piece, Rules, Seat, Settings, Square, Turn};
use crate::lab::survey::{Spot, Table};

/// Several times what the quickest wipe-out of plain Othello takes.
const SHORT_GAME: usize = 40;

/// What all seats play for together.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    /// This seat has no disc left.
    WipeOut(Seat),
    /// This seat passes and passes, while the others use up their discs.
    Starve(Seat),
    /// Nobody can move, as soon as may be.
    Shortest,
    /// Everybody can move, for as long as may be.
    Longest,
    /// The scores are level.
    Tie,
    /// This seat's discs fill a line, but for its empty first square and a rival's disc at its end.
    Run { seat: Seat, squares: Vec<Square>, is_ring: bool },
}

/// What a game has been like, by seat.
#[derive(Clone, Copy, Default)]
pub(super) struct Fortunes {
    /// The placements that it had at its last turn.
    choices: [i32; MOST_SEATS],
    passes: [i32; MOST_SEATS],
    last_square: Option<Square>,
}

impl Fortunes {
    /// After `played`, which led to `spot`.
    pub(super) fn after<const N: usize>(
        mut self,
        table: &Table<N>,
        played: Turn,
        spot: &Spot<N>,
    ) -> Self {
        let (mover, choices) = (table.logic.mover(&spot.node).index(), spot.placements.len());
        self.choices[mover] = choices as i32;
        self.passes[mover] += i32::from(choices == 0);
        self.last_square = played.square().or(self.last_square);
        self
    }
}

impl Aim {
    /// Every kind for every seat, those that give short games first. The lines are drawn anew.
    pub(super) fn all(old: &Rules, new: &Rules, dice: &mut Dice) -> Vec<Aim> {
        let seats = || old.seats().iter().copied();
        let mut aims: Vec<Aim> = seats().map(Aim::WipeOut).chain([Aim::Shortest]).collect();
        aims.extend(seats().filter_map(|seat| run(seat, [old.settings(), new.settings()], dice)));
        aims.extend([Aim::Tie, Aim::Longest].into_iter().chain(seats().map(Aim::Starve)));
        aims
    }

    /// Whether it is reached long before the board is full.
    pub(super) fn is_quick(&self) -> bool {
        matches!(self, Aim::WipeOut(_) | Aim::Shortest | Aim::Run { .. })
    }

    /// The moves after which it is given up.
    pub(super) fn horizon(&self, rules: &Rules) -> usize {
        let squares = rules.width() * rules.height();
        match self {
            Aim::WipeOut(_) | Aim::Shortest => SHORT_GAME,
            Aim::Run { squares, .. } => SHORT_GAME + 6 * squares.len(),
            Aim::Starve(_) | Aim::Longest | Aim::Tie => squares * rules.seats().len(),
        }
    }

    /// Greater where it is nearer.
    pub(super) fn merit<const N: usize>(
        &self,
        rules: &Rules,
        table: &Table<N>,
        spot: &Spot<N>,
        Fortunes { choices, passes, last_square }: &Fortunes,
    ) -> i32 {
        let all = |by_seat: &[i32; MOST_SEATS]| by_seat.iter().sum::<i32>();
        match *self {
            Aim::WipeOut(seat) => -(spot.node.of(seat).len() as i32),
            Aim::Starve(seat) => {
                let lead =
                    |by_seat, weight: i32| all(by_seat) - (1 + weight) * by_seat[seat.index()];
                let survivors = spot.node.of(seat).len().min(12) as i32;
                -12 * lead(passes, 1) + lead(choices, 4) + survivors
            }
            Aim::Shortest => -all(choices),
            Aim::Longest => all(choices),
            Aim::Tie => {
                let scores = table.logic.scores(&spot.node);
                let halves = || rules.seats().iter().map(|seat| scores[seat.index()].halves());
                halves().min().unwrap_or(0) - halves().max().unwrap_or(0)
            }
            Aim::Run { seat, ref squares, is_ring } => {
                let piece = |square: Square| spot.node.piece(table.logic.frame.bit(square));
                run_merit(seat, squares, is_ring, piece, *last_square)
            }
        }
    }
}

/// Counts the squares that are as wanted, and draws play towards those that are still empty.
fn run_merit(
    seat: Seat,
    squares: &[Square],
    is_ring: bool,
    piece: impl Fn(Square) -> Piece,
    last: Option<Square>,
) -> i32 {
    let distance = |to: Square| {
        last.map_or(0, |from| {
            from.column().abs_diff(to.column()).max(from.row().abs_diff(to.row()))
        })
    };
    let (mut merit, mut nearest): (i32, Option<usize>) = (0, None);
    for (at, &square) in squares.iter().enumerate().skip(1) {
        let closes = at + 1 == squares.len() && !is_ring;
        match piece(square) {
            Piece::Empty => nearest = nearest.into_iter().chain([distance(square)]).min(),
            disc if (disc == Piece::Disc(seat)) != closes => merit += 30,
            _ => merit += 2,
        }
    }
    let is_spoilt = piece(squares[0]) != Piece::Empty;
    merit - nearest.unwrap_or(0) as i32 - 1000 * i32::from(is_spoilt)
}

/// Along an extra line that only one variant has, or else along a straight one, with a run that is
/// just too long for either variant, if one has such a limit.
fn run(seat: Seat, both: [&Settings; 2], dice: &mut Dice) -> Option<Aim> {
    let [old, new] = both.map(|settings| &settings.board.extra_lines);
    let changed = old.iter().chain(new).filter(|line| !(old.contains(line) && new.contains(line)));
    let changed: Vec<&Vec<Square>> = changed.collect();
    let mut squares = match dice.pick(&changed) {
        Some(line) => line.clone(),
        None => straight_line(both[dice.below(2)], dice)?,
    };
    if dice.below(2) == 0 {
        squares.reverse();
    }
    let mut is_ring = squares.len() > 1 && squares.first() == squares.last();
    squares.truncate(squares.len() - usize::from(is_ring));
    squares.retain(|square| !both[0].board.unplayable.contains(square));
    let limits = both.map(|settings| settings.flip.max_run);
    if let Some(limit) = limits.into_iter().flatten().min().filter(|_| limits[0] != limits[1]) {
        let spare = squares.len().saturating_sub(limit + 3);
        squares = squares[spare / 2..squares.len() - spare.div_ceil(2)].to_vec();
        is_ring &= spare == 0;
    }
    (!squares.is_empty()).then_some(Aim::Run { seat, squares, is_ring })
}

/// The longest of a few, written as an extra line is.
fn straight_line(Settings { board, flip, .. }: &Settings, dice: &mut Dice) -> Option<Vec<Square>> {
    let squares: Vec<Square> = board.squares().collect();
    let directions: Vec<Direction> = flip.directions.iter().copied().collect();
    let mut draw = || {
        let (through, way) = (dice.pick(&squares)?, dice.pick(&directions)?);
        let beyond = |way: Direction| {
            let steps =
                std::iter::successors(board.step(through, way), move |&at| board.step(at, way));
            steps.take_while(move |&at| at != through)
        };
        let ahead: Vec<Square> = [through].into_iter().chain(beyond(way)).collect();
        let is_ring = board.step(*ahead.last()?, way).is_some();
        let mut line: Vec<Square> = beyond(way.opposite()).filter(|_| !is_ring).collect();
        line.reverse();
        line.extend(ahead.into_iter().chain(is_ring.then_some(through)));
        // A ring can be long enough to take in the whole board, which no game will fill.
        (line.len() <= board.width.max(board.height) + 1).then_some(line)
    };
    (0..4).filter_map(|_| draw()).max_by_key(Vec::len)
}
