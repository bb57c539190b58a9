//! What a formula comes to in the game that is being played, while it is typed.

use serde::{Deserialize, Serialize};

use crate::engine::{FormulaValue, Op};
use crate::studio::play::{Game, board_after};
use crate::studio::request::{Request, names};
use crate::support::text::{counted, sentence};
use crate::variant::{LoadError, formula_names, read_formula};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FormulaRequest {
    text: String,
    game: Game,
    formula: String,
    /// Parts of it. If it gives no squares, the first of these that does is shown.
    parts: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct FormulaReading {
    /// Its value in a sentence, or else what is wrong with it.
    told: String,
    is_wrong: bool,
    squares: Vec<String>,
    /// The position, and a caption for it.
    rows: Vec<String>,
    caption: String,
    /// All that a formula may name. A function's ends in a bracket.
    names: Vec<String>,
}

pub(super) fn read(request: &Request, asked: &FormulaRequest) -> anyhow::Result<FormulaReading> {
    let rules = request.draft(&asked.text)?.load(&[])?;
    let board = board_after(&rules, &asked.game)?;
    let (state, plies) = (board.state(), board.history().plies());
    // As in `show --formula`, one that speaks of a turn is about the last.
    let evaluate = |text: &str| {
        let formula = read_formula(&rules, text, "formula")?;
        let is_of_turn = formula.ops.iter().any(|op| matches!(op, Op::Placed | Op::Flipped));
        let mover = plies.last().filter(|_| is_of_turn).map_or(state.due(), |ply| ply.seat);
        let value = state.value_of(&formula, mover, plies.last(), plies.len());
        Ok::<_, LoadError>((value, mover, is_of_turn))
    };
    let whole = evaluate(&asked.formula);
    let told = match &whole {
        Ok((_, _, true)) if plies.is_empty() => {
            "It is about the last move, so make one on the Play screen.".to_owned()
        }
        Ok((FormulaValue::Squares(all), ..)) => {
            format!("Now {}.", counted(all.len() as u64, "square"))
        }
        Ok((FormulaValue::Number(number), ..)) => format!("Now {number}."),
        Ok((FormulaValue::Condition(holds), ..)) => format!("Now {holds}."),
        Err(error) => error
            .problems()
            .map(|it| sentence(it.message) + " " + &it.help.map(sentence).unwrap_or_default())
            .collect(),
    };
    let lit =
        [&asked.formula].into_iter().chain(&asked.parts).find_map(|text| match evaluate(text) {
            Ok((FormulaValue::Squares(squares), mover, _)) => Some((
                names(squares),
                format!("`{text}`, with {} as `mine`", rules.seat_name(mover)),
            )),
            _ => None,
        });
    let (squares, what) = lit.unwrap_or_else(|| (Vec::new(), "Your game".to_owned()));
    let when =
        plies.last().map_or("at the start".to_owned(), |ply| format!("after {}", ply.played));
    Ok(FormulaReading {
        told,
        is_wrong: whole.is_err(),
        squares,
        rows: state.rows(),
        caption: format!("{what}, {when}."),
        names: formula_names(rules.settings()),
    })
}
