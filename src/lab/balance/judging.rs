//! The finalists play again on fresh seeds, since those that led the race were also its luckiest.
//! Then a second player, a weaker rival and the solver say what else has moved.

use rayon::prelude::*;

use super::Size;
use super::candidate::Candidate;
use super::fairness::Fairness;
use super::proposal::Proposal;
use super::runner::{Entrant, Runner};
use crate::lab::arena::{Competitor, Z_95};
use crate::lab::cost::Pace;
use crate::lab::study::{Perfect, Subject};
use crate::search::{Bot, Searcher};

/// Each finalist's games in each part, and the part of the time by which that is over.
const FRESH: (Size, f64) = (Size { a_minute: 2_000, one_in: 12 }, 0.8);
const SECOND: (Size, f64) = (Size { a_minute: 400, one_in: 120 }, 0.92);
const SKILL: (Size, f64) = (Size { a_minute: 200, one_in: 240 }, 0.98);
/// The game as it is, and a finalist that is surely unfair, need no more games than this.
const ENOUGH_IF_UNFAIR: u64 = 400;
/// So many fresh games take the place of those of the race.
const FEWEST_FRESH: u64 = 50;
const SOLVER_NODES: u64 = 5_000_000;
/// The levels whose games show what skill is worth.
pub(super) const SKILL_LEVELS: [u8; 2] = [4, 2];

pub(super) struct Finalist {
    pub(super) proposal: Proposal,
    /// With the fresh games.
    entrant: Entrant,
}

impl Finalist {
    pub(super) fn of(candidate: Candidate, runner: &Runner<'_>) -> Option<Finalist> {
        let proposal = Proposal::of(&candidate, runner.options);
        let players = [runner.options.player, runner.options.second_player()];
        let searcher = Searcher::for_players(&candidate.rules, players).ok()?;
        Some(Finalist::new(proposal, runner.enter(candidate.edits, searcher)))
    }

    /// Nothing chose the game as it is, so its first games count.
    pub(super) fn unchanged(entrant: Entrant, runner: &Runner<'_>) -> Finalist {
        let proposal =
            Proposal { is_judged: true, ..Proposal::of(&entrant.candidate, runner.options) };
        let mut unchanged = Finalist::new(proposal, entrant);
        unchanged.solve(runner);
        unchanged
    }

    fn new(proposal: Proposal, entrant: Entrant) -> Finalist {
        let weights = Some(entrant.searcher.description());
        Finalist { proposal: Proposal { weights, ..proposal }, entrant }
    }

    pub(super) fn candidate(&self) -> &Candidate {
        &self.entrant.candidate
    }

    fn solve(&mut self, runner: &Runner<'_>) {
        let subject = &Subject::of(self.entrant.searcher.clone(), runner.options.start);
        if Perfect::may_be_found(subject) && !runner.is_past(SKILL.1) {
            let nodes = SOLVER_NODES * Pace::PLAIN.one_move() / Pace::of(&subject.rules).one_move();
            self.proposal.perfect = Perfect::of(subject, nodes, runner.stop);
        }
    }

    fn wants_fresh_games(&self, most: u64) -> bool {
        let Candidate { tally, edits, .. } = self.candidate();
        let is_settled = edits.is_empty() || tally.fairness() == Fairness::Unfair;
        tally.games() < if is_settled { most.min(ENOUGH_IF_UNFAIR) } else { most }
    }

    fn play_fresh_games(&mut self, runner: &Runner<'_>) {
        let tally = &self.candidate().tally;
        // The time goes to those that may yet be the answer.
        let most = if tally.fairness() == Fairness::Unfair { 10 } else { 100 };
        let left = runner.options.games(FRESH.0) - tally.games();
        let games = (tally.games() / 2).clamp(10, most).min(left);
        runner.play(&mut self.entrant, games, FRESH.1);
        let fresh = &self.entrant.candidate.tally;
        if fresh.games() >= FEWEST_FRESH.min(self.proposal.tally.games()).max(1) {
            (self.proposal.tally, self.proposal.is_judged) = (fresh.clone(), true);
        }
    }

    fn ask_second_player(&mut self, runner: &Runner<'_>, until: f64) {
        let (player, games) = (runner.options.second_player(), runner.options.games(SECOND.0));
        self.proposal.second = runner.sample(&self.entrant.searcher, &[player], games, until);
    }

    fn weigh_skill(&mut self, runner: &Runner<'_>, until: f64) {
        let sides = self.proposal.rules.sides().len() as u64;
        let games = runner.options.games(SKILL.0).next_multiple_of(sides);
        let tally =
            runner.sample(&self.entrant.searcher, &SKILL_LEVELS.map(Bot::level), games, until);
        self.proposal.skill = tally.share(Competitor::Player(0), Z_95);
    }
}

/// Shows `so_far` the game as it is and the finalists, whenever more is known.
pub(super) fn judge(
    before: &mut Finalist,
    finalists: &mut Vec<Finalist>,
    runner: &Runner<'_>,
    so_far: &mut dyn FnMut(&Finalist, &[Finalist]),
) {
    runner.progress.set_message("judging the best on fresh games");
    let most = runner.options.games(FRESH.0);
    loop {
        let mut playing: Vec<&mut Finalist> = finalists.iter_mut().chain([&mut *before]).collect();
        playing.retain(|finalist| finalist.wants_fresh_games(most));
        if playing.is_empty() || runner.is_past(FRESH.1) {
            break;
        }
        playing.par_iter_mut().for_each(|finalist| finalist.play_fresh_games(runner));
        so_far(before, finalists);
    }
    runner.show_progress(FRESH.1);
    let has_cure = finalists.iter().any(|it| it.proposal.cures(&before.proposal));
    finalists.retain(|it| it.proposal.is_worth_showing(&before.proposal, has_cure));
    if before.proposal.perfect.is_some() {
        finalists.par_iter_mut().for_each(|finalist| finalist.solve(runner));
    }
    type Part = fn(&mut Finalist, &Runner<'_>, f64);
    let parts: [(&str, Part, f64); 2] = [
        ("a second opinion", Finalist::ask_second_player, SECOND.1),
        ("the worth of skill", Finalist::weigh_skill, SKILL.1),
    ];
    for (message, part, until) in parts {
        runner.progress.set_message(message);
        let waiting = (1..=finalists.len() + 1).rev();
        for (finalist, waiting) in finalists.iter_mut().chain([&mut *before]).zip(waiting) {
            let now = runner.spent();
            part(finalist, runner, now + (until - now) / waiting as f64);
        }
        runner.show_progress(until);
        so_far(before, finalists);
    }
}
