//! A variant as a player is told it: the aim, the set-up, your turn and the end.
//!
//! It is made from the rules themselves, and says only what applies. `rules_text` has the words
//! for authors, a sentence to a key.

mod aim;
mod end;
mod phrases;
mod set_up;
mod turn;

use super::acts::cited_rule;
#[cfg(feature = "cli")]
use super::wrapped;
use crate::engine::{Rule, Rules, Seat, SeatView, Settings};
use crate::support::text::{listed, one_line};
use crate::variant::rule_in_words;

#[cfg(feature = "cli")]
const HEADING_WIDTH: usize = 12;

pub(crate) struct Section {
    pub(crate) title: &'static str,
    pub(crate) paragraphs: Vec<Paragraph>,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Paragraph {
    /// Printable, and on one line.
    pub(crate) text: String,
    /// The keys whose effect a picture beside it should show, as in `flip.chain` or `rules.2`.
    pub(crate) keys: Vec<String>,
    /// The seats that it holds for.
    pub(crate) seats: Vec<Seat>,
}

/// The paragraphs of one section, as they are written.
struct Page<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    paragraphs: Vec<Paragraph>,
}

pub(crate) const SET_UP: &str = "The set-up";

/// The four sections, and then any notes of the author's.
pub(crate) fn rulebook(rules: &Rules) -> Vec<Section> {
    let section = |title: &'static str, write: fn(&mut Page<'_>)| {
        let mut page = Page { rules, settings: rules.settings(), paragraphs: Vec::new() };
        write(&mut page);
        Section { title, paragraphs: page.paragraphs }
    };
    let sections = [
        section("The aim", aim::write),
        section(SET_UP, set_up::write),
        section("Your turn", turn::write),
        section("The end", end::write),
        section("Notes", notes),
    ];
    sections.into_iter().filter(|section| !section.paragraphs.is_empty()).collect()
}

/// The rulebook for a terminal, with no line break at its end.
#[cfg(feature = "cli")]
pub(crate) fn rulebook_text(rules: &Rules) -> String {
    let section = |section: Section| {
        let headings = [section.title].into_iter().chain(std::iter::repeat(""));
        let line = |(heading, it): (&str, &Paragraph)| {
            wrapped(&format!("{heading:HEADING_WIDTH$}"), &it.text)
        };
        headings.zip(&section.paragraphs).map(line).collect::<Vec<String>>().join("\n")
    };
    rulebook(rules).into_iter().map(section).collect::<Vec<String>>().join("\n\n")
}

/// An empty line ends a paragraph, and so does a line that begins as an item of a list.
fn notes(page: &mut Page<'_>) {
    let is_item = |line: &str| {
        let rest = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let marks: &[&str] = if rest == line { &["- ", "* ", "• "] } else { &[". ", ") "] };
        marks.iter().any(|mark| rest.starts_with(mark))
    };
    let lines: Vec<&str> =
        page.settings.notes.iter().flat_map(|notes| notes.lines()).map(str::trim).collect();
    for lines in lines.chunk_by(|line, next| !line.is_empty() && !is_item(next)) {
        page.say(&[], lines.join(" ").trim());
    }
}

impl Page<'_> {
    /// Adds a paragraph for all seats, unless it is empty.
    fn say(&mut self, keys: &[&str], text: impl AsRef<str>) {
        self.add(keys, text.as_ref(), self.rules.seats().to_vec());
    }

    /// Adds what is true of each seat: once if it is the same for all, and else under their names.
    fn say_each(&mut self, keys: &[&str], text: impl Fn(SeatView<'_>, Seat) -> Option<String>) {
        let mut groups: Vec<(String, Vec<Seat>)> = Vec::new();
        for &seat in self.rules.seats() {
            let Some(text) = text(self.settings.of(seat), seat) else { continue };
            match groups.iter_mut().find(|group| group.0 == text) {
                Some((_, seats)) => seats.push(seat),
                None => groups.push((text, vec![seat])),
            }
        }
        for (text, seats) in groups {
            let text = match seats == self.rules.seats() {
                true => text,
                false => format!("For {}: {text}", self.names(&seats)),
            };
            self.add(keys, &text, seats);
        }
    }

    /// Adds those of the author's rules that belong here: what each says, or else its formulas.
    fn say_rules(&mut self, belongs: impl Fn(&Rule) -> bool) {
        let settings = self.settings;
        for (index, rule) in settings.rules.iter().enumerate().filter(|(_, rule)| belongs(rule)) {
            // A game cites a rule that says nothing by its number alone.
            let words = if rule.say.is_some() { rule_in_words } else { cited_rule };
            let seats = rule.seat.map_or_else(|| self.rules.seats().to_vec(), |seat| vec![seat]);
            self.add(&[&format!("rules.{}", index + 1)], &words(settings, index), seats);
        }
    }

    fn add(&mut self, keys: &[&str], text: &str, seats: Vec<Seat>) {
        if !text.is_empty() {
            let keys = keys.iter().map(|&key| key.to_owned()).collect();
            self.paragraphs.push(Paragraph { text: one_line(text), keys, seats });
        }
    }

    fn names(&self, seats: &[Seat]) -> String {
        listed(seats.iter().map(|&seat| self.rules.seat_name(seat)), "and")
    }

    fn has_teams(&self) -> bool {
        self.rules.sides().len() < self.rules.seats().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_key_changes_the_rulebook() {
        for example in crate::variant::examples() {
            let [before, after] = [&example.before, &example.after].map(rulebook_text);
            assert_ne!(before, after, "{}", example.set);
        }
    }
}
