//! Questions and answers, a line each, at a keyboard or through a pipe.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::AutoStream;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::support::lines::Lines;
use crate::support::text::{grouped, printable, quoted};

pub(super) const SCREEN_WIDTH: usize = 80;
const LONGEST_LINE: usize = 1 << 20;
const LONGEST_ECHO: usize = 200;
/// So many piped answers with no move among them will never come to one.
const MOST_IDLE_ANSWERS: u64 = 10_000;

/// The end of input is an `UnexpectedEof` error, and Ctrl-C an `Interrupted` one.
pub(super) struct Console {
    input: Answers,
    output: AutoStream<io::Stdout>,
    /// The piped answers since a game last changed.
    pub(super) idle_answers: u64,
    /// The player who left the game asked for the menu.
    pub(super) wants_menu: bool,
}

enum Answers {
    Keyboard(Box<DefaultEditor>),
    /// Answers that nobody typed are echoed, so that the output reads as a dialogue.
    Plain {
        lines: Lines<'static>,
        echoes: bool,
    },
}

impl Console {
    pub(super) fn open() -> Console {
        let is_typed = io::stdin().is_terminal();
        // Pasted lines are answers, one each, like typed ones.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = || DefaultEditor::with_config(config);
        let input = match (is_typed && io::stdout().is_terminal()).then(editor) {
            Some(Ok(editor)) => Answers::Keyboard(Box::new(editor)),
            _ => Answers::Plain {
                lines: Lines::of_dialogue(io::stdin(), LONGEST_LINE),
                echoes: !is_typed,
            },
        };
        Console { input, output: anstream::stdout(), idle_answers: 0, wants_menu: false }
    }

    pub(super) fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.output, "{}", text.as_ref())
    }

    /// The next line, less the spaces around it.
    pub(super) fn ask(&mut self, prompt: &str) -> io::Result<String> {
        if self.idle_answers >= MOST_IDLE_ANSWERS {
            let count = grouped(MOST_IDLE_ANSWERS);
            return Err(io::Error::other(format!(
                "the input passes the limit of {count} lines in a row with no move among them"
            )));
        }
        self.idle_answers += u64::from(matches!(self.input, Answers::Plain { echoes: true, .. }));
        let answer = match &mut self.input {
            Answers::Keyboard(editor) => match editor.readline(prompt) {
                Ok(line) => line,
                Err(ReadlineError::Eof) => return Err(ErrorKind::UnexpectedEof.into()),
                Err(ReadlineError::Interrupted) => return Err(ErrorKind::Interrupted.into()),
                // Bytes that are not text make a wrong answer, not the end of the game.
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    String::new()
                }
                Err(error) => return Err(io::Error::other(error)),
            },
            Answers::Plain { lines, echoes } => {
                read_plain(lines, *echoes, prompt, &mut self.output)?
            }
        };
        Ok(answer.trim_start_matches('\u{feff}').trim().to_owned())
    }

    /// Asks until `read` takes the answer, and gives its reason each time that it does not.
    pub(super) fn ask_until<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<T> {
        loop {
            match read(&self.ask(prompt)?) {
                Ok(value) => return Ok(value),
                Err(reason) => self.say(reason)?,
            }
        }
    }

    /// Asks for one of `count` entries by number, or by a word that `named` knows. Counts from 0.
    pub(super) fn choose(
        &mut self,
        count: usize,
        named: impl Fn(&str) -> Option<usize>,
    ) -> io::Result<usize> {
        self.ask_until(&format!("Choose 1-{count}: "), |answer| choice(answer, count, &named))
    }

    pub(super) fn confirm(&mut self, question: &str) -> io::Result<bool> {
        self.ask_until(&format!("{question} (y/n) "), |answer| match &*answer.to_lowercase() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("Type y for yes or n for no.".to_owned()),
        })
    }
}

/// Reads an answer to [`Console::choose`].
pub(super) fn choice(
    answer: &str,
    count: usize,
    named: impl Fn(&str) -> Option<usize>,
) -> Result<usize, String> {
    let number = answer.trim_end_matches(['.', ')']).parse::<usize>().ok();
    let place = number.filter(|number| (1..=count).contains(number)).map(|it| it - 1);
    let wrong = || format!("{} is not a choice. Type a number from 1 to {count}.", quoted(answer));
    place.or_else(|| named(answer)).ok_or_else(wrong)
}

fn read_plain(
    lines: &mut Lines,
    echoes: bool,
    prompt: &str,
    out: &mut dyn Write,
) -> io::Result<String> {
    write!(out, "{prompt}")?;
    out.flush()?;
    lines.renew();
    let line = match lines.next_line() {
        Ok(Some(line)) => line,
        ended => {
            writeln!(out)?;
            let unread =
                |error: io::Error| io::Error::other(format!("cannot read the answer: {error}"));
            return Err(ended.map_or_else(unread, |_| ErrorKind::UnexpectedEof.into()));
        }
    };
    if echoes {
        writeln!(out, "{}", printable(&line.chars().take(LONGEST_ECHO).collect::<String>()))?;
    }
    Ok(line)
}
