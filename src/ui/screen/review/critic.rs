//! The computer's opinion of a game and of its side lines, as it comes in.

use std::collections::HashMap;

use crate::engine::{Move, Seat, State};
use crate::game::{History, Opponent};
use crate::lab::annotation::{
    Annotation, Judgement, Valuation, advice_effort, numbered, prove_ending,
};
use crate::search::Analysis;
use crate::ui::advice;
use crate::ui::screen::worker::Worker;

/// A position: so many plies of the game, and then a side line, if there is one.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(super) struct Place {
    pub(super) plies: usize,
    pub(super) side_line: Vec<Move>,
}

impl Place {
    pub(super) fn in_game(plies: usize) -> Place {
        Place { plies, side_line: Vec::new() }
    }
}

pub(super) struct Critic {
    computer: Opponent,
    game: History,
    analyses: HashMap<Place, Analysis>,
    analysing: Vec<(Place, Worker<Analysis>)>,
    /// The first ply of the game that has not been handed out.
    next_ply: usize,
    /// The last ply's first.
    proofs: Vec<Judgement>,
    /// Sends `None` when no more is in reach.
    proving: Option<Worker<Option<Judgement>>>,
    /// The moves that are judged so far, in the order of the game.
    annotations: Vec<Annotation>,
}

impl Critic {
    pub(super) fn new(computer: &Opponent, game: &History) -> Critic {
        let (prover, line) = (computer.clone(), game.clone());
        let proving = Worker::streaming(move |stop, results| {
            let effort = advice_effort(line.first().rules());
            let (states, plies) = (&line.states()[line.dealt()..], &line.plies()[line.dealt()..]);
            let proofs = prove_ending(prover.searcher(), states, plies, effort, stop);
            let _ = proofs.map(Some).chain([None]).try_for_each(|it| results.send(it));
        });
        Critic {
            computer: computer.clone(),
            game: game.clone(),
            analyses: HashMap::new(),
            analysing: Vec::new(),
            next_ply: game.dealt(),
            proofs: Vec::new(),
            proving: Some(proving),
            annotations: Vec::new(),
        }
    }

    /// Takes in what is found and hands out more work, the position in sight first. Says whether
    /// anything was found.
    pub(super) fn tick(&mut self, in_sight: &Place, state: &State) -> bool {
        let has_news = self.take_analyses() | self.take_proofs();
        if has_news {
            self.annotations = self.annotate();
        }
        // What was begun only for being in sight is dropped once it is not.
        let (next_ply, unproved) = (self.next_ply, self.game.plies().len() - self.proofs.len());
        let is_needed =
            |place: &Place| place.side_line.is_empty() && place.plies < next_ply.min(unproved);
        self.analysing.retain(|(place, _)| place == in_sight || is_needed(place));
        let threads = rayon::current_num_threads();
        self.analyse(in_sight.clone(), state);
        while self.analysing.len() < threads && self.next_ply < self.game.plies().len() {
            let state = self.game.states()[self.next_ply].clone();
            if self.proof(self.next_ply).is_none() && !state.must_pass() {
                self.analyse(Place::in_game(self.next_ply), &state);
            }
            self.next_ply += 1;
        }
        has_news
    }

    fn analyse(&mut self, place: Place, state: &State) {
        let is_begun = self.analysing.iter().any(|(begun, _)| *begun == place);
        if !is_begun && !self.analyses.contains_key(&place) && !state.is_over() {
            self.analysing.push((place, Worker::of(advice::analysis(&self.computer, state))));
        }
    }

    fn take_analyses(&mut self) -> bool {
        let before = self.analyses.len();
        self.analysing.retain(|(place, worker)| {
            worker.take().map(|found| self.analyses.insert(place.clone(), found)).is_none()
        });
        self.analyses.len() > before
    }

    fn take_proofs(&mut self) -> bool {
        let mut has_news = false;
        while let Some(found) = self.proving.as_ref().and_then(Worker::take) {
            has_news = true;
            match found {
                Some(proof) => self.proofs.push(proof),
                None => self.proving = None,
            }
        }
        has_news
    }

    fn annotate(&self) -> Vec<Annotation> {
        let plies = self.game.plies();
        let annotation = |(ply, number): (usize, usize)| {
            let analysed = || self.valuation(&Place::in_game(ply))?.judge(plies[ply].played);
            let judgement = self.proof(ply).copied().or_else(analysed)?;
            Some(Annotation { ply, number, seat: plies[ply].seat, judgement })
        };
        self.chosen().filter_map(annotation).collect()
    }

    /// The [`numbered`] moves that the players chose, which those of a dealt opening are not.
    fn chosen(&self) -> impl Iterator<Item = (usize, usize)> {
        numbered(self.game.plies()).skip_while(|&(ply, _)| ply < self.game.dealt())
    }

    /// What is still being worked on, if anything is.
    pub(super) fn progress(&self) -> Option<String> {
        let plies = self.game.plies();
        let (judged, all) = (self.annotations.len(), self.chosen().count());
        if judged < all {
            return Some(format!("Judged {judged} of {all}..."));
        }
        let unproved = &plies[..plies.len() - self.proofs.len()];
        self.proving.as_ref().map(|_| format!("Solving move {}...", numbered(unproved).count()))
    }

    fn proof(&self, ply: usize) -> Option<&Judgement> {
        self.proofs.get(self.game.plies().len().checked_sub(ply + 1)?)
    }

    pub(super) fn valuation(&self, place: &Place) -> Option<Valuation> {
        let proof = self.proof(place.plies).filter(|_| place.side_line.is_empty());
        Some(Valuation::new(self.analyses.get(place)?, proof))
    }

    pub(super) fn annotation(&self, ply: usize) -> Option<&Annotation> {
        self.annotations.iter().find(|annotation| annotation.ply == ply)
    }

    /// The worst first.
    pub(super) fn mistakes(&self) -> Vec<Annotation> {
        let all = self.annotations.iter().copied();
        let mut mistakes: Vec<Annotation> =
            all.filter(|it| it.judgement.is_mistake(self.game.first().rules())).collect();
        mistakes.sort_by(|one, other| other.judgement.loss().total_cmp(&one.judgement.loss()));
        mistakes
    }

    /// A seat's expected lead in each position. Among more than two sides, only its own side's moves tell.
    pub(super) fn leads(&self, seat: Seat) -> Vec<Option<f64>> {
        let rules = self.game.first().rules();
        let mut leads: Vec<Option<f64>> = vec![None; self.game.states().len()];
        for Annotation { ply, seat: mover, judgement, .. } in &self.annotations {
            let is_own = rules.are_allies(*mover, seat);
            if is_own || rules.sides().len() == 2 {
                let sign = if is_own { 1.0 } else { -1.0 };
                leads[*ply] = Some(sign * judgement.best.lead);
                leads[ply + 1] = Some(sign * judgement.played.lead);
            }
        }
        leads
    }
}
