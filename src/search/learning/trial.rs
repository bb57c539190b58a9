//! Whether weights that were trained for another game help in this one, by a short seeded match.

use crate::engine::{Dice, Seat, Start, State};
use crate::search::computer::{Bot, Effort};
use crate::search::searcher::Searcher;
use crate::support::stop::Stop;

/// Low, so that the evaluation decides and a game takes a millisecond or two.
const LEVEL: u8 = 4;
/// The lead is looked at after each batch of rounds.
const ROUNDS_A_BATCH: u64 = 8;
const MOST_BATCHES: u64 = 6;
/// The lead that proves it, in standard errors. It is high because it is looked at several times.
const PROOF: f64 = 2.5;

impl Searcher {
    /// Whether its weights surely beat the untrained player from these starts. It takes some
    /// hundredths of a second where the answer is plain, and is the same on every machine.
    pub(super) fn weights_help(&self, starts: &[&Start]) -> bool {
        let mut leads: Vec<f64> = Vec::new();
        for batch in 0..MOST_BATCHES {
            let rounds = batch * ROUNDS_A_BATCH..(batch + 1) * ROUNDS_A_BATCH;
            leads.extend(
                rounds.map(|it| self.lead_in_round(starts[it as usize % starts.len()], it)),
            );
            let count = leads.len() as f64;
            let mean = leads.iter().sum::<f64>() / count;
            let squares: f64 = leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum();
            let error = (squares / (count - 1.0) / count).sqrt();
            if mean > PROOF * error || mean <= -error {
                return mean > 0.0;
            }
        }
        false
    }

    /// The weights' lead over one game on each side, from one random opening.
    fn lead_in_round(&self, start: &Start, round: u64) -> f64 {
        let (rules, mut dice) = (self.rules(), Dice::for_job(0, round));
        let mut opened = rules.begin(start, dice.seed());
        for _ in 0..(opened.likely_length() / 10).min(4) {
            let drawn = self.choose(&opened, Bot::Random, dice.seed(), &Stop::default());
            opened = if opened.is_over() { opened } else { opened.then(drawn) };
        }
        let lead = |&side: &Seat| {
            let mut state = opened.clone();
            // Where discs move, a game that drags on is left undecided.
            for _ in 0..2 * opened.likely_length() {
                let Some(mover) = state.to_move() else { break };
                let trained = rules.are_allies(mover, side);
                let bot = Bot::Computer { effort: Effort::Level(LEVEL), trained };
                state.play_legal(self.choose(&state, bot, dice.seed(), &Stop::default()));
            }
            lead_of(side, &state)
        };
        rules.sides().iter().map(lead).sum()
    }
}

/// What a side has at the end beyond the mean of all sides: points if they decide, and else wins.
fn lead_of(side: Seat, end: &State) -> f64 {
    let (Some(outcome), logic) = (end.outcome(), end.rules().logic()) else { return 0.0 };
    let result = |side: Seat| match logic.has_margins() {
        true => f64::from(logic.merit(&outcome.scores, side)),
        false => f64::from(outcome.wins[side.index()]),
    };
    let all: f64 = logic.sides().iter().map(|&side| result(side)).sum();
    result(side) - all / logic.sides().len() as f64
}
