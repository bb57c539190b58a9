//! The one form in which a game is sent: a word that can stand in a message, or after a link's `#`.
//!
//! It is `flipwright1-` and then [`Sent`] as JSON, packed by zlib, in the base64 for addresses.
//! zlib's checksum shows up a word that was damaged or cut short on the way.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::{ZlibDecoder, ZlibEncoder};
use flate2::{Compression, Crc};
use serde::{Deserialize, Serialize};

use super::counts::{counts_text, with_counts_text};
#[cfg(feature = "cli")]
use super::written::{FirstPosition, WrittenGame};
#[cfg(feature = "cli")]
use crate::engine::Move;
use crate::engine::{Rules, Seat, State};
use crate::support::text::printable;
#[cfg(feature = "cli")]
use crate::support::text::quoted;
#[cfg(feature = "cli")]
use crate::variant;

const NAME: &str = "flipwright";
const VERSION: &str = "1";
/// Fewer digits after the name are no game, but perhaps a folder in a link.
const LEAST_DIGITS: usize = 20;
/// Several times the longest game, with the largest rules.
const MOST_UNPACKED_BYTES: u64 = 8 << 20;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sent {
    /// The variant's name, only to tell someone who has other rules.
    name: String,
    /// The [`checksum`] of its rules.
    rules: u32,
    /// The rules themselves, for someone who may not have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) toml: Option<String>,
    /// With the seed, this gives the first position, unless `first` does.
    pub(crate) start: Option<String>,
    pub(crate) seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) first: Option<SavedPosition>,
    /// As they sat before any swap.
    pub(crate) players: Vec<String>,
    /// With spaces between them.
    pub(crate) moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) comment: Option<String>,
}

/// Where a saved game began, if that is none of the starts. A sent game holds it, so its fields stay.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SavedPosition {
    rows: Vec<String>,
    turn: usize,
    placed: Vec<usize>,
    counts: String,
    /// How many of the moves are an opening that no player chose.
    pub(crate) dealt: usize,
}

impl SavedPosition {
    pub(crate) fn of(state: &State, dealt: usize) -> SavedPosition {
        let seats = (0..state.rules().settings().seats.len()).map(Seat::new);
        let (placed, counts) = (seats.map(|seat| state.placed(seat)).collect(), counts_text(state));
        SavedPosition { rows: state.rows(), turn: state.turn(), placed, counts, dealt }
    }

    pub(crate) fn state(&self, rules: &Rules) -> Option<State> {
        let discs = State::from_letters(rules, &self.rows.concat(), self.turn, &self.placed);
        with_counts_text(&discs.ok()?, &self.counts).filter(|_| self.rows.len() == rules.height())
    }
}

impl Sent {
    /// With no game in it yet.
    pub(crate) fn new(rules: &Rules) -> Sent {
        Sent { name: rules.name().to_owned(), rules: checksum(rules), ..Sent::default() }
    }

    pub(crate) fn text(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings and numbers are JSON");
        let mut packed: Vec<u8> = Vec::new();
        let mut packer = ZlibEncoder::new(&json[..], Compression::best());
        packer.read_to_end(&mut packed).expect("memory can be read");
        // With zeros up to a whole group, the word ends in `A`, and never in a `-` or `_` that a
        // chat program would leave out of a link.
        packed.resize((packed.len() + 1).next_multiple_of(3), 0);
        format!("{NAME}{VERSION}-{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    /// The games in a message or a link, each with the reason if it cannot be read.
    pub(crate) fn all_in(message: &str) -> impl Iterator<Item = Result<Sent, String>> {
        message.split(NAME).skip(1).filter_map(|rest| {
            let (version, rest) = rest.split_once('-')?;
            let is_number = !version.is_empty() && version.bytes().all(|it| it.is_ascii_digit());
            // Mail breaks long lines, and quotes them with `>`. Words after the game do no harm,
            // since zlib knows its own end.
            let joined = rest.chars().filter(|&it| !it.is_whitespace() && it != '>');
            let digits: String =
                joined.take_while(|it| it.is_ascii_alphanumeric() || "-_".contains(*it)).collect();
            (is_number && digits.len() >= LEAST_DIGITS).then(|| Sent::read(version, &digits))
        })
    }

    fn read(version: &str, digits: &str) -> Result<Sent, String> {
        if version != VERSION {
            return Err("this game was sent by a newer Flipwright: load it with one".to_owned());
        }
        let packed = BASE64_URL_SAFE_NO_PAD.decode(&digits[..digits.len() / 4 * 4]);
        let unpacked = packed.ok().and_then(|packed| {
            serde_json::from_reader(ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES)).ok()
        });
        unpacked.ok_or("this game was damaged or cut short on the way: copy all of it again".into())
    }

    pub(crate) fn is_for(&self, rules: &Rules) -> bool {
        self.rules == checksum(rules)
    }

    /// Why the game is refused under rules that it is not for.
    pub(crate) fn mismatch(&self, rules: &Rules) -> String {
        let version = if self.name == rules.name() { "another version of " } else { "" };
        format!("this game was played under other rules, those of {version}{}", self.name())
    }

    fn name(&self) -> String {
        printable(&self.name)
    }

    /// The game as a record has it, under any rules that the reader was `given`.
    #[cfg(feature = "cli")]
    pub(super) fn into_written(self, given: Option<&Rules>) -> Result<WrittenGame, String> {
        let first = self.first_position(&self.find_rules(given)?)?;
        let parse = |word: &str| word.parse().map_err(|_| format!("{} is no move", quoted(word)));
        let moves: Vec<Move> =
            self.moves.split_whitespace().map(parse).collect::<Result<_, _>>()?;
        let mut game = WrittenGame {
            position: Some(FirstPosition::Settled(Box::new(first))),
            dealt: self.first.map_or(0, |first| first.dealt),
            ..WrittenGame::default()
        };
        (game.tags.players, game.tags.comment) = (self.players, self.comment.unwrap_or_default());
        if moves.contains(&Move::Swap) && game.tags.players.len() == 2 {
            game.tags.players.reverse();
        }
        Ok(WrittenGame { moves, ..game })
    }

    #[cfg(feature = "cli")]
    fn find_rules(&self, given: Option<&Rules>) -> Result<Rules, String> {
        match (given, &self.toml) {
            (Some(rules), _) if self.is_for(rules) => Ok(rules.clone()),
            (Some(rules), None) => Err(self.mismatch(rules) + ": give those with --variant"),
            (Some(rules), _) => Err(self.mismatch(rules) + ": leave out --variant, as it has them"),
            (None, Some(text)) => {
                variant::from_toml(text, "the game's rules").map_err(|error| error.to_string())
            }
            (None, None) => variant::shipped()
                .filter_map(|id| variant::from_toml(variant::shipped_text(id)?, id).ok())
                .find(|rules| rules.name() == self.name && self.is_for(rules))
                .ok_or(format!("this is a game of {}: give its file with --variant", self.name())),
        }
    }

    #[cfg(feature = "cli")]
    fn first_position(&self, rules: &Rules) -> Result<State, String> {
        if let Some(first) = &self.first {
            return first.state(rules).ok_or("its first position does not fit its rules".into());
        }
        let seed = self.seed.as_deref().map_or(Ok(0), str::parse::<u64>);
        let seed = seed.map_err(|_| "its seed is not a whole number")?;
        rules.start(self.start.as_deref(), seed).map_err(|error| error.to_string())
    }
}

/// Equal for rules that differ in nothing but their name, wording and colours.
fn checksum(rules: &Rules) -> u32 {
    let mut settings = rules.settings().clone();
    (settings.name, settings.about, settings.notes) = (String::new(), None, None);
    settings.seats.iter_mut().for_each(|seat| seat.colour = None);
    settings.rules.iter_mut().for_each(|rule| rule.say = None);
    let mut checksum = Crc::new();
    checksum.update(Rules::compile(settings).to_toml().as_bytes());
    checksum.sum()
}
