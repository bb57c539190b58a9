//! `[flip]`, `[place]`, `[move]`, `[win]`, `[for]` and `[score]`.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use crate::engine::{
    Direction, FlipRules, GridKind, Kind, MoveRules, OwnRules, PlaceRules, Points, ScoreRules,
    Seat, Square, WinRules,
};
use crate::variant::file::{
    FlipTable, MoveTable, PlaceTable, ScoreTable, SeatTables, VariantFile, WinTable,
};
use crate::variant::formula::Place;
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::{At, Bearing, Directions, Distances, Given, Named};

impl Resolver<'_> {
    pub(super) fn seat_rules(
        &mut self,
        tables: SeatTables<'_>,
        grid: &Given<Named<GridKind>>,
    ) -> OwnRules {
        OwnRules {
            flip: self.flip(tables.flip, grid),
            place: self.place(tables.place, grid),
            movement: self.movement(tables.movement, grid),
            win: self.win(tables.win, grid),
        }
    }

    /// The rules of the seats for which `[for]` changes any.
    pub(super) fn own_rules(
        &mut self,
        file: &VariantFile,
        common: &OwnRules,
    ) -> BTreeMap<Seat, OwnRules> {
        let own = file.own.value().into_iter().flatten().filter_map(|(letter, tables)| {
            let seat = self.playing_seat(letter)?;
            Some((seat, self.seat_rules(tables.view(), &file.board.grid)))
        });
        own.filter(|(_, rules)| rules != common).collect()
    }

    fn flip(&mut self, table: &FlipTable, grid: &Given<Named<GridKind>>) -> FlipRules {
        let plain = FlipRules::plain(grid.or_default());
        let min_run = table.min_run.value().map_or(plain.min_run, |least| least.count());
        let max_run = table.max_run.limit();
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
        let (marks, squares): (Vec<At<String>>, Vec<At<String>>) =
            table.locked.items().iter().cloned().partition(|it| self.mark(&it.value).is_some());
        FlipRules {
            by: table.by.or_default(),
            directions: self.directions(&table.directions, grid),
            min_run,
            max_run,
            across_unplayable: switch(&table.across_unplayable, plain.across_unplayable),
            ring_closes: switch(&table.ring_closes, plain.ring_closes),
            mixed_runs: switch(&table.mixed_runs, plain.mixed_runs),
            locked: self.squares(&squares),
            locked_marks: marks.iter().filter_map(|it| self.mark(&it.value)).collect(),
            effect: table.effect.or_default(),
            chain: switch(&table.chain, plain.chain),
        }
    }

    /// All of the grid's, unless the key says otherwise.
    fn directions(
        &mut self,
        key: &Given<Directions>,
        grid: &Given<Named<GridKind>>,
    ) -> BTreeSet<Direction> {
        let chosen = key.value().and_then(|written| self.chosen(written, key.span(), grid));
        chosen.unwrap_or_else(|| grid.or_default().directions().collect())
    }

    fn chosen(
        &mut self,
        written: &Directions,
        span: Span,
        grid: &Given<Named<GridKind>>,
    ) -> Option<BTreeSet<Direction>> {
        let kind = grid.or_default();
        let message = match written {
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
        let mistake = Diagnostic::error(message).at(span).at(grid.span());
        self.report.add(mistake.help("use \"all\", or a list of n, ne, e, s, sw and w"));
        None
    }

    fn place(&mut self, table: &PlaceTable, grid: &Given<Named<GridKind>>) -> PlaceRules {
        PlaceRules {
            rule: table.rule.or_default(),
            opening_zone: self.squares(table.opening_zone.items()),
            supply: table.supply.limit(),
            gravity: table.gravity.is_on(),
            touch: table.touch.unless_cleared().map(|whose| whose.0),
            avoid: table.avoid.unless_cleared().map(|whose| whose.0),
            neighbours: self.directions(&table.neighbours, grid),
            only: self.lifted_formula(&table.only, Kind::Squares, Place::Placing),
        }
    }

    fn movement(&mut self, table: &MoveTable, grid: &Given<Named<GridKind>>) -> MoveRules {
        let distances = match table.jump.unless_cleared() {
            None => &[],
            Some(Distances::One(distance)) => std::slice::from_ref(distance),
            Some(Distances::List(list)) => list,
        };
        let slide = table.slide.unless_cleared();
        MoveRules {
            jump: distances.iter().map(|distance| distance.count()).collect(),
            slide: slide
                .and_then(|it| self.chosen(it, table.slide.span(), grid))
                .unwrap_or_default(),
        }
    }

    fn win(&mut self, table: &WinTable, grid: &Given<Named<GridKind>>) -> WinRules {
        let ways = self.directions(&table.directions, grid).into_iter();
        WinRules {
            line: table.line.limit(),
            exact: table.exact.is_on(),
            directions: ways.flat_map(|way| [way, way.opposite()]).collect(),
            captures: table.captures.limit(),
            hold: self.squares(table.hold.items()),
            hold_count: table.hold_count.limit(),
            wipe_out: table.wipe_out.is_on(),
            losing_line: table.losing_line.limit(),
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
            count: self.lifted_formula(&table.count, Kind::Number, Place::Scoring),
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
