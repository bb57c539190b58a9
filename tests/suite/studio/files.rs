//! The variant's file: no edit is lost, wherever it is made.

use std::fs;

use serde_json::{Value, json};

use super::{Studio, items, string};
use crate::common::{Sandbox, project_path};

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

/// A request of one page to keep or to save its text.
fn work(op: &str, page: &str, text: &str) -> Value {
    json!({"op": op, "page": page, "base": BASE, "text": text})
}

/// The texts of the recovery copies.
fn copies(studio: &Studio) -> Vec<String> {
    let file = studio.ask(json!({"op": "file"}));
    let mut texts: Vec<String> =
        items(&file["copies"]).iter().map(|it| string(&it["text"])).collect();
    texts.sort();
    texts
}

#[test]
fn a_save_replaces_no_edit_that_it_has_not_seen() {
    let (sandbox, studio) = with_file();
    sandbox.write("mine.toml", "# theirs");
    assert_eq!(studio.ask(work("save", "one", "# mine")), false);
    assert_eq!(sandbox.read("mine.toml"), "# theirs");
    for found in [BASE, ""] {
        sandbox.write("mine.toml", found);
        assert_eq!(studio.ask(work("save", "one", "# mine")), true);
        assert_eq!(sandbox.read("mine.toml"), "# mine");
    }
}

#[test]
fn each_page_has_its_own_recovery_copy_and_drops_only_those_that_it_has_seen() {
    let (sandbox, studio) = with_file();
    let second = Studio::start(&sandbox, "mine");
    studio.ask(work("draft", "one", "# a"));
    second.ask(work("draft", "two", "# b"));
    studio.ask(work("draft", "three", "# c"));
    studio.ask(work("draft", "one", "# aa"));
    assert_eq!(copies(&second), ["# aa", "# b", "# c"]);
    second.ask(work("draft", "two", BASE));
    assert_eq!(copies(&studio), ["# aa", "# c"]);
    let mut save = work("save", "three", "# c");
    // The first page has typed on since this one looked.
    save["seen"] = json!(["# a"]);
    studio.ask(save.clone());
    assert_eq!(copies(&studio), ["# aa"]);
    save["seen"] = json!(["# aa"]);
    studio.ask(save);
    assert_eq!(names(&sandbox), ["mine.toml"]);
}

#[test]
fn a_recovery_copy_of_each_format_still_opens() {
    for sample in ["recovery-1.json", "recovery-2.json"] {
        let (sandbox, studio) = with_file();
        sandbox.write(
            ".mine.toml.recovery",
            fs::read(project_path("tests/samples").join(sample)).unwrap(),
        );
        let copy = &studio.ask(json!({"op": "file"}))["copies"][0];
        assert_eq!(copy["base"], BASE);
        assert_eq!(copy["text"], BASE.replace("false", "true # a \"café\" idea"));
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_recovery_copy() {
    use std::os::unix::fs::PermissionsExt;
    let (sandbox, studio) = with_file();
    let copy = sandbox.path(".mine.toml.recovery");
    for text in ["# new", "# over a copy that all could read"] {
        studio.ask(work("draft", "one", text));
        assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        fs::set_permissions(&copy, fs::Permissions::from_mode(0o644)).unwrap();
    }
}

#[test]
fn the_text_of_a_deleted_file_is_kept_and_a_draft_goes_only_to_its_own_file() {
    let (sandbox, studio) = with_file();
    let draft = |path: &str| json!({"op": "draft", "path": path, "base": BASE, "text": BASE});
    fs::remove_file(sandbox.path("mine.toml")).unwrap();
    studio.ask(draft("mine.toml"));
    assert_eq!(copies(&studio), [BASE]);
    studio.ask(json!({"op": "create", "from": "torus", "name": "ring"}));
    assert!(studio.error(draft("mine.toml")).contains("has opened ring.toml"));
    let accept = json!({"op": "accept", "path": "mine.toml", "text": BASE, "stamp": ""});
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
    assert_eq!(copies(&studio), ["# new"]);
}

#[test]
fn a_save_elsewhere_is_noticed_in_the_file_and_in_its_parent() {
    let (sandbox, studio) = with_file();
    let mut disk = Value::Null;
    sandbox.write("base.toml", BASE);
    for (name, text) in [("mine.toml", "extends = 'base'\n"), ("base.toml", "board.size = 6\n")] {
        let before = studio.ask(json!({"op": "file"}));
        let mut waiting = studio.lines(json!({"op": "watch", "stamp": before["stamp"]}));
        sandbox.write(name, text);
        assert_eq!(waiting.next().unwrap(), json!({"ok": null}));
        disk = studio.ask(json!({"op": "file"}));
        assert_eq!(disk["text"], "extends = 'base'\n");
        assert_ne!(disk["parentsStamp"], before["parentsStamp"]);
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
    assert_eq!(studio.ask(json!({"op": "file"}))["text"], BASE);
    studio.ask(json!({"op": "save", "base": BASE, "text": "# new\nboard.size = 4\n"}));
    assert_eq!(sandbox.read("mine.toml"), "# new\r\nboard.size = 4\r\n");
    sandbox.write("mine.toml", b"name = 'Caf\xe9'\n");
    let base = string(&studio.ask(json!({"op": "file"}))["text"]);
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
    let create = json!({"op": "create", "from": "wharf", "name": "ring"});
    assert_eq!(studio.ask(create.clone())["path"], "ring.toml");
    other.run("new ring.toml --from wharf").success();
    assert_eq!(sandbox.read("ring.toml"), other.read("ring.toml"));
    assert!(studio.error(create).contains("already exists"));
    assert_eq!(names(&sandbox), ["ring.toml"]);
}
