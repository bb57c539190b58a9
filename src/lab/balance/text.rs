//! A balance in words, with colour codes for `anstream` to keep or drop.

use std::fmt;

use super::Balance;
use super::exam::Exam;
use super::fairness::Fairness;
use super::judging::SKILL_LEVELS;
use super::proposal::Proposal;
use crate::lab::arena::{Tally, Z_95, side_name};
use crate::lab::causes::length_label;
use crate::lab::comparison::{Cells, Comparison, Unit};
use crate::lab::study::playtest::results_in_words;
use crate::lab::study::{ConclusionKind, player_name};
use crate::render::wrapped;
use crate::search::Bot;
use crate::support::text::{BOLD, counted, grouped, listed, printable, printable_lines};

/// Between strong players, a share that is surely within this of even is fair.
const STRONG_TOLERANCE: f64 = 0.15;

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("Balancing {}", printable(self.before.rules.name()));
        writeln!(f, "{BOLD}{}{BOLD:#}\n", wrapped("", &title))?;
        writeln!(f, "{}", wrapped("", &self.verdict()))?;
        for (proposal, number) in self.proposals.iter().zip(1..) {
            let heading = format!("{}: {}", proposal.in_words(), self.heading(proposal));
            writeln!(
                f,
                "\n{BOLD}{}{BOLD:#}",
                wrapped(&format!("{number}. "), &capitalised(&heading))
            )?;
            for caution in self.cautions(proposal) {
                writeln!(f, "{}", wrapped("   ", &caution))?;
            }
            write!(f, "\n{}", textwrap::indent(&printable_lines(&proposal.lines), "     "))?;
        }
        if self.before.tally.games() > 0 {
            write!(f, "{}", self.table())?;
        }
        writeln!(f, "\n{}", wrapped("", &self.notes().join(" ")))
    }
}

fn capitalised(text: &str) -> String {
    // A square's name stays as it is typed.
    let is_square = text.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    let mut letters = text.chars();
    match letters.next().filter(|_| !is_square) {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => text.to_owned(),
    }
}

/// A sentence, if under half of the games are distinct.
fn mostly_repeats(tally: &Tally) -> Option<String> {
    tally.repeats_in_words().filter(|_| tally.worth() < 0.5)
}

/// What other players make of it, if that is surely not fair.
fn opinion(proposal: &Proposal, player: Bot, tally: &Tally) -> Option<String> {
    let farthest = proposal.farthest(tally).filter(|_| tally.fairness() == Fairness::Unfair)?;
    Some(format!("Between {} players, {farthest}.", player_name(player)))
}

fn second_opinion(proposal: &Proposal) -> Option<String> {
    opinion(proposal, proposal.second.0, &proposal.second.1)
}

impl Proposal {
    pub(super) fn fairness_in_words(&self) -> &'static str {
        let is_sure = match self.exam.as_ref().and_then(Exam::tally) {
            Some(strong) => strong.bias() + Z_95 * strong.error() <= STRONG_TOLERANCE,
            None => self.is_judged && self.tally.fairness() == Fairness::Sure,
        };
        match self.is_fair() && self.objection().is_none() {
            true if is_sure => "fair",
            true => "probably fair",
            false => "fairer",
        }
    }

    fn objection(&self) -> Option<String> {
        self.exam.as_ref()?.objection()
    }

    /// Such as `Black takes 61.2% ±2.1`, of the side that is farthest from even.
    fn farthest(&self, tally: &Tally) -> Option<String> {
        let (leader, trailer) = tally.leader_and_trailer();
        let is_lead = tally.edges().any(|edge| edge + 1e-9 >= tally.bias());
        let side = if is_lead { leader } else { trailer };
        let name = side_name(&self.rules, side);
        let name = if self.rules.settings().turn.swap {
            format!("whoever begins as {name}")
        } else {
            name
        };
        Some(format!("{name} takes {}", Unit::Percent.figure(tally.share_from(side)?)))
    }
}

impl Balance {
    /// How the game stands, and whether anything mends it.
    pub(crate) fn verdict(&self) -> String {
        let Some(stands) = self.standing() else {
            return "No game ended in the time: give it more, or a quicker player.".to_owned();
        };
        let (before, tally) = (&self.before, self.before.deciding_tally());
        let cures = self.proposals.iter().filter(|it| it.fairness_in_words() != "fairer").count();
        let tried = counted(self.tried as u64, "change");
        let answer = match (cures, self.proposals.len()) {
            (_, 0) if before.is_fair() => self.is_fair_already(),
            (_, 0) if self.tried == 0 => "No change was tried.".to_owned(),
            (_, 0) => format!("Nothing helps, of {tried} tried."),
            (0, _) => {
                format!("Nothing is shown to make it fair, of {tried} tried, but it can be fairer.")
            }
            (_, 1) => format!("Of {tried} tried, this is the best."),
            _ => format!("Of {tried} tried, these are the best."),
        };
        let mut sentences = vec![stands, answer];
        if !before.is_for_strong_play {
            sentences.extend(mostly_repeats(tally));
        } else {
            let one_result = "Strong play always gives one result here.";
            let help = "What does help is a larger game, or to play one game from each seat and add up the results.";
            let is_one_way = tally.has_one_result()
                && before.exam.as_ref().is_some_and(|it| it.kind() < ConclusionKind::Unsure);
            sentences.splice(1..1, is_one_way.then(|| one_result.to_owned()));
            sentences
                .extend((cures == 0 && (is_one_way || before.may_grow())).then(|| help.to_owned()));
        }
        if !before.is_for_strong_play && self.proposals.is_empty() && before.is_fair() {
            let drawn = Unit::Percent.value(tally.drawn());
            sentences.extend((tally.drawn() > 0.5).then(|| format!("But {drawn} are drawn.")));
            sentences.extend(second_opinion(before));
        }
        sentences.join(" ")
    }

    /// The study's sentence, or what the player who was asked for makes of the game.
    fn standing(&self) -> Option<String> {
        let Proposal { tally, exam, rules, .. } = &self.before;
        let exam = exam.as_ref().filter(|_| tally.games() > 0)?;
        let (games, results) =
            (counted(tally.games(), "game"), results_in_words(&exam.subject, tally));
        Some(match exam.answer() {
            answer if self.before.is_for_strong_play => answer.sentence(rules.name()),
            _ => format!("In {games} between {} players, {results}.", player_name(self.player)),
        })
    }

    fn is_fair_already(&self) -> String {
        match self.before.objection() {
            Some(objection) => format!("For these players it is fair already, but {objection}."),
            None => format!("It is {} already.", self.before.fairness_in_words()),
        }
    }

    /// What a proposal achieves, and for whom, so that no caution below can contradict it.
    fn heading(&self, proposal: &Proposal) -> String {
        let players = match proposal.is_for_strong_play {
            true => "strong".to_owned(),
            false => player_name(self.player),
        };
        match proposal.fairness_in_words() {
            "fairer" if proposal.is_fair() => format!("even only between {players} players"),
            "fairer" => "fairer, but not shown to be fair".to_owned(),
            fair => format!("{fair} between {players} players"),
        }
    }

    /// What an author should know before taking a proposal.
    pub(super) fn cautions(&self, proposal: &Proposal) -> Vec<String> {
        let harms = listed(proposal.harms(&self.before), "and");
        let weights = proposal.weights.as_ref().filter(|_| self.player.uses_weights());
        let other_weights = weights.filter(|&it| Some(it) != self.before.weights.as_ref());
        let unjudged = "Its figures are of the games that chose it, and may flatter it.";
        let answer =
            proposal.exam.as_ref().filter(|_| proposal.is_for_strong_play).map(Exam::answer);
        let unsure = answer.filter(|it| it.kind == ConclusionKind::Unsure).map(|it| it.why);
        let cautions = [
            (!harms.is_empty()).then(|| format!("But {harms}.")),
            proposal.objection().or(unsure).map(|why| capitalised(&why) + "."),
            mostly_repeats(&proposal.tally).filter(|_| !proposal.is_for_strong_play),
            if proposal.is_for_strong_play {
                opinion(proposal, self.player, &proposal.tally)
            } else {
                second_opinion(proposal)
            },
            other_weights.map(|it| format!("The computer changes with it, to {it}.")),
            (!proposal.is_judged).then(|| unjudged.to_owned()),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// For the progress bar.
    pub(super) fn status(&self) -> String {
        let best = self.proposals.first().map(|best| format!("; best: {}", best.in_words()));
        format!("{} tried{}", grouped(self.tried as u64), best.unwrap_or_default())
    }

    fn table(&self) -> Comparison {
        let headings =
            ["as it is".to_owned()].into_iter().chain((1..).map(|it| format!("with {it}")));
        let all = [&self.before].into_iter().chain(&self.proposals);
        let columns = headings.zip(all).map(|(heading, it)| (vec![heading], Balance::cells(it)));
        Comparison::of(format!("Between {} players", player_name(self.player)), columns.collect())
    }

    fn cells(
        Proposal { rules, tally, second: (other, second), skill, exam, .. }: &Proposal,
    ) -> Cells {
        let add_shares = |cells: &mut Cells, tally: &Tally, indent: &str| {
            cells.text(
                format!("{indent}games"),
                (tally.games() > 0).then(|| grouped(tally.games())),
            );
            for &side in rules.sides() {
                let label = format!("{indent}{}'s share", side_name(rules, side));
                cells.figure(label, Unit::Percent, tally.share_from(side));
            }
        };
        let (mut cells, [stronger, weaker]) = (Cells::default(), SKILL_LEVELS);
        add_shares(&mut cells, tally, "");
        cells.figure("draws", Unit::Percent, tally.rate(tally.results.draws, Z_95));
        cells.text(length_label(rules), Unit::Number.value(tally.length.value()));
        cells.figure(format!("level {stronger} v {weaker}"), Unit::Percent, *skill);
        let perfect = exam.as_ref().and_then(|it| Some(it.perfect()?.in_words(&it.subject)));
        cells.text(
            "perfect play",
            perfect.map(|words| words.replace("it is ", "").replace("wins by", "by")),
        );
        cells.text("other players", (second.games() > 0).then(|| player_name(*other)));
        add_shares(&mut cells, second, "  ");
        cells.figure("  draws", Unit::Percent, second.rate(second.results.draws, Z_95));
        cells
    }

    fn notes(&self) -> Vec<String> {
        let starts = self.before.rules.starts().count();
        let swaps = [&self.before]
            .into_iter()
            .chain(&self.proposals)
            .any(|it| it.rules.settings().turn.swap);
        let notes = [
            self.is_interrupted.then(|| "It was interrupted: this is what it had.".to_owned()),
            (starts > 1).then(|| {
                let id = printable(&self.start().id);
                format!("Of {} only `{id}` was played.", counted(starts as u64, "start"))
            }),
            Some("A share includes a part of each draw, and ± is how far luck may have moved it, 19 times in 20.".to_owned()),
            swaps.then(|| {
                "Under the swap rule a share is that of the player who begins in the seat."
                    .to_owned()
            }),
            Some(format!("Seed {}.", self.seed)),
        ];
        notes.into_iter().flatten().collect()
    }
}
