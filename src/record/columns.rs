//! A spreadsheet of games, whose header says which column has the moves.

use super::claim::Claim;
use super::movetext::not_a_move;
use super::read_moves;
use super::written::WrittenGame;

/// What the column of moves may be called, the likeliest first.
const MOVES: [&str; 7] =
    ["transcript", "gamemoves", "movelist", "sequence", "moves", "kifu", "line"];

pub(super) struct Columns {
    delimiter: char,
    /// In lower case, and letters alone.
    names: Vec<String>,
    moves: usize,
}

impl Columns {
    pub(super) fn of_header(line: &str) -> Option<Columns> {
        [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
            let name =
                |cell: &String| cell.replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
            let names: Vec<String> = cells(line, delimiter).iter().map(name).collect();
            let moves = MOVES.iter().find_map(|wanted| names.iter().position(|it| it == wanted))?;
            (names.len() > 1).then_some(Columns { delimiter, names, moves })
        })
    }

    /// A row's game. None for a line that does not fit the header, or that counts its moves.
    pub(super) fn read(&self, line: &str, number: usize) -> Option<WrittenGame> {
        let cells = cells(line, self.delimiter);
        let is_row = cells.len() == self.names.len() && cells.iter().any(|it| !it.is_empty());
        let moves = cells.get(self.moves).filter(|it| is_row && it.parse::<u64>().is_err())?;
        if line.trim_start().starts_with(['#', '%', '-']) && read_moves(moves).is_err() {
            return None;
        }
        let mut game = WrittenGame::at_line(number);
        match read_moves(moves) {
            Ok(moves) if moves.is_empty() => game.fail("its column of moves is empty".to_owned()),
            Ok(moves) => game.moves = moves,
            Err(error) => game.fail(not_a_move(&error, number)),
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
