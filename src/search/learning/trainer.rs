//! Fitting a network to the samples of its own games.

use std::sync::Arc;
use std::time::Instant;

use super::file::as_stored;
use super::self_play::{Samples, SelfPlay};
use crate::engine::{Dice, Settings, Square};
use crate::search::evaluation::{BOARD_TICKS, Features, Network, Scale, TupleLayout};
use crate::search::meter::Limits;
use crate::search::searcher::{Searcher, WeightsSource};
use crate::search::symmetry::Symmetry;
use crate::support::parallel;
use crate::support::stop::Stop;

/// About how many positions are played between two updates of the network.
const POSITIONS_A_ROUND: usize = 32_000;
/// A round's games are played in this many lots, whatever the number of threads.
const LOTS: u64 = 16;
/// The learning rate falls by so much over a run, to the last one.
const RATE_FALL: f32 = 1.2;
const RESIDUAL_RATE_FALL: f32 = 0.4;
const SEASONED_RATE_FALL: f32 = 0.12;
const LAST_RATE: f32 = 0.03;
/// The visits after which a weight's steps begin to shrink, and the share of the rate that it keeps.
const PATIENCE: f32 = 500.0;
const LEAST_SHARE: f32 = 0.05;
/// A step may move a position's value by so many times its error.
const MOST_OVERSHOOT: f32 = 1.5;
/// A run that goes on from so many games has nothing to learn from shallow ones, and looks further.
const SEASONED_GAMES: u64 = 2_000_000;
const SEASONED_DEPTH: u32 = 4;
const GAMES_A_VISIT: f32 = 1000.0;
/// Games under other rules count as this many at most, so that what has changed is learned quickly.
const MOST_BORROWED_GAMES: u64 = 20_000;

/// A weight as training keeps it.
#[derive(Clone, Copy)]
struct Weight {
    /// Before rounding.
    exact: f32,
    /// How often it was adjusted. A weight that is seldom seen must learn much from each time.
    visits: f32,
    /// Within its stage, the next in a cycle through the weights that a symmetry makes the same.
    twin: u32,
}

/// A network being trained. Rounds depend on the seed and their rates, and not on threads.
pub(crate) struct Trainer {
    searcher: Searcher,
    network: Network,
    /// One for each of the network's weights.
    cells: Vec<Weight>,
    games_before: u64,
    /// How many of those count as progress made.
    experience: u64,
    seed: u64,
}

impl Trainer {
    /// Goes on from the searcher's weights, or begins from none. `is_borrowed`: they are of other rules.
    pub(crate) fn new(searcher: &Searcher, is_borrowed: bool, seed: u64) -> Trainer {
        let settings = searcher.rules().settings();
        let mut network = searcher.network().cloned().unwrap_or_else(|| {
            // On the accelerator a network soon knows more, and the heuristic would halve its speed.
            let is_residual = searcher.machine().cost().is_some();
            let features = Features::new(
                TupleLayout::of(settings, is_residual),
                settings,
                searcher.machine().frame,
            );
            Network {
                weights: vec![0; features.layout.stages * features.stage_len],
                features: Arc::new(features),
                corrects: is_residual.then(|| *searcher.style()),
                games: 0,
            }
        });
        // A stage whose weights have run away is best learned anew.
        for stage in network.weights.chunks_mut(network.features.stage_len) {
            if stage.iter().any(|&weight| i32::from(weight).abs() > BOARD_TICKS) {
                stage.fill(0);
            }
        }
        let games_before = network.games;
        let experience =
            if is_borrowed { games_before.min(MOST_BORROWED_GAMES) } else { games_before };
        // Files hold no visits, so a weight that has been learned gets a typical number.
        let typical = experience as f32 / GAMES_A_VISIT;
        let cell = |(&weight, twin): (&i16, u32)| Weight {
            exact: weight.into(),
            visits: if weight == 0 { 0.0 } else { typical },
            twin,
        };
        let twins = twins(&network.features, settings);
        let cells = network.weights.iter().zip(twins.iter().copied().cycle()).map(cell).collect();
        Trainer { searcher: searcher.clone(), games_before, experience, network, cells, seed }
    }

    /// All the games that the network has learned from, in earlier runs too.
    fn games(&self) -> u64 {
        self.network.games
    }

    /// The computer with the weights as they now stand.
    pub(crate) fn searcher(&self) -> Searcher {
        let weights = self.cells.iter().map(|cell| as_stored(cell.exact)).collect();
        let features = Arc::clone(&self.network.features);
        let network = Network { features, weights, ..self.network };
        self.searcher.with_network(network, WeightsSource::User)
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
        let rules = self.searcher.rules();
        let games =
            most_games.min((POSITIONS_A_ROUND / (rules.width() * rules.height()).max(16)) as u64);
        let limits = Limits { deadline, ..Limits::until(stop) };
        let ((depth, rate), scale) = (self.depth_and_rate(progress), Scale::of(rules));
        let lots = parallel::map(0..LOTS, |lot| self.play_lot(lot, games, depth, limits));
        let stage_len = self.network.features.stage_len;
        let stages =
            self.cells.chunks_mut(stage_len).zip(self.network.weights.chunks_mut(stage_len));
        parallel::map(stages.enumerate(), |(stage, (cells, rounded))| {
            for (_, samples) in &lots {
                learn(&samples[stage], scale, rate, cells, rounded);
            }
        });
        let played: u64 = lots.iter().map(|(played, _)| played).sum();
        self.network.games = self.network.games.saturating_add(played);
        played
    }

    /// Large steps and many quick games learn quickly. Then small steps and better games learn precisely.
    fn depth_and_rate(&self, progress: f32) -> (u32, f32) {
        if self.experience >= SEASONED_GAMES {
            return (SEASONED_DEPTH, LAST_RATE / 2.0 + SEASONED_RATE_FALL * (1.0 - progress));
        }
        let remaining = self.remaining(progress);
        let fall = if self.network.corrects.is_some() { RESIDUAL_RATE_FALL } else { RATE_FALL };
        (if remaining > 0.5 { 1 } else { 2 }, LAST_RATE + fall * remaining)
    }

    /// The part of all training that is still to come. Earlier runs count as progress made, so that a
    /// short one does not shake up what a long one learned.
    fn remaining(&self, progress: f32) -> f32 {
        let games_now = (self.games() - self.games_before) as f32 + 1.0;
        let planned = games_now / progress.clamp(1e-6, 1.0);
        let remaining = (planned - games_now) / (planned + self.experience as f32);
        if progress > 0.0 || self.experience == 0 { remaining } else { 0.0 }
    }

    /// How many of its games a lot finished, and their samples by stage.
    fn play_lot(
        &self,
        lot: u64,
        games: u64,
        depth: u32,
        limits: Limits<'_>,
    ) -> (u64, Vec<Samples>) {
        let (rules, network) = (self.searcher.rules(), &self.network);
        let features = &*network.features;
        let mut samples = vec![Samples::default(); features.layout.stages];
        let play = |game: u64| {
            let mut dice = Dice::for_job(self.seed, self.games().wrapping_add(game));
            let starts = &rules.settings().starts;
            let state = rules.begin(&starts[dice.below(starts.len())], dice.seed());
            self.searcher.with_parts(&state, network.style(), Some(network), |evaluator| {
                let (state, samples) = (&state, &mut samples);
                let game = SelfPlay { state, depth, evaluator, limits, dice, features, samples };
                self.searcher.machine().run(state, game)
            })
        };
        let played = (lot..games).step_by(LOTS as usize).map_while(play).count();
        (played as u64, samples)
    }
}

/// Moves each position's value towards its target: the part `rate` of the way if its weights are
/// new, and less as they are seen more.
fn learn(samples: &Samples, scale: Scale, rate: f32, cells: &mut [Weight], rounded: &mut [i16]) {
    let Some(active_each) = samples.active.len().checked_div(samples.labels.len()) else { return };
    for (active, label) in samples.active.chunks(active_each).zip(&samples.labels) {
        let value =
            |cells: &[Weight]| active.iter().map(|&it| cells[it as usize].exact).sum::<f32>();
        let before = value(cells);
        let error = label.target - scale.worth(label.given + before);
        let step = rate * error / active_each as f32;
        adjust(active, step, 1.0, cells, rounded);
        // On an open board many tuples pick one weight. Its steps add up, and could swing ever wider.
        let moved = value(cells) - before;
        if moved.abs() > MOST_OVERSHOOT * error.abs() {
            adjust(active, step * (error / moved - 1.0), 0.0, cells, rounded);
        }
    }
}

#[inline(always)]
fn adjust(active: &[u32], step: f32, visit: f32, cells: &mut [Weight], rounded: &mut [i16]) {
    for &pick in active {
        let Weight { exact, visits, .. } = cells[pick as usize];
        let exact = exact + step * (LEAST_SHARE + (PATIENCE / (PATIENCE + visits)).sqrt());
        let mut at = pick as usize;
        loop {
            cells[at] = Weight { exact, visits: visits + visit, ..cells[at] };
            rounded[at] = (exact + 0.5_f32.copysign(exact)) as i16;
            at = cells[at].twin as usize;
            if at == pick as usize {
                break;
            }
        }
    }
}

/// Links the weights of each tuple that is its own image, such as a row read from either end.
fn twins(features: &Features, settings: &Settings) -> Vec<u32> {
    let (layout, symmetries) = (&features.layout, Symmetry::all(settings));
    let mut twins: Vec<u32> = (0..features.stage_len as u32).collect();
    for (family, offset) in layout.families.iter().zip(Features::offsets(layout)) {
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

#[cfg(test)]
mod tests {
    use super::super::self_play::Label;
    use super::*;
    use crate::variant;

    #[test]
    fn a_weight_that_many_tuples_pick_settles_on_its_target() {
        let labels = vec![Label { given: 0.0, target: 800.0 }; 20];
        let samples = Samples { active: vec![0; 8 * labels.len()], labels };
        let (mut cells, mut rounded) = ([Weight { exact: 0.0, visits: 0.0, twin: 0 }], [0]);
        let scale = Scale::of(&variant::load("othello", &[]).unwrap());
        learn(&samples, scale, LAST_RATE + RATE_FALL, &mut cells, &mut rounded);
        assert_eq!(rounded, [100]);
    }
}
