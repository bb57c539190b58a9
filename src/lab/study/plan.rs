//! How many games each part of a study gets. It follows from the rules alone, never from the
//! clock, so that a study takes seconds and gives the same figures on every machine.

use rayon::prelude::*;

use super::Options;
use super::details::Details;
use super::report::Rung;
use super::sample::Sample;
use super::subject::Subject;
use crate::lab::arena::Tally;
use crate::lab::cost::Pace;
use crate::search::{Bot, Effort};

/// The weakest level that makes no blunders on purpose.
const COMPUTER_LEVEL: u8 = 4;
/// The level whose shares are held against that one's: what `computer` means in `play`.
const STRONGER_LEVEL: u8 = 5;

// The sizes for one start of plain Othello.
const RANDOM_GAMES: u64 = 100_000;
/// From given openings, and under the swap rule.
const RANDOM_GAMES_ONE_BY_ONE: u64 = 10_000;
/// The random games that a thread plays between two looks at Ctrl-C.
const CHUNK_GAMES: u64 = 8192;
const DETAILED_GAMES: u64 = 2_000;
const COMPUTER_GAMES: u64 = 1_500;
const STRONGER_GAMES: u64 = 60;
const TIMED_GAMES: u64 = 10;
/// Each rung's stronger level, and its games against the one before. The first meets `random`.
const LADDER: [(u8, u64); 3] = [(2, 600), (4, 150), (6, 20)];
const SOLVER_NODES: u64 = 30_000_000;

/// So many variants and settings get their full sizes; more share that work, as do the starts of one.
const FULL_SUBJECTS: u64 = 3;
/// A part that would get fewer games than this is left out, unless it was asked for.
const FEWEST_GAMES: u64 = 8;

/// The sizes of one subject's parts.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pace: Pace,
    /// It gets [`FULL_SUBJECTS`] parts in so many of the full sizes.
    crowd: u64,
    random_games: u64,
}

impl Quota {
    /// One for each subject. The starts of one set of rules have the same.
    pub(super) fn for_each(subjects: &[Subject]) -> Vec<Quota> {
        let alike =
            || subjects.chunk_by(|one, other| one.rules == other.rules && one.start < other.start);
        let rule_sets = (alike().count() as u64).max(FULL_SUBJECTS);
        let quota = |subject: &Subject, starts: usize| Quota {
            pace: Pace::of(&subject.rules).with(&subject.searcher),
            crowd: rule_sets * starts as u64,
            random_games: match subject.arena(&[Bot::Random], Options::default()).can_play_in_bulk()
            {
                true => RANDOM_GAMES,
                false => RANDOM_GAMES_ONE_BY_ONE,
            },
        };
        let all: Vec<&[Subject]> = alike().collect();
        all.par_iter().flat_map_iter(|own| vec![quota(&own[0], own.len()); own.len()]).collect()
    }

    /// For a part that the other subjects do without.
    pub(super) fn alone(self) -> Quota {
        Quota { crowd: FULL_SUBJECTS, ..self }
    }

    pub(super) fn samples(self, subject: &Subject, options: Options) -> Vec<Sample> {
        let detailed = worthwhile(self.scaled(DETAILED_GAMES, Pace::random_game));
        let chunk = CHUNK_GAMES * Pace::PLAIN.random_game() / self.pace.random_game();
        let sample = |player: Bot, planned: u64| Sample {
            player,
            planned,
            // A computer's game takes so long that replaying it costs next to nothing.
            followed: if player != Bot::Random && detailed > 0 { planned } else { detailed },
            chunk: chunk.clamp(1, CHUNK_GAMES),
            tally: Tally::new(&subject.rules),
            details: Details::default(),
        };
        let first = options.player.unwrap_or(Bot::Random);
        let mut samples = vec![sample(first, options.games.unwrap_or(self.games(first).max(2)))];
        if options.player.is_none() {
            let stronger = self.scaled(STRONGER_GAMES, |pace| pace.computer_game(STRONGER_LEVEL));
            let computer = self.games(Bot::level(COMPUTER_LEVEL));
            let levels = [(COMPUTER_LEVEL, computer), (STRONGER_LEVEL, stronger)].into_iter();
            let levels = levels.take(if options.is_sweep { 1 } else { 2 });
            let most = options.games.unwrap_or(u64::MAX);
            let affordable = levels.take_while(|&(_, games)| worthwhile(games) > 0);
            samples.extend(affordable.map(|(it, games)| sample(Bot::level(it), games.min(most))));
        }
        samples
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
            let planned = worthwhile(games).next_multiple_of(sides);
            let weaker = std::mem::replace(&mut weaker, stronger);
            Rung { stronger, weaker, planned, tally: Tally::new(&subject.rules) }
        });
        rungs.filter(|rung| rung.planned > 0).collect()
    }

    pub(super) fn solver_nodes(self) -> u64 {
        self.scaled(SOLVER_NODES, Pace::one_move)
    }

    /// As many as take the work of `size` in plain Othello, but no more, to two significant digits.
    fn scaled(self, size: u64, work: impl Fn(Pace) -> u64) -> u64 {
        let affordable = size * work(Pace::PLAIN) * FULL_SUBJECTS / work(self.pace) / self.crowd;
        let exact = affordable.min(size);
        let unit = 10_u64.pow(exact.checked_ilog10().unwrap_or(0).saturating_sub(1));
        exact / unit * unit
    }
}

fn worthwhile(games: u64) -> u64 {
    if games < FEWEST_GAMES { 0 } else { games }
}
