//! What happened along the way, which takes replaying each game move by move.

use super::endings::{has_leads, winning_side};
use super::game::Playout;
use super::party::allies;
use super::stats::Mean;
use crate::engine::{MOST_SEATS, Outcome, Piece, Rules, Seat, Square, State};

/// Ratios are summed as whole numbers of so many parts.
pub(super) const PARTS: i64 = 10_000;
/// The choices of each turn are kept for so many turns.
const MOST_CHARTED: usize = 1_000;

/// Sums over some games.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Details {
    pub(super) games: u64,
    /// In [`PARTS`]: each game's legal moves a turn, passes aside.
    pub(super) choices: Mean,
    /// The legal moves for the first such turn, the second, and so on.
    pub(super) choices_by_disc: Vec<Mean>,
    pub(super) passes: Mean,
    /// Games that ended with a side that had no disc.
    pub(super) wipe_outs: u64,
    pub(super) lead_changes: Mean,
    /// In [`PARTS`] of its length: when the side that wins a game without komi took the lead for
    /// good.
    pub(super) decided: Mean,
    /// In reading order; none before the first game.
    pub(super) squares: Vec<SquareSums>,
}

/// Sums for one square.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct SquareSums {
    /// Games in which a disc was placed here, or landed here.
    pub(super) played: u64,
    /// Games won outright by the seat that played here last.
    pub(super) player_won: u64,
    pub(super) flips: Mean,
    /// Games that ended with a playing seat's disc here.
    pub(super) held: u64,
    pub(super) holder_won: u64,
}

/// One game's course, with no komi: a head start would pass for an early decision.
struct Course {
    choices: Vec<usize>,
    /// Who was ahead alone, before each turn that is no pass and after the last.
    leaders: Vec<Option<Seat>>,
    /// In reading order, like `flips`.
    last_players: Vec<Option<Seat>>,
    flips: Vec<i64>,
    end: State,
}

impl Course {
    fn of(game: &Playout, without_komi: &Rules) -> Course {
        let end = under(without_komi, &game.first);
        let squares = without_komi.width() * without_komi.height();
        let mut course = Course {
            choices: Vec::new(),
            leaders: vec![leader(&end)],
            last_players: vec![None; squares],
            flips: vec![0; squares],
            end,
        };
        for &played in &game.moves {
            let choices = course.end.board_moves().len();
            let ply = course.end.play_ply(played).expect("komi makes no move illegal");
            if let Some(square) = played.square() {
                course.choices.push(choices);
                course.leaders.push(leader(&course.end));
                course.last_players[index(without_komi, square)] = Some(ply.seat);
                ply.flipped.iter().for_each(|&at| course.flips[index(without_komi, at)] += 1);
            }
        }
        course
    }
}

pub(super) fn without_komi(rules: &Rules) -> Rules {
    if rules.settings().score.komi.is_empty() || !has_leads(rules) {
        return rules.clone();
    }
    let mut settings = rules.settings().clone();
    settings.score.komi.clear();
    Rules::compile(settings)
}

/// The same position under rules that differ only in the score.
fn under(rules: &Rules, state: &State) -> State {
    if rules == state.rules() {
        return state.clone();
    }
    let placed: [usize; MOST_SEATS] = std::array::from_fn(|seat| state.placed(Seat::new(seat)));
    let (quiet, turns) = state.clock().unwrap_or_default();
    let arranged = State::arrange(rules, |square| state.piece(square), state.turn(), &placed);
    arranged.with_counts(&[], quiet, turns)
}

fn index(rules: &Rules, square: Square) -> usize {
    square.row() * rules.width() + square.column()
}

/// The side that alone has the best score.
fn leader(state: &State) -> Option<Seat> {
    let (rules, mut best, mut leader) = (state.rules(), i32::MIN, None);
    for &seat in rules.sides() {
        let halves: i32 = allies(rules, seat).map(|ally| state.score(ally).halves()).sum();
        let merit = rules.logic().sign() * halves;
        if merit >= best {
            (best, leader) = (merit, (merit > best).then_some(seat));
        }
    }
    leader
}

impl Details {
    /// Adds a whole game.
    pub(super) fn add(&mut self, game: &Playout, without_komi: &Rules) {
        let (rules, course) = (game.first.rules(), Course::of(game, without_komi));
        let length = course.choices.len() as i64;
        self.games += 1;
        self.passes.add(game.moves.len() as i64 - length);
        let has_disc = |seat: Seat| course.end.squares_with(Piece::Disc(seat)).next().is_some();
        let is_wiped_out = |&side: &Seat| !allies(rules, side).any(has_disc);
        self.wipe_outs += u64::from(rules.sides().iter().any(is_wiped_out));
        if length > 0 {
            self.choices.add(course.choices.iter().sum::<usize>() as i64 * PARTS / length);
        }
        if has_leads(rules) {
            self.add_leads(&course);
        }
        let by_disc = grown(&mut self.choices_by_disc, course.choices.len().min(MOST_CHARTED));
        by_disc.zip(&course.choices).for_each(|(mean, &choices)| mean.add(choices as i64));
        let outcome = course.end.outcome().filter(|_| rules == without_komi);
        self.add_squares(&course, outcome.unwrap_or_else(|| game.ending().outcome));
    }

    fn add_leads(&mut self, course: &Course) {
        let length = course.choices.len() as i64;
        let mut leaders: Vec<Seat> = course.leaders.iter().flatten().copied().collect();
        leaders.dedup();
        self.lead_changes.add(leaders.len().saturating_sub(1) as i64);
        if let Some(winner) = course.end.outcome().and_then(winning_side).filter(|_| length > 0) {
            let last_behind = course.leaders.iter().rposition(|&leader| leader != Some(winner));
            let for_good = last_behind.map_or(0, |turn| length.min(turn as i64 + 1));
            self.decided.add(for_good * PARTS / length);
        }
    }

    fn add_squares(&mut self, course: &Course, outcome: Outcome) {
        let rules = course.end.rules();
        let won = |seat: Seat| u64::from(outcome.wins[seat.index()] && !outcome.is_draw);
        let squares = grown(&mut self.squares, course.flips.len());
        for (sums, square) in squares.zip(rules.settings().board.squares()) {
            sums.flips.add(course.flips[index(rules, square)]);
            if let Piece::Disc(holder) = course.end.piece(square) {
                sums.held += u64::from(rules.seats().contains(&holder));
                sums.holder_won += won(holder);
            }
            if let Some(player) = course.last_players[index(rules, square)] {
                sums.played += 1;
                sums.player_won += won(player);
            }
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
