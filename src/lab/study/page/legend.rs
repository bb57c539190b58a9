//! What the marks and colours of the page's boards mean. A board explains its special squares itself.

use crate::engine::{Effect, Piece, Rules};
use crate::render::svg::{ACCENT, FELT, HALO, UNPLAYABLE, colour_of, escaped, heat_colour};

pub(super) fn of(rules: &Rules) -> String {
    let (settings, logic) = (rules.settings(), rules.logic());
    let tile = |fill: &str| format!(r#"<rect width="40" height="40" fill="{fill}"/>"#);
    let circle = |radius: u8, look: &str| {
        format!(r#"{}<circle cx="20" cy="20" r="{radius}" {look}/>"#, tile(FELT))
    };
    let ring = |radius: u8, ink: &str, look: &str| {
        circle(radius, &format!(r#"fill="none" stroke="{ink}" stroke-width="3" {look}"#))
    };
    let disc = |piece: Piece| circle(15, &format!(r#"fill="{}""#, colour_of(rules, piece)));
    let seats =
        rules.seats().iter().map(|&seat| (disc(Piece::Disc(seat)), escaped(rules.seat_name(seat))));
    let has_neutral = rules
        .seats()
        .iter()
        .any(|&seat| settings.of(seat).flip.effect == Effect::Fade)
        || settings.starts.iter().any(|start| start.discs.values().any(|&it| it == Piece::Neutral));
    let has_holes = settings.board.unplayable != settings.board.blank
        || settings.starts.iter().any(|start| start.random_unplayable > 0);
    let marks = [
        (has_neutral, disc(Piece::Neutral), "a neutral disc"),
        (has_holes, tile(UNPLAYABLE), "out of play"),
        (true, circle(5, &format!(r#"fill="{ACCENT}""#)), "a legal move"),
        (logic.moves_discs, ring(4, ACCENT, ""), "only a moved disc can land here"),
        (true, ring(16, ACCENT, ""), "the last move"),
        (!rules.fills(), ring(14, ACCENT, r#"stroke-dasharray="4""#), "a disc has just left"),
        (logic.has_goals, ring(17, HALO, ""), "the goal that was met"),
        (true, tile(&heat_colour(0.0).to_string()), "a map's least figure"),
        (true, tile(&heat_colour(1.0).to_string()), "its greatest, if that is clearly more"),
    ];
    let marks =
        marks.into_iter().filter(|it| it.0).map(|(_, mark, meaning)| (mark, meaning.to_owned()));
    let item = |(mark, meaning): (String, String)| {
        format!(r#"<li><svg viewBox="0 0 40 40" aria-hidden="true">{mark}</svg>{meaning}</li>"#)
    };
    format!(r#"<ul class="legend">{}</ul>"#, seats.chain(marks).map(item).collect::<String>())
}
