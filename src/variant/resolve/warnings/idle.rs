//! Keys of a variant's own text that can have no effect.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{
    Empties, FlipBy, PlaceRule, Rules, SeatView, Settings, Stuck, TurnRules, Wrap,
};
use crate::variant::file::{SeatTables, VariantFile};
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::Span;

/// Why a key does nothing, and what would mend that.
type Cause = (&'static str, &'static str);

/// A key, where it is written, whether it departs from its default, and why it then does nothing.
type Verdict = (&'static str, Span, bool, Option<Cause>);

pub(super) fn warn(file: &VariantFile, rules: &Rules, report: &mut Report) {
    let settings = rules.settings();
    let mut verdicts = of_the_game(file, settings);
    for &seat in rules.seats() {
        let (tables, view) = (file.of(rules.letter(seat)), settings.of(seat));
        verdicts.extend(of_flips(tables, view, settings));
        verdicts.extend(of_goals(tables, view, settings));
    }
    // A common key has an effect if it has one for any seat.
    let in_use: BTreeSet<Span> =
        verdicts.iter().filter(|it| it.3.is_none()).map(|it| it.1).collect();
    let mut warnings: BTreeMap<Span, Diagnostic> = BTreeMap::new();
    for (key, span, departs, cause) in verdicts {
        if let Some((cause, help)) = cause.filter(|_| departs && !in_use.contains(&span)) {
            let warning = Diagnostic::warning(format!("`{key}` does nothing{cause}"));
            warnings.insert(span, warning.help(help));
        }
    }
    if let Some(line) = file.board.extra_lines.items().iter().find(|line| line.value.len() < 3)
        && rules.seats().iter().all(|&seat| settings.of(seat).flip.by != FlipBy::Contact)
    {
        let help =
            "a line needs three squares: for the placed disc, a run, and the disc that closes it";
        let warning = Diagnostic::warning("this extra line is too short to flip along");
        warnings.insert(line.span, warning.help(help));
    }
    for (span, warning) in warnings {
        if report.sources.own().is_some_and(|text| text.holds(span)) {
            report.add(warning.at(span));
        }
    }
}

const NO_FLIPS: Cause = (": nothing flips", "remove it, or change `by` under [flip]");

fn of_the_game(file: &VariantFile, settings: &Settings) -> Vec<Verdict> {
    let playing = || settings.playing_seats();
    let many =
        (playing().count() > 2).then_some((" with more than two playing seats", "remove it"));
    let no_flips =
        playing().all(|seat| settings.of(seat).flip.by == FlipBy::None).then_some(NO_FLIPS);
    let turn = &settings.turn;
    let passes_reach_it = turn.stuck == Stuck::Pass && turn.quiet_limit < turn.order.len();
    let is_never_quiet = !passes_reach_it && playing().all(|seat| !settings.of(seat).moves_discs());
    let no_moves = is_never_quiet
        .then_some((": no disc can move", "remove it, or add `jump` or `slide` under [move]"));
    let has_limit = turn.quiet_limit != TurnRules::USUAL_QUIET_LIMIT;
    let has_lines = !settings.board.extra_lines.is_empty();
    let mut verdicts: Vec<Verdict> = vec![
        ("empties", file.score.empties.span(), settings.score.empties != Empties::Nobody, many),
        ("quiet_limit", file.turn.quiet_limit.span(), has_limit, no_moves),
        ("extra_lines", file.board.extra_lines.span().opening(), has_lines, no_flips),
    ];
    for (seat, table) in settings.seats.iter().zip(file.seats.items()) {
        let mates = settings.seats.iter().filter(|it| it.plays && it.team == seat.team).count();
        let idle = (!seat.plays).then_some((" for a seat that does not play", "remove it"));
        let alone = (": no other playing seat is in it", "give another seat the very same `team`");
        let cause = idle.or((mates < 2).then_some(alone));
        verdicts.push(("team", table.team.span(), seat.team.is_some(), cause));
    }
    for letter in file.own.value().into_iter().flat_map(BTreeMap::keys) {
        let mut discs = settings.own.keys().map(|seat| settings.seats[seat.index()].disc);
        let is_same = !discs.any(|disc| letter.value.chars().eq([disc]));
        let same = (": this seat's rules are the common ones", "remove it, or change a value");
        verdicts.push(("for", letter.span, true, is_same.then_some(same)));
    }
    verdicts
}

fn of_flips(tables: SeatTables<'_>, rules: SeatView<'_>, settings: &Settings) -> Vec<Verdict> {
    let (table, flip, board) = (tables.flip, rules.flip, &settings.board);
    let no_flips = (flip.by == FlipBy::None).then_some(NO_FLIPS);
    let by_contact = (": a flip by contact has no runs", "remove it, or change `by`");
    let no_runs = no_flips.or((flip.by == FlipBy::Contact).then_some(by_contact));
    let has_ring = board.wrap != Wrap::None || board.directed_extra_lines().any(|it| it.is_ring);
    let no_ring = (!has_ring).then_some((
        ": no line comes back to where it began",
        "give the board a `wrap`, or a loop among its `extra_lines`",
    ));
    let no_waves =
        rules.removes_discs().then_some((": a removed disc starts no wave", "remove it"));
    let is_narrowed = flip.directions.len() < board.grid.directions().count();
    vec![
        ("directions", table.directions.span(), is_narrowed, no_flips),
        ("min_run", table.min_run.span(), flip.min_run > 1, no_runs),
        ("max_run", table.max_run.span(), flip.max_run.is_some(), no_runs),
        ("across_unplayable", table.across_unplayable.span(), flip.across_unplayable, no_flips),
        ("ring_closes", table.ring_closes.span(), flip.ring_closes, no_runs.or(no_ring)),
        ("mixed_runs", table.mixed_runs.span(), !flip.mixed_runs, no_runs),
        (
            "locked",
            table.locked.span(),
            !flip.locked.is_empty(),
            no_flips.filter(|_| !rules.moves_discs()),
        ),
        ("effect", table.effect.span(), flip.effect != Default::default(), no_flips),
        ("chain", table.chain.span(), flip.chain, no_flips.or(no_waves)),
        ("captures", tables.win.captures.span(), rules.win.captures.is_some(), no_flips),
        ("wipe_out", tables.win.wipe_out.span(), rules.win.wipe_out, no_flips),
    ]
}

/// Of `[win]`, and of the one key of `[place]` that depends on others.
fn of_goals(tables: SeatTables<'_>, rules: SeatView<'_>, settings: &Settings) -> Vec<Verdict> {
    let (table, SeatView { place, win, .. }, board) = (tables.win, rules, &settings.board);
    let all_ways = board.grid.directions().count();
    let looks_round = place.touch.or(place.avoid).is_some()
        || matches!(place.rule, PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent);
    let unasked = (!looks_round).then_some((
        ": no rule asks what a square is next to",
        "add `touch`, `avoid` or `rule = \"adjacent\"`",
    ));
    let no_line =
        win.line.is_none().then_some((" without a `line`", "add one, such as `line = 5`"));
    let no_rows = no_line.filter(|_| win.losing_line.is_none());
    let lines = || win.directions.iter().flat_map(|&way| board.straight_lines(way));
    let too_long = |length: Option<usize>| {
        let cause = (": no row on this board is so long", "shorten it, or make the board larger");
        length.filter(|&length| lines().all(|line| line.squares.len() < length)).map(|_| cause)
    };
    let wins_first = !win.exact && win.line.is_some_and(|line| Some(line) <= win.losing_line);
    let outrun = wins_first.then_some((": so long a row wins", "make it shorter than `line`"));
    let playable = win.hold.difference(&board.unplayable).count();
    let out_of_reach = (playable < win.hold_count.unwrap_or(1))
        .then_some((": too few of its squares are playable", "name squares that can hold a disc"));
    vec![
        ("neighbours", tables.place.neighbours.span(), place.neighbours.len() < all_ways, unasked),
        ("line", table.line.span(), true, too_long(win.line)),
        ("exact", table.exact.span(), win.exact, no_line),
        ("directions", table.directions.span(), win.directions.len() < all_ways, no_rows),
        ("hold", table.hold.span(), !table.hold.items().is_empty(), out_of_reach),
        ("losing_line", table.losing_line.span(), true, too_long(win.losing_line).or(outrun)),
    ]
}
