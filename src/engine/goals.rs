//! What ends a game at once: goals, and the limits on turns.

use std::collections::BTreeSet;
use std::hint::cold_path;

use super::fill::{Both, Track};
use super::geometry::Grid;
use super::numbers::at_least;
use super::{Bits, BoardRules, Cause, Direction, Field, Frame, Lanes, Logic, Node, Seat, WinRules};

/// One seat's `[win]`, compiled.
#[derive(Clone, Debug)]
pub(super) struct Goals<const N: usize> {
    /// The row that wins, and the one that loses.
    pub(super) rows: [Option<RowGoal<N>>; 2],
    pub(super) captures: Option<usize>,
    pub(super) hold: Bits<N>,
    pub(super) hold_count: Option<usize>,
    pub(super) wipe_out: bool,
}

#[derive(Clone, Debug)]
pub(super) struct RowGoal<const N: usize> {
    pub(super) grid: Grid<N>,
    pub(super) length: usize,
    /// For each axis, whether a longer row does not count.
    pub(super) is_exact: [bool; 4],
}

impl<const N: usize> Goals<N> {
    pub(super) fn new(win: &WinRules, board: &BoardRules) -> Self {
        let &WinRules {
            line,
            exact,
            ref directions,
            captures,
            ref hold,
            hold_count,
            wipe_out,
            losing_line,
        } = win;
        let row = |length: usize, exact: bool| RowGoal::new(board, directions, length, exact);
        Goals {
            rows: [
                line.map(|length| row(length, exact)),
                losing_line.map(|length| row(length, false)),
            ],
            captures,
            hold: Frame::of(board).set(hold.iter().copied()),
            hold_count,
            wipe_out,
        }
    }

    pub(super) fn any(&self) -> bool {
        self.rows.iter().any(Option::is_some)
            || self.captures.is_some()
            || self.hold.any()
            || self.wipe_out
    }
}

impl<const N: usize> RowGoal<N> {
    pub(super) fn new(
        board: &BoardRules,
        ways: &BTreeSet<Direction>,
        length: usize,
        exact: bool,
    ) -> Self {
        // A row counts each disc once, so on a ring it is no longer than the ring.
        let ring = |way| {
            board
                .straight_lines(way)
                .pop()
                .filter(|line| line.is_ring)
                .map(|line| line.squares.len())
        };
        let fits = |way| ways.contains(&way) && ring(way).is_none_or(|ring| ring >= length);
        let grid = Grid::of_board(board, false, fits);
        let is_exact = |axis: usize| {
            let way = grid.axes.get(axis).and_then(|axis| axis.direction);
            exact && way.and_then(ring) != Some(length)
        };
        RowGoal { is_exact: std::array::from_fn(is_exact), grid, length }
    }

    /// The middle squares of the rows of `discs` along one axis that count.
    #[inline(always)]
    fn middles<W: Lanes>(&self, track: &Track<'_, N, W>, discs: Both<N, W>) -> Bits<N, W> {
        // An exact row is walked from both of its ends, and any other from all of its squares.
        let mut heads = if self.is_exact[track.index] { discs & !track.step(discs) } else { discs };
        let mut former = heads;
        for _ in 0..self.length / 2 {
            (former, heads) = (heads, track.step(heads) & discs);
        }
        // A row of even length has one step fewer on one side of its middle.
        heads.1 & if self.length.is_multiple_of(2) { former.0 } else { heads.0 }
    }

    /// One square of each such row. Where longer ones count too, two rows that overlap make one, which
    /// takes fewer steps.
    #[inline(always)]
    fn any_of_each<W: Lanes>(&self, track: &Track<'_, N, W>, discs: Both<N, W>) -> Bits<N, W> {
        if self.is_exact[track.index] || track.axis.seams.is_some() || self.length < 2 {
            cold_path();
            return self.middles(track, discs);
        }
        let (mut ends, mut length) = (track.flat_step(discs).1 & discs.1, 2);
        while length < self.length {
            let more = (self.length - length).min(length - 1).min(2);
            ends &= track.shifted(Both::same(ends), more as u64).1;
            length += more;
        }
        ends
    }

    /// The discs of all rows that count.
    #[inline(always)]
    pub(super) fn squares<W: Lanes>(&self, discs: Bits<N, W>) -> Bits<N, W> {
        W::call(inline!(|| {
            let both = Both::same(discs);
            self.grid.union::<W, false>(inline!(|track| {
                let rows = track.fill(Both::same(self.middles(&track, both)), both);
                (rows | track.step(rows) & both).either()
            }))
        }))
    }
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    /// Gives its verdict to each game that `seat`'s turn has ended. `moved` are the lanes in which
    /// it did not pass, and `placed` those in which it placed a disc. `counted` is 1 unless it only
    /// waited, and `ending` is the verdict of a rule that said "end".
    #[inline(always)]
    pub(super) fn judge<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        seat: Seat,
        [moved, placed, counted, ending]: [W; 4],
        flipped: Bits<N, W>,
    ) {
        if self.counts_captures {
            node.ledger.add(Field::captures(seat), flipped.count());
        }
        if self.has_goals {
            self.judge_goals(node, seat, moved, flipped);
        }
        let ledger = &mut node.ledger;
        ledger.give(ending);
        if let Some(limit) = self.quiet_limit {
            ledger.add(Field::QUIET, counted);
            ledger.clear(Field::QUIET, placed);
            ledger.decide(at_least(ledger.get(Field::QUIET), limit), Cause::QuietLimit, seat);
        }
        if let Some(last) = self.last_turn {
            ledger.add(Field::TURNS, counted);
            ledger.decide(at_least(ledger.get(Field::TURNS), last), Cause::TurnLimit, seat);
        }
    }

    #[inline(always)]
    fn judge_goals<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        seat: Seat,
        moved: W,
        flipped: Bits<N, W>,
    ) {
        let (goals, own) = (&self.of(seat).goals, node.of(seat));
        let mut has_row = [W::splat(0); 2];
        for (index, goal) in goals.rows.iter().enumerate() {
            if let Some(goal) = goal {
                has_row[index] = !goal
                    .grid
                    .union::<W, false>(inline!(|track| goal.any_of_each(&track, Both::same(own))))
                    .where_empty();
            }
        }
        node.ledger.decide(moved & has_row[0], Cause::Line, seat);
        if let Some(least) = goals.captures {
            let has_enough = at_least(node.ledger.get(Field::captures(seat)), least);
            node.ledger.decide(moved & has_enough, Cause::Captures, seat);
        }
        if goals.hold.any() {
            let (squares, held) = (goals.hold.splat(), goals.hold.splat() & own);
            let has_enough = match goals.hold_count {
                Some(least) => at_least(held.count(), least),
                None => (squares & !node.unplayable & !own).where_empty(),
            };
            node.ledger.decide(moved & has_enough & !held.where_empty(), Cause::Hold, seat);
        }
        if goals.wipe_out {
            let mut rivals = Bits::none();
            for &other in &self.playing {
                rivals |= if self.are_allies(seat, other) { Bits::none() } else { node.of(other) };
            }
            node.ledger.decide(rivals.where_empty() & !flipped.where_empty(), Cause::WipeOut, seat);
        }
        node.ledger.decide(moved & has_row[1], Cause::LosingLine, seat);
    }
}

/// How near a seat is to its goals.
#[derive(Default)]
pub(crate) struct Prospects {
    /// The stretches of its row's length that lack one, two and three discs, and hold nothing else.
    pub(crate) open_rows: [u32; 3],
    /// Whether one lacks only a disc on a square where it can play.
    pub(crate) has_threat: bool,
    /// The part of its squares that it holds, and of its captures that it has.
    pub(crate) shares: [f32; 2],
}

impl<const N: usize> Logic<N> {
    /// The row or the squares that have ended a game.
    pub(super) fn deciding_squares(&self, node: &Node<N>) -> Bits<N> {
        let Some((cause, seat)) = node.ledger.verdict() else { return Bits::EMPTY };
        let (goals, own) = (&self.of(seat).goals, node.of(seat));
        match (cause, &goals.rows) {
            (Cause::Line, [Some(row), _]) | (Cause::LosingLine, [_, Some(row)]) => row.squares(own),
            (Cause::Hold, _) => goals.hold & own,
            _ => Bits::EMPTY,
        }
    }

    /// For a guess, so rows across a seam are left out. `playable` are the seat's moves, if known.
    #[inline(always)]
    pub(crate) fn prospects(&self, node: &Node<N>, seat: Seat, playable: Bits<N>) -> Prospects {
        let (goals, own, mut prospects) =
            (&self.of(seat).goals, node.of(seat), Prospects::default());
        if let [Some(RowGoal { grid, length, .. }), _] = &goals.rows {
            prospects.has_threat = grid
                .union::<u64, false>(inline!(|track| {
                    let on = |set: Bits<N>| track.flat_step(Both::same(set)).1;
                    // By their last squares: stretches that lack no disc, one, two or three.
                    let (mut full, mut threats) = (own, playable & node.empty);
                    let mut lacking = [node.empty, Bits::EMPTY, Bits::EMPTY];
                    for _ in 1..*length {
                        let (whole, [one, two, three]) =
                            (on(full), [on(lacking[0]), on(lacking[1]), on(lacking[2])]);
                        threats = on(threats) & own | whole & playable & node.empty;
                        lacking = [
                            one & own | whole & node.empty,
                            two & own | one & node.empty,
                            three & own | two & node.empty,
                        ];
                        full = whole & own;
                    }
                    for (missing, ends) in lacking.iter().enumerate() {
                        prospects.open_rows[missing] +=
                            if missing + 1 < *length { ends.len() as u32 } else { 0 };
                    }
                    threats
                }))
                .any();
        }
        if goals.hold.any() {
            let needed = goals.hold_count.unwrap_or((goals.hold & !node.unplayable).len());
            prospects.shares[0] = (goals.hold & own).len() as f32 / needed.max(1) as f32;
        }
        if let Some(needed) = goals.captures {
            prospects.shares[1] = node.ledger.get(Field::captures(seat)) as f32 / needed as f32;
        }
        prospects
    }
}
