//! Fitting a network to the lessons of its own games.

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use super::Origin;
use super::file::as_stored;
use super::self_play::{Lessons, SelfPlay};
use crate::engine::{Dice, Settings, Square};
use crate::search::brain::Brain;
use crate::search::evaluation::{Evaluator, Layout, Network, Wiring};
use crate::search::meter::Limits;
use crate::search::symmetry::Symmetry;
use crate::support::stop::Stop;

/// About how many positions are played between two updates of the network.
const POSITIONS_A_ROUND: usize = 32_000;
/// A round's games are played in this many lots, whatever the number of threads.
const LOTS: u64 = 16;
/// The learning rate falls by so much over a run, to the last one.
const RATE_FALL: f32 = 1.4;
const LAST_RATE: f32 = 0.03;
/// The visits after which a weight's steps begin to shrink, and the share of the rate that it keeps.
const PATIENCE: f32 = 500.0;
const LEAST_SHARE: f32 = 0.05;
const GAMES_A_VISIT: f32 = 1000.0;

/// A weight as training keeps it.
#[derive(Clone, Copy)]
struct Cell {
    /// Before rounding.
    exact: f32,
    /// How often it was adjusted. A weight that is seldom seen must learn much from each time.
    visits: f32,
    /// Within its stage, the next in a cycle through the weights that a symmetry makes the same.
    twin: u32,
}

/// A network being trained. Rounds depend on the seed and their rates, and not on threads.
pub(crate) struct Trainer {
    brain: Brain,
    network: Network,
    /// One for each of the network's weights.
    cells: Vec<Cell>,
    games_before: u64,
    seed: u64,
}

impl Trainer {
    /// Goes on from the brain's weights, or begins from none.
    pub(crate) fn new(brain: &Brain, seed: u64) -> Trainer {
        let settings = brain.rules().settings();
        let network = brain.network().cloned().unwrap_or_else(|| {
            let wiring = Wiring::new(Layout::of(settings), settings, brain.machine().frame);
            Network {
                weights: vec![0; wiring.layout.stages * wiring.stage_len],
                wiring: Arc::new(wiring),
                games: 0,
            }
        });
        // Files hold no visits, so a weight that has been learned gets a typical number.
        let typical = network.games as f32 / GAMES_A_VISIT;
        let cell = |(&weight, twin): (&i16, u32)| Cell {
            exact: weight.into(),
            visits: if weight == 0 { 0.0 } else { typical },
            twin,
        };
        let twins = twins(&network.wiring, settings);
        let cells = network.weights.iter().zip(twins.iter().copied().cycle()).map(cell).collect();
        Trainer { brain: brain.clone(), games_before: network.games, network, cells, seed }
    }

    /// All the games that the network has learned from, in earlier runs too.
    fn games(&self) -> u64 {
        self.network.games
    }

    /// The computer with the weights as they now stand.
    pub(crate) fn brain(&self) -> Brain {
        let weights = self.cells.iter().map(|cell| as_stored(cell.exact)).collect();
        let network =
            Network { wiring: Arc::clone(&self.network.wiring), weights, games: self.games() };
        self.brain.with_network(network, Origin::User)
    }

    /// Plays a round of at most `most_games`, learns from it, and says how many games it was.
    /// `progress` runs from 0 to 1 over a run.
    pub(crate) fn round(
        &mut self,
        most_games: u64,
        progress: f32,
        deadline: Option<Instant>,
        stop: &Stop,
    ) -> u64 {
        let rules = self.brain.rules();
        let games =
            most_games.min((POSITIONS_A_ROUND / (rules.width() * rules.height()).max(16)) as u64);
        let limits = Limits { deadline, ..Limits::until(stop) };
        let lots: Vec<(u64, Vec<Lessons>)> =
            (0..LOTS).into_par_iter().map(|lot| self.play_lot(lot, games, limits)).collect();
        let rate = self.rate(progress);
        let stage_len = self.network.wiring.stage_len;
        let stages = self
            .cells
            .par_chunks_mut(stage_len)
            .zip(self.network.weights.par_chunks_mut(stage_len));
        stages.enumerate().for_each(|(stage, (cells, rounded))| {
            for (_, lessons) in &lots {
                learn(&lessons[stage], rate, cells, rounded);
            }
        });
        let played: u64 = lots.iter().map(|(played, _)| played).sum();
        self.network.games = self.network.games.saturating_add(played);
        played
    }

    /// Large steps learn quickly, and small ones at the end learn precisely. Earlier runs count as
    /// progress made, so that a short one does not shake up what a long one learned.
    fn rate(&self, progress: f32) -> f32 {
        let games_now = (self.games() - self.games_before) as f32 + 1.0;
        let planned = games_now / progress.clamp(1e-6, 1.0);
        let remaining = (planned - games_now) / (planned + self.games_before as f32);
        let remaining = if progress > 0.0 || self.games_before == 0 { remaining } else { 0.0 };
        LAST_RATE + RATE_FALL * remaining
    }

    /// How many of its games a lot finished, and their lessons by stage.
    fn play_lot(&self, lot: u64, games: u64, limits: Limits<'_>) -> (u64, Vec<Lessons>) {
        let (rules, wiring) = (self.brain.rules(), &*self.network.wiring);
        let mut lessons = vec![Lessons::default(); wiring.layout.stages];
        let play = |game: u64| {
            let mut dice = Dice::for_job(self.seed, self.games().wrapping_add(game));
            let starts = &rules.settings().starts;
            let state = rules.begin(&starts[dice.below(starts.len())], dice.seed());
            self.brain.with_evaluator(&state, false, |untrained| {
                let evaluator = Evaluator { network: Some(&self.network), ..untrained };
                self.brain.machine().run(
                    &state,
                    SelfPlay { evaluator, wiring, limits, dice, lessons: &mut lessons },
                )
            })
        };
        let played = (lot..games).step_by(LOTS as usize).map_while(play).count();
        (played as u64, lessons)
    }
}

/// Moves each position's value towards its target: the part `rate` of the way if its weights are
/// new, and less as they are seen more.
fn learn(lessons: &Lessons, rate: f32, cells: &mut [Cell], rounded: &mut [i16]) {
    let Some(picks_each) = lessons.picks.len().checked_div(lessons.targets.len()) else { return };
    for (picks, target) in lessons.picks.chunks(picks_each).zip(&lessons.targets) {
        let value: f32 = picks.iter().map(|&pick| cells[pick as usize].exact).sum();
        let step = rate * (target - value) / picks_each as f32;
        for &pick in picks {
            let Cell { exact, visits, .. } = cells[pick as usize];
            let exact = exact + step * (LEAST_SHARE + (PATIENCE / (PATIENCE + visits)).sqrt());
            let mut at = pick as usize;
            loop {
                cells[at] = Cell { exact, visits: visits + 1.0, ..cells[at] };
                rounded[at] = (exact + 0.5_f32.copysign(exact)) as i16;
                at = cells[at].twin as usize;
                if at == pick as usize {
                    break;
                }
            }
        }
    }
}

/// Links the weights of each tuple that is its own image, such as a row read from either end.
fn twins(wiring: &Wiring, settings: &Settings) -> Vec<u32> {
    let (layout, symmetries) = (&wiring.layout, Symmetry::all(settings));
    let mut twins: Vec<u32> = (0..wiring.stage_len as u32).collect();
    for (family, offset) in layout.families.iter().zip(Wiring::offsets(layout)) {
        let shuffles: Vec<Vec<usize>> =
            symmetries.iter().filter_map(|&symmetry| shuffle(&family[0], symmetry)).collect();
        for number in 0..layout.weights_of(family) {
            let digit = |place: usize| number / layout.states.pow(place as u32) % layout.states;
            let image = |places: &Vec<usize>| {
                places.iter().rev().fold(0, |image, &place| image * layout.states + digit(place))
            };
            // The next higher image, and from the highest back to the lowest.
            let next = shuffles.iter().map(image).min_by_key(|&image| (image <= number, image));
            twins[offset + number] = (offset + next.unwrap_or(number)) as u32;
        }
    }
    twins
}

/// Where in a tuple each of its squares' images stands, if all do and no square comes twice.
fn shuffle(tuple: &[Square], symmetry: Symmetry) -> Option<Vec<usize>> {
    let place = |square: Square| tuple.iter().position(|&other| other == square);
    let is_first = |at: usize| place(tuple[at]) == Some(at);
    (0..tuple.len()).map(|at| place(symmetry.apply(tuple[at])).filter(|_| is_first(at))).collect()
}
