//! The sentence with which a study opens.

use super::Study;
use super::playtest::{Answer, ConclusionKind};
use super::report::Report;
use crate::support::text::{counted, listed, printable};

impl Study {
    /// Whether the subjects differ only in their starts.
    pub(super) fn is_of_one_game(&self) -> bool {
        let first = &self.reports[0].subject;
        self.reports
            .iter()
            .all(|it| it.subject.variant == first.variant && it.subject.varied.is_empty())
    }

    /// One for all starts. Several variants or settings have a conclusion each instead.
    pub(super) fn first_sentence(&self) -> Option<String> {
        let (report, answer) = self.is_of_one_game().then(|| worst(&self.reports))?;
        let (name, starts) = (printable(report.subject.rules.name()), self.reports.len());
        let count = |kind| self.reports.iter().filter(|it| it.answer().kind == kind).count();
        let (claim, start, why) = (answer.kind.claim(), report.name(), &answer.why);
        Some(match (count(answer.kind), count(ConclusionKind::Sound)) {
            _ if starts == 1 => answer.sentence(&name),
            (_, sound) if sound == starts => format!(
                "{name} {claim} from each of its {starts} starts: nothing broke it, and strong \
                 players win about equally often from every seat."
            ),
            (alike, _) if alike == starts => {
                format!("{name} {claim} from any of its {starts} starts: from {start}, {why}.")
            }
            (_, 0) => format!("{name} {claim} from the start {start}: {why}."),
            (_, sound) => format!(
                "{name} looks sound from {sound} of its {starts} starts, but {claim} from {start}: {why}."
            ),
        })
    }

    /// The variants' names.
    pub(super) fn title(&self) -> String {
        let mut names: Vec<&str> = self.reports.iter().map(|it| it.subject.rules.name()).collect();
        names.dedup();
        let title = match &names[..] {
            [.., _, _, _, _, _] => counted(names.len() as u64, "variant"),
            few => listed(few, "and"),
        };
        format!("A study of {}", printable(&title))
    }
}

/// The first of those with the worst conclusion.
pub(super) fn worst(reports: &[Report]) -> (&Report, Answer) {
    let answers = reports.iter().map(|report| (report, report.answer()));
    answers.min_by_key(|(_, answer)| answer.kind).expect("a study has a subject")
}
