//! Holds the engine and each of its kernels against the referee, over seeded random variants.

use std::env;
use std::process::Command;

use flipwright::{Move, Piece, Rules, Seat, Square, State, perft};
use rayon::prelude::*;

use crate::common::{kernels, trials};
use crate::referee::{Chance, Referee, Spec, name, random_spec};

fn seeds(usual: u64) -> impl ParallelIterator<Item = u64> {
    (0..trials(usual)).into_par_iter()
}

/// Plays one random game on both, and calls `visit` with each position and its number.
fn play_through(seed: u64, spec: &Spec, mut visit: impl FnMut(&Referee, &State, usize)) {
    let mut state = spec.state();
    let mut known = spec.clone();
    let is_hole =
        |&spot: &(i32, i32)| state.piece(name(spot).parse().unwrap()) == Piece::Unplayable;
    known.holes.extend(spec.spots().filter(is_hole));
    assert_eq!(known.holes.len(), spec.holes.len() + spec.random_holes);
    let (mut referee, mut chance) = (Referee::new(&known), Chance::new(seed));
    // Every move fills a square, and fewer passes than the turn order is long come between two.
    for number in 0..=spec.spots().count() * spec.order.len() {
        visit(&referee, &state, number);
        if state.is_over() {
            return;
        }
        let choice = chance.pick(&state.legal_moves());
        state.play(choice).unwrap();
        referee.play(&choice.to_string());
    }
    panic!("the game does not end:\n{}", spec.to_toml());
}

/// A seed's variant, now and then with squares left to chance.
fn variant(seed: u64) -> Spec {
    let mut spec = random_spec(seed);
    let empty = Referee::new(&spec).rows().concat().matches('.').count();
    if seed.is_multiple_of(7) && spec.opening.is_empty() {
        spec.random_holes = empty / 8;
    }
    spec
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

#[test]
fn every_position_is_as_the_referee_says() {
    seeds(360).for_each(|seed| {
        let spec = variant(seed);
        play_through(seed, &spec, |referee, state, number| {
            let rules = state.rules();
            let legal = referee.legal();
            let to_move = (!legal.is_empty()).then(|| referee.mover());
            let expected = (referee.rows(), legal, to_move, referee.scores(), referee.winners());
            let found = (
                rows(state),
                state.legal_moves().iter().map(Move::to_string).collect(),
                state.to_move().map(|seat| letter(rules, seat)),
                rules.seats().iter().map(|&seat| state.score(seat).into()).collect(),
                state.winners().into_iter().map(|seat| letter(rules, seat)).collect(),
            );
            assert_eq!(found, expected, "seed {seed}, after {number} moves of\n{}", spec.to_toml());
            assert_eq!(state.is_over(), referee.over());
        });
    });
}

#[test]
fn a_move_is_refused_unless_it_is_legal_and_flips_what_it_says() {
    seeds(100).for_each(|seed| {
        let (spec, mut chance) = (variant(seed), Chance::new(seed));
        let spots: Vec<_> = spec.spots().collect();
        play_through(seed, &spec, |_, state, _| {
            let square: Square = name(chance.pick(&spots)).parse().unwrap();
            for attempt in
                state.legal_moves().into_iter().take(1).chain([Move::Place(square), Move::Pass])
            {
                let mut after = state.clone();
                let result = after.play(attempt);
                assert_eq!(result.is_ok(), state.legal_moves().contains(&attempt));
                assert_eq!(result, state.flips(attempt));
                let squares = spots.iter().map(|&spot| name(spot).parse::<Square>().unwrap());
                let was_flipped = |&at: &Square| {
                    state.piece(at) != Piece::Empty && state.piece(at) != after.piece(at)
                };
                match result {
                    Ok(flipped) => {
                        assert_eq!(flipped, squares.filter(was_flipped).collect::<Vec<_>>())
                    }
                    Err(_) => assert_eq!(&after, state),
                }
            }
        });
    });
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
    if depth == 1 {
        state.legal_moves().len() as u64
    } else {
        state.legal_moves().iter().map(below).sum()
    }
    .max(1)
}

fn check_perft() {
    seeds(180).for_each(|seed| {
        let spec = variant(seed);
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
fn a_variant_turned_half_round_or_transposed_has_the_same_perft() {
    seeds(300).for_each(|seed| {
        let spec = random_spec(seed);
        let depth = affordable_depth(&spec.state(), 3_000);
        let counts =
            [&spec, &spec.turned(), &spec.transposed()].map(|it| perft(&it.state(), depth));
        assert_eq!(counts, [counts[0]; 3], "seed {seed}:\n{}", spec.to_toml());
    });
}

#[test]
fn rules_written_out_read_back_equal() {
    seeds(600).for_each(|seed| {
        let rules = variant(seed).rules();
        let text = rules.to_toml();
        assert_eq!(
            Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}")),
            rules,
            "{text}"
        );
    });
}
