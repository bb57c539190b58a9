//! The French federation's 2,010 games of 2025, and its endgame problems.

use serde_json::Value;

use crate::common::{Sandbox, project_path};
use crate::replay::games;

fn data(name: &str) -> String {
    let path = project_path("../shared/data").join(name);
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

fn replay(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    let run = sandbox.run(&format!("replay {file} --json"));
    assert_eq!((run.status, &*run.stderr), (0, ""), "{file}");
    games(&run)
}

fn assert_same(one: &[Value], other: &[Value], fields: &[&str]) {
    assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(other) {
        fields.iter().for_each(|field| assert_eq!(one[field], other[field], "{field} of {one}"));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn both_files_replay_to_their_recorded_scores() {
    let [pgn, wthor] =
        ["WTH_2025.pgn", "WTH_2025.wtb"].map(|it| replay(&Sandbox::new(), &data(it)));
    assert_same(&pgn, &wthor, &["moves", "score", "result", "players", "date"]);
    for game in &pgn {
        assert_eq!(game["result"], format!("{}-{}", game["score"]["B"], game["score"]["W"]));
    }
    let having = |field: &str, text: &str| {
        pgn.iter().filter(|it| it[field].to_string().contains(text)).count()
    };
    assert_eq!(
        [having("over", "true"), having("moves", "pass"), having("board", ".")],
        [2010, 1279, 130]
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_game_survives_every_format() {
    let sandbox = Sandbox::new();
    let original = replay(&sandbox, &data("WTH_2025.wtb"));
    let fields = ["board", "score", "moves", "players", "event", "date", "result"];
    for (format, kept) in [("obf", 2), ("txt", 3), ("ggf", 7), ("sgf", 5), ("pgn", 7)] {
        sandbox.run(&format!("convert {} there.{format}", data("WTH_2025.wtb"))).success();
        sandbox.run(&format!("convert there.{format} {format}.pgn")).success();
        assert_same(&original, &replay(&sandbox, &format!("{format}.pgn")), &fields[..kept]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_endgame_problems_are_written_back_as_they_were() {
    for name in ["fforum-1-19.obf", "fforum-40-59.obf"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("convert {} out.obf", data(name))).success();
        let original = std::fs::read_to_string(project_path("../shared/data").join(name)).unwrap();
        assert_eq!(sandbox.read("out.obf").trim_end(), original.trim_end());
    }
}
