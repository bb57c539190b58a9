//! The coefficients of the untrained evaluation.

use serde::{Deserialize, Serialize};

use super::Fit;

/// How the heuristic weighs a position. Weights that correct the heuristic store their style, so the
/// numbers here are free to change.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(in crate::search) struct Style {
    /// It takes the place of the heuristic.
    pub(in crate::search) fit: Option<Fit>,
    /// Without it, safe squares and mobility come first as in Othello, and discs only near the end.
    pub(in crate::search) greed: Option<Greed>,
    /// Early in a game, in discs: an anchor, an edge disc, one beside an anchor of its own colour, and
    /// an inner or edge disc that opens the way to an empty anchor. All fade as the end nears.
    pub(in crate::search) safety: [f32; 5],
    /// The most that all anchors together are worth, as a share of the board.
    pub(in crate::search) all_anchors: f32,
    /// A disc next to an empty square, which gives the rival moves.
    pub(in crate::search) frontier: f32,
    /// Having every move while the rival has none, as a share of the board.
    pub(in crate::search) mobility: f32,
    /// A move more than the rival, where the last to move wins. From here on they are in ticks.
    pub(in crate::search) last_move: i16,
    /// A row that the seat to move can complete.
    pub(in crate::search) threat: i16,
    /// A stretch that lacks one, two and three discs: for the seat to move, and for another.
    pub(in crate::search) open_rows: [[i16; 3]; 2],
    /// All of the squares to hold, and all of the captures.
    pub(in crate::search) shares: [f32; 2],
}

/// Discs count from the start.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(in crate::search) struct Greed {
    /// A move more than the rival has, in discs.
    pub(in crate::search) spare_move: i8,
    pub(in crate::search) minds_safety: bool,
}

impl Style {
    pub(in crate::search) const USUAL: Style = Style {
        fit: None,
        greed: None,
        safety: [9.0, 0.4, 2.0, -4.0, -1.8],
        all_anchors: 0.75,
        frontier: -0.5,
        mobility: 0.3,
        last_move: 100,
        threat: 2500,
        open_rows: [[160, 60, 8], [200, 40, 7]],
        shares: [2400.0, 2000.0],
    };

    /// Those that the untrained player chooses from, the usual one first.
    pub(in crate::search) fn all() -> Vec<Style> {
        let greeds = [false, true].into_iter().flat_map(|minds_safety| {
            [0, 1, -1].map(|spare_move| Greed { spare_move, minds_safety })
        });
        [None]
            .into_iter()
            .chain(greeds.map(Some))
            .map(|greed| Style { greed, ..Style::USUAL })
            .collect()
    }

    /// Whether no sum of these numbers can overflow, which a damaged file must not cause.
    pub(in crate::search) fn is_moderate(&self) -> bool {
        let in_discs =
            [self.all_anchors, self.frontier, self.mobility].into_iter().chain(self.safety);
        let in_ticks = self.open_rows.as_flattened().iter().chain([&self.last_move, &self.threat]);
        let all = in_discs.map(|it| 100.0 * it).chain(in_ticks.map(|&it| it.into()));
        let fitted = self.fit.iter().flat_map(|fit| fit.0.into_iter().flatten());
        all.chain(self.shares).chain(fitted).all(|it| it.abs() <= 10_000.0)
    }
}
