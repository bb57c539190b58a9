//! The questions before a new game: who plays, and from which start.

use std::io;

use textwrap::core::display_width;

use super::console::{Console, SCREEN_WIDTH};
use crate::engine::{Move, Start};
use crate::game::{Game, Player};
use crate::render::{Diagram, seat_label, side_by_side, wrapped};
use crate::support::text::{grouped, printable};
use crate::ui::GameSetup;
use crate::ui::wording::{COMPUTER_NAMES, sentence};

const ORDINALS: [&str; 4] = ["First", "Second", "Third", "Fourth"];
const MOST_LISTED: usize = 30;
const MOST_DRAWN: usize = 12;

pub(super) fn ask(console: &mut Console, setup: &mut GameSetup) -> io::Result<Game> {
    let players = ask_players(console, setup)?;
    let start = match setup.settled_start() {
        Some(start) => start.clone(),
        None => ask_start(console, setup)?.clone(),
    };
    if let Some(drawn) = setup.openings.as_ref().map(|list| list.get(setup.seed)) {
        if !drawn.moves.is_empty() {
            console.say(wrapped("The opening is ", &format!("{}.", Move::join(&drawn.moves))))?;
        }
    } else if start.is_random() {
        console.say(format!("This start is random. To have it again: --seed {}", setup.seed))?;
    }
    Ok(setup.new_game(players, &start))
}

fn ask_players(console: &mut Console, setup: &GameSetup) -> io::Result<Vec<Player>> {
    let mut players = setup.players.clone();
    let seats = setup.rules.seats();
    if players.len() < seats.len() {
        console.say(format!("\nWho plays? {COMPUTER_NAMES}"))?;
    }
    for (&seat, ordinal) in seats.iter().zip(ORDINALS).skip(players.len()) {
        let prompt = format!("{ordinal} player's name, for {}: ", seat_label(&setup.rules, seat));
        let read = |name: &str| {
            let player = Player::new(name).and_then(|player| player.joining(&players));
            player.map_err(sentence)
        };
        players.push(console.ask_until(&prompt, read)?);
    }
    Ok(players)
}

fn ask_start<'a>(console: &mut Console, setup: &'a GameSetup) -> io::Result<&'a Start> {
    let entries = setup.start_entries();
    let mut chosen: usize = 0;
    if entries.len() > 1 {
        console.say("\nHow should the game start?")?;
        list(console, entries.iter().map(|entry| entry.label))?;
        let is_named = |starts: &[&Start], id: &str| matches!(starts, [only] if only.id == id);
        let named = |answer: &str| entries.iter().position(|it| is_named(&it.starts, answer));
        chosen = console.choose(entries.len(), named)?;
    }
    let starts = &entries[chosen].starts;
    if let [only] = starts[..] {
        return Ok(only);
    }
    console.say("")?;
    if starts.len() <= MOST_DRAWN {
        draw(console, setup, starts)?;
    } else {
        list(console, starts.iter().map(|start| start.name.as_str()))?;
    }
    let named = |answer: &str| starts.iter().position(|start| start.id == answer);
    Ok(starts[console.choose(starts.len(), named)?])
}

fn list<'a>(
    console: &mut Console,
    labels: impl ExactSizeIterator<Item = &'a str>,
) -> io::Result<()> {
    let count = labels.len();
    for (label, number) in labels.zip(1..=MOST_LISTED) {
        console.say(format!("{number}. {}", printable(label)))?;
    }
    if count > MOST_LISTED {
        console.say(format!(
            "... and so on, to {}. A start's id will do too.",
            grouped(count as u64)
        ))?;
    }
    Ok(())
}

/// Small boards, as many abreast as fit the screen.
fn draw(console: &mut Console, setup: &GameSetup, starts: &[&Start]) -> io::Result<()> {
    let diagram = |start: &Start| Diagram::of(setup.opening(start).state()).special_squares();
    let block = |(start, number): (&&Start, usize)| {
        let mut lines = diagram(start).small().coloured().lines();
        lines.insert(0, format!("{number}. {}", printable(&start.name)));
        lines
    };
    let blocks: Vec<Vec<String>> = starts.iter().zip(1..).map(block).collect();
    let fits =
        |row: &[Vec<String>]| side_by_side(row).iter().all(|it| display_width(it) <= SCREEN_WIDTH);
    let most = (2..=blocks.len()).rfind(|&count| blocks.chunks(count).all(fits)).unwrap_or(1);
    let abreast = blocks.len().div_ceil(blocks.len().div_ceil(most));
    blocks.chunks(abreast).try_for_each(|row| console.say(side_by_side(row).join("\n") + "\n"))?;
    diagram(starts[0]).special_legend().into_iter().try_for_each(|line| console.say(line))
}
