//! The computer as a game uses it: loaded when first needed, and never a reason to stop.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use crate::engine::{Move, Rules, State};
use crate::search::{Bot, Memory, Searcher, WeightsError};
use crate::support::stop::Stop;

/// One game's computer, shared by its clones so that it can think on another thread.
#[derive(Clone)]
pub(crate) struct Opponent(Arc<LazySearcher>);

struct LazySearcher {
    rules: Rules,
    searcher: OnceLock<Searcher>,
    memory: Memory,
    warning: Mutex<Option<String>>,
}

impl Opponent {
    pub(super) fn new(rules: &Rules) -> Opponent {
        let (searcher, memory, warning) = Default::default();
        Opponent(Arc::new(LazySearcher { rules: rules.clone(), searcher, memory, warning }))
    }

    /// Why the computer plays untrained, the first time that it is asked after finding out.
    pub(crate) fn take_warning(&self) -> Option<String> {
        self.0.warning.lock().ok()?.take()
    }

    pub(super) fn choose(&self, state: &State, bot: Bot, seed: u64, stop: &Stop) -> Move {
        self.searcher().choose_with(Some(&self.0.memory), state, bot, seed, stop)
    }

    /// Loads the weights, the first time.
    pub(crate) fn searcher(&self) -> &Searcher {
        self.searcher_by(Searcher::load)
    }

    fn searcher_by(
        &self,
        load: impl FnOnce(&Rules) -> Result<Searcher, WeightsError>,
    ) -> &Searcher {
        let LazySearcher { rules, searcher, warning, .. } = &*self.0;
        searcher.get_or_init(|| {
            load(rules).unwrap_or_else(|error| {
                if let Ok(mut warning) = warning.lock() {
                    *warning = Some(format!("{error}. The computer plays this game untrained."));
                }
                Searcher::untrained(rules)
            })
        })
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_weights_cost_one_warning_and_the_computer_plays_on() {
        let rules = Rules::load("4x4").unwrap();
        let (computer, state) = (Opponent::new(&rules), rules.start(None, 0).unwrap());
        let damaged = tempfile::NamedTempFile::new().unwrap();
        computer.searcher_by(|rules| Searcher::load_from(damaged.path(), rules));
        let choice = computer.choose(&state, Bot::level(2), 0, &Stop::default());
        assert!(state.legal_moves().contains(&choice));
        assert!(computer.take_warning().unwrap().ends_with("plays this game untrained."));
        assert_eq!(computer.take_warning(), None);
    }
}
