//! How many games each part of a study gets. It follows from the rules alone, never from the
//! clock, so that a study takes seconds and gives the same figures on every machine.

use super::Options;
use super::details::Details;
use super::playtest::{STRONG_LEVEL, Sequel, strongest_affordable};
use super::report::{FEWEST_SHOWN, Report, Rung};
use super::sample::Sample;
use super::subject::Subject;
use crate::lab::arena::Tally;
use crate::lab::cost::Pace;
use crate::search::{Bot, Effort};
use crate::support::parallel;

/// The weakest level that makes no blunders on purpose.
const COMPUTER_LEVEL: u8 = 4;

/// What the usual work takes on two cores, at most.
const USUAL_MINUTES: f64 = 0.25;
// The seconds of one core that a study of one start gives to each part.
const PROOF_SECONDS: f64 = 6.0;
const TRICK_SECONDS: f64 = 2.0;
const LEVEL_5_SECONDS: f64 = 2.0;
const STRONGEST_SECONDS: f64 = 13.0;
/// A study of one player's games gives so much of its time to a proof.
const PROOF_PART_BESIDE_A_PLAYER: f64 = 0.2;
/// A first try at a proof comes before all games. If it breaks the game, they get less of the work.
const FIRST_PROOF_PART: f64 = 0.05;
const EFFORT_IF_BROKEN: f64 = 0.25;
/// More games of one strong level would add little.
const MOST_STRONG_GAMES: f64 = 200.0;
/// So many variants and settings get all those seconds, and more share them.
const FULLY_TESTED: f64 = 2.0;

// The sizes for one start of plain Othello.
const RANDOM_GAMES: u64 = 100_000;
/// From given openings, and under the swap rule.
const RANDOM_GAMES_ONE_BY_ONE: u64 = 10_000;
/// The random games that a thread plays between two looks at Ctrl-C.
const CHUNK_GAMES: u64 = 8192;
const DETAILED_GAMES: u64 = 2_000;
const COMPUTER_GAMES: u64 = 800;
const TIMED_GAMES: u64 = 10;
/// Each rung's stronger level, and its games against the one before. The first meets `random`.
const LADDER: [(u8, u64); 3] = [(2, 600), (4, 150), (6, 24)];

/// So many variants and settings get their full sizes; more share that work, as do the starts of one.
const FULL_SUBJECTS: u64 = 3;
/// A part that would get fewer games than this is left out, unless it was asked for.
const FEWEST_GAMES: u64 = 8;

/// The sizes of one subject's parts.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) pace: Pace,
    options: Options,
    /// How many times the usual work was asked for, and this subject's part of a whole study's seconds.
    effort: f64,
    part: f64,
    /// It gets [`FULL_SUBJECTS`] parts in so many of the full sizes.
    crowd: u64,
    random_games: u64,
}

impl Quota {
    /// One for each subject. The starts of one set of rules have the same.
    pub(super) fn for_each(subjects: &[Subject], options: Options) -> Vec<Quota> {
        let alike =
            || subjects.chunk_by(|one, other| one.rules == other.rules && one.start < other.start);
        let rule_sets = alike().count() as u64;
        let quota = |subject: &Subject, starts: usize| Quota {
            pace: Pace::of(&subject.searcher),
            options,
            effort: options.time.map_or(1.0, |time| time.as_secs_f64() / 60.0 / USUAL_MINUTES),
            part: (FULLY_TESTED / rule_sets as f64).min(1.0) / starts as f64,
            crowd: rule_sets.max(FULL_SUBJECTS) * starts as u64,
            random_games: match subject.arena(&[Bot::Random], Options::default()).can_play_in_bulk()
            {
                true => RANDOM_GAMES,
                false => RANDOM_GAMES_ONE_BY_ONE,
            },
        };
        parallel::map(alike(), |own| vec![quota(&own[0], own.len()); own.len()]).concat()
    }

    /// For a part that the other subjects do without.
    pub(super) fn alone(self) -> Quota {
        Quota { crowd: FULL_SUBJECTS, ..self }
    }

    /// The samples that are played beside the proof.
    pub(super) fn samples(self, subject: &Subject) -> Vec<Sample> {
        let Options { games, player, .. } = self.options;
        let first = player.unwrap_or(Bot::Random);
        let mut samples =
            vec![self.sample(subject, first, games.unwrap_or(self.games(first).max(2)))];
        if player.is_none() {
            let seconds = LEVEL_5_SECONDS * self.effort * self.part;
            let fewest = self.pace.games_in(2.0 * seconds, COMPUTER_LEVEL).min(FEWEST_SHOWN);
            let levels = [
                (COMPUTER_LEVEL, self.games(Bot::level(COMPUTER_LEVEL)).max(fewest)),
                (STRONG_LEVEL, self.pace.games_in(seconds, STRONG_LEVEL)),
            ];
            // Level 5 gets more later, once it is known how long the computer's games are.
            let levels = levels.into_iter().filter(|_| worthwhile(levels[0].1) > 0);
            let sample = |(it, games)| self.sample(subject, Bot::level(it), self.capped(it, games));
            samples.extend(levels.map(sample));
        }
        samples
    }

    /// Plans the games of the strongest level that the rest of the time allows.
    pub(super) fn add_strongest(self, report: &mut Report) {
        let Some(length) = report.played().skip(1).last().map(|it| it.tally.length.value()) else {
            return;
        };
        let unproved = self.proof_seconds() - self.pace.seconds_to_prove(self.proof_seconds());
        let seconds = STRONGEST_SECONDS * self.effort * self.part + unproved / 2.0;
        let (level, games) = strongest_affordable(self.pace.lasting(length), seconds);
        match report.samples.last_mut().filter(|_| level == STRONG_LEVEL) {
            Some(sample) => sample.planned = self.capped(level, sample.planned + games),
            None => report.samples.push(self.sample(
                &report.subject,
                Bot::level(level),
                self.capped(level, games),
            )),
        }
    }

    fn capped(self, level: u8, games: u64) -> u64 {
        let most = (MOST_STRONG_GAMES * self.effort.max(1.0)) as u64;
        let games = if level >= STRONG_LEVEL { games.min(most) } else { games };
        games.min(self.options.games.unwrap_or(u64::MAX))
    }

    fn sample(self, subject: &Subject, player: Bot, planned: u64) -> Sample {
        let detailed = worthwhile(self.scaled(DETAILED_GAMES, Pace::random_game));
        let chunk = CHUNK_GAMES * Pace::PLAIN.random_game() / self.pace.random_game();
        Sample {
            player,
            planned,
            // A computer's game takes so long that replaying it costs next to nothing.
            followed: if player != Bot::Random && detailed > 0 { u64::MAX } else { detailed },
            chunk: chunk.clamp(1, CHUNK_GAMES),
            tally: Tally::new(&subject.rules),
            details: Details::default(),
        }
    }

    fn games(self, player: Bot) -> u64 {
        match player {
            Bot::Random => self.scaled(self.random_games, Pace::random_game),
            Bot::Computer { effort: Effort::Time(_), .. } => self.scaled(TIMED_GAMES, Pace::moves),
            Bot::Computer { effort: Effort::Level(level), .. } => {
                let [usual, own] = [COMPUTER_LEVEL, level].map(|it| Pace::PLAIN.computer_game(it));
                let plain_games = COMPUTER_GAMES * usual / own.max(usual);
                self.scaled(plain_games, |pace| pace.computer_game(level))
            }
        }
    }

    pub(super) fn ladder(self, subject: &Subject) -> Vec<Rung> {
        let sides = subject.rules.sides().len() as u64;
        let mut weaker = Bot::Random;
        let rungs = LADDER.into_iter().map(|(level, games)| {
            let stronger = Bot::level(level);
            let games = self.scaled(games, |pace| pace.computer_game(level));
            let planned = if games < FEWEST_SHOWN { 0 } else { games.next_multiple_of(sides) };
            let weaker = std::mem::replace(&mut weaker, stronger);
            Rung { stronger, weaker, planned, tally: Tally::new(&subject.rules) }
        });
        rungs.filter(|rung| rung.planned > 0).collect()
    }

    /// For a game that is known to be broken.
    pub(super) fn hurried(self) -> Quota {
        Quota { effort: self.effort.min(1.0) * EFFORT_IF_BROKEN, ..self }
    }

    pub(super) fn first_proof_seconds(self) -> f64 {
        self.proof_seconds() * FIRST_PROOF_PART
    }

    /// A proof has one core, so two starts can have a whole one each.
    pub(super) fn proof_seconds(self) -> f64 {
        let part = if self.options.player.is_some() { PROOF_PART_BESIDE_A_PLAYER } else { 1.0 };
        PROOF_SECONDS * part * self.effort * (2.0 * self.part).min(1.0)
    }

    pub(super) fn trick_seconds(self) -> f64 {
        TRICK_SECONDS * self.effort * (2.0 * self.part).min(1.0)
    }

    /// What to ask for if this is not enough: several times the work, and enough for strong games.
    pub(super) fn sequel(self) -> Sequel {
        if self.options.player.is_some() {
            return Sequel::WholeStudy;
        }
        let needed =
            100.0 * self.pace.seconds_a_game(STRONG_LEVEL) / (STRONGEST_SECONDS * self.part);
        Sequel::Minutes((USUAL_MINUTES * needed.max(4.0 * self.effort)).ceil() as u64)
    }

    /// As many as take the work of `size` in plain Othello, but no more, to two significant digits.
    fn scaled(self, size: u64, work: impl Fn(Pace) -> u64) -> u64 {
        let affordable = size * work(Pace::PLAIN) * FULL_SUBJECTS / work(self.pace) / self.crowd;
        let exact =
            (affordable as f64 * self.effort).min(size as f64 * self.effort.min(1.0)) as u64;
        let unit = 10_u64.pow(exact.checked_ilog10().unwrap_or(0).saturating_sub(1));
        exact / unit * unit
    }
}

fn worthwhile(games: u64) -> u64 {
    if games < FEWEST_GAMES { 0 } else { games }
}
