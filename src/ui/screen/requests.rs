//! What a request does in a game, and what it asks first.

use std::path::Path;

use super::dialog::Dialog;
use super::game_view::GameView;
use super::intent::Intent;
use crate::game::Action;
use crate::render::{Section, rulebook};
use crate::ui::export::export;
use crate::ui::request::Request;
use crate::ui::{story, wording};

const POINTING: &str = "\
Click a square, or go to it with the arrow keys and press Enter. Tab goes to the next legal move. \
The wheel scrolls a large board (with Shift, sideways). ^ is the Control key, and each key at the \
foot of the screen can be clicked.

You can also type any of these, and press Enter:";

/// Carries out an intent that concerns the game, and returns what it has to show or ask.
pub(super) fn obey(game: &mut GameView, intent: Intent) -> Option<Dialog> {
    match intent {
        Intent::Request(request) => return self::request(game, request),
        Intent::Act(action) => game.act(action),
        Intent::Export(path) => game.notice = Some(export(game.board(), &path)),
        _ => {}
    }
    None
}

fn request(game: &mut GameView, request: Request) -> Option<Dialog> {
    let board = game.board();
    let needs_turn =
        matches!(request, Request::Play(_) | Request::Lift(_) | Request::Concede | Request::Hint);
    if needs_turn && (game.is_thinking() || board.to_move().is_none()) {
        // The message already says that the computer is thinking, or that the game is over.
        return None;
    }
    let page = |title, lines: Vec<String>| Some(Dialog::page(title, lines.join("\n")));
    match request {
        Request::Play(attempt) => obey(game, Intent::Act(Action::Play(attempt))),
        Request::Lift(square) => game.choose(square).and_then(|intent| obey(game, intent)),
        Request::Undo => obey(game, Intent::Act(Action::Undo)),
        Request::Redo => obey(game, Intent::Act(Action::Redo)),
        Request::Concede => {
            let question = format!("{}: concede, and lose the game?", board.current_player()?);
            Some(Dialog::confirm("Concede", question, Intent::Act(Action::Concede)))
        }
        Request::Save(None) => {
            let own = board.own_save().and_then(Path::to_str).unwrap_or_default().to_owned();
            Some(Dialog::file("Save", "The file to save to:", own, |it| {
                Intent::Request(Request::Save(Some(it)))
            }))
        }
        Request::Export(None) => {
            let text = "The file to export to, such as game.pgn (or .ggf, .sgf, .txt, .obf):";
            Some(Dialog::file("Export", text, String::new(), |it| {
                Intent::Request(Request::Export(Some(it)))
            }))
        }
        Request::Save(Some(path)) => {
            let objection = wording::before_saving(board, &path);
            write(game, objection, Intent::Act(Action::Save(path)))
        }
        Request::Export(Some(path)) => {
            write(game, wording::before_exporting(&path), Intent::Export(path))
        }
        Request::Hint => {
            game.ask_for_hint();
            None
        }
        Request::Legal => page("Legal moves", wording::legal_lines(board)),
        Request::History => page("Moves", story::history(board)),
        Request::Rules => {
            let lines = |section: Section| {
                let paragraphs = section.paragraphs.into_iter().map(|paragraph| paragraph.text);
                [section.title.to_uppercase()]
                    .into_iter()
                    .chain(paragraphs)
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            let sections: Vec<String> = rulebook(board.rules()).into_iter().map(lines).collect();
            Some(Dialog::page("Rules", sections.join("\n\n")))
        }
        Request::Help => {
            page("Help", [vec![POINTING.to_owned()], Request::help(board.rules())].concat())
        }
        Request::Board | Request::Menu | Request::Quit => None,
    }
}

fn write(game: &mut GameView, objection: Option<String>, intent: Intent) -> Option<Dialog> {
    match objection {
        Some(question) => Some(Dialog::confirm("Replace", question, intent)),
        None => obey(game, intent),
    }
}
