//! Kinds of game that random play almost never gives, such as a wipe-out. Each [`Aim`] scores a
//! position by how near it is to such a game, so that a search can head for one.

use std::collections::BTreeSet;

use super::twins::Pair;
use crate::engine::{
    BoardRules, Dice, Direction, Field, Logic, MOST_SEATS, Move, Piece, Rules, Seat, Settings,
    Spot, Square,
};

/// Several times what the quickest wipe-out of plain Othello takes.
const SHORT_GAME: usize = 40;
/// The turns that are allowed for each disc to capture.
const TURNS_A_CAPTURE: usize = 3;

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
    /// This seat has discs on all these squares, which are those of a goal.
    Hold { seat: Seat, squares: Vec<Square> },
    /// This seat takes so many discs.
    Capture { seat: Seat, count: usize },
    /// No disc is placed for so many turns.
    Quiet(usize),
}

/// How freely each seat has been able to move in a game so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Mobility {
    /// The placements that it had at its last turn.
    choices: [i32; MOST_SEATS],
    passes: [i32; MOST_SEATS],
    last_square: Option<Square>,
}

impl Mobility {
    /// After `played`, which led to `spot`.
    pub(super) fn after<const N: usize>(
        mut self,
        logic: &Logic<N>,
        played: Move,
        spot: &Spot<N>,
    ) -> Self {
        let (mover, choices) = (logic.mover(&spot.node).index(), spot.placements.len());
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
        let [one, other] = [old.settings(), new.settings()];
        let mut aims: Vec<Aim> = seats().flat_map(|seat| goals(seat, [one, other], dice)).collect();
        let limits = [one.turn.quiet_limit, other.turn.quiet_limit];
        aims.extend((limits[0] != limits[1]).then(|| Aim::Quiet(limits[0].min(limits[1]))));
        aims.extend(seats().map(Aim::WipeOut).chain([Aim::Shortest]));
        aims.extend(seats().filter_map(|seat| run(seat, [one, other], dice)));
        aims.extend([Aim::Tie, Aim::Longest].into_iter().chain(seats().map(Aim::Starve)));
        aims
    }

    /// Whether it is reached long before the board is full.
    pub(super) fn is_quick(&self) -> bool {
        !matches!(self, Aim::Starve(_) | Aim::Longest | Aim::Tie)
    }

    /// Whether a move is to be tried however many others there are.
    pub(super) fn favours(&self, legal: Move) -> bool {
        match self {
            Aim::Hold { squares, .. } => legal.square().is_some_and(|at| squares.contains(&at)),
            Aim::Quiet(_) => legal.origin().is_some(),
            _ => false,
        }
    }

    /// The moves after which it is given up.
    pub(super) fn horizon(&self, rules: &Rules) -> usize {
        let squares = rules.width() * rules.height();
        match self {
            Aim::WipeOut(_) | Aim::Shortest => SHORT_GAME,
            Aim::Run { squares, .. } => SHORT_GAME + 6 * squares.len(),
            Aim::Hold { squares: held, .. } => squares + 6 * held.len(),
            Aim::Capture { count, .. } => SHORT_GAME + TURNS_A_CAPTURE * count,
            Aim::Quiet(turns) => SHORT_GAME + turns,
            Aim::Starve(_) | Aim::Longest | Aim::Tie => squares * rules.seats().len(),
        }
    }

    /// Greater where it is nearer.
    pub(super) fn nearness<const N: usize>(
        &self,
        rules: &Rules,
        logic: &Logic<N>,
        Pair { old: spot, new }: &Pair<N>,
        Mobility { choices, passes, last_square }: &Mobility,
    ) -> i32 {
        let all = |by_seat: &[i32; MOST_SEATS]| by_seat.iter().sum::<i32>();
        let piece = |square: Square| spot.node.piece(logic.frame.bit(square));
        // Either variant may be the one that keeps a count.
        let count =
            |field: Field| spot.node.ledger.get(field).max(new.node.ledger.get(field)) as i32;
        let fewest_discs = || rules.seats().iter().map(|&seat| spot.node.of(seat).len()).min();
        match *self {
            Aim::Hold { seat, ref squares } => hold_nearness(seat, squares, piece, *last_square),
            Aim::Capture { seat, .. } => {
                2 * count(Field::captures(seat)) + fewest_discs().unwrap_or(0).min(8) as i32
            }
            Aim::Quiet(_) => 16 * count(Field::QUIET) + fewest_discs().unwrap_or(0).min(8) as i32,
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
                let scores = logic.scores(&spot.node);
                let halves = || rules.seats().iter().map(|seat| scores[seat.index()].halves());
                halves().min().unwrap_or(0) - halves().max().unwrap_or(0)
            }
            Aim::Run { seat, ref squares, is_ring } => {
                run_nearness(seat, squares, is_ring, piece, *last_square)
            }
        }
    }
}

fn distance(from: Option<Square>, to: Square) -> usize {
    from.map_or(0, |from| from.column().abs_diff(to.column()).max(from.row().abs_diff(to.row())))
}

/// Counts the squares that a seat holds, and draws play towards those that are still empty.
fn hold_nearness(
    seat: Seat,
    squares: &[Square],
    piece: impl Fn(Square) -> Piece,
    last: Option<Square>,
) -> i32 {
    let with = |wanted: Piece| {
        squares.iter().copied().filter(|&at| piece(at) == wanted).collect::<Vec<Square>>()
    };
    let (held, empty) = (with(Piece::Disc(seat)).len(), with(Piece::Empty));
    let nearest = empty.iter().map(|&at| distance(last, at)).min().unwrap_or(0);
    (60 * held + 30 * empty.len()) as i32 - nearest as i32
}

/// An aim for each of a seat's goals, if they are not the same in both variants.
fn goals(seat: Seat, both: [&Settings; 2], dice: &mut Dice) -> Vec<Aim> {
    let [old, new] = both.map(|settings| settings.of(seat).win);
    if old == new {
        return Vec::new();
    }
    let changed_ways = &old.directions ^ &new.directions;
    let ways = if changed_ways.is_empty() { &old.directions } else { &changed_ways };
    let longest =
        [old.line, new.line, old.losing_line, new.losing_line].into_iter().flatten().max();
    let row = longest.and_then(|length| {
        let line = straight_line(&both[0].board, ways, dice)?;
        // One more square makes a row that is too long to be exact.
        let spare = line.len().saturating_sub(length + usize::from(old.exact != new.exact));
        Some(line[spare / 2..line.len() - spare.div_ceil(2)].to_vec())
    });
    let held = [old, new].map(|win| win.hold.iter().copied().collect::<Vec<Square>>());
    let targets = row.into_iter().chain(held).filter(|squares| !squares.is_empty());
    let captures = old.captures.into_iter().chain(new.captures).min();
    let captures = captures.filter(|_| old.captures != new.captures);
    let aims = targets.map(|squares| Aim::Hold { seat, squares });
    aims.chain(captures.map(|count| Aim::Capture { seat, count })).collect()
}

/// Counts the squares that are as wanted, and draws play towards those that are still empty.
fn run_nearness(
    seat: Seat,
    squares: &[Square],
    is_ring: bool,
    piece: impl Fn(Square) -> Piece,
    last: Option<Square>,
) -> i32 {
    let (mut nearness, mut nearest): (i32, Option<usize>) = (0, None);
    for (at, &square) in squares.iter().enumerate().skip(1) {
        let closes = at + 1 == squares.len() && !is_ring;
        match piece(square) {
            Piece::Empty => nearest = nearest.into_iter().chain([distance(last, square)]).min(),
            disc if (disc == Piece::Disc(seat)) != closes => nearness += 30,
            _ => nearness += 2,
        }
    }
    let is_spoilt = piece(squares[0]) != Piece::Empty;
    nearness - nearest.unwrap_or(0) as i32 - 1000 * i32::from(is_spoilt)
}

/// Along an extra line that only one variant has, or else along a straight one, with a run that is
/// just too long for either variant, if one has such a limit.
fn run(seat: Seat, both: [&Settings; 2], dice: &mut Dice) -> Option<Aim> {
    let [old, new] = both.map(|settings| &settings.board.extra_lines);
    let changed = old.iter().chain(new).filter(|line| !(old.contains(line) && new.contains(line)));
    let changed: Vec<&Vec<Square>> = changed.collect();
    let mut squares = match dice.pick(&changed) {
        Some(line) => line.clone(),
        None => {
            let settings = both[dice.below(2)];
            straight_line(&settings.board, &settings.of(seat).flip.directions, dice)?
        }
    };
    if dice.below(2) == 0 {
        squares.reverse();
    }
    let mut is_ring = squares.len() > 1 && squares.first() == squares.last();
    squares.truncate(squares.len() - usize::from(is_ring));
    squares.retain(|square| !both[0].board.unplayable.contains(square));
    let limits = both.map(|settings| settings.of(seat).flip.max_run);
    if let Some(limit) = limits.into_iter().flatten().min().filter(|_| limits[0] != limits[1]) {
        let spare = squares.len().saturating_sub(limit + 3);
        squares = squares[spare / 2..squares.len() - spare.div_ceil(2)].to_vec();
        is_ring &= spare == 0;
    }
    (!squares.is_empty()).then_some(Aim::Run { seat, squares, is_ring })
}

/// The longest of a few, written as an extra line is.
fn straight_line(
    board: &BoardRules,
    ways: &BTreeSet<Direction>,
    dice: &mut Dice,
) -> Option<Vec<Square>> {
    let squares: Vec<Square> = board.squares().collect();
    let directions: Vec<Direction> = ways.iter().copied().collect();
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
