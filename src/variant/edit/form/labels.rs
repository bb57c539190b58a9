//! What a form calls each key and each of its words, and when a key cannot matter.

use crate::engine::{Effect, FlipBy, Piece, PlaceRule, RuleEffect, Settings, Stuck, Winner, Wrap};

const LABELS: &[(&str, &str)] = &[
    ("name", "Name"),
    ("about", "In one line"),
    ("notes", "Notes for players"),
    ("board.grid", "Shape"),
    ("board.wrap", "Joined edges"),
    ("board.extra_lines", "More lines to flip along"),
    ("flip.by", "Discs flip"),
    ("flip.directions", "Directions"),
    ("flip.min_run", "Shortest run"),
    ("flip.max_run", "Longest run"),
    ("flip.across_unplayable", "Lines skip holes"),
    ("flip.ring_closes", "A full ring is a run"),
    ("flip.mixed_runs", "Runs may mix colours"),
    ("flip.locked", "Locked squares"),
    ("flip.effect", "A flipped disc"),
    ("flip.chain", "Flips set off more flips"),
    ("place.rule", "A disc goes"),
    ("place.opening_zone", "Squares to fill first"),
    ("place.supply", "Discs to place"),
    ("place.gravity", "Gravity"),
    ("place.touch", "Must be next to"),
    ("place.avoid", "Must not be next to"),
    ("place.neighbours", "“Next to” means"),
    ("place.only", "Only on these squares"),
    ("move.jump", "A disc may jump"),
    ("move.slide", "A disc may slide"),
    ("win.line", "A row that wins"),
    ("win.exact", "Exactly that long"),
    ("win.directions", "Rows run"),
    ("win.captures", "Captures that win"),
    ("win.hold", "Goal squares"),
    ("win.hold_count", "Goal squares needed"),
    ("win.wipe_out", "Taking the last disc wins"),
    ("win.losing_line", "A row that loses"),
    ("turn.order", "Order"),
    ("turn.stuck", "With no move"),
    ("turn.swap", "Second player may swap"),
    ("turn.quiet_limit", "Most turns without placing"),
    ("turn.limit", "Most turns in a game"),
    ("turn.at_limit", "At the limit"),
    ("score.winner", "The winner has"),
    ("score.values", "Squares with a worth"),
    ("score.count", "Count in place of discs"),
    ("score.komi", "Extra points (komi)"),
    ("score.empties", "Empty squares go to"),
    ("rules.say", "In words, for players"),
    ("rules.seat", "After a move by"),
    ("rules.if", "If"),
    ("rules.then", "Then"),
    ("rules.squares", "Which squares"),
    ("rules.points", "How many"),
    ("marks", "At the start"),
    ("define", "Stands for"),
    ("seats.name", "Name"),
    ("seats.colour", "Colour"),
    ("seats.team", "Team"),
    ("seats.plays", "Takes turns"),
    ("starts.name", "Name"),
    ("starts.id", "Short name"),
    ("starts.group", "Menu group"),
    ("starts.to_move", "Who begins"),
    ("starts.moves", "Opening moves"),
    ("starts.random_unplayable", "Random holes"),
    ("starts.random_moves", "Random moves"),
];

const WORDS: &[(&str, &[(&str, &str)])] = &[
    ("board.grid", &[("square", "Squares"), ("hex", "Hex rhombus"), ("hexagon", "Hexagon")]),
    (
        "board.wrap",
        &[
            ("horizontal", "Left and right"),
            ("vertical", "Top and bottom"),
            ("both", "All (a torus)"),
        ],
    ),
    ("flip.by", &[("sandwich", "Between two"), ("contact", "On contact"), ("none", "Never")]),
    ("flip.max_run", &[("none", "Any")]),
    (
        "flip.effect",
        &[
            ("capture", "Becomes yours"),
            ("fade", "Turns neutral first"),
            ("remove", "Leaves the board"),
        ],
    ),
    (
        "place.rule",
        &[
            ("must-flip", "Where it flips"),
            ("adjacent", "Next to a disc"),
            ("flip-else-adjacent", "To flip, else beside"),
            ("anywhere", "Anywhere"),
        ],
    ),
    ("place.supply", &[("none", "Any")]),
    (
        "place.touch",
        &[("own", "Your own disc"), ("rival", "A rival's disc"), ("none", "No such rule")],
    ),
    (
        "place.avoid",
        &[("own", "Your own disc"), ("rival", "A rival's disc"), ("none", "No such rule")],
    ),
    ("win.hold_count", &[("none", "All")]),
    ("turn.stuck", &[("pass", "You pass"), ("end", "The game ends"), ("lose", "You lose")]),
    ("turn.limit", &[("none", "Any")]),
    ("turn.at_limit", &[("score", "The score decides"), ("draw", "It is a draw")]),
    ("score.winner", &[("most", "The most"), ("fewest", "The fewest"), ("nobody", "Met a goal")]),
    ("score.empties", &[("winner", "The winner"), ("leader", "The leader")]),
];

pub(in crate::variant::edit) fn label(key: &str) -> &str {
    LABELS.iter().find(|it| it.0 == key).map_or(key, |it| it.1)
}

/// One of the words that a key takes.
pub(super) fn word_label(key: &str, word: &str) -> String {
    let words = WORDS.iter().filter(|it| it.0 == key).flat_map(|it| it.1);
    let capitalised = || word[..1].to_uppercase() + &word[1..];
    words.into_iter().find(|it| it.0 == word).map_or_else(capitalised, |it| it.1.to_owned())
}

/// Whether any value of a key could change the game of the seats that `rules` govern.
pub(super) fn can_matter(key: &str, rules: &Settings) -> bool {
    let Settings { board, flip, place, win, turn, score, starts, .. } = rules;
    let views = || rules.playing_seats().map(|seat| rules.of(seat));
    let (flips, has_runs) = (flip.by != FlipBy::None, flip.by == FlipBy::Sandwich);
    let (places, is_pair) = (place.supply != Some(0), rules.playing_seats().count() == 2);
    let makes = |piece: Piece| rules.rules.iter().any(|rule| rule.makes(piece));
    let changes = flips || rules.rules.iter().any(|it| matches!(it.effect, RuleEffect::Become(..)));
    let (is_scored, counts_discs) = (score.winner != Winner::Nobody, score.count.is_none());
    let can_be_quiet = rules.has_formulas()
        || views().any(|it| it.moves_discs())
        || turn.stuck == Stuck::Pass && turn.quiet_limit < turn.order.len();
    match key {
        "board.extra_lines" => views().any(|it| it.flip.by != FlipBy::None),
        "flip.directions" | "flip.effect" => flips,
        "win.captures" | "win.wipe_out" => changes,
        "flip.min_run" | "flip.max_run" => has_runs,
        "flip.across_unplayable" => {
            let has_random_holes = starts.iter().any(|it| it.random_unplayable > 0);
            flips && (has_random_holes || makes(Piece::Unplayable) || !board.unplayable.is_empty())
        }
        "flip.ring_closes" => {
            let has_loop = board.directed_extra_lines().any(|it| it.is_ring);
            has_runs && (has_loop || board.wrap != Wrap::None)
        }
        "flip.mixed_runs" => {
            let mut discs = starts.iter().flat_map(|it| it.discs.values());
            let has_neutral = discs.any(|&it| it == Piece::Neutral)
                || views().any(|it| it.flip.effect == Effect::Fade);
            has_runs && (has_neutral || makes(Piece::Neutral) || rules.seats.len() > 2)
        }
        "flip.locked" => changes || rules.common().moves_discs(),
        "flip.chain" => flips && flip.effect != Effect::Remove,
        "place.rule" | "place.only" | "place.opening_zone" | "place.gravity" | "place.touch"
        | "place.avoid" => places,
        "place.neighbours" => {
            let is_beside = matches!(place.rule, PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent);
            places && (is_beside || place.touch.or(place.avoid).is_some())
        }
        "win.exact" => win.line.is_some(),
        "win.directions" => win.line.or(win.losing_line).is_some(),
        "win.hold_count" => !win.hold.is_empty(),
        "turn.swap" => is_pair,
        "turn.quiet_limit" => can_be_quiet,
        "turn.at_limit" => can_be_quiet || turn.limit.is_some(),
        "score.komi" | "score.count" => is_scored,
        "score.values" => is_scored && counts_discs,
        "score.empties" => is_pair && is_scored && counts_discs,
        _ => true,
    }
}
