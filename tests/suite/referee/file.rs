//! The variant file that says the same as a [`Spec`], with one key a line.

use std::collections::{BTreeMap, BTreeSet};

use flipwright::{Rules, State};

use super::formulas::Formula;
use super::own_rules::Rule;
use super::rulebook::or_none;
use super::spec::REGIONS;
use super::{Spec, Spot, name};

impl Spec {
    /// The engine's rules for this variant.
    pub(crate) fn rules(&self) -> Rules {
        let text = self.to_toml();
        Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// The engine's first position.
    pub(crate) fn state(&self) -> State {
        self.rules().start(None, 0).unwrap()
    }

    /// It ends in its one start, to which a test may add keys.
    pub(crate) fn to_toml(&self) -> String {
        let mut lines =
            [self.board(), self.play(), self.turn_and_score(), self.formulas(), self.seats()]
                .concat();
        lines.push("[[starts]]\nid = 'only'\npattern = ''".to_owned());
        lines.push(format!("discs = {{ {} }}", self.listed_discs()));
        lines.push(format!("to_move = '{}'\nmoves = '{}'", self.to_move, self.opening.join(" ")));
        lines.push(format!("random_unplayable = {}\n", self.random_holes));
        lines.join("\n")
    }

    fn board(&self) -> Vec<String> {
        let wrap = [["none", "horizontal"], ["vertical", "both"]][usize::from(self.wraps_downward)];
        let extra_lines: Vec<Vec<String>> = self.extra_lines.iter().map(names).collect();
        let holes = &self.holes - &self.cut_off();
        let mut lines = vec![
            format!("board.grid = {:?}", if self.is_hex { "hex" } else { "square" }),
            format!("board.shape = {:?}", if self.is_hexagon { "hexagon" } else { "rectangle" }),
            format!("board.wrap = {:?}", wrap[usize::from(self.wraps_sideways)]),
            format!("board.extra_lines = {extra_lines:?}"),
        ];
        if self.is_drawn {
            lines.push(format!("board.map = '''\n{}'''", self.map(&holes)));
        } else {
            lines.push(format!("board.width = {}\nboard.height = {}", self.width, self.height));
            lines.push(format!("board.unplayable = {:?}", names(&holes)));
        }
        if self.draws_dock() {
            lines.push("regions.dock = 'd'".to_owned());
        } else if !self.dock.is_empty() {
            lines.push(format!("regions.dock = {:?}", names(&self.dock)));
        }
        lines
    }

    fn draws_dock(&self) -> bool {
        let is_empty = |spot| !self.holes.contains(spot) && !self.discs.contains_key(spot);
        self.is_drawn && !self.dock.is_empty() && self.dock.iter().all(is_empty)
    }

    fn map(&self, holes: &BTreeSet<Spot>) -> String {
        let (mut map, draws_dock) = (String::new(), self.draws_dock());
        for spot in self.spots() {
            map.push(match self.discs.get(&spot) {
                Some(&disc) => disc,
                None if holes.contains(&spot) => ['*', '_'][spot.0 as usize % 2],
                None if draws_dock && self.dock.contains(&spot) => 'd',
                None => '.',
            });
            map.push(if spot.1 + 1 == self.width { '\n' } else { ' ' });
        }
        map
    }

    fn play(&self) -> Vec<String> {
        let squares = |spots: &BTreeSet<Spot>| {
            let region = REGIONS.iter().find(|it| !spots.is_empty() && self.region(it) == *spots);
            region.map_or_else(|| format!("{:?}", names(spots)), |region| format!("[{region:?}]"))
        };
        let common = self.common.lines(squares);
        let own = self.own.iter().flat_map(|(seat, rules)| {
            let differing = rules.lines(squares).into_iter().filter(|line| !common.contains(line));
            differing.map(move |line| format!("for.{seat}.{line}"))
        });
        common.iter().cloned().chain(own).collect()
    }

    fn turn_and_score(&self) -> Vec<String> {
        let values = self.values.iter().map(|(&spot, value)| format!("{} = {value}", name(spot)));
        let komi = self.komi.iter().map(|(seat, points)| format!("{seat} = {points}"));
        vec![
            format!("turn.order = {:?}", self.order),
            format!("turn.stuck = {:?}", self.stuck),
            format!("turn.quiet_limit = {}", self.quiet_limit),
            format!("turn.limit = {}", or_none(self.limit)),
            format!("turn.at_limit = {:?}", if self.draws_at_limit { "draw" } else { "score" }),
            format!("turn.swap = {}", self.swap),
            format!("score.winner = {:?}", self.winner),
            format!("score.values = {{ {} }}", joined(values)),
            format!("score.komi = {{ {} }}", joined(komi)),
            format!("score.empties = {:?}", self.empties),
        ]
    }

    fn formulas(&self) -> Vec<String> {
        let count = format!("score.count = {}", or_none(self.count.as_ref().map(Formula::text)));
        let marks =
            self.marks.iter().map(|(mark, first)| format!("marks.{mark} = {:?}", names(first)));
        let define =
            self.define.iter().map(|(name, it)| format!("define.{name} = '{}'", it.text()));
        marks.chain(define).chain([count]).chain(self.rules.iter().map(Rule::to_toml)).collect()
    }

    fn seats(&self) -> Vec<String> {
        let seat = |(disc, plays): &(char, bool)| {
            let team =
                self.teams.get(disc).map(|team| format!("\nteam = '{team}'\ncolour = '{team}'"));
            let team = team.unwrap_or_default();
            format!("[[seats]]\nname = 'Seat {disc}'\ndisc = '{disc}'\nplays = {plays}{team}")
        };
        self.seats.iter().map(seat).collect()
    }

    fn listed_discs(&self) -> String {
        let mut by_letter: BTreeMap<char, Vec<String>> = BTreeMap::new();
        for (&spot, &disc) in self.discs.iter().filter(|_| !self.is_drawn) {
            by_letter.entry(disc).or_default().push(name(spot));
        }
        joined(by_letter.iter().map(|(letter, names)| format!("{letter} = {names:?}")))
    }
}

fn names<'a>(spots: impl IntoIterator<Item = &'a Spot>) -> Vec<String> {
    spots.into_iter().copied().map(name).collect()
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
