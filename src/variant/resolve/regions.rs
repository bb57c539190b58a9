//! `[regions]`: the author's names for sets of squares.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use crate::engine::Square;
use crate::variant::file::VariantFile;
use crate::variant::picture::Picture;
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::suggest::{choice_hint, closest, ticked};
use crate::variant::values::{At, Texts};
use crate::variant::{BUILT_IN_REGIONS, built_in_region};

/// What names stand for while a file is read.
#[derive(Default)]
pub(super) struct Regions {
    /// `None` while `[regions]` itself is read, where no name may stand.
    pub(super) named: Option<BTreeMap<String, BTreeSet<Square>>>,
    /// The letters that draw a region, and where each is given.
    pub(super) letters: BTreeMap<char, Span>,
    /// The unplayable squares, once they are known.
    pub(super) left_out: BTreeSet<Square>,
}

impl Resolver<'_> {
    pub(super) fn read_regions(&mut self, file: &VariantFile, map: Option<&Picture>) {
        let mut named: BTreeMap<String, BTreeSet<Square>> = BTreeMap::new();
        for (name, region) in file.regions.value().into_iter().flatten() {
            if !is_name(&name.value) || name.value == "none" {
                let message = format!("{} is no name for a region", ticked(&name.value));
                let help = "use two or more lower-case letters and hyphens, other than `none`";
                self.report.add(Diagnostic::error(message).at(name.span).help(help));
            }
            let squares = match &region.value {
                Texts::List(list) => self.squares(list),
                Texts::One(text) => {
                    let letter = self.region_letter(text, region.span);
                    let cells = map.into_iter().flat_map(Picture::cells);
                    let drawn = cells.filter(|(_, _, glyph)| Some(glyph.character) == letter);
                    drawn.filter_map(|(column, row, _)| Square::new(column, row)).collect()
                }
            };
            named.insert(name.value.to_ascii_lowercase(), squares);
        }
        self.regions.named = Some(named);
    }

    fn region_letter(&mut self, text: &str, span: Span) -> Option<char> {
        let mistake = match text.parse::<char>() {
            Ok(letter @ 'a'..='z') => match self.regions.letters.insert(letter, span) {
                None => return Some(letter),
                Some(twin) => Diagnostic::error(format!("two regions are drawn with `{letter}`"))
                    .at(span.max(twin))
                    .label(span.min(twin), "first used here")
                    .help("give each region its own letter, or list its squares"),
            },
            _ => Diagnostic::error(format!("{} is not one lower-case letter", ticked(text)))
                .at(span)
                .help("give the letter that draws it in the map, or a list as in [\"a1:c1\"]"),
        };
        self.report.add(mistake);
        self.report.doubt("regions");
        None
    }

    /// The squares of the region that a word names, or `None` if it is not written like a name.
    pub(super) fn region(&mut self, written: &At<String>) -> Option<Vec<Square>> {
        let name = Some(written.value.trim().to_ascii_lowercase()).filter(|name| is_name(name))?;
        let Some(named) = &self.regions.named else {
            let mistake = Diagnostic::error("a region cannot be made of regions").at(written.span);
            self.report.add(mistake.help("list squares and rectangles, as in [\"a1\", \"c1:f1\"]"));
            return Some(Vec::new());
        };
        let (width, height) = self.size.map_or((0, 0), |size| (size.width, size.height));
        let squares = named.get(&name).cloned().or_else(|| built_in_region(&name, width, height));
        if squares.is_none() && !self.report.doubts(&["regions", "marks", &name]) {
            // Looking for a likely name is wasted on an error that is only counted.
            let help = match self.mark(&name) {
                Some(_) => "it is a mark, which only a formula or `locked` can name".to_owned(),
                None if self.report.is_full() => String::new(),
                None => hint(&name, named),
            };
            let message = format!("{} is not a square or a region", ticked(&written.value));
            self.report.add(Diagnostic::error(message).at(written.span).help(help));
        }
        let squares = squares.into_iter().flatten();
        Some(squares.filter(|square| !self.regions.left_out.contains(square)).collect())
    }
}

fn is_name(text: &str) -> bool {
    text.len() >= 2 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

fn hint(name: &str, named: &BTreeMap<String, BTreeSet<Square>>) -> String {
    let names: Vec<&str> = named.keys().map(String::as_str).chain(BUILT_IN_REGIONS).collect();
    match closest(name, &names) {
        Some(near) => choice_hint(name, &[near]),
        None => "write a square such as \"a1\", two corners such as \"c1:f1\", or a name from \
                 [regions]; `corners`, `edges` and `centre` need no entry there"
            .to_owned(),
    }
}
