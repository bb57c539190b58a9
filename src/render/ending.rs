//! Why a game ended and who won, in words. Each `name` gives a seat's printable name.

use super::acts::cited_rule;
use super::possible::is_scored;
use super::stuck::stuck_line;
use crate::engine::{Cause, Outcome, Points, Rules, Seat, State, Winner};
use crate::support::text::{counted, listed, printable};

/// More deciding squares than this are left to the board's marks.
const MOST_NAMED: usize = 8;

fn members(rules: &Rules, side: Seat) -> impl Iterator<Item = Seat> + '_ {
    rules.seats().iter().copied().filter(move |&seat| rules.are_allies(seat, side))
}

/// A seat's name, or `Team north (Black and Red)` if it has allies.
pub(crate) fn side_name(rules: &Rules, seat: Seat, name: impl Fn(Seat) -> String) -> String {
    let names: Vec<String> = members(rules, seat).map(&name).collect();
    match rules.settings().seats[seat.index()].team.as_ref().filter(|_| names.len() > 1) {
        Some(team) if team.to_lowercase().starts_with("team") => {
            format!("{} ({})", printable(team), listed(names, "and"))
        }
        Some(team) => format!("Team {} ({})", printable(team), listed(names, "and")),
        None => name(seat),
    }
}

/// The sum of `score` over a seat and its allies.
pub(crate) fn side_score(rules: &Rules, side: Seat, score: impl Fn(Seat) -> Points) -> Points {
    Points::from_halves(members(rules, side).map(|seat| score(seat).halves()).sum())
}

/// `Black wins, 40 to 24.` The scores are left out where they had no say.
pub(crate) fn outcome_line(rules: &Rules, end: Outcome, name: impl Fn(Seat) -> String) -> String {
    let (winner, mut ranked) = (rules.settings().score.winner, rules.sides().to_vec());
    let name = |side: Seat| side_name(rules, side, &name);
    let winners: Vec<String> =
        ranked.iter().copied().filter(|side| end.wins[side.index()]).map(name).collect();
    let verdict = match &winners[..] {
        [winner] => format!("{winner} wins"),
        all if all.len() == ranked.len() => "It is a draw".to_owned(),
        some => format!("{} share a draw", listed(some, "and")),
    };
    let has_say = match end.cause {
        Cause::Line | Cause::Captures | Cause::Hold | Cause::WipeOut | Cause::RuleWin => false,
        Cause::LosingLine | Cause::RuleLose => ranked.len() > 2,
        // One who cannot move may have lost by that alone.
        Cause::Stuck if end.seat.is_some() => ranked.len() > 2,
        Cause::Stuck | Cause::QuietLimit | Cause::TurnLimit | Cause::Conceded | Cause::RuleEnd => {
            true
        }
    };
    if !has_say || !is_scored(rules) || !rules.logic().is_ranked(end.cause) {
        return verdict + ".";
    }
    let score = |side: Seat| side_score(rules, side, |seat| end.scores[seat.index()]);
    let (sign, note) = if winner == Winner::Fewest { (1, " (fewest wins)") } else { (-1, "") };
    ranked.sort_by_key(|&side| (!end.wins[side.index()], sign * score(side).halves()));
    if let [first, second] = ranked[..] {
        return format!("{verdict}, {} to {}{note}.", score(first), score(second));
    }
    let scores = ranked.iter().map(|&side| format!("{} {}", name(side), score(side)));
    format!("{verdict}: {}{note}.", scores.collect::<Vec<String>>().join(", "))
}

/// `Black has 4 in a row: a1, b2, c3 and d4.`, or whatever else has ended the game.
pub(crate) fn ending_line(state: &State, name: impl Fn(Seat) -> String) -> Option<String> {
    if state.outcome()?.cause == Cause::Stuck {
        return Some(stuck_line(state, name));
    }
    let (Outcome { cause, seat, .. }, settings) = (state.outcome()?, state.rules().settings());
    let (who, win, squares) = (name(seat?), settings.of(seat?).win, state.deciding_squares());
    let place = match squares.len() {
        1..=MOST_NAMED => format!(": {}", listed(&squares, "and")),
        _ => String::new(),
    };
    let row = |length: usize| match squares.len() == length || win.exact && cause == Cause::Line {
        true => format!("{length} in a row"),
        false => format!("{length} or more in a row"),
    };
    let count = |count: usize, noun: &str| counted(count as u64, noun);
    Some(match cause {
        Cause::Line => format!("{who} has {}{place}.", row(win.line?)),
        Cause::LosingLine => format!("{who} has {}, which loses{place}.", row(win.losing_line?)),
        Cause::Hold => format!("{who} holds {}{place}.", count(squares.len(), "goal square")),
        Cause::Captures => {
            let discs = count(state.captures(seat?)?, "disc");
            format!("{who} has captured {discs}, which meets the goal of {}.", win.captures?)
        }
        Cause::WipeOut => format!("{who} has wiped out all rival discs."),
        Cause::QuietLimit => {
            let turns = count(settings.turn.quiet_limit, "turn");
            format!("No disc has been placed for {turns}, which is the limit.")
        }
        Cause::TurnLimit => {
            let turns = count(settings.turn.last_turn(), "turn");
            format!("The game has reached the limit of {turns}.")
        }
        Cause::RuleWin | Cause::RuleLose | Cause::RuleEnd => {
            cited_rule(settings, state.ending_rule()?)
        }
        Cause::Stuck | Cause::Conceded => return None,
    })
}
