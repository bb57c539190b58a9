//! How many games each part of a study gets. It follows from the rules alone, never from the
//! clock, so that a study takes seconds and gives the same figures on every machine.

use super::ladder::Rung;
use super::sample::Sample;
use super::{Request, Subject};
use crate::engine::{PlaceRule, Rules};
use crate::lab::cost;
use crate::search::{Bot, Effort};

/// The weakest level that makes no blunders on purpose.
const COMPUTER_LEVEL: u8 = 4;

// The sizes for one start of plain Othello.
const RANDOM_GAMES: u64 = 100_000;
const DETAILED_GAMES: u64 = 2_000;
const COMPUTER_GAMES: u64 = 2_000;
const TIMED_GAMES: u64 = 10;
/// Each rung's stronger level, and its games against the one before. The first meets `random`.
const LADDER: [(u8, u64); 3] = [(2, 1_000), (4, 200), (6, 50)];
const SOLVER_NODES: u64 = 20_000_000;

/// So many starts and settings get their full sizes; more share that work.
const FULL_SUBJECTS: u64 = 3;
/// A part that would get fewer games than this is left out, unless it was asked for.
const FEWEST_GAMES: u64 = 8;

/// What one subject's sizes are divided by.
pub(super) struct Plan {
    /// In 64ths.
    playing: u64,
    /// In 64ths.
    thinking: u64,
}

impl Plan {
    pub(super) fn new(rules: &Rules, subjects: usize) -> Plan {
        let settings = rules.settings();
        let crowd = (subjects as u64).max(FULL_SUBJECTS);
        let playing = (cost::of_game(settings) * crowd / FULL_SUBJECTS).max(64);
        // Even the weakest level looks at every legal move.
        let breadth = match settings.place.rule {
            PlaceRule::MustFlip | PlaceRule::FlipElseAdjacent => 1,
            PlaceRule::Adjacent | PlaceRule::Anywhere => 2,
        };
        Plan { playing, thinking: playing * breadth }
    }

    pub(super) fn samples(&self, request: &Request) -> Vec<Sample> {
        let detailed = worthwhile(scaled(DETAILED_GAMES, self.playing));
        let sample = |player: Bot, games: u64| {
            // A computer's game takes so long that replaying it costs next to nothing.
            let is_all = player != Bot::Random && detailed > 0;
            Sample::new(player, games, if is_all { games } else { detailed })
        };
        let first = request.player.unwrap_or(Bot::Random);
        let mut samples = vec![sample(first, request.games.unwrap_or(self.games(first).max(2)))];
        let computer = Bot::level(COMPUTER_LEVEL);
        let games = worthwhile(self.games(computer)).min(request.games.unwrap_or(u64::MAX));
        if request.player.is_none() && games > 0 {
            samples.push(sample(computer, games));
        }
        samples
    }

    fn games(&self, player: Bot) -> u64 {
        match player {
            Bot::Random => scaled(RANDOM_GAMES, self.playing),
            Bot::Computer { effort: Effort::Time(_), .. } => scaled(TIMED_GAMES, self.playing),
            Bot::Computer { effort: Effort::Level(level), .. } => {
                let slowness = 5_u64.pow(level.saturating_sub(COMPUTER_LEVEL).into());
                scaled(COMPUTER_GAMES, self.thinking * slowness)
            }
        }
    }

    pub(super) fn ladder(&self, subject: &Subject) -> Vec<Rung> {
        let seats = subject.rules.seats().len() as u64;
        let mut weaker = Bot::Random;
        let rungs = LADDER.into_iter().map(|(level, games)| {
            let stronger = Bot::level(level);
            let games = worthwhile(scaled(games, self.thinking)).next_multiple_of(seats);
            Rung::new(stronger, std::mem::replace(&mut weaker, stronger), games)
        });
        rungs.filter(|rung| rung.planned > 0).collect()
    }

    pub(super) fn solver_nodes(&self) -> u64 {
        scaled(SOLVER_NODES, self.playing)
    }
}

/// Rounded down to one significant digit.
fn scaled(size: u64, sixty_fourths: u64) -> u64 {
    let exact = size * 64 / sixty_fourths;
    let unit = 10_u64.pow(exact.checked_ilog10().unwrap_or(0));
    exact / unit * unit
}

fn worthwhile(games: u64) -> u64 {
    if games < FEWEST_GAMES { 0 } else { games }
}
