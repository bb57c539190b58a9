//! The one form in which a game is sent: a word that can stand in a message, or after a link's `#`.
//!
//! It is `flipwright1-` and then [`Sent`] as JSON, packed by zlib, in the base64 for addresses.
//! zlib's checksum shows up a word that was damaged or cut short on the way.

use std::io::Read;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::{ZlibDecoder, ZlibEncoder};
use flate2::{Compression, Crc};
use serde::{Deserialize, Serialize};

use super::replay::{FirstPosition, Game};
use crate::engine::Rules;
use crate::support::text::printable;

const NAME: &str = "flipwright";
const VERSION: &str = "1";
/// Several times the longest game.
const MOST_UNPACKED_BYTES: u64 = 4 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Sent {
    /// The variant's name, only to tell someone who has other rules.
    name: String,
    /// The [`checksum`] of its rules.
    rules: u32,
    /// With the seed, this gives the first position, unless `first` does.
    start: Option<String>,
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<FirstPosition>,
    players: Vec<String>,
    moves: String,
}

impl Sent {
    pub(super) fn new(rules: &Rules, Game { start, seed, moves, players, first }: Game) -> Sent {
        let (name, rules, moves) = (rules.name().to_owned(), checksum(rules), moves.join(" "));
        Sent { name, rules, start, seed, first, players, moves }
    }

    pub(super) fn text(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings and numbers are JSON");
        let mut packed: Vec<u8> = Vec::new();
        let mut packer = ZlibEncoder::new(&json[..], Compression::best());
        packer.read_to_end(&mut packed).expect("memory can be read");
        // With zeros up to a whole group, the word ends in `A`, and never in a `-` or `_` that a
        // chat program would leave out of a link.
        packed.resize((packed.len() + 1).next_multiple_of(3), 0);
        format!("{NAME}{VERSION}-{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    /// The game in a message or a link, if there is one.
    pub(super) fn find(message: &str) -> Option<anyhow::Result<Sent>> {
        let (version, rest) = message.split(NAME).skip(1).find_map(|rest| {
            let is_number = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
            rest.split_once('-').filter(|(version, _)| is_number(version))
        })?;
        Some(Sent::read(version, rest))
    }

    fn read(version: &str, rest: &str) -> anyhow::Result<Sent> {
        ensure!(version == VERSION, "this game was sent by a newer Flipwright: load it with one");
        // Mail breaks long lines, and quotes them with `>`. Words after the game do no harm, since
        // zlib knows its own end.
        let joined = rest.chars().filter(|&it| !it.is_whitespace() && it != '>');
        let mut digits: String =
            joined.take_while(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_')).collect();
        digits.truncate(digits.len() / 4 * 4);
        let unpacked = BASE64_URL_SAFE_NO_PAD.decode(digits).ok().and_then(|packed| {
            serde_json::from_reader(ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES)).ok()
        });
        unpacked.context("this game was damaged or cut short on the way: copy all of it again")
    }

    pub(super) fn is_for(&self, rules: &Rules) -> bool {
        self.rules == checksum(rules)
    }

    /// The game, unless it was played under other rules.
    pub(super) fn game(self, rules: &Rules) -> anyhow::Result<Game> {
        ensure!(
            self.is_for(rules),
            "this game was played under other rules, those of {}{}. Load it where those are the \
             rules, or ask for its save, which carries them",
            if self.name == rules.name() { "another version of " } else { "" },
            printable(&self.name)
        );
        let Sent { start, seed, first, players, moves, .. } = self;
        let moves = moves.split_whitespace().map(str::to_owned).collect();
        Ok(Game { start, seed, moves, players, first })
    }
}

/// Equal for rules that differ in nothing but their name, description and colours.
fn checksum(rules: &Rules) -> u32 {
    let mut settings = rules.settings().clone();
    (settings.name, settings.about) = (String::new(), None);
    settings.seats.iter_mut().for_each(|seat| seat.colour = None);
    let mut checksum = Crc::new();
    checksum.update(Rules::compile(settings).to_toml().as_bytes());
    checksum.sum()
}
