//! Scores, and who wins.

use std::collections::BTreeMap;
use std::fmt;

use super::program::{Compiler, Program, Scene};
use super::{
    AtLimit, Bits, Empties, Frame, Lanes, Logic, MOST_SEATS, Node, ScoreRules, Seat, Settings,
    Stuck, Winner,
};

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

/// What ended a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Cause {
    /// The seat to move could not, and under `stuck = "pass"` nor could any other.
    Stuck,
    Line,
    Captures,
    Hold,
    WipeOut,
    LosingLine,
    QuietLimit,
    TurnLimit,
    Conceded,
    /// One of `[[rules]]` said so.
    RuleWin,
    RuleLose,
    RuleEnd,
}

impl Cause {
    pub(crate) const ALL: [Cause; 12] = {
        use Cause::*;
        [
            Stuck, Line, Captures, Hold, WipeOut, LosingLine, QuietLimit, TurnLimit, Conceded,
            RuleWin, RuleLose, RuleEnd,
        ]
    };
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Outcome {
    /// By seat; 0 for a seat that does not play.
    pub(crate) scores: [Points; MOST_SEATS],
    /// By seat: all seats of the sides that win.
    pub(crate) wins: [bool; MOST_SEATS],
    /// More than one side wins.
    pub(crate) is_draw: bool,
    pub(crate) cause: Cause,
    /// The seat whose turn ended the game, that conceded, or that is stuck and loses by it.
    pub(crate) seat: Option<Seat>,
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
    count: Option<Program<N>>,
    komi: [Points; MOST_SEATS],
    empties: Empties,
    /// Whether scores rank the sides.
    ranks: bool,
    /// Whether the quiet limit, and whether the turn limit, can end a game in a draw of all sides.
    limits_draw: [bool; 2],
    /// By seat, the first seat of its side.
    pub(super) side: [Seat; MOST_SEATS],
    /// The first seat of each side.
    sides: Vec<Seat>,
}

impl<const N: usize> Scoring<N> {
    pub(super) fn new(
        settings: &Settings,
        can_fall_quiet: bool,
        compiler: &mut Compiler<'_, N>,
    ) -> Self {
        let (ScoreRules { winner, values, komi, empties, count }, frame) =
            (&settings.score, Frame::of(&settings.board));
        let team =
            |seat: Seat| settings.seats.get(seat.index()).filter(|seat| seat.plays)?.team.as_ref();
        let first_ally = |seat: Seat| {
            settings
                .playing_seats()
                .find(|&other| team(seat).is_some() && team(other) == team(seat))
        };
        let side =
            std::array::from_fn(|index| first_ally(Seat::new(index)).unwrap_or(Seat::new(index)));
        let mut bonuses: BTreeMap<i32, Bits<N>> = BTreeMap::new();
        for (&square, value) in values {
            bonuses.entry(value - 1).or_insert(Bits::EMPTY).insert(frame.bit(square));
        }
        let komi = |index: usize| komi.get(&Seat::new(index)).copied().unwrap_or_default();
        Scoring {
            sign: if *winner == Winner::Fewest { -1 } else { 1 },
            bonuses: bonuses.into_iter().collect(),
            komi: std::array::from_fn(komi),
            count: count.as_ref().map(|count| compiler.compile(count)),
            empties: if count.is_some() { Empties::Nobody } else { *empties },
            ranks: *winner != Winner::Nobody,
            limits_draw: [can_fall_quiet, settings.turn.limit.is_some()]
                .map(|has_limit| has_limit && settings.turn.at_limit == AtLimit::Draw),
            side,
            sides: settings.playing_seats().filter(|&seat| side[seat.index()] == seat).collect(),
        }
    }
}

impl<const N: usize> Logic<N> {
    /// 1 where a higher score is better, -1 where a lower one is.
    #[inline(always)]
    pub(crate) fn sign(&self) -> i32 {
        self.scoring.sign
    }

    /// What discs on these squares count, as an `i32` in each lane.
    #[inline(always)]
    pub(crate) fn worth<W: Lanes>(&self, discs: Bits<N, W>) -> W {
        let mut worth = discs.count();
        for &(bonus, squares) in &self.scoring.bonuses {
            let mut counts = (discs & squares.splat()).count();
            for count in counts.words_mut() {
                *count = (bonus * *count as i32) as u64;
            }
            worth = worth.add(counts);
        }
        worth
    }

    #[inline(always)]
    pub(crate) fn komi(&self, seat: Seat) -> Points {
        self.scoring.komi[seat.index()]
    }

    /// A seat's score before komi and empty squares.
    #[inline(always)]
    fn tally(&self, node: &Node<N>, seat: Seat) -> i32 {
        let counted = match &self.scoring.count {
            Some(count) => count.word(&Scene::of(node, seat)),
            None => self.worth(node.of(seat)),
        };
        counted as i32 + node.ledger.points(seat) as i32
    }

    /// The part of a seat's score that formulas give.
    pub(crate) fn tally_by_formulas(&self, node: &Node<N>, seat: Seat) -> i32 {
        let has_count = self.scoring.count.is_some();
        if has_count { self.tally(node, seat) } else { node.ledger.points(seat) as i32 }
    }

    /// Each seat's score as the discs lie, komi included.
    #[inline(always)]
    pub(crate) fn scores(&self, node: &Node<N>) -> [Points; MOST_SEATS] {
        let mut scores = [Points(0); MOST_SEATS];
        for &seat in &self.playing {
            scores[seat.index()] =
                Points(2 * self.tally(node, seat) + self.sign() * self.komi(seat).0);
        }
        scores
    }

    /// The first seat of each side.
    #[inline(always)]
    pub(crate) fn sides(&self) -> &[Seat] {
        &self.scoring.sides
    }

    /// Whether scores decide any game.
    #[inline(always)]
    pub(crate) fn ranks_by_score(&self) -> bool {
        self.scoring.ranks
    }

    /// Whether the lead in points says who wins. If not, a win counts as one point.
    #[inline(always)]
    pub(crate) fn has_margins(&self) -> bool {
        let Scoring { ranks, limits_draw, .. } = self.scoring;
        ranks && !self.has_goals && self.stuck != Stuck::Lose && limits_draw == [false; 2]
    }

    /// Whether scores rank the sides that are left in a game which ends so.
    #[inline(always)]
    pub(crate) fn is_ranked(&self, cause: Cause) -> bool {
        let is_drawn = match cause {
            Cause::QuietLimit => self.scoring.limits_draw[0],
            Cause::TurnLimit => self.scoring.limits_draw[1],
            _ => false,
        };
        self.scoring.ranks && !is_drawn
    }

    /// What a seat's side has of the scores, in halves, where more is better.
    #[inline(always)]
    pub(crate) fn merit(&self, scores: &[Points; MOST_SEATS], seat: Seat) -> i32 {
        let mut sum: i32 = 0;
        for &other in &self.playing {
            sum += if self.are_allies(seat, other) { scores[other.index()].0 } else { 0 };
        }
        self.sign() * sum
    }

    /// The result of a game that is over.
    #[inline(always)]
    pub(crate) fn outcome(&self, node: &Node<N>) -> Outcome {
        let (mut scores, empties) = (self.scores(node), node.empty.len() as i32);
        if let (Empties::Leader, &[first, second]) = (self.scoring.empties, &self.playing[..]) {
            let lead = (self.tally(node, first) - self.tally(node, second)).signum();
            scores[first.index()].0 += (1 + lead) * empties;
            scores[second.index()].0 += (1 - lead) * empties;
        }
        let mut outcome = match node.ledger.verdict() {
            Some((cause, seat)) => self.rank(scores, cause, Some(seat)),
            None => self.rank(
                scores,
                Cause::Stuck,
                (self.stuck == Stuck::Lose && empties > 0).then(|| self.mover(node)),
            ),
        };
        if let (Empties::Winner, &[first, second]) = (self.scoring.empties, &self.playing[..]) {
            let lead =
                i32::from(outcome.wins[first.index()]) - i32::from(outcome.wins[second.index()]);
            outcome.scores[first.index()].0 += (1 + self.sign() * lead) * empties;
            outcome.scores[second.index()].0 += (1 - self.sign() * lead) * empties;
        }
        outcome
    }

    /// The best of the sides that `cause`, which concerns `seat`, leaves in.
    #[inline(always)]
    pub(crate) fn rank(
        &self,
        scores: [Points; MOST_SEATS],
        cause: Cause,
        seat: Option<Seat>,
    ) -> Outcome {
        let mut merits = [i32::MIN; MOST_SEATS];
        for &side in self.sides() {
            let is_concerned = seat.is_some_and(|seat| self.are_allies(seat, side));
            let is_in = match cause {
                Cause::Line | Cause::Captures | Cause::Hold | Cause::WipeOut | Cause::RuleWin => {
                    is_concerned
                }
                Cause::Stuck | Cause::LosingLine | Cause::Conceded | Cause::RuleLose => {
                    !is_concerned
                }
                Cause::QuietLimit | Cause::TurnLimit | Cause::RuleEnd => true,
            };
            if is_in {
                merits[side.index()] =
                    if self.is_ranked(cause) { self.merit(&scores, side) } else { 0 };
            }
        }
        let best = merits[0].max(merits[1]).max(merits[2]).max(merits[3]);
        let (mut wins, mut winning_sides) = ([false; MOST_SEATS], 0);
        for index in 0..MOST_SEATS {
            wins[index] = merits[self.scoring.side[index].index()] == best;
            winning_sides += usize::from(merits[index] == best);
        }
        let is_draw = winning_sides > 1;
        Outcome { scores, wins, is_draw, cause, seat }
    }
}
