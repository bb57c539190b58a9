//! What there is to say of a difference, before it is laid out for a terminal or a page.

use super::starts::StartChange;
use super::{Difference, Reach, Scene, Witness};
use crate::engine::Rules;
#[cfg(feature = "cli")]
use crate::engine::Square;
use crate::render::rules_in_words;
use crate::support::text::{counted, grouped, listed};
use crate::variant::{rule_in_formulas, rule_in_words};

const MOST_START_CHANGES: usize = 12;

/// How one topic of the rules in words has changed.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Reworded {
    pub(super) topic: &'static str,
    pub(super) keys: Vec<String>,
    pub(super) was: Vec<String>,
    pub(super) now: Vec<String>,
}

/// A witness, and what the two variants make of it.
#[cfg(feature = "cli")]
pub(crate) struct Testimony<'a> {
    pub(crate) witness: &'a Witness,
    /// With no full stop.
    pub(crate) disagreement: String,
    pub(crate) disputed: Vec<Square>,
    /// The old variant's, then the new one's.
    pub(crate) claims: [String; 2],
}

impl Difference<'_> {
    /// The changed rules and then the changed starts.
    #[cfg(feature = "cli")]
    pub(crate) fn in_words(&self) -> Vec<Reworded> {
        let now = self.starts_in_words();
        let starts = Reworded { topic: "Starts", keys: Vec::new(), was: Vec::new(), now };
        self.reworded().into_iter().chain(Some(starts).filter(|it| !it.now.is_empty())).collect()
    }

    /// The witness, or else why there is none.
    #[cfg(feature = "cli")]
    pub(crate) fn testimony(&self) -> Result<Testimony<'_>, String> {
        let witness = self.witness.as_ref().map_err(|&reach| self.why_no_witness(reach))?;
        let scene = Scene::of([self.old, self.new], witness);
        Ok(Testimony {
            witness,
            disagreement: self.disagreement(witness, &scene),
            disputed: scene.disputed(),
            claims: scene.sides.each_ref().map(|side| scene.claim(side)),
        })
    }

    pub(super) fn reworded(&self) -> Vec<Reworded> {
        let only_in = |one: &[String], other: &[String]| -> Vec<String> {
            one.iter().filter(|sentence| !other.contains(sentence)).cloned().collect()
        };
        let [old, new] = [self.old, self.new].map(|rules| {
            let settings = rules.settings();
            let own = (0..settings.rules.len())
                .map(|index| (rule_in_words(settings, index), rule_in_formulas(settings, index)));
            let (said, in_formulas): (Vec<String>, Vec<String>) = own.unzip();
            let mut topics = rules_in_words(rules);
            topics.iter_mut().for_each(|topic| topic.sentences = only_in(&topic.sentences, &said));
            (topics, in_formulas)
        });
        let changed = || self.keys.iter().filter(|key| key.rule.is_some());
        let among = |all: &[String]| {
            changed().filter_map(|key| all.get(key.rule?)).cloned().collect::<Vec<String>>()
        };
        let [was, now] = [among(&old.1), among(&new.1)];
        // What a rule says of itself may not have changed with it, so these are its formulas.
        let own = Reworded {
            topic: "Rules",
            keys: changed().map(|key| key.name.clone()).collect(),
            was: if was.len() == now.len() { was.clone() } else { only_in(&was, &new.1) },
            now: if was.len() == now.len() { now } else { only_in(&now, &old.1) },
        };
        let topics = old.0.into_iter().zip(new.0);
        let topics = topics.map(|(old, new)| {
            let keys = self.keys.iter().filter(|key| key.topic == old.name && key.rule.is_none());
            Reworded {
                topic: old.name,
                keys: keys.map(|key| key.name.clone()).collect(),
                was: only_in(&old.sentences, &new.sentences),
                now: only_in(&new.sentences, &old.sentences),
            }
        });
        topics.chain([own]).filter(|topic| !topic.keys.is_empty()).collect()
    }

    pub(super) fn shown_starts(&self) -> &[StartChange<'_>] {
        &self.starts[..self.starts.len().min(MOST_START_CHANGES)]
    }

    pub(super) fn starts_in_words(&self) -> Vec<String> {
        let rest = (self.starts.len() - self.shown_starts().len()) as u64;
        let rest = (rest > 0).then(|| format!("And {}.", counted(rest, "more change")));
        self.shown_starts().iter().map(StartChange::in_words).chain(rest).collect()
    }

    pub(super) fn disagreement(&self, witness: &Witness, scene: &Scene) -> String {
        format!("{}, they disagree about {}", witness.in_words(self.new), scene.subject())
    }

    pub(super) fn why_no_witness(&self, reach: Reach) -> String {
        let regions = |rules: &Rules| rules.settings().board.regions.clone();
        let has_same_swap = self.old.settings().turn.swap == self.new.settings().turn.swap;
        match (self.is_empty(), self.is_idle) {
            (true, _) if regions(self.old) == regions(self.new) => "The rules are the same.",
            (true, _) => {
                "The rules are the same. Only regions differ, and a name cannot change play."
            }
            (_, true) if has_same_swap => {
                "No game plays differently: names and colours cannot change play."
            }
            (_, true) => {
                "No position plays differently: a swap changes only who sits where. \
                 `study` shows what it does to the players' chances."
            }
            _ => return searched_in_vain(reach),
        }
        .to_owned()
    }
}

fn searched_in_vain(reach: Reach) -> String {
    let starts = counted(reach.starts as u64, "shared start");
    if reach.starts == 0 {
        "They have no start in common, so no game can be played under both.".to_owned()
    } else if reach.is_complete {
        format!("No game plays differently: every one from their {starts} was tried.")
    } else {
        let short = format!("every game of up to {}", counted(reach.depth as u64, "move"));
        let long = format!("{} random ones to the end", grouped(reach.games));
        let lopsided = "lopsided ones such as wipe-outs and ties".to_owned();
        let tried =
            listed([short, long, lopsided].into_iter().skip(usize::from(reach.depth == 0)), "and");
        format!(
            "No game was found that plays differently, though a rare one may. \
             The search tried {tried}, from their {starts}."
        )
    }
}
