//! What a position holds beyond its discs, as saves and PGN write it: `captures=4,2 quiet=3 turns=17`.

use crate::engine::{Cause, Rules, Seat, State};

/// The ends that the discs cannot show, each by the key that makes it.
const ENDS: [(Cause, &str); 7] = [
    (Cause::Line, "line"),
    (Cause::Captures, "captures"),
    (Cause::Hold, "hold"),
    (Cause::WipeOut, "wipe_out"),
    (Cause::LosingLine, "losing_line"),
    (Cause::QuietLimit, "quiet_limit"),
    (Cause::TurnLimit, "turn_limit"),
];

/// Nothing under rules that count none of it.
pub(crate) fn counts_text(state: &State) -> String {
    let seats = (0..state.rules().settings().seats.len()).map(Seat::new);
    let captures: Option<Vec<String>> =
        seats.map(|seat| state.captures(seat).map(|count| count.to_string())).collect();
    let ended = state.outcome().and_then(|end| {
        let (_, name) = ENDS.iter().find(|(cause, _)| *cause == end.cause)?;
        Some(format!("ended={name},{}", state.rules().letter(end.seat?)))
    });
    let fields = [
        captures.map(|counts| format!("captures={}", counts.join(","))),
        state.clock().map(|(quiet, turns)| format!("quiet={quiet} turns={turns}")),
        ended,
    ];
    fields.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

/// A position with the counts of a [`counts_text`], if a game can have them.
pub(crate) fn with_counts_text(state: &State, text: &str) -> Option<State> {
    let (mut captures, mut quiet, mut turns, mut ended) = (Vec::new(), 0, 0, None);
    for field in text.split_whitespace() {
        match field.split_once('=')? {
            ("captures", list) => {
                captures = list.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
            }
            ("quiet", count) => quiet = count.parse().ok()?,
            ("turns", count) => turns = count.parse().ok()?,
            ("ended", how) => ended = Some(how.split_once(',')?),
            _ => return None,
        }
    }
    let (rules, counted) = (state.rules(), state.with_counts(&captures, quiet, turns));
    let Some((name, letter)) = ended else {
        let turn = &rules.settings().turn;
        let has_time = quiet < turn.quiet_limit && turns < turn.last_turn();
        return has_time.then_some(counted);
    };
    let &(cause, _) = ENDS.iter().find(|(_, known)| *known == name)?;
    let &seat = rules.seats().iter().find(|&&seat| letter.parse() == Ok(rules.letter(seat)))?;
    Some(counted.with_verdict(cause, seat)).filter(State::is_over)
}

/// Reads the rows, the place in the turn order, how much of its supply each seat has used, and any
/// other counts.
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
