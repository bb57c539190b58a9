//! What happened along the way, which takes replaying each game move by move.

use crate::engine::{Piece, Rules, Seat, Square, State};
use crate::lab::arena::{Mean, PlayedGame, allies, has_leads};

/// Ratios are summed as whole numbers of so many parts.
pub(super) const PARTS: i64 = 10_000;
/// The choices of each turn are kept for so many turns.
const MOST_CHARTED: usize = 1_000;

/// Sums over some games.
#[derive(Default)]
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
#[derive(Clone, Default)]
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
pub(super) struct Course {
    choices: Vec<usize>,
    /// Who was ahead alone, before each turn that is no pass and after the last.
    leaders: Vec<Option<Seat>>,
    /// In reading order: who played on a square last, and how often its disc changed.
    squares: Vec<(Option<Seat>, i64)>,
    end: State,
}

impl Course {
    pub(super) fn of(game: &PlayedGame, without_komi: &Rules) -> Course {
        let index = |square: Square| square.row() * without_komi.width() + square.column();
        let mut state = game.first.under(without_komi);
        let (mut choices, mut leaders) = (Vec::new(), vec![leader(&state)]);
        let mut squares = vec![(None, 0); without_komi.width() * without_komi.height()];
        for &played in &game.moves {
            let legal = state.board_moves().len();
            let ply = state.play_ply(played).expect("komi makes no move illegal");
            if let Some(square) = played.square() {
                choices.push(legal);
                leaders.push(leader(&state));
                squares[index(square)].0 = Some(ply.seat);
                ply.flipped.iter().for_each(|&at| squares[index(at)].1 += 1);
            }
        }
        Course { choices, leaders, squares, end: state }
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
    /// Adds a finished game.
    pub(super) fn add(&mut self, game: &PlayedGame, course: &Course) {
        let length = course.choices.len() as i64;
        self.games += 1;
        self.passes.add(game.moves.len() as i64 - length);
        self.wipe_outs += u64::from(game.is_wipe_out());
        if length > 0 {
            self.choices.add(course.choices.iter().sum::<usize>() as i64 * PARTS / length);
        }
        if has_leads(game.last.rules()) {
            self.add_leads(course);
        }
        let by_disc = grown(&mut self.choices_by_disc, course.choices.len().min(MOST_CHARTED));
        by_disc.zip(&course.choices).for_each(|(mean, &choices)| mean.add(choices as i64));
        self.add_squares(game, course);
    }

    fn add_leads(&mut self, Course { leaders, choices, end, .. }: &Course) {
        let length = choices.len() as i64;
        let mut sole: Vec<Seat> = leaders.iter().flatten().copied().collect();
        sole.dedup();
        self.lead_changes.add(sole.len().saturating_sub(1) as i64);
        if let Some(&winner) = end.winners().first().filter(|_| length > 0 && !end.is_draw()) {
            let last_behind = leaders.iter().rposition(|&leader| leader != Some(winner));
            let for_good = last_behind.map_or(0, |turn| length.min(turn as i64 + 1));
            self.decided.add(for_good * PARTS / length);
        }
    }

    fn add_squares(&mut self, PlayedGame { last, outcome, .. }: &PlayedGame, course: &Course) {
        let won =
            |seat: Seat| u64::from(outcome.is_some_and(|it| it.wins[seat.index()] && !it.is_draw));
        let squares = last.rules().settings().board.squares().zip(&course.squares);
        for (sums, (square, &(player, flips))) in
            grown(&mut self.squares, course.squares.len()).zip(squares)
        {
            sums.flips.add(flips);
            if let Piece::Disc(holder) = last.piece(square) {
                sums.held += u64::from(last.rules().seats().contains(&holder));
                sums.holder_won += won(holder);
            }
            sums.played += u64::from(player.is_some());
            sums.player_won += player.map_or(0, won);
        }
    }
}

fn grown<T: Default + Clone>(sums: &mut Vec<T>, length: usize) -> impl Iterator<Item = &mut T> {
    sums.resize(sums.len().max(length), T::default());
    sums.iter_mut()
}
