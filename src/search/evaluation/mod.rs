//! Guessing who is ahead, and by how much.
//!
//! Values are in *ticks*: the whole board is worth [`BOARD_TICKS`], whatever its size and its
//! squares' values, so one set of search margins serves every variant.

mod fit;
mod goals;
mod heuristic;
mod network;
mod reals;
mod sides;
mod style;
mod terrain;
mod tuples;

use crate::engine::{Bits, Lanes, Logic, MOST_LANES, Node, Rules};
use fit::View;

pub(super) use fit::{Fit, STAGES, TERMS};
pub(super) use heuristic::Heuristic;
pub(super) use network::{Features, Network};
pub(super) use sides::{Sides, WIN_MARGIN};
pub(super) use style::{Greed, Style};
pub(super) use terrain::Terrain;
pub(super) use tuples::{TupleFamily, TupleLayout};

pub(super) const BOARD_TICKS: i32 = 8192;
/// A sixty-fourth of the board: one disc on 8x8.
pub(super) const DISC_TICKS: i32 = BOARD_TICKS / 64;
/// Added to the value of a game that is won, so that no guess outweighs it.
const WIN_TICKS: i32 = 1 << 22;
/// No guess is larger, whatever the komi.
const MOST_TICKS: i32 = WIN_TICKS / 4;

/// Converts between ticks and half points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    ticks_per_half: f32,
    /// The same for a final margin, which under some rules says only who won.
    ticks_per_final_half: f32,
    only_who_won: bool,
    /// No game ends with a greater lead, in half points.
    largest_margin: f32,
}

impl Scale {
    pub(super) fn of(rules: &Rules) -> Scale {
        let settings = rules.settings();
        let playable =
            settings.board.squares().filter(|square| !settings.board.unplayable.contains(square));
        let worth: i32 = playable
            .map(|square| settings.score.values.get(&square).map_or(1, |value| value.abs()))
            .sum();
        let ticks_per_half = BOARD_TICKS as f32 / (2 * worth.max(1)) as f32;
        let only_who_won = !rules.logic().has_margins();
        let ticks_per_final_half =
            if only_who_won { BOARD_TICKS as f32 / 8.0 } else { ticks_per_half };
        // Empty squares may count 1 each, whatever a disc would there.
        let zeros = settings.score.values.values().filter(|&&value| value == 0).count() as i32;
        let komi: i32 = settings.score.komi.values().map(|komi| komi.halves().abs()).sum();
        let largest_margin =
            if settings.has_formulas() { f32::MAX } else { (2 * (worth + zeros) + komi) as f32 };
        Scale { ticks_per_half, ticks_per_final_half, only_who_won, largest_margin }
    }

    #[inline(always)]
    fn ticks(self, halves: i32) -> i32 {
        ((halves as f32 * self.ticks_per_half) as i32).clamp(-MOST_TICKS, MOST_TICKS)
    }

    /// The guess that would foretell this final margin.
    #[inline(always)]
    pub(super) fn guess_of(self, margin: i32) -> i32 {
        ((margin as f32 * self.ticks_per_final_half) as i32).clamp(-MOST_TICKS, MOST_TICKS)
    }

    /// The value of a game that ended with this margin.
    #[inline(always)]
    pub(super) fn ending(self, margin: i32) -> i32 {
        self.guess_of(margin) + margin.signum() * WIN_TICKS
    }

    /// The final margin that a value foretells, in half points.
    pub(super) fn margin_of(self, value: i32) -> f32 {
        as_guess(value) as f32 / self.ticks_per_final_half
    }

    /// What a guess is worth in the end, in ticks. Where only the winner counts, it levels off at a win.
    #[inline(always)]
    pub(super) fn worth(self, guess: f32) -> f32 {
        let win = self.guess_of(WIN_MARGIN) as f32;
        if self.only_who_won { guess * win / (win * win + guess * guess).sqrt() } else { guess }
    }

    /// The same for a value, which may be certain.
    pub(super) fn worth_of_value(self, value: i32) -> f32 {
        if is_decided(value) { as_guess(value) as f32 } else { self.worth(value as f32) }
    }

    /// [`Self::margin_of`] for people. Where a win is one point, no guess reaches that.
    pub(super) fn shown_margin(self, value: i32) -> f32 {
        let margin = self.worth_of_value(value) / self.ticks_per_final_half;
        if self.only_who_won {
            margin
        } else {
            margin.clamp(-self.largest_margin, self.largest_margin)
        }
    }
}

/// Whether a value is that of a game that is over, won or lost.
#[inline(always)]
pub(super) fn is_decided(value: i32) -> bool {
    value.abs() >= WIN_TICKS
}

/// A value without the bonus for being certain.
pub(super) fn as_guess(value: i32) -> i32 {
    if is_decided(value) { value - value.signum() * WIN_TICKS } else { value }
}

/// What was learned of a variant where there is that, or else what its rules suggest.
#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub(super) scale: Scale,
    pub(super) heuristic: &'a Heuristic,
    pub(super) style: &'a Style,
    pub(super) network: Option<&'a Network>,
    /// The empty squares that will be left when the supply of discs runs out.
    pub(super) unreachable: usize,
}

impl Evaluator<'_> {
    /// Whether it is good enough for the solver's passes that guess.
    pub(super) fn foretells_margins<const N: usize>(&self, logic: &Logic<N>) -> bool {
        self.network.is_some() && logic.has_margins() && logic.fills && !self.heuristic.is_volatile
    }

    /// Whether it counts the moves of a seat that is not to move.
    pub(super) fn weighs_mobility(&self) -> bool {
        self.network.is_some()
            || self.style.fit.is_some()
            || self.heuristic.weighs_mobility(self.style)
    }

    /// Whether komi and the heuristic are all that it has, which [`Self::values`] needs.
    #[inline(always)]
    pub(super) fn runs_on_lanes<const N: usize>(&self, logic: &Logic<N>) -> bool {
        self.network.is_none() && !logic.has_goals && !logic.scores_by_formula
    }

    /// [`Self::value`] in each lane whose game goes on.
    #[inline(always)]
    pub(super) fn values<const N: usize, W: Lanes>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N, W>,
        options: [Bits<N, W>; 2],
    ) -> [i32; MOST_LANES] {
        let mut values =
            self.untrained(logic, sides, options, inline!(|set| logic.neighbours(set)));
        let komi = self.scale.ticks(sides.komi_lead);
        for value in &mut values {
            *value = sides.to_move * (komi + *value).clamp(-MOST_TICKS, MOST_TICKS);
        }
        values
    }

    /// For each lane, the judge's lead by the fit if there is one, and else by the heuristic.
    #[inline(always)]
    fn untrained<const N: usize, W: Lanes>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N, W>,
        options: [Bits<N, W>; 2],
        around: impl Fn(Bits<N, W>) -> Bits<N, W> + Copy,
    ) -> [i32; MOST_LANES] {
        if const { N <= Fit::MOST_WORDS }
            && let Some(fit) = &self.style.fit
        {
            return fit.value(self.view(logic, sides, options), around);
        }
        self.heuristic.value(logic, sides, [options[0].count(), options[1].count()], around, self)
    }

    #[inline(always)]
    pub(super) fn view<'a, const N: usize, W: Lanes>(
        &'a self,
        logic: &'a Logic<N>,
        sides: &'a Sides<N, W>,
        options: [Bits<N, W>; 2],
    ) -> View<'a, N, W> {
        View { logic, heuristic: self.heuristic, sides, options, unreachable: self.unreachable }
    }

    /// The judge's lead by komi, the nearness of goals and the heuristic. A network learns the rest.
    /// Where there are goals or formulas for the score, `whole` is the position with its mover's moves.
    #[inline(always)]
    pub(super) fn given<const N: usize>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N>,
        options: [Bits<N>; 2],
        around: impl Fn(Bits<N>) -> Bits<N> + Copy,
        whole: Option<(&Node<N>, Bits<N>)>,
    ) -> i32 {
        let mut ticks = if sides.komi_lead == 0 { 0 } else { self.scale.ticks(sides.komi_lead) };
        if self.network.is_none_or(|network| network.corrects.is_some()) {
            ticks += self.untrained(logic, sides, options, around)[0];
        }
        let Some((node, moves)) = whole else { return ticks };
        if logic.scores_by_formula && logic.ranks_by_score() {
            ticks += self.scale.ticks(goals::lead_by_formulas(logic, node, sides.judge));
        }
        ticks + goals::value(logic, node, sides.judge, moves, self.style)
    }

    /// The value for the side to move of a game that goes on, from what is [given](Self::given).
    #[inline(always)]
    pub(super) fn value<const N: usize, W: Lanes>(
        &self,
        sides: &Sides<N>,
        mobility: [usize; 2],
        mut given: i32,
    ) -> i32 {
        if let Some(network) = self.network {
            given += network.value::<N, W>(sides, mobility, sides.empty.len());
        }
        sides.to_move * given.clamp(-MOST_TICKS, MOST_TICKS)
    }
}
