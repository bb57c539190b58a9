//! The weights file, version 1. Numbers are little-endian.
//!
//! | part | holds |
//! |---|---|
//! | header | `flipwright weights\n`, the version (u32), the rules' fingerprint (u64) |
//! | the rest, one gzip stream with its checksum | games (u64), states (u8), stages (u8), families (u32) |
//! | for each family | tuples (u8), squares a tuple (u8), then each square's column and row (u8 each) |
//! | the weights, in units of 4 ticks, zigzag coded | every low byte, then every high byte |

use std::io::{self, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::fingerprint::fingerprint;
use crate::engine::{Frame, Settings, Square};
use crate::search::evaluation::{Features, Network, TupleFamily, TupleLayout};

const MAGIC: &[u8] = b"flipwright weights\n";
const VERSION: u32 = 1;
/// Finer weights would only be noise, which does not compress.
const TICKS_A_UNIT: i16 = 4;
// Well above what training makes, and low enough that a forged file cannot use up the memory.
const MOST_WEIGHTS: usize = 32 << 20;
const MOST_TUPLES: usize = 8192;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("it is not a weights file")]
    NotWeights,
    #[error("it has format version {0}, and this release reads only {VERSION}")]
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
    ((ticks / f32::from(TICKS_A_UNIT)).round() as i16).clamp(-8000, 8000) * TICKS_A_UNIT
}

pub(super) fn write(network: &Network, settings: &Settings, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&[MAGIC, &VERSION.to_le_bytes(), &fingerprint(settings).to_le_bytes()].concat())?;
    let layout = &network.features.layout;
    let mut body: Vec<u8> = network.games.to_le_bytes().to_vec();
    body.extend([layout.states as u8, layout.stages as u8]);
    body.extend((layout.families.len() as u32).to_le_bytes());
    for family in &layout.families {
        body.extend([family.len() as u8, family[0].len() as u8]);
        body.extend(
            family.iter().flatten().flat_map(|square| [square.column() as u8, square.row() as u8]),
        );
    }
    let zigzag = |weight: &i16| {
        let units = weight / TICKS_A_UNIT;
        (units << 1 ^ units >> 15).to_le_bytes()
    };
    for byte in 0..2 {
        body.extend(network.weights.iter().map(|weight| zigzag(weight)[byte]));
    }
    let mut gzip = GzEncoder::new(out, Compression::default());
    gzip.write_all(&body)?;
    gzip.try_finish()
}

pub(super) fn read(bytes: &[u8], settings: &Settings, frame: Frame) -> Result<Network, FileError> {
    let mut rest = bytes.strip_prefix(MAGIC).ok_or(FileError::NotWeights)?;
    match u32::from_le_bytes(take(&mut rest)?) {
        VERSION => {}
        0 => return Err(FileError::Damaged),
        newer => return Err(FileError::Newer(newer)),
    }
    if u64::from_le_bytes(take(&mut rest)?) != fingerprint(settings) {
        return Err(FileError::OtherRules);
    }
    let mut body = GzDecoder::new(rest);
    let games = u64::from_le_bytes(take(&mut body)?);
    let layout = read_layout(&mut body, settings)?;
    let weights = read_weights(body, layout.stages.saturating_mul(Features::stage_len(&layout)))?;
    Ok(Network { features: Arc::new(Features::new(layout, settings, frame)), weights, games })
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

fn read_weights(body: impl Read, count: usize) -> Result<Vec<i16>, FileError> {
    require(count <= MOST_WEIGHTS)?;
    let mut bytes: Vec<u8> = Vec::new();
    // Asking for one byte more reaches the checksum.
    body.take(2 * count as u64 + 1).read_to_end(&mut bytes)?;
    require(bytes.len() == 2 * count)?;
    let (low, high) = bytes.split_at(count);
    let weight = |(&low, &high): (&u8, &u8)| {
        let coded = u16::from_le_bytes([low, high]);
        ((coded >> 1) as i16 ^ -((coded & 1) as i16)).saturating_mul(TICKS_A_UNIT)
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
