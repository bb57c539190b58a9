//! Games to and from the command line: as a save, as moves, and as the flags that replay them.

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::replay::{FirstPosition, GameSheet, Replay};
use crate::engine::{Move, Rules, Start};
use crate::game::Loaded;
use crate::record::read_moves;
use crate::studio::request::Request;
use crate::variant::changes;

/// A save has so many lines at least.
const SAVE_LINES: usize = 4;

pub(super) fn export(Replay { board, start, is_loaded, .. }: &Replay) -> Value {
    let moves = Move::join(&board.history().moves());
    let mut flags: Vec<String> = Vec::new();
    if board.rules().starts().count() > 1 {
        flags.push(format!("--start {}", shlex::try_quote(&start.id).unwrap_or_default()));
    }
    flags.extend(start.is_random().then(|| format!("--seed {}", board.seed())));
    flags.push(format!("--moves \"{moves}\""));
    let command = if *is_loaded { String::new() } else { flags.join(" ") };
    json!({"save": board.save_text(), "moves": moves, "command": command})
}

fn words(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

pub(super) fn import(request: &Request) -> anyhow::Result<Value> {
    let (rules, text) = (request.rules()?, request.get::<&str>("text")?);
    ensure!(!text.trim().is_empty(), "there is nothing in it: give a save, or moves such as f5 d6");
    let not_a_save = match Loaded::from_text(text) {
        Ok(loaded) => return Ok(of_save(loaded, &rules)),
        Err(cause) => cause,
    };
    let mut game = request.get::<Option<GameSheet>>("game")?.unwrap_or_default();
    let typed = take_flags(text.trim_start_matches('\u{feff}'), &mut game, &rules)?;
    let moves = read_moves(&typed).map_err(|error| match text.lines().count() {
        ..SAVE_LINES => anyhow!("cannot read the moves: {error}"),
        _ => anyhow!("cannot load the save: {not_a_save}"),
    })?;
    let first = Replay::new(&rules, &GameSheet { moves: Vec::new(), ..game.clone() })?.board;
    game.moves = words(&first.state().joined(&moves));
    if let Some(stopped) = Replay::new(&rules, &game)?.stopped {
        bail!("move {}, {}, is illegal. {}", stopped.index + 1, stopped.r#move, stopped.reason);
    }
    Ok(json!({"game": game, "source": null, "note": null}))
}

/// Gives the game any start and seed that the text names, and returns its moves.
fn take_flags(text: &str, game: &mut GameSheet, rules: &Rules) -> anyhow::Result<String> {
    if !text.contains("--moves") {
        return Ok(text.to_owned());
    }
    // Mail and chat programs curl the quotes.
    let words = shlex::split(&text.replace(['\u{201c}', '\u{201d}'], "\""));
    let words = words.context("a quote is not closed: the text may be cut short")?;
    let after = |flag: &str| words.iter().skip_while(|word| *word != flag).nth(1).cloned();
    let start = after("--start");
    if let Some(id) = &start {
        ensure!(rules.starts().any(|known| known == id), "{} has no start `{id}`", rules.name());
    }
    (game.start, game.seed, game.first) = (start, after("--seed").or(game.seed.take()), None);
    Ok(after("--moves").unwrap_or_default())
}

fn of_save(loaded: Loaded, asked: &Rules) -> Value {
    let unknown = "The save cannot say whose turn it is, so the first seat is to move.";
    let note = loaded.note.clone().or(loaded.is_turn_unknown.then(|| unknown.to_owned()));
    let board = loaded.with_turn(None);
    let is_same = changes(asked.settings(), board.rules().settings()).is_empty();
    let rules = if is_same { asked } else { board.rules() };
    let first = FirstPosition::of(board.history().first(), board.history().dealt());
    let is_it = |start: &&Start| FirstPosition::of(&rules.begin(start, board.seed()), 0) == first;
    let start = rules.settings().starts.iter().find(is_it);
    let game = GameSheet {
        start: start.map(|start| start.id.clone()),
        seed: Some(board.seed().to_string()),
        moves: words(&board.history().moves()),
        players: board.first_players().iter().map(|player| player.name().to_owned()).collect(),
        first: start.is_none().then_some(first),
    };
    let source = (!is_same).then(|| json!({"text": rules.to_toml()}));
    json!({"game": game, "source": source, "note": note})
}
