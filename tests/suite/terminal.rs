//! Both interfaces, end to end in a real pseudo-terminal.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

use crate::common::Sandbox;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn open(sandbox: &Sandbox, arguments: &str) -> Terminal {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_flipwright"));
        command.args(arguments.split_whitespace());
        command.cwd(sandbox.path(""));
        command.env_clear();
        command.env("HOME", sandbox.home());
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Terminal { child, keyboard, output, parser: Parser::default(), _master: pair.master }
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Screen) -> bool) -> &mut Terminal {
        while !holds(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen stays at:\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    fn types(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Reports the mouse on a square of an 8x8 board at 80x24: button 0 clicks, 35 only moves.
    fn mouse(&mut self, button: u8, square: &str) -> &mut Terminal {
        let square: flipwright::Square = square.parse().unwrap();
        self.types(&format!("\x1b[<{button};{};{}M", 4 + 4 * square.column(), 4 + 2 * square.row()))
    }

    /// The exit status, once the terminal is as it was found.
    #[track_caller]
    fn restored(&mut self) -> u32 {
        self.shows("play --resume");
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_game_is_played_with_the_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play othello --tui");
    terminal.shows("Start a New Game").types("\r\rAda\rBen\r").shows("Ada (B)>");
    terminal.mouse(35, "d3").shows(">W<");
    for square in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"] {
        terminal.mouse(0, square).shows(&format!("played {square}"));
    }
    terminal.shows("Ada wins, 64 to 0.").types("\r").shows("Worst moves").types("q\x1a");
    assert_eq!(terminal.shows("Took back").types("\x11").restored(), 0);
    assert!(sandbox.run("play --resume").success().contains("Ben (W) played e3"));
}

#[test]
fn the_terminal_is_given_back_on_sigterm() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play 6x6 --tui --player Ada --player Ben");
    let id = terminal.shows("Ada (B)>").child.process_id().unwrap();
    assert_ne!(terminal.parser.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    assert!(Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap().success());
    assert_eq!(terminal.restored(), 130);
}

#[test]
fn a_record_is_stepped_through() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.write("game.txt", "f5d6c3"), "replay game.txt --tui");
    terminal.shows("0 of 3").types("\x1b[C\x1b[C").shows("2 of 3: White (W) played d6").types("q");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn the_dialogue_edits_lines_keeps_what_is_typed_ahead_and_survives_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play othello");
    terminal.shows("Choose 1-3:").types("1\rAda\rBen\r").shows("Ada (B)>");
    terminal.types("5\x1b[Df\r").shows("Ada (B) played f5").shows("Ben (W)>");
    assert_eq!(terminal.types("\x03").restored(), 130);
}

#[test]
fn ctrl_c_while_the_computer_thinks_says_how_to_resume() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play othello --player Ada --player computer:600s");
    terminal.shows("Ada (B)>").types("f5\r").shows("is thinking.");
    assert_eq!(terminal.types("\x03").restored(), 130);
}
