//! The rules that govern one seat's turn, compiled.

use std::hint::cold_path;

use super::geometry::Grid;
use super::goals::Goals;
use super::program::{Compiler, Program};
use super::travel::Travel;
use super::{
    Bits, Direction, Effect, FlipBy, FlipRules, Frame, Lanes, MOST_MARKS, Node, PlaceRule,
    PlaceRules, Seat, SeatView, Settings, Whose,
};

#[derive(Clone, Debug)]
pub(super) struct SeatLogic<const N: usize> {
    pub(super) seat: Seat,
    pub(super) by: FlipBy,
    /// The axes of the board along which it flips.
    pub(super) grid: Grid<N>,
    /// If it flips only one way along any of them: for each, masks of the ways against which it does.
    pub(super) walks: Option<[[u64; 2]; 4]>,
    /// It sandwiches, and no key narrows the runs that count, so one fill finds them.
    pub(super) every_run_counts: bool,
    /// On a large flat board, where only its length narrows a run, `stepping` finds a move's flips.
    pub(super) steps_along_runs: bool,
    pub(super) min_run: usize,
    pub(super) max_run: Option<usize>,
    pub(super) across_unplayable: bool,
    pub(super) ring_closes: bool,
    pub(super) mixed_runs: bool,
    /// Whether any square can be locked.
    pub(super) locks: bool,
    locked: Bits<N>,
    locked_marks: Vec<usize>,
    pub(super) effect: Effect,
    pub(super) chain: bool,
    pub(super) place: PlaceRule,
    pub(super) opening_zone: Bits<N>,
    pub(super) supply: Option<usize>,
    /// Under gravity: a step north, and the squares that need no support.
    pub(super) gravity: Option<(Grid<N>, Bits<N>)>,
    pub(super) touch: Option<Whose>,
    pub(super) avoid: Option<Whose>,
    /// From a disc to the squares that it is next to.
    pub(super) neighbours: Grid<N>,
    pub(super) only: Option<Program<N>>,
    pub(super) travel: Option<Travel<N>>,
    pub(super) goals: Goals<N>,
}

impl<const N: usize> SeatLogic<N> {
    pub(super) fn new(
        settings: &Settings,
        seat: Seat,
        is_plain: bool,
        compiler: &mut Compiler<'_, N>,
    ) -> Self {
        let (board, SeatView { flip, place, movement, win }) = (&settings.board, settings.of(seat));
        let &FlipRules {
            by,
            ref directions,
            min_run,
            max_run,
            across_unplayable,
            ring_closes,
            mixed_runs,
            ref locked,
            ref locked_marks,
            effect,
            chain,
        } = flip;
        let &PlaceRules {
            rule,
            ref opening_zone,
            supply,
            gravity,
            touch,
            avoid,
            ref neighbours,
            ref only,
        } = place;
        let flips = |direction: Direction| directions.contains(&direction);
        let (frame, mut grid) = (Frame::of(board), Grid::of_board(board, is_plain, flips));
        for axis in grid.axes.iter_mut().filter(|_| is_plain) {
            axis.onto = [axis.onto[0] & axis.onto[1]; 2];
        }
        let goes = |axis: usize| grid.axes.get(axis).map_or([true; 2], |axis| axis.goes(flips));
        let walks = [0, 1, 2, 3]
            .map(goes)
            .map(|[falls, rises]| [rises, falls].map(|it| u64::from(it).wrapping_neg()));
        let walks = (walks != [[u64::MAX; 2]; 4]).then_some(walks);
        let narrows = (min_run, max_run, across_unplayable, mixed_runs) != (1, None, false, true);
        let last_row =
            || frame.set(board.squares().filter(|square| square.row() + 1 == board.height));
        let asks_neighbours = touch.or(avoid).is_some()
            || matches!(rule, PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent);
        let locks = !locked.is_empty() || !locked_marks.is_empty();
        let is_flat = !grid.has_seams && board.extra_lines.is_empty();
        let only_length_narrows = !across_unplayable && mixed_runs && walks.is_none();
        SeatLogic {
            steps_along_runs: N > 2 && by == FlipBy::Sandwich && is_flat && only_length_narrows,
            seat,
            by,
            grid,
            walks,
            every_run_counts: by == FlipBy::Sandwich && !narrows && !locks && walks.is_none(),
            min_run,
            max_run,
            across_unplayable,
            ring_closes,
            mixed_runs,
            locks,
            locked: frame.set(locked.iter().copied()),
            locked_marks: locked_marks.iter().copied().collect(),
            effect: if by == FlipBy::None { Effect::Capture } else { effect },
            chain,
            place: rule,
            opening_zone: frame.set(opening_zone.iter().copied()),
            supply,
            gravity: gravity.then(|| (Grid::one_way(board, |way| way == Direction::N), last_row())),
            touch,
            avoid,
            neighbours: Grid::one_way(board, |way| {
                asks_neighbours && neighbours.contains(&way.opposite())
            }),
            only: only.as_ref().map(|only| compiler.compile(only)),
            travel: Travel::new(movement, board),
            goals: Goals::new(win, board),
        }
    }

    /// The squares whose discs this seat's turns cannot change or move.
    #[inline(always)]
    pub(super) fn locked<W: Lanes>(&self, node: &Node<N, W>) -> Bits<N, W> {
        let mut locked = self.locked.splat();
        for &mark in &self.locked_marks {
            cold_path();
            locked |= node.marks[mark % MOST_MARKS];
        }
        locked
    }

    /// Counts the fills of a word in a move, of which plain rules make 16. The larger the board,
    /// the more waves a chain has.
    pub(super) fn cost(&self, extra_grids: &[Grid<N>]) -> u64 {
        let wave = |grid: &Grid<N>| {
            let fills = if self.every_run_counts && !grid.has_seams { 4 } else { 8 };
            N * (fills + 4 * usize::from(self.ring_closes)) * grid.axes.len() + grid.hops()
        };
        let grids = extra_grids.iter().chain([&self.grid]).filter(|_| self.by != FlipBy::None);
        let waves = grids.map(wave).sum::<usize>() * if self.chain { 2 + N / 2 } else { 1 };
        (waves / 16).max(N) as u64
    }
}
