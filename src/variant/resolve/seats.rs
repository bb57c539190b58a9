//! `[[seats]]` and `[turn]`: who plays, and when.

use super::{Resolver, text};
use crate::engine::{Rgb, Seat, SeatRules, TurnRules};
use crate::support::text::listed;
use crate::variant::file::{SeatTable, TurnTable};
use crate::variant::report::Diagnostic;
use crate::variant::suggest::{closest, ticked};
use crate::variant::values::{At, Given};

/// The named colours of CSS, as `teal#008080`.
const CSS_COLOURS: &str = include_str!("colours.txt");

/// Reads `c0392b`, or `c32` for `cc3322`.
fn from_hex(text: &str) -> Option<Rgb> {
    let digits: Option<Vec<u8>> = text.chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
    let width = [1, 2].into_iter().find(|width| text.len() == 3 * width)?;
    let parts: Vec<u8> = digits?.chunks(width).map(|it| it[0] * 16 + it[width - 1]).collect();
    parts.try_into().ok().map(Rgb)
}

impl Resolver<'_> {
    /// The seats, if there is no doubt about them.
    pub(super) fn seats(&mut self, written: &Given<Vec<SeatTable>>) -> Option<Vec<SeatRules>> {
        let tables = written.items();
        let errors = self.report.errors();
        let seats: Vec<SeatRules> =
            (0..tables.len()).filter_map(|at| self.seat(&tables[at], &tables[..at])).collect();
        let idle: Vec<&SeatTable> =
            tables.iter().filter(|t| t.plays.value() == Some(&false)).collect();
        if let Some(last) = idle.last().filter(|_| tables.len() - idle.len() < 2) {
            let mistake = Diagnostic::error("fewer than two seats play").at(last.plays.span());
            self.report.add(mistake.help("let this seat play, or add another"));
        }
        self.check_sides(tables);
        (self.report.errors() == errors && !self.report.doubts(&["seats"])).then_some(seats)
    }

    fn check_sides(&mut self, tables: &[SeatTable]) {
        let playing: Vec<&SeatTable> =
            tables.iter().filter(|it| it.plays.value() != Some(&false)).collect();
        if let [first, .., last] = playing[..]
            && let Some(team) = text(&first.team)
            && playing.iter().all(|seat| text(&seat.team) == Some(team))
        {
            let message = format!("every playing seat is in the team {}", ticked(team));
            let help = "a game needs two sides: put a seat in another team, or in none";
            self.report.add(Diagnostic::error(message).at(last.team.span()).help(help));
        }
    }

    fn seat(&mut self, table: &SeatTable, earlier: &[SeatTable]) -> Option<SeatRules> {
        let SeatTable { name, disc, plays, team, colour } = table;
        let team = text(team).map(str::to_owned);
        let colour = colour.as_ref().and_then(|written| self.colour(written));
        if name.value.trim().is_empty() {
            let mistake = Diagnostic::error("the seat's name is empty").at(name.span);
            self.report.add(mistake.help("name it after its colour, such as \"Black\""));
        }
        let twin = earlier.iter().find(|other| other.disc.value == disc.value);
        let mistake = match (disc.value.parse::<char>(), twin) {
            (Ok('N'), _) => Diagnostic::error("N is kept for neutral discs").at(disc.span),
            (Ok(letter @ 'A'..='Z'), Some(twin)) => {
                let mistake = Diagnostic::error(format!("two seats have the disc {letter}"));
                mistake.at(disc.span).label(twin.disc.span, "first used here")
            }
            (Ok(disc @ 'A'..='Z'), None) => {
                let plays = plays.value().copied().unwrap_or(true);
                return Some(SeatRules { name: name.value.clone(), disc, plays, team, colour });
            }
            _ => Diagnostic::error(format!("{} is not one capital letter", ticked(&disc.value)))
                .at(disc.span),
        };
        self.report.add(mistake.help("give each seat its own letter from A to Z, other than N"));
        None
    }

    fn colour(&mut self, written: &At<String>) -> Option<Rgb> {
        let text = written.value.trim().to_ascii_lowercase();
        let named = || CSS_COLOURS.split_whitespace().filter_map(|entry| entry.split_once('#'));
        let digits = named().find(|(name, _)| *name == text).map(|(_, digits)| digits);
        if let Some(colour) = digits.or(text.strip_prefix('#')).and_then(from_hex) {
            return Some(colour);
        }
        let names: Vec<&str> = named().map(|(name, _)| name).collect();
        let help = match closest(&text, &names) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => {
                "write red, green and blue as in \"#c0392b\", or a CSS name such as \"teal\"".into()
            }
        };
        let mistake = Diagnostic::error(format!("{} is not a colour", ticked(&written.value)));
        self.report.add(mistake.at(written.span).help(help));
        None
    }

    pub(super) fn turn(&mut self, table: &TurnTable) -> TurnRules {
        TurnRules {
            order: self.order(table),
            stuck: table.stuck.or_default(),
            swap: table.swap.is_on(),
            quiet_limit: table
                .quiet_limit
                .value()
                .map_or(TurnRules::USUAL_QUIET_LIMIT, |it| it.count()),
            limit: table.limit.limit(),
            at_limit: table.at_limit.or_default(),
        }
    }

    fn order(&mut self, table: &TurnTable) -> Vec<Seat> {
        let seats = self.seats.clone().unwrap_or_default();
        let playing = (0..seats.len()).filter(|&index| seats[index].plays).map(Seat::new);
        let Some(written) = table.order.as_ref() else {
            return playing.collect();
        };
        let order: Vec<Seat> =
            written.value.iter().filter_map(|at| self.playing_seat(at)).collect();
        let left_out = playing.filter(|seat| !order.contains(seat));
        let left_out: Vec<char> = left_out.map(|seat| seats[seat.index()].disc).collect();
        if !left_out.is_empty()
            && order.len() == written.value.len()
            && !self.report.doubts(&["order"])
        {
            let message = format!("the turn order leaves out {}", listed(left_out, "and"));
            let help = "name every playing seat, or give a seat `plays = false`";
            self.report.add(Diagnostic::error(message).at(written.span).help(help));
        }
        order
    }
}
