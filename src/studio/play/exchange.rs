//! Send and Load: a game to and from a friend or the command line.

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::replay::{Game, Replay};
use crate::engine::{Move, Rules, Start, State};
use crate::game::Loaded;
use crate::record::{SavedPosition, Sent, read_moves, read_moves_from};
use crate::search::Bot;
use crate::studio::request::{Request, Source, names};
use crate::support::text::{printable, quoted};
use crate::variant::{self, changes};

/// A save has so many lines at least.
const SAVE_LINES: usize = 4;
const FLAGS: [&str; 3] = ["--start", "--seed", "--moves"];

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct ExportRequest {
    source: Source,
    game: Game,
    /// The sent game carries its rules, for someone who may have others.
    #[serde(default)]
    with_rules: bool,
    comment: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Exported {
    /// The whole game as one word.
    sent: String,
    /// For `flipwright play --load`.
    save: String,
    /// The flags that replay it, unless it began at a save's position.
    command: Option<String>,
}

pub(super) fn export(request: &Request, asked: ExportRequest) -> anyhow::Result<Exported> {
    let rules = request.rules_of(&asked.source)?;
    let Replay { board, start, is_loaded, .. } = Replay::new(&rules, &asked.game)?;
    let moves = board.history().moves();
    let mut flags: Vec<String> = Vec::new();
    if rules.starts().count() > 1 {
        flags.push(format!("--start {}", shlex::try_quote(&start.id).unwrap_or_default()));
    }
    flags.extend(start.is_random().then(|| format!("--seed {}", board.seed())));
    flags.push(format!("--moves \"{}\"", Move::join(&moves)));
    let (mut sent, Game { seed, players, first, .. }) = (Sent::new(&rules), asked.game);
    (sent.start, sent.seed, sent.first) = (Some(start.id), seed, first.filter(|_| is_loaded));
    (sent.players, sent.moves) = (players, Move::join(&moves));
    sent.toml = asked.with_rules.then(|| rules.to_toml());
    sent.comment = asked.comment.filter(|it| !it.is_empty());
    let command = (!is_loaded).then(|| flags.join(" "));
    Ok(Exported { sent: sent.text(), save: board.save_text(), command })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ImportRequest {
    source: Source,
    /// The page's game so far. Typed moves take its people's names, and if need be its seed.
    #[serde(default)]
    game: Game,
    /// A sent game, a save, moves, or the command line's flags.
    text: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct Imported {
    game: Game,
    /// The game's own rules, if they are not those of the request's `source`.
    source: Option<Source>,
    note: Option<String>,
    /// It came from another page's Send.
    was_sent: bool,
    comment: Option<String>,
}

pub(super) fn import(request: &Request, asked: ImportRequest) -> anyhow::Result<Imported> {
    let (rules, text) = (request.rules_of(&asked.source)?, &asked.text);
    ensure!(!text.trim().is_empty(), "there is nothing in it: give a game, or moves such as f5 d6");
    let not_a_save = match Loaded::from_text(text) {
        Ok(loaded) => return Ok(of_save(loaded, &rules)),
        Err(cause) => cause,
    };
    // In a thread of mail the newest game comes first.
    if let Some(sent) = Sent::all_in(text).next() {
        return of_sent(sent.map_err(anyhow::Error::msg)?, &rules);
    }
    let [start, seed, typed] = flag_values(text.trim_start_matches('\u{feff}'))?;
    let typed = typed.context("there are no moves in it: add --moves, and the moves after that")?;
    let read = |first: &State| {
        read_moves_from(&typed, first).map_err(|error| match text.lines().count() {
            ..SAVE_LINES => anyhow!("cannot read the moves: {error}"),
            _ => anyhow!("cannot load the save: {not_a_save}"),
        })
    };
    of_moves(&read, start, Game { seed: seed.or(asked.game.seed), ..asked.game }, &rules)
}

/// Whoever loads a game is to make its next move, so no computer keeps that seat.
fn of_sent(sent: Sent, asked: &Rules) -> anyhow::Result<Imported> {
    let (is_same, mismatch) = (sent.is_for(asked), sent.mismatch(asked));
    let Sent { toml, start, seed, first, players, moves, comment, .. } = sent;
    let own = toml.filter(|_| !is_same).map(|text| variant::from_toml(&text, "the game's rules"));
    let own = own.transpose()?;
    ensure!(
        is_same || own.is_some(),
        "{mismatch}. Load it where those are the rules, or ask for its save, which carries them"
    );
    let source = own.as_ref().map(|rules| Source::Text(rules.to_toml()));
    let mut game = Game { start, seed, moves: names(moves.split_whitespace()), players, first };
    let board = Replay::whole(own.as_ref().unwrap_or(asked), &game)?.board;
    let mover = board.state().to_move().map(|seat| board.state().player_of(seat));
    if let Some(player) = mover.and_then(|place| game.players.get_mut(place)) {
        *player = person(player);
    }
    Ok(Imported { game, source, note: None, was_sent: true, comment })
}

/// Moves do not say who played them, so people take all the seats. As on the command line, they
/// begin at the first start unless they name another.
fn of_moves(
    read: &dyn Fn(&State) -> anyhow::Result<Vec<Move>>,
    start: Option<String>,
    before: Game,
    rules: &Rules,
) -> anyhow::Result<Imported> {
    if let Some(id) = &start {
        let (name, is_known) = (printable(rules.name()), rules.starts().any(|known| known == id));
        ensure!(is_known, "{name} has no start {}", quoted(id));
    }
    let usual = &rules.settings().starts[0];
    let other = before.start.filter(|id| start.is_none() && *id != usual.id);
    let note = other.map(|id| {
        let name = printable(&usual.name);
        format!(
            "These moves begin at {name}. For the other start, put `--start {id} --moves` first."
        )
    });
    let mut players: Vec<String> = before.players.iter().map(|it| person(it)).collect();
    players.resize(rules.seats().len(), String::new());
    let mut game = Game { start, seed: before.seed, players, ..Game::default() };
    let first = Replay::new(rules, &game)?.board;
    game.moves = names(first.state().joined(&read(first.state())?));
    Replay::whole(rules, &game)?;
    Ok(Imported { game, note, ..Imported::default() })
}

/// This player, or an unnamed person in place of a computer.
fn person(player: &str) -> String {
    if Bot::is_meant(player) { String::new() } else { player.to_owned() }
}

/// The value of each of [`FLAGS`], which is all the words up to the next. A text with none of them
/// is the moves.
fn flag_values(text: &str) -> anyhow::Result<[Option<String>; 3]> {
    let Some(first) = FLAGS.iter().filter_map(|flag| text.find(flag)).min() else {
        return Ok([None, None, Some(text.to_owned())]);
    };
    // What comes before may be a greeting or a command's name, but must not be a part of the game.
    let (before, flags) = text.split_at(first);
    let has_moves = read_moves(before).is_ok_and(|moves| !moves.is_empty());
    ensure!(!has_moves, "there are moves before the flags: put them all after --moves");
    // Mail and chat programs curl the quotes.
    let words = shlex::split(&flags.replace(['\u{201c}', '\u{201d}'], "\""));
    let words = words.context("a quote is not closed: the text may be cut short")?;
    let is_flag = |word: &str| word.starts_with("--") && word != "--";
    let earlier = before.split_whitespace().filter(|word| is_flag(word)).map(str::to_owned);
    let words: Vec<String> = earlier.chain(words).collect();
    let mut values: [Option<String>; 3] = Default::default();
    for group in words.chunk_by(|_, next| !is_flag(next)) {
        let mut head = group[0].splitn(2, '=');
        let flag = head.next().unwrap_or_default();
        let Some(index) = FLAGS.iter().position(|known| *known == flag) else {
            bail!("Load takes --start, --seed and --moves, but not {}", printable(flag));
        };
        let value: Vec<&str> = head.chain(group[1..].iter().map(String::as_str)).collect();
        ensure!(!value.is_empty(), "there is nothing after {flag}: the text may be cut short");
        ensure!(values[index].replace(value.join(" ")).is_none(), "{flag} is there twice");
    }
    Ok(values)
}

fn of_save(loaded: Loaded, asked: &Rules) -> Imported {
    let unknown = "The save cannot say whose turn it is, so the first seat is to move.";
    let note = loaded.note.clone().or(loaded.is_turn_unknown.then(|| unknown.to_owned()));
    let board = loaded.with_turn(None);
    let is_same = changes(asked.settings(), board.rules().settings()).is_empty();
    let rules = if is_same { asked } else { board.rules() };
    let first = SavedPosition::of(board.history().first(), board.history().dealt());
    let is_it = |start: &&Start| SavedPosition::of(&rules.begin(start, board.seed()), 0) == first;
    let start = rules.settings().starts.iter().find(is_it);
    let game = Game {
        start: start.map(|start| start.id.clone()),
        seed: Some(board.seed().to_string()),
        moves: names(board.history().moves()),
        players: board.first_players().iter().map(|player| player.name().to_owned()).collect(),
        first: start.is_none().then_some(first),
    };
    let source = (!is_same).then(|| Source::Text(rules.to_toml()));
    Imported { game, source, note, ..Imported::default() }
}
