//! A game's date, which each format spells in its own way.

use chrono::{DateTime, Datelike};

/// A month, and perhaps its day.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Date {
    year: i32,
    month: u32,
    day: Option<u32>,
}

impl Date {
    /// Reads a date that begins with its year, or the seconds since 1970 of early GGF files.
    /// In any other, such as 01/02/2024, the day cannot be told from the month.
    pub(super) fn parse(text: &str) -> Option<Date> {
        if (9..=10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let time = DateTime::from_timestamp(text.parse().ok()?, 0)?;
            return Some(Date { year: time.year(), month: time.month(), day: Some(time.day()) });
        }
        let mut parts = text.split(['.', '-', '/', '_', ' ', ',', 'T']).filter(|it| !it.is_empty());
        let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let mut next = |most: u32| parts.next()?.parse().ok().filter(|it| (1..=most).contains(it));
        Some(Date { year, month: next(12)?, day: next(31) })
    }

    pub(super) fn for_pgn(self) -> String {
        let day = self.day.map_or("??".to_owned(), |day| format!("{day:02}"));
        format!("{:04}.{:02}.{day}", self.year, self.month)
    }

    pub(super) fn for_sgf(self) -> String {
        self.for_pgn().trim_end_matches(".??").replace('.', "-")
    }
}
