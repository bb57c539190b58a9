//! A screen with no terminal behind it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use tempfile::TempDir;

use crate::engine::{Move, Square};
use crate::game::{Player, Unfinished};
use crate::ui::screen::app::App;
use crate::ui::screen::input::{Clickable, Input};
use crate::ui::{Beginning, GameSetup};
use crate::variant;

pub(super) struct Driver {
    pub(super) app: App,
    terminal: Terminal<TestBackend>,
    folder: TempDir,
    pub(super) has_colour: bool,
}

impl Driver {
    /// At the menu if there are no players, else in a game after `moves`.
    pub(super) fn new(variant: &str, sets: &[&str], players: &[&str], moves: &str) -> Driver {
        let folder = TempDir::new().unwrap();
        let sets: Vec<String> = sets.iter().map(|set| set.to_string()).collect();
        let rules = variant::load(variant, &sets).unwrap();
        let setup = GameSetup {
            variant: variant.to_owned(),
            sets,
            players: players.iter().map(|name| Player::new(name).unwrap()).collect(),
            start: players.first().and(rules.starts().next()).map(str::to_owned),
            moves: Move::parse_list(moves).unwrap(),

            openings: None,
            seed: 1,
            unfinished: Unfinished::at(Some(folder.path().join("unfinished"))),
            rules: rules.clone(),
        };
        let beginning = if players.is_empty() { Beginning::Menu } else { Beginning::NewGame };
        let app = App::new(setup, beginning, Duration::ZERO);
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut driver = Driver { app, terminal, folder, has_colour: false };
        driver.draw();
        driver
    }

    pub(super) fn duel(variant: &str, moves: &str) -> Driver {
        Driver::new(variant, &[], &["Ada", "Ben"], moves)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame, self.has_colour)).unwrap();
    }

    /// Lets the computer finish, and a changed file be noticed.
    pub(super) fn wait(&mut self) -> &mut Driver {
        let began = Instant::now();
        while self.app.tick() || self.app.is_busy() {
            assert!(began.elapsed() < Duration::from_secs(300), "the computer never finished");
            std::thread::sleep(Duration::from_millis(1));
        }
        self.draw();
        self
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Driver {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Driver {
        if let Some(input) = self.app.translate(&event) {
            self.app.handle(input);
        }
        self.draw();
        self
    }

    pub(super) fn key(&mut self, code: KeyCode) -> &mut Driver {
        self.send(Event::Key(code.into()))
    }

    pub(super) fn control(&mut self, letter: char) -> &mut Driver {
        self.send(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)))
    }

    /// Types text, in which a line break is Enter.
    pub(super) fn types(&mut self, text: &str) -> &mut Driver {
        let code = |it| if it == '\n' { KeyCode::Enter } else { KeyCode::Char(it) };
        text.chars().fold(self, |driver, character| driver.key(code(character)))
    }

    pub(super) fn hover(&mut self, square: &str) -> &mut Driver {
        let at = self.find_square(square.parse().unwrap()).expect("the square is in sight");
        self.send(mouse(MouseEventKind::Moved, at))
    }

    pub(super) fn click(&mut self, square: &str) -> &mut Driver {
        let at = self.find_square(square.parse().unwrap()).expect("the square is in sight");
        self.send(click(at))
    }

    pub(super) fn click_text(&mut self, text: &str) -> &mut Driver {
        let screen = self.text();
        let place = |(row, line): (usize, &str)| {
            Some((line[..line.find(text)?].chars().count() as u16, row as u16))
        };
        self.send(click(screen.lines().enumerate().find_map(place).expect(&screen)))
    }

    pub(super) fn find_square(&self, square: Square) -> Option<(u16, u16)> {
        let mut spots = self.terminal.backend().buffer().area.positions().map(|at| (at.x, at.y));
        spots.find(|&at| {
            self.app.translate(&click(at)) == Some(Input::Click(Clickable::Square(square)))
        })
    }

    pub(super) fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(buffer.area.width.max(1).into()).map(line).collect()
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Driver {
        assert!(self.text().contains(text), "{text:?} is not on the screen:\n{}", self.text());
        self
    }

    pub(super) fn snapshot(&mut self, name: &str) -> &mut Driver {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(format!("screen_{name}"), self.text()));
        self
    }
}

pub(super) fn click(at: (u16, u16)) -> Event {
    mouse(MouseEventKind::Down(MouseButton::Left), at)
}

pub(super) fn mouse(kind: MouseEventKind, (column, row): (u16, u16)) -> Event {
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}
