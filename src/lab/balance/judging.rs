//! The finalists play again on fresh seeds, since those that led the race were also its luckiest.
//! Then they take the exam, and a weaker rival shows what skill is worth.

use std::collections::VecDeque;

use super::candidate::Candidate;
use super::exam::Exam;
use super::fairness::Fairness;
use super::proposal::Proposal;
use super::runner::{Entrant, Runner};
use super::{Size, komi};
use crate::engine::Empties;
use crate::lab::arena::{Competitor, Z_95};
use crate::search::{Bot, Searcher};
use crate::support::parallel;

/// Each finalist's games in each part, and the part of the time by which that is over.
const FRESH: (Size, f64) = (Size { a_minute: 2_000, one_in: 12 }, 0.8);
const SECOND: (Size, f64) = (Size { a_minute: 400, one_in: 120 }, 0.92);
const SKILL: (Size, f64) = (Size { a_minute: 200, one_in: 240 }, 0.98);
/// The game as it is, and a finalist that is surely unfair, need no more games than this.
const ENOUGH_IF_UNFAIR: u64 = 400;
/// So many fresh games take the place of those of the race.
const FEWEST_FRESH: u64 = 50;
/// Where strong play has the last word: the parts of the time by which the fresh games are over, and
/// by which the exams must have begun their proofs.
const UNTIL_FRESH: f64 = 0.56;
const UNTIL_EXAMINED: f64 = 0.88;
/// Exams go on until so many have passed, or so many have been taken for each minute.
const ENOUGH_PASSES: usize = 2;
const EXAMS_A_MINUTE: f64 = 10.0;
/// A komi is fitted to strong games, tried, and fitted again up to so many times.
const MOST_REFITS: usize = 2;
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
        let players = [runner.options.player(), runner.options.second_player()];
        let searcher = Searcher::for_players(&candidate.rules, players).ok()?;
        Some(Finalist::new(proposal, runner.enter(candidate.edits, searcher)))
    }

    /// Nothing chose the game as it is, so its first games count.
    pub(super) fn unchanged(entrant: Entrant, runner: &Runner<'_>, until: f64) -> Finalist {
        let proposal =
            Proposal { is_judged: true, ..Proposal::of(&entrant.candidate, runner.options) };
        let mut unchanged = Finalist::new(proposal, entrant);
        runner.progress.set_message("trying to break the game as it is");
        unchanged.begin_exam(runner, until);
        unchanged.finish_exam(runner);
        unchanged
    }

    fn new(proposal: Proposal, entrant: Entrant) -> Finalist {
        let weights = Some(entrant.searcher.description());
        Finalist { proposal: Proposal { weights, ..proposal }, entrant }
    }

    pub(super) fn candidate(&self) -> &Candidate {
        &self.entrant.candidate
    }

    /// All but the long proof.
    fn begin_exam(&mut self, runner: &Runner<'_>, until: f64) {
        let mut exam = Exam::screen(&self.entrant.searcher, self.entrant.spare_seed(), runner);
        if self.proposal.is_for_strong_play {
            exam.play(self.proposal.tally.length.value(), runner, until);
        }
        exam.strong.iter().for_each(|strong| self.proposal.second = strong.clone());
        self.proposal.exam = Some(exam);
    }

    fn finish_exam(&mut self, runner: &Runner<'_>) {
        self.proposal.exam.iter_mut().for_each(|exam| exam.prove(runner));
    }

    fn is_passing(&self) -> bool {
        self.proposal.exam.as_ref().is_some_and(Exam::is_passing)
    }

    /// The same with the komi that perfect play asks for, or else the strong games.
    fn refitted(&self, runner: &Runner<'_>) -> Option<Finalist> {
        let exam = self.proposal.exam.as_ref().filter(|exam| !exam.is_passing())?;
        let solved = komi::of_perfect_play(exam).filter(|_| self.proposal.edits.is_empty());
        let strong = komi::of_strong_play(exam, runner.options.rules);
        // A solved margin may hold empty squares that follow the result, for which no komi is due.
        let is_swollen = self.proposal.rules.settings().score.empties == Empties::Winner;
        let komi = if is_swollen { strong.or(solved) } else { solved.or(strong) }?;
        let edits = komi.after(&self.proposal.edits);
        let rules = runner.load(&edits)?;
        Finalist::of(Candidate::new(edits, rules), runner)
    }

    fn wants_fresh_games(&self, most: u64) -> bool {
        let Candidate { tally, edits, .. } = self.candidate();
        let is_settled = edits.is_empty()
            || self.proposal.is_for_strong_play
            || tally.fairness() == Fairness::Unfair;
        tally.games() < if is_settled { most.min(ENOUGH_IF_UNFAIR) } else { most }
    }

    fn play_fresh_games(&mut self, runner: &Runner<'_>, until: f64) {
        let tally = &self.candidate().tally;
        // The time goes to those that may yet be the answer.
        let most = if tally.fairness() == Fairness::Unfair { 10 } else { 100 };
        let left = runner.options.games(FRESH.0) - tally.games();
        let games = (tally.games() / 2).clamp(10, most).min(left);
        runner.play(&mut self.entrant, games, until);
        let fresh = &self.entrant.candidate.tally;
        if fresh.games() >= FEWEST_FRESH.min(self.proposal.tally.games()).max(1) {
            (self.proposal.tally, self.proposal.is_judged) = (fresh.clone(), true);
        }
    }

    fn ask_second_player(&mut self, runner: &Runner<'_>, until: f64) {
        let (player, games) = (runner.options.second_player(), runner.options.games(SECOND.0));
        self.proposal.second.1 = runner.sample(&self.entrant.searcher, &[player], games, until);
    }

    fn weigh_skill(&mut self, runner: &Runner<'_>, until: f64) {
        let sides = self.proposal.rules.sides().len() as u64;
        let games = runner.options.games(SKILL.0).next_multiple_of(sides);
        let tally =
            runner.sample(&self.entrant.searcher, &SKILL_LEVELS.map(Bot::level), games, until);
        self.proposal.skill = tally.share(Competitor::Player(0), Z_95);
    }
}

/// Is shown the game as it is and the finalists, whenever more is known.
type SoFar<'a> = &'a mut dyn FnMut(&Finalist, &[Finalist]);

pub(super) fn judge(
    before: &mut Finalist,
    finalists: &mut Vec<Finalist>,
    is_fair: bool,
    runner: &Runner<'_>,
    so_far: SoFar<'_>,
) {
    let is_for_strong_play = runner.options.is_for_strong_play();
    play_fresh_games(before, finalists, runner, so_far);
    if is_for_strong_play && !is_fair {
        examine(before, finalists, runner, so_far);
    }
    let has_cure = finalists.iter().any(|it| it.proposal.cures(&before.proposal));
    finalists.retain(|it| it.proposal.is_worth_showing(&before.proposal, has_cure));
    type Part = fn(&mut Finalist, &Runner<'_>, f64);
    let mut parts: Vec<(&str, Part, f64)> =
        vec![("the worth of skill", Finalist::weigh_skill, SKILL.1)];
    if !is_for_strong_play {
        finalists.iter_mut().for_each(|finalist| finalist.begin_exam(runner, SECOND.1));
        parallel::map(&mut *finalists, |it| {
            (!runner.is_past(SECOND.1)).then(|| it.finish_exam(runner))
        });
        parts.insert(0, ("a second opinion", Finalist::ask_second_player, SECOND.1));
    }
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

fn play_fresh_games(
    before: &mut Finalist,
    finalists: &mut [Finalist],
    runner: &Runner<'_>,
    so_far: SoFar<'_>,
) {
    runner.progress.set_message("judging the best on fresh games");
    let most = runner.options.games(FRESH.0);
    let until = if runner.options.is_for_strong_play() { UNTIL_FRESH } else { FRESH.1 };
    loop {
        let mut playing: Vec<&mut Finalist> = finalists.iter_mut().chain([&mut *before]).collect();
        playing.retain(|finalist| finalist.wants_fresh_games(most));
        if playing.is_empty() || runner.is_past(until) {
            break;
        }
        parallel::map(playing, |finalist| finalist.play_fresh_games(runner, until));
        so_far(before, finalists);
    }
    runner.show_progress(until);
}

/// The likeliest first. One that fails may still pass with the komi that its strong games ask for.
fn examine(
    before: &Finalist,
    finalists: &mut Vec<Finalist>,
    runner: &Runner<'_>,
    so_far: SoFar<'_>,
) {
    let hopefuls = before.refitted(runner).map(|it| (it, 1)).into_iter();
    let mut waiting: VecDeque<(Finalist, usize)> =
        hopefuls.chain(finalists.drain(..).map(|it| (it, 0))).collect();
    let most = (EXAMS_A_MINUTE * runner.options.minutes().max(1.0)) as usize;
    while finalists.iter().filter(|it| it.is_passing()).count() < ENOUGH_PASSES
        && finalists.len() < most
        && !waiting.is_empty()
        && !runner.is_past(UNTIL_EXAMINED)
        && let Some((mut next, refits)) = waiting.pop_front()
    {
        if finalists.iter().any(|it| it.proposal.rules == next.proposal.rules) {
            continue;
        }
        runner.progress.set_message(&format!("strong play with {}", next.proposal.in_words()));
        while next.proposal.tally.games() < FEWEST_FRESH.min(runner.options.games(FRESH.0))
            && !runner.is_past(UNTIL_EXAMINED)
        {
            next.play_fresh_games(runner, UNTIL_EXAMINED);
            next.proposal.tally = next.candidate().tally.clone();
        }
        next.begin_exam(runner, UNTIL_EXAMINED);
        if next.is_passing() {
            next.finish_exam(runner);
        }
        if let Some(refitted) = next.refitted(runner).filter(|_| refits < MOST_REFITS) {
            waiting.insert(waiting.len().min(1), (refitted, refits + 1));
        }
        finalists.push(next);
        so_far(before, finalists);
    }
    // Those whose turn never came are shown only if nothing else is known.
    if finalists.is_empty() {
        finalists.extend(waiting.into_iter().map(|it| it.0));
    }
}
