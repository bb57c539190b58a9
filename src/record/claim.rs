//! The result that a record states, as against the one that its moves give.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands read records"))]

use std::cmp::Ordering;
use std::fmt;

use crate::engine::{Piece, Seat, State};
use crate::render;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Claim {
    /// Black's and White's.
    Score(u16, u16),
    /// Black's lead, and what ended the game if the board did not.
    Lead(f64, Option<Reason>),
    /// How Black did.
    Verdict(Ordering),
    /// How Black did in a game that the board did not decide.
    Awarded(Ordering, Reason),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Reason {
    Resignation,
    Time,
    Forfeit,
    Agreement,
}

impl Reason {
    pub(super) fn name(self) -> &'static str {
        ["resignation", "time", "forfeit", "agreement"][self as usize]
    }
}

impl Claim {
    /// Reads `31-33`, `1-0`, `0-1` and `1/2-1/2`.
    pub(super) fn parse(text: &str) -> Option<Claim> {
        let (black, white) = text.split_once(['-', '–', ':'])?;
        Some(match (black.trim(), white.trim()) {
            ("1", "0") => Claim::Verdict(Ordering::Greater),
            ("0", "1") => Claim::Verdict(Ordering::Less),
            ("1/2", "1/2") | ("½", "½") => Claim::Verdict(Ordering::Equal),
            (black, white) => Claim::Score(black.parse().ok()?, white.parse().ok()?),
        })
    }

    /// The result of a game of two sides that is over. A team counts as its first seat's colour.
    pub(super) fn of(end: &State) -> Option<Claim> {
        let &[black, white] = end.rules().sides() else { return None };
        let wins = end.outcome()?.wins;
        let verdict = wins[black.index()].cmp(&wins[white.index()]);
        let gap = (side_score(end, black) - side_score(end, white)).abs();
        // By a goal, or under `stuck = "lose"`, a level score can have a winner.
        Some(if gap == 0.0 {
            Claim::Verdict(verdict)
        } else {
            Claim::Lead(gap * f64::from(verdict as i8), None)
        })
    }

    /// The same result where White is named first.
    pub(super) fn reversed(self) -> Claim {
        match self {
            Claim::Score(white, black) => Claim::Score(black, white),
            Claim::Lead(lead, flag) => Claim::Lead(-lead, flag),
            Claim::Verdict(verdict) => Claim::Verdict(verdict.reverse()),
            Claim::Awarded(verdict, reason) => Claim::Awarded(verdict.reverse(), reason),
        }
    }

    pub(super) fn lead(self) -> Option<f64> {
        match self {
            Claim::Score(black, white) => Some(f64::from(black) - f64::from(white)),
            Claim::Lead(lead, _) => Some(lead),
            Claim::Verdict(verdict) | Claim::Awarded(verdict, _) => verdict.is_eq().then_some(0.0),
        }
    }

    pub(super) fn verdict(self) -> Ordering {
        match self {
            Claim::Verdict(verdict) | Claim::Awarded(verdict, _) => verdict,
            _ => self.lead().and_then(|lead| lead.partial_cmp(&0.0)).unwrap_or(Ordering::Equal),
        }
    }

    pub(super) fn reason(self) -> Option<Reason> {
        match self {
            Claim::Lead(_, reason) => reason,
            Claim::Awarded(_, reason) => Some(reason),
            Claim::Score(..) | Claim::Verdict(_) => None,
        }
    }

    /// As it displays, but always with its reason.
    pub(super) fn in_words(self) -> String {
        match self {
            Claim::Awarded(_, reason) => format!("{self} {reason}"),
            _ => self.to_string(),
        }
    }

    /// Whether a game's last position gives another result. One that is not over gives none.
    pub(super) fn is_refuted_by(self, end: &State) -> bool {
        let Some(actual) = Claim::of(end) else { return false };
        let seats = [0, 1].map(|index| end.rules().sides()[index]);
        match self {
            Claim::Score(black, white) => {
                let scores = seats.map(|seat| side_score(end, seat));
                let discs = seats.map(|seat| end.squares_with(Piece::Disc(seat)).count() as f64);
                ![scores, discs].contains(&[black, white].map(f64::from))
            }
            Claim::Lead(_, None) if !end.rules().has_margins() => {
                self.verdict() != actual.verdict()
            }
            // Komi is rounded to a half.
            Claim::Lead(lead, None) => (lead - actual.lead().unwrap_or(0.0)).abs() >= 0.5,
            Claim::Lead(_, Some(_)) | Claim::Awarded(..) => false,
            Claim::Verdict(verdict) => verdict != actual.verdict(),
        }
    }
}

/// What a seat and its team have together.
pub(crate) fn side_score(state: &State, seat: Seat) -> f64 {
    render::side_score(state.rules(), seat, |ally| state.score(ally)).into()
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Claim::Score(black, white) => write!(f, "{black}-{white}"),
            Claim::Lead(lead, None) => write!(f, "{lead:+}"),
            Claim::Lead(lead, Some(reason)) => write!(f, "{lead:+} {reason}"),
            Claim::Awarded(verdict, _) => Claim::Verdict(verdict).fmt(f),
            Claim::Verdict(Ordering::Greater) => f.write_str("1-0"),
            Claim::Verdict(Ordering::Less) => f.write_str("0-1"),
            Claim::Verdict(Ordering::Equal) => f.write_str("1/2-1/2"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if *self == Reason::Time { "on" } else { "by" }, self.name())
    }
}
