//! An author's loop: going on under new rules when the variant's file has changed.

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
