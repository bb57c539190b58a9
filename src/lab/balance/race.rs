//! The search. Each kind of edit has a track, in which the smallest edit not yet tried plays until
//! it is either unlikely to be fair or has stayed fair for long. Most go after a dozen games.

use std::collections::{HashSet, VecDeque};

use super::candidate::{Candidate, Finish};
use super::edit::{self, Edit, Kind};
use super::editor::Editor;
use super::exam::Exam;
use super::judging::Finalist;
use super::proposal::cost;
use super::runner::{Entrant, Runner};
use super::{Size, komi};
use crate::engine::Rules;
use crate::lab::arena::Tally;
use crate::support::parallel;

/// The bias that a candidate has to keep within, which leaves room for luck inside the tolerance.
const AIM: f64 = 0.025;
const GAMES_TO_WIN: u64 = 1_000;
/// Where strong play has the last word, the race only has to find hopefuls.
const GAMES_TO_QUALIFY: u64 = 300;
/// The bias that makes a hopeful of a change to a game that is even at the race's level.
const HOPEFUL: f64 = 0.1;
const RACE: Size = Size { a_minute: 30_000, one_in: 2 };
/// An entrant that has lasted meets the second player. If that one's bias is surely above this,
/// the fairness may be the first one's quirk, and the track looks on.
const QUIRK_GAMES: Size = Size { a_minute: 40, one_in: 600 };
const QUIRK: f64 = 0.1;
/// The race is over when so many tracks are won, and edits are no longer combined after fewer.
const ENOUGH_WINS: usize = 4;
const WINS_NOT_TO_COMBINE: usize = 2;
const MOST_TRIED: usize = 5_000;
const MOST_KOMIS: usize = 8;
const MOST_COMBINED: usize = 3;
const CHILDREN: usize = 6;
/// There is a finalist for so many games of the race, as the judging has time for about as many.
const GAMES_A_FINALIST: u64 = 500;
const MOST_FINALISTS: usize = 6;

/// Edits to try, with the games that a komi among them was fitted to.
type Entry = (Vec<Edit>, Vec<Finish>);

/// The edits of one kind, which play one after another.
#[derive(Default)]
struct Track {
    /// The last track has none: it adds an edit to the most hopeful of the losers.
    kind: Option<Kind>,
    queue: VecDeque<Entry>,
    running: Option<Entrant>,
    /// In the order in which they left.
    finished: Vec<Candidate>,
    is_won: bool,
    /// No komi is left to fit.
    is_spent: bool,
}

pub(super) struct Race<'a> {
    runner: &'a Runner<'a>,
    unchanged: Candidate,
    /// The komi under which perfect play is a draw.
    solved_komi: Option<Edit>,
    may_grow: bool,
    tracks: Vec<Track>,
    /// Losers that no edit has been added to, each with the bias that one may hope for from it.
    parents: Vec<(f64, Candidate)>,
    entered: HashSet<Vec<String>>,
}

impl<'a> Race<'a> {
    pub(super) fn new(before: &Finalist, runner: &'a Runner<'a>) -> Race<'a> {
        let (unchanged, exam) = (before.candidate().clone(), before.proposal.exam.as_ref());
        let (solved_komi, may_grow) =
            (exam.and_then(komi::of_perfect_play), before.proposal.may_grow());
        let mut editor = Editor::new(&unchanged, runner.options, runner.fresh_seed());
        exam.and_then(Exam::tally).into_iter().for_each(|strong| editor.follow(strong));
        let track = |kind: Option<Kind>| {
            let wanted = kind.filter(|&kind| kind != Kind::Board || may_grow);
            let edits = wanted.map(|kind| editor.edits(kind)).unwrap_or_default();
            let queue = edits.into_iter().map(|edit| (vec![edit], Vec::new())).collect();
            Track { kind, queue, ..Track::default() }
        };
        let tracks = Kind::ALL.map(Some).into_iter().chain([None]).map(track).collect();
        Race {
            runner,
            unchanged,
            solved_komi,
            may_grow,
            tracks,
            parents: Vec::new(),
            entered: HashSet::new(),
        }
    }

    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.tracks.iter().flat_map(Track::candidates)
    }

    pub(super) fn tried(&self) -> usize {
        self.candidates().count()
    }

    fn games(&self) -> u64 {
        self.candidates().map(|candidate| candidate.tally.games()).sum()
    }

    fn wins(&self) -> usize {
        self.tracks.iter().filter(|track| track.is_won).count()
    }

    /// A few games in each track, unless the race is over.
    pub(super) fn run_round(&mut self, until: f64) -> bool {
        let (runner, most_games) = (self.runner, self.runner.options.games(RACE));
        if self.wins() >= ENOUGH_WINS || self.games() >= most_games || self.tried() >= MOST_TRIED {
            return false;
        }
        runner.show_progress(until * self.games() as f64 / most_games as f64);
        (0..self.tracks.len()).for_each(|track| self.fill(track, until));
        if self.tracks.iter().all(|track| track.running.is_none()) || runner.is_past(until) {
            return false;
        }
        parallel::map(&mut self.tracks, |track| track.play(runner, until));
        (0..self.tracks.len()).for_each(|track| self.settle(track, until));
        true
    }

    /// Starts a track's next entrant, if it needs one and has one.
    fn fill(&mut self, track: usize, until: f64) {
        let runner = self.runner;
        while !self.tracks[track].is_won && self.tracks[track].running.is_none() {
            let Some((edits, finishes)) = self.next_entry(track) else { return };
            if runner.is_past(until) {
                return;
            }
            self.entered.insert(edit::sets(&edits));
            // An edit may change nothing, as a shift does where the start has no pattern.
            let is_new = |rules: &Rules| self.candidates().all(|other| other.rules != *rules);
            let rules = runner.load(&edits).filter(is_new);
            let Some(searcher) = rules.and_then(|rules| runner.searcher(&rules)) else { continue };
            let mut entrant = runner.enter(edits, searcher);
            entrant.candidate.finishes = finishes;
            self.tracks[track].running = Some(entrant);
        }
    }

    fn next_entry(&mut self, track: usize) -> Option<Entry> {
        match self.tracks[track].kind {
            Some(Kind::Komi) if !self.tracks[track].is_spent => {
                let next = self.next_komi(&self.tracks[track]);
                self.tracks[track].is_spent = next.is_none();
                return next;
            }
            Some(_) => {}
            None if self.wins() >= WINS_NOT_TO_COMBINE => return None,
            None => {
                while self.tracks[track].queue.is_empty() {
                    self.tracks[track].queue = self.next_children()?.into();
                }
            }
        }
        self.tracks[track].queue.pop_front()
    }

    /// The best fit that has not been tried. If the first one fails, the solver's is next.
    fn next_komi(&self, track: &Track) -> Option<Entry> {
        let (rules, tried) = (self.runner.options.rules, track.finished.len());
        let latest = track.finished.last().unwrap_or(&self.unchanged);
        if tried >= MOST_KOMIS {
            return None;
        }
        let solved = self.solved_komi.clone().filter(|_| tried > 0);
        let fitted = komi::fitted(latest, rules).into_iter().map(|(edit, _)| edit);
        let mut komis = solved.into_iter().chain(fitted).map(|edit| vec![edit]);
        let edits = komis.find(|edits| !self.entered.contains(&edit::sets(edits)))?;
        Some((edits, latest.finishes.clone()))
    }

    /// A few additions to the most hopeful parent.
    fn next_children(&mut self) -> Option<Vec<Entry>> {
        let hope = |at: &usize| self.parents[*at].0;
        let best = (0..self.parents.len()).min_by(|a, b| hope(a).total_cmp(&hope(b)))?;
        let (_, parent) = self.parents.swap_remove(best);
        if let Some((edit, _)) = self.komi_for(&parent) {
            return Some(vec![(edit.after(&parent.edits), parent.finishes)]);
        }
        let mut editor = Editor::new(&parent, self.runner.options, self.runner.fresh_seed());
        let edits = Kind::ALL
            .into_iter()
            .filter(|&kind| kind != Kind::Board)
            .flat_map(|kind| editor.edits(kind).into_iter().take(CHILDREN));
        let edits: Vec<Edit> = edits.collect();
        let children = editor.shuffled(edits).into_iter().map(|edit| edit.after(&parent.edits));
        let small = children.filter(|edits| edits.len() <= MOST_COMBINED);
        Some(small.take(CHILDREN).map(|edits| (edits, Vec::new())).collect())
    }

    /// A komi that would have evened a candidate's games, and not by drawing them.
    fn komi_for(&self, candidate: &Candidate) -> Option<(Edit, Tally)> {
        let best = komi::fitted(candidate, self.runner.options.rules).into_iter().next();
        best.filter(|(_, it)| {
            it.bias() <= AIM + it.error() && !it.is_more_drawn(&self.unchanged.tally)
        })
    }

    /// Takes out an entrant that has won or lost.
    fn settle(&mut self, track: usize, until: f64) {
        let Some(Entrant { candidate, searcher, .. }) = &self.tracks[track].running else { return };
        let tally = &candidate.tally;
        let is_harmful = !tally.harms(&self.unchanged.tally, self.may_grow).is_empty();
        let is_for_strong_play = self.runner.options.is_for_strong_play();
        let to_win = if is_for_strong_play { GAMES_TO_QUALIFY } else { GAMES_TO_WIN };
        let to_win = to_win.min(self.runner.options.games(RACE).div_ceil(10));
        // By the end of its run, the share itself has to be near the aim.
        let leeway = tally.error() * (1.0 - 0.6 * (tally.games() as f64 / to_win as f64).min(1.0));
        let has_lost = tally.bias() > AIM + self.tracks[track].patience(candidate) * leeway
            || is_harmful && tally.games() >= 30;
        let has_won = tally.games() >= to_win && !has_lost;
        if tally.games() == 0 || !has_lost && !has_won {
            return;
        }
        let mut candidate = candidate.clone();
        if has_won && is_for_strong_play {
            candidate.is_settled =
                Exam::screen(searcher, self.runner.fresh_seed(), self.runner).is_settled();
        }
        // Another komi would be no better a fit.
        if has_won && !candidate.is_settled && self.tracks[track].kind != Some(Kind::Komi) {
            let (player, games) =
                (self.runner.options.second_player(), self.runner.options.games(QUIRK_GAMES));
            candidate.second = self.runner.sample(searcher, &[player], games, until);
        }
        let is_quirk = candidate.second.sure_bias() > QUIRK;
        if has_lost && self.tracks[track].kind != Some(Kind::Komi) {
            let bias = self.komi_for(&candidate).map_or(tally.bias(), |(_, it)| it.bias());
            let size = 0.02 * f64::from(edit::size(&candidate.edits));
            let hope = bias + tally.error() + size + f64::from(is_harmful);
            self.parents.push((hope, candidate.clone()));
        }
        let track = &mut self.tracks[track];
        (track.running, track.is_won) = (None, has_won && !is_quirk && !candidate.is_settled);
        track.finished.push(candidate);
    }

    /// Each track's best, if it is better than no change. The best come first.
    pub(super) fn leaders(&self) -> Vec<&Candidate> {
        let before = &self.unchanged.tally;
        let cost = |it: &Candidate| {
            cost([&it.tally, &it.second], &it.edits, it.tally.harms(before, self.may_grow).len())
        };
        let by_cost = |one: &&Candidate, other: &&Candidate| cost(one).total_cmp(&cost(other));
        let mut leaders: Vec<&Candidate> = self
            .tracks
            .iter()
            .filter_map(|track| track.candidates().filter(|it| !it.is_settled).min_by(by_cost))
            .collect();
        let least = if self.runner.options.is_for_strong_play() { HOPEFUL } else { 0.0 };
        leaders.retain(|leader| leader.tally.bias() < before.bias().max(least));
        leaders.sort_by(by_cost);
        leaders
    }

    /// The leaders, and a komi that fits all the track's games better than the one that they had.
    pub(super) fn finalists(self) -> Vec<Finalist> {
        let most = ((self.games() / GAMES_A_FINALIST) as usize).clamp(2, MOST_FINALISTS);
        let mut best: Vec<Candidate> = self.leaders().into_iter().take(most).cloned().collect();
        let has_komi = |it: &&Candidate| it.edits.iter().any(|edit| edit.kind == Kind::Komi);
        let refitted = best.iter().find(has_komi).and_then(|leader| {
            let (edit, tally) = self.komi_for(leader)?;
            let edits = edit.after(&leader.edits);
            let rules = self.runner.load(&edits)?;
            let is_better = tally.bias() < komi::pooled(leader).bias();
            is_better.then(|| Candidate::new(edits, rules))
        });
        best.extend(refitted);
        best.into_iter().filter_map(|candidate| Finalist::of(candidate, self.runner)).collect()
    }
}

impl Track {
    /// Those that have played.
    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        let running = self.running.iter().map(|entrant| &entrant.candidate);
        self.finished.iter().chain(running).filter(|candidate| candidate.tally.games() > 0)
    }

    /// The longer an entrant lasts the more games it gets. A fitted komi is likeliest to last.
    fn play(&mut self, runner: &Runner<'_>, until: f64) {
        let Some(entrant) = &mut self.running else { return };
        let played = entrant.candidate.tally.games();
        let games = match self.kind {
            Some(Kind::Komi) => played.clamp(50, 250),
            None => played.clamp(24, 120),
            Some(_) => (played / 2).clamp(12, 80),
        };
        runner.play(entrant, games, until);
    }

    /// The standard errors by which a share may miss the aim. With many edits left to try, to drop
    /// a good one by bad luck costs little.
    fn patience(&self, candidate: &Candidate) -> f64 {
        let is_last_hope = self.kind.is_some_and(|kind| kind != Kind::Komi) && self.queue.len() < 4;
        let for_more_sides = if candidate.rules.sides().len() > 2 { 0.5 } else { 0.0 };
        for_more_sides + if is_last_hope { 2.2 } else { 1.3 }
    }
}
