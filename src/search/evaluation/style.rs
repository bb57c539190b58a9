//! The ways in which the heuristic can weigh a position.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::search) enum Style {
    /// As in Othello: safe squares and mobility first, and discs only near the end.
    Patient,
    /// Discs count from the start. So does each move more than the rival has, as so many discs.
    Greedy { spare_move: i8, minds_safety: bool },
}

impl Style {
    pub(in crate::search) const USUAL: Style = Style::Patient;
    /// A weights file names a style by its place here, so add new ones at the end.
    pub(in crate::search) const ALL: [Style; 7] = [
        Style::USUAL,
        Style::Greedy { spare_move: 0, minds_safety: false },
        Style::Greedy { spare_move: 1, minds_safety: false },
        Style::Greedy { spare_move: -1, minds_safety: false },
        Style::Greedy { spare_move: 0, minds_safety: true },
        Style::Greedy { spare_move: 1, minds_safety: true },
        Style::Greedy { spare_move: -1, minds_safety: true },
    ];
}
