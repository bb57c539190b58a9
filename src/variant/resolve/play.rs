//! `[flip]`, `[place]` and `[score]`.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use crate::engine::{Direction, FlipRules, GridKind, PlaceRules, Points, ScoreRules, Square};
use crate::variant::file::{FlipTable, PlaceTable, ScoreTable};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::{Bearing, Directions, Given, Named};

impl Resolver<'_> {
    pub(super) fn flip(&mut self, table: &FlipTable, grid: &Given<Named<GridKind>>) -> FlipRules {
        let plain = FlipRules::plain(grid.or_default());
        let min_run = table.min_run.value().map_or(plain.min_run, |least| least.count());
        let max_run = table.max_run.value().and_then(|limit| limit.count());
        if let Some(max_run) = max_run.filter(|&max_run| max_run < min_run)
            && !self.report.doubts(&["min_run", "max_run"])
        {
            let message =
                format!("`min_run` is {min_run} and `max_run` is {max_run}, so no run counts");
            let mistake =
                Diagnostic::error(message).at(table.min_run.span()).at(table.max_run.span());
            self.report
                .add(mistake.help("lower `min_run`, or raise `max_run` or make it \"none\""));
        }
        let switch = |key: &Given<bool>, default: bool| key.value().copied().unwrap_or(default);
        FlipRules {
            directions: self.directions(&table.directions, grid).unwrap_or(plain.directions),
            min_run,
            max_run,
            across_unplayable: switch(&table.across_unplayable, plain.across_unplayable),
            ring_closes: switch(&table.ring_closes, plain.ring_closes),
            mixed_runs: switch(&table.mixed_runs, plain.mixed_runs),
            locked: self.squares(table.locked.items()),
            effect: table.effect.or_default(),
            chain: switch(&table.chain, plain.chain),
        }
    }

    fn directions(
        &mut self,
        written: &Given<Directions>,
        grid: &Given<Named<GridKind>>,
    ) -> Option<BTreeSet<Direction>> {
        let kind = grid.or_default();
        let message = match written.value()? {
            Directions::Bearing(Named(family))
                if kind == GridKind::Square || *family == Bearing::All =>
            {
                return Some(family.on(kind).collect());
            }
            Directions::Bearing(_) => {
                "a hex grid has no orthogonal or diagonal directions".to_owned()
            }
            Directions::List(list) => {
                let chosen: BTreeSet<Direction> = list.iter().map(|named| named.0).collect();
                match chosen.iter().find(|&&way| kind.directions().all(|other| other != way)) {
                    Some(way) => format!("a hex grid has no direction {}", way.abbreviation()),
                    None => return Some(chosen),
                }
            }
        };
        let mistake = Diagnostic::error(message).at(written.span()).at(grid.span());
        self.report.add(mistake.help("use \"all\", or a list of n, ne, e, s, sw and w"));
        None
    }

    pub(super) fn place(&mut self, table: &PlaceTable) -> PlaceRules {
        PlaceRules {
            rule: table.rule.or_default(),
            opening_zone: self.squares(table.opening_zone.items()),
            supply: table.supply.value().and_then(|limit| limit.count()),
        }
    }

    pub(super) fn score(&mut self, table: &ScoreTable) -> ScoreRules {
        let komi = table.komi.value().into_iter().flatten().filter_map(|(letter, points)| {
            let halves = (points.0 * 2.0) as i32;
            let seat = self.playing_seat(letter).filter(|_| halves != 0)?;
            Some((seat, Points::from_halves(halves)))
        });
        ScoreRules {
            komi: komi.collect(),
            values: self.values(table),
            winner: table.winner.or_default(),
            empties: table.empties.or_default(),
        }
    }

    fn values(&mut self, table: &ScoreTable) -> BTreeMap<Square, i32> {
        let mut given: BTreeMap<Square, (i32, Span)> = BTreeMap::new();
        for (written, value) in table.values.value().into_iter().flatten() {
            let squares = self.rectangle(written);
            if let Some((square, &(_, other))) = squares.iter().find_map(|s| given.get_key_value(s))
            {
                let mistake = Diagnostic::error(format!("{square} is given a value twice"));
                let mistake = mistake
                    .at(written.span.max(other))
                    .label(written.span.min(other), "first here");
                self.report.add(mistake.help("split the rectangles so that none overlaps another"));
            } else {
                given.extend(squares.into_iter().map(|s| (s, (value.0 as i32, written.span))));
            }
        }
        let values = given.into_iter().map(|(square, (value, _))| (square, value));
        values.filter(|&(_, value)| value != 1).collect()
    }
}
