//! An author's loop: noticing that the variant's file has changed, and going on under its new rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{App, Cover, Dialog, Intent};
use crate::engine::{Move, Rules};
use crate::game::{Board, History, Player};
use crate::support::text::{counted, printable, printable_lines};
use crate::ui::GameSetup;
use crate::variant;

pub(super) const FILE_CHANGED: &str = "The variant's file has changed";

impl App {
    /// Reads the variant again, and offers its rules to the game or shows its mistakes.
    pub(super) fn reread(&mut self) {
        self.dialog = match variant::load(&self.setup.variant, &self.setup.sets) {
            Err(error) => {
                let advice = "Mend it and save it again. Meanwhile the old rules hold.";
                Some(Dialog::page(
                    FILE_CHANGED,
                    format!("{advice}\n\n{}", printable_lines(&error.to_string())),
                ))
            }
            Ok(rules) => {
                self.setup.rules = rules;
                self.replayed().map(|(_, account)| {
                    let question = format!("Reload {}? {account}", printable(&self.setup.variant));
                    Dialog::confirm(FILE_CHANGED, question, Intent::Reload)
                })
            }
        };
        if let Some(Cover::Picker(picker)) = &mut self.cover {
            picker.forget_preview();
        }
    }

    fn replayed(&self) -> Option<(Board, String)> {
        let game = self.game.as_ref().filter(|game| *game.board().rules() != self.setup.rules)?;
        Some(replay(game.board(), &self.setup, game.start.as_ref()?))
    }

    pub(super) fn reload(&mut self) {
        if let (Some((board, account)), Some(game)) = (self.replayed(), &mut self.game) {
            game.notice = Some(format!("Reloaded. {account}"));
            game.replace(board);
            self.cover = None;
        }
    }
}

/// The variant's file and its parents, as they were last seen.
pub(super) struct Watch(BTreeMap<PathBuf, Stamp>);

/// A file's time and length, while it is there.
type Stamp = Option<(SystemTime, u64)>;

impl Watch {
    pub(super) fn new(variant: &str) -> Watch {
        let mut watch = Watch(BTreeMap::new());
        watch.renew(variant);
        watch
    }

    /// Whether a file has changed since the last call. One that is gone is waited for, since
    /// editors take a file away for a moment to save it.
    pub(super) fn has_changed(&mut self, variant: &str) -> bool {
        let has_changed =
            self.0.iter().any(|(path, seen)| stamp(path).is_some_and(|now| Some(now) != *seen));
        if has_changed {
            self.renew(variant);
        }
        has_changed
    }

    /// Old paths stay, since a broken file hides its parents.
    fn renew(&mut self, variant: &str) {
        self.0.extend(variant::sources(variant).into_iter().map(|path| (path, None)));
        self.0.iter_mut().for_each(|(path, seen)| *seen = stamp(path));
    }
}

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.modified().ok()?, found.len()))
}

/// The game under the rules of `setup`, as far as its moves are still legal, and how far that is.
fn replay(old: &Board, setup: &GameSetup, start: &str) -> (Board, String) {
    let rules: &Rules = &setup.rules;
    let first = rules.start(Some(start), old.seed()).or_else(|_| rules.start(None, old.seed()));
    let mut history = History::new(first.expect("a loaded variant has a legal start"));
    // Passes follow from the rules, so they are found again. A swap lasts as long as its rule.
    let is_kept = |&it: &Move| it != Move::Pass && (it != Move::Swap || rules.settings().turn.swap);
    let moves: Vec<Move> = old.history().moves().into_iter().filter(is_kept).collect();
    let made = counted(moves.len() as u64, "move");
    let account = match history.extend_dealt(&moves, old.history().dealt()) {
        Ok(()) if moves.is_empty() => "The game begins again.".to_owned(),
        Ok(()) => format!("The {made} so far can still be played."),
        Err(error) => {
            format!("Of the {made} so far, {} can still be played: {error}.", error.number - 1)
        }
    };
    let names: Vec<String> = old.first_players().iter().map(|it| it.name().to_owned()).collect();
    let players = Player::for_seats(rules, &names);
    (Board::after(players, history).with_seed(old.seed()), account)
}
