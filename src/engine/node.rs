//! One position as bit sets, or one in each lane.

use super::{Bits, Frame, Lanes, Ledger, MOST_MARKS, MOST_SEATS, Piece, Seat, Square};

/// Where neutral discs are kept in [`Node::discs`].
pub(super) const NEUTRAL: usize = MOST_SEATS;

/// A position in each lane of `W`. A pass is a ply, so all lanes have the same seat to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Node<const N: usize, W = u64> {
    /// Each seat's discs, then the neutral ones.
    pub(crate) discs: [Bits<N, W>; MOST_SEATS + 1],
    pub(crate) empty: Bits<N, W>,
    /// The position holds these, not the rules, because a start can draw them by chance.
    pub(crate) unplayable: Bits<N, W>,
    pub(crate) marks: [Bits<N, W>; MOST_MARKS],
    pub(crate) ledger: Ledger<W>,
    /// The place in the turn order.
    pub(crate) turn: u8,
}

/// A node with a function applied to each of its sets, and another to each of its numbers.
macro_rules! map_node {
    ($node:expr, |$set:ident| $of_set:expr, |$word:ident| $of_word:expr) => {{
        let Node { discs: [a, b, c, d, e], empty, unplayable, marks, ledger, turn } = $node;
        macro_rules! set {
            ($from:expr) => {{
                let $set = $from;
                $of_set
            }};
        }
        macro_rules! word {
            ($from:expr) => {{
                let $word = $from;
                $of_word
            }};
        }
        Node {
            discs: [set!(a), set!(b), set!(c), set!(d), set!(e)],
            empty: set!(empty),
            unplayable: set!(unplayable),
            marks: [set!(&marks[0]), set!(&marks[1]), set!(&marks[2]), set!(&marks[3])],
            ledger: Ledger([
                word!(&ledger.0[0]),
                word!(&ledger.0[1]),
                word!(&ledger.0[2]),
                word!(&ledger.0[3]),
                word!(&ledger.0[4]),
            ]),
            turn: *turn,
        }
    }};
}

impl<const N: usize, W: Lanes> Node<N, W> {
    #[inline(always)]
    pub(crate) fn of(&self, seat: Seat) -> Bits<N, W> {
        self.discs[seat.index() % MOST_SEATS]
    }

    #[inline(always)]
    pub(crate) fn neutral(&self) -> Bits<N, W> {
        self.discs[NEUTRAL]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bits<N, W> {
        let [a, b, c, d, e] = &self.discs;
        *a | *b | *c | *d | *e
    }

    /// The discs that are of another colour in `next`, or gone.
    #[inline(always)]
    pub(crate) fn changed_in(&self, next: &Self) -> Bits<N, W> {
        let mut changed = Bits::none();
        for colour in 0..=NEUTRAL {
            changed |= self.discs[colour] & !next.discs[colour];
        }
        changed
    }

    /// A copy that is made word by word, which is quicker than the call that copies so many bytes.
    #[inline(always)]
    pub(crate) fn copied(&self) -> Self {
        map_node!(self, |set| set.copied(), |word| *word)
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Node<N> {
        map_node!(self, |set| set.lane(lane), |word| word.words()[lane % W::COUNT])
    }
}

impl<const N: usize> Node<N> {
    pub(crate) const BLANK: Self = Node {
        discs: [Bits::EMPTY; MOST_SEATS + 1],
        empty: Bits::EMPTY,
        unplayable: Bits::EMPTY,
        marks: [Bits::EMPTY; MOST_MARKS],
        ledger: Ledger([0; 5]),
        turn: 0,
    };

    /// A position with `piece` saying what stands on each of `squares`.
    pub(super) fn arrange(
        frame: Frame,
        squares: impl Iterator<Item = Square>,
        piece: impl Fn(Square) -> Piece,
    ) -> Self {
        let mut node = Node::BLANK;
        for square in squares {
            let set = match piece(square) {
                Piece::Empty => &mut node.empty,
                Piece::Unplayable => &mut node.unplayable,
                Piece::Neutral => &mut node.discs[NEUTRAL],
                Piece::Disc(seat) => &mut node.discs[seat.index()],
            };
            set.insert(frame.bit(square));
        }
        node
    }

    pub(crate) fn piece(&self, bit: usize) -> Piece {
        match self.discs.iter().position(|discs| discs.contains(bit)) {
            Some(NEUTRAL) => Piece::Neutral,
            Some(index) => Piece::Disc(Seat::new(index)),
            None if self.empty.contains(bit) => Piece::Empty,
            None => Piece::Unplayable,
        }
    }

    /// This position in every lane.
    #[inline(always)]
    pub(crate) fn splat<W: Lanes>(&self) -> Node<N, W> {
        map_node!(self, |set| set.splat(), |word| W::splat(*word))
    }

    /// This position in `M` words, which must hold its board.
    pub(crate) fn resized<const M: usize>(&self) -> Node<M> {
        map_node!(self, |set| set.resized(), |word| *word)
    }
}
