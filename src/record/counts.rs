//! What a position holds beyond its discs, as saves and PGN write it: `captures=4,2 quiet=3 turns=17`.
//! Formulas add `points=3,-1`, `mark=last,d4` and `ended=rule_win,B,2`, and the swap rule `swap=past`.

use std::str::FromStr;

use crate::engine::{Cause, Offer, Rules, Seat, Square, State, Then};

/// The ends that the discs cannot show, each by the key that makes it.
const ENDS: [(Cause, &str); 10] = [
    (Cause::Line, "line"),
    (Cause::Captures, "captures"),
    (Cause::Hold, "hold"),
    (Cause::WipeOut, "wipe_out"),
    (Cause::LosingLine, "losing_line"),
    (Cause::QuietLimit, "quiet_limit"),
    (Cause::TurnLimit, "turn_limit"),
    (Cause::RuleWin, "rule_win"),
    (Cause::RuleLose, "rule_lose"),
    (Cause::RuleEnd, "rule_end"),
];

const OFFERS: [(Offer, &str); 3] =
    [(Offer::Open, "open"), (Offer::Past, "past"), (Offer::Taken, "taken")];

/// Nothing under rules that count none of it.
pub(crate) fn counts_text(state: &State) -> String {
    let by_seat = |name: &str, count: &dyn Fn(Seat) -> Option<String>| {
        let seats = (0..state.rules().settings().seats.len()).map(Seat::new);
        Some(format!("{name}={}", seats.map(count).collect::<Option<Vec<String>>>()?.join(",")))
    };
    let ended = state.outcome().and_then(|end| {
        let (_, name) = ENDS.iter().find(|(cause, _)| *cause == end.cause)?;
        let rule = state.ending_rule().map(|index| format!(",{}", index + 1)).unwrap_or_default();
        Some(format!("ended={name},{}{rule}", state.rules().letter(end.seat?)))
    });
    let mark = |(name, squares): (&str, Vec<Square>)| {
        squares.iter().fold(format!("mark={name}"), |text, square| format!("{text},{square}"))
    };
    let fields = [
        by_seat("captures", &|seat| Some(state.captures(seat)?.to_string())),
        by_seat("points", &|seat| Some(state.points(seat)?.to_string())),
        state.clock().map(|(quiet, turns)| format!("quiet={quiet} turns={turns}")),
        ended,
        OFFERS
            .iter()
            .find(|it| Some(it.0) == state.offer())
            .map(|(_, word)| format!("swap={word}")),
    ];
    fields.into_iter().flatten().chain(state.marks().map(mark)).collect::<Vec<String>>().join(" ")
}

/// A position with the counts of a [`counts_text`], if a game can have them.
pub(crate) fn with_counts_text(state: &State, text: &str) -> Option<State> {
    let (mut captures, mut points, mut quiet, mut turns, mut ended) =
        (Vec::new(), Vec::new(), 0, 0, None);
    let (names, mut marks): (Vec<&str>, Vec<Vec<Square>>) = state.marks().unzip();
    let mut offer: Option<Offer> = None;
    for field in text.split_whitespace() {
        match field.split_once('=')? {
            ("captures", list) => captures = parsed(list.split(','))?,
            ("points", list) if state.points(state.due()).is_some() => {
                points = parsed(list.split(','))?
            }
            ("quiet", count) => quiet = count.parse().ok()?,
            ("turns", count) => turns = count.parse().ok()?,
            ("ended", how) => ended = Some(how.split(',').collect::<Vec<&str>>()),
            ("swap", word) => offer = Some(OFFERS.iter().find(|it| it.1 == word)?.0),
            ("mark", list) => {
                let mark = names.iter().position(|&name| list.split(',').next() == Some(name))?;
                marks[mark] = parsed(list.split(',').skip(1))?;
            }
            _ => return None,
        }
    }
    let rules = state.rules();
    let counted = state.with_counts(&captures, quiet, turns).with_points_and_marks(&points, &marks);
    let (turn, has_ended) = (&rules.settings().turn, ended.is_some());
    let counted = ended.map_or(Some(counted.clone()), |how| with_ending(&counted, &how))?;
    let has_time = has_ended || quiet < turn.quiet_limit && turns < turn.last_turn();
    offer.map_or(Some(counted.clone()), |offer| counted.with_offer(offer)).filter(|_| has_time)
}

/// A position that has ended as the parts of `ended=` say.
fn with_ending(state: &State, how: &[&str]) -> Option<State> {
    let (rules, &[name, letter, ref number @ ..]) = (state.rules(), how) else { return None };
    let &(cause, _) = ENDS.iter().find(|(_, known)| *known == name)?;
    let &seat = rules.seats().iter().find(|&&seat| letter.parse() == Ok(rules.letter(seat)))?;
    Some(state.with_verdict(cause, seat, ending_rule(rules, cause, number)?)).filter(State::is_over)
}

fn parsed<'a, T: FromStr>(texts: impl Iterator<Item = &'a str>) -> Option<Vec<T>> {
    texts.map(|text| text.parse().ok()).collect()
}

/// The place of the rule of this number, if it ends games so; 0 for an end that needs no rule.
fn ending_rule(rules: &Rules, cause: Cause, number: &[&str]) -> Option<usize> {
    let then = match cause {
        Cause::RuleWin => Then::Win,
        Cause::RuleLose => Then::Lose,
        Cause::RuleEnd => Then::End,
        _ => return number.is_empty().then_some(0),
    };
    let index = number.first()?.parse::<usize>().ok()?.checked_sub(1)?;
    rules.settings().rules.get(index)?.says(then).then_some(index)
}

/// Reads the rows, the place in the turn order, how much of its supply each seat has used, and any
/// other counts.
#[cfg(feature = "cli")]
pub(super) fn read_position(text: &str, rules: &Rules) -> Result<State, String> {
    let parse = || {
        let mut fields = text.split_whitespace();
        let rows: Vec<&str> = fields.next()?.split('/').collect();
        let (counts, numbers): (Vec<&str>, Vec<&str>) = fields.partition(|it| it.contains('='));
        let numbers: Vec<usize> =
            numbers.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let (&turn, placed) = numbers.split_first()?;
        let is_rectangular = rows.iter().all(|row| row.len() == rules.width());
        let discs = State::from_letters(rules, &rows.concat(), turn, placed).ok()?;
        with_counts_text(&discs, &counts.join(" ")).filter(|_| is_rectangular)
    };
    parse().ok_or_else(|| format!("its %position line is no position of {}", rules.name()))
}
