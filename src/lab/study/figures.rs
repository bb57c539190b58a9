//! The figures of a sample, each worked out once for the verdict, the tables and the JSON.

use serde::Serialize;

use super::details::PARTS;
use super::sample::Sample;
use crate::engine::{Cause, Seat};
use crate::lab::arena::{Competitor, Estimate, Mean, Z_95, side_name};
use crate::lab::causes;
use crate::lab::comparison::{Cells, Unit};
use crate::lab::keyed::Keyed;
use crate::support::text::{grouped, printable};

/// None where no game gives one.
type Figure = Option<Estimate>;

/// The JSON's `estimates`, which `docs/studying.md` explains.
#[derive(Serialize)]
pub(super) struct Figures {
    wins: Keyed<Figure>,
    share: Keyed<Figure>,
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    player_share: Keyed<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swaps: Figure,
    pub(super) draws: Figure,
    margin: Figure,
    spread: Figure,
    even_komi: Keyed<Figure>,
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    ended_by: Keyed<Figure>,
    pub(super) length: Figure,
    pub(super) empty: Figure,
    pub(super) choices: Figure,
    pub(super) passes: Figure,
    pub(super) wipe_outs: Figure,
    lead_changes: Figure,
    pub(super) decided: Figure,
}

impl Sample {
    pub(super) fn figures(&self) -> Figures {
        let Sample { tally, details, .. } = self;
        let (rules, worth, swap) = (&tally.rules, tally.worth(), tally.rules.settings().turn.swap);
        let whole = |mean: Mean| Some(mean.estimate(worth)?.times(1.0 / PARTS as f64));
        let wins = |seat: Seat| tally.rate(tally.wins(Competitor::Side(seat)), Z_95);
        let players = (0..2).filter(|_| swap);
        Figures {
            wins: Keyed::by_letter(rules, rules.seats(), wins),
            share: Keyed::by_letter(rules, rules.seats(), |it| self.share(Competitor::Side(it))),
            player_share: players.map(|it| (it + 1, self.share(Competitor::Player(it)))).collect(),
            swaps: tally.rate(tally.results.swaps, Z_95).filter(|_| swap),
            draws: tally.rate(tally.results.draws, Z_95),
            margin: tally.margins.mean().estimate(worth).map(|halves| halves.times(0.5)),
            spread: tally.margins.spread(worth).map(|halves| halves.times(0.5)),
            even_komi: Keyed::by_letter(rules, &rules.sides()[1..], |side| tally.even_komi(side)),
            ended_by: self.ends().map(|(cause, part)| (causes::names(cause).0, part)).collect(),
            length: tally.length.estimate(worth),
            empty: tally.empty.estimate(worth),
            choices: whole(details.choices),
            passes: details.passes.estimate(worth),
            wipe_outs: Estimate::share(details.wipe_outs, details.games, worth),
            lead_changes: details.lead_changes.estimate(worth),
            decided: whole(details.decided),
        }
    }

    /// Wins and a part of the draws.
    pub(super) fn share(&self, competitor: Competitor) -> Figure {
        self.tally.share(competitor, Z_95)
    }

    /// Each way in which a game can end, and its part of the games. The limit on all turns is no
    /// news until a game reaches it.
    pub(super) fn ends(&self) -> impl Iterator<Item = (Cause, Figure)> {
        causes::possible(&self.tally.rules).into_iter().map(|cause| {
            let games = self.tally.ended_by(cause);
            (cause, self.tally.rate(games, Z_95).filter(|_| games > 0 || cause != Cause::TurnLimit))
        })
    }

    /// The legal moves for the first turn that is no pass, the second, and so on.
    #[cfg(feature = "cli")]
    pub(super) fn choices_by_disc(&self) -> impl Iterator<Item = Figure> {
        self.details.choices_by_disc.iter().map(|mean| mean.estimate(self.tally.worth()))
    }

    /// The games and how they ended, and under the swap rule how the players fare.
    pub(super) fn result_cells(&self) -> Cells {
        let (tally, rules, mut cells) = (&self.tally, &self.tally.rules, Cells::default());
        let mut competitors = Competitor::sides(rules);
        competitors
            .extend(Competitor::judged(rules).into_iter().filter(|_| rules.settings().turn.swap));
        cells.text("games", grouped(tally.games()));
        for it in competitors {
            cells.figure(
                format!("{} wins", it.name(rules)),
                Unit::Percent,
                tally.rate(tally.wins(it), Z_95),
            );
        }
        let Figures { draws, swaps, .. } = self.figures();
        cells.figure("draws", Unit::Percent, draws);
        cells.figure("swaps", Unit::Percent, swaps);
        cells
    }

    /// Those, and the length.
    pub(super) fn brief_cells(&self) -> Cells {
        let mut cells = self.result_cells();
        cells.figure(causes::length_label(&self.tally.rules), Unit::Number, self.figures().length);
        cells
    }

    /// The figures that people are shown, as a table's column.
    pub(super) fn cells(&self) -> Cells {
        let (rules, mut cells, figures) = (&self.tally.rules, self.result_cells(), self.figures());
        let leader = match rules.sides() {
            &[first, _] => side_name(rules, first),
            _ => "winner".to_owned(),
        };
        cells.figure(format!("{leader}'s lead"), Unit::Lead, figures.margin);
        for (&side, (_, komi)) in rules.sides()[1..].iter().zip(figures.even_komi.0) {
            cells.figure(
                format!("even komi, {}", printable(rules.seat_name(side))),
                Unit::Lead,
                komi,
            );
        }
        for (cause, part) in self.ends() {
            cells.figure(format!("ended by {}", causes::names(cause).1), Unit::Percent, part);
        }
        cells.figure(causes::length_label(rules), Unit::Number, figures.length);
        cells.figure("left empty", Unit::Number, figures.empty);
        cells.figure("choices a turn", Unit::Number, figures.choices);
        cells.figure("passes", Unit::Number, figures.passes);
        cells.figure("wipe-outs", Unit::Percent, figures.wipe_outs);
        cells.figure("lead changes", Unit::Number, figures.lead_changes);
        cells.figure("decided at", Unit::Percent, figures.decided);
        cells
    }
}
