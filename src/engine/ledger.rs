//! The numbers of a position that its discs do not show.

use super::{Cause, Lanes, Seat};

/// Each is counted only under rules that read it, and is otherwise 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Ledger<W = u64>(pub(crate) [W; 5]);

/// Where a number is kept: its word, its lowest bit and its mask.
#[derive(Clone, Copy)]
pub(crate) struct Field(usize, u64, u64);

impl Field {
    /// The turns in a row that placed no disc.
    pub(crate) const QUIET: Field = Field(3, 0, 0xffff);
    /// What has ended the game, short of a seat that is stuck, and after whose turn.
    const VERDICT: Field = Field(3, 16, 0xffff);
    /// Within a verdict: which of `[[rules]]` gave it, and whether that forbids the turn.
    pub(super) const RULE: Field = Field(3, 24, 0x3f);
    pub(super) const FORBIDDEN: Field = Field(3, 30, 1);
    /// The places in the turn order that are to be skipped, for a seat that moves again.
    pub(super) const WAITS: Field = Field(3, 32, 0xff);
    /// All turns so far.
    pub(crate) const TURNS: Field = Field(3, 40, 0xff_ffff);

    /// How much of its supply a seat has used.
    #[inline(always)]
    pub(crate) fn placed(seat: Seat) -> Field {
        Field(0, 16 * seat.index() as u64, 0xffff)
    }

    /// The discs that a seat's turns have changed or removed.
    #[inline(always)]
    pub(crate) fn captures(seat: Seat) -> Field {
        Field(1 + seat.index() % 2, 32 * (seat.index() as u64 / 2), 0xffff_ffff)
    }

    #[inline(always)]
    fn points(seat: Seat) -> Field {
        Field(4, 16 * seat.index() as u64, 0xffff)
    }
}

impl<W: Lanes> Ledger<W> {
    #[inline(always)]
    pub(crate) fn get(&self, Field(word, shift, mask): Field) -> W {
        self.0[word].down(shift % 64) & W::splat(mask)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Field(word, shift, _): Field, count: W) {
        self.0[word] = self.0[word].add(count.up(shift % 64));
    }

    /// Sets a number to 0 in the lanes of `lanes`.
    #[inline(always)]
    pub(super) fn clear(&mut self, Field(word, shift, mask): Field, lanes: W) {
        self.0[word] = self.0[word] & !(W::splat(mask << shift) & lanes);
    }

    /// The mask of the lanes that have no verdict.
    #[inline(always)]
    pub(super) fn is_open(&self) -> W {
        self.get(Field::VERDICT).where_zero()
    }

    /// What rules have given a seat, which may be less than nothing.
    #[inline(always)]
    pub(super) fn points(&self, seat: Seat) -> W {
        let sign = W::splat(0x8000);
        (self.get(Field::points(seat)) ^ sign).sub(sign)
    }

    #[inline(always)]
    pub(super) fn set_points(&mut self, seat: Seat, points: W) {
        self.clear(Field::points(seat), W::splat(u64::MAX));
        self.add(Field::points(seat), points & W::splat(0xffff));
    }

    /// A verdict as a number, which is not 0.
    #[inline(always)]
    pub(super) fn code(cause: Cause, seat: Seat, rule: usize) -> W {
        W::splat((rule as u64) << 8 | (cause as u64) << 2 | seat.index() as u64)
    }

    /// Gives each game that is still open the verdict of its lane, if that has one.
    #[inline(always)]
    pub(super) fn give(&mut self, codes: W) {
        self.add(Field::VERDICT, codes & self.is_open());
    }

    /// Ends the games of `lanes` that are still open.
    #[inline(always)]
    pub(super) fn decide(&mut self, lanes: W, cause: Cause, seat: Seat) {
        self.give(lanes & Self::code(cause, seat, 0));
    }
}

impl Ledger {
    pub(super) fn verdict(&self) -> Option<(Cause, Seat)> {
        let verdict = self.get(Field::VERDICT) as usize & 0xff;
        (verdict != 0).then(|| (Cause::ALL[verdict >> 2], Seat::new(verdict & 3)))
    }
}
