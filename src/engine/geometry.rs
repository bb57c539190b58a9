//! A board's lines compiled to shifts and masks.

use super::shuffle::{Hop, Shuffle};
use super::{Bits, BoardRules, Direction, Frame, Line};

/// One direction of each axis of the board: the one in which bit numbers rise.
pub(super) const AXES: [Direction; 4] = [Direction::E, Direction::Sw, Direction::S, Direction::Se];

/// The bits from one square to the next along each of [`AXES`].
#[inline(always)]
pub(crate) const fn axis_shifts(stride: usize) -> [u64; 4] {
    let stride = stride as u64;
    [1, stride - 1, stride, stride + 1]
}

/// Up to four axes: the board's, or one of extra lines.
#[derive(Clone, Debug)]
pub(super) struct Grid<const N: usize> {
    pub(super) axes: Vec<Axis<N>>,
    pub(super) has_seams: bool,
    /// For extra lines, which are laid end to end: from the board to that layout, and back.
    pub(super) layout: Option<[Shuffle<N>; 2]>,
}

/// Lines that share no square. Each array has the way of falling bit numbers first.
#[derive(Clone, Debug)]
pub(super) struct Axis<const N: usize> {
    /// The rising direction on the board; none for extra lines.
    pub(super) direction: Option<Direction>,
    pub(super) shift: u64,
    /// The squares that are one shift on from the square before them.
    pub(super) onto: [Bits<N>; 2],
    /// The steps that no shift makes: across an edge that wraps, or from a loop's end to its start.
    pub(super) seams: Option<[Shuffle<N>; 2]>,
    /// The same in one word. There a diagonal has three hops at most, and any other axis one.
    pub(super) word_seams: [[Hop; 3]; 2],
    /// Two neighbours on each ring, from which walks go round it in opposite ways.
    pub(super) ring_starts: [Bits<N>; 2],
    /// How many steps of two squares a fill takes after its first two squares.
    pub(super) strides: usize,
}

/// A line as bits, and whether it is a ring.
type Path = (Vec<usize>, bool);

impl<const N: usize> Grid<N> {
    fn new(axes: Vec<Axis<N>>, layout: Option<[Shuffle<N>; 2]>) -> Self {
        Grid { has_seams: axes.iter().any(|axis| axis.seams.is_some()), axes, layout }
    }

    /// The board's straight lines, along the axes of which `has` either direction. In one word, and
    /// if `in_place`, the other axes keep their places, with no lines.
    pub(super) fn of_board(
        board: &BoardRules,
        in_place: bool,
        has: impl Fn(Direction) -> bool,
    ) -> Self {
        let frame = Frame::of(board);
        let path = |line: Line| {
            (line.squares.iter().map(|&square| frame.bit(square)).collect(), line.is_ring)
        };
        let axis = |(direction, shift): (Direction, u64)| {
            if !has(direction) && !has(direction.opposite()) {
                return (in_place || N == 1).then(|| Axis::new(&[], None, shift.max(1)));
            }
            let paths: Vec<Path> = board.straight_lines(direction).into_iter().map(path).collect();
            Some(Axis::new(&paths, Some(direction), shift.max(1)))
        };
        Grid::new(AXES.into_iter().zip(axis_shifts(frame.stride)).filter_map(axis).collect(), None)
    }

    /// The board's straight lines, in only the directions that `has`.
    pub(super) fn one_way(board: &BoardRules, has: impl Fn(Direction) -> bool) -> Self {
        let mut grid = Grid::of_board(board, false, &has);
        for axis in &mut grid.axes {
            let goes = axis.goes(&has);
            for way in (0..2).filter(|&way| !goes[way]) {
                (axis.onto[way], axis.word_seams[way]) = (Bits::EMPTY, [Hop::NONE; 3]);
                axis.seams.iter_mut().for_each(|seams| seams[way] = Shuffle::new([]));
            }
        }
        grid
    }

    /// The extra lines, as many to a grid as its bits hold.
    pub(super) fn of_extra_lines(board: &BoardRules, frame: Frame) -> Vec<Self> {
        let mut bundles: Vec<(Vec<usize>, Vec<Path>)> = Vec::new();
        for Line { squares, is_ring } in board.directed_extra_lines().step_by(2) {
            let has_room = |(bits, paths): &(Vec<usize>, Vec<Path>)| {
                // Rings of one length share a hop.
                let is_unlike =
                    |(other, also): &Path| is_ring && *also && other.len() != squares.len();
                bits.len() + squares.len() <= 64 * N && !paths.iter().any(is_unlike)
            };
            let at = bundles.iter().position(has_room).unwrap_or(bundles.len());
            bundles.resize(bundles.len().max(at + 1), Default::default());
            let (bits, paths) = &mut bundles[at];
            paths.push(((bits.len()..bits.len() + squares.len()).collect(), is_ring));
            bits.extend(squares.iter().map(|&square| frame.bit(square)));
        }
        let grid = |(bits, paths): (Vec<usize>, Vec<Path>)| {
            let layout =
                [Shuffle::new(bits.iter().copied().zip(0..)), Shuffle::new((0..).zip(bits))];
            Grid::new(vec![Axis::new(&paths, None, 1)], Some(layout))
        };
        bundles.into_iter().map(grid).collect()
    }

    /// The steps that are not shifts. Each costs about what a shift of one word does.
    pub(super) fn hops(&self) -> usize {
        let shuffles = self.axes.iter().flat_map(|axis| &axis.seams).chain(&self.layout);
        shuffles.flatten().flat_map(Shuffle::hops).count()
    }
}

impl<const N: usize> Axis<N> {
    fn new(paths: &[Path], direction: Option<Direction>, shift: u64) -> Self {
        let steps = paths.iter().flat_map(|(bits, is_ring)| {
            let next = bits.iter().cycle().skip(1).take(bits.len() - usize::from(!is_ring));
            bits.iter().copied().zip(next.copied()).filter(|(from, to)| from != to)
        });
        let is_shift = |from: &usize, to: &usize| *to == from + shift as usize;
        let (shifts, seams): (Vec<_>, Vec<_>) = steps.partition(|(from, to)| is_shift(from, to));
        let shuffles = [
            Shuffle::new(seams.iter().map(|&(from, to)| (to, from))),
            Shuffle::new(seams.iter().copied()),
        ];
        let rings = || paths.iter().filter(|(_, is_ring)| *is_ring).map(|(bits, _)| bits);
        let longest =
            paths.iter().flat_map(|(bits, _)| bits.chunk_by(is_shift).map(<[_]>::len)).max();
        // Short of a seam, a run leaves a square free at each end.
        let run = longest.unwrap_or(0).saturating_sub(if seams.is_empty() { 2 } else { 0 });
        Axis {
            direction,
            shift,
            onto: [
                shifts.iter().map(|step| step.0).collect(),
                shifts.iter().map(|step| step.1).collect(),
            ],
            word_seams: [0, 1]
                .map(|way| [0, 1, 2].map(|at| shuffles[way].hops().nth(at).unwrap_or(Hop::NONE))),
            seams: (!seams.is_empty()).then_some(shuffles),
            ring_starts: [
                rings().map(|bits| bits[bits.len() - 1]).collect(),
                rings().map(|bits| bits[0]).collect(),
            ],
            strides: run.saturating_sub(1) / 2,
        }
    }

    /// For each way, whether it is an extra line's, or in a direction that `has`.
    pub(super) fn goes(&self, has: impl Fn(Direction) -> bool) -> [bool; 2] {
        self.direction.map_or([true; 2], |rising| [has(rising.opposite()), has(rising)])
    }
}
