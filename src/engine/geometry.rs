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

/// Up to four axes, which are walked together. A *way* is one direction along one of them: twice
/// the axis's index for falling bit numbers, and one more for rising ones.
#[derive(Clone, Debug)]
pub(super) struct Grid<const N: usize> {
    pub(super) axes: Vec<Axis<N>>,
    /// The steps that no shift makes: across an edge that wraps, or from a loop's end to its start.
    pub(super) seams: Vec<Seam>,
    /// The same by way, in one word. There a diagonal has three hops at most, and any other way one.
    pub(super) word_seams: [[Hop; 3]; 8],
    /// By way, a square of each ring. Walks go round it in opposite ways from two neighbours.
    pub(super) ring_starts: [Bits<N>; 8],
    /// How many steps of two squares a fill takes after its first two squares.
    pub(super) strides: usize,
    /// For extra lines, which are laid end to end: from the board to that layout, and back.
    pub(super) layout: Option<[Shuffle<N>; 2]>,
}

/// Lines that share no square. Each array has the falling way first.
#[derive(Clone, Debug)]
pub(super) struct Axis<const N: usize> {
    /// The rising direction on the board; none for extra lines.
    pub(super) direction: Option<Direction>,
    pub(super) shift: u64,
    /// The squares that are one shift on from the square before them.
    pub(super) onto: [Bits<N>; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub(super) way: usize,
    /// The word that the hop lands in.
    pub(super) word: usize,
    pub(super) hop: Hop,
}

/// A line as bits, and whether it is a ring.
type Path = (Vec<usize>, bool);

impl<const N: usize> Grid<N> {
    const NONE: Self = Grid {
        axes: Vec::new(),
        seams: Vec::new(),
        word_seams: [[Hop::NONE; 3]; 8],
        ring_starts: [Bits::EMPTY; 8],
        strides: 0,
        layout: None,
    };

    /// The board's straight lines, along the axes of which `has` either direction. In one word, and
    /// if `in_place`, the other axes keep their places, with no lines.
    pub(super) fn of_board(
        board: &BoardRules,
        in_place: bool,
        has: impl Fn(Direction) -> bool,
    ) -> Self {
        let (mut grid, frame) = (Grid::NONE, Frame::of(board));
        let path = |line: Line| {
            (line.squares.iter().map(|&square| frame.bit(square)).collect(), line.is_ring)
        };
        for (direction, shift) in AXES.into_iter().zip(axis_shifts(frame.stride)) {
            if has(direction) || has(direction.opposite()) {
                let paths: Vec<Path> =
                    board.straight_lines(direction).into_iter().map(path).collect();
                grid.add_axis(&paths, Some(direction), shift.max(1));
            } else if in_place || N == 1 {
                grid.add_axis(&[], None, shift.max(1));
            }
        }
        grid
    }

    /// The board's straight lines, in only the directions that `has`.
    pub(super) fn one_way(board: &BoardRules, has: impl Fn(Direction) -> bool) -> Self {
        let mut grid = Grid::of_board(board, false, &has);
        for way in 0..2 * grid.axes.len() {
            if !grid.goes(way, &has) {
                grid.axes[way / 2].onto[way % 2] = Bits::EMPTY;
                grid.word_seams[way] = [Hop::NONE; 3];
                grid.seams.retain(|seam| seam.way != way);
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
            let there = Shuffle::new(bits.iter().copied().zip(0..));
            let mut grid =
                Grid { layout: Some([there, Shuffle::new((0..).zip(bits))]), ..Grid::NONE };
            grid.add_axis(&paths, None, 1);
            grid
        };
        bundles.into_iter().map(grid).collect()
    }

    fn add_axis(&mut self, paths: &[Path], direction: Option<Direction>, shift: u64) {
        let steps = paths.iter().flat_map(|(bits, is_ring)| {
            let next = bits.iter().cycle().skip(1).take(bits.len() - usize::from(!is_ring));
            bits.iter().copied().zip(next.copied()).filter(|(from, to)| from != to)
        });
        let is_shift = |from: &usize, to: &usize| *to == from + shift as usize;
        let (shifts, seams): (Vec<_>, Vec<_>) = steps.partition(|(from, to)| is_shift(from, to));
        let (mut axis, first_way) =
            (Axis { direction, shift, onto: [Bits::EMPTY; 2] }, 2 * self.axes.len());
        for up in 0..2 {
            let turned =
                |&(from, to): &(usize, usize)| if up == 1 { (from, to) } else { (to, from) };
            let start = |(bits, _): &Path| bits[(1 - up) * (bits.len() - 1)];
            axis.onto[up] = shifts.iter().map(|step| turned(step).1).collect();
            self.ring_starts[first_way + up] =
                paths.iter().filter(|(_, is_ring)| *is_ring).map(start).collect();
            for (at, (word, hop)) in Shuffle::<N>::new(seams.iter().map(turned)).hops().enumerate()
            {
                self.seams.push(Seam { way: first_way + up, word, hop });
                if N == 1 {
                    self.word_seams[first_way + up][at] = hop;
                }
            }
        }
        let longest =
            paths.iter().flat_map(|(bits, _)| bits.chunk_by(is_shift).map(<[_]>::len)).max();
        // Short of a seam, a run leaves a square free at each end.
        let run = longest.unwrap_or(0).saturating_sub(if seams.is_empty() { 2 } else { 0 });
        self.strides = self.strides.max(run.saturating_sub(1) / 2);
        self.axes.push(axis);
    }

    /// Whether a way is an extra line's, or in a direction that `has`.
    pub(super) fn goes(&self, way: usize, has: impl Fn(Direction) -> bool) -> bool {
        let turned = |rising: Direction| if way % 2 == 1 { rising } else { rising.opposite() };
        self.axes.get(way / 2).is_some_and(|axis| axis.direction.map(turned).is_none_or(has))
    }

    /// The steps that are not shifts. Each costs about what a shift of one word does.
    pub(super) fn hops(&self) -> usize {
        self.seams.len() + self.layout.iter().flatten().flat_map(Shuffle::hops).count()
    }
}
