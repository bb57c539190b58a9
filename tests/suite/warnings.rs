//! What `check` says of valid variants that are ruined as games.

use crate::common::Sandbox;

fn warnings(arguments: &str) -> Vec<String> {
    let checked = Sandbox::new().run(&format!("check {arguments} --json")).json();
    let all = checked["diagnostics"].as_array().unwrap().iter();
    all.map(|it| it["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_ruin_gets_one_warning() {
    for (arguments, expected) in [
        ("default --set score.komi.W=70", "Black never wins: none of"),
        ("4x4 --set score.komi.W=14.5", "Black hardly ever wins"),
        ("partners --set board.size=4 --set score.komi.R=20", "never wins"),
        ("rolit --set place.rule=must-flip", "ends with a side wiped out"),
        ("6x6 --set score.winner=nobody", "ends in a draw"),
        ("6x6 --set move.jump=1 --set place.supply=3", "the quiet limit"),
        ("6x6 --set win.captures=500", "`win.captures` is never met"),
        ("6x6 --set win.captures=30 --set for.W.win.captures=500", "`for.W.win.captures` is never"),
        ("6x6 --set win.line=7", "`line` does nothing"),
        ("othello --set flip.max_run=7", "`max_run` does nothing"),
        ("4x4 --set flip.locked=[\\'a1\\']", "`flip.locked` does nothing here"),
        ("4x4 --set for.W.flip.locked=[\\'corners\\']", "`for.W.flip.locked` does nothing here"),
        ("4x4 --set place.supply=15", "`place.supply` does nothing here"),
        ("tic-tac-toe --set score.komi.W=1", "`komi` does nothing"),
    ] {
        let found = warnings(arguments);
        assert!(found.len() == 1 && found[0].contains(expected), "{arguments}: {found:?}");
    }
}

#[test]
fn the_nearest_sound_games_get_none() {
    for arguments in [
        "4x4 --set score.komi.W=8",
        "4x4 --set flip.locked=[\\'b1\\']",
        "4x4 --set flip.locked=[\\'a1\\'] --set board.wrap=horizontal",
        "othello --set flip.max_run=5",
        "6x6 --set win.captures=40",
        "6x6 --set win.wipe_out=true",
    ] {
        assert_eq!(warnings(arguments), [""; 0], "{arguments}");
    }
}

#[test]
fn a_warning_names_its_starts_and_points_at_its_key() {
    let sandbox = Sandbox::new();
    let text = "board.size = 4\nscore.komi = { W = 4.5 }\nscore.values.a1 = 50\n\
                starts = [{ id = 'even' }, { id = 'lost', discs = { W = ['a1'] } }]";
    let checked = sandbox.write("v.toml", text).run("check v.toml --json").json();
    let warning = &checked["diagnostics"][0];
    assert_eq!((&checked["warnings"], &warning["line"]), (&1.into(), &2.into()), "{checked}");
    assert!(warning["message"].as_str().unwrap().contains("never wins from the start `lost`"));
}

#[test]
fn a_seat_is_warned_of_as_its_wins_in_a_study_fall_below_2_in_100() {
    let mut kinds = [0, 0];
    for komi in [8.5, 10.5, 14.5, 15.5] {
        let variant = format!("4x4 --set score.komi.W={komi}");
        let study = Sandbox::new().run(&format!("study {variant} --player random --json")).json();
        let wins = study[0]["estimates"]["wins"]["B"]["value"].as_f64().unwrap();
        assert_eq!(warnings(&variant).len(), usize::from(wins < 0.02), "{komi}: {wins}");
        kinds[usize::from(wins < 0.02)] += 1;
    }
    assert_eq!(kinds, [2, 2]);
}
