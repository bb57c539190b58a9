//! What a command does at the table, and what it asks first.

use std::path::Path;

use super::dialog::Dialog;
use super::step::Step;
use super::table::Table;
use crate::game::Action;
use crate::render::rules_in_words;
use crate::support::text::shown;
use crate::ui::command::Command;
use crate::ui::export::export;
use crate::ui::wording;

const POINTING: &str = "\
Click a square, or go to it with the arrow keys and press Enter. Tab goes to the next legal move. \
The wheel scrolls a large board (with Shift, sideways). ^ is the Control key, and each key at the \
foot of the screen can be clicked.

You can also type any of these, and press Enter:";

/// Carries out a step that concerns the game, and returns what it has to show or ask.
pub(super) fn obey(table: &mut Table, step: Step) -> Option<Dialog> {
    match step {
        Step::Command(command) => return self::command(table, command),
        Step::Act(action) => table.act(action),
        Step::Export(path) => table.notice = Some(export(table.board(), &path)),
        _ => {}
    }
    None
}

fn command(table: &mut Table, command: Command) -> Option<Dialog> {
    let board = table.board();
    let needs_turn = matches!(command, Command::Play(_) | Command::Concede | Command::Hint);
    if needs_turn && (table.is_thinking() || board.to_move().is_none()) {
        // The message already says that the computer is thinking, or that the game is over.
        return None;
    }
    let page = |title, lines: Vec<String>| Some(Dialog::page(title, lines.join("\n")));
    match command {
        Command::Play(attempt) => obey(table, Step::Act(Action::Play(attempt))),
        Command::Undo => obey(table, Step::Act(Action::Undo)),
        Command::Redo => obey(table, Step::Act(Action::Redo)),
        Command::Concede => {
            let question = format!("{}: concede, and lose the game?", board.current_player()?);
            Some(Dialog::confirm("Concede", question, Step::Act(Action::Concede)))
        }
        Command::Save(None) => {
            let own = board.own_save().and_then(Path::to_str).unwrap_or_default().to_owned();
            Some(Dialog::file("Save", "The file to save to:", own, |it| {
                Step::Command(Command::Save(Some(it)))
            }))
        }
        Command::Export(None) => {
            let text = "The file to export to, such as game.pgn (or .ggf, .txt, .obf):";
            Some(Dialog::file("Export", text, String::new(), |it| {
                Step::Command(Command::Export(Some(it)))
            }))
        }
        Command::Save(Some(path)) => {
            let is_in_the_way = board.would_overwrite(&path);
            write(table, &path, is_in_the_way, Step::Act(Action::Save(path.clone())))
        }
        Command::Export(Some(path)) => {
            write(table, &path, path.is_file(), Step::Export(path.clone()))
        }
        Command::Hint => {
            table.ask_for_hint();
            None
        }
        Command::Legal => page("Legal moves", wording::legal_moves(board)),
        Command::History => page("Moves", wording::history(board)),
        Command::Rules => {
            let topics = rules_in_words(board.rules()).into_iter();
            page(
                "Rules",
                topics.map(|it| format!("{}: {}", it.name, it.sentences.join(" "))).collect(),
            )
        }
        Command::Help => page("Help", [vec![POINTING.to_owned()], Command::help()].concat()),
        Command::Board | Command::Quit => None,
    }
}

fn write(table: &mut Table, path: &Path, is_in_the_way: bool, step: Step) -> Option<Dialog> {
    if is_in_the_way {
        return Some(Dialog::confirm(
            "Replace",
            format!("{} exists. Replace it?", shown(path)),
            step,
        ));
    }
    obey(table, step)
}
