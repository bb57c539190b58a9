//! Fits a komi to games that have been played, by scoring them again. A komi changes a player's
//! moves but little, so that finds one in a few hundred games where trying each would take thousands.

use super::candidate::{Candidate, Finish};
use super::edit::{Edit, Kind, Setting};
use super::exam::Exam;
use crate::engine::{Empties, MOST_SEATS, Outcome, Points, Rules, Seat};
use crate::lab::arena::{Competitor, ONE_A_SIDE, PlayedGame, Results, Tally};
use crate::support::text::{listed, printable};

/// By seat, in halves.
type Komi = [i32; MOST_SEATS];

/// The fit tries steps of so many halves.
const STEPS: [i32; 8] = [64, 32, 16, 8, 4, 3, 2, 1];
/// What all games drawn, and each half point of komi, weigh against an uneven share.
const DRAWS_WEIGHT: f64 = 0.1;
const HALF_WEIGHT: f64 = 0.000_1;

impl Finish {
    pub(super) fn of(PlayedGame { last, outcome, .. }: &PlayedGame) -> Option<Finish> {
        let (rules, mut outcome) = (last.rules(), (*outcome)?);
        if rules.settings().score.empties == Empties::Winner {
            // These follow the result, so no komi has to make up for them.
            outcome.scores = rules.logic().scores(&last.to_node());
        }
        outcome.scores = with_komi(rules, outcome, present(rules).map(|it| -it));
        Some(Finish(outcome))
    }

    fn under(self, rules: &Rules, komi: Komi) -> Outcome {
        rules.logic().rank(with_komi(rules, self.0, komi), self.0.cause, self.0.seat)
    }
}

fn with_komi(rules: &Rules, outcome: Outcome, komi: Komi) -> [Points; MOST_SEATS] {
    let halves = |seat: usize| outcome.scores[seat].halves() + rules.logic().sign() * komi[seat];
    std::array::from_fn(|seat| Points::from_halves(halves(seat)))
}

fn present(rules: &Rules) -> Komi {
    std::array::from_fn(|seat| rules.logic().komi(Seat::new(seat)).halves())
}

fn under(Candidate { rules, finishes, .. }: &Candidate, komi: Komi) -> Tally {
    let mut tally = Tally::new(rules);
    for finish in finishes {
        tally.results += Results::of(rules, finish.under(rules, komi), ONE_A_SIDE);
    }
    tally
}

/// All the games that a candidate knows of, under its own komi.
pub(super) fn pooled(candidate: &Candidate) -> Tally {
    under(candidate, present(&candidate.rules))
}

/// The komis that would have made a candidate's games fairest, best first, each with the tally
/// that it would have given. There are none where komi decides no game.
pub(super) fn fitted(candidate: &Candidate, written: &Rules) -> Vec<(Edit, Tally)> {
    let Candidate { rules, finishes, .. } = candidate;
    if !rules.logic().ranks_by_score() || finishes.is_empty() {
        return Vec::new();
    }
    let rescored = |komi: Komi| under(candidate, komi);
    let misfit = |komi: Komi| {
        let tally = rescored(komi);
        let uneven = (tally.edges().map(|edge| edge * edge).sum::<f64>() / 2.0).sqrt();
        uneven + DRAWS_WEIGHT * tally.drawn() + HALF_WEIGHT * f64::from(komi.iter().sum::<i32>())
    };
    let ranked = |komis: Vec<Komi>| {
        let mut ranked: Vec<(f64, Komi)> = komis.into_iter().map(|it| (misfit(it), it)).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        ranked.into_iter().map(|(_, komi)| komi)
    };
    let mut best = level_medians(rules, finishes);
    while let Some(next) = ranked(around(rules, best, &STEPS)).next().filter(|&it| it != best) {
        best = next;
    }
    let now = pooled(candidate);
    let near = ranked(around(rules, best, &[2, 1])).map(|komi| (komi, rescored(komi)));
    let changes = near.filter(|(_, tally)| !tally.edges().eq(now.edges()));
    changes.map(|(komi, tally)| (edit(written, komi), tally)).collect()
}

/// The komi under which each side is ahead of the first in half the games.
fn level_medians(rules: &Rules, finishes: &[Finish]) -> Komi {
    let mut komi: Komi = [0; MOST_SEATS];
    for &side in &rules.sides()[1..] {
        let merit = |finish: &Finish, side: Seat| rules.logic().merit(&finish.0.scores, side);
        let behind = |finish: &Finish| merit(finish, rules.sides()[0]) - merit(finish, side);
        let mut gaps: Vec<i32> = finishes.iter().map(behind).collect();
        komi[side.index()] = *gaps.select_nth_unstable(finishes.len() / 2).1;
    }
    least(rules, komi)
}

/// A komi, and then those that are a step from it for one side.
fn around(rules: &Rules, komi: Komi, steps: &[i32]) -> Vec<Komi> {
    let mut all = vec![komi];
    for side in rules.sides() {
        for step in steps.iter().flat_map(|&step| [step, -step]) {
            let mut near = komi;
            near[side.index()] += step;
            let near = least(rules, near);
            all.extend((!all.contains(&near)).then_some(near));
        }
    }
    all
}

/// The same differences, with nothing for the side that needs least.
fn least(rules: &Rules, mut komi: Komi) -> Komi {
    let floor = rules.sides().iter().map(|side| komi[side.index()]).min().unwrap_or(0);
    rules.sides().iter().for_each(|side| komi[side.index()] -= floor);
    komi
}

/// The komi under which perfect play is a draw.
pub(super) fn of_perfect_play(exam: &Exam) -> Option<Edit> {
    let (rules, perfect) = (&exam.subject.rules, exam.perfect()?);
    let (Competitor::Side(winner), margin) = perfect.winner.zip(perfect.margin)? else {
        return None;
    };
    let mut komi = present(rules);
    komi[winner.index()] -= margin.halves();
    Some(edit(rules, least(rules, komi)))
}

/// The komi that would have evened the strong games. Under the swap that is for the players to do.
pub(super) fn of_strong_play(exam: &Exam, written: &Rules) -> Option<Edit> {
    let (rules, tally) = (&exam.subject.rules, exam.tally()?);
    let mut komi = present(rules);
    for &side in &rules.sides()[1..] {
        komi[side.index()] = (2.0 * tally.even_komi(side)?.value).round() as i32;
    }
    let is_new = least(rules, komi) != least(rules, present(rules));
    (is_new && !rules.settings().turn.swap).then(|| edit(written, least(rules, komi)))
}

/// `written` is the variant as its author has it. A seat that has a komi there is always named.
fn edit(written: &Rules, komi: Komi) -> Edit {
    let points = |seat: Seat| Points::from_halves(komi[seat.index()]);
    let seats = || written.seats().iter().copied();
    let named =
        seats().filter(|seat| komi[seat.index()] != 0 || present(written)[seat.index()] != 0);
    let setting =
        |seat| Setting::new("score", &format!("komi.{}", written.letter(seat)), points(seat));
    let given = seats().filter(|seat| komi[seat.index()] != 0);
    let given = given.map(|it| format!("{} for {}", points(it), printable(written.seat_name(it))));
    let stripped = named.clone().filter(|seat| komi[seat.index()] == 0);
    let stripped = listed(stripped.map(|it| printable(written.seat_name(it))), "or");
    let words = match listed(given, "and") {
        none if none.is_empty() => "no komi".to_owned(),
        some if stripped.is_empty() => format!("a komi of {some}"),
        some => format!("a komi of {some}, and none for {stripped}"),
    };
    Edit { kind: Kind::Komi, settings: named.map(setting).collect(), words }
}
