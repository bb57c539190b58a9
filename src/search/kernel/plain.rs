//! Recognising rules whose moves are plain Othello's, whatever the board's size, mask and score.

use crate::engine::{Bits, Direction, FlipRules, Frame, PlaceRules, Settings, Square, Stuck, Wrap};

/// The row length of every board that fits 8x8.
pub(super) const WORD_STRIDE: usize = 8;

/// One direction of each axis: the one in which bit numbers rise.
const AXES: [Direction; 4] = [Direction::E, Direction::Sw, Direction::S, Direction::Se];

/// A flat board of up to 256 bits on which two seats alternate and flip as in plain Othello, both
/// ways along some of the four axes. Its lines are shifts.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Plain {
    pub(super) stride: usize,
    /// The most discs that a run can hold.
    pub(super) longest_run: usize,
    /// For each axis, the squares that a run along it can cross: none if it does not flip, and never
    /// one at the edge, so that no shift carries a run round to another row.
    pub(super) inner: [Bits<{ Plain::MOST_WORDS }>; 4],
    pub(super) is_one_word: bool,
}

impl Plain {
    pub(in crate::search) const MOST_WORDS: usize = 4;

    pub(super) fn of(settings: &Settings, frame: Frame) -> Option<Plain> {
        let board = &settings.board;
        let bits = frame.stride * board.height;
        let is_one_word = frame.stride == WORD_STRIDE && bits <= 64;
        let inner = |axis: Direction| {
            let is_inner = |&square: &Square| {
                let has_both_ends =
                    board.step(square, axis).and(board.step(square, axis.opposite())).is_some();
                has_both_ends && settings.flip.directions.contains(&axis)
            };
            frame.set(board.squares().filter(is_inner))
        };
        // A narrow board in one word has rows of another length than the one-word kernels shift by.
        let fits = is_one_word || (65..=64 * Plain::MOST_WORDS).contains(&bits);
        (fits && moves_are_plain(settings)).then(|| Plain {
            stride: frame.stride,
            longest_run: board.width.max(board.height).saturating_sub(2),
            inner: AXES.map(inner),
            is_one_word,
        })
    }
}

/// The bits from one square to the next along each axis.
#[inline(always)]
pub(super) const fn axis_shifts(stride: usize) -> [u32; 4] {
    let stride = stride as u32;
    [1, stride - 1, stride, stride + 1]
}

fn moves_are_plain(settings: &Settings) -> bool {
    let Settings { board, flip, place, turn, .. } = settings;
    let plain_flips =
        FlipRules { directions: flip.directions.clone(), ..FlipRules::plain(board.grid) };
    board.wrap == Wrap::None
        && board.extra_lines.is_empty()
        && *flip == plain_flips
        && flip.directions.iter().all(|way| flip.directions.contains(&way.opposite()))
        && *place == PlaceRules::default()
        && (settings.seats.len(), turn.order.len(), turn.stuck) == (2, 2, Stuck::Pass)
}
