//! Our computer as an engine.

use std::io::{self, Read, Write};
use std::time::Duration;

use super::protocol::{self, Command, MOST_MESSAGE_BYTES, Reply};
use crate::engine::{Dice, IllegalMove, Move, Piece, Seat, State};
use crate::render::{Diagram, status_line};
use crate::search::{Bot, Brain, Effort};
use crate::support::lines::Lines;
use crate::support::stop::Stop;

const SYNTAX_ERROR: &str = "syntax error";

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "set_game",
    "list_games",
];

pub(crate) struct Server {
    start: State,
    state: State,
    /// The position before each move that can be undone.
    history: Vec<State>,
    bot: Bot,
    brain: Brain,
    seed: u64,
    /// What the controller's clock leaves for the next move.
    allowance: Option<Duration>,
}

impl Server {
    pub(crate) fn new(start: State, bot: Bot, brain: Brain, seed: u64) -> Server {
        let (state, history) = (start.clone(), Vec::new());
        Server { start, state, history, bot, brain, seed, allowance: None }
    }

    /// Answers commands until `quit` or the end of the input.
    pub(crate) fn serve(&mut self, input: impl Read, mut out: impl Write) -> io::Result<()> {
        let mut lines = Lines::of_dialogue(input, MOST_MESSAGE_BYTES);
        while let Some(line) = lines.next_line()? {
            let Some(command) = Command::parse(&line) else { continue };
            lines.renew();
            let arguments: Vec<&str> = command.arguments.iter().map(String::as_str).collect();
            protocol::write_reply(&mut out, &command.id, &self.answer(&command.name, &arguments))?;
            if command.name == "quit" {
                break;
            }
        }
        Ok(())
    }

    fn answer(&mut self, name: &str, arguments: &[&str]) -> Reply {
        let done = |()| String::new();
        match (name, arguments) {
            ("protocol_version", _) => Ok("2".to_owned()),
            ("name", _) => Ok("Flipwright".to_owned()),
            ("version", _) => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ("known_command", [asked]) => Ok(COMMANDS.contains(asked).to_string()),
            ("list_commands", _) => Ok(COMMANDS.join("\n")),
            ("list_games", _) => Ok("Othello".to_owned()),
            ("set_game", ["othello" | "reversi"]) | ("quit", _) => Ok(String::new()),
            ("set_game", [_, ..]) => Err("unsupported game".to_owned()),
            ("boardsize", [size]) => self.check_size(argument(size)?).map(done),
            ("clear_board", _) => {
                (self.state, self.history) = (self.start.clone(), Vec::new());
                Ok(String::new())
            }
            // Komi is a rule, so the variant says what it is. The protocol forbids a refusal.
            ("komi", [komi]) => argument::<f64>(komi).map(|_| String::new()),
            ("play", [colour, played]) => {
                self.play(self.seat(colour)?, argument(played)?).map(done)
            }
            ("genmove", [colour]) => {
                let chosen = self.choose(self.seat(colour)?)?;
                self.play(self.seat(colour)?, chosen).map(|()| chosen.to_string())
            }
            ("reg_genmove", [colour]) => Ok(self.choose(self.seat(colour)?)?.to_string()),
            ("undo", _) => {
                self.state = self.history.pop().ok_or("cannot undo")?;
                Ok(String::new())
            }
            // The time that is left comes before each move.
            ("time_settings", [_, _, _]) => {
                self.allowance = None;
                Ok(String::new())
            }
            ("time_left", [_, seconds, moves]) => {
                self.allowance = self.share_of(argument(seconds)?, argument(moves)?);
                Ok(String::new())
            }
            ("final_score", _) => self.final_score().ok_or_else(|| "cannot score".to_owned()),
            ("showboard", _) => {
                Ok(format!("{}\n{}", status_line(&self.state), Diagram::of(&self.state)))
            }
            _ if COMMANDS.contains(&name) => Err(SYNTAX_ERROR.to_owned()),
            _ => Err("unknown command".to_owned()),
        }
    }

    fn seat(&self, colour: &str) -> Result<Seat, String> {
        protocol::seat(self.state.rules(), colour).ok_or_else(|| SYNTAX_ERROR.to_owned())
    }

    fn check_size(&self, size: usize) -> Result<(), String> {
        let rules = self.state.rules();
        let fits = size == rules.width().max(rules.height());
        fits.then_some(()).ok_or_else(|| "unacceptable size".to_owned())
    }

    /// The position on `seat`'s turn. Some controllers send forced passes and some do not.
    fn turn_of(&self, seat: Seat) -> Result<State, String> {
        let mut state = self.state.clone();
        while let Some(mover) = state.to_move().filter(|&mover| mover != seat) {
            let refusal =
                |_| format!("it is {}'s turn", protocol::colour(self.state.rules(), mover));
            state.play(Move::Pass).map_err(refusal)?;
        }
        Ok(state)
    }

    fn play(&mut self, seat: Seat, attempt: Move) -> Result<(), String> {
        // The protocol fixes this text.
        let illegal = || "illegal move".to_owned();
        let mut next = self.turn_of(seat).map_err(|_| illegal())?;
        match next.play(attempt) {
            Ok(_) => self.history.push(std::mem::replace(&mut self.state, next)),
            // Controllers that were made for Go end a game with two passes.
            Err(IllegalMove::GameOver) if attempt == Move::Pass => {}
            Err(_) => return Err(illegal()),
        }
        Ok(())
    }

    fn choose(&self, seat: Seat) -> Result<Move, String> {
        let state = self.turn_of(seat)?;
        if state.is_over() {
            return Ok(Move::Pass);
        }
        let mut bot = self.bot;
        if let Bot::Computer { effort: Effort::Time(time), .. } = &mut bot {
            *time = self.allowance.map_or(*time, |allowance| allowance.min(*time));
        }
        let empty = state.squares_with(Piece::Empty).count();
        let seed = Dice::for_job(self.seed, empty as u64).seed();
        Ok(self.brain.choose(&state, bot, seed, &Stop::default()))
    }

    /// One move's share of a time that must last for `moves`, or with 0 for the game.
    fn share_of(&self, seconds: f64, moves: u32) -> Option<Duration> {
        let ours = self.state.squares_with(Piece::Empty).count() / self.state.rules().seats().len();
        let moves = if moves == 0 { ours as f64 } else { f64::from(moves) };
        Duration::try_from_secs_f64(seconds.max(0.0) / (moves + 1.0)).ok()
    }

    /// `B+4`, `W+0.5` or `0`.
    fn final_score(&self) -> Option<String> {
        let (state, rules) = (&self.state, self.state.rules());
        let [winner] = state.winners()[..] else { return state.is_over().then(|| "0".to_owned()) };
        let gap =
            |&seat: &Seat| (f64::from(state.score(winner)) - f64::from(state.score(seat))).abs();
        let lead =
            rules.seats().iter().filter(|&&seat| seat != winner).map(gap).reduce(f64::min)?;
        Some(format!("{}+{lead}", protocol::colour(rules, winner)[..1].to_uppercase()))
    }
}

fn argument<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| SYNTAX_ERROR.to_owned())
}
