//! Moving discs, gravity, the swap and goals on the screen.

use ratatui::crossterm::event::KeyCode;

use super::driver::Driver;

#[test]
fn a_disc_is_moved_by_clicks_by_keys_or_by_typing() {
    let mut driver = Driver::duel("ataxx", "");
    driver.click("a1").shows("Choose where the disc on a1 goes.").shows("<B>");
    driver.key(KeyCode::Esc).shows("Click a square, or a disc").click("a1").click("a1");
    driver.click("a1").click("d4").shows("cannot reach d4").click("c3").shows("1. B a1-c3");
    driver.types("g1\n").shows("<W>").types("e3\n").shows("2. W g1-e3");
    driver.types("c3c5").shows("<B>").types("\n").shows("3. B c3-c5");
    driver.hover("e3").shows("e3 has 15 moves").key(KeyCode::Enter).key(KeyCode::Tab);
    driver.shows("e3-g3").key(KeyCode::Enter).shows("4. W e3-g3");
    driver.control('z').shows("Ben (W) moved e3-g3.");
}

#[test]
fn a_click_drops_a_disc_down_its_column_and_the_row_is_marked() {
    let mut driver = Driver::duel("four-in-a-row", "a6 a5 b6 b5 c6");
    driver.types("c\n").shows("played c5.").click("d1").shows("has 4 in a row").shows("Ada wins.");
    assert_eq!(driver.text().matches('{').count(), 4 + 1, "the row and the key to it");
}

#[test]
fn the_swap_has_a_key_while_it_is_offered_and_survives_a_review() {
    let mut driver = Driver::new("4x4", &["turn.swap=true"], &["Ada", "Ben"], "");
    driver.click("b1").shows("You may type swap").click_text("Swap seats").shows("Ada (W)>");
    driver.shows("Forfeit turn").click("a1").control('r').wait().shows("b1 by Ada (B)");
    driver.key(KeyCode::Right).wait().shows("Ben (W) swaps seats.");
    driver.key(KeyCode::Right).wait().shows("a1 by Ada (W)").types("p");
    driver.click_text("The same players").shows("Ada (W)>");
}

#[test]
fn a_review_does_not_judge_a_dealt_opening() {
    let mut driver = Driver::new("4x4", &["turn.swap=true"], &["Ada", "Ben"], "b1 c1");
    driver.control('r').wait().shows("part of the dealt opening").shows("None found.");
}
