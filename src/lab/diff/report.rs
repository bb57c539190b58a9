//! A difference as text for people, with colour codes for `anstream` to keep or drop.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::starts::StartChange;
use super::summary::Reworded;
use super::{Difference, Scene, Witness};
use crate::engine::{Move, Rules, Start};
use crate::lab::boards;
use crate::render::{side_by_side, wrapped};
use crate::support::text::{counted, printable};

const HEADING: Style = Style::new().bold();
const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();
/// Where squares can be emptied, a longer witness is told by its last moves alone.
const MOST_TOLD: usize = 200;
const LAST_TOLD: usize = 6;

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reworded().iter().try_for_each(|topic| write_topic(f, topic))?;
        self.write_starts(f)?;
        match &self.witness {
            Ok(witness) => self.write_witness(f, witness),
            Err(reach) => writeln!(f, "{}", wrapped("", &self.why_no_witness(*reach))),
        }
    }
}

fn write_topic(f: &mut fmt::Formatter<'_>, topic: &Reworded) -> fmt::Result {
    let Reworded { topic, keys, was, now } = topic;
    writeln!(f, "{HEADING}{topic}{HEADING:#} ({})", keys.join(", "))?;
    let before = if now.is_empty() { "  no longer: " } else { "  was: " };
    for (sentences, heading, style) in [(was, before, OLD), (now, "  now: ", NEW)] {
        for sentence in sentences {
            writeln!(f, "{style}{}{style:#}", wrapped(heading, sentence))?;
        }
    }
    if was.is_empty() && now.is_empty() {
        writeln!(f, "  Changed in a detail that the rules in words leave out.")?;
    }
    writeln!(f)
}

impl Difference<'_> {
    fn write_starts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.starts.is_empty() {
            return Ok(());
        }
        writeln!(f, "{HEADING}Starts{HEADING:#}")?;
        for sentence in self.starts_in_words() {
            writeln!(f, "{}", wrapped("  ", &sentence))?;
        }
        writeln!(f)?;
        let blocks = self.shown_starts().iter().filter_map(|change| match change {
            StartChange::Removed(start) => Some(start_board("gone", self.old, start)),
            StartChange::Added(start) => Some(start_board("new", self.new, start)),
            _ => None,
        });

        let lines = boards::in_rows(&blocks.collect::<Vec<Vec<String>>>());
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }

    fn write_witness(&self, f: &mut fmt::Formatter<'_>, witness: &Witness) -> fmt::Result {
        let scene = Scene::of([self.old, self.new], witness);
        let sentence = wrapped("", &format!("{}:", self.disagreement(witness, &scene)));
        writeln!(f, "{HEADING}{sentence}{HEADING:#}")?;
        let mut blocks: Vec<Vec<String>> = Vec::new();
        for (side, (title, style)) in scene.sides.iter().zip([("old", OLD), ("new", NEW)]) {
            let claim = wrapped(&format!("  {title}: "), &scene.claim(side));
            writeln!(f, "{style}{claim}{style:#}")?;
            blocks.push(boards::captioned(
                title,
                &scene.diagram(side).tight().coloured(),
                &side.state,
            ));
        }
        if self.is_brief && scene.is_only_about_the_result() {
            return Ok(());
        }
        writeln!(f, "\n{}", side_by_side(&blocks).join("\n"))?;
        let has_last_move = witness.moves.last().is_some_and(|&last| last != Move::Pass);
        let shows =
            |sign: char| scene.sides.iter().any(|it| scene.diagram(it).legend().contains(sign));
        let signs = [
            (
                !scene.disputed().is_empty(),
                if scene.marks_a_goal() { "( ) ends the game" } else { "( ) differs" },
            ),
            (has_last_move, "[ ] last move"),
            (shows('+'), "+ legal move"),
            (shows('~'), "~ a disc can move here"),
        ];
        let signs: Vec<&str> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
        if signs.is_empty() { Ok(()) } else { writeln!(f, "\n{}", signs.join("   ")) }
    }
}

impl Witness {
    /// `After f5 d6 from start standard`: all that it takes to play the witness again, unless it is
    /// very long.
    pub(in crate::lab) fn in_words(&self, rules: &Rules) -> String {
        let starts = &rules.settings().starts;
        let is_random = starts.iter().any(|start| start.id == self.start && start.is_random());
        let seed = if is_random { format!(" with seed {}", self.seed) } else { String::new() };
        let start = format!("start {}{seed}", printable(&self.start));
        let moves = match self.moves.len() {
            length if length > MOST_TOLD && !rules.fills() => {
                let last = Move::join(&self.moves[length - LAST_TOLD..]);
                format!("{} that end in {last}", counted(length as u64, "turn"))
            }
            _ => Move::join(&self.moves),
        };
        match moves {
            moves if moves.is_empty() => format!("At {start}"),
            moves if starts.len() == 1 && !is_random => format!("After {moves}"),
            moves => format!("After {moves} from {start}"),
        }
    }
}

fn start_board(fate: &str, rules: &Rules, start: &Start) -> Vec<String> {
    let state = rules.begin(start, 0);
    let diagram = boards::with_legal_moves(&state).tight().coloured();
    boards::captioned(&format!("{fate}: {}", start.id), &diagram, &state)
}
