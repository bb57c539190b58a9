//! The review. Its boards are so small that all values are exact, whatever the weights.

use ratatui::crossterm::event::KeyCode;

use super::driver::Driver;

/// Before the worst move of a game of 4x4.
fn at_the_worst_move() -> Driver {
    let pattern = "starts.standard.pattern='''\n.WB.\n.WBB\nWWWW\n.B..'''";
    let mut driver = Driver::new("4x4", &[pattern], &["Ada", "Ben"], "");
    while !driver.text().contains("Game over") {
        driver.key(KeyCode::Tab).key(KeyCode::Enter).control('f');
    }
    driver.key(KeyCode::Enter).wait().key(KeyCode::Tab).wait();
    driver
}

#[test]
fn a_review_stops_before_a_mistake_with_every_value_on_the_board() {
    let mut driver = at_the_worst_move();
    driver.snapshot("review").key(KeyCode::Home).types(">").shows("a4 is best");
    driver.types(">").shows("No further mistake").key(KeyCode::End).types("<").shows("a4 is best");
}

#[test]
fn a_side_line_is_clicked_typed_or_picked_and_leads_back_to_the_game() {
    let mut driver = at_the_worst_move();
    let fork = driver.text();
    driver.click("a1").shows("a1 is taken").click("a4").wait().shows("Side line after move 4: a4");
    driver.key(KeyCode::Right).wait().shows("move 4: a4 ").key(KeyCode::Esc);
    assert_eq!(driver.text(), fork);
    driver.types("A4\n").shows("Side line").key(KeyCode::Left);
    driver.key(KeyCode::Down).shows("a4: +6 (exact)").key(KeyCode::Enter).shows("Side line");
    driver.click_text("Back to the game").click("a2").shows("5 of 6: Ada (B) played a2");
}

#[test]
fn play_goes_on_from_a_review_against_a_chosen_opponent_and_the_review_is_kept() {
    let mut driver = at_the_worst_move();
    let fork = driver.text();
    driver.types("p").shows("Play Black (B) against").key(KeyCode::Esc);
    assert_eq!(driver.text(), fork);
    driver.types("p").click_text("computer:3").shows("W  computer:3").click("a4").wait();
    driver.shows("5. B a4").key(KeyCode::Esc).click_text("Back to the Last Review");
    assert_eq!(driver.text(), fork);
    driver.key(KeyCode::End).types("p").shows("The game is over here.");
}

#[test]
fn a_value_is_shortened_to_fit_its_square() {
    let mut driver = Driver::new("4x4", &["score.komi.W=0.5"], &["Ada", "Ben"], "b1");
    driver.control('r').key(KeyCode::End).wait().shows("+10½!").shows("-13½");
    driver.resize(50, 16).shows("1 10½[B] --");
}
