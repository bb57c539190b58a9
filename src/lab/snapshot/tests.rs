//! Sensitivity: each key of the table is changed in turn.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::*;
use crate::lab::diff::{Difference, Witness};
use crate::lab::survey::Survey;

/// Beside the table's example for each key: values that matter late or seldom, or that differ little
/// from what the gallery has. Of each list, the first to load and to change the rules is tried.
const SUBTLE: &[&[&str]] = &[
    &["board.width=9"],
    &["board.height=9"],
    &["board.unplayable=['a4']"],
    &["board.grid='hex'", "board.grid='square'"],
    &["board.wrap='vertical'"],
    &["board.extra_lines=[['a3','b1','d1']]", "board.extra_lines=[['d2','g2','f9']]"],
    &["seats=[{name='Black',disc='B'},{name='White',disc='W'},{name='Red',disc='R'}]"],
    &["starts.standard.shift=[1,0]", "starts=[{id='other',shift=[1,0]}]"],
    &["starts.standard.to_move='W'", "starts.standard.to_move='Y'"],
    &["starts.standard.random_moves=2"],
    &["starts.standard.random_unplayable=1"],
    &["flip.directions=['n','ne','e','s','sw','w','nw']", "flip.directions=['n','e','s','w']"],
    &["flip.min_run=2"],
    &["flip.max_run=5"],
    &["flip.across_unplayable=true", "flip.across_unplayable=false"],
    &["flip.ring_closes=true", "flip.ring_closes=false"],
    &["flip.mixed_runs=false", "flip.mixed_runs=true"],
    &["flip.locked=['a3']", "flip.locked=['f2']"],
    &["flip.effect='fade'", "flip.effect='capture'"],
    &["flip.chain=true", "flip.chain=false"],
    &["place.rule='flip-else-adjacent'", "place.rule='adjacent'"],
    &["place.opening_zone=['d3']"],
    &["place.supply=31"],
    &["place.supply=33"],
    &[
        "turn.order=['B','W','B','W','W']",
        "turn.order=['R','G','Y']",
        "turn.order=['R','G','Y','B']",
    ],
    &["turn.stuck='end'", "turn.stuck='pass'"],
    &["score.winner='fewest'", "score.winner='most'"],
    &["score.values={d1=2}", "score.values={f2=2}"],
    &["score.komi.W=0.5", "score.komi.Y=0.5"],
    &["score.empties='nobody'", "score.empties='winner'"],
];

#[test]
fn wherever_diff_finds_a_witness_more_than_the_rules_text_differs() {
    change_each_key_of(&["default", "macbeth", "rolit"], &|old, new| {
        let difference = Difference::between(old, new);
        let departures = |it: &Rules| departures(it, Sizes::of(it));
        difference.witness().filter(|_| departures(old) == departures(new)).cloned()
    });
}

#[test]
#[ignore = "takes a minute"]
fn in_every_shipped_variant_a_witness_in_the_sample_moves_a_board_or_a_count() {
    change_each_key_of(&variant::shipped().collect::<Vec<&str>>(), &|_, _| None);
}

#[test]
fn a_change_to_any_key_changes_the_snapshot_and_has_a_witness() {
    let examples: Vec<_> = variant::examples().collect();
    // Most examples begin from the same few rules.
    let mut befores: Vec<&Rules> = Vec::new();
    for example in &examples {
        befores.extend((!befores.contains(&&example.before)).then_some(&example.before));
    }
    let snapshot = |rules: &Rules| take(rules, Sizes::of(rules));
    let taken: Vec<String> = befores.par_iter().map(|rules| snapshot(rules)).collect();
    examples.par_iter().for_each(|example| {
        let (set, before, after) = (&example.set, &example.before, &example.after);
        let old = &taken[befores.iter().position(|&it| it == before).unwrap()];
        assert_ne!(evidence(old), evidence(&snapshot(after)), "{set}");
        let difference = Difference::between(before, after);
        assert!(!difference.is_empty(), "{set}");
        // A swap moves no disc, and in Othello a wipe-out wins with or without the goal.
        let is_unseen = ["turn.swap", "win.wipe_out"].contains(&example.key);
        assert_eq!(difference.witness().is_none(), is_unseen, "{set}");
    });
}

/// Asked of a change that moves no start, sample game or count: a witness that the snapshot misses.
type Missed<'a> = &'a (dyn Fn(&Rules, &Rules) -> Option<Witness> + Sync);

fn change_each_key_of(ids: &[&str], missed: Missed<'_>) {
    let examples: Vec<_> = variant::examples().collect();
    let table = examples.iter().map(|it| (&it.needs[..], vec![it.set.as_str()]));
    let changes: Vec<_> = table.chain(SUBTLE.iter().map(|it| (&[][..], it.to_vec()))).collect();
    let change_each = |id: &&str| {
        let plain = Before::of(id, &[]).unwrap();
        let change = |(needs, sets): &&(&[String], Vec<&str>)| match needs {
            [] => plain.change(sets, missed).is_some(),
            _ => Before::of(id, needs).and_then(|it| it.change(sets, missed)).is_some(),
        };
        changes.par_iter().filter(change).count()
    };
    let tried: usize = ids.par_iter().map(change_each).sum();
    assert!(tried > ids.len() * changes.len() * 2 / 3, "only {tried} changes loaded");
}

type Part = fn(&Rules) -> Vec<String>;

/// The parts of a snapshot that a short or a random game has to move, the cheapest first.
const PARTS: [Part; 3] = [starts, sample::section, |it| counts::totals(it, Survey::of(it))];

/// A shipped variant with what a key needs.
struct Before<'a> {
    id: &'a str,
    needs: &'a [String],
    rules: Rules,
    parts: [OnceLock<Vec<String>>; 3],
}

impl<'a> Before<'a> {
    fn of(id: &'a str, needs: &'a [String]) -> Option<Before<'a>> {
        Some(Before { id, needs, rules: variant::load(id, needs).ok()?, parts: Default::default() })
    }

    /// Checks the first of `sets` that changes it.
    fn change(&self, sets: &[&str], missed: Missed<'_>) -> Option<()> {
        let Before { id, needs, rules: old, parts } = self;
        let changed = |set: &str| variant::load(id, &[needs, &[set.to_owned()][..]].concat()).ok();
        let (set, new) =
            sets.iter().find_map(|set| Some((set, changed(set).filter(|it| it != old)?)))?;
        // Not `get_or_init`: a thread that waits for others in there may take up another change.
        let is_same = |(part, known): (&Part, &OnceLock<Vec<String>>)| {
            let before = known.get().cloned().unwrap_or_else(|| part(old));
            *known.get_or_init(|| before) == part(&new)
        };
        if PARTS.iter().zip(parts).all(is_same) {
            let in_sample = diff::find(old, &new, Survey::of(old).min(Survey::of(&new)), false);
            let witness = in_sample.ok().or_else(|| missed(old, &new));
            assert!(witness.is_none(), "{id} with {set}: {witness:?}");
        }
        Some(())
    }
}

#[test]
fn a_snapshot_is_checked_by_the_sizes_that_it_records() {
    let (rules, folder) = (variant::load("treasure", &[]).unwrap(), tempfile::tempdir().unwrap());
    let survey = Survey { games: 100, turns: 50_000 };
    let text = take(&rules, Sizes { survey, perft_depth: 3, perft_count: 9_999 });
    assert!(text.contains("In 100 seeded") && text.contains(": 4  12  56\n"), "{text}");
    let matches = |text: &str| {
        std::fs::write(snapshot_path(folder.path(), "mine"), text).unwrap();
        Candidate::of(rules.clone(), "mine", folder.path()).unwrap().matches()
    };
    assert!(matches(&text));
    assert!(matches(&text.replace("width = 8\nheight = 8", "height = 8\nwidth = 8")));
    assert!(!matches(&text.replace("100 games", "101 games")));
    assert!(!matches(&text.replace("100 games", "99999999999999 games")));
}
