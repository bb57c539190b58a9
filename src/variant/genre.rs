//! Sorts variants by what they change of Othello, going by their rules alone.

use super::defaults;
use crate::engine::{FlipBy, PlaceRule, SeatView, Settings, Winner};

/// In the order in which a list shows them: from Othello itself to the games least like it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Genre {
    Starts,
    Boards,
    Squares,
    Flips,
    Turns,
    Sides,
    Goals,
    Movement,
    Formulas,
    Relatives,
    MovingRelatives,
}

impl Genre {
    /// A variant that changes several things goes with the one that takes it farthest.
    pub(crate) fn of(settings: &Settings) -> Genre {
        let Settings { board, flip, place, win, turn, score, .. } = settings;
        let plain = defaults(settings);
        let any_seat =
            |has: fn(SeatView<'_>) -> bool| settings.playing_seats().any(|it| has(settings.of(it)));
        let moves = any_seat(|it| it.moves_discs() || it.removes_discs());
        // Othello is sandwiching, with discs that must flip or else are counted in the end.
        let is_relative = !any_seat(|it| it.flip.by == FlipBy::Sandwich)
            || place.rule == PlaceRule::Anywhere && score.winner == Winner::Nobody;
        let changes = [
            (Genre::MovingRelatives, is_relative && moves),
            (Genre::Relatives, is_relative),
            (Genre::Formulas, settings.has_formulas()),
            (Genre::Movement, moves),
            (Genre::Sides, settings.seats.len() > 2 || !settings.own.is_empty()),
            (Genre::Goals, *win != plain.win || score.winner != plain.score.winner),
            (Genre::Squares, !flip.locked.is_empty() || !score.values.is_empty()),
            (Genre::Turns, *place != plain.place || *turn != plain.turn),
            // A new board outranks the flips that serve it, but not a choice of starts.
            (Genre::Boards, *board != plain.board && settings.starts.len() == 1),
            (Genre::Flips, *flip != plain.flip),
            (Genre::Boards, (board.width, board.height) != (8, 8)),
        ];
        changes.into_iter().find(|&(_, applies)| applies).map_or(Genre::Starts, |(it, _)| it)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Genre::Starts => "Othello and its starts",
            Genre::Boards => "Other boards",
            Genre::Squares => "Special squares",
            Genre::Flips => "Other flips",
            Genre::Turns => "Other placing and turns",
            Genre::Sides => "More seats, teams and unequal sides",
            Genre::Goals => "Other goals",
            Genre::Movement => "Discs that move or leave",
            Genre::Formulas => "Rules of their own",
            Genre::Relatives => "Relatives of Othello",
            Genre::MovingRelatives => "Relatives whose discs move or leave",
        }
    }
}
