//! Players that are not people, as they are named.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

const LEVELS: RangeInclusive<u8> = 1..=10;
const MILLISECONDS: RangeInclusive<u64> = 1..=3_600_000;

/// How hard the computer thinks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Effort {
    /// 1 to 10. Limited by nodes, so a seed repeats it exactly.
    Level(u8),
    /// So long a move.
    Time(Duration),
}

impl Default for Effort {
    fn default() -> Effort {
        Effort::Level(5)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Bot {
    Random,
    Computer {
        effort: Effort,
        /// Whether it uses the variant's weights, if there are any.
        trained: bool,
    },
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error(
    "{0:?} is no computer player: write random, computer, a level from computer:1 to computer:10, \
     or a time a move from computer:1ms to computer:3600s"
)]
pub(crate) struct BotError(String);

impl Bot {
    pub(crate) fn level(level: u8) -> Bot {
        Bot::Computer { effort: Effort::Level(level), trained: true }
    }

    pub(crate) fn uses_weights(self) -> bool {
        matches!(self, Bot::Computer { trained: true, .. })
    }

    /// Whether a name is a bot's, or a mistaken attempt at one, rather than a person's.
    pub(crate) fn is_meant(name: &str) -> bool {
        let kind = name.split(':').next().unwrap_or_default().trim();
        kind.eq_ignore_ascii_case("computer") || name.trim().eq_ignore_ascii_case("random")
    }
}

impl FromStr for Effort {
    type Err = String;

    fn from_str(text: &str) -> Result<Effort, String> {
        let time = |unit: &str, milliseconds: u64| {
            let count: u64 = text.strip_suffix(unit)?.trim().parse().ok()?;
            let total =
                count.checked_mul(milliseconds).filter(|total| MILLISECONDS.contains(total))?;
            Some(Effort::Time(Duration::from_millis(total)))
        };
        let level = text.parse().ok().filter(|level| LEVELS.contains(level)).map(Effort::Level);
        let wrong = || "give a level from 1 to 10, or a time from 1ms to 3600s".to_owned();
        level.or_else(|| time("ms", 1)).or_else(|| time("s", 1000)).ok_or_else(wrong)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Effort::Level(level) => write!(f, "{level}"),
            Effort::Time(time) => write!(f, "{}ms", time.as_millis()),
        }
    }
}

impl FromStr for Bot {
    type Err = BotError;

    fn from_str(text: &str) -> Result<Bot, BotError> {
        let lower = text.to_ascii_lowercase();
        let mut parts: Vec<&str> = lower.split(':').map(str::trim).collect();
        let trained = parts.pop_if(|last| *last == "untrained").is_none();
        let bot = match parts[..] {
            ["random"] if trained => Some(Bot::Random),
            ["computer"] => Some(Bot::Computer { effort: Effort::default(), trained }),
            ["computer", effort] => {
                effort.parse().ok().map(|effort| Bot::Computer { effort, trained })
            }
            _ => None,
        };
        bot.ok_or_else(|| BotError(text.trim().chars().take(40).collect()))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Bot::Random => f.pad("random"),
            Bot::Computer { effort, trained } => {
                f.pad(&format!("computer:{effort}{}", if trained { "" } else { ":untrained" }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_as_typed_and_write_back() {
        for (typed, written) in [
            ("Random", "random"),
            (" COMPUTER ", "computer:5"),
            ("computer: 10", "computer:10"),
            ("computer:2s", "computer:2000ms"),
            ("computer:250ms:untrained", "computer:250ms:untrained"),
            ("computer:untrained", "computer:5:untrained"),
        ] {
            assert_eq!(typed.parse::<Bot>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn a_mistaken_bot_is_not_taken_for_a_person() {
        for typed in [
            "computer:0",
            "computer:11",
            "computer:",
            "computer:0ms",
            "computer:99999999999999999s",
        ] {
            assert!(Bot::is_meant(typed) && typed.parse::<Bot>().is_err(), "{typed}");
        }
        assert!(!Bot::is_meant("Computer Club"));
    }
}
