//! Holds the engine and each of its kernels against the referee, over seeded random variants.

use std::collections::BTreeSet;
use std::env;
use std::process::Command;

use flipwright::{Move, Piece, Rules, Seat, Square, State, perft};
use rayon::prelude::*;

use crate::common::{Sandbox, kernels, trials};
use crate::referee::{
    Chance, Ending, Referee, Rulebook, Spec, authored_spec, long_walk, name, random_spec,
    small_spec, tiny_spec, wider_spec,
};

/// So many flipping games and so many with the wider rules, each with its seed.
fn specs(flipping: u64, wider: u64) -> impl ParallelIterator<Item = (u64, Spec)> {
    let flipping = (0..trials(flipping)).into_par_iter().map(|seed| (seed, random_spec(seed)));
    flipping.chain((0..trials(wider)).into_par_iter().map(|seed| (seed, wider_spec(seed))))
}

/// The same, with half as many more that have formulas, and now and then with squares left to chance.
fn variants(flipping: u64, wider: u64) -> impl ParallelIterator<Item = (u64, Spec)> {
    let authored = (0..trials(wider / 2)).into_par_iter().map(|seed| (seed, authored_spec(seed)));
    specs(flipping, wider).chain(authored).map(|(seed, mut spec)| {
        let empty = Referee::new(&spec).rows().concat().matches('.').count();
        if seed.is_multiple_of(7) && spec.opening.is_empty() {
            spec.random_holes = empty / 8;
        }
        (seed, spec)
    })
}

/// Plays one random game on both, and calls `visit` with each position and its number. A long
/// game of moving discs is cut short, as the referee takes long to list their moves.
fn play_through(seed: u64, spec: &Spec, mut visit: impl FnMut(&Referee, &State, usize)) {
    let mut state = spec.state();
    let mut known = spec.clone();
    let is_hole =
        |&spot: &(i32, i32)| state.piece(name(spot).parse().unwrap()) == Piece::Unplayable;
    known.holes.extend(spec.spots().filter(is_hole));
    assert_eq!(known.holes.len(), spec.holes.len() + spec.random_holes);
    let (mut referee, mut chance) = (Referee::new(&known), Chance::new(seed));
    let last = spec.any_seat(Rulebook::moves_discs).then(|| 5_000 / spec.spots().count());
    for number in 0..=100_000 {
        visit(&referee, &state, number);
        if state.is_over() || last == Some(number) {
            return;
        }
        let choice = chance.turn(&state);
        state.play(choice).unwrap();
        referee.play(&choice.to_string());
    }
    panic!("the game does not end:\n{}", spec.to_toml());
}

fn letter(rules: &Rules, seat: Seat) -> char {
    rules.seat_name(seat).chars().last().unwrap()
}

fn rows(state: &State) -> Vec<String> {
    let rules = state.rules();
    let character = |column, row| match state.piece(Square::new(column, row).unwrap()) {
        Piece::Disc(seat) => letter(rules, seat),
        Piece::Neutral => 'N',
        Piece::Empty => '.',
        _ => '*',
    };
    let row = |row| (0..rules.width()).map(|column| character(column, row)).collect();
    (0..rules.height()).map(row).collect()
}

/// All that can be seen of a position.
#[derive(PartialEq, Debug)]
struct Seen {
    rows: Vec<String>,
    legal: Vec<String>,
    to_move: Option<char>,
    scores: Vec<f64>,
    captures: Vec<Option<usize>>,
    is_over: bool,
    winners: Vec<char>,
    is_draw: bool,
}

/// The referee and perft know nothing of the swap, which is about players.
fn on_board(state: &State) -> Vec<Move> {
    state.legal_moves().into_iter().filter(|&legal| legal != Move::Swap).collect()
}

impl Seen {
    fn by_engine(state: &State) -> Seen {
        let rules = state.rules();
        Seen {
            rows: rows(state),
            legal: on_board(state).iter().map(Move::to_string).collect(),
            to_move: state.to_move().map(|seat| letter(rules, seat)),
            scores: rules.seats().iter().map(|&seat| state.score(seat).into()).collect(),
            captures: rules.seats().iter().map(|&seat| state.captures(seat)).collect(),
            is_over: state.is_over(),
            winners: state.winners().into_iter().map(|seat| letter(rules, seat)).collect(),
            is_draw: state.is_draw(),
        }
    }

    fn by_referee(spec: &Spec, referee: &Referee) -> Seen {
        let legal = referee.legal();
        let is_over = legal.is_empty();
        let sides = if is_over { referee.winning_sides().len() } else { 0 };
        Seen {
            rows: referee.rows(),
            legal,
            to_move: (!is_over).then(|| referee.mover()),
            scores: referee.scores(),
            captures: spec.playing().map(|seat| referee.captures(seat)).collect(),
            is_over,
            winners: if is_over { referee.winners() } else { Vec::new() },
            is_draw: sides > 1,
        }
    }
}

#[test]
fn every_position_is_as_the_referee_says() {
    variants(360, 300).for_each(|(seed, spec)| {
        play_through(seed, &spec, |referee, state, number| {
            let (found, expected) = (Seen::by_engine(state), Seen::by_referee(&spec, referee));
            assert_eq!(found, expected, "seed {seed}, after {number} turns of\n{}", spec.to_toml());
        });
    });
}

/// From seed 400 on, every other one has formulas.
fn small_or_authored(seed: u64) -> Spec {
    if seed >= 400 && seed % 2 == 1 { authored_spec(seed) } else { small_spec(seed) }
}

#[test]
fn the_random_games_end_in_every_way() {
    let ends = (0..600).into_par_iter().filter_map(|seed| {
        let spec = small_or_authored(seed);
        let mut end = None;
        play_through(seed, &spec, |referee, state, number| {
            if state.is_over() && number > 3 {
                end = referee.ending();
            }
        });
        end
    });
    use Ending::*;
    let all = [
        Line,
        Captures,
        Hold,
        WipeOut,
        LosingLine,
        WinningRule,
        LosingRule,
        StoppingRule,
        QuietLimit,
        Limit,
        StuckAndOut,
        Stuck,
    ];
    assert_eq!(ends.collect::<BTreeSet<Ending>>(), all.into());
}

/// Whether a seed's game goes otherwise without the lines that begin so.
fn matters(seed: u64, spec: &Spec, beginning: &str) -> bool {
    let text = spec.to_toml();
    let kept: Vec<&str> = text.lines().filter(|line| !line.starts_with(beginning)).collect();
    let Ok(without) = Rules::from_toml(&kept.join("\n")) else { return false };
    let (mut state, mut other) = (spec.state(), without.start(None, 0).unwrap());
    let mut chance = Chance::new(seed);
    while Seen::by_engine(&state) == Seen::by_engine(&other) {
        if state.is_over() {
            return false;
        }
        let choice = chance.turn(&state);
        state.play(choice).and(other.play(choice)).unwrap();
    }
    true
}

#[test]
fn every_key_of_the_schema_decides_something_in_the_random_games() {
    let schema = Sandbox::new().run("schema").json();
    let mut keys = ["board.shape", "board.grid", "board.wrap", "team"].map(String::from).to_vec();
    for table in ["flip", "place", "move", "win", "turn", "score"] {
        let inside = schema["properties"][table]["properties"].as_object().unwrap();
        keys.extend(inside.keys().map(|key| format!("{table}.{key} ")));
    }
    keys.extend(["flip", "place", "move", "win"].map(|table| format!("for.W.{table}")));
    // The swap changes who sits where, and no position.
    let specs: Vec<(u64, Spec)> = (0..700).map(|seed| (seed, small_or_authored(seed))).collect();
    let decides = |key: &str| specs.iter().any(|(seed, spec)| matters(*seed, spec, key));
    keys.retain(|key| key != "turn.swap " && !decides(key));
    assert_eq!(keys, [""; 0]);
}

#[test]
fn a_game_ends_at_its_hundred_thousandth_turn() {
    let spec = long_walk();
    let (mut state, mut referee) = (spec.state(), Referee::new(&spec));
    for number in 1..=100_000 {
        let legal = on_board(&state);
        let choice = if number % 9_000 == 0 { legal[0] } else { legal[legal.len() - 1] };
        state.play(choice).unwrap();
        referee.play(&choice.to_string());
    }
    assert_eq!(referee.ending(), Some(Ending::LastTurn));
    assert_eq!(Seen::by_engine(&state), Seen::by_referee(&spec, &referee));
}

/// The positions after so many turns that are not passes, or an earlier end.
fn dealt<'a>(referee: Referee<'a>, turns: usize) -> Vec<Referee<'a>> {
    let legal = referee.legal();
    if turns == 0 || legal.is_empty() {
        return vec![referee];
    }
    let after = |choice: &String| {
        let mut next = referee.clone();
        next.play(choice);
        dealt(next, turns - usize::from(choice != "pass"))
    };
    legal.iter().flat_map(after).collect()
}

#[test]
fn a_seed_draws_one_of_the_openings_and_then_turns_that_are_not_passes() {
    (0..trials(150)).into_par_iter().for_each(|seed| {
        let spec = tiny_spec(seed);
        let openings: Vec<String> = Referee::new(&spec).legal().into_iter().take(3).collect();
        let text = spec.to_toml().replace("moves = ''", &format!("moves = {openings:?}"));
        let drawn = |random_moves: usize, draws: u64| -> Vec<Seen> {
            let rules = Rules::from_toml(&format!("{text}random_moves = {random_moves}")).unwrap();
            (0..draws).map(|it| Seen::by_engine(&rules.start(None, it).unwrap())).collect()
        };
        let possible = |random_moves: usize| -> Vec<Seen> {
            let opened = openings.iter().flat_map(|opening| {
                let mut referee = Referee::new(&spec);
                referee.play(opening);
                dealt(referee, random_moves)
            });
            opened.map(|referee| Seen::by_referee(&spec, &referee)).collect()
        };
        let covers = |all: Vec<Seen>, some: Vec<Seen>| some.iter().all(|it| all.contains(it));
        assert!(covers(drawn(0, 30), possible(0)), "seed {seed}:\n{text}");
        assert!(openings.is_empty() || covers(possible(2), drawn(2, 8)), "seed {seed}:\n{text}");
    });
}

fn squares(spec: &Spec) -> Vec<Square> {
    spec.spots().map(|spot| name(spot).parse().unwrap()).collect()
}

#[test]
fn a_turn_is_refused_unless_it_is_legal_and_flips_what_it_says() {
    variants(100, 100).for_each(|(seed, spec)| {
        let (squares, mut chance) = (squares(&spec), Chance::new(seed));
        play_through(seed, &spec, |_, state, _| {
            let legal = on_board(state);
            let [from, to] = [(); 2].map(|()| chance.pick(&squares));
            let mut attempts = vec![Move::Place(to), Move::Shift { from, to }, Move::Pass];
            attempts.extend(legal.first().into_iter().chain(legal.last()));
            if let Some(&Move::Shift { from, .. }) = legal.last() {
                attempts.push(Move::Shift { from, to });
            }
            for attempt in attempts {
                let mut after = state.clone();
                let result = after.play(attempt);
                assert_eq!(result.is_ok(), legal.contains(&attempt), "{attempt}, seed {seed}");
                let was_flipped = |&at: &Square| {
                    let was_left = matches!(attempt, Move::Shift { from, .. } if from == at);
                    !was_left && ![Piece::Empty, after.piece(at)].contains(&state.piece(at))
                };
                let changed: Vec<Square> = squares.iter().copied().filter(was_flipped).collect();
                match result {
                    Ok(flipped) => assert_eq!(flipped, changed, "{attempt}, seed {seed}"),
                    Err(_) => assert_eq!(&after, state),
                }
            }
        });
    });
}

#[test]
fn the_swap_is_a_move_at_the_first_change_of_seat_and_leaves_the_board_alone() {
    let offers = std::sync::atomic::AtomicUsize::new(0);
    variants(100, 100).for_each(|(seed, spec)| {
        let has_rule = spec.to_toml().contains("turn.swap = true");
        let (mut first, mut has_changed) = (None, false);
        play_through(seed, &spec, |_, state, _| {
            let is_other = state.to_move() != *first.get_or_insert(state.to_move());
            let is_due = has_rule && is_other && !has_changed && !state.is_over();
            has_changed |= is_other;
            assert_eq!(state.legal_moves().contains(&Move::Swap), is_due, "seed {seed}");
            let mut swapped = state.clone();
            assert_eq!(swapped.play(Move::Swap).is_ok(), is_due, "seed {seed}");
            assert_eq!((swapped.is_swapped(), swapped != *state), (is_due, is_due));
            assert_eq!(Seen::by_engine(&swapped), Seen::by_engine(state), "seed {seed}");
            assert!(swapped.play(Move::Swap).is_err());
            offers.fetch_add(usize::from(is_due), std::sync::atomic::Ordering::Relaxed);
        });
    });
    assert!(offers.into_inner() > 0);
}

#[test]
fn equal_positions_hash_alike_however_they_came_about() {
    let rules = Rules::load("tic-tac-toe").unwrap();
    let after = |line: &str| {
        let mut state = rules.start(None, 0).unwrap();
        Move::parse_list(line).unwrap().into_iter().for_each(|it| drop(state.play(it).unwrap()));
        state
    };
    let played = after("a1 b2 c3");
    let set_up = State::from_board(&rules, &played.rows().join("\n"), rules.seats()[1]).unwrap();
    let states = [played, after("c3 b2 a1"), set_up, after("a1 c3 b2")];
    assert_eq!(std::collections::HashSet::from(states).len(), 2);
    let refusal =
        |board| State::from_board(&rules, board, rules.seats()[0]).unwrap_err().to_string();
    assert_eq!(refusal("..."), "the board has 3 squares, and the variant's has 9");
    assert!(refusal("....?....").starts_with("'?' is no disc"));
}

/// The depth to which a search of about `nodes` positions gets.
fn affordable_depth(state: &State, nodes: u64) -> u32 {
    (1..12).take_while(|&depth| perft(state, depth) <= nodes).last().unwrap_or(1)
}

/// Perft by `State`, which the referee vouches for, and which is fast enough to go deep.
fn slow_perft(state: &State, depth: u32) -> u64 {
    let below = |&choice: &Move| {
        let mut next = state.clone();
        next.play(choice).unwrap();
        slow_perft(&next, depth - 1)
    };
    if depth == 1 { on_board(state).len() as u64 } else { on_board(state).iter().map(below).sum() }
        .max(1)
}

fn check_perft() {
    variants(180, 140).for_each(|(seed, spec)| {
        let squares = spec.spots().count();
        play_through(seed, &spec, |referee, state, number| {
            if number % (squares / 3 + 1) != 0 && !state.is_over() {
                return;
            }
            let context = || format!("seed {seed}, after {number} moves of\n{}", spec.to_toml());
            let shallow = affordable_depth(state, 6_000 / squares as u64);
            assert_eq!(perft(state, shallow), referee.perft(shallow), "{}", context());
            let deep = affordable_depth(state, 4_000);
            assert_eq!(perft(state, deep), slow_perft(state, deep), "{}", context());
        });
    });
}

/// A program picks its kernel once, so this test runs itself again for each.
#[test]
fn every_kernel_of_this_processor_agrees_with_the_referee() {
    if env::var_os("FLIPWRIGHT_KERNEL").is_some() {
        return check_perft();
    }
    for kernel in kernels() {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args([
            "--exact",
            "conformance::every_kernel_of_this_processor_agrees_with_the_referee",
        ]);
        let output = command.env("FLIPWRIGHT_KERNEL", kernel).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains("ok. 1 passed"), "{kernel}: {printed}");
    }
}

#[test]
fn a_variant_turned_half_round_transposed_or_mirrored_has_the_same_perft() {
    specs(300, 160).for_each(|(seed, spec)| {
        let depth = affordable_depth(&spec.state(), 3_000);
        let count = |spec: &Spec| perft(&spec.state(), depth);
        let mut images = Vec::from_iter((!spec.is_hex).then(|| spec.mirrored()));
        if !spec.any_seat(|rules| rules.gravity) {
            images.extend([spec.turned(), spec.transposed()]);
        }
        let counts: Vec<u64> = images.iter().map(count).collect();
        assert_eq!(counts, vec![count(&spec); images.len()], "seed {seed}:\n{}", spec.to_toml());
    });
}

#[test]
fn rules_written_out_read_back_equal() {
    variants(600, 300).for_each(|(_, spec)| {
        let rules = spec.rules();
        let text = rules.to_toml();
        assert_eq!(
            Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}")),
            rules,
            "{text}"
        );
    });
}
