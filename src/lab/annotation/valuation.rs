//! The values of a position's moves, and what they say of the one that was played.

use crate::engine::{Move, Rules};
use crate::search::Analysis;

/// A move that costs fewer points is no mistake, unless it is known to change the result.
const LEAST_MISTAKE: f64 = 2.0;
/// The same where a win is worth 1 and a loss -1.
const LEAST_SWING: f64 = 0.6;

/// The mover's final lead after a move; or, unless [`Rules::has_margins`], 1 for a win and -1 for a loss.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct MoveValue {
    pub(crate) legal: Move,
    pub(crate) lead: f64,
    /// It is the lead with perfect play, and no estimate.
    pub(crate) is_exact: bool,
}

/// Every legal move's value, best first.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Valuation(pub(crate) Vec<MoveValue>);

/// A played move beside the best one, which is the same move if none is better.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Judgement {
    pub(crate) played: MoveValue,
    pub(crate) best: MoveValue,
}

impl Valuation {
    /// The analysis, corrected by what is proved.
    pub(crate) fn new(analysis: &Analysis, proof: Option<&Judgement>) -> Valuation {
        let ceiling = proof.map_or(f64::INFINITY, |proof| proof.best.lead);
        let value = |&(legal, found): &(Move, f64)| {
            let proved =
                proof.iter().flat_map(|it| [it.best, it.played]).find(|it| it.legal == legal);
            let is_exact = analysis.exact.contains(&legal);
            proved.unwrap_or(MoveValue { legal, lead: tenths(found).min(ceiling), is_exact })
        };
        let mut values: Vec<MoveValue> = analysis.moves.iter().map(value).collect();
        values.sort_by(|a, b| b.lead.total_cmp(&a.lead).then(b.is_exact.cmp(&a.is_exact)));
        Valuation(values)
    }

    pub(crate) fn best(&self) -> Option<MoveValue> {
        self.0.first().copied()
    }

    pub(crate) fn of(&self, legal: Move) -> Option<MoveValue> {
        self.0.iter().copied().find(|value| value.legal == legal)
    }

    pub(crate) fn judge(&self, played: Move) -> Option<Judgement> {
        Some(Judgement::new(self.of(played)?, self.best()?))
    }
}

impl Judgement {
    pub(super) fn new(played: MoveValue, best: MoveValue) -> Judgement {
        // An estimate that reaches the proved best is no proof that the move is as good.
        let is_as_good = played.lead >= best.lead && played.is_exact >= best.is_exact;
        Judgement { played, best: if is_as_good { played } else { best } }
    }

    /// The points that the move gave away.
    pub(crate) fn loss(&self) -> f64 {
        tenths(self.best.lead - self.played.lead)
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.played.is_exact && self.best.is_exact
    }

    pub(crate) fn is_mistake(&self, rules: &Rules) -> bool {
        let least = if rules.has_margins() { LEAST_MISTAKE } else { LEAST_SWING };
        let result = |value: MoveValue| value.lead.partial_cmp(&0.0);
        self.loss() >= least || self.is_exact() && result(self.played) != result(self.best)
    }
}

/// An estimate is good to a tenth at best. Adding zero turns -0 into 0.
pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}
