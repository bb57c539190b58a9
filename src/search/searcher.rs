//! Everything that the computer knows about one variant.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::evaluation::{Evaluator, Heuristic, Network, Scale, Style, Terrain};
use super::fitting::Fitting;
use super::kernel::Machine;
use super::style_selection::StyleSelection;
use crate::engine::{Piece, Rules, Square, State};
use crate::support::text::counted;

/// Enough for a game on each thread.
const RECENT_BOARDS: usize = 64;

/// A variant compiled for search, with what was learned of it. It is cheap to clone and to share.
#[derive(Clone)]
pub(crate) struct Searcher {
    basis: Arc<Basis>,
    learned: Option<(Arc<Network>, WeightsSource)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum WeightsSource {
    Shipped,
    User,
    /// Trained by whoever made the shared file that is being played.
    Author,
}

/// What an evaluation is wanted for, which says whether it is worth fitting one.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Search,
    /// For a player who looks one move ahead, or to order the solver's moves.
    Glance,
}

/// What follows from the rules alone.
struct Basis {
    rules: Rules,
    machine: Machine,
    scale: Scale,
    heuristic: Heuristic,
    /// Found when it is first needed, which with weights may be never.
    style: OnceLock<Style>,
    /// The same for the style that is fitted to the rules, where there is one.
    fitted: OnceLock<Option<Style>>,
    /// The same for whether the untrained player does better by random games.
    prefers_playouts: OnceLock<bool>,
    /// For the games under way on drawn boards: making one takes longer than a move of level 4.
    recent: Mutex<Vec<(BTreeSet<Square>, Arc<Heuristic>)>>,
}

impl Searcher {
    pub(crate) fn untrained(rules: &Rules) -> Searcher {
        Searcher::on(rules, Machine::new(rules))
    }

    pub(super) fn on(rules: &Rules, machine: Machine) -> Searcher {
        let (settings, scale) = (rules.settings(), Scale::of(rules));
        let terrain = Terrain::new(settings, &settings.board.unplayable);
        let (heuristic, rules) = (Heuristic::new(rules, scale, &terrain), rules.clone());
        let (style, fitted, prefers_playouts, recent) = Default::default();
        let basis =
            Basis { rules, machine, scale, heuristic, style, fitted, prefers_playouts, recent };
        Searcher { basis: Arc::new(basis), learned: None }
    }

    pub(super) fn with_network(&self, network: Network, origin: WeightsSource) -> Searcher {
        Searcher { basis: Arc::clone(&self.basis), learned: Some((Arc::new(network), origin)) }
    }

    pub(crate) fn is_trained(&self) -> bool {
        self.learned.is_some()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_shipped_weights(&self) -> bool {
        matches!(self.learned, Some((_, WeightsSource::Shipped)))
    }

    /// Says of the weights that they came in a shared file, and whether they were shipped ones.
    pub(crate) fn received(self, are_shipped: bool) -> Searcher {
        let source = if are_shipped { WeightsSource::Shipped } else { WeightsSource::Author };
        Searcher { learned: self.learned.map(|(network, _)| (network, source)), ..self }
    }

    /// Names the weights in use.
    pub(crate) fn description(&self) -> String {
        let Some((network, origin)) = &self.learned else { return "untrained".to_owned() };
        let whose = match origin {
            WeightsSource::Shipped => "shipped",
            WeightsSource::User => "your own",
            WeightsSource::Author => "the author's",
        };
        format!("{whose} weights from {} of self-play", counted(network.games, "game"))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.basis.rules
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.basis.machine
    }

    pub(super) fn network(&self) -> Option<&Network> {
        self.learned.as_ref().map(|(network, _)| &**network)
    }

    pub(super) fn prefers_playouts(&self) -> &OnceLock<bool> {
        &self.basis.prefers_playouts
    }

    /// The untrained player's style. Fitting it takes some hundredths of a second.
    pub(super) fn style(&self) -> &Style {
        let fitted = self.basis.fitted.get_or_init(|| {
            let (first, machine) = (&self.first_position(), self.machine());
            let games_a_round = Fitting::games_a_round(first, machine.cost().unwrap_or(1))?;
            Some(self.with_parts(first, &Style::USUAL, None, |evaluator| {
                machine.run(first, Fitting { evaluator, games_a_round })
            }))
        });
        fitted.as_ref().unwrap_or_else(|| self.quick_style())
    }

    /// A style that takes a millisecond or a few to find.
    fn quick_style(&self) -> &Style {
        self.basis.style.get_or_init(|| {
            let (first, machine) = (&self.first_position(), self.machine());
            self.with_parts(first, &Style::USUAL, None, |evaluator| {
                machine.run(first, StyleSelection { evaluator, cost: machine.cost().unwrap_or(1) })
            })
        })
    }

    fn first_position(&self) -> State {
        self.rules().begin(&self.rules().settings().starts[0], 0)
    }

    /// Runs `work` with the evaluation for the games that go on from `state`.
    pub(super) fn with_evaluator<R>(
        &self,
        state: &State,
        trained: bool,
        purpose: Purpose,
        work: impl FnOnce(Evaluator<'_>) -> R,
    ) -> R {
        let network = self.network().filter(|_| trained);
        let style = match (network, purpose) {
            (Some(network), _) => network.style(),
            (None, Purpose::Search) => self.style(),
            (None, Purpose::Glance) => self.quick_style(),
        };
        self.with_parts(state, style, network, work)
    }

    /// The same with any style and network.
    pub(super) fn with_parts<R>(
        &self,
        state: &State,
        style: &Style,
        network: Option<&Network>,
        work: impl FnOnce(Evaluator<'_>) -> R,
    ) -> R {
        let Basis { rules, scale, heuristic, .. } = &*self.basis;
        let unplayable = || state.squares_with(Piece::Unplayable);
        let has_drawn = unplayable().ne(rules.settings().board.unplayable.iter().copied());
        let own_heuristic = has_drawn.then(|| self.basis.heuristic_for(unplayable().collect()));
        work(Evaluator {
            scale: *scale,
            heuristic: own_heuristic.as_deref().unwrap_or(heuristic),
            style,
            network,
            unreachable: state
                .squares_with(Piece::Empty)
                .count()
                .saturating_sub(state.moves_left()),
        })
    }
}

impl Basis {
    /// A start may draw more unplayable squares, which makes other squares safe.
    fn heuristic_for(&self, unplayable: BTreeSet<Square>) -> Arc<Heuristic> {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent().iter().find(|(holes, _)| *holes == unplayable) {
            return Arc::clone(known);
        }
        let terrain = Terrain::new(self.rules.settings(), &unplayable);
        let heuristic = Arc::new(Heuristic::new(&self.rules, self.scale, &terrain));
        let mut recent = recent();
        recent.insert(0, (unplayable, Arc::clone(&heuristic)));
        recent.truncate(RECENT_BOARDS);
        heuristic
    }
}
