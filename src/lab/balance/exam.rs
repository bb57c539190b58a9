//! The test that a study makes of a game, for the game as it is and for each proposal.

use super::runner::Runner;
use crate::lab::arena::{Seating, Tally};
use crate::lab::cost::Pace;
use crate::lab::study::playtest::{
    Answer, Perfect, Played, Playtest, Proved, Sequel, strongest_affordable,
};
use crate::lab::study::{ConclusionKind, Options, Subject};
use crate::search::{Bot, Searcher};

// The seconds of one core that each step may take, for each minute of the search.
const SCREEN_SECONDS: f64 = 0.5;
const PLAY_SECONDS: f64 = 9.0;
const PROOF_SECONDS: f64 = 5.0;
/// Strong games are played so many at a time, until one seat is clearly ahead or they are enough.
const BATCH: u64 = 16;
const MOST_GAMES: f64 = 160.0;

#[derive(Clone)]
pub(super) struct Exam {
    pub(super) subject: Subject,
    pace: Pace,
    playtest: Playtest,
    /// The player of the strong games, once they have begun.
    pub(super) strong: Option<(Bot, Tally)>,
    /// The solver has had all its time.
    pub(super) is_complete: bool,
    seed: u64,
    sequel: Sequel,
}

impl Exam {
    /// The first step: a quick search for a forced win, a trick, or a start that picks the winner.
    pub(super) fn screen(searcher: &Searcher, seed: u64, runner: &Runner<'_>) -> Exam {
        let subject = Subject::of(searcher.clone(), runner.options.start);
        let (subject, pace) = (Subject { seating: Seating::BySide, ..subject }, Pace::of(searcher));
        let minutes = runner.options.minutes();
        let playtest = Playtest::run(&subject, pace, SCREEN_SECONDS * minutes, seed, runner.stop);
        let sequel = Sequel::Minutes((4.0 * minutes).ceil() as u64);
        Exam { subject, pace, playtest, strong: None, is_complete: false, seed, sequel }
    }

    /// Plays the strongest level that the time allows, in games that last about so many turns.
    pub(super) fn play(&mut self, turns: f64, runner: &Runner<'_>, until: f64) {
        let (minutes, pace) = (runner.options.minutes(), self.pace.lasting(turns));
        let (level, games) = strongest_affordable(pace, PLAY_SECONDS * minutes);
        let (player, most) = (Bot::level(level), games.min((MOST_GAMES * minutes.max(1.0)) as u64));
        let subject = self.subject.clone();
        let arena = subject.arena(&[player], Options { seed: self.seed, ..Options::default() });
        let mut tally = Tally::new(&subject.rules);
        while tally.games() < most && !runner.is_past(until) {
            let games = BATCH.min(most - tally.games());
            runner.add_games(&arena, &mut tally, games, until, &|_| {});
            self.strong = Some((player, tally.clone())).filter(|_| tally.games() > 0);
            // The first batches are too few to be sure by, if the question is asked after each.
            let is_clear = tally.games() >= 2 * BATCH || tally.has_one_result();
            if is_clear && self.kind() < ConclusionKind::Unsure {
                break;
            }
        }
    }

    /// The last step, on one thread.
    pub(super) fn prove(&mut self, runner: &Runner<'_>) {
        if matches!(self.playtest.proved, Proved::OutOfReach) {
            let seconds = PROOF_SECONDS * runner.options.minutes();
            self.playtest.proved =
                Proved::of(&self.subject, self.pace, seconds, self.seed, runner.stop);
        }
        self.is_complete = !runner.stop.is_requested();
    }

    pub(super) fn answer(&self) -> Answer {
        let played: Vec<Played<'_>> = self.strong.iter().map(|it| (it.0, &it.1)).collect();
        Answer::of(&self.subject, &self.playtest, &played, self.sequel)
    }

    pub(super) fn kind(&self) -> ConclusionKind {
        self.answer().kind
    }

    pub(super) fn tally(&self) -> Option<&Tally> {
        self.strong.as_ref().map(|it| &it.1)
    }

    pub(super) fn perfect(&self) -> Option<&Perfect> {
        self.playtest.proved.perfect()
    }

    /// Whether someone is sure to win, or the game is broken in some other way.
    pub(super) fn is_settled(&self) -> bool {
        self.kind() == ConclusionKind::Broken || self.proved_win().is_some()
    }

    fn proved_win(&self) -> Option<String> {
        self.playtest.proved.win_in_words(&self.subject)
    }

    /// Why it is not to be called fair, as a clause.
    pub(super) fn objection(&self) -> Option<String> {
        let Answer { kind, why, .. } = self.answer();
        let is_drawn = self.tally().is_some_and(|tally| tally.drawn() > 0.5);
        match self.proved_win() {
            _ if kind < ConclusionKind::Unsure || is_drawn => Some(why),
            win => win.map(|win| format!("with perfect play {win}")),
        }
    }

    /// Whether strong play shows it sound, and nothing so far speaks against that.
    pub(super) fn is_passing(&self) -> bool {
        self.kind() == ConclusionKind::Sound && self.objection().is_none()
    }
}
