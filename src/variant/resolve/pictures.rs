//! What maps and patterns have in common: their rows and their characters.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use crate::engine::Piece;
use crate::support::text::{counted, listed};
use crate::variant::picture::{Glyph, Picture};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::At;

impl Resolver<'_> {
    /// The disc that a character draws. A lower-case letter is one too, unless a region has it.
    pub(super) fn drawn_disc(&self, character: char) -> Option<Piece> {
        let is_free = !self.regions.letters.contains_key(&character);
        self.disc(&character.to_ascii_uppercase().to_string()).filter(|_| is_free)
    }

    /// Points at the first row whose length is not the most common one.
    pub(super) fn is_rectangular(
        &mut self,
        text: &At<String>,
        picture: &Picture,
        help: &str,
    ) -> bool {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        picture.rows().for_each(|(length, _)| *counts.entry(length).or_default() += 1);
        let usual = counts.into_iter().max_by_key(|&(_, count)| count).map(|(length, _)| length);
        let odd = picture.rows().find(|&(length, _)| Some(length) != usual);
        let model = picture.rows().find(|&(length, _)| Some(length) == usual);
        let Some((odd, model)) = odd.zip(model) else { return true };
        let mut mistake = Diagnostic::error("the picture's rows differ in length").help(help);
        for (length, range) in [odd, model] {
            let span = self.report.sources.within(text.span, &text.value, range);
            mistake = mistake.label(span, counted(length as u64, "square"));
        }
        self.report.add(mistake);
        false
    }

    /// Refuses, once each, the characters that are neither `marks` nor discs.
    pub(super) fn check_characters(&mut self, text: &At<String>, picture: &Picture, marks: &str) {
        let Some(seats) = &self.seats else { return };
        let letters = seats.iter().map(|seat| seat.disc).chain(['N']);
        let allowed: Vec<char> = marks.chars().chain(letters).collect();
        let mut seen: BTreeSet<char> = allowed.iter().copied().chain(['-']).collect();
        for (_, _, cell) in picture.cells().filter(|(_, _, cell)| seen.insert(cell.character)) {
            let character = cell.character;
            if self.drawn_disc(character).is_some() {
                continue;
            }
            let choices = listed(allowed.iter().map(|choice| format!("`{choice}`")), "and");
            let mut help = format!("it can hold {choices}");
            // Only a map, which has more marks than a pattern, draws regions.
            if character.is_ascii_lowercase() && marks.len() > 1 {
                if self.report.doubts(&["regions"]) {
                    continue;
                }
                help +=
                    &format!("; for a region, add a line `dock = \"{character}\"` under [regions]");
            }
            let mistake = Diagnostic::error(format!("`{character}` means nothing in this picture"));
            self.report.add(mistake.at(self.cell_span(text, cell)).help(help));
        }
    }

    pub(super) fn cell_span(&self, text: &At<String>, cell: Glyph) -> Span {
        // Finding the place takes a search, which is wasted on an error that will not be shown.
        if self.report.is_full() {
            return text.span;
        }
        self.report.sources.within(text.span, &text.value, cell.range())
    }
}
