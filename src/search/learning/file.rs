//! The weights file. Numbers are little-endian.
//!
//! | part | holds |
//! |---|---|
//! | header | `flipwright weights\n`, the version (u32), the rules' fingerprint (u64) |
//! | the rest is one gzip stream with its checksum | |
//! | since version 2 | the length (u32) and text of the rules, and the style that it corrects, from 1, or 0 (u8) |
//! | counts | games (u64), states (u8), stages (u8), families (u32) |
//! | for each family | tuples (u8), squares a tuple (u8), then each square's column and row (u8 each) |
//! | the weights, zigzag coded | every low byte, then every high byte |
//!
//! In version 1 a weight is in units of 4 ticks. Since then it is in units of 16, less the same weight
//! of the stage before.

use std::io::{self, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::fingerprint::fingerprints;
use crate::engine::{Rules, Settings, Square};
use crate::search::evaluation::{Features, Network, Style, TupleFamily, TupleLayout};
use crate::variant;

const MAGIC: &[u8] = b"flipwright weights\n";
const VERSION: u32 = 2;
/// Finer weights would only be noise, which does not compress.
const TICKS_A_UNIT: i16 = 16;
const TICKS_A_UNIT_IN_VERSION_1: i16 = 4;
// Well above what training makes, and low enough that a forged file cannot use up the memory.
const MOST_WEIGHTS: usize = 32 << 20;
const MOST_TUPLES: usize = 8192;
const MOST_RULES_BYTES: u32 = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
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

/// A weight as it will be after writing and reading.
pub(super) fn as_stored(ticks: f32) -> i16 {
    ((ticks / f32::from(TICKS_A_UNIT)).round() as i16).clamp(-2000, 2000) * TICKS_A_UNIT
}

pub(super) fn write(network: &Network, rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
    let [_, fingerprint] = fingerprints(rules.settings());
    out.write_all(&[MAGIC, &VERSION.to_le_bytes(), &fingerprint.to_le_bytes()].concat())?;
    let (layout, text) = (&network.features.layout, variant::to_toml(rules));
    let mut body: Vec<u8> = [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let style = Style::ALL.iter().position(|&style| Some(style) == network.corrects);
    body.push(style.map_or(0, |place| place as u8 + 1));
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

/// The weights of a file that was made for these rules.
pub(super) fn read(bytes: &[u8], rules: &Rules) -> Result<Network, FileError> {
    let file = WeightsFile::open(bytes)?;
    match fingerprints(rules.settings()).contains(&file.fingerprint) {
        true => file.network(rules),
        false => Err(FileError::OtherRules),
    }
}

/// A file that is read as far as its header.
pub(super) struct WeightsFile<'a> {
    version: u32,
    fingerprint: u64,
    body: &'a [u8],
}

impl WeightsFile<'_> {
    pub(super) fn open(bytes: &[u8]) -> Result<WeightsFile<'_>, FileError> {
        let mut body = bytes.strip_prefix(MAGIC).ok_or(FileError::NotWeights)?;
        match u32::from_le_bytes(take(&mut body)?) {
            0 => Err(FileError::Damaged),
            version @ ..=VERSION => {
                Ok(WeightsFile { version, fingerprint: u64::from_le_bytes(take(&mut body)?), body })
            }
            newer => Err(FileError::Newer(newer)),
        }
    }

    /// The rules that it was trained under, which version 1 does not hold.
    pub(super) fn rules(&self) -> Option<Rules> {
        let (text, _) = self.read_preface(&mut GzDecoder::new(self.body)).ok()?;
        variant::from_toml(&text?, "weights").ok()
    }

    fn read_preface(
        &self,
        body: &mut impl Read,
    ) -> Result<(Option<String>, Option<Style>), FileError> {
        if self.version == 1 {
            return Ok((None, None));
        }
        let length = u32::from_le_bytes(take(body)?);
        require(length <= MOST_RULES_BYTES)?;
        let text = io::read_to_string(body.take(length.into()))?;
        let place = usize::from(u8::from_le_bytes(take(body)?)).checked_sub(1);
        let style = place.map(|place| Style::ALL.get(place).copied().ok_or(FileError::Damaged));
        Ok((Some(text), style.transpose()?))
    }

    /// Its weights on the board of `rules`, whatever they were trained for.
    pub(super) fn network(&self, rules: &Rules) -> Result<Network, FileError> {
        let (settings, mut body) = (rules.settings(), GzDecoder::new(self.body));
        let (_, corrects) = self.read_preface(&mut body)?;
        let games = u64::from_le_bytes(take(&mut body)?);
        let layout = read_layout(&mut body, settings)?;
        let stage_len = Features::stage_len(&layout);
        let mut weights = read_units(body, layout.stages.saturating_mul(stage_len))?;
        for at in 0..weights.len() {
            weights[at] = match (self.version, at.checked_sub(stage_len)) {
                (1, _) => weights[at].saturating_mul(TICKS_A_UNIT_IN_VERSION_1),
                (_, before) => weights[at]
                    .wrapping_mul(TICKS_A_UNIT)
                    .wrapping_add(before.map_or(0, |at| weights[at])),
            };
        }
        let features = Arc::new(Features::new(layout, settings, rules.logic().frame));
        Ok(Network { features, weights, corrects, games })
    }
}

fn read_layout(body: &mut impl Read, settings: &Settings) -> Result<TupleLayout, FileError> {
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

fn read_square(body: &mut impl Read, settings: &Settings) -> Result<Square, FileError> {
    let [column, row] = take(body)?.map(usize::from);
    Square::new(column, row)
        .filter(|&square| settings.board.contains(square))
        .ok_or(FileError::Damaged)
}

fn read_units(body: impl Read, count: usize) -> Result<Vec<i16>, FileError> {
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

fn take<const LEN: usize>(from: &mut impl Read) -> io::Result<[u8; LEN]> {
    let mut bytes = [0; LEN];
    from.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn require(holds: bool) -> Result<(), FileError> {
    if holds { Ok(()) } else { Err(FileError::Damaged) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_versions_read_as_the_weights_that_were_written() {
        let rules = variant::load("anti", &["board.size=4".to_owned()]).unwrap();
        let old = read(include_bytes!("../../../tests/samples/weights-1.weights"), &rules).unwrap();
        assert_eq!((old.games, old.corrects), (20_000, None));
        assert!(old.weights.iter().any(|weight| weight % TICKS_A_UNIT != 0));
        let weights = old.weights.iter().map(|&weight| as_stored(weight.into())).collect();
        let (new, mut bytes) =
            (Network { weights, corrects: Some(Style::ALL[3]), ..old }, Vec::new());
        write(&new, &rules, &mut bytes).unwrap();
        let again = read(&bytes, &rules).unwrap();
        assert!(again.corrects == new.corrects && again.weights == new.weights);
        assert_eq!(WeightsFile::open(&bytes).unwrap().rules(), Some(rules));
    }
}
