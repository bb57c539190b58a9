//! What each move of a game cost its player, for `annotate` and the review.
//!
//! An analysis values every move of a position, and is exact only close to the end. A proof settles
//! just the best move and the played one, which reaches several squares further back.

mod proof;
mod valuation;

use super::survey::Survey;
use crate::engine::Rules;
#[cfg(feature = "cli")]
use crate::engine::{Ply, Seat, State};
#[cfg(feature = "cli")]
use crate::record::Record;
use crate::search::Effort;
#[cfg(feature = "cli")]
use crate::search::Searcher;
#[cfg(feature = "cli")]
use crate::support::parallel;
#[cfg(feature = "cli")]
use crate::support::stop::Stop;

pub(crate) use proof::prove_ending;
pub(crate) use valuation::{Judgement, MoveValue, Valuation};

/// The level of advice on 8x8, which takes a twentieth of a second a position.
const USUAL_LEVEL: u8 = 8;

/// A judged move of a game.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Annotation {
    /// Its place among the plies, from 0.
    pub(crate) ply: usize,
    /// Its place among the moves that place or move a disc, from 1.
    pub(crate) number: usize,
    pub(crate) seat: Seat,
    pub(crate) judgement: Judgement,
}

/// The effort that judges a whole game in seconds. A level is some four times the work of the last.
pub(crate) fn advice_effort(rules: &Rules) -> Effort {
    let dearer = Survey::PLAIN.games / Survey::of(rules).games;
    Effort::Level(USUAL_LEVEL.saturating_sub(dearer.ilog(4) as u8).max(1))
}

/// The plies that are not passes: each one's place from 0, and its number from 1.
#[cfg(feature = "cli")]
pub(crate) fn numbered(plies: &[Ply]) -> impl Iterator<Item = (usize, usize)> {
    (0..plies.len()).filter(|&ply| plies[ply].played.square().is_some()).zip(1..)
}

/// Judges the moves after the first `skip` and any dealt opening, on rayon's threads, with the same result on any number
/// of them. `on_move` hears the number of each move as it is judged. After a stop there is no result.
#[cfg(feature = "cli")]
pub(crate) fn annotate(
    searcher: &Searcher,
    record: &Record,
    skip: usize,
    effort: Effort,
    stop: &Stop,
    on_move: &(dyn Fn(usize) + Sync),
) -> Option<Vec<Annotation>> {
    let (plies, states): (&[Ply], Vec<State>) = (&record.plies, record.states().collect());
    let judged: Vec<(usize, usize)> =
        numbered(plies).skip(skip).skip_while(|&(ply, _)| ply < record.dealt).collect();
    let first = judged.first().map_or(plies.len(), |&(ply, _)| ply);
    let mut proofs: Vec<Judgement> = Vec::new();
    for proof in prove_ending(searcher, &states[first..], &plies[first..], effort, stop) {
        on_move(numbered(&plies[..plies.len() - proofs.len()]).count());
        proofs.push(proof);
    }
    let annotation = |&(ply, number): &(usize, usize)| {
        let judgement = proofs.get(plies.len() - 1 - ply).copied().or_else(|| {
            on_move(number);
            Valuation::new(&searcher.analyse(&states[ply], effort, stop), None)
                .judge(plies[ply].played)
        })?;
        Some(Annotation { ply, number, seat: plies[ply].seat, judgement })
    };
    let annotations: Option<Vec<Annotation>> =
        parallel::map(&judged, annotation).into_iter().collect();
    annotations.filter(|_| !stop.is_requested())
}

/// What all of a seat's moves gave away.
#[cfg(feature = "cli")]
pub(crate) fn total_loss(annotations: &[Annotation], seat: Seat) -> f64 {
    let own = annotations.iter().filter(|annotation| annotation.seat == seat);
    valuation::tenths(own.map(|annotation| annotation.judgement.loss()).sum())
}
