//! What happened along the way, which takes replaying each game move by move.

use super::stats::Mean;
use crate::engine::{Bits, Move, Node, Outcome, Piece, Seat, State};
use crate::lab::survey::{Spot, Table};

/// Ratios are summed as whole numbers of so many parts.
pub(super) const PARTS: i64 = 10_000;

/// Sums over some games.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Details {
    pub(super) games: u64,
    /// In [`PARTS`]: each game's legal moves a placed disc.
    pub(super) choices: Mean,
    /// The legal moves for the first disc, the second, and so on.
    pub(super) choices_by_disc: Vec<Mean>,
    pub(super) passes: Mean,
    /// Games that ended with a seat that had no disc.
    pub(super) wipe_outs: u64,
    pub(super) lead_changes: Mean,
    /// In [`PARTS`] of its length: when the one winner of a game took the lead for good.
    pub(super) decided: Mean,
    /// In reading order; none before the first game.
    pub(super) squares: Vec<SquareSums>,
}

/// Sums for one square.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct SquareSums {
    pub(super) played: u64,
    /// Games won alone by the seat that played here.
    pub(super) player_won: u64,
    pub(super) flips: Mean,
    /// Games that ended with a playing seat's disc here.
    pub(super) held: u64,
    pub(super) holder_won: u64,
}

/// One game's course.
struct Course<const N: usize> {
    choices: Vec<usize>,
    /// Who was ahead alone, before each placed disc and after the last.
    leaders: Vec<Option<Seat>>,
    /// Each placed disc's seat and square.
    placed: Vec<(Seat, usize)>,
    flips: Vec<i64>,
    end: Spot<N>,
}

impl<const N: usize> Course<N> {
    fn of(table: &Table<N>, first: &State, moves: &[Move]) -> Course<N> {
        let end = table.enter(first);
        let mut course = Course {
            choices: Vec::new(),
            leaders: vec![leader(table, &end.node)],
            placed: Vec::new(),
            flips: vec![0; first.rules().width() * first.rules().height()],
            end,
        };
        for &played in moves {
            let (spot, next) = (course.end, table.after(&course.end, played));
            if let Some(square) = played.square() {
                course.choices.push(spot.placements.len());
                course.leaders.push(leader(table, &next.node));
                course.placed.push((table.logic.mover(&spot.node), table.logic.frame.bit(square)));
                spot.node.changed_in(&next.node).iter().for_each(|bit| course.flips[bit] += 1);
            }
            course.end = next;
        }
        course
    }
}

fn leader<const N: usize>(table: &Table<N>, node: &Node<N>) -> Option<Seat> {
    alone(table.logic.rank(node, None))
}

fn alone(outcome: Outcome) -> Option<Seat> {
    outcome.winners().next().filter(|_| outcome.winners().count() == 1)
}

impl Details {
    /// Adds a whole game.
    pub(super) fn add<const N: usize>(&mut self, table: &Table<N>, first: &State, moves: &[Move]) {
        let course = Course::of(table, first, moves);
        let winner = table.outcome(&course.end).and_then(alone);
        let length = course.placed.len() as i64;
        self.games += 1;
        self.passes.add(moves.len() as i64 - length);
        let discs = table.logic.playing.iter().map(|&seat| course.end.node.of(seat));
        self.wipe_outs += u64::from(discs.into_iter().any(Bits::is_empty));
        let mut leaders: Vec<Seat> = course.leaders.iter().flatten().copied().collect();
        leaders.dedup();
        self.lead_changes.add(leaders.len().saturating_sub(1) as i64);
        if length > 0 {
            self.choices.add(course.choices.iter().sum::<usize>() as i64 * PARTS / length);
        }
        if length > 0 && winner.is_some() {
            let last_behind = course.leaders.iter().rposition(|&leader| leader != winner);
            let for_good = last_behind.map_or(0, |disc| length.min(disc as i64 + 1));
            self.decided.add(for_good * PARTS / length);
        }
        let by_disc = grown(&mut self.choices_by_disc, course.choices.len());
        by_disc.zip(&course.choices).for_each(|(mean, &choices)| mean.add(choices as i64));
        self.add_squares(table, &course, winner);
    }

    fn add_squares<const N: usize>(
        &mut self,
        table: &Table<N>,
        course: &Course<N>,
        winner: Option<Seat>,
    ) {
        for (bit, sums) in grown(&mut self.squares, course.flips.len()).enumerate() {
            sums.flips.add(course.flips[bit]);
            if let Piece::Disc(holder) = course.end.node.piece(bit) {
                sums.held += u64::from(table.logic.playing.contains(&holder));
                sums.holder_won += u64::from(winner == Some(holder));
            }
        }
        for &(seat, bit) in &course.placed {
            self.squares[bit].played += 1;
            self.squares[bit].player_won += u64::from(winner == Some(seat));
        }
    }

    pub(super) fn merged(mut self, other: Details) -> Details {
        self.games += other.games;
        self.choices += other.choices;
        self.passes += other.passes;
        self.wipe_outs += other.wipe_outs;
        self.lead_changes += other.lead_changes;
        self.decided += other.decided;
        let by_disc = grown(&mut self.choices_by_disc, other.choices_by_disc.len());
        by_disc.zip(other.choices_by_disc).for_each(|(mean, more)| *mean += more);
        for (sums, more) in grown(&mut self.squares, other.squares.len()).zip(other.squares) {
            sums.played += more.played;
            sums.player_won += more.player_won;
            sums.flips += more.flips;
            sums.held += more.held;
            sums.holder_won += more.holder_won;
        }
        self
    }
}

fn grown<T: Default + Clone>(sums: &mut Vec<T>, length: usize) -> impl Iterator<Item = &mut T> {
    sums.resize(sums.len().max(length), T::default());
    sums.iter_mut()
}
