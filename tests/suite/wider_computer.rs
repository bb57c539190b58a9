//! The computer and `train` on seeded random variants with goals, teams and discs that move.

use flipwright::{Computer, State};
use rayon::prelude::*;

use crate::common::{Run, Sandbox, kernels, project_path, trials};
use crate::referee::{Chance, Referee, Spec, authored_spec, small_spec};

/// Those of so many seeds' variants that have a game to play. A quarter have formulas.
fn small_variants(seeds: u64) -> impl ParallelIterator<Item = (u64, Spec)> {
    let spec =
        |seed: u64| if seed % 8 >= 6 { authored_spec(5 * seed + 1) } else { small_spec(seed) };
    let specs = (0..trials(seeds)).into_par_iter().map(move |seed| (seed, spec(seed)));
    specs.filter(|(_, spec)| !Referee::new(spec).over())
}

#[test]
fn the_computer_plays_only_what_the_referee_allows() {
    let games = small_variants(50).map(|(seed, spec)| {
        let (mut state, mut referee) = (spec.state(), Referee::new(&spec));
        let computer = Computer::new(state.rules()).with_level(1 + seed as u8 % 4).with_seed(seed);
        for _ in 0..40 {
            let Some(choice) = computer.choose(&state) else { break };
            let text = choice.to_string();
            assert!(referee.legal().contains(&text), "{text}, seed {seed}:\n{}", spec.to_toml());
            state.play(choice).unwrap();
            referee.play(&text);
        }
    });
    assert!(games.count() > 30);
}

/// Whether the mover's side alone has won, by a goal, once this is played.
fn wins_by_a_goal(spec: &Spec, referee: &Referee, choice: &str) -> bool {
    let mut next = referee.clone();
    next.play(choice);
    next.has_met_goal() && next.winning_sides() == [spec.side(referee.mover())]
}

/// The first position of a random game in which some turns win at once, and others do not.
fn first_chance(seed: u64, spec: &Spec) -> Option<(State, Referee<'_>)> {
    let (mut state, mut referee, mut chance) =
        (spec.state(), Referee::new(spec), Chance::new(seed));
    while !state.is_over() {
        let legal = referee.legal();
        let wins = legal.iter().filter(|it| wins_by_a_goal(spec, &referee, it)).count();
        if (1..legal.len()).contains(&wins) {
            return Some((state, referee));
        }
        let choice = chance.turn(&state);
        state.play(choice).unwrap();
        referee.play(&choice.to_string());
    }
    None
}

#[test]
fn the_computer_takes_a_win_in_one() {
    let chances = small_variants(200).filter_map(|(seed, spec)| {
        let (state, referee) = first_chance(seed, &spec)?;
        for level in [3, 5] {
            let choice = Computer::new(state.rules()).with_level(level).choose(&state).unwrap();
            assert!(
                wins_by_a_goal(&spec, &referee, &choice.to_string()),
                "level {level} plays {choice} on {:?}, seed {seed}:\n{}",
                referee.rows(),
                spec.to_toml()
            );
        }
        Some(())
    });
    assert!(chances.count() > 30);
}

#[test]
fn where_the_lore_of_othello_misleads_the_untrained_player_still_beats_chance() {
    for variant in [
        "anti --set flip.max_run=1",
        "othello --set place.rule=anywhere --set place.avoid=rival",
        "othello --set place.rule=anywhere --set place.touch=own",
    ] {
        let players = "--player computer:4:untrained --player random --games 40 --json";
        let result = Sandbox::new().run(&format!("match {variant} {players}")).json();
        assert!(result["player_scores"][0].as_f64().unwrap() > 0.8, "{variant}: {result}");
    }
}

fn game_with_formulas(name: &str) -> String {
    format!("'{}'", project_path(&format!("tests/data/formulas/{name}.toml")).display())
}

#[test]
fn the_untrained_player_beats_chance_at_goals_that_it_has_never_seen() {
    let sandbox = Sandbox::new();
    // The lore of Othello points the wrong way here.
    sandbox.write(
        "v.toml",
        "board.size = 6\nscore.count = 'count(mine - edges - corners) - count(mine & corners) * 9'",
    );
    let games = ["y", "capture-go", "flume", "temper", "crossfire"].map(game_with_formulas);
    for game in games.iter().map(String::as_str).chain(["v.toml"]) {
        let players = "--player computer:5 --player random --games 12 --json";
        let result = sandbox.run(&format!("match {game} {players}")).json();
        assert!(result["player_scores"][0].as_f64().unwrap() > 0.9, "{game}: {result}");
    }
}

#[test]
fn random_games_find_the_centre_of_a_connection_game_on_every_kernel() {
    let sandbox = Sandbox::new();
    let analysis = |kernel: &str| {
        let game = game_with_formulas("y");
        let mut command = sandbox.command(&format!("analyse {game} --level 7 --json"));
        command.env("FLIPWRIGHT_KERNEL", kernel);
        Run::of(command, "").json()
    };
    let found = analysis("portable");
    let moves = found["moves"].as_array().unwrap();
    let value = |name: &str| moves.iter().find(|it| it["move"] == name).unwrap()["value"].as_f64();
    assert!(["a1", "h1", "a8"].iter().all(|corner| value(corner) < value("c3")), "{found}");
    assert!(kernels().into_iter().skip(1).all(|kernel| analysis(kernel) == found));
}

#[test]
fn weights_follow_what_formulas_compute_and_not_their_words() {
    let sandbox = Sandbox::new();
    let text = |region: &str, rule: &str| {
        format!("board.size = 6\nregions.prize = ['{region}']\n[[rules]]\npoints = 2\n{rule}")
    };
    let weights = |text: String| {
        let analysis = sandbox.write("v.toml", text).run("analyse v.toml --level 1 --json").json();
        analysis["weights"].as_str().unwrap().to_owned()
    };
    sandbox.write("v.toml", text("a1:f1", "if = 'placed & prize'"));
    sandbox.run("train v.toml --games 3000 --fresh").success();
    assert!(
        weights(text("a1:f1", "if = 'placed&prize'\nsay = 'The top pays.'"))
            .starts_with("your own")
    );
    assert_eq!(weights(text("a1:c1", "if = 'placed & prize'")), "untrained");
}

/// Trains `v.toml`, and says whether the weights were kept. If so they must be in use, and win games
/// that had no say in keeping them.
fn trains_a_better_player(text: &str, sides: usize) -> bool {
    let sandbox = Sandbox::new();
    let report =
        sandbox.write("v.toml", text).run("train v.toml --games 1500 --fresh --json").json();
    let (is_kept, even) = (report["kept"] == true, 1.0 / sides as f64);
    assert_eq!(report["games"], 1500, "{text}");
    let players = "--player computer:4 --player computer:4:untrained --seed 9";
    let games = if is_kept { 180 } else { 12 };
    let result = sandbox.run(&format!("match v.toml {players} --games {games} --json")).json();
    let is_used = result["weights"] == "your own weights from 1,500 games of self-play";
    assert_eq!(is_used, is_kept, "{result}\n{text}");
    assert!(!is_kept || result["player_scores"][0].as_f64().unwrap() > even, "{result}\n{text}");
    is_kept
}

#[test]
fn any_variant_can_be_trained() {
    // The seat decides most of these games, which leaves nothing to learn or to keep.
    let trained = small_variants(8)
        .map(|(_, spec)| trains_a_better_player(&spec.to_toml(), spec.sides().count()));
    assert!(trained.count() > 4);
    for (text, sides) in [
        ("extends = 'four-in-a-row'\nboard = { width = 6, height = 5 }", 2),
        ("extends = 'snort'\nboard = { width = 6, height = 5 }", 2),
        ("extends = 'demolition'\nboard.size = 5", 2),
        ("extends = 'rolit-3'\nboard.size = 5", 3),
    ] {
        assert!(trains_a_better_player(text, sides), "{text}");
    }
}
