//! What someone who wrote the wrong word may have meant.

use crate::support::text::{listed, shortened};

/// The choice that `word` is a slip for, if any is close.
pub(super) fn closest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = shortened(word).0.to_lowercase();
    let likeness = |choice: &str| {
        let choice = shortened(choice).0.to_lowercase();
        let is_part = |part: &str, whole: &str| part.len() >= 3 && whole.contains(part);
        let likeness = strsim::normalized_damerau_levenshtein(&word, &choice);
        if is_part(&word, &choice) || is_part(&choice, &word) {
            likeness.max(0.6)
        } else {
            likeness
        }
    };
    let rated = choices.iter().rev().map(|&choice| (choice, likeness(choice)));
    let best = rated.max_by(|(_, one), (_, other)| one.total_cmp(other));
    best.filter(|&(_, likeness)| likeness >= 0.6).map(|(choice, _)| choice)
}

/// "did you mean" the closest choice, or else what the choices are.
pub(crate) fn choice_hint(word: &str, choices: &[&str]) -> String {
    const MOST_LISTED: usize = 12;
    if let Some(choice) = closest(word, choices) {
        return format!("did you mean {}?", ticked(choice));
    }
    let mut names: Vec<String> =
        choices.iter().take(MOST_LISTED).map(|name| ticked(name)).collect();
    if choices.len() > MOST_LISTED {
        names.push(format!("{} more", choices.len() - MOST_LISTED));
    }
    format!("choose from {}", listed(names, "and"))
}

/// Someone's word in backticks, cut short if it is endless.
pub(super) fn ticked(word: &str) -> String {
    let (beginning, ellipsis) = shortened(word);
    format!("`{beginning}{ellipsis}`")
}
