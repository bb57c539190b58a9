//! What each target in `tests/fuzz` runs. No input may panic, and whatever is accepted must work.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, process};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::engine::{Dice, Move, Rules, Source, Square, State};
use crate::game::Board;
use crate::gtp::{Server, read_reply};
use crate::record::{Format, Reader, Record, WriteError, Writer, read_moves};
use crate::render::{Diagram, rulebook_text, status_line};
use crate::search::{Bot, Searcher, perft};
use crate::support::lines::Lines;
use crate::support::stop::Stop;
use crate::variant::read_formula;

/// A game that is over in a moment.
static SMALL: LazyLock<State> =
    LazyLock::new(|| Rules::load("4x4").unwrap().start(None, 0).unwrap());

/// Another, with moving discs, removal, a goal and the swap rule.
static MOVING: LazyLock<State> = LazyLock::new(|| {
    let text = "extends = '4x4'\nflip.effect = 'remove'\nmove.jump = [1, 2]\nwin.captures = 4\n\
                turn = { swap = true, quiet_limit = 6 }";
    Rules::from_toml(text).unwrap().start(None, 0).unwrap()
});

/// A variant that loads also plays, is described, and loads again from its canonical text.
pub fn variant(data: &[u8]) {
    let rules = match Rules::from_toml(&String::from_utf8_lossy(data)) {
        Ok(rules) => rules,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    assert_printable(&rulebook_text(&rules));
    let start = rules.start(rules.starts().last(), 1).unwrap();
    assert_eq!(perft(&start, 1), start.board_moves().len().max(1) as u64);
    assert_chooses_legally(&Searcher::untrained(&rules), &start);
    let record = play_on(start);
    assert_round_trips(&record);
    // Its end has counts, and perhaps a goal, that the discs do not show.
    assert_round_trips(&play_on(record.end));
}

/// A formula that is read has a value, and reads back alike from its tidied text.
pub fn formula(data: &[u8]) {
    let read = |text: &str| read_formula(SMALL.rules(), text, "formula");
    match read(&String::from_utf8_lossy(data)) {
        Ok(formula) => {
            SMALL.value_of(&formula, SMALL.due(), None, 0);
            let Source::Text(tidied) = &formula.source else { panic!("it was a text") };
            assert_eq!(read(tidied).unwrap(), formula);
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// A save that loads can be drawn and played on.
pub fn save(data: &[u8]) {
    match in_a_file(data, |path| Board::load(path)) {
        Ok(board) => {
            assert_printable(&board.draw_board().to_string());
            play_on(board.state().clone());
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// Squares, moved discs and lists of moves read back as they are written.
pub fn moves(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    if let Ok(turn) = text.parse::<Move>() {
        assert_eq!(turn.to_string().parse(), Ok(turn));
    }
    match read_moves(&text) {
        Ok(moves) => {
            assert_eq!(read_moves(&Move::join(&moves)).as_ref(), Ok(&moves));
            for start in [&*SMALL, &*MOVING] {
                let _ = start.clone().play_line(&moves);
            }
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// As [`pgn`], for a text whose format has to be told from its contents.
pub fn transcript(data: &[u8]) {
    records(data, None);
}

/// Each game that is read comes back the same from every format that takes it.
pub fn pgn(data: &[u8]) {
    records(data, Some(Format::Pgn));
}

/// As [`pgn`].
pub fn ggf(data: &[u8]) {
    records(data, Some(Format::Ggf));
}

/// As [`pgn`].
pub fn sgf(data: &[u8]) {
    records(data, Some(Format::Sgf));
}

/// As [`pgn`].
pub fn wthor(data: &[u8]) {
    records(data, Some(Format::Wthor));
}

/// As [`pgn`].
pub fn obf(data: &[u8]) {
    records(data, Some(Format::Obf));
}

/// Weights for `4x4` that load can be played with. A checksum would stop nearly every input, so
/// each is also tried with its body compressed here.
pub fn weights(data: &[u8]) {
    let compressed = |header_bytes: usize| {
        let (header, body) = data.split_at(data.len().min(header_bytes));
        let mut gzip = GzEncoder::new(header.to_vec(), Compression::none());
        gzip.write_all(body).unwrap();
        gzip.finish().unwrap()
    };
    // The header was longer before version 3.
    for file in [data, &compressed(23), &compressed(31)] {
        if let Ok(searcher) = in_a_file(file, |path| Searcher::load_from(path, SMALL.rules())) {
            assert_chooses_legally(&searcher, &SMALL);
        }
    }
}

/// The input is taken as commands to our engine, and as replies from another.
pub fn gtp(data: &[u8]) {
    static ENGINES: LazyLock<[(State, Searcher); 2]> = LazyLock::new(|| {
        [&*SMALL, &*MOVING].map(|it| (it.clone(), Searcher::untrained(it.rules())))
    });
    let mut answers: Vec<u8> = Vec::new();
    for (start, searcher) in ENGINES.clone() {
        let _ = Server::new(start, Bot::level(1), searcher, 0).serve(data, &mut answers);
    }
    assert_printable(str::from_utf8(&answers).unwrap());
    read_replies(&answers).expect("our own replies are well formed");
    let _ = read_replies(data);
}

fn read_replies(data: &[u8]) -> io::Result<()> {
    let mut lines = Lines::of_dialogue(data, usize::MAX);
    while read_reply(&mut lines)?.is_some() {}
    Ok(())
}

fn read(data: &[u8], format: Option<Format>) -> impl Iterator<Item = Record> {
    // No table of names stands beside this.
    let reader = Reader::new(Box::new(data), Path::new("nowhere/games"), format, None);
    reader.into_iter().flatten().filter_map(|entry| entry.ok()?.game.ok())
}

fn records(data: &[u8], format: Option<Format>) {
    const GAMES: usize = 4;
    read(data, format).take(GAMES).for_each(|record| assert_round_trips(&record));
}

fn assert_round_trips(record: &Record) {
    // GGF and SGF share out the empty squares before komi, which may change a score.
    let has_komi = !record.end.rules().settings().score.komi.is_empty();
    let scores = |end: &State| end.rules().seats().iter().map(|&it| end.score(it)).collect();
    for name in ["a.pgn", "a.ggf", "a.sgf", "a.txt", "a.obf"].map(Path::new) {
        let keeps_scores = !has_komi || Format::of(name) == Some(Format::Pgn);
        let seen = |Record { end, plies, .. }: &Record| {
            let captures: Vec<_> = end.rules().seats().iter().map(|&it| end.captures(it)).collect();
            let result: Option<(Vec<_>, _)> = keeps_scores.then(|| (scores(end), end.winners()));
            let swap = plies.iter().position(|ply| ply.played == crate::Move::Swap);
            (end.rows(), swap, captures, end.clock(), result)
        };
        let mut text: Vec<u8> = Vec::new();
        match Writer::for_path(name).unwrap().write(&mut text, record) {
            Ok(()) => {
                let again: Vec<Record> = read(&text, Format::of(name)).collect();
                let expected = [seen(record)];
                assert_eq!(
                    again.iter().map(seen).collect::<Vec<_>>(),
                    expected,
                    "{}",
                    String::from_utf8_lossy(&text)
                );
            }
            Err(WriteError::WouldLose { format, lost }) => {
                assert!(format != Format::Pgn && !lost.is_empty())
            }
            Err(WriteError::TooLong) => {}
            Err(error) => panic!("{error}"),
        }
    }
}

/// Plays some random moves, with a swap if one is offered, and draws where they lead.
fn play_on(start: State) -> Record {
    const MOVES: usize = 30;
    let (mut state, mut dice) = (start.clone(), Dice::new(0));
    let plies = (0..MOVES).map_while(|_| {
        let chosen = if state.can_swap() { Move::Swap } else { dice.pick(&state.board_moves())? };
        Some(state.play_ply(chosen).unwrap())
    });
    let record = Record::new(start, plies.collect(), 0, Vec::new());
    assert_printable(&format!("{}{}", Diagram::of(&record.end), status_line(&record.end)));
    record
}

fn assert_chooses_legally(searcher: &Searcher, state: &State) {
    if !state.is_over() {
        let chosen = searcher.choose(state, Bot::level(2), 0, &Stop::default());
        assert!(state.board_moves().contains(&chosen));
    }
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
}

/// For the parsers that take only a path.
fn in_a_file<T>(data: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let path: PathBuf = env::temp_dir().join(format!("flipwright-fuzz-{}", process::id()));
    fs::write(&path, data).unwrap();
    let result = read(&path);
    fs::remove_file(path).unwrap();
    result
}
