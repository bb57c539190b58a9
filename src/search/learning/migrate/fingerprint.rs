//! The hash by which weights of version 1 name their rules.

use std::collections::BTreeSet;

use crate::engine::{
    BoardRules, Direction, FlipBy, FlipRules, MoveRules, PlaceRules, ScoreRules, Seat, SeatView,
    Settings, Square, TurnRules, WinRules,
};
use crate::search::learning::kinship::HARMLESS_KEYS;
use crate::variant;

/// All the keys that there were. Rules with any other, unless it is harmless, have no fingerprint.
const KEYS: &str = "width height unplayable grid wrap extra_lines seats by directions min_run max_run \
    across_unplayable ring_closes mixed_runs locked effect chain rule opening_zone supply gravity touch \
    avoid neighbours jump slide line exact captures hold hold_count wipe_out losing_line order stuck \
    swap quiet_limit winner values komi empties";

/// Whether weights of this fingerprint were made for these rules, with their komi or with none.
pub(super) fn fits(stored: u64, settings: &Settings) -> bool {
    let mut bare = settings.clone();
    bare.score.komi.clear();
    let is_old = |change: &variant::Change| {
        KEYS.split(' ').any(|key| change.name.rsplit('.').next() == Some(key))
            || HARMLESS_KEYS.contains(&change.name.as_str())
    };
    (stored == fingerprint(settings) || stored == fingerprint(&bare))
        && variant::changes(settings, &variant::defaults(settings)).iter().all(is_old)
}

fn fingerprint(settings: &Settings) -> u64 {
    let Settings { board, seats, starts, flip, place, turn, score, .. } = settings;
    let BoardRules { width, height, unplayable, grid, wrap, extra_lines, .. } = board;
    let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
    hash.list([*width, *height, *grid as usize, *wrap as usize]);
    hash.squares(unplayable);
    for line in extra_lines.iter().collect::<BTreeSet<_>>() {
        hash.squares(line);
    }
    hash.list(seats.iter().map(|seat| usize::from(seat.plays)));
    hash.list([usize::from(starts.iter().any(|start| start.random_unplayable > 0))]);
    hash.flip(flip);
    hash.place(place);
    let TurnRules { order, stuck, quiet_limit, .. } = turn;
    let ScoreRules { winner, values, komi, empties, .. } = score;
    hash.list(order.iter().map(|seat| seat.index()));
    hash.list([*stuck as usize, *winner as usize, *empties as usize]);
    hash.squares(values.keys());
    hash.list(values.values().map(|&value| value as usize));
    hash.list(komi.iter().flat_map(|(seat, komi)| [seat.index(), komi.halves() as usize]));
    for seat in settings.playing_seats() {
        let ally = settings
            .playing_seats()
            .find(|other| seats[other.index()].team == seats[seat.index()].team);
        hash.added(
            seat.index(),
            0,
            ally.filter(|_| seats[seat.index()].team.is_some()).map(Seat::index),
        );
        hash.seat(seat.index(), settings.of(seat), settings);
    }
    hash.added(0, 1, (*quiet_limit != TurnRules::USUAL_QUIET_LIMIT).then_some(*quiet_limit));
    hash.0
}

/// FNV-1a.
struct Fnv(u64);

impl Fnv {
    /// Takes the low 32 bits of each number, then a mark for the end of the list.
    fn list(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let words = numbers.into_iter().map(|number| number as u32).chain([1 << 31]);
        for byte in words.flat_map(u32::to_le_bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn flip(&mut self, flip: &FlipRules) {
        self.list(flip.directions.iter().map(|&way| way as usize));
        self.list([flip.min_run, flip.effect as usize].into_iter().chain(flip.max_run));
        let switches = [flip.across_unplayable, flip.ring_closes, flip.mixed_runs, flip.chain];
        self.list(switches.map(usize::from));
        self.squares(&flip.locked);
    }

    fn place(&mut self, &PlaceRules { rule, ref opening_zone, supply, .. }: &PlaceRules) {
        self.list([rule as usize].into_iter().chain(supply));
        self.squares(opening_zone);
    }

    /// A later key of a seat, by its number. At its default it has no numbers, and leaves no mark.
    fn added(&mut self, seat: usize, key: usize, numbers: impl IntoIterator<Item = usize>) {
        let numbers: Vec<usize> = numbers.into_iter().collect();
        if !numbers.is_empty() {
            self.list([seat, key].into_iter().chain(numbers));
        }
    }

    fn seat(
        &mut self,
        seat: usize,
        SeatView { flip, place, movement, win, .. }: SeatView<'_>,
        settings: &Settings,
    ) {
        if (flip, place) != (&settings.flip, &settings.place) {
            self.list([seat]);
            self.flip(flip);
            self.place(place);
        }
        let &PlaceRules { gravity, touch, avoid, ref neighbours, .. } = place;
        let MoveRules { jump, slide, .. } = movement;
        let WinRules { directions, hold, .. } = win;
        let ways =
            |ways: &BTreeSet<Direction>| Vec::from_iter(ways.iter().map(|&way| way as usize));
        let unless_all = |set: &BTreeSet<Direction>| match set
            .iter()
            .copied()
            .eq(settings.board.grid.directions())
        {
            true => Vec::new(),
            false => [vec![set.len()], ways(set)].concat(),
        };
        let optional = [
            (flip.by != FlipBy::Sandwich).then_some(flip.by as usize),
            gravity.then_some(1),
            touch.map(|it| it as usize),
            avoid.map(|it| it as usize),
            win.line,
            win.exact.then_some(1),
            win.captures,
            win.hold_count,
            win.wipe_out.then_some(1),
            win.losing_line,
        ];
        let squares = hold.iter().flat_map(|square| [square.column(), square.row()]).collect();
        let lists = [
            unless_all(neighbours),
            unless_all(directions),
            Vec::from_iter(jump.clone()),
            ways(slide),
            squares,
        ];
        for (key, numbers) in (2..).zip(optional.map(Vec::from_iter).into_iter().chain(lists)) {
            self.added(seat, key, numbers);
        }
    }

    fn squares<'a>(&mut self, squares: impl IntoIterator<Item = &'a Square>) {
        self.list(squares.into_iter().flat_map(|square| [square.column(), square.row()]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(id: &str, sets: &[&str]) -> u64 {
        let sets: Vec<String> = sets.iter().map(|&set| set.to_owned()).collect();
        fingerprint(variant::load(id, &sets).unwrap().settings())
    }

    #[test]
    fn it_never_changes_and_ignores_names_and_starts() {
        assert_eq!(of("othello", &[]), 0x670a_4e54_8225_d625);
        assert_eq!(of("parallel", &[]), of("othello", &[]));
    }

    #[test]
    fn every_rule_changes_it_and_always_to_the_same() {
        let changes = [
            "board.width=9",
            "board.height=9",
            "board.unplayable=['a1']",
            "board.grid=hex",
            "board.wrap=horizontal",
            "board.wrap=vertical",
            "board.wrap=both",
            "board.extra_lines=[['a1','c2','h8']]",
            "flip.directions=diagonal",
            "flip.min_run=2",
            "flip.max_run=2",
            "flip.across_unplayable=true",
            "flip.ring_closes=true",
            "flip.mixed_runs=false",
            "flip.locked=['a1']",
            "flip.effect=fade",
            "flip.chain=true",
            "place.rule=adjacent",
            "place.rule=anywhere",
            "place.rule=flip-else-adjacent",
            "place.opening_zone=['a1']",
            "place.supply=9",
            "turn.order=['B','W','W']",
            "turn.stuck=end",
            "turn.stuck=lose",
            "score.winner=fewest",
            "score.values.a1=-2",
            "score.komi.W=1",
            "score.empties=nobody",
            "starts.standard.random_unplayable=1",
        ];
        let all: BTreeSet<u64> = changes
            .iter()
            .map(|change| of("othello", &[change]))
            .chain([of("othello", &[])])
            .collect();
        assert_eq!(all.len(), changes.len() + 1);
        // Reordering an enum's cases would orphan users' weights.
        assert_eq!(all.iter().fold(0, |folded, key| folded ^ key), 0x429c_2cbc_7f3e_da6f);
    }
}
