//! Reading weights of versions 1 and 2. Nothing else knows of them, and nothing here may change.
//!
//! In both, the header ends with a fingerprint of the rules (u64). Version 1 holds no rules and no
//! style, and a weight is in units of 4 ticks. Version 2 names its style by a number (u8).

mod fingerprint;

use flate2::read::GzDecoder;

use super::file::{FileError, Input, WeightsFile, from_difference, read_rules, take};
use crate::engine::Rules;
use crate::search::evaluation::{Greed, Style};

/// Reads on from the version. A file of version 1 can only say whether it is for `wanted`.
pub(super) fn open<'a>(
    version: u32,
    mut input: Input<'a>,
    wanted: &Rules,
) -> Result<WeightsFile<'a>, FileError> {
    let fingerprint = u64::from_le_bytes(take(&mut input)?);
    let mut body: Input<'a> = Box::new(GzDecoder::new(input));
    let (rules, corrects, ticks): (_, _, fn(i16, i16) -> i16) = match version {
        1 if fingerprint::fits(fingerprint, wanted.settings()) => {
            (wanted.clone(), None, |units, _| units.saturating_mul(4))
        }
        1 => return Err(FileError::OtherRules),
        2 => (read_rules(&mut body)?, style(take(&mut body)?)?, from_difference),
        _ => return Err(FileError::Damaged),
    };
    let games = u64::from_le_bytes(take(&mut body)?);
    Ok(WeightsFile { rules, corrects, games, ticks, body })
}

/// The style that a number of version 2 stood for.
fn style([number]: [u8; 1]) -> Result<Option<Style>, FileError> {
    let greed = match usize::from(number) {
        0 => return Ok(None),
        1 => None,
        at @ 2..=7 => Some(Greed { spare_move: [0, 1, -1][(at - 2) % 3], minds_safety: at >= 5 }),
        _ => return Err(FileError::Damaged),
    };
    Ok(Some(Style {
        fit: None,
        greed,
        safety: [9.0, 0.4, 2.0, -4.0, -1.8],
        all_anchors: 0.75,
        frontier: -0.5,
        mobility: 0.3,
        last_move: 100,
        threat: 2500,
        open_rows: [[160, 60, 8], [200, 40, 7]],
        shares: [2400.0, 2000.0],
    }))
}
