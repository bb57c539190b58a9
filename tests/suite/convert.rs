//! Writing each record format, or refusing to.

use flipwright::{Move, Rules};
use serde_json::Value;

use crate::common::{Sandbox, assert_snapshot, project_path};
use crate::replay::{DRAW, WIPE_OUT, WITH_PASS, games, ggf_moves};

pub(crate) fn converted(name: &str, text: &str, output: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, text).run(&format!("convert {name} {output}")).success();
    sandbox.read(output.split(' ').next().unwrap())
}

/// What the moves of a file's games come to.
fn played(sandbox: &Sandbox, arguments: &str) -> Vec<[Value; 4]> {
    let run = sandbox.run(&format!("replay {arguments} --json"));
    assert_eq!((run.status, &*run.stderr), (0, ""), "{arguments}");
    let fields = ["moves", "board", "score", "winners"];
    games(&run).iter().map(|game| fields.map(|field| game[field].clone())).collect()
}

#[test]
fn each_format_is_written_as_other_programs_expect() {
    let pgn = format!(
        "[Event \"Cup\"]\n[Black \"Ada [\\\"A\\\"]\"]\n[White \"Ben\"]\n[Result \"0-64\"]\n{WITH_PASS}\n[Date \"2025\"]\n{WIPE_OUT}"
    );
    let all = ["pgn", "ggf", "sgf", "txt", "obf"]
        .map(|to| converted("in.pgn", &pgn, &format!("out.{to}")));
    assert_snapshot("convert_each_format", &all.join("\n"));
}

#[test]
fn games_come_back_the_same_even_if_one_could_continue_another() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", ["f5d6", "c4", DRAW, WITH_PASS, WIPE_OUT, "d3 *"].join(" *\n"));
    for output in ["out.pgn", "out.ggf", "out.sgf", "out.txt"] {
        sandbox.run(&format!("convert in.pgn {output}")).success();
        assert_eq!(played(&sandbox, output), played(&sandbox, "in.pgn"), "{output}");
    }
}

#[test]
fn every_shipped_variant_comes_back_the_same_or_is_refused() {
    let sandbox = Sandbox::new();
    let mut held_by_ggf: Vec<String> = Vec::new();
    for file in std::fs::read_dir(project_path("variants")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let Some(id) = name.strip_suffix(".toml") else { continue };
        let mut state = Rules::load(id).unwrap().start(None, 5).unwrap();
        let line = std::iter::from_fn(|| {
            let legal = state.legal_moves();
            let chosen: Move = *legal.get(legal.len() / 2)?;
            state.play(chosen).ok().map(|_| chosen.to_string())
        });
        sandbox.write("in.txt", line.collect::<String>());
        let source = format!("--variant {id} --seed 5");
        let original = played(&sandbox, &format!("in.txt {source}"));
        sandbox.run(&format!("convert in.txt out.pgn {source} --force")).success();
        assert_eq!(played(&sandbox, "out.pgn"), original, "{id}");
        if sandbox.run("convert out.pgn out.sgf --force").status == 0 {
            assert_eq!(played(&sandbox, "out.sgf"), original, "{id}");
        }
        let run = sandbox.run("convert out.pgn out.ggf --force");
        if run.status == 0 {
            assert_eq!(played(&sandbox, "out.ggf"), original, "{id}");
            held_by_ggf.push(id.to_owned());
        } else {
            assert!(run.failure(1).contains("It would lose:\n  "), "{id}");
        }
    }
    for id in ["othello", "4x4", "16x16", "octagon", "anti", "mirrored", "handicap", "shuffle"] {
        assert!(held_by_ggf.iter().any(|held| held == id), "{id}");
    }
}

#[test]
fn a_refusal_names_what_would_be_lost_and_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "f5").write("out.ggf", "kept");
    for (arguments, lost) in [
        ("out.ggf --variant torus", "a torus"),
        ("out.ggf --variant default", "c1:f1"),
        ("out.ggf --set score.empties=nobody", "count for nobody"),
        ("out.ggf --variant blackhole --after 0", "random unplayable squares"),
        ("out.obf --variant anti", "fewest"),
        ("out.sgf --variant anti", "fewest"),
        ("out.txt --variant mirrored --after 0", "not the standard start"),
    ] {
        let message = sandbox.run(&format!("convert in.txt {arguments} --force")).failure(1);
        assert!(message.contains(lost), "{message}");
    }
    assert_eq!(sandbox.read("out.ggf"), "kept");
    assert!(sandbox.run("convert in.txt out.wtb").failure(2).contains(".pgn"));
    assert!(sandbox.run("convert in.txt ./in.txt").failure(2).contains("being read"));
}

#[test]
fn ggf_keeps_its_goal_its_komi_and_a_resignation() {
    let ggf = format!("(;TY[8ka]KM[2.5]{};)(;RE[-64.00:r]B[f5];)", ggf_moves(WIPE_OUT));
    let written = converted("in.ggf", &ggf, "out.ggf");
    assert!(written.contains("TY[8ka]KM[2.500]RE[-66.500]") && written.contains("RE[-64.000:r]"));
    assert!(converted("in.ggf", &ggf, "out.pgn --game 2").contains("[Result \"0-1\"]"));
}

#[test]
fn a_position_keeps_its_values_and_its_side_to_move() {
    let obf = "---------------------------OX------XXX-------------------------- O; D6:+0; F4:-6;\n";
    assert_eq!(converted("in.obf", obf, "out.obf"), obf);
    let pgn = converted("in.obf", obf, "out.pgn");
    assert!(pgn.contains("[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]"), "{pgn}");
    assert!(obf.starts_with(converted("in.pgn", &pgn, "out.obf").trim_end()));
    assert!(obf.starts_with(converted("in.txt", DRAW, "out.obf --after 1").trim_end()));
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_written() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("in.txt", format!("f5d6a1\n{DRAW}")).run("convert in.txt out.txt");
    assert_eq!(run.stdout, "Wrote 1 game to out.txt, and left out 1 bad game.\n");
    assert!(run.failure(1).contains("in.txt:1: game 1: move 3, a1, is illegal"));
    assert_eq!(sandbox.read("out.txt"), format!("{DRAW}\n"));
}
