//! Seats and starts that come and go, and the keys that name them.

use anyhow::Context;
use toml_edit::{InlineTable, Item, Value};

use super::document::{Document, under_header};
use crate::engine::{Piece, Seat, Settings};
use crate::variant::write::list;

/// A new seat is the first of these whose name and letter are free. Its name gives it its colour.
const SEAT_NAMES: [&str; 8] =
    ["Black", "White", "Red", "Yellow", "Green", "Orange", "Purple", "Teal"];
const KOMI: [&str; 2] = ["score", "komi"];
const ORDER: [&str; 2] = ["turn", "order"];

impl Document {
    /// Gives the new seat's name.
    pub(super) fn add_seat(&mut self, settings: &Settings) -> anyhow::Result<&'static str> {
        let is_free = |name: &&str| {
            settings.seats.iter().all(|it| !name.starts_with(it.disc) && it.name != *name)
        };
        let name = SEAT_NAMES.into_iter().find(is_free).context("there is no name for a seat")?;
        self.push_entry("seats", &format!("name = \"{name}\"\ndisc = \"{}\"\n", &name[..1]))?;
        self.join_turns(settings, &name[..1])?;
        Ok(name)
    }

    pub(super) fn remove_seat(&mut self, settings: &Settings, letter: &str) -> anyhow::Result<()> {
        let disc = Piece::Disc(seat_of(settings, letter)?);
        self.change_discs(settings, |_, discs| discs.retain(|_, it| *it != disc))?;
        self.leave_turns(settings, letter)?;
        self.unset(&["seats", letter])
    }

    pub(super) fn let_play(
        &mut self,
        settings: &Settings,
        letter: &str,
        plays: bool,
    ) -> anyhow::Result<()> {
        if settings.seats[seat_of(settings, letter)?.index()].plays == plays {
            return Ok(());
        }
        if plays {
            self.unset(&["seats", letter, "plays"])?;
            return self.join_turns(settings, letter);
        }
        self.set(&["seats", letter, "plays"], false.into())?;
        self.leave_turns(settings, letter)
    }

    /// With it there are three players or more, and some keys are for two.
    fn join_turns(&mut self, settings: &Settings, letter: &str) -> anyhow::Result<()> {
        if settings.turn.swap {
            self.write(&["turn", "swap"], "false")?;
        }
        self.remove(&["score", "empties"])?;
        self.change_order(settings, |order| order.push(letter.to_owned()))
    }

    fn leave_turns(&mut self, settings: &Settings, letter: &str) -> anyhow::Result<()> {
        let seat = seat_of(settings, letter)?;
        for start in settings.starts.iter().filter(|start| start.to_move == seat) {
            self.unset(&["starts", &start.id, "to_move"])?;
        }
        self.remove(&["for", letter])?;
        self.give_komi(letter, None)?;
        self.change_order(settings, |order| order.retain(|it| it != letter))
    }

    /// An order that is not written follows the seats by itself.
    fn change_order(
        &mut self,
        settings: &Settings,
        change: impl FnOnce(&mut Vec<String>),
    ) -> anyhow::Result<()> {
        if self.inherited(&ORDER).is_none() {
            return Ok(());
        }
        let letter = |&seat: &Seat| settings.letter(Piece::Disc(seat)).to_string();
        let mut order: Vec<String> = settings.turn.order.iter().map(letter).collect();
        change(&mut order);
        self.write(&ORDER, &list(order.iter().map(|letter| format!("\"{letter}\""))))
    }

    /// The table replaces an inherited one whole, so the other seats' komi is copied into it.
    pub(super) fn give_komi(&mut self, letter: &str, komi: Option<Value>) -> anyhow::Result<()> {
        let old = self.inherited(&KOMI).map(|(_, table)| table);
        if komi.is_none() && old.is_none_or(|table| table.get(letter).is_none()) {
            return Ok(());
        }
        if self.get(&KOMI).is_none() {
            let copy = old.and_then(|table| table.clone().into_value().ok());
            self.put(&KOMI, copy.unwrap_or_else(|| InlineTable::new().into()))?;
        }
        let path = [KOMI[0], KOMI[1], letter];
        match komi {
            Some(komi) => self.put(&path, komi),
            None => self.remove(&path),
        }
    }

    /// A copy of a start, or else the usual one.
    pub(super) fn add_start(
        &mut self,
        settings: &Settings,
        copy: Option<usize>,
    ) -> anyhow::Result<()> {
        let model = copy.map(|index| Some((index, settings.starts.get(index)?)));
        let model = model.map(|it| it.context("there is no such start")).transpose()?;
        let stem = model.map_or("start", |(_, start)| &start.id);
        let is_free = |id: &String| settings.starts.iter().all(|start| start.id != *id);
        let id = (2..).map(|number| format!("{stem}-{number}")).find(is_free).unwrap_or_default();
        self.own_list("starts")?;
        let written = model.and_then(|(index, _)| self.get(&["starts", &index.to_string()]));
        let mut table = written.and_then(|it| it.clone().into_table().ok()).unwrap_or_default();
        table.insert("id", id.into());
        if let Some((_, start)) = model.filter(|_| table.get("name").is_some_and(Item::is_str)) {
            table.insert("name", format!("{} (copy)", start.name).into());
        }
        self.push_entry("starts", &under_header(&table))
    }
}

fn seat_of(settings: &Settings, letter: &str) -> anyhow::Result<Seat> {
    let index = settings.seats.iter().position(|seat| letter.chars().eq([seat.disc]));
    index.map(Seat::new).with_context(|| format!("no seat has the letter `{letter}`"))
}
