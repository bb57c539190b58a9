//! Another program's engine as a player. Nothing that it does can hang us or reach the terminal.

use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::protocol::{self, END_OPENING, MOST_MESSAGE_BYTES, Reply};
use crate::engine::{IllegalMove, Move, Rules, Seat, State};
use crate::support::lines::Lines;
use crate::support::text::quoted;

/// How often a wait looks up to see whether it is still wanted.
const POLL_TIME: Duration = Duration::from_millis(5);
/// How long an engine gets to end by itself.
const GRACE_TIME: Duration = Duration::from_millis(500);

/// A program and its arguments, split as a shell would, but run without one.
#[derive(Clone, Debug)]
pub(crate) struct EngineCommand {
    written: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for EngineCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EngineCommand, Self::Err> {
        let mut words =
            shlex::split(text).ok_or("a quote in the command is never closed")?.into_iter();
        let program = words.next().ok_or("name a command, as in \"gtp:gtp-rhino -l 2\"")?;
        Ok(EngineCommand { written: text.trim().to_owned(), program, arguments: words.collect() })
    }
}

impl fmt::Display for EngineCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// What an engine did wrong, worded to follow its name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("cannot be started: {0}")]
    Unstartable(io::Error),
    #[error("ended ({how}) without answering \"{asked}\"{last_words}")]
    Died { asked: String, how: String, last_words: String },
    #[error("did not answer \"{asked}\" within {waited:?}; --timeout allows more")]
    Silent { asked: String, waited: Duration },
    #[error("answered \"{asked}\" with {said}, which is not {wanted}")]
    Babbled { asked: String, said: String, wanted: &'static str },
    #[error("refused \"{asked}\" with {said}; does it play this variant?")]
    Refused { asked: String, said: String },
    #[error("played {attempt}, which is illegal: {reason}; does it play this variant?")]
    Illegal { attempt: Move, reason: IllegalMove },
    #[error("was interrupted")]
    Interrupted,
}

/// A running engine. Dropping it ends the program.
pub(crate) struct Client {
    child: Child,
    /// None only while it is dropped.
    commands: Option<ChildStdin>,
    replies: Receiver<io::Result<Reply>>,
    /// The last line of its standard error.
    last_words: Arc<Mutex<String>>,
    listener: JoinHandle<()>,
    timeout: Duration,
}

impl Client {
    pub(crate) fn start(command: &EngineCommand, timeout: Duration) -> Result<Client, EngineError> {
        let mut process = Command::new(&command.program);
        process.args(&command.arguments);
        process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = process.spawn().map_err(EngineError::Unstartable)?;
        let (output, errors) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let (sender, replies) = mpsc::sync_channel(0);
        let reader = thread::Builder::new().spawn(move || {
            let mut lines = Lines::of_dialogue(output, MOST_MESSAGE_BYTES);
            while let Some(reply) = protocol::read_reply(&mut lines).transpose()
                && sender.send(reply).is_ok()
            {}
        });
        let last_words: Arc<Mutex<String>> = Arc::default();
        let heard = Arc::clone(&last_words);
        let listen = move || keep_last_line(errors, &heard);
        let listener = reader.and_then(|_| thread::Builder::new().spawn(listen));
        let listener = listener.map_err(EngineError::Unstartable)?;
        Ok(Client { commands: child.stdin.take(), child, replies, last_words, listener, timeout })
    }

    /// `is_unwanted` is asked during every wait, here and below, and cuts it short.
    pub(crate) fn new_game(
        &mut self,
        rules: &Rules,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(), EngineError> {
        self.order(&format!("boardsize {}", rules.width().max(rules.height())), is_unwanted)?;
        self.order("clear_board", is_unwanted).map(drop)
    }

    /// Tells it of a move that it did not choose.
    pub(crate) fn tell(
        &mut self,
        rules: &Rules,
        seat: Seat,
        played: Move,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(), EngineError> {
        let command = format!("play {} {}", protocol::colour(rules, seat), played);
        match played {
            // Some engines must be told of a pass. Others have made it already, and refuse.
            Move::Pass => self.ask(&command, is_unwanted).map(drop),
            _ => self.order(&command, is_unwanted).map(drop),
        }
    }

    /// Tells it that the swap rule counts from here. An engine that has no such command refuses.
    pub(crate) fn end_opening(
        &mut self,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(), EngineError> {
        self.ask(END_OPENING, is_unwanted).map(drop)
    }

    /// Its legal move, or none if it resigns.
    pub(crate) fn choose(
        &mut self,
        state: &State,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Option<Move>, EngineError> {
        let asked = format!("genmove {}", protocol::colour(state.rules(), state.due()));
        let answer = self.order(&asked, is_unwanted)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let babbled = |_| EngineError::Babbled { asked, said: quoted(&answer), wanted: "a move" };
        let attempt: Move = answer.parse().map_err(babbled)?;
        state.flips(attempt).map_err(|reason| EngineError::Illegal { attempt, reason })?;
        Ok(Some(attempt))
    }

    /// Sends a command that must succeed.
    fn order(
        &mut self,
        command: &str,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<String, EngineError> {
        let refused =
            |said: String| EngineError::Refused { asked: command.to_owned(), said: quoted(&said) };
        self.ask(command, is_unwanted)?.map_err(refused)
    }

    fn ask(&mut self, command: &str, is_unwanted: &dyn Fn() -> bool) -> Result<Reply, EngineError> {
        // An engine that has closed its input shows what it is in what it then answers.
        self.send(command);
        let (asked, began) = (command.to_owned(), Instant::now());
        loop {
            match self.replies.recv_timeout(POLL_TIME) {
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(error)) => {
                    let is_endless = error.kind() == io::ErrorKind::FileTooLarge;
                    let said = if is_endless {
                        "endless text".to_owned()
                    } else {
                        quoted(&error.to_string())
                    };
                    return Err(EngineError::Babbled { asked, said, wanted: "a GTP reply" });
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.obituary(asked)),
                Err(_) if is_unwanted() => return Err(EngineError::Interrupted),
                Err(_) if began.elapsed() >= self.timeout => {
                    return Err(EngineError::Silent { asked, waited: self.timeout });
                }
                Err(_) => {}
            }
        }
    }

    fn send(&mut self, command: &str) {
        if let Some(commands) = &mut self.commands {
            let _ = commands.write_all(format!("{command}\n").as_bytes());
        }
    }

    fn obituary(&mut self, asked: String) -> EngineError {
        wait_briefly(|| self.listener.is_finished() && has_ended(&mut self.child));
        let status = self.child.try_wait().ok().flatten();
        let how = status.map_or("its output is closed".to_owned(), |status| status.to_string());
        let words = self.last_words.lock().ok().filter(|words| !words.is_empty());
        let last_words = words.map(|words| format!("; it last said {}", quoted(&words)));
        EngineError::Died { asked, how, last_words: last_words.unwrap_or_default() }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.send("quit");
        self.commands = None;
        wait_briefly(|| has_ended(&mut self.child));
        // Both fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn has_ended(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < GRACE_TIME {
        thread::sleep(POLL_TIME);
    }
}

/// Drains a stream, so that the engine never waits for room in it.
fn keep_last_line(stream: impl Read, last: &Mutex<String>) {
    let mut lines = Lines::of_dialogue(stream, MOST_MESSAGE_BYTES);
    loop {
        lines.renew();
        match (lines.next_line(), last.lock()) {
            (Ok(Some(line)), Ok(mut last)) if !line.trim().is_empty() => *last = line,
            (Ok(Some(_)), _) => {}
            (Err(error), _) if error.kind() == io::ErrorKind::FileTooLarge => {}
            _ => return,
        }
    }
}
