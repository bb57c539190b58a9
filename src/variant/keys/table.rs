//! The table of keys. A field of the settings that has no row here does not compile.

use std::sync::LazyLock;

use super::written::{self, Written};
use super::{Key, formula_in_words, rules, words};
use crate::engine::{
    AtLimit, BoardRules, Effect, FlipBy, FlipRules, MoveRules, PlaceRule, PlaceRules, ScoreRules,
    Settings, Stuck, TurnRules, Whose, WinRules, Wrap,
};
use crate::support::text::{counted, listed};

/// In the order of a written file.
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    // A new table of the settings stops the build here, until it is in the list below.
    let _ = |Settings {
                 name: _,
                 about: _,
                 notes: _,
                 starts: _,
                 board: _,
                 seats: _,
                 flip: _,
                 place: _,
                 movement: _,
                 win: _,
                 own: _,
                 turn: _,
                 score: _,
                 marks: _,
                 rules: _,
                 define: _,
             }| ();
    [board(), seats(), flip(), place(), movement(), win(), turn(), score(), rules::keys()]
        .into_iter()
        .flatten()
        .collect()
});

/// The keys of one seat or start that may be left out, each with an example.
#[cfg(feature = "cli")]
pub(in crate::variant) const ENTRY_KEYS: &[(&str, &str)] = &[
    ("seats.plays", "false"),
    ("seats.team", r#""north""#),
    ("seats.colour", r##""#c0392b""##),
    ("starts.name", r#""My start""#),
    ("starts.group", r#""More starts""#),
    ("starts.pattern", r#""W W \n B B""#),
    ("starts.shift", "[1, 0]"),
    ("starts.discs", r#"{ B = ["a2"] }"#),
    ("starts.to_move", r#""W""#),
    ("starts.moves", r#""f5 d6""#),
    ("starts.random_unplayable", "3"),
    ("starts.random_moves", "4"),
];

/// The keys of one table. A row is `field = example, needs [settings] => sentences;`.
///
/// `field + other` gives a key a second field, `written` its own way to be written, and `no_rule`
/// lists the fields that have no bearing on play.
macro_rules! rows {
    (
        $table:literal in $part:ident: $rules:ident, $topic:literal $(, no_rule [$($idle:ident),+])?;
        $($field:ident $(+ $more:ident)? = $example:literal $(, needs $needs:expr)? $(; written $written:expr)? => $say:expr;)+
    ) => {{
        let _ = |$rules { $($field: _, $($more: _,)?)+ $($($idle: _,)+)? }| ();
        vec![$(Key {
            name: concat!($table, ".", stringify!($field)),
            topic: $topic,
            differs: |one, other| {
                one.$part.$field != other.$part.$field $(|| one.$part.$more != other.$part.$more)?
            },
            copy: |to, from| {
                to.$part.$field.clone_from(&from.$part.$field);
                $(to.$part.$more.clone_from(&from.$part.$more);)?
            },
            say: $say,
            value: rows!(@either $($written,)? |settings| settings.$part.$field.written(settings)),
            example: $example,
            needs: &rows!(@either $($needs,)? []),
        }),+]
    }};
    (@either $first:expr $(, $otherwise:expr)?) => { $first };
}

fn board() -> Vec<Key> {
    rows! {
        "board" in board: BoardRules, "Board", no_rule [regions];
        width = "10" => words::size;
        height = "10" => words::said_elsewhere;
        unplayable + blank = r#"["a1", "c1:d1"]"# => |it, said| {
            said.squares(&(&it.board.unplayable - &it.board.blank), "Unplayable: ", ".");
        };
        grid = r#""hex""# => words::said_elsewhere;
        wrap = r#""both""# => |it, said| match it.board.wrap {
            Wrap::None => {}
            Wrap::Horizontal => said.say("The left and right edges are joined."),
            Wrap::Vertical => said.say("The top and bottom edges are joined."),
            Wrap::Both => said.say("Left joins right and top joins bottom: a torus."),
        };
        extra_lines = r#"[["a2", "b1", "c2", "d3"]]"# => words::extra_lines;
    }
}

fn seats() -> Vec<Key> {
    vec![Key {
        name: "seats",
        topic: "Seats",
        differs: |one, other| one.seats != other.seats,
        copy: |to, from| to.seats.clone_from(&from.seats),
        say: words::seats,
        value: |settings| settings.seats.written(settings),
        example: r#"[{ name = "Black", disc = "B" }, { name = "White", disc = "W" }, { name = "Red", disc = "R" }]"#,
        needs: &[],
    }]
}

fn flip() -> Vec<Key> {
    rows! {
        "flip" in flip: FlipRules, "Flipping";
        by = r#""contact""# => |it, said| said.say(match it.flip.by {
            FlipBy::Sandwich => {
                "A run of others' discs flips when it lies between the new disc and one of yours."
            }
            FlipBy::Contact => "The new disc flips its neighbour on each line, unless that is yours.",
            FlipBy::None => "Nothing flips.",
        });
        directions = r#""orthogonal""# => words::flip_directions;
        min_run = "2" => |it, said| if has_runs(it) && it.flip.min_run > 1 {
            said.say(format!("A run needs at least {}.", discs(it.flip.min_run)));
        };
        max_run = "2" => |it, said| if has_runs(it) && let Some(most) = it.flip.max_run {
            said.say(format!("A run of more than {} does not count.", discs(most)));
        };
        across_unplayable = "true", needs [r#"board.unplayable=["c3", "f6"]"#] => |it, said| {
            said.say_if(it.flip.across_unplayable, "Lines skip over unplayable squares.");
        };
        ring_closes = "true", needs ["board.wrap=both"] => |it, said| {
            let sentence = "A line that comes back to the new disc is closed by it.";
            said.say_if(has_runs(it) && it.flip.ring_closes, sentence);
        };
        mixed_runs = "false", needs ["flip.effect=fade"] => |it, said| {
            let sentence = "A run counts only if its discs are all alike.";
            said.say_if(has_runs(it) && !it.flip.mixed_runs, sentence);
        };
        locked + locked_marks = r#"["b2", "c3"]"#; written written::locked => |it, said| {
            let or_move = if it.common().moves_discs() { " or move" } else { "" };
            let ending = format!(" are locked: they never change{or_move}.");
            said.squares(&it.flip.locked, "Discs on ", &ending);
            for &mark in &it.flip.locked_marks {
                said.say(format!("Discs on squares marked \"{}\"{ending}", it.mark_name(mark)));
            }
        };
        effect = r#""fade""# => |it, said| match it.flip.effect {
            Effect::Capture => {}
            Effect::Remove => said.say("A flipped disc leaves the board, and frees its square."),
            Effect::Fade => {
                said.say("A flip turns another seat's disc neutral (N), and a neutral disc yours.");
            }
        };
        chain = "true" => |it, said| {
            let sentence = "Discs that become yours flip others in turn, wave after wave.";
            said.say_if(it.flip.chain, sentence);
        };
    }
}

fn place() -> Vec<Key> {
    rows! {
        "place" in place: PlaceRules, "Placing";
        rule = r#""adjacent""# => |it, said| said.say(match it.place.rule {
            PlaceRule::MustFlip => {
                "A disc goes on an empty square where it flips at least one other."
            }
            PlaceRule::Adjacent => "A disc goes on any empty square next to a disc.",
            PlaceRule::FlipElseAdjacent => {
                "A disc must flip if it can, and else goes next to any disc."
            }
            PlaceRule::Anywhere if it.place.gravity || it.place.touch.or(it.place.avoid).is_some() || it.place.only.is_some() => {
                "A disc goes on an empty square."
            }
            PlaceRule::Anywhere => "A disc goes on any empty square.",
        });
        opening_zone = r#"["c3:d4"]"# => |it, said| {
            said.squares(&it.place.opening_zone, "The first moves fill ", ", and flip nothing.");
        };
        supply = "20" => |it, said| if let Some(supply) = it.place.supply {
            let who = if it.own.is_empty() { "Each seat has" } else { "You have" };
            said.say(format!("{who} {} to place.", discs(supply)));
        };
        gravity = "true" => |it, said| {
            let sentence = "The square must be in the last row, or have a disc or an unplayable \
                            square below it.";
            said.say_if(it.place.gravity, sentence);
        };
        touch = r#""own""# => |it, said| if let Some(whose) = it.place.touch {
            said.say(format!("The square must be next to {}.", disc_of(whose)));
        };
        avoid = r#""own""# => |it, said| if let Some(whose) = it.place.avoid {
            said.say(format!("The square must not be next to {}.", disc_of(whose)));
        };
        neighbours = r#""orthogonal""#, needs ["place.rule=adjacent"] => |it, said| {
            if let Some(ways) = words::ways(it, &it.place.neighbours) {
                said.say(format!("\"Next to\" means one step {ways}."));
            }
        };
        only = r#""board - beside(corners & empty)""# => |it, said| if let Some(only) = &it.place.only {
            said.say(format!("The square must be one of {}.", formula_in_words(it, only)));
        };
    }
}

fn movement() -> Vec<Key> {
    rows! {
        "move" in movement: MoveRules, "Placing";
        jump = "2" => |it, said| {
            let steps = listed(&it.movement.jump, "or");
            let unit = if steps == "1" { "step" } else { "steps" };
            let sentence = instead(it, &format!("jump to an empty square {steps} {unit} away"));
            said.say_if(!it.movement.jump.is_empty(), sentence);
        };
        slide = r#""orthogonal""# => |it, said| {
            let ways = words::ways(it, &it.movement.slide).unwrap_or("in any direction".to_owned());
            let sentence = instead(it, &format!("slide over empty squares {ways}"));
            said.say_if(!it.movement.slide.is_empty(), sentence);
        };
    }
}

fn win() -> Vec<Key> {
    rows! {
        "win" in win: WinRules, "Winning";
        line = "7" => |it, said| if let Some(length) = it.win.line {
            let bound = if it.win.exact { "exactly" } else { "at least" };
            said.say(format!("A row of {bound} {length} of your discs wins at once."));
        };
        exact = "true", needs ["win.line=5"] => words::said_elsewhere;
        directions = r#""orthogonal""#, needs ["win.line=5"] => |it, said| {
            if let Some(ways) = words::ways(it, &it.win.directions) {
                said.say(format!("A row counts if it runs {ways}."));
            }
        };
        captures = "20" => |it, said| if let Some(count) = it.win.captures {
            let taken = if it.flip.effect == Effect::Remove { "removed" } else { "flipped" };
            said.say(format!("You win at once when you have {taken} {} in all.", discs(count)));
        };
        hold = r#"["corners"]"# => |it, said| {
            let count = it.win.hold_count.map_or("all".to_owned(), |count| count.to_string());
            said.squares(&it.win.hold, &format!("You win at once with discs on {count} of "), ".");
        };
        hold_count = "2", needs [r#"win.hold=["corners"]"#] => words::said_elsewhere;
        wipe_out = "true" => |it, said| {
            said.say_if(it.win.wipe_out, "You win at once if a flip leaves no other side a disc.");
        };
        losing_line = "4" => |it, said| if let Some(length) = it.win.losing_line {
            said.say(format!("A row of at least {length} of your discs loses, unless you win with it."));
        };
    }
}

fn turn() -> Vec<Key> {
    rows! {
        "turn" in turn: TurnRules, "Turns";
        order = r#"["B", "W", "W", "B"]"# => words::order;
        stuck = r#""lose""# => |it, said| said.say(match it.turn.stuck {
            Stuck::Pass => "A seat that cannot move passes, and the game ends when nobody can.",
            Stuck::End => "The game ends as soon as the seat to move cannot.",
            Stuck::Lose => {
                "A seat that cannot move ends the game, and loses unless the board is full."
            }
        });
        swap = "true" => |it, said| {
            let sentence = "At the first change of seat, the player to move may swap seats instead.";
            said.say_if(it.turn.swap, sentence);
        };
        quiet_limit = "6", needs ["move.jump=2"] => |it, said| {
            let limit = it.turn.quiet_limit;
            let moves = it.playing_seats().any(|seat| it.of(seat).moves_discs());
            let turns = counted(limit as u64, "turn");
            let sentence = format!("The game also ends after {turns} in a row with no disc placed.");
            said.say_if(moves || limit != TurnRules::USUAL_QUIET_LIMIT, sentence);
        };
        limit = "30" => |it, said| if let Some(limit) = it.turn.limit {
            said.say(format!("The game also ends after {} in all.", counted(limit as u64, "turn")));
        };
        at_limit = r#""draw""#, needs ["turn.limit=30"] => |it, said| {
            let sentence = "A game that reaches a limit on turns is a draw, whatever the score.";
            said.say_if(it.turn.at_limit == AtLimit::Draw, sentence);
        };
    }
}

fn score() -> Vec<Key> {
    rows! {
        "score" in score: ScoreRules, "Winning";
        winner = r#""fewest""# => words::winner;
        values = "{ corners = 3 }" => words::values;
        komi = "{ W = 0.5 }" => words::komi;
        empties = r#""leader""#, needs ["score.komi.W=2.5"] => words::empties;
        count = r#""largest(mine, orthogonal)""# => |it, said| if let Some(count) = &it.score.count {
            said.say(format!("Your score is {}, in place of your discs.", formula_in_words(it, count)));
        };
    }
}

fn discs(count: usize) -> String {
    counted(count as u64, "disc")
}

/// The sentence for a way in which discs move.
fn instead(settings: &Settings, moving: &str) -> String {
    let flips =
        if settings.flip.by == FlipBy::None { "" } else { ", and it flips as a new disc would" };
    format!("Instead of placing, you may let one of your discs {moving}{flips}.")
}

fn disc_of(whose: Whose) -> &'static str {
    match whose {
        Whose::Own => "one of your discs",
        Whose::Rival => "another seat's disc",
    }
}

fn has_runs(settings: &Settings) -> bool {
    settings.flip.by == FlipBy::Sandwich
}
