//! Why a seat cannot move, or at the end of a game why nobody could.

use super::possible::{flips, is_restricted, places};
use crate::engine::{Effect, Piece, PlaceRule, Seat, State, Stuck, Whose};
use crate::support::text::{listed, sentence};

/// Such as `Nobody can move: no empty square would flip a disc.` `name` gives a printable name.
pub(super) fn stuck_line(state: &State, name: impl Fn(Seat) -> String) -> String {
    let rules = state.rules();
    if state.squares_with(Piece::Empty).next().is_none() {
        return "The board is full.".to_owned();
    }
    let (due, why) = (name(state.due()), |seat: Seat| reason(state, seat));
    match rules.settings().turn.stuck {
        Stuck::End => format!("{due} cannot move, which ends the game: {}.", why(state.due())),
        Stuck::Lose => format!("{due} cannot move, and so loses: {}.", why(state.due())),
        Stuck::Pass if rules.seats().iter().all(|&seat| why(seat) == why(state.due())) => {
            format!("Nobody can move: {}.", why(state.due()))
        }
        Stuck::Pass => {
            let each =
                rules.seats().iter().map(|&seat| format!(" For {}, {}.", name(seat), why(seat)));
            format!("Nobody can move.{}", each.collect::<String>())
        }
    }
}

/// Such as `No empty square would flip a disc.`, if the seat to move has to pass.
pub(crate) fn why_pass(state: &State) -> Option<String> {
    state.must_pass().then(|| sentence(reason(state, state.due())))
}

fn reason(state: &State, seat: Seat) -> String {
    let own = state.rules().settings().of(seat);
    let has_discs = state.squares_with(Piece::Disc(seat)).next().is_some();
    let whose = |whose| if whose == Whose::Own { "their own discs" } else { "rival discs" };
    let verb = if own.flip.effect == Effect::Remove { "capture" } else { "flip" };
    let demands = [
        own.place.gravity.then(|| "has something under it".to_owned()),
        own.place.touch.map(|it| format!("is next to {}", whose(it))),
        own.place.avoid.map(|it| format!("is clear of {}", whose(it))),
        match own.place.rule {
            PlaceRule::MustFlip => Some(format!("would {verb} a disc")),
            PlaceRule::FlipElseAdjacent if flips(own) => {
                Some(format!("would {verb} a disc or is next to one"))
            }
            PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent => {
                Some("is next to a disc".to_owned())
            }
            PlaceRule::Anywhere => None,
        },
        is_restricted(state.rules().settings(), seat)
            .then(|| "is allowed by this game's own rules".to_owned()),
    ];
    let placing = match own.place.supply {
        _ if !places(own) => None,
        Some(supply) if state.placed(seat) >= supply => Some("no disc is left to place".to_owned()),
        _ => Some(format!("no empty square {}", listed(demands.into_iter().flatten(), "and"))),
    };
    let moving = match has_discs {
        true => "none of their discs can be moved",
        false => "they have no disc on the board",
    };
    let moving = (own.moves_discs() || placing.is_none()).then(|| moving.to_owned());
    placing.into_iter().chain(moving).collect::<Vec<String>>().join(", and ")
}
