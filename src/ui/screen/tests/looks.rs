//! How the screen looks, for boards and windows of every shape.

use ratatui::crossterm::event::{Event, KeyCode, MouseEventKind};

use super::driver::{Driver, click, mouse};
use crate::engine::Dice;

#[test]
fn a_game_fits_80_by_24_and_hovering_shows_the_flips() {
    Driver::duel("default", "d3 c3 b3 d2").hover("c4").snapshot("game");
}

#[test]
fn the_board_grows_with_the_window() {
    let mut driver = Driver::duel("6x6", "c2");
    driver.has_colour = true;
    driver.resize(100, 32).snapshot("large");
}

#[test]
fn sixteen_by_sixteen_fits_80_by_24_in_a_preview_a_game_and_a_review() {
    let is_whole = |driver: &mut Driver| {
        driver.text().contains("o  p") && !driver.text().contains(['◀', '▶', '▲', '▼'])
    };
    assert!(is_whole(&mut Driver::new("16x16", &[], &[], "")));
    let mut driver = Driver::duel("16x16", "");
    assert!(is_whole(&mut driver) && is_whole(driver.control('r')));
}

#[test]
fn a_disc_of_two_lines_loses_only_its_corners() {
    let mut driver = Driver::duel("othello", "");
    driver.has_colour = true;
    driver.resize(100, 32).shows("│▟   ▙│▟   ▙│").shows("│▜ W ▛│▜ B ▛│");
}

#[test]
fn a_hex_board_is_a_hexagon() {
    Driver::duel("macbeth", "").click("g4").snapshot("hex");
}

#[test]
fn the_largest_board_scrolls_under_its_coordinates() {
    let mut driver = Driver::new("rolit", &["board.size=26"], &["A", "B", "C", "D"], "");
    driver.snapshot("scrolled");
    assert_eq!(driver.find_square("z26".parse().unwrap()), None);
    driver.types("z26").click("z26").shows("z26 flips nothing");
    for _ in 0..30 {
        driver.send(mouse(MouseEventKind::ScrollUp, (5, 5)));
    }
    driver.click("z1").shows("z1 flips nothing");
}

#[test]
fn a_long_message_leaves_the_board_where_it_is() {
    let mut driver = Driver::duel("othello", "");
    let before = driver.find_square("d3".parse().unwrap());
    driver.types(&format!("save /{}/x\n", "no".repeat(100))).shows("no such folder");
    assert_eq!(driver.find_square("d3".parse().unwrap()), before);
}

#[test]
fn escape_codes_in_a_name_stay_text() {
    Driver::new("4x4", &[], &["\u{1b}[2J", "Ben"], "").shows("\\u{1b}[2J (B)>");
}

#[test]
fn no_input_and_no_window_size_makes_it_panic() {
    use KeyCode::*;
    let keys = [
        Enter,
        Enter,
        Esc,
        Tab,
        BackTab,
        Up,
        Down,
        Left,
        Right,
        End,
        Home,
        PageDown,
        Char('y'),
        Char('p'),
        Char('?'),
    ];
    let games: [(&str, &[&str]); 4] = [
        ("4x4", &[]),
        ("macbeth", &[]),
        ("rolit", &["board.size=26"]),
        ("othello", &["board.size=1", "starts.standard.pattern=''"]),
    ];
    let mut dice = Dice::new(7);
    for (variant, sets) in games {
        let mut driver = Driver::new(variant, sets, &["Ada", "random"], "");
        driver.has_colour = true;
        for _ in 0..250 {
            let at = (dice.below(110) as u16, dice.below(40) as u16);
            match dice.below(10) {
                0 => driver.resize(at.0, at.1).resize(50 + at.0, 16 + at.1),
                1 => driver.control(dice.pick(&['z', 'y', 'f', 'x', 'l', 'r', 'n']).unwrap()),
                2 | 3 => driver.send(click(at)),
                4 => driver.send(mouse(MouseEventKind::Moved, at)),
                _ => driver.send(Event::Key(dice.pick(&keys).unwrap().into())),
            };
            // A file's name is never completed, so that nothing is written.
            if driver.text().contains("Esc Cancel") {
                driver.key(Esc);
            }
        }
        driver.key(Esc).resize(80, 24).shows("Flipwright: ");
    }
}
