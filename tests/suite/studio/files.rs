//! The variant's file: no edit is lost, wherever it is made.

use std::fs;

use serde_json::{Value, json};

use super::{Studio, string};
use crate::common::Sandbox;

const BASE: &str = "name = 'Mine'\n\n[board]\nsize = 8\n\n[flip]\nchain = false\n";

fn with_file() -> (Sandbox, Studio) {
    let sandbox = Sandbox::new();
    let studio = Studio::start(sandbox.write("mine.toml", BASE), "mine");
    (sandbox, studio)
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(".")).unwrap();
    let mut names: Vec<String> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_edit_in_both_places_loses_neither() {
    let (sandbox, studio) = with_file();
    let (ours, theirs) = (BASE.replace("false", "true"), BASE.replace("Mine", "Yours"));
    sandbox.write("mine.toml", &theirs);
    let refused = studio.ask(json!({"op": "save", "base": BASE, "text": ours}));
    assert_eq!((&refused["saved"], &refused["disk"]["text"]), (&json!(false), &json!(theirs)));
    assert_eq!(sandbox.read("mine.toml"), theirs);
    let merged = studio.ask(json!({"op": "merge", "base": BASE, "text": ours, "disk": theirs}));
    assert_eq!(merged["clashes"], false);
    assert_eq!(
        studio.ask(json!({"op": "save", "base": theirs, "text": merged["text"]}))["saved"],
        true
    );
    assert_eq!(sandbox.read("mine.toml"), ours.replace("Mine", "Yours"));
    let [ours, theirs] = ["6", "10"].map(|size| BASE.replace('8', size));
    let clash = studio.ask(json!({"op": "merge", "base": BASE, "text": ours, "disk": theirs}));
    let both = "<<<<<<< in the studio\nsize = 6\n=======\nsize = 10\n>>>>>>> in the file\n";
    assert_eq!(clash, json!({"clashes": true, "text": BASE.replace("size = 8\n", both)}));
}

#[test]
fn unsaved_work_outlives_the_server_and_a_later_edit_of_the_file() {
    let (sandbox, studio) = with_file();
    let draft = BASE.replace("false", "tru");
    studio.ask(json!({"op": "draft", "base": BASE, "text": draft}));
    drop(studio);
    // The form in which a released version leaves it.
    assert_eq!(
        sandbox.read(".mine.toml.recovery"),
        json!({"base": BASE, "text": draft}).to_string()
    );
    let studio =
        Studio::start(sandbox.write("mine.toml", BASE.replace("Mine", "Yours")), "mine.toml");
    let file = studio.ask(json!({"op": "file"}));
    assert_eq!(file["recovered"], draft.replace("Mine", "Yours"));
    studio.ask(json!({"op": "save", "base": file["disk"]["text"], "text": file["recovered"]}));
    assert_eq!(studio.ask(json!({"op": "file"}))["recovered"], Value::Null);
    assert_eq!(names(&sandbox), ["mine.toml"]);
}

#[test]
fn the_text_of_a_deleted_file_is_kept_and_a_draft_goes_only_to_its_own_file() {
    let (sandbox, studio) = with_file();
    let draft = |path: &str| json!({"op": "draft", "path": path, "base": BASE, "text": BASE});
    fs::remove_file(sandbox.path("mine.toml")).unwrap();
    studio.ask(draft("mine.toml"));
    assert_eq!(studio.ask(json!({"op": "file"}))["recovered"], BASE);
    studio.ask(json!({"op": "create", "from": "torus", "name": "ring"}));
    assert!(studio.error(draft("mine.toml")).contains("has opened ring.toml"));
    let accept = json!({"op": "accept", "path": "mine.toml", "text": BASE});
    assert!(studio.error(accept).contains("has opened ring.toml"));
    assert_eq!(names(&sandbox), [".mine.toml.recovery", "ring.toml"]);
}

#[cfg(unix)]
#[test]
fn the_recovery_copy_follows_no_link() {
    let (sandbox, studio) = with_file();
    std::os::unix::fs::symlink("elsewhere", sandbox.path(".mine.toml.recovery")).unwrap();
    studio.ask(json!({"op": "draft", "base": BASE, "text": "# new"}));
    assert_eq!(names(&sandbox), [".mine.toml.recovery", "mine.toml"]);
    assert_eq!(studio.ask(json!({"op": "file"}))["recovered"], "# new");
}

#[test]
fn a_save_elsewhere_is_noticed_in_the_file_and_in_its_parent() {
    let (sandbox, studio) = with_file();
    let mut disk = studio.ask(json!({"op": "file"}))["disk"].take();
    sandbox.write("base.toml", BASE);
    for (name, text) in [("mine.toml", "extends = 'base'\n"), ("base.toml", "board.size = 6\n")] {
        let mut waiting = studio.lines(json!({"op": "watch", "stamp": disk["stamp"]}));
        // As editors save: a new file takes the place of the old.
        fs::rename(sandbox.write("new", text).path("new"), sandbox.path(name)).unwrap();
        disk = waiting.next().unwrap()["ok"].take();
        assert_eq!(disk["text"], "extends = 'base'\n");
    }
    assert_eq!(
        studio.ask(json!({"op": "inspect", "text": disk["text"]}))["variant"]["board"]["width"],
        6
    );
}

#[test]
fn a_save_keeps_line_ends_and_never_letters_that_it_could_not_read() {
    let (sandbox, studio) = with_file();
    sandbox.write("mine.toml", format!("\u{feff}{}", BASE.replace('\n', "\r\n")));
    assert_eq!(studio.ask(json!({"op": "file"}))["disk"]["text"], BASE);
    studio.ask(json!({"op": "save", "base": BASE, "text": "# new\nboard.size = 4\n"}));
    assert_eq!(sandbox.read("mine.toml"), "# new\r\nboard.size = 4\r\n");
    sandbox.write("mine.toml", b"name = 'Caf\xe9'\n");
    let base = string(&studio.ask(json!({"op": "file"}))["disk"]["text"]);
    assert!(
        studio
            .error(json!({"op": "save", "base": base, "text": base.clone() + "#"}))
            .contains("not UTF-8")
    );
}

#[test]
fn starting_from_the_gallery_writes_what_new_does_and_nowhere_else() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    let studio = Studio::start(&sandbox, "");
    assert!(studio.error(json!({"op": "save", "base": "", "text": BASE})).contains("no file yet"));
    for name in ["../out", "/tmp/out", "a/b", ".hidden", ""] {
        assert!(
            studio
                .error(json!({"op": "create", "from": "torus", "name": name}))
                .contains("letters")
        );
    }
    let create = json!({"op": "create", "from": "torus", "name": "ring"});
    assert_eq!(studio.ask(create.clone())["path"], "ring.toml");
    other.run("new ring.toml --from torus").success();
    assert_eq!(sandbox.read("ring.toml"), other.read("ring.toml"));
    assert!(studio.error(create).contains("already exists"));
    assert_eq!(names(&sandbox), ["ring.toml"]);
}
