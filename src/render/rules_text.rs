//! A variant's rules in plain words, made from the rules themselves.

use std::collections::{BTreeMap, BTreeSet};

use super::{seat_label, wrapped};
use crate::engine::{
    Direction, Effect, Empties, GridKind, Move, PlaceRule, Rules, Seat, Settings, Square, Start,
    Stuck, Winner, Wrap,
};
use crate::support::text::{counted, listed, printable};
use crate::variant::fold_squares;

/// Longer lists of starts and extra lines are cut short.
const MOST_LISTED: usize = 8;

/// What the rules say on one subject.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Topic {
    pub(crate) name: &'static str,
    /// Each states one rule, is printable, and ends in a full stop.
    pub(crate) sentences: Vec<String>,
}

/// The same topics in the same order for every variant. Starts' discs are left to diagrams.
pub(crate) fn rules_in_words(rules: &Rules) -> Vec<Topic> {
    let settings = rules.settings();
    let topics = [
        ("Board", board(settings)),
        ("Seats", seats(rules)),
        ("Starts", starts(rules)),
        ("Placing", placing(settings)),
        ("Flipping", flipping(settings)),
        ("Turns", turns(rules)),
        ("Winning", winning(rules)),
    ];
    let topic = |(name, said): (&'static str, Said)| Topic { name, sentences: said.0 };
    topics.map(topic).into()
}

/// [`rules_in_words`] as a wrapped table, with no line break at its end.
pub(crate) fn rules_table(rules: &Rules) -> String {
    let row = |topic: Topic| wrapped(&format!("{:<10}", topic.name), &topic.sentences.join(" "));
    rules_in_words(rules).into_iter().map(row).collect::<Vec<String>>().join("\n")
}

/// `a1, c1:f1 and h8`: the squares, with rectangles written as in a variant file.
pub(crate) fn squares_in_words(squares: impl IntoIterator<Item = Square>) -> String {
    listed(fold_squares(&squares.into_iter().collect()), "and")
}

#[derive(Default)]
struct Said(Vec<String>);

impl Said {
    fn say(&mut self, sentence: impl AsRef<str>) {
        self.0.push(printable(sentence.as_ref()));
    }

    fn say_if(&mut self, applies: bool, sentence: impl AsRef<str>) {
        if applies {
            self.say(sentence);
        }
    }

    fn squares(&mut self, squares: &BTreeSet<Square>, sentence: impl Fn(String) -> String) {
        self.say_if(!squares.is_empty(), sentence(squares_in_words(squares.iter().copied())));
    }

    fn first_few(&mut self, sentences: impl Iterator<Item = String>, noun: &str) {
        let mut sentences = sentences;
        sentences.by_ref().take(MOST_LISTED).for_each(|sentence| self.say(sentence));
        let rest = sentences.count() as u64;
        self.say_if(rest > 0, format!("And {}.", counted(rest, &format!("more {noun}"))));
    }
}

fn board(settings: &Settings) -> Said {
    let (board, mut said) = (&settings.board, Said::default());
    let playable = (board.width * board.height - board.unplayable.len()) as u64;
    let grid = if board.grid == GridKind::Hex { " on a hex grid" } else { "" };
    let playable = counted(playable, "playable square");
    said.say(format!("{}x{}{grid}, with {playable}.", board.width, board.height));
    said.squares(&(&board.unplayable - &board.blank), |it| format!("Unplayable: {it}."));
    match board.wrap {
        Wrap::None => {}
        Wrap::Horizontal => said.say("The left and right edges are joined."),
        Wrap::Vertical => said.say("The top and bottom edges are joined."),
        Wrap::Both => said.say("Left joins right and top joins bottom: a torus."),
    }
    let line = |squares: &Vec<Square>| {
        let kind = if squares.first() == squares.last() { "loop" } else { "line" };
        let names: Vec<String> = squares.iter().map(Square::to_string).collect();
        format!("An extra {kind} runs {}.", names.join(" "))
    };
    said.first_few(board.extra_lines.iter().map(line), "extra line");
    said
}

fn seats(rules: &Rules) -> Said {
    let mut said = Said::default();
    let label = |seat: Seat| seat_label(rules, seat);
    said.say(format!("{} play.", listed(rules.seats().iter().copied().map(label), "and")));
    for seat in (0..rules.settings().seats.len()).map(Seat::new) {
        let sentence = format!("{} never moves, but its discs can be flipped.", label(seat));
        said.say_if(!rules.seats().contains(&seat), sentence);
    }
    said
}

fn starts(rules: &Rules) -> Said {
    let describe = |start: &Start| {
        let mut parts = vec![counted(start.discs.len() as u64, "disc")];
        parts.push(format!("{} first", rules.seat_name(start.to_move)));
        if !start.opening.is_empty() {
            parts.push(format!("then the opening {}", Move::join(&start.opening)));
        }
        let draws = [
            (start.random_unplayable, "random unplayable square"),
            (start.random_moves, "random move"),
        ];
        for (count, noun) in draws.into_iter().filter(|&(count, _)| count > 0) {
            parts.push(format!("then {}", counted(count as u64, noun)));
        }
        parts.join(", ")
    };
    let starts = rules.settings().starts.iter();
    let described: Vec<(&str, String)> = starts.map(|it| (it.id.as_str(), describe(it))).collect();
    let alike =
        described.chunk_by(|one, next| one.1 == next.1).flat_map(|run| run.chunks(MOST_LISTED));
    let sentence = |run: &[(&str, String)]| {
        format!("{}: {}.", listed(run.iter().map(|start| start.0), "and"), run[0].1)
    };
    let mut said = Said::default();
    alike.clone().take(MOST_LISTED).for_each(|run| said.say(sentence(run)));
    let rest = alike.skip(MOST_LISTED).map(<[_]>::len).sum::<usize>() as u64;
    said.say_if(rest > 0, format!("And {}.", counted(rest, "more start")));
    said
}

fn placing(settings: &Settings) -> Said {
    let (place, mut said) = (&settings.place, Said::default());
    said.squares(&place.opening_zone, |it| format!("The first moves fill {it}, and flip nothing."));
    said.say(match place.rule {
        PlaceRule::MustFlip => "A disc goes on an empty square where it flips at least one other.",
        PlaceRule::Adjacent => "A disc goes on any empty square next to a disc.",
        PlaceRule::FlipElseAdjacent => {
            "A disc must flip if it can, and else goes next to any disc."
        }
        PlaceRule::Anywhere => "A disc goes on any empty square.",
    });
    if let Some(supply) = place.supply {
        said.say(format!("Each seat has {} to place.", counted(supply as u64, "disc")));
    }
    said
}

fn flipping(settings: &Settings) -> Said {
    let (flip, mut said) = (&settings.flip, Said::default());
    said.say("A run of others' discs flips when it lies between the new disc and one of yours.");
    said.say(directions(settings));
    let length = |count: usize| counted(count as u64, "disc");
    said.say_if(flip.min_run > 1, format!("A run needs at least {}.", length(flip.min_run)));
    if let Some(most) = flip.max_run {
        said.say(format!("A run of more than {} does not count.", length(most)));
    }
    said.say_if(flip.across_unplayable, "Lines skip over unplayable squares.");
    said.say_if(flip.ring_closes, "A line that comes back to the new disc is closed by it.");
    said.say_if(!flip.mixed_runs, "A run counts only if its discs are all alike.");
    said.squares(&flip.locked, |it| format!("Discs on {it} are locked: they never change."));
    let fades = flip.effect == Effect::Fade;
    said.say_if(fades, "A flip turns another seat's disc neutral (N), and a neutral disc yours.");
    said.say_if(flip.chain, "Discs that become yours flip others in turn, wave after wave.");
    said
}

fn directions(settings: &Settings) -> String {
    let ways = &settings.flip.directions;
    let are = |kind: fn(Direction) -> bool| {
        ways.iter().copied().eq(Direction::ALL.into_iter().filter(|&way| kind(way)))
    };
    if ways.iter().copied().eq(settings.board.grid.directions()) {
        format!("Lines run in all {} directions.", ways.len())
    } else if are(Direction::is_orthogonal) {
        "Lines run along rows and columns, but not diagonals.".to_owned()
    } else if are(|way| !way.is_orthogonal()) {
        "Lines run along diagonals only.".to_owned()
    } else if ways.is_empty() {
        "No straight line flips.".to_owned()
    } else {
        let names = listed(ways.iter().map(|way| way.abbreviation()), "and");
        format!("Lines leave the new disc only towards {names} (n is up).")
    }
}

fn turns(rules: &Rules) -> Said {
    let (turn, mut said) = (&rules.settings().turn, Said::default());
    let order: Vec<&str> = turn.order.iter().map(|&seat| rules.seat_name(seat)).collect();
    said.say(format!("The order is {}, and round again.", order.join(", ")));
    said.say(match turn.stuck {
        Stuck::Pass => "A seat that cannot move passes, and the game ends when nobody can.",
        Stuck::End => "The game ends as soon as the seat to move cannot.",
        Stuck::Lose => "A seat that cannot move ends the game, and loses unless the board is full.",
    });
    said
}

fn winning(rules: &Rules) -> Said {
    let (score, mut said) = (&rules.settings().score, Said::default());
    let most_wins = score.winner == Winner::Most;
    let unit = if score.values.is_empty() && score.komi.is_empty() { "discs" } else { "points" };
    said.say(format!("The {} {unit} win.", if most_wins { "most" } else { "fewest" }));
    let mut by_worth: BTreeMap<i32, BTreeSet<Square>> = BTreeMap::new();
    for (&square, &worth) in &score.values {
        by_worth.entry(worth).or_default().insert(square);
    }
    for (worth, squares) in by_worth.iter().rev() {
        said.squares(squares, |it| format!("A disc on {it} counts {worth}."));
    }
    for (&seat, komi) in &score.komi {
        let way = if most_wins { "added to" } else { "taken off" };
        said.say(format!("{} has a komi of {komi}, {way} its score.", rules.seat_name(seat)));
    }
    said.say(match (score.empties, rules.seats().len()) {
        (Empties::Winner, 2) => {
            let taker = if most_wins { "winner" } else { "loser" };
            format!("Squares left empty count for the {taker}, half each in a draw.")
        }
        (Empties::Leader, 2) => {
            "Squares left empty count for the seat with more before komi, half each if level."
                .to_owned()
        }
        _ => "Squares left empty count for nobody.".to_owned(),
    });
    said
}
