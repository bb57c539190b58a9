//! A move that shows each rule of a rulebook at work, found as a snapshot finds it.

use super::diff::{self, Witness};
use super::survey::Survey;
use crate::engine::{Act, Dice, Move, Ply, RuleEffect, Rules, Seat, Settings, Square, State, Then};
use crate::render::{
    Paragraph, effect_in_words, ending_line, outcome_line, score_line, status_line,
};
use crate::support::text::{counted, printable};

/// So many turns of random play are searched for an example.
const MOST_TURNS: usize = 2000;
/// A capture of so many discs is as telling as any.
const TELLING: usize = 2;

pub(crate) struct Example {
    pub(crate) before: State,
    pub(crate) ply: Ply,
    pub(crate) after: State,
    /// The squares that the rule keeps the mover from.
    pub(crate) refused: Vec<Square>,
    /// The mark that the picture should show, by its place among the variant's.
    pub(crate) mark: Option<usize>,
    /// Printable. It names no square, so that a picture needs no coordinates.
    pub(crate) caption: String,
}

/// Finds the examples of one variant.
pub(crate) struct Examples<'a> {
    rules: &'a Rules,
    /// Each key that is not plain, with the rules that lack it.
    departures: Vec<(String, Rules)>,
}

impl Examples<'_> {
    pub(crate) fn of(rules: &Rules) -> Examples<'_> {
        Examples { rules, departures: diff::departures(rules) }
    }

    /// One for each of a paragraph's keys that decides something for one of its seats.
    pub(crate) fn beside(&self, paragraph: &Paragraph) -> Vec<Example> {
        let mut found: Vec<Example> = Vec::new();
        for key in &paragraph.keys {
            let example = match key.strip_prefix("rules.").and_then(|it| it.parse::<usize>().ok()) {
                Some(number) => self.of_rule(number - 1),
                // Plain flipping is no departure, but it is the first thing to show.
                None if key == "flip.by" => self.capture(&paragraph.seats),
                None => self.decided_by(key, &paragraph.seats),
            };
            // Locks and `place.only` may hang on a mark.
            let hangs_on = |example: &Example| match key.as_str() {
                "flip.locked" => {
                    self.rules.settings().of(example.ply.seat).flip.locked_marks.first().copied()
                }
                "place.only" => (self.rules.settings().marks.len() == 1).then_some(0),
                _ => None,
            };
            let example = example.map(|it| match hangs_on(&it) {
                Some(mark) => it.showing(mark),
                None => it,
            });
            found.extend(example.filter(|new| found.iter().all(|old| old.after != new.after)));
        }
        found
    }

    fn decided_by(&self, key: &str, seats: &[Seat]) -> Option<Example> {
        let meant = self.departures.iter().filter(|(name, _)| name.ends_with(key));
        let mut examples = meant.filter_map(|(_, without)| self.against(without));
        examples.find(|example| seats.contains(&example.ply.seat))
    }

    fn against(&self, without: &Rules) -> Option<Example> {
        let witness = diff::find(self.rules, without, Survey::of(self.rules), true).ok()?;
        of_witness(self.rules, without, &witness)
    }

    /// One of `[[rules]]` at work.
    fn of_rule(&self, index: usize) -> Option<Example> {
        let settings = self.rules.settings();
        let acts = |ply: &Ply| ply.acts.iter().any(|act| act.rule == index);
        match settings.rules[index].effect {
            RuleEffect::Mark(mark, _) => Some(self.first(&acts)?.showing(mark)),
            RuleEffect::Become(..) | RuleEffect::Then(Then::Again) => self.first(&acts),
            _ => {
                let mut rules = settings.rules.clone();
                rules.remove(index);
                self.against(&Rules::compile(Settings { rules, ..settings.clone() }))
            }
        }
    }

    fn capture(&self, seats: &[Seat]) -> Option<Example> {
        let of_size = |least: usize| {
            self.first(&|ply| {
                let by_rules = ply.changed_by_rules(self.rules).count();
                seats.contains(&ply.seat) && ply.flipped.len() >= least && by_rules == 0
            })
        };
        of_size(TELLING).or_else(|| of_size(1))
    }

    /// The first move that is wanted, in some random games.
    fn first(&self, is_wanted: &dyn Fn(&Ply) -> bool) -> Option<Example> {
        let (start, mut dice) = (self.rules.start(None, 0).ok()?, Dice::new(0));
        let mut state = start.clone();
        for _ in 0..MOST_TURNS {
            let before = if state.is_over() { start.clone() } else { state };
            let chosen = dice.pick(&before.board_moves())?;
            state = before.clone();
            if is_wanted(&state.play_ply(chosen).ok()?) {
                return Example::new(before, chosen, Vec::new());
            }
        }
        None
    }
}

fn of_witness(rules: &Rules, without: &Rules, witness: &Witness) -> Option<Example> {
    let after = |rules: &Rules, moves: &[Move]| {
        let mut state = rules.start(Some(&witness.start), witness.seed).ok()?;
        state.play_line(moves).ok().map(|_| state)
    };
    let (ours, plain) = (after(rules, &witness.moves)?, after(without, &witness.moves)?);
    let (legal, usual) = (ours.board_moves(), plain.board_moves());
    let is_same_turn = ours.rows() == plain.rows() && ours.to_move() == plain.to_move();
    if is_same_turn && legal != usual {
        let is_new = |it: &&Move| **it != Move::Pass && !usual.contains(it);
        if let Some(&allowed) = legal.iter().find(is_new) {
            return Example::new(ours, allowed, Vec::new());
        }
        let refused = usual.iter().filter(|it| !legal.contains(it)).filter_map(|it| it.square());
        let is_open = |square: &Square| legal.iter().any(|it| it.square() == Some(*square));
        let refused = refused.filter(|square| !is_open(square)).collect();
        return Example::new(ours, legal[legal.len() / 2], refused);
    }
    let (&last, earlier) = witness.moves.split_last()?;
    let mut example = Example::new(after(rules, earlier)?, last, Vec::new())?;
    let scores =
        |state: &State| rules.seats().iter().map(|&it| state.score(it)).collect::<Vec<_>>();
    if is_same_turn && scores(&ours) != scores(&plain) {
        example.caption += &format!(" The score is now {}.", score_line(&ours));
    } else if plain.is_over() && !ours.is_over() {
        example.caption += " The game goes on.";
    } else if ours.to_move() != plain.to_move() && !ours.is_over() {
        example.caption += &format!(" {}", status_line(&ours));
    }
    Some(example)
}

impl Example {
    fn new(before: State, played: Move, refused: Vec<Square>) -> Option<Example> {
        let mut after = before.clone();
        let ply = after.play_ply(played).ok()?;
        let who = printable(before.rules().seat_name(ply.seat));
        let count = |squares: &[Square]| counted(squares.len() as u64, "disc");
        let effect = effect_in_words(&ply, &after, ["flips", "turns", "captures"], count);
        let effect = effect.map(|words| format!(", and {words}")).unwrap_or_default();
        let deed = match played {
            Move::Place(_) => "plays on the ringed square",
            Move::Shift { .. } => "moves a disc to the ringed square",
            Move::Pass | Move::Swap => "has to pass",
        };
        let mut caption = match refused.len() {
            0 => format!("{who} {deed}{effect}."),
            1 => format!("{who} may not play on the cross. {who} {deed}{effect}."),
            _ => format!("{who} may not play on the crosses. {who} {deed}{effect}."),
        };
        let by_rules = ply.changed_by_rules(after.rules()).count() as u64;
        if by_rules > 0 {
            caption +=
                &format!(" Then the game's own rules change {}.", counted(by_rules, "square"));
        }
        let again = |act: &Act| after.rules().settings().rules[act.rule].says(Then::Again);
        if ply.acts.iter().any(again) && !after.is_over() {
            caption += &format!(" {who} moves again.");
        }
        if let Some(end) = after.outcome() {
            let name = |seat: Seat| printable(after.rules().seat_name(seat));
            // The picture marks a row or a goal's squares, which these words would name.
            let why = ending_line(&after, name)
                .filter(|_| after.deciding_squares().is_empty() && after.ending_rule().is_none());
            let words = why.into_iter().chain([outcome_line(after.rules(), end, name)]);
            caption.extend(words.map(|sentence| format!(" {sentence}")));
        }
        Some(Example { before, ply, after, refused, mark: None, caption })
    }

    fn showing(self, mark: usize) -> Example {
        let name = self.after.rules().settings().mark_name(mark);
        let caption = format!("{} A dot is the mark \"{name}\".", self.caption);
        Example { mark: Some(mark), caption, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::rulebook;

    /// The example beside the paragraph that has these words.
    fn example(variant: &str, words: &str) -> Example {
        let rules = Rules::load(variant).unwrap();
        let mut paragraphs = rulebook(&rules).into_iter().flat_map(|section| section.paragraphs);
        let paragraph = paragraphs.find(|it| it.text.contains(words)).expect(words);
        Examples::of(&rules).beside(&paragraph).pop().expect(words)
    }

    #[test]
    fn each_example_shows_its_own_rule() {
        assert!(example("othello", "traps").ply.flipped.len() >= TELLING);
        assert!(example("ataxx", "jumps").ply.played.origin().is_some());
        assert_eq!(example("four-in-a-row", "row of 4").after.deciding_squares().len(), 4);
        let chain = example("chain", "wave after wave");
        assert!(chain.before.waves(chain.ply.played).len() > 1);
        let Example { before, refused, caption, .. } = example("snort", "may not be next to");
        assert!(refused.iter().all(|&square| before.flips(Move::Place(square)).is_err()));
        assert!(!refused.is_empty() && caption.contains("may not play"), "{caption}");
        assert_eq!(example("hex", "White wins").after.winners(), [Seat::new(1)]);
        assert!(example("islands", "floods").caption.contains("own rules change"));
        assert_eq!(example("afterglow", "are hot").mark, Some(0));
        assert!(!example("tollgate", "must be on").refused.is_empty());
        assert_eq!(example("siege", "at most 4").ply.seat, Seat::new(0));
    }
}
