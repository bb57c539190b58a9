//! The shared file, as far as it can be judged without a browser.

use std::fs;

use serde_json::{Value, json};

use super::{Studio, string};
use crate::common::{Sandbox, project_path};

fn data(html: &str) -> Value {
    let (_, rest) = html.split_once("id=\"shared\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_module_names_no_machine() {
    let module = fs::read(project_path("src/studio/module/flipwright.wasm")).unwrap();
    let text = String::from_utf8_lossy(&module);
    for trace in ["/home/", "/root/", "/Users/", "/tmp/", ".cargo", "/registry/", ":\\Users"] {
        assert!(!text.contains(trace), "{trace}");
    }
}

#[test]
fn a_shared_file_is_whole_and_under_five_megabytes_with_its_weights_and_notices() {
    let sandbox = Sandbox::new();
    for id in ["default", "othello"] {
        assert!(
            sandbox
                .run(&format!("share {id} --out game.html"))
                .success()
                .contains("shipped weights")
        );
        let html = sandbox.read("game.html");
        assert!(html.len() < 5_000_000 && data(&html)["weights"]["areShipped"] == true, "{id}");
        assert!(!html.contains(" src=\"") && !html.contains("rel=\"stylesheet\""));
    }
    let notices = string(&data(&sandbox.read("game.html"))["notices"]);
    for part in [" toml 1.", "Rust's standard library", "Copyright (c)", "Permission is hereby"] {
        assert!(notices.contains(part), "{part}");
    }
}

#[test]
fn an_authors_text_stays_text_without_comments_and_the_button_gives_the_same_file() {
    let sandbox = Sandbox::new();
    let text = "name = '</title><script>alert(1)</script>' # secret\nabout = '<!-- </script>'\nboard.size = 6\n";
    sandbox.write("mine.toml", text).run("share mine.toml --out mine.html").success();
    let html = sandbox.read("mine.html");
    assert!(!html.contains("<script>alert") && !html.contains("<!-- </"));
    assert!(
        string(&data(&html)["toml"]).contains("<script>alert(1)") && !html.contains("# secret")
    );
    let shared =
        Studio::start(&sandbox, "mine.toml").ask(json!({"op": "share", "source": {"text": text}}));
    assert!(data(&string(&shared["html"])) == data(&html) && shared["name"] == "mine.html");
}

#[test]
fn the_rules_that_are_shown_need_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "board.size = 6").write("mine.toml", "extends = 'base'");
    for (arguments, line) in [("mine", "width = 6"), ("torus --set flip.max_run=2", "max_run = 2")]
    {
        assert!(
            sandbox
                .run(&format!("share {arguments} --out game.html"))
                .success()
                .contains("Wrote game.html")
        );
        assert!(string(&data(&sandbox.read("game.html"))["toml"]).contains(line));
    }
    assert!(sandbox.run("share mine --out base.toml").failure(2).contains("--force"));
}
