//! The file that `flipwright new` writes: a variant, and changes to try in comments.

use super::text::Section;
use super::{drop_usual_entries, sections};
use crate::engine::{Rules, Settings};
use crate::variant::keys::{ENTRY_KEYS, KEYS};
use crate::variant::{from_toml, schema};

const PREFACE: &str = "\
# This plays as it is. Redraw the board, or take the # off a `#key = value` line.
# `flipwright check` finds mistakes, `show` puts the rules in words, and `play` tries them.
";
const AFTER_SHORT: &str = "# `flipwright new --full` writes a file with every key.\n";
/// The keys that cannot simply be added to every file.
const AFTER_FULL: &str = "\
# The manual has the rest: `about`, `notes`, `extends`, `format`, `regions`, a seat's `plays`, and the
# board's `shape`, and its `size`, or `width` and `height`, in place of a map. Also `hold_count`, and
# `for`, which gives one seat rules of its own. Its page on formulas has recipes for `rules`, with their
# `say`, `seat`, `if`, `then`, `points`, `squares`, `become` and `mark`, and for `define` and `marks`.
";

const MAP_HELP: &str =
    "One character a square: . playable, * unplayable, _ left out. a1 is top left.";

/// The keys that a short file offers, and what their examples do.
const INVITATIONS: [(&str, &str); 8] = [
    ("board.wrap", "opposite edges are joined"),
    ("flip.max_run", "longer runs are safe"),
    ("flip.chain", "flipped discs flip others"),
    ("place.rule", "a move need not flip"),
    ("win.line", "a row wins at once"),
    ("turn.order", "two moves in a row"),
    ("score.winner", "lose discs to win"),
    ("score.values", "what a disc counts there"),
];

/// How many keys a new file shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A few, which also work all together.
    Short,
    /// All, each with its help.
    Full,
}

/// One key of the file, with whatever is said about it.
struct Passage {
    /// Whole lines of comment.
    help: String,
    /// The key and its value, or a header.
    line: String,
    /// Whether the line stands in a comment.
    is_offer: bool,
}

/// The rules of `model` under a new name, as a file to edit.
pub(crate) fn scaffold(model: &Rules, name: &str, extent: Extent) -> String {
    let settings =
        Settings { name: name.to_owned(), about: None, notes: None, ..model.settings().clone() };
    let mut sections = sections(&settings, true);
    if extent == Extent::Short {
        drop_usual_entries(&mut sections, &settings);
    }
    let mut passages: Vec<Passage> = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        let is_last = sections.get(index + 1).is_none_or(|next| next.header != section.header);
        let offers = if is_last { offers(section, model, extent) } else { Vec::new() };
        passages.extend(passages_of(section, offers, extent == Extent::Full && is_last));
    }
    keep_offers_that_load(&mut passages, extent);
    let more = if extent == Extent::Short { AFTER_SHORT } else { AFTER_FULL };
    format!("{PREFACE}{more}\n{}", text(&passages, |_| false).trim_start())
}

fn table_of(section: &Section) -> &str {
    section.header.trim_matches(['[', ']'])
}

/// Each key that a section leaves out and that is worth offering, with its line.
fn offers(section: &Section, model: &Rules, extent: Extent) -> Vec<(&'static str, String)> {
    let rules = KEYS.iter().map(|key| (key.name, key.example, key.needs));
    let entries = ENTRY_KEYS.iter().map(|&(name, example)| (name, example, &[][..]));
    let offer = |(name, example, needs): (&'static str, &str, &[&str])| {
        let key = name.strip_prefix(table_of(section))?.strip_prefix('.')?;
        let line = format!("{key} = {}", with_own_letters(example, model));
        let remark = match extent {
            Extent::Short => INVITATIONS.iter().find(|it| it.0 == name)?.1.to_owned(),
            Extent::Full if needs.is_empty() => return Some((key, line)),
            Extent::Full => format!("try it with {}", with_own_letters(&needs.join(", "), model)),
        };
        Some((key, format!("{line:30} # {remark}")))
    };
    let is_new = |(key, _): &(&str, String)| section.entries.iter().all(|entry| entry.0 != *key);
    rules.chain(entries).filter_map(offer).filter(is_new).collect()
}

fn passages_of(section: &Section, offers: Vec<(&str, String)>, has_help: bool) -> Vec<Passage> {
    if section.entries.is_empty() && offers.is_empty() {
        return Vec::new();
    }
    let table = &schema()["properties"][table_of(section)];
    let keys = &table.get("items").unwrap_or(table)["properties"];
    let passage = |key: &str, line: String, is_offer: bool| {
        let help = match keys[key]["description"].as_str() {
            Some(description) if has_help => comment(description),
            _ if key == "map" && section.header == "[board]" => comment(MAP_HELP),
            _ => String::new(),
        };
        Passage { help, line, is_offer }
    };
    let given = section.entries.iter();
    let given = given.map(|(key, value)| passage(key, format!("{key} = {value}"), false));
    let offered = offers.into_iter().map(|(key, line)| passage(key, line, true));
    let header = passage("", format!("\n{}", section.header), false);
    [header].into_iter().chain(given).chain(offered).collect()
}

/// An example may not suit the model: its squares may be off the board, say.
fn keep_offers_that_load(passages: &mut Vec<Passage>, extent: Extent) {
    let mut at: usize = 0;
    while at < passages.len() {
        let loads =
            |is_live: &dyn Fn(usize) -> bool| from_toml(&text(passages, is_live), "").is_ok();
        let suits = || loads(&|it| it == at) && (extent == Extent::Full || loads(&|it| it <= at));
        if passages[at].is_offer && !suits() {
            passages.remove(at);
        } else {
            at += 1;
        }
    }
}

/// The file, with the `#` taken off the offers for which `is_live` holds.
fn text(passages: &[Passage], is_live: impl Fn(usize) -> bool) -> String {
    let lines = |(index, Passage { help, line, is_offer }): (usize, &Passage)| {
        format!("{help}{}{line}\n", if *is_offer && !is_live(index) { "#" } else { "" })
    };
    passages.iter().enumerate().map(lines).collect()
}

/// An example with the letters of the first two playing seats for B and W.
fn with_own_letters(example: &str, model: &Rules) -> String {
    let letter = |character: char| match "BW".find(character) {
        Some(index) => model.letter(model.seats()[index]),
        None => character,
    };
    example.chars().map(letter).collect()
}

fn comment(text: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent("# ").subsequent_indent("# ");
    textwrap::fill(text, options) + "\n"
}
