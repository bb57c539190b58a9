//! The weights file. Numbers are little-endian, and a text is its length (u32) and its UTF-8.
//!
//! | part | holds |
//! |---|---|
//! | header | `flipwright weights\n` and the version (u32) |
//! | the rest is one gzip stream with its checksum | |
//! | a text | the rules, as canonical TOML |
//! | a text | the [`Style`] that the weights correct, as JSON, or `null` |
//! | counts | games (u64), states (u8), stages (u8), families (u32) |
//! | for each family | tuples (u8), squares a tuple (u8), then each square's column and row (u8 each) |
//! | the weights, zigzag coded | every low byte, then every high byte |
//!
//! A weight is in units of 16 ticks, less the same weight of the stage before.

#[cfg(feature = "cli")]
use std::io::Write;
use std::io::{self, Read};
use std::sync::Arc;

#[cfg(feature = "cli")]
use flate2::Compression;
use flate2::read::GzDecoder;
#[cfg(feature = "cli")]
use flate2::write::GzEncoder;

use crate::engine::{Rules, Settings, Square};
use crate::search::evaluation::{Features, Network, Style, TupleFamily, TupleLayout};
use crate::variant;

const MAGIC: &[u8; 19] = b"flipwright weights\n";
pub(super) const VERSION: u32 = 3;
/// Finer weights would only be noise, which does not compress.
const TICKS_A_UNIT: i16 = 16;
// Well above what training makes, and low enough that a forged file cannot use up the memory.
const MOST_WEIGHTS: usize = 32 << 20;
const MOST_TUPLES: usize = 8192;
const MOST_TEXT_BYTES: u32 = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a weights file")]
    NotWeights,
    #[error("it has format version {0}, and this release reads up to {VERSION}")]
    Newer(u32),
    #[error("it was trained for other rules")]
    OtherRules,
    #[error("it is damaged")]
    Damaged,
}

impl From<io::Error> for FileError {
    fn from(_: io::Error) -> FileError {
        FileError::Damaged
    }
}

pub(super) type Input<'a> = Box<dyn Read + 'a>;

/// A weight as it will be after writing and reading.
#[cfg(feature = "cli")]
pub(super) fn as_stored(ticks: f32) -> i16 {
    ((ticks / f32::from(TICKS_A_UNIT)).round() as i16).clamp(-2000, 2000) * TICKS_A_UNIT
}

#[cfg(feature = "cli")]
pub(super) fn write(network: &Network, rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
    let (layout, mut body) = (&network.features.layout, Vec::<u8>::new());
    for text in [variant::to_toml(rules), serde_json::to_string(&network.corrects)?] {
        body.extend((text.len() as u32).to_le_bytes());
        body.extend(text.as_bytes());
    }
    body.extend(network.games.to_le_bytes());
    body.extend([layout.states as u8, layout.stages as u8]);
    body.extend((layout.families.len() as u32).to_le_bytes());
    for family in &layout.families {
        body.extend([family.len() as u8, family[0].len() as u8]);
        body.extend(
            family.iter().flatten().flat_map(|square| [square.column() as u8, square.row() as u8]),
        );
    }
    let zigzag = |at: usize| {
        let before = at.checked_sub(network.features.stage_len).map_or(0, |at| network.weights[at]);
        let units = network.weights[at] / TICKS_A_UNIT - before / TICKS_A_UNIT;
        (units << 1 ^ units >> 15).to_le_bytes()
    };
    for byte in 0..2 {
        body.extend((0..network.weights.len()).map(|at| zigzag(at)[byte]));
    }
    let mut gzip = GzEncoder::new(out, Compression::default());
    gzip.write_all(&body)?;
    gzip.try_finish()
}

/// Reads the header.
pub(super) fn read_version(input: &mut Input<'_>) -> Result<u32, FileError> {
    take(input).ok().filter(|magic| magic == MAGIC).ok_or(FileError::NotWeights)?;
    Ok(u32::from_le_bytes(take(input)?))
}

/// A file that is read as far as its count of games, which is enough to choose between files.
pub(super) struct WeightsFile<'a> {
    /// Those that it was trained under.
    pub(super) rules: Rules,
    pub(super) corrects: Option<Style>,
    pub(super) games: u64,
    /// A weight in ticks, from its stored number and the same weight of the stage before.
    pub(super) ticks: fn(i16, i16) -> i16,
    pub(super) body: Input<'a>,
}

impl<'a> WeightsFile<'a> {
    /// Reads on from the header.
    pub(super) fn open(input: Input<'a>) -> Result<WeightsFile<'a>, FileError> {
        let mut body: Input<'a> = Box::new(GzDecoder::new(input));
        let rules = read_rules(&mut body)?;
        let corrects: Option<Style> =
            serde_json::from_str(&read_text(&mut body)?).map_err(|_| FileError::Damaged)?;
        require(corrects.as_ref().is_none_or(Style::is_moderate))?;
        let games = u64::from_le_bytes(take(&mut body)?);
        Ok(WeightsFile { rules, corrects, games, ticks: from_difference, body })
    }

    /// Its weights on the board of `rules`, whatever they were trained for.
    pub(super) fn network(mut self, rules: &Rules) -> Result<Network, FileError> {
        let layout = read_layout(&mut self.body, rules.settings())?;
        let stage_len = Features::stage_len(&layout);
        let mut weights = read_units(self.body, layout.stages.saturating_mul(stage_len))?;
        for at in 0..weights.len() {
            let before = at.checked_sub(stage_len).map_or(0, |at| weights[at]);
            weights[at] = (self.ticks)(weights[at], before);
        }
        let features = Arc::new(Features::new(layout, rules.settings(), rules.logic().frame));
        Ok(Network { features, weights, corrects: self.corrects, games: self.games })
    }
}

pub(super) fn from_difference(units: i16, before: i16) -> i16 {
    units.wrapping_mul(TICKS_A_UNIT).wrapping_add(before)
}

fn read_text(body: &mut Input<'_>) -> Result<String, FileError> {
    let length = u32::from_le_bytes(take(body)?);
    require(length <= MOST_TEXT_BYTES)?;
    Ok(io::read_to_string(body.take(length.into()))?)
}

pub(super) fn read_rules(body: &mut Input<'_>) -> Result<Rules, FileError> {
    variant::from_toml(&read_text(body)?, "weights").map_err(|_| FileError::Damaged)
}

fn read_layout(body: &mut Input<'_>, settings: &Settings) -> Result<TupleLayout, FileError> {
    let [states, stages] = take(body)?.map(usize::from);
    require(matches!(states, 3 | 4) && stages > 0)?;
    let mut families: Vec<TupleFamily> = Vec::new();
    let mut all_tuples: usize = 0;
    for _ in 0..u32::from_le_bytes(take(body)?) {
        let [tuples, squares] = take(body)?.map(usize::from);
        all_tuples += tuples;
        require(
            tuples > 0
                && all_tuples <= MOST_TUPLES
                && (1..=TupleLayout::longest_tuple(states)).contains(&squares),
        )?;
        let tuple = |_| (0..squares).map(|_| read_square(body, settings)).collect();
        families.push((0..tuples).map(tuple).collect::<Result<_, _>>()?);
    }
    Ok(TupleLayout { states, stages, families })
}

fn read_square(body: &mut Input<'_>, settings: &Settings) -> Result<Square, FileError> {
    let [column, row] = take(body)?.map(usize::from);
    Square::new(column, row)
        .filter(|&square| settings.board.contains(square))
        .ok_or(FileError::Damaged)
}

fn read_units(body: Input<'_>, count: usize) -> Result<Vec<i16>, FileError> {
    require(count <= MOST_WEIGHTS)?;
    let mut bytes: Vec<u8> = Vec::new();
    // Asking for one byte more reaches the checksum.
    body.take(2 * count as u64 + 1).read_to_end(&mut bytes)?;
    require(bytes.len() == 2 * count)?;
    let (low, high) = bytes.split_at(count);
    let weight = |(&low, &high): (&u8, &u8)| {
        let coded = u16::from_le_bytes([low, high]);
        (coded >> 1) as i16 ^ -((coded & 1) as i16)
    };
    Ok(low.iter().zip(high).map(weight).collect())
}

pub(super) fn take<const LEN: usize>(from: &mut Input<'_>) -> io::Result<[u8; LEN]> {
    let mut bytes = [0; LEN];
    from.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn require(holds: bool) -> Result<(), FileError> {
    if holds { Ok(()) } else { Err(FileError::Damaged) }
}
