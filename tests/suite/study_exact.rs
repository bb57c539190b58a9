//! `study` under random play, against every game of tiny variants weighed by its probability.

use std::collections::BTreeMap;

use flipwright::{Move, Piece, Rules, Seat, Square, State};
use serde_json::Value;

use crate::common::Sandbox;

/// For each figure, by its place in the JSON: the probability of the games that count for it, and
/// their values weighed by it.
#[derive(Default)]
struct Exact {
    sums: BTreeMap<String, (f64, f64)>,
    discs: &'static str,
    fewest_wins: bool,
    second_komi: f64,
}

/// A turn that placed a disc.
struct Turn {
    seat: Seat,
    square: Square,
    choices: usize,
    flipped: Vec<Square>,
}

impl Exact {
    fn add(&mut self, pointer: &str, chance: f64, value: impl Into<f64>) {
        let sums = self.sums.entry(pointer.to_owned()).or_default();
        *sums = (sums.0 + chance, sums.1 + chance * value.into());
    }

    fn walk(&mut self, path: &mut Vec<State>, turns: &mut Vec<Turn>, passes: u32, chance: f64) {
        let state = path.last().unwrap().clone();
        let Some(seat) = state.to_move() else { return self.end(path, turns, passes, chance) };
        let legal = state.legal_moves();
        for &played in &legal {
            let mut next = state.clone();
            let flipped = next.play(played).unwrap();
            let (chance, choices) = (chance / legal.len() as f64, legal.len());
            if let Move::Place(square) = played {
                path.push(next);
                turns.push(Turn { seat, square, choices, flipped });
                self.walk(path, turns, passes, chance);
                path.pop();
                turns.pop();
            } else {
                *path.last_mut().unwrap() = next;
                self.walk(path, turns, passes + 1, chance);
            }
        }
    }

    fn merit(&self, state: &State, seat: Seat) -> f64 {
        f64::from(state.score(seat)) * if self.fewest_wins { -1.0 } else { 1.0 }
    }

    /// With komi left out.
    fn leader(&self, state: &State) -> Option<Seat> {
        let seats = state.rules().seats();
        let komi = |seat: Seat| if seat == seats[1] { self.second_komi } else { 0.0 };
        let merit = |seat: Seat| self.merit(state, seat) - komi(seat);
        let beats = |one, &other: &Seat| one == other || merit(one) > merit(other);
        seats.iter().copied().find(|&seat| seats.iter().all(|other| beats(seat, other)))
    }

    fn end(&mut self, path: &[State], turns: &[Turn], passes: u32, chance: f64) {
        let end = path.last().unwrap();
        let (rules, length) = (end.rules(), turns.len() as f64);
        let winner = Some(end.winners()).filter(|all| all.len() == 1).map(|all| all[0]);
        let squares = (0..rules.height()).flat_map(|row| {
            (0..rules.width()).map(move |column| Square::new(column, row).unwrap())
        });
        let count = |piece| squares.clone().filter(|&at| end.piece(at) == piece).count() as f64;
        for (&seat, disc) in rules.seats().iter().zip(self.discs.chars()) {
            self.add(&format!("/estimates/wins/{disc}"), chance, winner == Some(seat));
            let part = f64::from(end.winners().contains(&seat)) / end.winners().len() as f64;
            self.add(&format!("/estimates/share/{disc}"), chance, part);
        }
        let mut merits: Vec<f64> =
            rules.seats().iter().map(|&seat| self.merit(end, seat)).collect();
        if merits.len() > 2 {
            merits.sort_by(|one, other| other.total_cmp(one));
        }
        let leaders: Vec<Option<Seat>> = path.iter().map(|state| self.leader(state)).collect();
        let sole: Vec<Seat> = leaders.iter().flatten().copied().collect();
        for (key, value) in [
            ("draws", f64::from(winner.is_none())),
            ("margin", merits[0] - merits[1]),
            ("length", length),
            ("empty", count(Piece::Empty)),
            ("passes", passes.into()),
            ("choices", turns.iter().map(|turn| turn.choices as f64).sum::<f64>() / length),
            ("wipe_outs", rules.seats().iter().any(|&it| count(Piece::Disc(it)) == 0.0).into()),
            ("lead_changes", sole.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64),
        ] {
            self.add(&format!("/estimates/{key}"), chance, value);
        }
        let on_the_board = if self.second_komi == 0.0 { winner } else { self.leader(end) };
        if on_the_board.is_some() {
            let ahead = leaders.iter().rev().take_while(|&&leader| leader == on_the_board).count();
            self.add("/estimates/decided", chance, ((path.len() - ahead) as f64 / length).min(1.0));
        }
        // A corner, and a square that can also flip.
        for square in squares.filter(|&at| path[0].piece(at) == Piece::Empty).take(2) {
            let turn = turns.iter().find(|turn| turn.square == square);
            let flips = turns.iter().filter(|turn| turn.flipped.contains(&square)).count();
            let mut add =
                |key, value: f64| self.add(&format!("/squares/{square}/{key}"), chance, value);
            add("played", turn.is_some().into());
            add("flips", flips as f64);
            if let Some(turn) = turn {
                add("player_wins", (winner == Some(turn.seat)).into());
            }
            if let Piece::Disc(holder) = end.piece(square) {
                add("holder_wins", (winner == Some(holder)).into());
            }
        }
    }
}

fn assert_agrees(variant: &str, discs: &'static str) {
    let mut exact = Exact { discs, fewest_wins: variant.contains("fewest"), ..Exact::default() };
    exact.second_komi = variant.contains("komi = { W = 1 }").into();
    let start = Rules::from_toml(variant).unwrap().start(None, 0).unwrap();
    exact.walk(&mut vec![start], &mut Vec::new(), 0, 1.0);
    let sandbox = Sandbox::new();
    let study = sandbox.write("v.toml", variant).run("study v.toml --player random --json").json();
    for (pointer, (chance, sum)) in exact.sums {
        let figure = study[0].pointer(&pointer).unwrap_or_else(|| panic!("no {pointer}"));
        let [value, low, high] = ["value", "low", "high"].map(|key| figure[key].as_f64().unwrap());
        // Twice the interval is four standard errors, which none of so many figures should miss.
        let allowed = 2.0 * (value - low).max(high - value) + 1e-3;
        assert!(
            (value - sum / chance).abs() <= allowed,
            "{pointer}: {figure}, not {}",
            sum / chance
        );
        assert!(high - low < 0.3, "{pointer}: {figure} is too vague to prove anything");
    }
}

#[test]
fn othello_on_4x4() {
    assert_agrees("board.size = 4", "BW");
}

#[test]
fn fewest_wins_with_komi_and_values() {
    let score = "score = { winner = 'fewest', komi = { W = 1 }, values = { a1 = 3 } }";
    assert_agrees(&format!("board = {{ width = 4, height = 3 }}\n{score}"), "BW");
}

#[test]
fn a_stuck_seat_loses() {
    assert_agrees(
        "board = { width = 4, height = 3, wrap = 'horizontal' }\nturn.stuck = 'lose'",
        "BW",
    );
}

#[test]
fn three_seats() {
    let variant = "board.size = 3\nplace.rule = 'adjacent'
        seats = [{name='Black', disc='B'}, {name='White', disc='W'}, {name='Red', disc='R'}]
        starts = [{id='row', pattern='BWR'}]";
    assert_agrees(variant, "BWR");
}

#[test]
fn awarding_the_empty_squares_changes_no_margin() {
    let margins = |empties: &str| -> Value {
        let set = format!("--set score.empties={empties} --set score.winner=fewest");
        let study =
            Sandbox::new().run(&format!("study 4x4 {set} --player random --games 900 --json"));
        study.json()[0]["margins"].take()
    };
    assert_eq!(margins("winner"), margins("nobody"));
}
