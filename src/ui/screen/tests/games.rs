//! All that can be done on the screen.

use std::fs;

use ratatui::crossterm::event::KeyCode;

use super::driver::Driver;

const BLACK_IS_STUCK: &str = "f5 f6 d3 g5 h5 h4 f7 h6";

#[test]
fn a_new_game_is_picked_from_previews() {
    let mut driver = Driver::new("othello", &[], &[], "");
    driver.click_text("Start a New Game").types("oct").snapshot("variants");
    driver
        .key(KeyCode::PageUp)
        .key(KeyCode::PageUp)
        .click_text("default")
        .key(KeyCode::Down)
        .shows("An offset starting position")
        .key(KeyCode::Enter);
    driver.types("Ada\nAda\n").shows("The name Ada is taken").click_text("computer:2");
    driver.shows("computer:2").click("c2").shows("Ada (B) played c2 and flipped c3.");
}

#[test]
fn a_move_is_clicked_typed_or_pointed_at() {
    let mut driver = Driver::duel("othello", "");
    driver.click("a1").shows("a1 flips nothing").click("f5").types("F 6\n").shows("2. W f6");
    driver.key(KeyCode::Tab).shows("d3 flips 1 disc").key(KeyCode::Left).key(KeyCode::Down);
    driver.key(KeyCode::Enter).shows("3. B c4");
    driver.click_text("Undo").shows("Took back 1 move.").control('y').shows("3. B c4");
}

#[test]
fn a_stuck_player_forfeits_and_another_concedes() {
    let mut driver = Driver::duel("othello", BLACK_IS_STUCK);
    driver.wait().shows("Ada (B) has no legal move.").control('f').shows("9. B pass");
    driver.control('f').shows("you cannot forfeit").control('x').types("n").shows("Ben (W)>");
    driver.control('x').click_text("Yes").shows("Ben concedes. Ada wins.");
    assert!(!driver.app.has_kept_game());
}

#[test]
fn the_screen_answers_while_the_computer_thinks() {
    let mut driver = Driver::new("16x16", &[], &["Ada", "computer:600s"], "");
    driver.key(KeyCode::Tab).key(KeyCode::Enter).shows("is thinking...");
    driver.control('l').shows("16 squares wide").key(KeyCode::Esc).control('z').shows("Ada (B)>");
}

#[test]
fn the_computer_replies_and_gives_a_hint() {
    let mut driver = Driver::new("4x4", &[], &["Ada", "computer:1"], "");
    driver.click("b1").wait().shows("computer:1 (W) played").control('t').wait().shows("Hint: ");
    driver.key(KeyCode::Enter).shows("3. B ");
}

#[test]
fn a_game_is_saved_exported_loaded_and_resumed() {
    let mut driver = Driver::duel("default", "d3");
    let [save, record] = ["a.txt", "a.pgn"].map(|name| driver.path(name).display().to_string());
    fs::write(&save, "notes").unwrap();
    driver.control('s').types(&format!("{save}\n")).shows("it?").types("n");
    assert_eq!(fs::read_to_string(&save).unwrap(), "notes");
    driver.types(&format!("save {save}\ny")).shows("Saved to").click("c3");
    driver.control('e').types(&format!("{record}\n"));
    assert!(fs::read_to_string(&record).unwrap().to_lowercase().contains("d3 c3"));
    driver
        .key(KeyCode::Esc)
        .click_text("Load a Game")
        .types(&format!("{save}\n"))
        .shows("Ben (W)>");
    driver.key(KeyCode::Esc).click_text("Resume").click_text("Ada against Ben").shows("2. W c3");
}

#[test]
fn a_save_with_one_name_for_both_asks_whose_turn_it_is() {
    let mut driver = Driver::new("default", &[], &[], "");
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/saves/bad-same-names.txt");
    driver.click_text("Load a Game").types("nowhere.txt\n").shows("Cannot load nowhere.txt");
    driver
        .shows("> nowhere.txt")
        .control('u')
        .types(&format!("{save}\n"))
        .click_text("Sam (W)")
        .shows("Sam (W)>");
}

#[test]
fn a_changed_file_shows_its_errors_and_then_replays_the_legal_moves() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("mine.toml");
    let write = |more: &str| fs::write(&file, format!("extends = \"othello\"\n{more}")).unwrap();
    write("");
    let mut driver = Driver::duel(file.to_str().unwrap(), "f5 f6 e6");
    write("[flip]\ndirectons = \"orthogonal\"");
    driver.wait().shows("did you mean `directions`?");
    write("[flip]\ndirections = \"orthogonal\"");
    driver.wait().shows("Reload").types("y").shows("Of the 3 moves so far, 1 can still be played");
    driver.click("f6").shows("f6 flips nothing");
}

#[test]
fn the_menu_is_titled_after_the_game_and_discards_an_unfinished_one() {
    let mut driver = Driver::duel("4x4", "");
    driver.control('n').types("torus\n").types("menu\n").shows("Flipwright: Torus");
    driver.click_text("Resume").shows("Ada against Ben").key(KeyCode::Delete).types("n");
    driver.shows("Ada against Ben").click_text("Discard").types("y").shows("Load a Game");
    assert!(!driver.text().contains("Resume"));
}
