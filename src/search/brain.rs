//! Everything that the computer knows about one variant.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::computer::Bot;
use super::evaluation::{Evaluator, Instinct, Network, Scale, Terrain};
use super::kernel::Machine;
use super::learning::{Origin, WeightsError, find_weights};
use crate::engine::{Piece, Rules, Square, State};
use crate::support::text::counted;

/// A variant compiled for search, with what was learned of it. It is cheap to clone and to share.
#[derive(Clone)]
pub(crate) struct Brain {
    inborn: Arc<Inborn>,
    learned: Option<(Arc<Network>, Origin)>,
}

/// What follows from the rules alone.
struct Inborn {
    rules: Rules,
    machine: Machine,
    scale: Scale,
    instinct: Instinct,
}

impl Brain {
    /// With the weights that the user trained for these rules, or else shipped ones, or else none.
    pub(crate) fn load(rules: &Rules) -> Result<Brain, WeightsError> {
        let untrained = Brain::untrained(rules);
        Ok(match find_weights(rules, untrained.machine().frame)? {
            Some((network, origin)) => untrained.with_network(network, origin),
            None => untrained,
        })
    }

    /// [`Brain::load`] if any of these players uses weights, so that a damaged file stops no other.
    pub(crate) fn for_players(
        rules: &Rules,
        players: impl IntoIterator<Item = Bot>,
    ) -> Result<Brain, WeightsError> {
        let wants_weights = players.into_iter().any(Bot::uses_weights);
        if wants_weights { Brain::load(rules) } else { Ok(Brain::untrained(rules)) }
    }

    pub(crate) fn untrained(rules: &Rules) -> Brain {
        Brain::on(rules, Machine::new(rules))
    }

    pub(super) fn on(rules: &Rules, machine: Machine) -> Brain {
        let settings = rules.settings();
        let instinct = Instinct::new(
            settings,
            &Terrain::new(settings, &settings.board.unplayable),
            machine.frame,
        );
        let inborn = Inborn { rules: rules.clone(), machine, scale: Scale::of(settings), instinct };
        Brain { inborn: Arc::new(inborn), learned: None }
    }

    pub(super) fn with_network(&self, network: Network, origin: Origin) -> Brain {
        Brain { inborn: Arc::clone(&self.inborn), learned: Some((Arc::new(network), origin)) }
    }

    pub(crate) fn is_trained(&self) -> bool {
        self.learned.is_some()
    }

    /// Names the weights in use.
    pub(crate) fn description(&self) -> String {
        let Some((network, origin)) = &self.learned else { return "untrained".to_owned() };
        let whose = match origin {
            Origin::Shipped => "shipped",
            Origin::User => "your own",
        };
        format!("{whose} weights from {} of self-play", counted(network.games, "game"))
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.inborn.rules
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.inborn.machine
    }

    pub(super) fn network(&self) -> Option<&Network> {
        self.learned.as_ref().map(|(network, _)| &**network)
    }

    /// Runs `work` with the evaluation for the games that go on from `state`.
    pub(super) fn with_evaluator<R>(
        &self,
        state: &State,
        trained: bool,
        work: impl FnOnce(Evaluator<'_>) -> R,
    ) -> R {
        let Inborn { rules, machine, scale, instinct } = &*self.inborn;
        let settings = rules.settings();
        let unplayable = || state.squares_with(Piece::Unplayable);
        // A start may draw more unplayable squares, which makes other squares safe.
        let own_instinct = unplayable().ne(settings.board.unplayable.iter().copied()).then(|| {
            let unplayable: BTreeSet<Square> = unplayable().collect();
            Instinct::new(settings, &Terrain::new(settings, &unplayable), machine.frame)
        });
        work(Evaluator {
            scale: *scale,
            instinct: own_instinct.as_ref().unwrap_or(instinct),
            network: self.network().filter(|_| trained),
            unreachable: state.squares_with(Piece::Empty).count() - state.moves_left(),
        })
    }
}
