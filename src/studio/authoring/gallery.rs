//! The shipped variants, each with a position to show.

use serde::Serialize;

use crate::engine::{Dice, Piece, Rules, State};
use crate::studio::play::view::Outline;
use crate::variant::{self, Genre};

/// A game is shown after a turn for each so many empty squares.
const SQUARES_A_TURN: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Exhibit {
    id: &'static str,
    group: &'static str,
    #[serde(flatten)]
    outline: Outline,
    /// Its start, or a position some moves into a game.
    rows: Vec<String>,
    toml: &'static str,
}

/// In the order of their groups.
pub(super) fn exhibits() -> anyhow::Result<Vec<Exhibit>> {
    let load = |id: &'static str| Ok((id, variant::load(id, &[])?));
    let mut variants: Vec<(&str, Rules)> =
        variant::shipped().map(load).collect::<anyhow::Result<_>>()?;
    variants.sort_by_key(|(_, rules)| Genre::of(rules.settings()));
    let exhibit = |&(id, ref rules): &(&'static str, Rules)| {
        let (genre, start) =
            (Genre::of(rules.settings()), rules.begin(&rules.settings().starts[0], 0));
        Exhibit {
            id,
            group: genre.title(),
            outline: Outline::of(rules),
            rows: if genre == Genre::Starts { start } else { under_way(start) }.rows(),
            toml: variant::shipped_text(id).unwrap_or_default(),
        }
    };
    Ok(variants.iter().map(exhibit).collect())
}

fn under_way(mut state: State) -> State {
    let mut dice = Dice::new(0);
    for _ in 0..state.squares_with(Piece::Empty).count() / SQUARES_A_TURN {
        let Some(turn) = dice.pick(&state.board_moves()) else { break };
        state.play_legal(turn);
    }
    state
}
