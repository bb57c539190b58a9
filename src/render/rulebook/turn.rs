//! What a player may do on their turn, and what comes of it.

use super::Page;
use super::phrases::{
    discs, has_holes, has_neutral_discs, has_two_colours, marked, spelled, verb, ways,
};
use crate::engine::{
    Effect, FlipBy, Piece, PlaceRule, Rule, SeatView, Settings, Square, Stuck, Then, Whose, Wrap,
};
use crate::render::possible::{can_be_stuck, flips, places, rules_make};
use crate::support::text::listed;
use crate::variant::formula_in_words;

/// More extra lines than this are only counted.
const MOST_LISTED: usize = 8;

pub(super) fn write(page: &mut Page<'_>) {
    let settings = page.settings;
    if settings.turn.order != page.rules.seats() || page.rules.seats().len() > 2 {
        let order: Vec<&str> =
            settings.turn.order.iter().map(|&it| page.rules.seat_name(it)).collect();
        page.say(&[], format!("Turns go {}, and round again.", order.join(", ")));
    }
    write_placing(page);
    page.say_each(&["move.jump", "move.slide"], |own, _| moving(settings, own));
    write_flipping(page);
    write_rules(page);
    page.say_each(&[], |_, seat| {
        let passes = settings.turn.stuck == Stuck::Pass && can_be_stuck(settings, seat);
        passes.then(|| "If you cannot move, you pass. You may not pass otherwise.".to_owned())
    });
    if settings.turn.swap {
        page.say(
            &[],
            "The second player, on their first turn only, may swap instead of moving: the players \
             exchange colours, the board stays as it is, and the first player moves again.",
        );
    }
}

/// The author's rules that do not end the game.
fn write_rules(page: &mut Page<'_>) {
    let ends = |rule: &Rule| [Then::Win, Then::Lose, Then::End].iter().any(|&it| rule.says(it));
    page.say_rules(|rule| !ends(rule));
    // Rules run in order, and none runs after one that ends the game.
    let all = &page.settings.rules;
    let first_ban = all.iter().position(|rule| rule.says(Then::Forbid));
    let wins = |rules: &[Rule]| rules.iter().filter(|rule| rule.says(Then::Win)).count();
    if first_ban.is_some_and(|at| wins(&all[..at]) > 0 && wins(&all[at..]) == 0) {
        page.say(&[], "A move that wins by this game's own rules is allowed all the same.");
    }
}

fn write_placing(page: &mut Page<'_>) {
    let settings = page.settings;
    page.say_each(&["place.opening_zone"], |own, _| {
        let zone = &own.place.opening_zone - &settings.board.unplayable;
        let idle =
            if flips(own) { format!(", and it {}s nothing", verb(own)) } else { String::new() };
        let later = "The rules below begin once those squares are full.";
        let place =
            format!("While any square of {} is empty, you place a disc there", spelled(&zone));
        (!zone.is_empty()).then(|| format!("{place}{idle}. {later}"))
    });
    let is_anywhere =
        settings.playing_seats().all(|it| settings.of(it).place.rule == PlaceRule::Anywhere);
    page.say_each(if is_anywhere { &[] } else { &["place.rule"] }, |own, _| placing(own));
    page.say_each(&["place.gravity"], |own, _| {
        let on =
            if has_holes(settings) { "a disc or an unplayable square" } else { "another disc" };
        let stay = if own.moves_discs() || own.removes_discs() || rules_make(settings, Piece::Empty)
        {
            " Discs never fall later."
        } else {
            ""
        };
        (own.place.gravity && places(own))
            .then(|| format!("It must be in the bottom row, or rest right on top of {on}.{stay}"))
    });
    let whose = |whose: Whose| match whose {
        Whose::Own => "a disc of your own",
        Whose::Rival if settings.seats.len() == 2 => "a disc of your rival's",
        Whose::Rival => "a disc of another colour, neutral ones aside",
    };
    page.say_each(&["place.touch"], |own, _| {
        Some(format!("It must be next to {}.", whose(own.place.touch.filter(|_| places(own))?)))
    });
    page.say_each(&["place.avoid"], |own, _| {
        Some(format!("It may not be next to {}.", whose(own.place.avoid.filter(|_| places(own))?)))
    });
    page.say_each(&["place.only"], |own, _| {
        let only = own.place.only.as_ref().filter(|_| places(own))?;
        Some(format!("It must be on one of the squares {}.", formula_in_words(settings, only)))
    });
    page.say_each(&[], |own, _| {
        let is_said = own.place.touch.or(own.place.avoid).is_some()
            || matches!(own.place.rule, PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent);
        let ways = ways(settings.board.grid, &own.place.neighbours);
        (is_said && places(own))
            .then(|| format!("\"Next to\" means one step from your square, {ways}."))
    });
}

fn placing(own: SeatView<'_>) -> Option<String> {
    let is_narrowed = own.place.gravity
        || own.place.only.is_some()
        || own.place.touch.or(own.place.avoid).is_some();
    let (verb, place) = (verb(own), "Place a disc of your colour on");
    let freely = if flips(own) { format!(" It need not {verb} a disc.") } else { String::new() };
    Some(match own.place.rule {
        _ if !places(own) && own.moves_discs() => return None,
        _ if !places(own) => "You have no move of your own to make.".to_owned(),
        PlaceRule::MustFlip => {
            format!("{place} an empty square where it {verb}s at least one disc.")
        }
        PlaceRule::FlipElseAdjacent if flips(own) => format!(
            "{place} an empty square where it {verb}s at least one disc. If there is none, place \
             it next to any disc."
        ),
        PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent => {
            format!("{place} an empty square next to any disc.{freely}")
        }
        PlaceRule::Anywhere if is_narrowed => format!("{place} an empty square.{freely}"),
        PlaceRule::Anywhere => format!("{place} any empty square.{freely}"),
    })
}

fn moving(settings: &Settings, own: SeatView<'_>) -> Option<String> {
    let (jump, slide) = (&own.movement.jump, &own.movement.slide);
    let jump = (!jump.is_empty()).then(|| {
        let ways = ways(settings.board.grid, &settings.board.grid.directions().collect());
        match listed(jump, "or").as_str() {
            "1" => format!("it goes one step to an empty square, {ways}"),
            steps => format!(
                "it jumps over anything to an empty square at a distance of {steps} steps, where \
                 each step may go {ways}"
            ),
        }
    });
    let slide = (!slide.is_empty()).then(|| {
        let ways = ways(settings.board.grid, slide);
        format!("it slides as far as you like in a straight line over empty squares, {ways}")
    });
    let how = jump.into_iter().chain(slide).reduce(|jump, slide| format!("{jump}; or {slide}"))?;
    let lead = if places(own) { "Or, instead of placing, move" } else { "Move" };
    let verb = verb(own);
    let effect = match own.place.rule {
        _ if !flips(own) => String::new(),
        _ if !places(own) => format!(" It need not {verb} a disc."),
        PlaceRule::MustFlip | PlaceRule::FlipElseAdjacent => {
            format!(" It {verb}s as a placed disc does, but it does not have to.")
        }
        _ => format!(" It {verb}s as a placed disc does."),
    };
    Some(format!("{lead} one of your discs: {how}.{effect}"))
}

fn write_flipping(page: &mut Page<'_>) {
    let (settings, has_teams) = (page.settings, page.has_teams());
    let traps = |own: SeatView<'_>| own.flip.by == FlipBy::Sandwich;
    page.say_each(&["flip.by"], |own, _| flipping(settings, own, has_teams));
    page.say_each(&["flip.min_run", "flip.max_run"], |own, _| {
        run_length(own).filter(|_| traps(own))
    });
    page.say_each(&["flip.mixed_runs"], |own, _| {
        let applies = traps(own) && !own.flip.mixed_runs && !has_two_colours(settings);
        applies.then(|| "A line is trapped only if its discs are all of one colour.".to_owned())
    });
    page.say_each(&["flip.across_unplayable"], |own, _| {
        let applies = flips(own) && own.flip.across_unplayable && has_holes(settings);
        applies.then(|| "Lines pass over unplayable squares as if those were not there.".to_owned())
    });
    let lines = &settings.board.extra_lines;
    page.say_each(&["board.extra_lines"], |own, _| extra_lines(lines).filter(|_| flips(own)));
    page.say_each(&["flip.ring_closes"], |own, _| {
        let has_rings =
            settings.board.wrap != Wrap::None || lines.iter().any(|it| it.first() == it.last());
        let text =
            "A line that runs all the way round, back to the disc you played, is trapped too.";
        (traps(own) && own.flip.ring_closes && has_rings).then(|| text.to_owned())
    });
    page.say_each(&["flip.chain"], |own, _| {
        let text = "Each disc that becomes yours then flips others as if you had just played it, \
                    wave after wave. No disc changes twice in a turn.";
        (flips(own) && own.flip.chain && !own.removes_discs()).then(|| text.to_owned())
    });
    page.say_each(&["flip.locked"], |own, _| locking(settings, own));
}

fn flipping(settings: &Settings, own: SeatView<'_>, has_teams: bool) -> Option<String> {
    let (ways, verb) = (ways(settings.board.grid, &own.flip.directions), verb(own));
    let (one, many) = match has_two_colours(settings) {
        true => ("rival disc", "rival discs"),
        false => ("disc of another colour", "discs of other colours"),
    };
    let how = match own.flip.by {
        FlipBy::None => return None,
        FlipBy::Contact => {
            format!("The disc that you play {verb}s every {one} right beside it, {ways}.")
        }
        FlipBy::Sandwich => format!(
            "The disc that you play traps every straight, unbroken line of {many} between it and \
             another disc of yours, {ways}. It {verb}s them all."
        ),
    };
    let effect = match own.flip.effect {
        Effect::Capture => "A flipped disc becomes yours.",
        Effect::Remove => "A captured disc leaves the board, and its square is free again.",
        Effect::Fade => "A flip turns another player's disc neutral (N), and a neutral disc yours.",
    };
    let neutral = has_neutral_discs(settings) && own.flip.effect != Effect::Fade;
    let also = [(neutral, "neutral discs"), (has_teams, "a team-mate's discs")];
    let also = listed(also.into_iter().filter(|it| it.0).map(|it| it.1), "and");
    let also = if also.is_empty() { also } else { format!(" That goes for {also} too.") };
    Some(format!("{how} {effect}{also}"))
}

fn run_length(own: SeatView<'_>) -> Option<String> {
    let length = match (own.flip.min_run, own.flip.max_run) {
        (..=1, None) => return None,
        (least, Some(most)) if least == most => format!("exactly {}", discs(most)),
        (..=1, Some(most)) => format!("at most {}", discs(most)),
        (least, None) => format!("at least {}", discs(least)),
        (least, Some(most)) => format!("{least} to {}", discs(most)),
    };
    Some(format!("Only a line of {length} can be trapped."))
}

fn extra_lines(lines: &[Vec<Square>]) -> Option<String> {
    let path =
        |line: &Vec<Square>| line.iter().map(Square::to_string).collect::<Vec<_>>().join(" ");
    let paths: Vec<String> = lines.iter().take(MOST_LISTED).map(path).collect();
    let more = match lines.len() - paths.len() {
        0 => String::new(),
        rest => format!("; and {rest} more"),
    };
    let lead = if lines.len() == 1 {
        "This path counts as a straight line"
    } else {
        "These paths count as straight lines"
    };
    (!lines.is_empty()).then(|| format!("{lead} too, either way: {}{more}.", paths.join("; ")))
}

fn locking(settings: &Settings, own: SeatView<'_>) -> Option<String> {
    let banned = [(flips(own), verb(own)), (own.moves_discs(), "move")];
    let banned = listed(banned.into_iter().filter(|it| it.0).map(|it| it.1), "or");
    let rest = match own.flip.by {
        FlipBy::Sandwich => " It still counts in a trapped line, whose other discs change.",
        _ => "",
    };
    let fixed = &own.flip.locked - &settings.board.unplayable;
    let any = if fixed.len() > 1 { "one of " } else { "" };
    let fixed = (!fixed.is_empty()).then(|| format!("{any}{}", marked(settings, &fixed)));
    let bearing = |&mark: &usize| format!("a square marked \"{}\"", settings.mark_name(mark));
    let places = listed(fixed.into_iter().chain(own.flip.locked_marks.iter().map(bearing)), "or");
    let applies = !banned.is_empty() && !places.is_empty();
    applies.then(|| format!("You cannot {banned} a disc that stands on {places}.{rest}"))
}
