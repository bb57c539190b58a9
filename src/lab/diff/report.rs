//! A difference as text for people, with colour codes for `anstream` to keep or drop.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::starts::StartChange;
use super::{Difference, Reach, Scene, Witness};
use crate::engine::{Rules, Start, Turn};
use crate::lab::boards;
use crate::render::{rules_in_words, side_by_side, wrapped};
use crate::support::text::{counted, grouped, listed, printable};

const HEADING: Style = Style::new().bold();
const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();
const MOST_START_CHANGES: usize = 12;
/// Where squares can be emptied, a longer witness is told by its last moves alone.
const MOST_TOLD: usize = 200;
const LAST_TOLD: usize = 6;

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            let regions = |rules: &Rules| rules.settings().board.regions.clone();
            let is_renamed = regions(self.old) != regions(self.new);
            let note = if is_renamed {
                " Only regions differ, and a name cannot change play."
            } else {
                ""
            };
            return writeln!(f, "The rules are the same.{note}");
        }
        self.write_rules(f)?;
        self.write_starts(f)?;
        match &self.witness {
            Ok(witness) => self.write_witness(f, witness),
            Err(_) if self.is_idle => writeln!(f, "{}", wrapped("", self.why_idle())),
            Err(reach) => writeln!(f, "{}", wrapped("", &no_witness(*reach))),
        }
    }
}

impl Difference<'_> {
    fn why_idle(&self) -> &'static str {
        if self.old.settings().turn.swap == self.new.settings().turn.swap {
            "No game plays differently: names and colours cannot change play."
        } else {
            "No position plays differently: a swap changes only who sits where. \
             `study` shows what it does to the players' chances."
        }
    }

    fn write_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (old, new) in rules_in_words(self.old).iter().zip(&rules_in_words(self.new)) {
            let keys = self.keys.iter().filter(|key| key.topic == old.name).map(|key| &*key.name);
            let keys: Vec<&str> = keys.collect();
            if keys.is_empty() {
                continue;
            }
            writeln!(f, "{HEADING}{}{HEADING:#} ({})", old.name, keys.join(", "))?;
            let is_replaced = new.sentences.iter().any(|it| !old.sentences.contains(it));
            let was = if is_replaced { "  was: " } else { "  no longer: " };
            for (one, other, heading, style) in [(old, new, was, OLD), (new, old, "  now: ", NEW)] {
                for sentence in one.sentences.iter().filter(|it| !other.sentences.contains(it)) {
                    writeln!(f, "{style}{}{style:#}", wrapped(heading, sentence))?;
                }
            }
            if old == new {
                writeln!(f, "  Changed in a detail that the rules in words leave out.")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_starts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.starts.is_empty() {
            return Ok(());
        }
        let (shown, rest) = self.starts.split_at(self.starts.len().min(MOST_START_CHANGES));
        writeln!(f, "{HEADING}Starts{HEADING:#}")?;
        for change in shown {
            writeln!(f, "{}", wrapped("  ", &change.in_words()))?;
        }
        if !rest.is_empty() {
            writeln!(f, "  And {}.", counted(rest.len() as u64, "more change"))?;
        }
        writeln!(f)?;
        let blocks = shown.iter().filter_map(|change| match change {
            StartChange::Removed(start) => Some(start_board("gone", self.old, start)),
            StartChange::Added(start) => Some(start_board("new", self.new, start)),
            _ => None,
        });
        let width = self.old.width().max(self.new.width());
        let lines = boards::in_rows(&blocks.collect::<Vec<Vec<String>>>(), width);
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }

    fn write_witness(&self, f: &mut fmt::Formatter<'_>, witness: &Witness) -> fmt::Result {
        let scene = Scene::of([self.old, self.new], witness);
        let (when, subject) = (witness.in_words(self.new), scene.subject());
        let sentence = wrapped("", &format!("{when}, they disagree about {subject}:"));
        writeln!(f, "{HEADING}{sentence}{HEADING:#}")?;
        let mut blocks: Vec<Vec<String>> = Vec::new();
        for (side, (title, style)) in scene.sides.iter().zip([("old", OLD), ("new", NEW)]) {
            let claim = wrapped(&format!("  {title}: "), &scene.claim(side));
            writeln!(f, "{style}{claim}{style:#}")?;
            blocks.push(boards::captioned(title, &scene.diagram(side).coloured(), &side.state));
        }
        if self.is_brief && scene.is_only_about_the_result() {
            return Ok(());
        }
        writeln!(f, "\n{}", side_by_side(&blocks).join("\n"))?;
        let has_last_move = witness.moves.last().is_some_and(|&last| last != Turn::Pass);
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
                let last = Turn::join(&self.moves[length - LAST_TOLD..]);
                format!("{} that end in {last}", counted(length as u64, "turn"))
            }
            _ => Turn::join(&self.moves),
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
    let diagram = boards::with_legal_moves(&state).coloured();
    boards::captioned(&format!("{fate}: {}", start.id), &diagram, &state)
}

fn no_witness(reach: Reach) -> String {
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
