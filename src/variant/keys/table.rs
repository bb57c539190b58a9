//! The table of keys. A field of the settings that has no row here does not compile.

use std::sync::LazyLock;

use super::written::Written;
use super::{Key, words};
use crate::engine::{
    BoardRules, Effect, FlipRules, PlaceRule, PlaceRules, ScoreRules, Settings, Stuck, TurnRules,
    Wrap,
};
use crate::support::text::counted;

/// In the order of a written file and of a snapshot's sections, which are both released.
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    // A new table of the settings stops the build here, until it is in the list below.
    let _ = |Settings {
                 name: _,
                 about: _,
                 starts: _,
                 board: _,
                 seats: _,
                 flip: _,
                 place: _,
                 turn: _,
                 score: _,
             }| ();
    [board(), seats(), flip(), place(), turn(), score()].into_iter().flatten().collect()
});

/// The keys of one seat or start that may be left out, each with an example.
pub(in crate::variant) const ENTRY_KEYS: &[(&str, &str)] = &[
    ("seats.plays", "false"),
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
/// `field + other` gives a key a second field, and `no_rule` lists the fields that have no bearing
/// on play.
macro_rules! rows {
    (
        $table:literal in $part:ident: $rules:ident, $topic:literal $(, no_rule [$($idle:ident),+])?;
        $($field:ident $(+ $more:ident)? = $example:literal $(, needs $needs:expr)? => $say:expr;)+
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
            value: |settings| settings.$part.$field.written(settings),
            example: $example,
            needs: rows!(@needs $($needs)?),
        }),+]
    }};
    (@needs) => { &[] };
    (@needs $needs:expr) => { &$needs };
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
        directions = r#""orthogonal""# => words::flip_directions;
        min_run = "2" => |it, said| if it.flip.min_run > 1 {
            said.say(format!("A run needs at least {}.", discs(it.flip.min_run)));
        };
        max_run = "2" => |it, said| if let Some(most) = it.flip.max_run {
            said.say(format!("A run of more than {} does not count.", discs(most)));
        };
        across_unplayable = "true", needs [r#"board.unplayable=["c3", "f6"]"#] => |it, said| {
            said.say_if(it.flip.across_unplayable, "Lines skip over unplayable squares.");
        };
        ring_closes = "true", needs ["board.wrap=both"] => |it, said| {
            let sentence = "A line that comes back to the new disc is closed by it.";
            said.say_if(it.flip.ring_closes, sentence);
        };
        mixed_runs = "false", needs ["flip.effect=fade"] => |it, said| {
            said.say_if(!it.flip.mixed_runs, "A run counts only if its discs are all alike.");
        };
        locked = r#"["b2", "c3"]"# => |it, said| {
            said.squares(&it.flip.locked, "Discs on ", " are locked: they never change.");
        };
        effect = r#""fade""# => |it, said| match it.flip.effect {
            Effect::Capture => {}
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
            PlaceRule::Anywhere => "A disc goes on any empty square.",
        });
        opening_zone = r#"["c3:d4"]"# => |it, said| {
            said.squares(&it.place.opening_zone, "The first moves fill ", ", and flip nothing.");
        };
        supply = "20" => |it, said| if let Some(supply) = it.place.supply {
            said.say(format!("Each seat has {} to place.", discs(supply)));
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
    }
}

fn score() -> Vec<Key> {
    rows! {
        "score" in score: ScoreRules, "Winning";
        winner = r#""fewest""# => words::winner;
        values = "{ corners = 3 }" => words::values;
        komi = "{ W = 0.5 }" => words::komi;
        empties = r#""leader""#, needs ["score.komi.W=2.5"] => words::empties;
    }
}

fn discs(count: usize) -> String {
    counted(count as u64, "disc")
}
