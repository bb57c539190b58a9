//! `flipwright show --formula`: what a formula comes to in a position.

use serde_json::Value;

use super::source_args::Shown;
use crate::engine::{FormulaValue, Op, Seat, State};
use crate::render::{self, Diagram};
use crate::support::text::counted;
use crate::variant::{LoadError, read_formula};

/// A formula's value, and whose discs were `mine`.
pub(super) struct Evaluated {
    value: FormulaValue,
    mover: Seat,
}

impl Evaluated {
    /// A formula that speaks of a turn is about the last one, as a rule would be. Any other is about
    /// the seat to move.
    pub(super) fn of(
        text: &str,
        Shown { state, last, turns, .. }: &Shown,
    ) -> Result<Evaluated, LoadError> {
        let last = last.as_ref();
        let formula = read_formula(state.rules(), text, "--formula")?;
        let is_of_turn = formula.ops.iter().any(|op| matches!(op, Op::Placed | Op::Flipped));
        let mover = last.filter(|_| is_of_turn).map_or(state.due(), |ply| ply.seat);
        Ok(Evaluated { value: state.value_of(&formula, mover, last, *turns), mover })
    }

    pub(super) fn json(&self) -> Value {
        match &self.value {
            FormulaValue::Squares(squares) => squares.iter().map(ToString::to_string).collect(),
            FormulaValue::Number(number) => (*number).into(),
            FormulaValue::Condition(holds) => (*holds).into(),
        }
    }

    /// The board, with the formula's squares if it gives any, and its value in words.
    pub(super) fn text(&self, state: &State) -> String {
        let (squares, value) = match &self.value {
            FormulaValue::Squares(squares) if squares.is_empty() => {
                (&[][..], "no square".to_owned())
            }
            FormulaValue::Squares(squares) => {
                let names = render::squares_in_words(squares.iter().copied());
                (&squares[..], format!("{}: {names}", counted(squares.len() as u64, "square")))
            }
            _ => (&[][..], self.json().to_string()),
        };
        let diagram =
            Diagram::of(state).special_squares().picked(squares.iter().copied()).coloured();
        let mover = render::seat_label(state.rules(), self.mover);
        let answer =
            render::wrapped("", &format!("With {mover} as `mine`, the formula is {value}."));
        format!("{}\n\n{answer}", format!("{diagram}\n{}", diagram.legend()).trim_end())
    }
}
