//! Keys that are each valid, and do not go together.

use crate::engine::{Piece, Seat, Settings};
use crate::support::text::counted;
use crate::variant::file::{SeatTables, VariantFile};
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::Span;

/// `None` if there is a mistake, after which no game may be tried.
pub(super) fn check(file: &VariantFile, settings: &Settings, report: &mut Report) -> Option<()> {
    let mistakes = [
        swap_of_many(file, settings),
        too_many_to_hold(file, settings),
        endless_removal(file, settings),
        zone_that_reopens(file, settings),
    ];
    let is_sound = mistakes.iter().all(Option::is_none);
    mistakes.into_iter().flatten().for_each(|mistake| report.add(mistake));
    is_sound.then_some(())
}

fn swap_of_many(file: &VariantFile, settings: &Settings) -> Option<Diagnostic> {
    let players = settings.playing_seats().count();
    (settings.turn.swap && players > 2).then(|| {
        Diagnostic::error(format!("`swap` needs two playing seats, and there are {players}"))
            .at(file.turn.swap.span())
            .help("write `swap = false`, and even the game out with `komi` or the `order`")
    })
}

fn too_many_to_hold(file: &VariantFile, settings: &Settings) -> Option<Diagnostic> {
    // A common count may be meant for only those seats that have squares to hold.
    let has_goal = settings.playing_seats().any(|seat| !settings.of(seat).win.hold.is_empty());
    settings.playing_seats().find_map(|seat| {
        let (win, table) = (settings.of(seat).win, tables(file, settings, seat).win);
        let named = win.hold.len();
        let count = win.hold_count.filter(|&count| count > named && (named > 0 || !has_goal))?;
        let squares = counted(named as u64, "square");
        let message = format!("`hold_count` is {count}, and `hold` names {squares}");
        let mistake = Diagnostic::error(message).at(table.hold_count.span()).at(table.hold.span());
        Some(mistake.help("name more squares in `hold`, or lower the count or make it \"none\""))
    })
}

fn endless_removal(file: &VariantFile, settings: &Settings) -> Option<Diagnostic> {
    let has_supply = |seat: Seat| settings.of(seat).place.supply.is_some();
    if settings.turn.limit.is_some() || settings.playing_seats().all(has_supply) {
        return None;
    }
    if let Some(emptying) = emptying_rule(file, settings) {
        let mistake = Diagnostic::error("a rule empties squares, so the game could go on for ever");
        let help = "add `limit = 200` under [turn], or a `supply` for every seat under [place]";
        return Some(mistake.at(emptying).help(help));
    }
    let is_endless = |&seat: &Seat| {
        settings.of(seat).removes_discs() && settings.of(seat).win.captures.is_none()
    };
    let seat = settings.playing_seats().find(is_endless)?;
    let name = &settings.seats[seat.index()].name;
    let mistake =
        Diagnostic::error(format!("{name} removes discs, so the game could go on for ever"));
    let help = "add `captures = 10` under [win], a `limit` under [turn], or a `supply` for every seat under [place]";
    Some(mistake.at(tables(file, settings, seat).flip.effect.span()).help(help))
}

fn zone_that_reopens(file: &VariantFile, settings: &Settings) -> Option<Diagnostic> {
    let has_zone = |&seat: &Seat| !settings.of(seat).place.opening_zone.is_empty();
    let zone = &tables(file, settings, settings.playing_seats().find(has_zone)?).place.opening_zone;
    let cause = settings.playing_seats().find_map(|seat| {
        let (rules, tables) = (settings.of(seat), tables(file, settings, seat));
        let jumps = !rules.movement.jump.is_empty();
        let moving = if jumps { tables.movement.jump.span() } else { tables.movement.slide.span() };
        let removing = rules.removes_discs().then(|| tables.flip.effect.span());
        removing.or(rules.moves_discs().then_some(moving))
    });
    let cause = cause.or(emptying_rule(file, settings))?;
    let mistake =
        Diagnostic::error("an `opening_zone` cannot go with discs that move or are removed");
    let mistake = mistake.at(zone.span()).label(cause, "this can empty its squares again");
    Some(mistake.help("write `opening_zone = []`, and give the start its first discs"))
}

/// Where the first rule that empties squares says so.
fn emptying_rule(file: &VariantFile, settings: &Settings) -> Option<Span> {
    let index = settings.rules.iter().position(|rule| rule.makes(Piece::Empty))?;
    Some(file.rules.items().get(index)?.value.target.span())
}

fn tables<'a>(file: &'a VariantFile, settings: &Settings, seat: Seat) -> SeatTables<'a> {
    file.of(settings.seats[seat.index()].disc)
}
