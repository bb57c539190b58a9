//! WTHOR, the French federation's archive: a header of 16 bytes, then games of one size each.
//!
//! A game is the numbers of its tournament, Black and White (two bytes each, low first), Black's
//! score, a computed score, and a byte a move with no passes. The numbers point into tables of
//! names in other files.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::ReadError;
use super::claim::Claim;
use super::family::Family;
use super::written::{Variant, WrittenGame, known};
use crate::engine::{Move, Square};
use crate::support::files;

const HEADER_BYTES: usize = 16;
const BYTES_BEFORE_MOVES: usize = 8;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// Room for as many names as two bytes can number.
const MOST_TABLE_BYTES: u64 = 2 << 20;

pub(super) struct Games<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    side: usize,
    year: u16,
    /// How many more games the header promises.
    left: u32,
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl<'a> Games<'a> {
    /// Reads the header, and the tables of names that stand beside `path`.
    pub(super) fn new(input: Box<dyn Read + 'a>, path: &Path) -> Result<Games<'a>, ReadError> {
        let mut input = BufReader::new(input);
        let header = take(&mut input, HEADER_BYTES).map_err(|e| ReadError::of_file(path, 0, e))?;
        let refuse = |cause: &str| Err(ReadError::new(path, None, cause));
        let (left, year, side) = match header[..] {
            [.., 1, _, _] => return refuse("it holds WTHOR solitaires, not games"),
            [_, _, 0..=12, 0..=31, a, b, c, d, _, _, low, high, side @ (0 | 8 | 10), 0, _, _] => {
                (u32::from_le_bytes([a, b, c, d]), u16::from_le_bytes([low, high]), side.max(8))
            }
            _ => return refuse("it does not begin with the header of a WTHOR game file"),
        };
        let players = read_table(path, "jou", PLAYER_BYTES)?;
        let tournaments = read_table(path, "trn", TOURNAMENT_BYTES)?;
        Ok(Games { input, side: side.into(), year, left, players, tournaments })
    }

    pub(super) fn read(&mut self) -> io::Result<Option<WrittenGame>> {
        let size = BYTES_BEFORE_MOVES + self.side * self.side - 4;
        let bytes = take(&mut self.input, size)?;
        let damaged = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        match self.left {
            0 if bytes.is_empty() => Ok(None),
            0 => damaged("it goes on past the number of games in its header".to_owned()),
            left if bytes.len() < size => {
                damaged(format!("it is cut short: its header promises {left} more"))
            }
            _ => {
                self.left -= 1;
                Ok(Some(self.game(&bytes)))
            }
        }
    }

    fn game(&self, bytes: &[u8]) -> WrittenGame {
        let name = |table: &[String], at: usize| {
            let number = u16::from_le_bytes([bytes[at], bytes[at + 1]]);
            table.get(usize::from(number)).cloned().unwrap_or_default()
        };
        let variant = Variant::Family(Family { board: self.side, ..Family::OTHELLO });
        let mut game = WrittenGame { variant, ..WrittenGame::default() };
        game.tags.event = known(name(&self.tournaments, 0));
        game.name_player(0, name(&self.players, 2));
        game.name_player(1, name(&self.players, 4));
        game.tags.date = if self.year == 0 { String::new() } else { self.year.to_string() };
        let (black, squares) = (u16::from(bytes[6]), (self.side * self.side) as u16);
        game.claim = squares.checked_sub(black).map(|white| Claim::Score(black, white));
        for &code in bytes[BYTES_BEFORE_MOVES..].iter().filter(|&&code| code != 0) {
            match self.square(code) {
                Some(square) => game.moves.push(Move::Place(square)),
                None => game.fail(format!("the byte {code} among its moves is no square")),
            }
        }
        game
    }

    /// Rows and columns count from 1, on a board with a rim: a1 is 11, or 13 on 10x10.
    fn square(&self, code: u8) -> Option<Square> {
        let (code, stride) = (usize::from(code), self.side + 2);
        let index = |count: usize| count.checked_sub(1).filter(|&index| index < self.side);
        Square::new(index(code % stride)?, index(code / stride)?)
    }
}

/// So many bytes, or all that are left.
fn take(input: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The names of a table, which are in Latin-1 and end at a zero. None if there is no table.
fn read_table(games: &Path, extension: &str, width: usize) -> Result<Vec<String>, ReadError> {
    let Some(path) = find_table(games, extension) else { return Ok(Vec::new()) };
    let bytes = files::read_bytes(&path, MOST_TABLE_BYTES)
        .map_err(|error| ReadError::new(&path, None, format!("cannot read it: {error}")))?;
    let name = |field: &[u8]| {
        let text = field.split(|&byte| byte == 0).next().unwrap_or_default();
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0.trim().to_owned()
    };
    Ok(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name).collect())
}

/// `WTHOR.JOU` or `WTH.JOU` in any letter case, or the only table of its kind in the folder.
fn find_table(games: &Path, extension: &str) -> Option<PathBuf> {
    let tables = files::in_folder(files::folder_of(games), extension).ok()?;
    let named = |stem: &str| {
        tables.iter().find(|it| it.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem)))
    };
    named("wthor").or(named("wth")).or(tables.first().filter(|_| tables.len() == 1)).cloned()
}
