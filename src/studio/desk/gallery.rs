//! The shipped variants, each with a position to show.

use serde_json::Value;

use crate::engine::{Dice, Piece, Rules, State};
use crate::studio::play::view;
use crate::variant::{self, Genre};

/// A game is shown after a turn for each so many empty squares.
const SQUARES_A_TURN: usize = 4;

pub(super) fn exhibits() -> anyhow::Result<Value> {
    let load = |id: &'static str| Ok((id, variant::load(id, &[])?));
    let mut variants: Vec<(&str, Rules)> =
        variant::shipped().map(load).collect::<anyhow::Result<_>>()?;
    variants.sort_by_key(|(_, rules)| Genre::of(rules.settings()));
    let exhibit = |(id, rules): &(&str, Rules)| {
        let mut view = view::outline(rules);
        view["id"] = (*id).into();
        let (genre, start) =
            (Genre::of(rules.settings()), rules.begin(&rules.settings().starts[0], 0));
        view["group"] = genre.title().into();
        view["rows"] = if genre == Genre::Starts { start } else { under_way(start) }.rows().into();
        view["toml"] = variant::shipped_text(id).into();
        view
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
