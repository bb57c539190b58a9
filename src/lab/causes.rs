//! What can end a game, by name. Snapshots store these words.

use crate::engine::{Cause, Rules, Then, WinRules};

/// The ways in which these rules end a game, or none if a lack of moves is the only one.
pub(super) fn possible(rules: &Rules) -> Vec<Cause> {
    let logic = rules.logic();
    let any = |has: fn(&WinRules) -> bool| {
        rules.seats().iter().any(|&seat| has(rules.settings().of(seat).win))
    };
    let says = |then: Then| rules.settings().rules.iter().any(|rule| rule.says(then));
    let causes = [
        (Cause::Line, any(|win| win.line.is_some())),
        (Cause::Captures, any(|win| win.captures.is_some())),
        (Cause::Hold, any(|win| !win.hold.is_empty())),
        (Cause::WipeOut, any(|win| win.wipe_out)),
        (Cause::LosingLine, any(|win| win.losing_line.is_some())),
        (Cause::RuleWin, says(Then::Win)),
        (Cause::RuleLose, says(Then::Lose)),
        (Cause::RuleEnd, says(Then::End)),
        (Cause::QuietLimit, logic.quiet_limit.is_some()),
        (Cause::TurnLimit, !logic.fills || rules.settings().turn.limit.is_some()),
        (Cause::Stuck, logic.has_verdicts()),
    ];
    causes.into_iter().filter_map(|(cause, is_possible)| is_possible.then_some(cause)).collect()
}

pub(super) fn is_goal(cause: Cause) -> bool {
    matches!(
        cause,
        Cause::Line
            | Cause::Captures
            | Cause::Hold
            | Cause::WipeOut
            | Cause::LosingLine
            | Cause::RuleWin
            | Cause::RuleLose
    )
}

/// Its name in JSON, and what completes "ended by".
pub(super) fn names(cause: Cause) -> (&'static str, &'static str) {
    match cause {
        Cause::Line => ("line", "a row"),
        Cause::Captures => ("captures", "captures"),
        Cause::Hold => ("hold", "held squares"),
        Cause::WipeOut => ("wipe_out", "a wipe-out"),
        Cause::LosingLine => ("losing_line", "a losing row"),
        Cause::QuietLimit => ("quiet_limit", "the quiet limit"),
        Cause::TurnLimit => ("turn_limit", "the turn limit"),
        Cause::RuleWin => ("winning_rule", "a rule that wins"),
        Cause::RuleLose => ("losing_rule", "a rule that loses"),
        Cause::RuleEnd => ("ending_rule", "a rule that ends it"),
        Cause::Stuck => ("stuck", "a lack of moves"),
        Cause::Conceded => ("conceded", "a concession"),
    }
}

/// What the turns of a game that are no passes are called.
pub(super) fn length_label(rules: &Rules) -> &'static str {
    if rules.logic().moves_discs { "turns played" } else { "discs placed" }
}
