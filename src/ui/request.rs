//! What a player can type on their turn, in either interface.

use std::path::PathBuf;

use directories::BaseDirs;

use crate::engine::{Rules, Square, Turn};
use crate::support::text::quoted;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Request {
    Play(Turn),
    Save(Option<PathBuf>),
    Export(Option<PathBuf>),
    Concede,
    Undo,
    Redo,
    Hint,
    Legal,
    History,
    Board,
    Rules,
    Help,
    Menu,
    Quit,
}

/// Each word, its command and its line of help.
const WORDS: [(&str, Request, &str); 14] = [
    ("forfeit", Request::Play(Turn::Pass), "skip this turn, only when you cannot move (or: pass)"),
    ("save", Request::Save(None), "write the game to a file and go on; save FILE names it"),
    ("concede", Request::Concede, "give up, and lose the game"),
    ("undo", Request::Undo, "go back to a person's last turn"),
    ("redo", Request::Redo, "take back an undo"),
    ("hint", Request::Hint, "ask the computer for a good move"),
    ("legal", Request::Legal, "list the legal moves, and what each would flip"),
    ("history", Request::History, "list the moves so far"),
    ("board", Request::Board, "show the board again"),
    ("rules", Request::Rules, "state this variant's rules"),
    ("export", Request::Export(None), "write a record for other programs: export FILE.pgn"),
    ("help", Request::Help, "show this list"),
    ("menu", Request::Menu, "go to the menu; the game is kept, to be resumed there"),
    ("quit", Request::Quit, "leave; flipwright play --resume goes on from here"),
];

const ALIASES: [(&str, &str); 6] = [
    ("pass", "forfeit"),
    ("resign", "concede"),
    ("moves", "legal"),
    ("?", "help"),
    ("exit", "quit"),
    ("q", "quit"),
];

impl Request {
    /// Reads a line, or says why it is no command.
    pub(super) fn parse(line: &str, rules: &Rules) -> Result<Request, String> {
        let line = line.trim();
        if let Ok(attempt) = line.replace(',', " ").parse() {
            return Ok(Request::Play(attempt));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        let word = ALIASES.iter().find(|alias| alias.0 == word).map_or(&*word, |alias| alias.1);
        match WORDS.into_iter().find(|known| known.0 == word).map(|known| known.1) {
            Some(Request::Save(_)) => Ok(Request::Save(typed_path(rest))),
            Some(Request::Export(_)) => Ok(Request::Export(typed_path(rest))),
            Some(command) if rest.is_empty() => Ok(command),
            Some(_) => Err(format!("Type {word} alone, with nothing after it.")),
            None => Err(not_understood(line, word, rules)),
        }
    }

    /// A line for each thing that can be typed.
    pub(super) fn help() -> Vec<String> {
        let square = ("d3", "place a disc there: a column letter and a row number");
        let entries = [square].into_iter().chain(WORDS.map(|(word, _, help)| (word, help)));
        entries.map(|(word, help)| format!("  {word:<9}{help}")).collect()
    }
}

fn not_understood(line: &str, word: &str, rules: &Rules) -> String {
    let digits = line.strip_prefix(|it: char| it.is_ascii_alphabetic()).unwrap_or_default().trim();
    let likeness = |known: &&str| strsim::damerau_levenshtein(known, word);
    let near =
        || WORDS.map(|it| it.0).into_iter().min_by_key(likeness).filter(|it| likeness(it) <= 2);
    if line.is_empty() {
        "Type a square, such as d3, or help.".to_owned()
    } else if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        off_board(&quoted(line), rules)
    } else if Turn::parse_list(line).is_ok_and(|moves| moves.len() > 1) {
        "Type one move at a time.".to_owned()
    } else if let Some(known) = (3..10).contains(&word.len()).then(near).flatten() {
        format!("{} is not a square or a command. Did you mean {known}?", quoted(line))
    } else {
        format!("{} is not a square, such as d3, or a command. Type help.", quoted(line))
    }
}

pub(super) fn off_board(what: &str, rules: &Rules) -> String {
    let last = Square::all(rules.width(), rules.height()).last().expect("a board has a square");
    format!("{what} is off the board, which runs from a1 to {last}.")
}

/// A file name as people type or drop it: perhaps in quotes, perhaps from `~`.
pub(super) fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = PathBuf::from(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text));
    match (path.strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(folders)) => Some(folders.home_dir().join(rest)),
        _ => (!path.as_os_str().is_empty()).then_some(path),
    }
}
