//! What became of a variant's starts.

use std::collections::{HashMap, HashSet};

use super::normal;
use crate::engine::{Move, Piece, Rules, Start};
use crate::render::squares_in_words;
use crate::support::text::{counted, printable};

/// What stands between a start's openings.
const OR: &str = ", or ";
const MOST_OPENINGS_NAMED: usize = 3;

/// One start that is not as it was, or a new order of those that are.
pub(super) enum StartChange<'a> {
    Added(&'a Start),
    Removed(&'a Start),
    Altered { id: &'a str, field: &'static str, old: String, new: String },
    Reordered { old: Vec<&'a str>, new: Vec<&'a str> },
}

impl StartChange<'_> {
    pub(super) fn in_words(&self) -> String {
        printable(&match self {
            StartChange::Added(start) => format!("{} is new.", start.id),
            StartChange::Removed(start) => format!("{} is gone.", start.id),
            StartChange::Altered { id, field: "moves", old, new }
                if old.contains(OR) && new.contains(OR) =>
            {
                format!("{id} draws from {}.", openings_in_words(old, new))
            }
            StartChange::Altered { id, field: "moves", old, new }
                if old.contains(OR) || new.contains(OR) =>
            {
                let [old, new] = [old, new].map(|list| few(list.split(OR).collect()));
                format!("{id} has moves: {new} (it was {old}).")
            }
            StartChange::Altered { id, field, old, new } => {
                format!("{id} has {field}: {new} (it was {old}).")
            }
            StartChange::Reordered { old, new } if old[0] != new[0] => {
                format!("The default start is {} (it was {}).", new[0], old[0])
            }
            StartChange::Reordered { .. } => "The starts come in another order.".to_owned(),
        })
    }
}

/// What one list of openings has gained and lost, which may be a few among thousands.
fn openings_in_words(old: &str, new: &str) -> String {
    let only_in = |heading: &str, list: &str, other: &str| {
        let known: HashSet<&str> = other.split(OR).collect();
        let only: Vec<&str> = list.split(OR).filter(|it| !known.contains(it)).collect();
        (!only.is_empty()).then(|| format!("; {heading}: {}", few(only)))
    };
    let parts: String =
        [only_in("new", new, old), only_in("gone", old, new)].into_iter().flatten().collect();
    let count = counted(new.split(OR).count() as u64, "opening");
    count + if parts.is_empty() { ", which are listed differently" } else { &parts }
}

fn few(mut openings: Vec<&str>) -> String {
    let rest = openings.split_off(openings.len().min(MOST_OPENINGS_NAMED)).len() as u64;
    let rest = (rest > 0).then(|| counted(rest, "other"));
    openings.into_iter().chain(rest.as_deref()).collect::<Vec<&str>>().join(OR)
}

pub(super) fn changes<'a>(old: &'a Rules, new: &'a Rules) -> Vec<StartChange<'a>> {
    let by_id = |rules: &'a Rules| -> HashMap<&str, &Start> {
        rules.settings().starts.iter().map(|start| (start.id.as_str(), start)).collect()
    };
    let (old_starts, new_starts) = (by_id(old), by_id(new));
    let gone = old.settings().starts.iter().filter(|it| !new_starts.contains_key(it.id.as_str()));
    let mut changes: Vec<StartChange<'a>> = gone.map(StartChange::Removed).collect();
    for start in &new.settings().starts {
        let Some(&earlier) = old_starts.get(start.id.as_str()) else {
            changes.push(StartChange::Added(start));
            continue;
        };
        if earlier == start {
            continue;
        }
        for ((field, old), (_, new)) in fields(old, earlier).into_iter().zip(fields(new, start)) {
            if old != new {
                changes.push(StartChange::Altered { id: &start.id, field, old, new });
            }
        }
    }
    let (old, new): (Vec<&str>, Vec<&str>) = (old.starts().collect(), new.starts().collect());
    let kept = old.iter().filter(|id| new_starts.contains_key(*id));
    if old[0] != new[0] || !kept.eq(new.iter().filter(|id| old_starts.contains_key(*id))) {
        changes.push(StartChange::Reordered { old, new });
    }
    changes
}

fn fields(rules: &Rules, start: &Start) -> [(&'static str, String); 7] {
    let Start { id: _, name, group, discs, to_move, openings, random_unplayable, random_moves } =
        start;
    let letter = |piece: Piece| rules.settings().letter(piece);
    let mut colours: Vec<Piece> = discs.values().copied().collect();
    colours.sort_by_key(|&piece| letter(piece));
    colours.dedup();
    let of_colour = |colour: Piece| {
        let squares = discs.iter().filter(|(_, piece)| **piece == colour).map(|(&at, _)| at);
        format!("{} on {}", letter(colour), squares_in_words(squares))
    };
    let discs: Vec<String> = colours.into_iter().map(of_colour).collect();
    let openings: Vec<String> =
        openings.iter().map(|it| Move::join(&normal::opening(it))).collect();
    let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
    [
        ("name", name.clone()),
        ("group", group.as_ref().map_or("none".to_owned(), |group| format!("\"{group}\""))),
        ("discs", or_none(discs.join("; "))),
        ("to_move", letter(Piece::Disc(*to_move)).to_string()),
        ("moves", or_none(openings.join(OR))),
        ("random_unplayable", random_unplayable.to_string()),
        ("random_moves", random_moves.to_string()),
    ]
}
