//! What has happened in a game, step by step. Everything here comes out printable.

use std::ops::Range;

use crate::engine::{Move, Ply, Seat};
use crate::game::Board;
use crate::render::{played_line, seat_label};
use crate::support::text::{counted, grouped};

/// Of a longer game only the last steps are listed.
const MOST_LISTED: usize = 1000;
/// So many of the steps that were undone or redone are told.
const MOST_RETOLD: usize = 4;

pub(super) fn last_move(board: &Board) -> Option<String> {
    step_line(board, board.history().plies().len().checked_sub(1)?)
}

/// What a step of the history did, even one that is undone.
fn step_line(board: &Board, step: usize) -> Option<String> {
    let (history, rules, players) = (board.history(), board.rules(), board.first_players());
    let (ply, after) = history.ply(step)?;
    let place = history.player(step);
    if ply.played == Move::Swap {
        let [taken, left]: [Seat; 2] = [1 - place, place].map(|at| rules.seats()[at]);
        let [taken, left] = [taken, left].map(|seat| seat_label(rules, seat));
        let (swapper, other) = (&players[place], &players[1 - place]);
        return Some(format!("{swapper} swapped seats to play {taken}, and {other} plays {left}."));
    }
    Some(played_line(&format!("{} ({})", players[place], rules.letter(ply.seat)), ply, after))
}

pub(super) fn history(board: &Board) -> Vec<String> {
    let plies = board.history().plies();
    let (count, swap) = (plies.len(), plies.iter().position(|ply| ply.played == Move::Swap));
    if count == 0 {
        return vec!["No move has been made since the game was begun or loaded.".to_owned()];
    }
    let line = |step: usize| {
        let number = match swap {
            Some(at) if at == step => String::new(),
            Some(at) if at < step => format!("{step}."),
            _ => format!("{}.", step + 1),
        };
        Some(format!("{number:>4} {}", step_line(board, step)?))
    };
    let first = count.saturating_sub(MOST_LISTED);
    let most = grouped(MOST_LISTED as u64);
    let note = (first > 0).then(|| format!("These are the last {most} moves: export writes all."));
    (first..count).filter_map(line).chain(note).collect()
}

/// Says that the last `count` steps were just undone.
pub(super) fn undone(board: &Board, count: usize) -> String {
    let first = board.history().plies().len();
    retold(board, format!("Took back {}", counted(count as u64, "move")), first..first + count)
}

/// Says that the last `count` steps were just redone.
pub(super) fn redone(board: &Board, count: usize) -> String {
    let end = board.history().plies().len();
    // A single step is told anyway, as the last move.
    let steps = if count > 1 { end - count..end } else { end..end };
    retold(board, format!("Played {} again", counted(count as u64, "move")), steps)
}

/// The board shows well enough that placed discs are gone or back, so only other steps are told.
fn retold(board: &Board, head: String, steps: Range<usize>) -> String {
    // Taking back a concession is no step.
    let plies: Vec<&Ply> = steps.clone().map_while(|at| Some(board.history().ply(at)?.0)).collect();
    let has_swap = plies.iter().any(|ply| ply.played == Move::Swap);
    if plies.is_empty() || board.rules().fills() && !has_swap {
        return head + ".";
    }
    let more = if plies.len() > MOST_RETOLD { "\n  ..." } else { "" };
    let lines = steps.take(MOST_RETOLD).filter_map(|step| step_line(board, step));
    let lines = lines.map(|line| format!("\n  {line}"));
    format!("{head}:{}{more}", lines.collect::<String>())
}
