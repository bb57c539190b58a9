//! What a player can type on their turn, in either interface.

use std::path::PathBuf;

use directories::BaseDirs;

use crate::engine::{LONGEST_SIDE, Move, Rules, Square, State};
use crate::record::dropped;
use crate::render::refusal::{is_own_disc, off_board};
use crate::support::text::quoted;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Request {
    Play(Move),
    /// The square of a disc that the mover may move, with nowhere to put it yet.
    Lift(Square),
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
const WORDS: [(&str, Request, &str); 15] = [
    ("forfeit", Request::Play(Move::Pass), "skip this turn, only when you cannot move (or: pass)"),
    ("swap", Request::Play(Move::Swap), "exchange seats instead of moving, when that is offered"),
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
    /// Reads a line that is typed in a position, or says why it is no command.
    pub(super) fn parse(line: &str, state: &State) -> Result<Request, String> {
        let (line, own) = (line.trim(), state.rules().settings().of(state.due()));
        match line.replace(',', " ").replace(" to ", " ").parse() {
            Ok(Move::Place(square)) if is_own_disc(state, square) => {
                return Ok(Request::Lift(square));
            }
            Ok(Move::Shift { .. }) if !lets_discs_move(state.rules()) => {}
            Ok(attempt) => return Ok(Request::Play(attempt)),
            Err(_) => {}
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        let word = ALIASES.iter().find(|alias| alias.0 == word).map_or(&*word, |alias| alias.1);
        match WORDS.into_iter().find(|known| known.0 == word).map(|known| known.1) {
            Some(Request::Save(_)) => Ok(Request::Save(typed_path(rest))),
            Some(Request::Export(_)) => Ok(Request::Export(typed_path(rest))),
            Some(command) if rest.is_empty() => Ok(command),
            Some(_) => Err(format!("Type {word} alone, with nothing after it.")),
            None => match column(word).filter(|_| own.place.gravity && rest.is_empty()) {
                Some(column) => dropped(state, column).map(|it| Request::Play(Move::Place(it))),
                None => Err(not_understood(line, word, state.rules())),
            },
        }
    }

    /// A line for each thing that can be typed under these rules.
    pub(super) fn help(rules: &Rules) -> Vec<String> {
        let settings = rules.settings();
        let has_gravity = rules.seats().iter().any(|&seat| settings.of(seat).place.gravity);
        let moves = [
            (true, "d3", "place a disc there: a column letter and a row number"),
            (has_gravity, "d", "place a disc in that column; its number will do too"),
            (
                lets_discs_move(rules),
                "a1-c3",
                "move the disc on a1 to c3; a1 alone shows where it can go",
            ),
        ];
        let words = WORDS.map(|(word, it, help)| {
            (it != Request::Play(Move::Swap) || settings.turn.swap, word, help)
        });
        let entries = moves.into_iter().chain(words).filter(|entry| entry.0);
        entries.map(|(_, word, help)| format!("  {word:<9}{help}")).collect()
    }
}

/// Whether any seat may move discs.
pub(super) fn lets_discs_move(rules: &Rules) -> bool {
    rules.seats().iter().any(|&seat| rules.settings().of(seat).moves_discs())
}

/// The column of this lower-case letter, or of this number from 1.
fn column(word: &str) -> Option<usize> {
    match *word.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => word.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < LONGEST_SIDE),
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
    } else if Move::parse_list(line).is_ok_and(|moves| moves.len() > 1) {
        "Type one move at a time.".to_owned()
    } else if let Some(known) = (3..10).contains(&word.len()).then(near).flatten() {
        format!("{} is not a square or a command. Did you mean {known}?", quoted(line))
    } else {
        format!("{} is not a square, such as d3, or a command. Type help.", quoted(line))
    }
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
