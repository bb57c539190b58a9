//! A spreadsheet of games, whose header says which column has the moves.

use super::claim::Claim;
use super::written::WrittenGame;
use super::{drops, read_moves_from};
use crate::engine::State;

/// What the column of moves may be called, the likeliest first.
const MOVES: [&str; 7] =
    ["transcript", "gamemoves", "movelist", "sequence", "moves", "kifu", "line"];

pub(super) struct Spreadsheet {
    delimiter: char,
    /// In lower case, and letters alone.
    names: Vec<String>,
    moves: usize,
}

impl Spreadsheet {
    pub(super) fn of_header(line: &str) -> Option<Spreadsheet> {
        [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
            let name =
                |cell: &String| cell.replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
            let names: Vec<String> = cells(line, delimiter).iter().map(name).collect();
            let moves = MOVES.iter().find_map(|wanted| names.iter().position(|it| it == wanted))?;
            (names.len() > 1).then_some(Spreadsheet { delimiter, names, moves })
        })
    }

    /// A row's game. None for a line that does not fit the header, or that counts its moves.
    pub(super) fn read(&self, line: &str, number: usize, start: &State) -> Option<WrittenGame> {
        let cells = cells(line, self.delimiter);
        let is_row = cells.len() == self.names.len() && cells.iter().any(|it| !it.is_empty());
        let is_count =
            |cell: &str| cell.parse::<u64>().is_ok() && drops::width(start.rules()).is_none();
        let moves =
            read_moves_from(cells.get(self.moves).filter(|it| is_row && !is_count(it))?, start);
        if line.trim_start().starts_with(['#', '%', '-']) && moves.is_err() {
            return None;
        }
        let mut game = WrittenGame::at_line(number);
        match moves {
            Ok(moves) if moves.is_empty() => game.fail("its column of moves is empty".to_owned()),
            Ok(moves) => game.moves = moves,
            Err(cause) => game.fail(cause),
        }
        for (name, cell) in self.names.iter().zip(cells) {
            match name.as_str() {
                "black" | "blackplayer" | "blackname" => game.name_player(0, cell),
                "white" | "whiteplayer" | "whitename" => game.name_player(1, cell),
                "event" | "tournament" => game.tags.event = cell,
                "date" => game.tags.date = cell,
                "result" => game.claim = Claim::parse(&cell),
                _ => {}
            }
        }
        Some(game)
    }
}

fn cells(line: &str, delimiter: char) -> Vec<String> {
    let mut is_quoted = false;
    let cells = line.split(|sign: char| {
        is_quoted ^= sign == '"';
        sign == delimiter && !is_quoted
    });
    let unquoted =
        |cell: &str| Some(cell.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""));
    cells.map(str::trim).map(|cell| unquoted(cell).unwrap_or_else(|| cell.to_owned())).collect()
}
