//! What someone who wrote the wrong word may have meant.

use crate::support::text::{listed, shortened};

/// Words of the format, each with others that people use for the same thing.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("name", &["title"]),
    ("about", &["description", "summary"]),
    ("extends", &["base", "parent", "inherits", "from"]),
    ("width", &["columns", "cols"]),
    ("height", &["rows"]),
    ("map", &["layout", "picture"]),
    ("unplayable", &["holes", "blocked", "walls", "obstacles"]),
    ("both", &["torus"]),
    ("horizontal", &["cylinder"]),
    ("seats", &["players", "sides"]),
    ("disc", &["letter", "symbol", "piece"]),
    ("to_move", &["first"]),
    ("moves", &["opening", "openings"]),
    ("locked", &["fixed", "frozen", "protected"]),
    ("chain", &["cascade"]),
    ("win", &["goal", "goals", "victory"]),
    ("line", &["row", "in_a_row"]),
    ("rival", &["enemy", "opponent"]),
    ("swap", &["pie"]),
    ("values", &["weights", "worth", "points"]),
    ("komi", &["handicap"]),
    ("fewest", &["least", "lowest"]),
    ("most", &["highest"]),
    ("centre", &["middle"]),
    ("edges", &["rim", "border"]),
    ("if", &["when", "condition"]),
    ("say", &["text", "description", "name"]),
    ("mine", &["own", "my", "me", "ours", "yours", "friendly"]),
    ("theirs", &["enemy", "enemies", "opponent", "rival", "rivals", "others"]),
    ("N", &["neutral"]),
    ("board", &["all", "everything", "anywhere"]),
    ("nothing", &["none"]),
    ("discs", &["occupied", "pieces", "stones"]),
    ("placed", &["move", "last", "here", "played"]),
    ("flipped", &["captured", "flips"]),
    ("beside", &["adjacent", "neighbours", "neighbors", "around", "next-to", "near"]),
    ("count", &["size", "len", "number"]),
    ("group", &["connected", "chain", "connect"]),
    ("n", &["north", "up"]),
    ("e", &["east", "right"]),
    ("s", &["south", "down"]),
    ("w", &["west", "left"]),
];

/// The manual's recipes, each with parts of the keys that people guess for it.
const RECIPES: &[(&str, &[&str])] = &[
    ("Connect two sides", &["connect", "path", "bridge"]),
    ("The largest group", &["group", "largest"]),
    ("A bonus turn", &["bonus", "again", "extra_turn", "extra_move"]),
    ("A board that shrinks", &["shrink", "sink", "collapse"]),
    ("Discs that harden", &["harden", "max_flips", "flip_limit", "flip_once"]),
    ("In line with the last move", &["in_line", "last_move", "follow"]),
    ("Majorities of regions", &["majorit", "territor"]),
    ("A forbidden move", &["forbid", "banned", "illegal"]),
    ("Go's capture", &["surround", "libert"]),
    ("King of the hill", &["hill"]),
];

/// The recipe that does what a guessed key was meant to.
pub(super) fn recipe_for(key: &str) -> Option<&'static str> {
    let key = shortened(key).0.to_lowercase().replace('-', "_");
    RECIPES.iter().find(|(_, parts)| parts.iter().any(|part| key.contains(part))).map(|it| it.0)
}

/// The choice that means what `word` does, or that `word` is a slip for, if any is near.
pub(super) fn closest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = shortened(word).0.to_lowercase();
    let meant = || SYNONYMS.iter().filter(|(_, others)| others.contains(&&*word));
    let synonym = choices.iter().find(|&&choice| meant().any(|meant| meant.0 == choice));
    let distance = |choice: &str| {
        let choice = shortened(choice).0.to_lowercase();
        let slips = strsim::damerau_levenshtein(&word, &choice);
        let begins = |part: &str, whole: &str| part.len() >= 3 && whole.starts_with(part);
        let is_near = 3 * slips <= word.len().max(choice.len());
        (is_near || begins(&word, &choice) || begins(&choice, &word)).then_some(slips)
    };
    let near = choices.iter().filter_map(|&choice| Some((distance(choice)?, choice)));
    synonym.copied().or_else(|| Some(near.min_by_key(|&(slips, _)| slips)?.1))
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

/// A letter and a number, such as `a0` or `b40`.
pub(super) fn is_like_a_square(text: &str) -> bool {
    let digits = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or_default();
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Someone's word in backticks, cut short if it is endless.
pub(super) fn ticked(word: &str) -> String {
    let (beginning, ellipsis) = shortened(word);
    format!("`{beginning}{ellipsis}`")
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn only_what_is_near_in_spelling_or_meaning_is_suggested() {
        let keys = ["size", "height", "extra_lines", "unplayable", "max_run", "directions", "wrap"];
        let near =
            [("sise", "size"), ("maxRun", "max_run"), ("dir", "directions"), ("rows", "height")];
        for (word, meant) in near {
            assert_eq!(closest(word, &keys), Some(meant));
        }
        for word in ["line", "lines", "run", "play", "time", "win", "komi", "x"] {
            assert_eq!(closest(word, &keys), None, "{word}");
        }
    }
}
