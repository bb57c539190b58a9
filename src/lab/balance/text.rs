//! A balance in words, with colour codes for `anstream` to keep or drop.

use std::fmt;

use super::Balance;
use super::fairness::Fairness;
use super::judging::SKILL_LEVELS;
use super::proposal::Proposal;
use crate::lab::arena::{Tally, Z_95, side_name};
use crate::lab::causes::length_label;
use crate::lab::comparison::{Cells, Comparison, Unit};
use crate::render::wrapped;
use crate::support::text::{BOLD, counted, grouped, listed, printable, printable_lines};

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("Balancing {}", printable(self.before.rules.name()));
        writeln!(f, "{BOLD}{}{BOLD:#}\n", wrapped("", &title))?;
        writeln!(f, "{}", wrapped("", &self.verdict()))?;
        for (proposal, number) in self.proposals.iter().zip(1..) {
            let heading = format!("{}: {}", proposal.in_words(), proposal.fairness_in_words());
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

impl Proposal {
    pub(super) fn fairness_in_words(&self) -> &'static str {
        match self.tally.fairness() {
            Fairness::Sure if self.is_judged => "fair",
            Fairness::Sure | Fairness::Probable => "probably fair",
            Fairness::Doubtful | Fairness::Unfair => "fairer",
        }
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
        let Proposal { tally, second, .. } = &self.before;
        let Some(farthest) = self.before.farthest(tally) else {
            return "No game ended in the time: give it more, or a quicker player.".to_owned();
        };
        let games = counted(tally.games(), "game");
        let stands = format!("Under {} play {farthest} of {games}.", self.player);
        let is_fair = |it: &&Proposal| it.tally.fairness() >= Fairness::Probable;
        let cures = self.proposals.iter().filter(is_fair).count();
        let tried = counted(self.tried as u64, "change");
        let answer = match (tally.fairness(), cures, self.proposals.len()) {
            (Fairness::Sure, _, 0) => "It is fair already.".to_owned(),
            (Fairness::Probable, _, 0) => "It is probably fair already.".to_owned(),
            (_, _, 0) if self.tried == 0 => "No change was tried.".to_owned(),
            (_, _, 0) => format!("Nothing helps, of {tried} tried."),
            (_, 0, _) => {
                format!("Nothing is shown to make it fair, of {tried} tried, but it can be fairer.")
            }
            (_, 1, _) => format!("Of {tried} tried, this is the best."),
            _ => format!("Of {tried} tried, these are the best."),
        };
        let mut sentences = vec![stands, answer];
        sentences.extend(mostly_repeats(tally));
        if self.proposals.is_empty() && tally.fairness() >= Fairness::Probable {
            let drawn = Unit::Percent.value(tally.drawn());
            sentences.extend((tally.drawn() > 0.5).then(|| format!("But {drawn} are drawn.")));
            sentences.extend(self.second_opinion(&self.before, second));
        }
        sentences.join(" ")
    }

    fn second_opinion(&self, proposal: &Proposal, second: &Tally) -> Option<String> {
        let farthest =
            proposal.farthest(second).filter(|_| second.fairness() == Fairness::Unfair)?;
        Some(format!("It is not fair under {} play, where {farthest}.", self.second_player))
    }

    /// What an author should know before taking a proposal.
    pub(super) fn cautions(&self, proposal: &Proposal) -> Vec<String> {
        let harms = listed(proposal.harms(&self.before), "and");
        let weights = proposal.weights.as_ref().filter(|_| self.player.uses_weights());
        let other_weights = weights.filter(|&it| Some(it) != self.before.weights.as_ref());
        let unjudged = "Its figures are of the games that chose it, and may flatter it.";
        let cautions = [
            (!harms.is_empty()).then(|| format!("But {harms}.")),
            mostly_repeats(&proposal.tally),
            self.second_opinion(proposal, &proposal.second),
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
        let columns = headings.zip(all).map(|(heading, it)| (vec![heading], self.cells(it)));
        Comparison::of(format!("Played by {}", self.player), columns.collect())
    }

    fn cells(&self, Proposal { rules, tally, second, skill, perfect, .. }: &Proposal) -> Cells {
        let add_shares = |cells: &mut Cells, heading: &str, tally: &Tally, indent: &str| {
            cells.text(heading, (tally.games() > 0).then(|| grouped(tally.games())));
            for &side in rules.sides() {
                let label = format!("{indent}{}'s share", side_name(rules, side));
                cells.figure(label, Unit::Percent, tally.share_from(side));
            }
        };
        let (mut cells, [stronger, weaker]) = (Cells::default(), SKILL_LEVELS);
        add_shares(&mut cells, "games", tally, "");
        cells.figure("draws", Unit::Percent, tally.rate(tally.results.draws, Z_95));
        cells.text(length_label(rules), Unit::Number.value(tally.length.value()));
        cells.figure(format!("level {stronger} v {weaker}"), Unit::Percent, *skill);
        cells.text("perfect play", perfect.map(|perfect| perfect.in_words(rules)));
        add_shares(&mut cells, &format!("{} games", self.second_player), second, "  ");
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
            Some("Fair is within 5 points of even, and ± is a 95% interval.".to_owned()),
            swaps.then(|| {
                "Under the swap rule a share is that of the player who begins in the seat, and \
                 perfect play is without it."
                    .to_owned()
            }),
            Some(format!("Seed {}.", self.seed)),
        ];
        notes.into_iter().flatten().collect()
    }
}
