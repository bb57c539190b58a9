//! Sensitivity: each key of each shipped variant is changed in turn.

use rayon::prelude::*;

use super::*;
use crate::lab::survey::Totals;

/// For each key, values of which the first to load and to change the rules is tried. They are
/// chosen to matter late or seldom, and to differ little from what the gallery has.
const CHANGES: &[&[&str]] = &[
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
fn wherever_the_sample_has_a_witness_more_than_the_rules_text_differs() {
    change_each_key_of(&["default"]);
}

#[test]
#[ignore = "takes half a minute"]
fn that_holds_for_every_shipped_variant() {
    change_each_key_of(&variant::shipped().collect::<Vec<&str>>());
}

#[test]
fn a_change_to_any_key_changes_the_snapshot_and_has_a_witness() {
    let examples: Vec<_> = variant::examples().collect();
    examples.par_iter().for_each(|example| {
        let (set, before, after) = (&example.set, &example.before, &example.after);
        assert_ne!(variant::to_toml(before), variant::to_toml(after), "{set}");
        // A swap moves no disc, and in Othello a wipe-out wins with or without the goal.
        if !["turn.swap", "win.wipe_out"].contains(&example.key) {
            assert!(diff::Difference::between(before, after).witness().is_some(), "{set}");
        }
    });
}

fn change_each_key_of(ids: &[&str]) {
    let tried: usize = ids.par_iter().map(|id| change_each_key(id)).sum();
    assert!(tried > ids.len() * CHANGES.len() * 2 / 3, "only {tried} changes loaded");
}

fn change_each_key(id: &str) -> usize {
    let old = variant::load(id, &[]).unwrap();
    let (old_starts, old_game, old_totals) =
        (starts(&old), sample::section(&old), Totals::of(&old));
    let changed = CHANGES.iter().filter_map(|values| {
        let loaded = values.iter().map(|&set| (set, variant::load(id, &[set.to_owned()])));
        loaded.filter_map(|(set, new)| Some((set, new.ok()?))).find(|(_, new)| *new != old)
    });
    let check = |(set, new): &(&str, Rules)| {
        // The sections of single rules are left out, since their headings are rules' text too.
        if starts(new) == old_starts
            && sample::section(new) == old_game
            && Totals::of(new) == old_totals
        {
            let witness = diff::find_in_sample(&old, new);
            assert!(witness.is_err(), "{id} with {set}: {witness:?}");
        }
    };
    changed.inspect(check).count()
}
