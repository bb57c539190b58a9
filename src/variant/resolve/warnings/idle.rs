//! Keys of a variant's own text or settings that can have no effect.

use std::collections::{BTreeMap, BTreeSet};

use super::Layers;
use crate::engine::{
    AtLimit, BoardRules, Effect, Empties, FlipBy, Piece, PlaceRule, RuleEffect, Rules, SeatView,
    Settings, Square, Stuck, TurnRules, Winner, Wrap,
};
use crate::variant::file::{SeatTables, VariantFile};
use crate::variant::merge::Overridden;
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::Span;

/// Why a key does nothing, and what would mend that.
type Why = (&'static str, &'static str);

/// A key, where it is written, whether it departs from its default, and why it then does nothing.
type KeyCheck = (&'static str, Span, bool, Option<Why>);

pub(super) fn warn(
    file: &VariantFile,
    rules: &Rules,
    Layers { overridden, key_spans, .. }: &mut Layers,
    report: &mut Report,
) {
    let settings = rules.settings();
    let mut checks = of_the_game(file, settings);
    for &seat in rules.seats() {
        let (tables, view) = (file.of(rules.letter(seat)), settings.of(seat));
        checks.extend(of_flips(tables, view, settings));
        checks.extend(of_placing(tables, view, settings));
        checks.extend(of_goals(tables, view, settings));
    }
    // A common key has an effect if it has one for any seat.
    let in_use: BTreeSet<Span> = checks.iter().filter(|it| it.3.is_none()).map(|it| it.1).collect();
    let mut warnings: BTreeMap<Span, Diagnostic> = BTreeMap::new();
    for (key, span, departs, cause) in checks {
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
    for Overridden { key, span, .. } in
        overridden.iter().filter(|it| it.by.len() == rules.seats().len())
    {
        let warning = Diagnostic::warning(format!(
            "`{key}` does nothing: every seat has its own under [for]"
        ));
        warnings.insert(*span, warning.help("remove it, or one of the seats' own"));
    }
    for (span, warning) in warnings {
        if report.sources.is_own(span) {
            key_spans.note_idle(span);
            report.add(warning.at(span));
        }
    }
}

const NO_FLIPS: Why = (": nothing flips", "remove it, or change `by` under [flip]");

/// Why a key that names squares does nothing, if no disc can stand on any.
fn unplayable(squares: &BTreeSet<Square>, board: &BoardRules) -> Option<Why> {
    let cause = (": none of its squares is playable", "name squares that can hold a disc");
    squares.is_subset(&board.unplayable).then_some(cause)
}

fn of_the_game(file: &VariantFile, settings: &Settings) -> Vec<KeyCheck> {
    let playing = || settings.playing_seats();
    let counted = settings
        .score
        .count
        .as_ref()
        .map(|_| (" beside a `count`", "remove it, or put it into the formula"));
    let unranked = (settings.score.winner == Winner::Nobody).then_some((
        ": with `winner = \"nobody\"` no score decides",
        "remove it, or change `winner`",
    ));
    let many = (playing().count() > 2)
        .then_some((" with more than two playing seats", "remove it"))
        .or(counted)
        .or(unranked);
    let no_flips =
        playing().all(|seat| settings.of(seat).flip.by == FlipBy::None).then_some(NO_FLIPS);
    let turn = &settings.turn;
    let passes_reach_it = turn.stuck == Stuck::Pass && turn.quiet_limit < turn.order.len();
    let is_never_quiet = !passes_reach_it
        && !settings.has_formulas()
        && playing().all(|seat| !settings.of(seat).moves_discs());
    let no_moves = is_never_quiet
        .then_some((": no disc can move", "remove it, or add `jump` or `slide` under [move]"));
    let has_limit = turn.quiet_limit != TurnRules::USUAL_QUIET_LIMIT;
    let no_limit = (is_never_quiet && turn.limit.is_none())
        .then_some((": no limit can end this game", "remove it, or add a `limit`"));
    let has_lines = !settings.board.extra_lines.is_empty();
    let mut checks: Vec<KeyCheck> = vec![
        ("empties", file.score.empties.span(), settings.score.empties != Empties::Nobody, many),
        ("quiet_limit", file.turn.quiet_limit.span(), has_limit, no_moves),
        ("at_limit", file.turn.at_limit.span(), turn.at_limit == AtLimit::Draw, no_limit),
        ("extra_lines", file.board.extra_lines.span().opening(), has_lines, no_flips),
    ];
    let has_values = file.score.values.value().is_some_and(|values| !values.is_empty());
    let counts = settings.score.values.keys().any(|it| !settings.board.unplayable.contains(it));
    let all_one =
        (": every playable square still counts 1", "give a playable square another value");
    let no_values = (!counts).then_some(all_one).or(unranked).or(counted);
    checks.push(("count", file.score.count.span(), counted.is_some(), unranked));
    checks.push(("values", file.score.values.span(), has_values, no_values));
    checks.push(("komi", file.score.komi.span(), !settings.score.komi.is_empty(), unranked));
    for (seat, table) in settings.seats.iter().zip(file.seats.items()) {
        let mates = settings.seats.iter().filter(|it| it.plays && it.team == seat.team).count();
        let idle = (!seat.plays).then_some((" for a seat that does not play", "remove it"));
        let alone = (": no other playing seat is in it", "give another seat the very same `team`");
        let cause = idle.or((mates < 2).then_some(alone));
        checks.push(("team", table.team.span(), seat.team.is_some(), cause));
    }
    for letter in file.own.value().into_iter().flat_map(BTreeMap::keys) {
        let mut discs = settings.own.keys().map(|seat| settings.seats[seat.index()].disc);
        let is_same = !discs.any(|disc| letter.value.chars().eq([disc]));
        let same = (": this seat's rules are the common ones", "remove it, or change a value");
        checks.push(("for", letter.span, true, is_same.then_some(same)));
    }
    checks
}

fn of_flips(tables: SeatTables<'_>, rules: SeatView<'_>, settings: &Settings) -> Vec<KeyCheck> {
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
    let starts = || settings.starts.iter();
    let makes = |piece: Piece| settings.rules.iter().any(|rule| rule.makes(piece));
    let no_holes = (board.unplayable.is_empty()
        && !makes(Piece::Unplayable)
        && starts().all(|it| it.random_unplayable == 0))
    .then_some((": every square is playable", "remove it, or give the board `unplayable` squares"));
    let has_third_colour = || {
        settings.seats.len() > 2
            || makes(Piece::Neutral)
            || settings.playing_seats().any(|seat| settings.of(seat).flip.effect == Effect::Fade)
            || starts().flat_map(|it| it.discs.values()).any(|&disc| disc == Piece::Neutral)
    };
    let never_mixed = (!flip.mixed_runs && !has_third_colour()).then_some((
        ": with two colours every run is of one",
        "remove it, or add a seat or neutral discs",
    ));
    let is_flat = board.wrap == Wrap::None && board.extra_lines.is_empty();
    let never_longer = flip
        .max_run
        .filter(|most| is_flat && most + 2 >= board.width.max(board.height))
        .map(|_| (": no run on this board is longer", "lower it, or make the board larger"));
    // What rules change counts as flipped, and they too leave locked discs alone.
    let no_changes = no_flips
        .filter(|_| !settings.rules.iter().any(|it| matches!(it.effect, RuleEffect::Become(..))));
    let no_squares = unplayable(&flip.locked, board).filter(|_| flip.locked_marks.is_empty());
    let no_locks = no_changes.filter(|_| !rules.moves_discs()).or(no_squares);
    let is_narrowed = flip.directions.len() < board.grid.directions().count();
    vec![
        ("directions", table.directions.span(), is_narrowed, no_flips),
        ("min_run", table.min_run.span(), flip.min_run > 1, no_runs),
        ("max_run", table.max_run.span(), flip.max_run.is_some(), no_runs.or(never_longer)),
        (
            "across_unplayable",
            table.across_unplayable.span(),
            flip.across_unplayable,
            no_flips.or(no_holes),
        ),
        ("ring_closes", table.ring_closes.span(), flip.ring_closes, no_runs.or(no_ring)),
        ("mixed_runs", table.mixed_runs.span(), !flip.mixed_runs, no_runs.or(never_mixed)),
        ("locked", table.locked.span(), !table.locked.items().is_empty(), no_locks),
        ("effect", table.effect.span(), flip.effect != Effect::Capture, no_flips),
        ("chain", table.chain.span(), flip.chain, no_flips.or(no_waves)),
        ("captures", tables.win.captures.span(), rules.win.captures.is_some(), no_changes),
        ("wipe_out", tables.win.wipe_out.span(), rules.win.wipe_out, no_changes),
    ]
}

/// Of `[place]` and `[move]`.
fn of_placing(tables: SeatTables<'_>, rules: SeatView<'_>, settings: &Settings) -> Vec<KeyCheck> {
    let (table, place, board) = (tables.place, rules.place, &settings.board);
    let no_discs = (place.supply == Some(0))
        .then_some((": with a `supply` of 0 no disc is placed", "remove it, or raise the supply"));
    let looks_round = place.touch.or(place.avoid).is_some()
        || matches!(place.rule, PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent);
    let unasked = (!looks_round).then_some((
        ": no rule asks what a square is next to",
        "add `touch`, `avoid` or `rule = \"adjacent\"`",
    ));
    let is_narrowed = place.neighbours.len() < board.grid.directions().count();
    let one_row = (board.height == 1).then_some((": the board has only one row", "remove it"));
    let playable = board.width * board.height - board.unplayable.len();
    let removes = settings.playing_seats().any(|seat| settings.of(seat).removes_discs())
        || settings.rules.iter().any(|rule| rule.makes(Piece::Empty));
    let plenty = place
        .supply
        .filter(|&supply| supply >= playable && !removes)
        .map(|_| (": the board is full before it runs out", "lower it, or remove it"));
    let no_zone = no_discs.or(unplayable(&place.opening_zone, board));
    let too_far = rules
        .movement
        .jump
        .first()
        .filter(|&&steps| !has_distance(board, steps))
        .map(|_| (": no two squares are so far apart", "shorten it, or make the board larger"));
    vec![
        ("rule", table.rule.span(), place.rule != PlaceRule::MustFlip, no_discs),
        (
            "opening_zone",
            table.opening_zone.span(),
            !table.opening_zone.items().is_empty(),
            no_zone,
        ),
        ("supply", table.supply.span(), true, plenty),
        ("gravity", table.gravity.span(), place.gravity, no_discs.or(one_row)),
        ("touch", table.touch.span(), place.touch.is_some(), no_discs),
        ("avoid", table.avoid.span(), place.avoid.is_some(), no_discs),
        ("only", table.only.span(), place.only.is_some(), no_discs),
        ("neighbours", table.neighbours.span(), is_narrowed, no_discs.or(unasked)),
        ("jump", tables.movement.jump.span(), true, too_far),
    ]
}

/// Whether any two squares are so many steps apart. None has farther to go than a1.
fn has_distance(board: &BoardRules, steps: usize) -> bool {
    let mut nearer: BTreeSet<Square> = board.squares().take(1).collect();
    for _ in 1..steps {
        let next =
            |&from: &Square| board.grid.directions().filter_map(move |way| board.step(from, way));
        nearer = &nearer | &nearer.iter().flat_map(next).collect();
    }
    nearer.len() < board.width * board.height
}

fn of_goals(tables: SeatTables<'_>, rules: SeatView<'_>, settings: &Settings) -> Vec<KeyCheck> {
    let (table, win, board) = (tables.win, rules.win, &settings.board);
    let all_ways = board.grid.directions().count();
    let no_hold =
        win.hold.is_empty().then_some((" without a `hold`", "name its squares, or remove it"));
    let no_line =
        win.line.is_none().then_some((" without a `line`", "add one, such as `line = 5`"));
    let no_rows = no_line.filter(|_| win.losing_line.is_none());
    let too_long = |length: Option<usize>| {
        let cause = (": no row on this board is so long", "shorten it, or make the board larger");
        length.filter(|&length| board.longest_line(&win.directions) < length).map(|_| cause)
    };
    let wins_first = !win.exact && win.line.is_some_and(|line| Some(line) <= win.losing_line);
    let outrun = wins_first.then_some((": so long a row wins", "make it shorter than `line`"));
    let playable = win.hold.difference(&board.unplayable).count();
    let out_of_reach = (playable < win.hold_count.unwrap_or(1))
        .then_some((": too few of its squares are playable", "name squares that can hold a disc"));
    vec![
        ("line", table.line.span(), true, too_long(win.line)),
        ("exact", table.exact.span(), win.exact, no_line),
        ("directions", table.directions.span(), win.directions.len() < all_ways, no_rows),
        ("hold", table.hold.span(), !table.hold.items().is_empty(), out_of_reach),
        ("hold_count", table.hold_count.span(), win.hold_count.is_some(), no_hold),
        ("losing_line", table.losing_line.span(), true, too_long(win.losing_line).or(outrun)),
    ]
}
