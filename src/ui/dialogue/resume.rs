//! The list of unfinished games, to go on with one or to discard some.

use std::io;
use std::path::PathBuf;

use super::console::{Console, choice};
use crate::game::{Game, KeptGame};
use crate::render::wrapped;
use crate::support::text::counted;
use crate::ui::GameSetup;
use crate::ui::kept::{discard, kept_line};
use crate::ui::wording::sentence;

const MOST_LISTED: usize = 15;

enum Wish {
    Back,
    Resume(usize),
    Discard(Vec<PathBuf>),
}

/// The game to go on with, unless the players go back.
pub(super) fn ask(console: &mut Console, setup: &GameSetup) -> io::Result<Option<Game>> {
    loop {
        let games = setup.unfinished.waiting();
        if games.is_empty() {
            return console.say("No unfinished game is waiting.").map(|()| None);
        }
        list(console, &games)?;
        let reply = match console.ask_until("Game (nothing to go back): ", |it| wish(it, &games))? {
            Wish::Back => return Ok(None),
            Wish::Resume(place) => match setup.resume(&games[place].path) {
                Ok(game) => return Ok(Some(game)),
                Err(error) => sentence(error),
            },
            Wish::Discard(doomed) => {
                let count = counted(doomed.len() as u64, "game");
                match console.confirm(&format!("Discard {count} for good?"))? {
                    true => discard(&setup.unfinished, &doomed).unwrap_or_else(|reason| reason),
                    false => "Nothing is discarded.".to_owned(),
                }
            }
        };
        console.say(reply)?;
    }
}

fn list(console: &mut Console, games: &[KeptGame]) -> io::Result<()> {
    console.say("\nUnfinished games, the last played first:")?;
    for (game, number) in games.iter().zip(1..=MOST_LISTED) {
        console.say(wrapped(&format!("{number}. "), &kept_line(game)))?;
    }
    if games.len() > MOST_LISTED {
        console.say(format!("... and so on, to {}.", games.len()))?;
    }
    console.say("Type a number to go on with that game, or discard and numbers, or discard all.")
}

fn wish(answer: &str, games: &[KeptGame]) -> Result<Wish, String> {
    let place = |number: &str| choice(number, games.len(), |_| None);
    let answer = answer.to_lowercase().replace(',', " ");
    match &answer.split_whitespace().collect::<Vec<&str>>()[..] {
        [] => Ok(Wish::Back),
        ["discard"] => Err("Say which, as in discard 1, or discard all.".to_owned()),
        ["discard", "all"] => Ok(Wish::Discard(games.iter().map(|it| it.path.clone()).collect())),
        ["discard", numbers @ ..] => {
            let mut places = numbers.iter().map(|it| place(it)).collect::<Result<Vec<_>, _>>()?;
            places.sort_unstable();
            places.dedup();
            Ok(Wish::Discard(places.into_iter().map(|at| games[at].path.clone()).collect()))
        }
        _ => place(&answer).map(Wish::Resume),
    }
}
