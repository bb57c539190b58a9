//! The one conclusion that all the evidence allows.

use serde::Serialize;

use super::strength::{Lean, Played, results_in_words, trend};
use super::{Flaw, PROOF_LEAD, Playtest, TRICKS_LEAD};
#[cfg(feature = "cli")]
use crate::engine::Rules;
use crate::engine::{Points, Seat};
use crate::lab::arena::Competitor;
use crate::lab::study::subject::Subject;
use crate::support::text::{counted, printable};

/// A game is over at once if each seat has no more turns than this.
const FEW_TURNS: f64 = 2.0;

/// How good a game is, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ConclusionKind {
    /// It has a short forced win or a trick that wins, or it is always drawn, settled by chance or
    /// over at once.
    Broken,
    /// One seat is well ahead between strong players.
    Lopsided,
    /// The games were too few or too weak to say.
    Unsure,
    /// Nothing broke it, and strong players win about equally often.
    Sound,
}

/// What a study makes of one start.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Conclusion {
    /// How good a game it is.
    pub kind: ConclusionKind,
    /// The seat that wins or is well ahead: a team's first, and under the swap rule the one in which
    /// that player begins.
    pub favours: Option<Seat>,
    /// The evidence, in sentences.
    pub reasons: Vec<String>,
    /// The answer in plain words.
    pub sentence: String,
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::lab) struct ConclusionJson {
    kind: ConclusionKind,
    /// A disc letter.
    favours: Option<char>,
    reasons: Vec<String>,
    sentence: String,
}

/// What would tell more.
#[derive(Clone, Copy)]
pub(in crate::lab) enum Sequel {
    /// The games that are still to come.
    Waiting,
    /// A study that is not held to one player.
    WholeStudy,
    Minutes(u64),
    /// The same, for a reader who has no command line.
    #[cfg(feature = "cli")]
    MoreGames,
}

/// A [`Conclusion`] in the parts that sentences are made of.
#[derive(Clone)]
pub(in crate::lab) struct Answer {
    pub(in crate::lab) kind: ConclusionKind,
    favours: Option<Seat>,
    /// What follows the colon.
    pub(in crate::lab) why: String,
    /// What to try, as a sentence.
    pub(in crate::lab::study) advice: Option<String>,
    reasons: Vec<String>,
}

impl ConclusionKind {
    /// What follows a variant's name.
    pub(in crate::lab) fn claim(self) -> &'static str {
        match self {
            ConclusionKind::Broken => "is broken",
            ConclusionKind::Lopsided => "is lopsided",
            ConclusionKind::Unsure => "cannot be judged yet",
            ConclusionKind::Sound => "looks sound",
        }
    }

    pub(in crate::lab) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Answer {
    pub(in crate::lab) fn of(
        subject: &Subject,
        playtest: &Playtest,
        played: &[Played<'_>],
        sequel: Sequel,
    ) -> Answer {
        let lean = Lean::of(played);
        let ahead = lean.as_ref().filter(|lean| lean.is_lopsided()).map(|lean| lean.leader);
        let [at_once, drawn] = [over_at_once, always_drawn].map(|it| it(lean.as_ref()?));
        let flaw = match playtest.flaw(subject) {
            Some(flaw) => Some(Flaw { winner: flaw.winner, ..at_once.unwrap_or(flaw.clone()) }),
            None => at_once.or(drawn),
        };
        let (kind, favoured, why, advice) = match (flaw, &lean) {
            (Some(Flaw { words, cure, winner, .. }), _) => {
                let advice =
                    format!("To mend it, {cure}; `flipwright balance` tries such changes.");
                (ConclusionKind::Broken, winner.or(ahead), words, Some(advice))
            }
            (None, Some(lean)) => {
                let (kind, why) = by_play(subject, playtest, lean, sequel);
                let favoured = Some(lean.leader).filter(|_| kind == ConclusionKind::Lopsided);
                (kind, favoured, why, advice(kind, lean))
            }
            (None, None) => {
                let why = format!("no game has ended{}", sequel.would_settle("it"));
                (ConclusionKind::Unsure, None, why, None)
            }
        };
        let reasons = [
            playtest.proved.finding(subject).map(|it| it.in_words(PROOF_LEAD)),
            playtest.tricks_finding(subject).map(|it| it.in_words(TRICKS_LEAD)),
            playtest.chance_in_words(),
            playtest.example(subject).map(|it| format!("A game that shows it: {}", it.in_words())),
            lean.map(|lean| lean.finding(subject, None).evidence),
            trend(subject, played)
                .filter(|_| kind != ConclusionKind::Broken)
                .map(|it| it.in_words("Trend")),
        ];
        let favours = favoured.map(|it| subject.first_seat_of(it));
        Answer { kind, favours, why, advice, reasons: reasons.into_iter().flatten().collect() }
    }

    /// `name` is that of the variant, or of this one among several.
    pub(in crate::lab) fn sentence(&self, name: &str) -> String {
        format!("{} {}: {}.", printable(name), self.kind.claim(), self.why)
    }

    pub(in crate::lab) fn conclusion(self, name: &str) -> Conclusion {
        let sentence = self.sentence(name);
        Conclusion { kind: self.kind, favours: self.favours, reasons: self.reasons, sentence }
    }
}

impl Conclusion {
    #[cfg(feature = "cli")]
    pub(in crate::lab) fn into_json(self, rules: &Rules) -> ConclusionJson {
        let Conclusion { kind, favours, reasons, sentence } = self;
        ConclusionJson { kind, favours: favours.map(|it| rules.letter(it)), reasons, sentence }
    }
}

impl Sequel {
    fn would_settle(self, question: &str) -> String {
        match self {
            Sequel::Waiting => ", and more games are to come".to_owned(),
            Sequel::WholeStudy => format!("; a study without `--player` would settle {question}"),
            #[cfg(feature = "cli")]
            Sequel::MoreGames => format!("; it would take many more games to settle {question}"),
            Sequel::Minutes(minutes) => format!("; `--minutes {minutes}` should settle {question}"),
        }
    }
}

fn over_at_once(lean: &Lean<'_>) -> Option<Flaw> {
    let (turns, seats) = (lean.tally.length.value(), lean.tally.rules.seats().len() as f64);
    let words = match turns.round() as u64 {
        0 => "it is over before it begins".to_owned(),
        turns => format!("a game is over after about {}", counted(turns, "turn")),
    };
    let cure = "add discs to the start, loosen the rules of placing, or make the goal harder";
    let is_so = turns == 0.0 || lean.is_competent() && turns <= FEW_TURNS * seats;
    is_so.then_some(Flaw { words, cure, winner: None, example: None })
}

fn always_drawn(lean: &Lean<'_>) -> Option<Flaw> {
    let nearly = if lean.tally.results.draws < lean.tally.games() { "nearly " } else { "" };
    (lean.is_competent() && lean.is_always_drawn()).then(|| Flaw {
        words: format!("between {} {nearly}every game is drawn", lean.players()),
        cure: "make the goal easier or the board larger, or let the score decide",
        winner: None,
        example: None,
    })
}

/// Of a game that has no flaw.
fn by_play(
    subject: &Subject,
    playtest: &Playtest,
    lean: &Lean<'_>,
    sequel: Sequel,
) -> (ConclusionKind, String) {
    let results = format!("between {} {}", lean.players(), results_in_words(subject, lean.tally));
    let perfect = playtest.proved.perfect();
    let agrees = perfect.and_then(|it| Some(it.winner? == lean.leader));
    let with_proof = |link: &str| match perfect {
        Some(it) => format!("{results}, {link} with perfect play {}", it.in_words(subject)),
        None => results.clone(),
    };
    let leader = subject.name_of(lean.leader);
    let unsure = |question: &str| {
        (ConclusionKind::Unsure, with_proof("and") + &sequel.would_settle(question))
    };
    match agrees {
        Some(false) if lean.is_lopsided() => {
            (ConclusionKind::Unsure, with_proof("but") + &sequel.would_settle("who is ahead"))
        }
        _ if lean.is_lopsided() => (ConclusionKind::Lopsided, with_proof("and")),
        Some(true) if lean.is_strong() && lean.has_leader() => {
            (ConclusionKind::Lopsided, with_proof("and"))
        }
        _ if lean.is_even() => (ConclusionKind::Sound, with_proof("though")),
        _ if !lean.is_strong() => unsure("how strong players fare"),
        _ if lean.has_leader() => unsure(&format!("whether {leader} is really ahead")),
        _ => unsure("whether it is really even"),
    }
}

fn advice(kind: ConclusionKind, lean: &Lean<'_>) -> Option<String> {
    let search = "`flipwright balance` searches for a change that makes it fair.";
    match kind {
        ConclusionKind::Lopsided => Some(even_komi(lean).unwrap_or_default() + search),
        ConclusionKind::Sound => {
            Some("Play it with people: `flipwright share` makes a page to send.".to_owned())
        }
        ConclusionKind::Broken | ConclusionKind::Unsure => None,
    }
}

fn even_komi(lean: &Lean<'_>) -> Option<String> {
    let rules = &lean.tally.rules;
    let (&[first, second], Competitor::Side(_)) = (rules.sides(), lean.leader) else { return None };
    let halves = (2.0 * lean.tally.even_komi(second)?.value).round() as i32;
    let more = halves - rules.logic().komi(second).halves();
    let seat = if more > 0 { second } else { first };
    let komi = Points::from_halves(rules.logic().komi(seat).halves() + more.abs());
    let name = printable(rules.seat_name(seat));
    (more != 0).then(|| format!("A komi of {komi} for {name} would have evened these games. "))
}
