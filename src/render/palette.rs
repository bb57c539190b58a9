//! The colours of a board. They only ever repeat what its characters say.

use anstyle::{Ansi256Color, Style};

use crate::engine::{Piece, Rules, Seat};

/// Ink on a ground, as numbers of the 256 terminal colours, which themes leave alone.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Paint {
    pub(crate) ink: u8,
    pub(crate) ground: u8,
}

const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// For seats with no `colour`: one that is named after a colour gets it, and others what is left.
const DISCS: [(&str, Paint); 9] = [
    ("black", Paint { ink: WHITE, ground: BLACK }),
    ("white", Paint { ink: BLACK, ground: WHITE }),
    ("red", Paint { ink: WHITE, ground: 160 }),
    ("blue", Paint { ink: WHITE, ground: 27 }),
    ("yellow", Paint { ink: BLACK, ground: 220 }),
    ("green", Paint { ink: BLACK, ground: 119 }),
    ("orange", Paint { ink: BLACK, ground: 208 }),
    ("purple", Paint { ink: WHITE, ground: 91 }),
    ("pink", Paint { ink: BLACK, ground: 218 }),
];

impl Paint {
    pub(crate) const FELT: Paint = Paint { ink: 151, ground: 22 };
    pub(crate) const LEGAL: Paint = Paint { ink: 226, ..Paint::FELT };
    /// The ground of an empty square that the rules single out.
    pub(super) const SPECIAL_GROUND: u8 = 58;

    pub(crate) fn of(rules: &Rules, piece: Piece) -> Paint {
        match piece {
            Piece::Empty => Paint::FELT,
            Piece::Unplayable => Paint { ink: 246, ground: 238 },
            Piece::Neutral => Paint { ink: BLACK, ground: 247 },
            Piece::Disc(seat) => Paint::of_seat(rules, seat),
        }
    }

    /// From pale yellow at 0 to dark red at 1.
    pub(crate) fn of_heat(level: f64) -> Paint {
        const GROUNDS: [u8; 7] = [230, 229, 222, 215, 208, 160, 88];
        let step = ((level * GROUNDS.len() as f64) as usize).min(GROUNDS.len() - 1);
        Paint { ink: if step < 5 { BLACK } else { WHITE }, ground: GROUNDS[step] }
    }

    fn of_seat(rules: &Rules, seat: Seat) -> Paint {
        let seats = &rules.settings().seats;
        if let Some(colour) = seats[seat.index()].colour {
            return Paint::on(colour);
        }
        let owner = |word: &str| seats.iter().position(|it| it.name.eq_ignore_ascii_case(word));
        let named = |index: usize| DISCS.iter().find(|(word, _)| owner(word) == Some(index));
        let unnamed_before = (0..seat.index()).filter(|&index| named(index).is_none()).count();
        let spare = || DISCS.iter().filter(|(word, _)| owner(word).is_none()).nth(unnamed_before);
        named(seat.index()).or_else(spare).expect("there are more colours than seats").1
    }

    pub(crate) fn style(self) -> Style {
        Ansi256Color(self.ink).on(Ansi256Color(self.ground))
    }
}
