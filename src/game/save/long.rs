//! The longer save: between the names and the board, TOML with the rules and the moves.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Head, Loaded, SaveLine, due, framed};
use crate::engine::{Move, Rules, Seat, Start, State};
use crate::game::{Board, History, Player};
use crate::record::{counts_text, read_moves, with_counts_text};
use crate::support::text::printable_lines;
use crate::variant;

pub(super) const VERSION_KEY: &str = "flipwright_save";
const VERSION: u32 = 1;

/// A game needs no start or opening but its own, and thousands would slow the save after each move.
const MOST_STARTS: usize = 100;

#[derive(Deserialize)]
struct Version {
    flipwright_save: u32,
}

#[derive(Serialize, Deserialize)]
struct Middle {
    flipwright_save: u32,
    /// The players of the third and fourth seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_players: Vec<String>,
    /// A string, because TOML's numbers stop short of 64 bits.
    seed: String,
    first_board: String,
    /// The first position's place in the turn order, from 0.
    first_turn: usize,
    /// How much of its supply each seat had used by the first position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    first_placed: Vec<usize>,
    /// The first position's captures and counts of turns, where the rules keep any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    first_counts: String,
    /// Under the swap rule, how many of the moves are an opening that no player chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dealt: Option<usize>,
    moves: String,
    rules: String,
}

pub(in crate::game) fn text(board: &Board) -> String {
    let first = board.history.first();
    let settings = board.rules().settings();
    let has_supply = |seat: Seat| settings.of(seat).place.supply.is_some();
    let seats = if settings.playing_seats().any(has_supply) { settings.seats.len() } else { 0 };
    let middle = Middle {
        flipwright_save: VERSION,
        more_players: board.names().split_off(2),
        seed: board.seed.to_string(),
        first_board: first.rows().concat(),
        first_turn: first.turn(),
        first_placed: (0..seats).map(|index| first.placed(Seat::new(index))).collect(),
        first_counts: counts_text(first),
        dealt: Some(board.history.dealt()).filter(|&plies| plies > 0 && settings.turn.swap),
        moves: Move::join(&board.history.moves()),
        rules: board.origin.rules_text.get_or_init(|| rules_text(board.rules())).clone(),
    };
    framed(board, &toml::to_string(&middle).expect("strings and small numbers are TOML"))
}

fn rules_text(rules: &Rules) -> String {
    let starts = &rules.settings().starts;
    let beginnings: usize = starts.iter().map(|start| start.openings.len().max(1)).sum();
    // The computer's weights depend on whether any start draws unplayable squares.
    match starts.iter().max_by_key(|start| start.random_unplayable) {
        Some(kept) if beginnings > MOST_STARTS => {
            let openings = kept.openings.iter().take(1).cloned().collect();
            rules.with_only(Start { openings, ..kept.clone() }).to_toml()
        }
        _ => rules.to_toml(),
    }
}

/// Whether these lines, which follow the names, are of this form.
pub(super) fn begins(lines: &[SaveLine]) -> bool {
    lines.iter().any(|line| line.text.trim_start().starts_with(VERSION_KEY))
}

pub(super) fn parse(head: Head, lines: &[SaveLine]) -> Result<Loaded, String> {
    let end = lines.iter().rposition(|line| !line.text.trim().is_empty()).unwrap_or(0);
    let middle = read_middle(&lines[..end])?;
    let rules = variant::from_toml(&middle.rules, "the save's rules")
        .map_err(|error| format!("its rules are damaged:\n{error}"))?;
    let history = history(&middle, &rules)?;
    let reached = history.state().rows().concat();
    if !lines[end].text.trim().eq_ignore_ascii_case(&reached) {
        let number = lines[end].number;
        return Err(format!("line {number} is not the board that its moves lead to, {reached}"));
    }
    let seed = middle.seed.parse().map_err(|_| "its seed is not a whole number")?;
    let board = Board::after(players(&head, &middle, &rules)?, history).with_seed(seed);
    if !head.named_among(&board.players)?.iter().any(|&at| &board.players[at] == due(&board)) {
        let number = head.current.number;
        return Err(format!("line {number} should name {}, whose turn it is", due(&board)));
    }
    Ok(Loaded::of(board))
}

fn history(middle: &Middle, rules: &Rules) -> Result<History, String> {
    let Middle { first_board, first_turn, first_placed, first_counts, moves, .. } = middle;
    let discs = State::from_letters(rules, first_board, *first_turn, first_placed)
        .map_err(|error| format!("its first_board is not a board of its rules: {error}"))?;
    let first = with_counts_text(&discs, first_counts)
        .ok_or("its first_counts are not those of any game of its rules")?;
    let in_moves = |error: &dyn Display| format!("in its moves, {error}");
    let moves = read_moves(moves).map_err(|it| in_moves(&it))?;
    let mut history = History::new(first);
    history
        .extend_dealt(&moves, middle.dealt.unwrap_or(0))
        .map_err(|error| in_moves(&variant::line_error_in_words(rules.settings(), error)))?;
    Ok(history)
}

fn read_middle(lines: &[SaveLine]) -> Result<Middle, String> {
    // With every line in its place, TOML's errors give the file's own line numbers.
    let mut text = String::new();
    let mut number: usize = 1;
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text.push_str(line.text);
        number = line.number;
    }
    let damaged = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("it is damaged or cut short at line {line}: {}", printable_lines(error.message()))
    };
    let Version { flipwright_save: version } = toml::from_str(&text).map_err(damaged)?;
    if version != VERSION {
        return Err(format!(
            "it is a save of version {version}, and this Flipwright reads version {VERSION}. \
             Open it with a newer release"
        ));
    }
    toml::from_str(&text).map_err(damaged)
}

fn players(head: &Head, middle: &Middle, rules: &Rules) -> Result<Vec<Player>, String> {
    let mut players: Vec<Player> = head.players.to_vec();
    for name in &middle.more_players {
        players.push(Player::new(name).map_err(|error| format!("in more_players, {error}"))?);
    }
    let (named, seats) = (players.len(), rules.seats().len());
    if named != seats {
        return Err(format!("it names {named} players for {seats} seats"));
    }
    Ok(players)
}
