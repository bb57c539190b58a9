//! A game's date, which each format spells in its own way.

use chrono::{DateTime, Datelike, Month, NaiveDate};

/// A year, perhaps with its month, and then perhaps its day.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Date {
    year: i32,
    month: Option<u32>,
    day: Option<u32>,
}

impl Date {
    /// Reads a date that begins with its year or names its month, or the seconds since 1970 of early
    /// GGF files. In any other, such as 01/02/2024, the day cannot be told from the month.
    pub(super) fn parse(text: &str) -> Option<Date> {
        if (9..=10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let time = DateTime::from_timestamp(text.parse().ok()?, 0)?;
            return Some(Date {
                year: time.year(),
                month: Some(time.month()),
                day: Some(time.day()),
            });
        }
        // Of a list such as `1996-05,06`, the first counts.
        let is_list = text.contains(',') && !text.contains(char::is_alphabetic);
        let text = if is_list { text.split(',').next()? } else { text };
        let words = text.split(['.', '-', '/', '_', ' ', ',']).filter(|word| !word.is_empty());
        // In `2003-12-15T13:24` the time is joined to the day.
        let words: Vec<&str> = words.map(|it| it.split_once('T').map_or(it, |it| it.0)).collect();
        let year = |word: &&str| word.parse::<i32>().ok().filter(|_| word.len() == 4);
        let small = |word: &&str| word.parse::<u32>().ok().filter(|_| word.len() <= 2);
        let (year, month, day) = match words.iter().find_map(|word| word.parse::<Month>().ok()) {
            Some(month) => {
                let day = words.iter().find_map(small);
                (words.iter().find_map(year)?, Some(month.number_from_month()), day)
            }
            None => {
                (year(words.first()?)?, words.get(1).and_then(small), words.get(2).and_then(small))
            }
        };
        let exists = |month, day| NaiveDate::from_ymd_opt(year, month, day).is_some();
        let month = month.filter(|&month| exists(month, 1));
        Some(Date { year, month, day: day.filter(|&day| month.is_some_and(|it| exists(it, day))) })
    }

    /// None for a year alone, which the published games write as it is.
    pub(super) fn for_pgn(self) -> Option<String> {
        let day = self.day.map_or("??".to_owned(), |day| format!("{day:02}"));
        Some(format!("{:04}.{:02}.{day}", self.year, self.month?))
    }

    fn iso(self) -> String {
        let parts = self.month.into_iter().chain(self.day).map(|part| format!("-{part:02}"));
        format!("{:04}{}", self.year, parts.collect::<String>())
    }
}

/// A date as `FF[4]` allows it. A list of days in that form, such as `1996-05-06,07`, stays whole.
pub(super) fn for_sgf(text: &str) -> Option<String> {
    let first = Date::parse(text)?.iso();
    let days: Vec<&str> = text.split(',').map(str::trim).collect();
    let is_short_form = |day: &&str| {
        let shape: String =
            day.chars().map(|it| if it.is_ascii_digit() { '0' } else { it }).collect();
        ["0000", "0000-00", "0000-00-00", "00-00", "00"].contains(&shape.as_str())
    };
    let is_list = first == days[0] && days.iter().all(is_short_form);
    Some(if is_list { days.join(",") } else { first })
}
