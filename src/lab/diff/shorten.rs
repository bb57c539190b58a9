//! Making a witness shorter.

use super::twins::{Pair, Twins};
use crate::engine::{Bits, Dice, Move, Spot};

/// Long enough for a wipe-out or a pass, which no small change to a whole game leads to.
const SKIRMISH_MOVES: usize = 16;
const MOST_MOVES_DROPPED: usize = 4;
/// Where squares can be emptied a plan can be very long, so only its next moves are looked at.
const MOST_SKIPPED: usize = 32;

/// The shortest line found in about `moves` moves of play. None is shorter than `floor`.
pub(super) fn shorten<const N: usize>(
    twins: &Twins<N>,
    root: &Pair<N>,
    mut best: Vec<Move>,
    floor: usize,
    moves: u64,
) -> Vec<Move> {
    let mut dice = Dice::new(0);
    let mut line: Vec<Move> = Vec::new();
    let mut played: u64 = 0;
    while played < moves && best.len() > floor {
        let starts_afresh = played < moves / 2 && best.len() > SKIRMISH_MOVES;
        let (mut plan, limit) = if starts_afresh {
            (Vec::new(), SKIRMISH_MOVES)
        } else {
            // A line of the same length will do too: it may be one that can be cut further.
            (disturbed(&best, &mut dice), best.len())
        };
        let follow = |spot: &Spot<N>| {
            take_first_legal(&mut plan, twins, spot)
                .unwrap_or_else(|| twins.old.random_move(spot, &mut dice))
        };
        if twins.splits(root, limit, &mut line, follow) {
            best.clone_from(&line);
        }
        played += line.len() as u64;
    }
    best
}

/// A line's moves, with a few left out or moved.
fn disturbed(line: &[Move], dice: &mut Dice) -> Vec<Move> {
    let mut plan: Vec<Move> = line.iter().copied().filter(|&played| played != Move::Pass).collect();
    for _ in 0..plan.len().min(1 + dice.below(MOST_MOVES_DROPPED)) {
        let dropped = plan.remove(dice.below(plan.len()));
        if dice.below(2) == 0 {
            plan.insert(dice.below(plan.len() + 1), dropped);
        }
    }
    plan
}

fn take_first_legal<const N: usize>(
    plan: &mut Vec<Move>,
    twins: &Twins<N>,
    spot: &Spot<N>,
) -> Option<Move> {
    let logic = &twins.old;
    let is_legal = |planned: &Move| match *planned {
        Move::Place(square) => {
            (spot.placements & spot.node.empty).contains(logic.frame.bit(square))
        }
        Move::Shift { from, to } => {
            let lifted = Bits::single(logic.frame.bit(from)) & spot.placements & !spot.node.empty;
            lifted.iter().any(|bit| logic.landings(&spot.node, bit).contains(logic.frame.bit(to)))
        }
        Move::Pass | Move::Swap => false,
    };
    let reach = if logic.fills { plan.len() } else { MOST_SKIPPED };
    Some(plan.remove(plan.iter().take(reach).position(is_legal)?))
}
