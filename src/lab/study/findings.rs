//! A study as a program gets it.

use super::{Dossier, Study};

/// What [`study`](crate::study) found for one start. The figures are those of the first sample.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The start's id.
    pub start: String,
    /// The games played.
    pub games: u64,
    /// The games that each of [`Rules::seats`](crate::Rules::seats) won outright, alone or with
    /// its team.
    pub wins: Vec<u64>,
    /// The games that were drawn.
    pub draws: u64,
    /// The turns of a game, passes aside.
    pub mean_length: f64,
    /// What all samples show, in sentences.
    pub verdict: Vec<String>,
}

impl Study {
    pub(crate) fn findings(&self) -> Vec<Findings> {
        let findings = |dossier: &Dossier| {
            let (subject, endings) = (&dossier.subject, &dossier.samples[0].sums.endings);
            let verdicts = self.verdicts(std::slice::from_ref(dossier));
            Findings {
                start: subject.start().id.clone(),
                games: endings.results.games,
                wins: subject
                    .rules
                    .seats()
                    .iter()
                    .map(|seat| endings.results.wins[seat.index()])
                    .collect(),
                draws: endings.results.draws,
                mean_length: endings.length.estimate().map_or(0.0, |length| length.value),
                verdict: verdicts.into_iter().flat_map(|verdict| verdict.sentences).collect(),
            }
        };
        self.dossiers.iter().map(findings).collect()
    }
}
