//! Scores, and who wins.

use std::collections::BTreeMap;
use std::fmt;

use super::{Bits, Empties, Frame, Logic, MOST_SEATS, Node, ScoreRules, Seat, Stuck, Winner};

/// A score, exact to the half point that komi and shared empty squares need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Points(i32);

impl Points {
    pub(crate) const fn from_halves(halves: i32) -> Points {
        Points(halves)
    }

    pub(crate) const fn halves(self) -> i32 {
        self.0
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        f64::from(points.0) / 2.0
    }
}

/// Writes `19` or `19.5`, and takes a number's flags, such as `{:+}`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&f64::from(*self), f)
    }
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Outcome {
    /// By seat; 0 for a seat that does not play.
    pub(crate) scores: [Points; MOST_SEATS],
    /// By seat; more than one in a draw.
    pub(crate) wins: [bool; MOST_SEATS],
}

impl Outcome {
    pub(crate) fn winners(self) -> impl Iterator<Item = Seat> {
        (0..MOST_SEATS).filter(move |&index| self.wins[index]).map(Seat::new)
    }
}

/// The `[score]` table, compiled.
#[derive(Clone, Debug)]
pub(super) struct Scoring<const N: usize> {
    /// 1 where the most wins, -1 where the fewest does.
    sign: i32,
    /// Squares by what they are worth beyond the usual 1.
    bonuses: Vec<(i32, Bits<N>)>,
    komi: [Points; MOST_SEATS],
    empties: Empties,
}

impl<const N: usize> Scoring<N> {
    pub(super) fn new(rules: &ScoreRules, frame: Frame) -> Self {
        let mut bonuses: BTreeMap<i32, Bits<N>> = BTreeMap::new();
        for (&square, value) in &rules.values {
            bonuses.entry(value - 1).or_insert(Bits::EMPTY).insert(frame.bit(square));
        }
        let komi = |index: usize| rules.komi.get(&Seat::new(index)).copied().unwrap_or_default();
        Scoring {
            sign: if rules.winner == Winner::Fewest { -1 } else { 1 },
            bonuses: bonuses.into_iter().collect(),
            komi: std::array::from_fn(komi),
            empties: rules.empties,
        }
    }
}

impl<const N: usize> Logic<N> {
    /// 1 where a higher score is better, -1 where a lower one is.
    #[inline(always)]
    pub(crate) fn sign(&self) -> i32 {
        self.scoring.sign
    }

    /// What discs on these squares count.
    #[inline(always)]
    pub(crate) fn worth(&self, discs: Bits<N>) -> i32 {
        let bonuses = self.scoring.bonuses.iter();
        let extra: i32 =
            bonuses.map(|&(bonus, squares)| bonus * (discs & squares).len() as i32).sum();
        discs.len() as i32 + extra
    }

    #[inline(always)]
    pub(crate) fn komi(&self, seat: Seat) -> Points {
        self.scoring.komi[seat.index()]
    }

    /// Each seat's score as the discs lie, komi included.
    #[inline(always)]
    pub(crate) fn scores(&self, node: &Node<N>) -> [Points; MOST_SEATS] {
        let mut scores = [Points(0); MOST_SEATS];
        for &seat in &self.playing {
            scores[seat.index()] =
                Points(2 * self.worth(node.of(seat)) + self.sign() * self.komi(seat).0);
        }
        scores
    }

    /// The result of a game that is over.
    #[inline(never)]
    pub(crate) fn outcome(&self, node: &Node<N>) -> Outcome {
        let loses_by_being_stuck = self.stuck == Stuck::Lose && node.empty.any();
        let mut scores = self.scores(node);
        if let (Empties::Leader, &[first, second]) = (self.scoring.empties, &self.playing[..]) {
            let lead = (self.worth(node.of(first)) - self.worth(node.of(second))).signum();
            scores[first.index()].0 += (1 + lead) * node.empty.len() as i32;
            scores[second.index()].0 += (1 - lead) * node.empty.len() as i32;
        }
        let mut outcome = self.rank_scores(scores, loses_by_being_stuck.then(|| self.mover(node)));
        if let (Empties::Winner, &[first, second]) = (self.scoring.empties, &self.playing[..]) {
            for (seat, rival) in [(first, second), (second, first)] {
                let lead =
                    i32::from(outcome.wins[seat.index()]) - i32::from(outcome.wins[rival.index()]);
                outcome.scores[seat.index()].0 +=
                    (1 + self.sign() * lead) * node.empty.len() as i32;
            }
        }
        outcome
    }

    /// The scores as the discs lie, won by the best of the playing seats other than `beaten`.
    #[inline(always)]
    pub(crate) fn rank(&self, node: &Node<N>, beaten: Option<Seat>) -> Outcome {
        self.rank_scores(self.scores(node), beaten)
    }

    #[inline(always)]
    fn rank_scores(&self, scores: [Points; MOST_SEATS], beaten: Option<Seat>) -> Outcome {
        let merit = |seat: &Seat| self.sign() * scores[seat.index()].0;
        let contenders = || self.playing.iter().filter(|&&seat| Some(seat) != beaten);
        let best = contenders().map(merit).max();
        let mut wins = [false; MOST_SEATS];
        for seat in contenders() {
            wins[seat.index()] = Some(merit(seat)) == best;
        }
        Outcome { scores, wins }
    }
}
