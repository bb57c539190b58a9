//! The games of a file, one at a time, each played under its rules.

use std::fs::File;
use std::io::{self, Read};
use std::mem::replace;
use std::path::{Path, PathBuf};

use super::cursor::Cursor;
use super::labels::squares_in;
use super::written::{Variant, WrittenGame};
use super::{
    Fault, Format, MOST_FAULTS_IN_A_ROW, MOST_GAME_BYTES, ReadError, Record, Sent, board_line, ggf,
    obf, pgn, read_moves, read_moves_from, sgf, transcript, wthor,
};
use crate::engine::{Rules, State};
use crate::support::files::NOT_UTF8;
use crate::support::lines::Lines;
use crate::support::progress::{Progress, Watched};
use crate::support::text::quoted;
use crate::variant;

/// One game of a file.
#[derive(Debug)]
pub(crate) struct Entry {
    /// From 1.
    pub(crate) number: u64,
    /// Where it begins, in a text file.
    pub(crate) line: Option<usize>,
    pub(crate) game: Result<Record, Fault>,
    /// What may not have been read as it was meant. Each is given once a file.
    pub(crate) warnings: Vec<ReadError>,
}

/// Streams a file's games. A bad game is an entry like any other; an error is the last item.
pub(crate) struct Reader<'a> {
    path: PathBuf,
    /// None once it is spent.
    source: Option<Source<'a>>,
    starts: Starts,
    games: u64,
    faults_in_a_row: usize,
    /// The first line that is not UTF-8.
    not_utf8: Option<usize>,
    has_warned_of_text: bool,
    has_warned_of_mover: bool,
}

enum Source<'a> {
    Text(Lines<'a>, FormatParser),
    Wthor(wthor::Games<'a>),
    Sent(std::vec::IntoIter<Result<Sent, String>>),
}

enum FormatParser {
    Transcript(Box<transcript::Transcript>),
    Pgn,
    Ggf(Cursor),
    Sgf(Cursor),
    Obf,
}

impl<'a> Reader<'a> {
    /// `given` is a start whose rules take the place of those that the records state.
    /// `bar` follows the bytes that are read.
    pub(crate) fn open(
        path: &Path,
        given: Option<State>,
        bar: &(impl Progress + Clone + 'a),
    ) -> Result<Reader<'a>, ReadError> {
        // Any text gets saved as .txt, so there the contents decide.
        let format = Format::of(path).filter(|&format| format != Format::Transcript);
        let file = File::open(path).map_err(|error| ReadError::of_file(path, 0, error))?;
        bar.set_length(file.metadata().map_or(0, |found| found.len()));
        Reader::new(Box::new(Watched(file, bar.clone())), path, format, given)
    }

    /// For a list of openings or positions, where a line that can begin a game does.
    pub(crate) fn one_a_line(mut self) -> Reader<'a> {
        if let Some(Source::Text(_, FormatParser::Transcript(parser))) = &mut self.source {
            parser.is_list = true;
        }
        self
    }

    /// Reads what was typed or pasted in a file's place, if it is meant as moves or as a board.
    pub(crate) fn of_pasted(
        text: &str,
        given: Option<State>,
    ) -> Option<Result<Reader<'a>, ReadError>> {
        let moves = given
            .as_ref()
            .map_or_else(|| read_moves(text).ok(), |it| read_moves_from(text, it).ok());
        let has_moves = moves.is_some_and(|moves| !moves.is_empty());
        // With a slip in it, it still begins as moves do and has no extension.
        let begins_so =
            text.get(..4).is_some_and(|start| squares_in(start) == 2 || start.starts_with("1. "));
        let is_meant = has_moves
            || Sent::all_in(text).next().is_some()
            || board_line::is_one(text)
            || (begins_so && Format::of(text.as_ref()).is_none());
        let input = Box::new(io::Cursor::new(text.to_owned()));
        is_meant.then(|| Reader::new(input, text.as_ref(), Some(Format::Transcript), given))
    }

    /// Reads `input`, which messages call `path`. With no `format`, it is a text that shows its own.
    pub(crate) fn new(
        mut input: Box<dyn Read + 'a>,
        path: &Path,
        format: Option<Format>,
        given: Option<State>,
    ) -> Result<Reader<'a>, ReadError> {
        let mut starts = Starts { given, last: None };
        let sent = match format {
            None | Some(Format::Transcript) => {
                sent_games(&mut input).map_err(|error| ReadError::of_file(path, 0, error))?
            }
            _ => Vec::new(),
        };
        let source = if !sent.is_empty() {
            Source::Sent(sent.into_iter())
        } else if format == Some(Format::Wthor) {
            Source::Wthor(wthor::Games::new(input, path)?)
        } else {
            let mut lines = match format {
                None | Some(Format::Sgf) => Lines::labelled(input, MOST_GAME_BYTES, sgf::encoding)
                    .map_err(|error| ReadError::of_file(path, 0, error))?,
                _ => Lines::new(input, MOST_GAME_BYTES),
            };
            let format = format.map_or_else(|| Format::of_text(&mut lines), Ok);
            let parser = match format.map_err(|e| ReadError::of_file(path, lines.number(), e))? {
                Format::Pgn => FormatParser::Pgn,
                Format::Ggf => FormatParser::Ggf(Cursor::default()),
                Format::Sgf => FormatParser::Sgf(Cursor::default()),
                Format::Obf => FormatParser::Obf,
                Format::Transcript | Format::Wthor => {
                    let start = starts.of(&WrittenGame::default());
                    let start = start.map_err(|cause| ReadError::new(path, None, cause))?;
                    FormatParser::Transcript(Box::new(transcript::Transcript::new(start)))
                }
            };
            Source::Text(lines, parser)
        };
        let (path, source) = (path.to_owned(), Some(source));
        Ok(Reader {
            path,
            source,
            starts,
            games: 0,
            faults_in_a_row: 0,
            not_utf8: None,
            has_warned_of_text: false,
            has_warned_of_mover: false,
        })
    }

    /// Goes past so many games without playing them, and says how many there were.
    pub(crate) fn pass_over(&mut self, count: u64) -> Result<u64, ReadError> {
        while self.games < count && self.next_written()?.is_some() {}
        Ok(self.games)
    }

    fn next_written(&mut self) -> Result<Option<WrittenGame>, ReadError> {
        let Some(mut source) = self.source.take() else { return Ok(None) };
        if self.faults_in_a_row == MOST_FAULTS_IN_A_ROW {
            let cause = format!(
                "{MOST_FAULTS_IN_A_ROW} games in a row are unreadable, so the rest is not read"
            );
            return Err(ReadError::new(&self.path, None, cause));
        }
        let failed = |source: &Source<'_>, error: io::Error| match source {
            Source::Text(lines, _) => ReadError::of_file(&self.path, lines.number(), error),
            Source::Wthor(_) | Source::Sent(_) => ReadError::of_file(&self.path, 0, error),
        };
        let Some(written) =
            source.read(&mut self.starts).map_err(|error| failed(&source, error))?
        else {
            let empty = || ReadError::new(&self.path, None, "there is no game or position in it");
            return if self.games == 0 { Err(empty()) } else { Ok(None) };
        };
        if let Source::Text(lines, _) = &source {
            self.not_utf8 = lines.not_utf8();
        }
        self.source = Some(source);
        self.games += 1;
        Ok(Some(written))
    }

    fn play(&mut self, mut written: WrittenGame) -> Entry {
        let line = written.line;
        let start = written.fault.take().map_or_else(|| self.starts.of(&written), Err);
        let warnings = self.warnings(&mut written, start.as_ref().ok());
        let game = start.map_err(Fault::Unreadable).and_then(|start| Record::play(start, written));
        let is_unreadable = matches!(game, Err(Fault::Unreadable(_)));
        self.faults_in_a_row = if is_unreadable { self.faults_in_a_row + 1 } else { 0 };
        Entry { number: self.games, line, game, warnings }
    }

    fn warnings(&mut self, written: &mut WrittenGame, start: Option<&State>) -> Vec<ReadError> {
        let mut found: Vec<(Option<usize>, String)> = Vec::new();
        found.extend(written.warning.take().map(|cause| (written.line, cause)));
        if self.not_utf8.is_some() && !replace(&mut self.has_warned_of_text, true) {
            found.push((self.not_utf8, NOT_UTF8.to_owned()));
        }
        if let (Some(position), Some(start)) = (&written.position, start)
            && position.lacks_mover(start.rules())
            && !replace(&mut self.has_warned_of_mover, true)
        {
            let cause =
                "no side to move follows the board, so Black is taken to move. For White, add O";
            found.push((written.line, cause.to_owned()));
        }
        found.into_iter().map(|(line, cause)| ReadError::new(&self.path, line, cause)).collect()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_written().transpose()?.map(|written| self.play(written)))
    }
}

impl Source<'_> {
    fn read(&mut self, starts: &mut Starts) -> io::Result<Option<WrittenGame>> {
        match self {
            Source::Wthor(games) => games.read(),
            Source::Sent(games) => Ok(games.next().map(|sent| {
                let given = starts.given.as_ref().map(State::rules);
                let failed = |cause| WrittenGame { fault: Some(cause), ..WrittenGame::default() };
                sent.and_then(|sent| sent.into_written(given)).unwrap_or_else(failed)
            })),
            Source::Text(lines, parser) => {
                lines.renew();
                match parser {
                    FormatParser::Transcript(parser) => parser.read(lines),
                    FormatParser::Pgn => pgn::read(lines, &mut |game| starts.of(game).ok()),
                    FormatParser::Ggf(cursor) => ggf::read(cursor, lines),
                    FormatParser::Sgf(cursor) => sgf::read(cursor, lines, starts.given.as_ref()),
                    FormatParser::Obf => obf::read(lines),
                }
            }
        }
    }
}

/// The games that pages have sent, anywhere in a message. The input is left to be read from its start.
fn sent_games(input: &mut Box<dyn Read + '_>) -> io::Result<Vec<Result<Sent, String>>> {
    let mut head: Vec<u8> = Vec::new();
    input.take(MOST_GAME_BYTES as u64).read_to_end(&mut head)?;
    let games = Sent::all_in(&encoding_rs::UTF_8.decode(&head).0).collect();
    let rest = replace(input, Box::new(io::empty()));
    *input = Box::new(io::Cursor::new(head).chain(rest));
    Ok(games)
}

/// Finds each game's first position.
struct Starts {
    given: Option<State>,
    /// The games of a file mostly share their rules.
    last: Option<(Variant, State)>,
}

impl Starts {
    fn of(&mut self, written: &WrittenGame) -> Result<State, String> {
        let usual = match (&self.given, &self.last) {
            (Some(given), _) => given,
            (_, Some((variant, start))) if *variant == written.variant => start,
            _ => {
                let start = load(&written.variant)?.start(None, 0).map_err(|e| e.to_string())?;
                &self.last.insert((written.variant.clone(), start)).1
            }
        };
        written.position.as_ref().map_or_else(|| Ok(usual.clone()), |it| it.arrange(usual.rules()))
    }
}

fn load(stated: &Variant) -> Result<Rules, String> {
    let loaded = match stated {
        Variant::Family(family) => family.rules(),
        Variant::Spelled(text) => variant::from_toml(text, "the record's rules"),
        Variant::Named(name) => match variant::shipped().find(|id| id.eq_ignore_ascii_case(name)) {
            Some(id) => variant::load(id, &[]),
            None => {
                let name = quoted(name);
                return Err(format!(
                    "no shipped variant is called {name}: give its file with --variant"
                ));
            }
        },
    };
    loaded.map_err(|error| error.to_string())
}
