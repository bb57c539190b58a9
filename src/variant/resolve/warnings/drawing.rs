//! Pictures that are valid, but may not be read as they were meant.

use crate::engine::{GridKind, Rules};
use crate::variant::file::VariantFile;
use crate::variant::picture::Picture;
use crate::variant::report::{Diagnostic, Report};
use crate::variant::values::{At, Texts};

pub(super) fn warn(file: &VariantFile, rules: &Rules, report: &mut Report) {
    let is_hex = rules.settings().board.grid == GridKind::Hex;
    if let Some(map) = file.board.map.as_ref() {
        let help = "draw a hole as `*`, or as `_` to leave it blank; or else even out the spaces";
        uneven_spaces(map, is_hex, help, report);
        lost_discs(file, map, rules, report);
    }
    for pattern in file.starts.items().iter().filter_map(|start| start.pattern.as_ref()) {
        let help = "draw a square with no disc as `.`; or else even out the spaces";
        uneven_spaces(pattern, is_hex, help, report);
    }
}

fn uneven_spaces(text: &At<String>, is_hex: bool, help: &str, report: &mut Report) {
    let picture = Picture::new(&text.value);
    if let Some(gap) = picture.uneven_space(&text.value, is_hex) {
        let (width, height) = (picture.width(), picture.height());
        let message =
            format!("uneven spaces mean nothing in a picture, so this one is {width}x{height}");
        // Finding the place takes a search, which is wasted on a warning that will not be shown.
        let place = (!report.is_full()).then(|| report.sources.within(text.span, &text.value, gap));
        let warning = Diagnostic::warning(message);
        report.add(warning.label(place.unwrap_or(text.span), "meant as squares?").help(help));
    }
}

/// Warns of a region whose letter stood for discs in the map that it inherits.
fn lost_discs(file: &VariantFile, map: &At<String>, rules: &Rules, report: &mut Report) {
    let discs: String = rules.settings().seats.iter().map(|seat| seat.disc).chain(['N']).collect();
    for (name, region) in file.regions.value().into_iter().flatten() {
        if let Texts::One(letter) = &region.value
            && discs.contains(&letter.to_ascii_uppercase())
            && report.sources.is_older(map.span, region.span)
            && let Some(at) = map.value.find(letter)
        {
            let message = format!("the region `{}` takes discs off the inherited map", name.value);
            let disc = report.sources.within(map.span, &map.value, at..at + 1);
            let warning = Diagnostic::warning(message).at(region.span).label(disc, "a disc here");
            report
                .add(warning.help("list the region's squares, or draw the map again in this file"));
        }
    }
}
