//! Formulas and rules that are valid, and seldom mean what their author did.

use crate::engine::{Formula, Op, Rule, RuleEffect, Settings, Stuck, Then, Walk};
use crate::variant::file::{RuleTable, VariantFile};
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::Span;
use crate::variant::values::At;

/// What is odd, and what to write instead.
type Trap = (&'static str, &'static str);

pub(super) fn warn(file: &VariantFile, settings: &Settings, report: &mut Report) {
    let mut traps: Vec<(Span, Option<Trap>)> = Vec::new();
    for seat in settings.playing_seats() {
        let (rules, span) =
            (settings.of(seat), file.of(settings.seats[seat.index()].disc).place.only.span());
        let Some(only) = &rules.place.only else { continue };
        traps.push((span, of_any_formula(only)));
        traps.push((
            span,
            rules.moves_discs().then_some(MOVED_DISCS).filter(|_| !forbids(settings)),
        ));
    }
    traps.push((file.score.count.span(), settings.score.count.as_ref().and_then(of_any_formula)));
    for (index, (rule, At { value: table, .. })) in
        settings.rules.iter().zip(file.rules.items()).enumerate()
    {
        traps.extend(of_rule(rule, table, settings));
        traps.push((
            table.mark.span(),
            replaces_mark(&settings.rules[..index], rule).then_some(REPLACES),
        ));
    }
    for (span, trap) in traps {
        if let Some((message, help)) = trap.filter(|_| report.sources.is_own(span)) {
            report.add(Diagnostic::warning(message).at(span).help(help));
        }
    }
    warn_of_idle_marks(file, settings, report);
}

const MOVED_DISCS: Trap = (
    "`only` does not hold for discs that move",
    "to keep them off the other squares too, write a rule with `then = \"forbid\"`",
);
const REPLACES: Trap = (
    "this wipes out what an earlier rule has just marked, as `mark` replaces and does not add",
    "to add, name the mark too, as in `squares = \"worn | flipped\"`",
);
const EXACT_TURN: Trap = (
    "this may never hold: a pass runs no rules, so that turn may go unseen",
    "write `turns >= ...`, which holds from then on",
);
const EQUALS_EMPTY: Trap =
    ("this compares with the empty squares of the board", "for no squares at all, write `nothing`");
const EDGES: Trap = (
    "`edges` leaves out the corners",
    "write `edges | corners` for the whole rim, or `edges - corners` to say that you mean it",
);
const BESIDE: Trap = (
    "`beside` includes those of its own squares that are next to one another",
    "say which you mean, as in `beside(mine) - mine` or `beside(mine) & empty`",
);

fn forbids(settings: &Settings) -> bool {
    settings.rules.iter().any(|rule| rule.says(Then::Forbid))
}

fn of_rule(rule: &Rule, table: &RuleTable, settings: &Settings) -> Vec<(Span, Option<Trap>)> {
    let effect_span =
        if table.points.is_some() { table.points.span() } else { table.squares.span() };
    let can_pass = settings.turn.stuck == Stuck::Pass;
    let is_exact = |ops: &[Op]| {
        matches!(
            ops,
            [Op::Turns, Op::Number(3..), Op::Equal] | [Op::Number(3..), Op::Turns, Op::Equal]
        )
    };
    // To forbid something on one turn is to forbid nothing, rightly, if that turn is a pass.
    let waits_for_turn =
        |it: &Formula| can_pass && !rule.says(Then::Forbid) && it.ops.windows(3).any(is_exact);
    let changes_neighbours =
        matches!(&rule.effect, RuleEffect::Become(_, it) if is_beside_many(&it.ops));
    vec![
        (table.condition.span(), rule.condition.as_ref().and_then(of_any_formula)),
        (
            table.condition.span(),
            rule.condition.as_ref().filter(|it| waits_for_turn(it)).map(|_| EXACT_TURN),
        ),
        (effect_span, rule.effect.formula().and_then(of_any_formula)),
        (effect_span, changes_neighbours.then_some(BESIDE)),
    ]
}

fn of_any_formula(formula: &Formula) -> Option<Trap> {
    let says = |name: &str| formula.source.words().any(|word| word == name);
    let ops = &formula.ops;
    let counts_beside = (0..ops.len()).any(|at| ops[at] == Op::Count && is_beside_many(&ops[..at]));
    let traps = [
        (ops.windows(2).any(|pair| pair == [Op::Empty, Op::Equal]), EQUALS_EMPTY),
        (says("edges") && !says("corners"), EDGES),
        (counts_beside, BESIDE),
    ];
    traps.into_iter().find(|trap| trap.0).map(|trap| trap.1)
}

/// Whether the last value of some steps is what lies beside all discs of a kind.
fn is_beside_many(ops: &[Op]) -> bool {
    matches!(
        ops,
        [.., Op::Mine | Op::Theirs | Op::Discs | Op::DiscsOf(_), Op::Walk(Walk::Beside, _)]
    )
}

/// Whether a rule always sets a mark anew that an earlier one has set and nothing has read since.
fn replaces_mark(earlier: &[Rule], rule: &Rule) -> bool {
    let RuleEffect::Mark(mark, _) = rule.effect else { return false };
    let reads = |rule: &Rule| rule.formulas().any(|it| it.ops.contains(&Op::Mark(mark)));
    let sets = |it: &Rule| {
        it.seat == rule.seat && matches!(it.effect, RuleEffect::Mark(set, _) if set == mark)
    };
    let last_use = earlier.iter().rfind(|it| reads(it) || sets(it));
    rule.condition.is_none() && !reads(rule) && last_use.is_some_and(sets)
}

fn warn_of_idle_marks(file: &VariantFile, settings: &Settings, report: &mut Report) {
    for name in file.marks.value().into_iter().flat_map(|marks| marks.keys()) {
        let Some(mark) = settings.marks.keys().position(|it| *it == name.value) else { continue };
        let is_set = settings
            .rules
            .iter()
            .any(|it| matches!(it.effect, RuleEffect::Mark(set, _) if set == mark));
        if !is_set && settings.marks[&name.value].is_empty() && report.sources.is_own(name.span) {
            let warning =
                Diagnostic::warning(format!("the mark `{}` is never on any square", name.value));
            report.add(
                warning
                    .at(name.span)
                    .help("give it first squares, or a rule that sets it with `mark`"),
            );
        }
    }
}
