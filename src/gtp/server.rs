//! Our computer as an engine.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::time::Duration;

use super::protocol::{self, END_OPENING, GtpCommand, MOST_MESSAGE_BYTES, Reply};
use crate::engine::{Cause, Dice, Move, Piece, Seat, State, Winner};
use crate::game::History;
use crate::record::{read_moves_from, side_score};
use crate::render::{Diagram, status_line};
use crate::search::{Bot, Effort, Memory, Searcher};
use crate::support::lines::Lines;
use crate::support::stop::Stop;

// The protocol fixes these texts.
const SYNTAX_ERROR: &str = "syntax error";
const ILLEGAL_MOVE: &str = "illegal move";

const COMMANDS: [&str; 20] = [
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
    END_OPENING,
];

pub(crate) struct Server {
    history: History,
    /// How many plies stood before each move that was sent, which may have implied some passes.
    sent: Vec<usize>,
    bot: Bot,
    searcher: Searcher,
    memory: Memory,
    seed: u64,
    /// What the controller's clocks leave for each seat's next move.
    allowances: BTreeMap<Seat, Duration>,
}

impl Server {
    pub(crate) fn new(start: State, bot: Bot, searcher: Searcher, seed: u64) -> Server {
        let (history, (sent, memory, allowances)) = (History::new(start), Default::default());
        Server { history, sent, bot, searcher, memory, seed, allowances }
    }

    fn state(&self) -> &State {
        self.history.state()
    }

    /// Answers commands until `quit` or the end of the input.
    pub(crate) fn serve(&mut self, input: impl Read, mut out: impl Write) -> io::Result<()> {
        let mut lines = Lines::of_dialogue(input, MOST_MESSAGE_BYTES);
        while let Some(line) = lines.next_line()? {
            let Some(command) = GtpCommand::parse(&line) else { continue };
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
                (self.history, self.sent) =
                    (History::new(self.history.first().clone()), Vec::new());
                (self.memory, self.allowances) = Default::default();
                Ok(String::new())
            }
            (END_OPENING, _) => {
                self.history.end_opening();
                Ok(String::new())
            }
            // Komi is a rule, so the variant says what it is. The protocol forbids a refusal.
            ("komi", [komi]) => argument::<f64>(komi).map(|_| String::new()),
            ("play", [colour, played]) => {
                let seat = self.seat(colour)?;
                self.play(seat, self.read_move(seat, played)?).map(done)
            }
            ("genmove", [colour]) => {
                let chosen = self.choose(self.seat(colour)?)?;
                self.play(self.seat(colour)?, chosen).map(|()| chosen.to_string())
            }
            ("reg_genmove", [colour]) => Ok(self.choose(self.seat(colour)?)?.to_string()),
            ("undo", _) => {
                self.history.jump(self.sent.pop().ok_or("cannot undo")?);
                Ok(String::new())
            }
            // The time that is left comes before each move.
            ("time_settings", [main, overtime, moves]) => {
                time(main).and(time(overtime)).and(argument::<u32>(moves))?;
                self.allowances.clear();
                Ok(String::new())
            }
            ("time_left", [colour, seconds, moves]) => {
                let share = self.share_of(time(seconds)?, argument(moves)?);
                self.allowances.insert(self.seat(colour)?, share);
                Ok(String::new())
            }
            ("final_score", _) => self.final_score().ok_or_else(|| "cannot score".to_owned()),
            ("showboard", _) => {
                Ok(format!("{}\n{}", status_line(self.state()), Diagram::of(self.state())))
            }
            _ if COMMANDS.contains(&name) => Err(SYNTAX_ERROR.to_owned()),
            _ => Err("unknown command".to_owned()),
        }
    }

    fn seat(&self, colour: &str) -> Result<Seat, String> {
        protocol::seat(self.state().rules(), colour).ok_or_else(|| SYNTAX_ERROR.to_owned())
    }

    fn check_size(&self, size: usize) -> Result<(), String> {
        let rules = self.state().rules();
        let fits = size == rules.width().max(rules.height());
        fits.then_some(()).ok_or_else(|| "unacceptable size".to_owned())
    }

    /// How things stand on `seat`'s turn. Some controllers send forced passes and some do not.
    fn turn_of(&self, seat: Seat) -> Result<State, String> {
        let mut state = self.state().clone();
        while let Some(mover) = state.to_move().filter(|&mover| mover != seat) {
            let refusal =
                |_| format!("it is {}'s turn", protocol::colour(self.state().rules(), mover));
            state.play(Move::Pass).map_err(refusal)?;
        }
        Ok(state)
    }

    /// A square, a move of a disc, a pass, the swap, or with gravity a column.
    fn read_move(&self, seat: Seat, word: &str) -> Result<Move, String> {
        argument(word).or_else(|refusal| {
            let state = self.turn_of(seat).map_err(|_| ILLEGAL_MOVE)?;
            let has_gravity = state.rules().settings().of(seat).place.gravity;
            match read_moves_from(word, &state).as_deref() {
                Ok(&[dropped]) if has_gravity => Ok(dropped),
                Err(_) if has_gravity && word.len() == 1 => Err(ILLEGAL_MOVE.to_owned()),
                _ => Err(refusal),
            }
        })
    }

    fn play(&mut self, seat: Seat, attempt: Move) -> Result<(), String> {
        // Controllers that were made for Go end a game with two passes.
        if attempt == Move::Pass && self.state().is_over() {
            return Ok(());
        }
        let (before, turn) =
            (self.history.plies().len(), self.turn_of(seat).map_err(|_| ILLEGAL_MOVE)?);
        // The passes that were left out may have reached a limit on turns.
        let is_spare = attempt == Move::Pass && turn.is_over();
        if !is_spare && turn.flips(attempt).is_err() {
            return Err(ILLEGAL_MOVE.to_owned());
        }
        while self.state().to_move().is_some_and(|mover| mover != seat) {
            self.history.play(Move::Pass).map_err(|_| ILLEGAL_MOVE)?;
        }
        if !is_spare {
            self.history.play(attempt).map_err(|_| ILLEGAL_MOVE)?;
        }
        self.sent.push(before);
        Ok(())
    }

    fn choose(&self, seat: Seat) -> Result<Move, String> {
        let state = self.turn_of(seat)?;
        if state.is_over() {
            return Ok(Move::Pass);
        }
        // Where discs move, the empty squares alone would draw the same again and again.
        let (empty, (_, turns)) =
            (state.squares_with(Piece::Empty).count(), state.clock().unwrap_or_default());
        let seed = Dice::for_job(self.seed, (turns as u64) << u32::BITS | empty as u64).seed();
        let bot = self.bot_for(seat);
        Ok(self.searcher.choose_with(Some(&self.memory), &state, bot, seed, &Stop::default()))
    }

    /// The player, with no more time than the seat's clock allows.
    fn bot_for(&self, seat: Seat) -> Bot {
        let mut bot = self.bot;
        if let Bot::Computer { effort: Effort::Time(time), .. } = &mut bot {
            *time = self.allowances.get(&seat).map_or(*time, |&allowance| allowance.min(*time));
        }
        bot
    }

    /// One move's share of a time that must last for `moves`, or with 0 for the game.
    fn share_of(&self, left: Duration, moves: u32) -> Duration {
        let ours = self.state().likely_length() / self.state().rules().seats().len();
        let moves = if moves == 0 { ours as u32 } else { moves };
        left / moves.saturating_add(1)
    }

    /// `B+4`, `W+0.5` or `0`. A team goes by its first seat, and a win that owes nothing to the
    /// score is by one point.
    fn final_score(&self) -> Option<String> {
        let (state, rules, end) = (self.state(), self.state().rules(), self.state().outcome()?);
        if end.is_draw {
            return Some("0".to_owned());
        }
        let winner = end.winners().next()?;
        let is_scored = rules.settings().score.winner != Winner::Nobody
            && matches!(
                end.cause,
                Cause::Stuck | Cause::QuietLimit | Cause::TurnLimit | Cause::RuleEnd
            );
        let gap = |&side: &Seat| (side_score(state, winner) - side_score(state, side)).abs();
        let gaps = rules.sides().iter().filter(|&&side| side != winner).map(gap);
        let lead = if is_scored { gaps.reduce(f64::min)? } else { 1.0 };
        Some(format!("{}+{lead}", protocol::colour(rules, winner)[..1].to_uppercase()))
    }
}

fn time(seconds: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(argument(seconds)?).map_err(|_| SYNTAX_ERROR.to_owned())
}

fn argument<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| SYNTAX_ERROR.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rules;

    #[test]
    fn each_colour_has_its_own_clock() {
        let rules = Rules::load("othello").unwrap();
        let bot = |time: &str| format!("computer:{time}").parse::<Bot>().unwrap();
        let start = rules.start(None, 0).unwrap();
        let mut server = Server::new(start, bot("3s"), Searcher::untrained(&rules), 0);
        let mut bots_after = |commands: &str| {
            server.serve(commands.as_bytes(), io::sink()).unwrap();
            [0, 1].map(|index| server.bot_for(Seat::new(index)))
        };
        assert_eq!(bots_after("time_left b 1 3\ntime_left w 300 0"), [bot("250ms"), bot("3s")]);
        assert_eq!(bots_after("clear_board"), [bot("3s"), bot("3s")]);
    }
}
