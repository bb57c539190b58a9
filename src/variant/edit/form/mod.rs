//! A variant as controls. Each names a key, and [`Edit::Control`](super::Edit) gives that a value.

mod cards;
mod field;
mod labels;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value as Schema;

use super::document::Document;
use super::lists::{self, Squares, VALUES, path_of};
use super::reshape::is_hexagon;
use crate::engine::{GridKind, Move, Piece, Rules, Seat, Settings, Square};
use crate::support::text::{counted, listed};
use crate::variant::draft::Draft;
use crate::variant::keys::{KEYS, Key, governing};
use crate::variant::merge::OWN_TABLES;
use crate::variant::schema;
use crate::variant::write::key_text;
use field::{Field, playing_seats};
use labels::can_matter;
pub(super) use labels::label;

/// The board itself is their control, or a card is.
const ELSEWHERE: [&str; 7] =
    ["board.width", "board.height", "board.unplayable", "seats", "score.komi", "marks", "rules"];
/// A longer list of squares is told by its length.
const MOST_NAMED: usize = 3;

/// A part of a variant.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Scope {
    /// The name and the rules that all seats share.
    Game,
    Seats,
    /// The author's own rules, marks and definitions.
    Cards,
    OwnRules {
        seat: char,
    },
    Start {
        index: usize,
    },
    Region {
        name: String,
    },
}

/// The controls of a topic, or of one entry such as a seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Group {
    /// An entry's key, such as `seats.W`, by which it is removed or moved. For a topic, its title.
    key: String,
    title: String,
    controls: Vec<Control>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Control {
    /// Such as `flip.max_run` or `seats.W.name`.
    key: String,
    label: &'static str,
    /// Code in it stands between backticks.
    help: &'static str,
    /// The text itself gives the key, and can do without it.
    is_set: bool,
    /// No value of it would change this game.
    is_idle: bool,
    field: Field,
}

struct Form<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    document: Document,
}

impl Draft<'_> {
    /// `colour_of` gives the colour in which a piece is drawn, as CSS writes it.
    pub(crate) fn controls(
        self,
        scope: &Scope,
        colour_of: fn(&Rules, Piece) -> String,
    ) -> anyhow::Result<Vec<Group>> {
        let (rules, document) = (self.load(&[])?, Document::of(self.provenance())?);
        let (settings, no_such) = (rules.settings(), "the variant has no such part");
        let form = Form { rules: &rules, settings, document };
        let mut seats = (0..settings.seats.len()).map(Seat::new);
        Ok(match scope {
            Scope::Game => [form.about()].into_iter().chain(form.topics(None)).collect(),
            Scope::Cards => form.cards(),
            Scope::Seats => {
                seats.map(|seat| form.seat(seat, colour_of(&rules, Piece::Disc(seat)))).collect()
            }
            Scope::OwnRules { seat } => {
                form.topics(Some(seats.find(|&it| rules.letter(it) == *seat).context(no_such)?))
            }
            Scope::Start { index } => vec![form.start(*index).context(no_such)?],
            Scope::Region { name } => vec![form.region(name).context(no_such)?],
        })
    }
}

impl Form<'_> {
    /// `name` is the key as the format has it, and `key` is where it stands, as in `for.W.flip.chain`.
    fn control(&self, name: &'static str, key: String, field: Field) -> Control {
        let help = schema_of(name)["description"].as_str().unwrap_or_default();
        let is_set = self.document.get(&path_of(&key)).is_some();
        Control { label: label(name), help, is_set, is_idle: false, key, field }
    }

    /// For a key of the entry of a list that has this index and this key.
    fn in_entry(&self, name: &'static str, (index, entry): (usize, &str), field: Field) -> Control {
        let (list, last) = name.split_once('.').unwrap_or_default();
        let required = schema_of(list)["items"]["required"].as_array();
        let is_set = self.document.get(&[list, &index.to_string(), last]).is_some()
            && required.is_none_or(|keys| keys.iter().all(|key| key != last));
        Control { is_set, ..self.control(name, format!("{entry}.{last}"), field) }
    }

    fn about(&self) -> Group {
        let Settings { name, about, notes, .. } = self.settings;
        let fields = [
            ("name", Field::text(Some(name))),
            ("about", Field::text(about.as_deref())),
            ("notes", Field::Text { value: notes.clone().unwrap_or_default(), is_long: true }),
        ];
        let controls = fields.map(|(key, field)| self.control(key, key.to_owned(), field)).into();
        Group { key: "About".to_owned(), title: "About".to_owned(), controls }
    }

    /// The common rules, or those that govern one seat.
    fn topics(&self, seat: Option<Seat>) -> Vec<Group> {
        let settings = self.settings;
        let of =
            |seat: Seat| Settings { starts: settings.starts.clone(), ..governing(settings, seat) };
        let governed: Vec<Settings> = settings
            .playing_seats()
            .filter(|&it| seat.is_none_or(|seat| seat == it))
            .map(of)
            .collect();
        let shown = seat.and(governed.first()).unwrap_or(settings);
        let prefix = seat.map(|it| format!("for.{}.", self.rules.letter(it))).unwrap_or_default();
        let is_own = |key: &Key| OWN_TABLES.iter().any(|table| key.within(table).is_some());
        let mut groups: Vec<Group> = Vec::new();
        for key in KEYS.iter().filter(|it| !ELSEWHERE.contains(&it.name)) {
            if seat.is_some() && !is_own(key) {
                continue;
            }
            let place = format!("{prefix}{}", key.name);
            let field = self.field(key, &place, shown);
            let is_idle = !governed.iter().any(|rules| can_matter(key.name, rules));
            let control = Control { is_idle, ..self.control(key.name, place, field) };
            match groups.iter_mut().find(|group| group.title == key.topic) {
                Some(group) => group.controls.push(control),
                None => {
                    let title = key.topic.to_owned();
                    groups.push(Group { key: title.clone(), title, controls: vec![control] });
                }
            }
        }
        groups
    }

    fn field(&self, key: &Key, place: &str, rules: &Settings) -> Field {
        let Settings { board, flip, place: placing, movement, win, turn, score, .. } = rules;
        let squares = |squares: &Squares| self.squares(place, squares);
        match key.name {
            "board.grid" => {
                let shapes = ["square", "hex", "hexagon"];
                let index =
                    usize::from(board.grid == GridKind::Hex) + usize::from(is_hexagon(rules));
                Field::choice(key.name, shapes[index], shapes.into_iter())
            }
            "board.extra_lines" => {
                let line = |line: &Vec<Square>| {
                    line.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
                };
                let lines = board.extra_lines.iter().map(line).collect();
                Field::Lines { lines, is_split: true, example: "a1 b3 c5" }
            }
            "flip.directions" => Field::compass(rules, &flip.directions, false),
            "place.neighbours" => Field::compass(rules, &placing.neighbours, false),
            "move.slide" => Field::compass(rules, &movement.slide, false),
            "win.directions" => Field::compass(rules, &win.directions, true),
            "move.jump" => {
                Field::Distances { chosen: movement.jump.iter().copied().collect(), max: 4 }
            }
            "flip.locked" => squares(&flip.locked),
            "place.opening_zone" => squares(&placing.opening_zone),
            "win.hold" => squares(&win.hold),
            "score.values" => squares(&score.values.keys().copied().collect()),
            "place.only" => Field::formula(placing.only.as_ref().map(|it| &it.source)),
            "score.count" => Field::formula(score.count.as_ref().map(|it| &it.source)),
            "turn.order" => Field::Order {
                turns: turn.order.iter().map(|&seat| self.rules.letter(seat).into()).collect(),
                choices: playing_seats(rules),
            },
            name => Field::plain(name, schema_of(name), &(key.value)(rules), key.example),
        }
    }

    fn squares(&self, key: &str, squares: &Squares) -> Field {
        let words = self.document.governing(key).map(lists::words).unwrap_or_default();
        let summary = match words.len() {
            0 => "None".to_owned(),
            1..=MOST_NAMED => listed(words, "and"),
            _ => counted(squares.len() as u64, "square"),
        };
        Field::Squares { summary, has_worth: path_of(key) == VALUES }
    }

    fn seat(&self, seat: Seat, colour: String) -> Group {
        let (it, key) =
            (&self.settings.seats[seat.index()], format!("seats.{}", self.rules.letter(seat)));
        let fields = [
            ("seats.name", Field::text(Some(&it.name))),
            ("seats.colour", Field::Colour { value: colour }),
            ("seats.team", Field::text(it.team.as_deref())),
            ("seats.plays", Field::Switch { on: it.plays }),
        ];
        let mut controls: Vec<Control> =
            fields.map(|(name, field)| self.in_entry(name, (seat.index(), &key), field)).into();
        // Two seats must play, and be on two sides.
        let is_pair = self.rules.seats().len() == 2;
        (controls[2].is_idle, controls[3].is_idle) = (is_pair || !it.plays, is_pair && it.plays);
        if it.plays {
            let komi = self.settings.score.komi.get(&seat).map_or(0, |komi| komi.halves());
            let field = Field::amount(f64::from(komi) / 2.0, 0.5);
            let control = self.control("score.komi", format!("score.komi.{}", it.disc), field);
            controls.push(Control { is_idle: !can_matter("score.komi", self.settings), ..control });
        }
        Group { key, title: it.name.clone(), controls }
    }

    fn start(&self, index: usize) -> Option<Group> {
        let start = self.settings.starts.get(index)?;
        let count = |name: &'static str, count: usize| {
            (name, Field::plain(name, schema_of(name), &count.to_string(), "1"))
        };
        let first = self.rules.letter(start.to_move).into();
        let lines = start.openings.iter().map(|opening| Move::join(opening)).collect();
        let fields = [
            ("starts.name", Field::text(Some(&start.name))),
            ("starts.id", Field::text(Some(&start.id))),
            ("starts.group", Field::text(start.group.as_deref())),
            (
                "starts.to_move",
                Field::Choice { value: first, choices: playing_seats(self.settings) },
            ),
            ("starts.moves", Field::Lines { lines, is_split: false, example: "f5 d6 c3" }),
            count("starts.random_unplayable", start.random_unplayable),
            count("starts.random_moves", start.random_moves),
        ];
        let key = format!("starts.{}", key_text(&start.id));
        let controls = fields.map(|(name, field)| self.in_entry(name, (index, &key), field)).into();
        Some(Group { key, title: start.name.clone(), controls })
    }

    /// Its keys are not the format's: each stands for the region's name in another key.
    fn region(&self, name: &str) -> Option<Group> {
        let (settings, key) = (self.settings, format!("regions.{}", key_text(name)));
        let squares = settings.board.regions.get(name)?;
        let is_in = |list: &str, all: &Squares| {
            let is_named =
                self.document.governing(list).is_some_and(|it| lists::words(it).contains(&name));
            Field::Switch { on: is_named || !squares.is_empty() && squares.is_subset(all) }
        };
        let named = self.document.inherited(&VALUES).and_then(|(_, it)| it.get(name)?.as_integer());
        let mut worths = squares.iter().map(|at| settings.score.values.get(at).map_or(1, |&it| it));
        let shared = worths.next().filter(|&first| worths.all(|it| it == first));
        let worth = named.map(|it| it as f64).or(shared.map(f64::from)).unwrap_or(1.0);
        let fields = [
            ("score.values", "Worth", Field::amount(worth, 1.0)),
            ("flip.locked", "Locked", is_in("flip.locked", &settings.flip.locked)),
            ("win.hold", "Goal", is_in("win.hold", &settings.win.hold)),
        ];
        let control = |(rule, label, field): (&'static str, &'static str, Field)| Control {
            label,
            is_set: false,
            is_idle: !can_matter(rule, settings),
            ..self.control(rule, format!("{key}.{rule}"), field)
        };
        Some(Group { controls: fields.map(control).into(), key, title: name.to_owned() })
    }
}

fn schema_of(key: &str) -> &'static Schema {
    key.split('.')
        .fold(schema(), |outer, part| &outer.get("items").unwrap_or(outer)["properties"][part])
}
