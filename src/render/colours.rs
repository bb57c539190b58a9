//! Between any colour and the 240 terminal colours that themes leave alone.

use super::Paint;
use crate::engine::Rgb;

impl Rgb {
    /// A terminal's colours from 16 up are a cube of colours, and then greys.
    pub(super) fn of_terminal(number: u8) -> Rgb {
        if let Some(step) = number.checked_sub(232) {
            return Rgb([8 + 10 * step; 3]);
        }
        let cube = number.saturating_sub(16);
        Rgb([cube / 36, cube / 6 % 6, cube % 6]
            .map(|step| if step == 0 { 0 } else { 55 + 40 * step }))
    }
}

impl Paint {
    /// Black or white, whichever reads better, on the terminal's nearest colour to `ground`.
    pub(crate) fn on(ground: Rgb) -> Paint {
        let distance = |number: &u8| -> u32 {
            let channels = Rgb::of_terminal(*number).0.into_iter().zip(ground.0);
            channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
        };
        let [red, green, blue] = ground.0.map(u32::from);
        let is_light = 299 * red + 587 * green + 114 * blue > 135_000;
        let nearest = (16..=u8::MAX).min_by_key(distance).unwrap_or_default();
        Paint { ink: if is_light { 16 } else { 231 }, ground: nearest }
    }
}
