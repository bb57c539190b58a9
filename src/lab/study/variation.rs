//! What `--vary` takes.

use std::str::FromStr;

/// `KEY=V1,V2`: one key, and the values to compare.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Variation {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
    /// Some of the values were given as a range.
    pub(crate) has_range: bool,
}

impl Variation {
    /// The most variants and settings of one study.
    pub(crate) const MOST: usize = 256;

    /// Every combination, as settings. The last key changes fastest.
    pub(crate) fn grid(variations: &[Variation]) -> Vec<Vec<String>> {
        variations.iter().fold(vec![Vec::new()], |grid, Variation { key, values, .. }| {
            let longer = grid.iter().flat_map(|sets| {
                values.iter().map(move |value| [&sets[..], &[format!("{key}={value}")]].concat())
            });
            longer.collect()
        })
    }
}

/// Splits at the commas outside brackets, braces and quotes.
impl FromStr for Variation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Variation, &'static str> {
        const FORM: &str = "write a key, = and values with commas between, as in score.komi.W=0,1,2, or a range such as 0..12 or 0..12:0.5";
        let (key, list) = text.split_once('=').ok_or(FORM)?;
        let (mut depth, mut quote): (usize, Option<char>) = (0, None);
        let is_separator = |character: char| {
            match (quote, character) {
                (Some(open), _) if open == character => quote = None,
                (None, '"' | '\'') => quote = Some(character),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            character == ',' && depth == 0 && quote.is_none()
        };
        let values: Vec<String> = list.split(is_separator).map(|it| it.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(FORM);
        }
        let expanded = values.iter().map(|it| range(it).unwrap_or_else(|| Ok(vec![it.clone()])));
        let expanded = expanded.collect::<Result<Vec<Vec<String>>, &str>>()?.concat();
        Ok(Variation {
            key: key.trim().to_owned(),
            has_range: expanded != values,
            values: expanded,
        })
    }
}

/// The values of `FROM..TO` or `FROM..TO:STEP`, with both ends, if the text begins as one.
fn range(text: &str) -> Option<Result<Vec<String>, &'static str>> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let (from, rest) = text.split_once("..")?;
    let (from, rest) = (number(from)?, rest.trim_start_matches('='));
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let Some((to, step)) = number(to).zip(number(step).filter(|&step| step > 0.0)) else {
        return Some(Err("write a range as FROM..TO, or with a step above 0 as in 0..12:0.5"));
    };
    // Decimal fractions are inexact, which must neither lose the last value nor show in any.
    let steps = ((to - from).abs() / step + 1e-9).floor();
    if steps >= Variation::MOST as f64 {
        return Some(Err("a study compares at most 256 settings: give the range a longer step"));
    }
    let value = |index: u32| {
        ((from + f64::from(index) * step.copysign(to - from)) * 1e6).round() / 1e6 + 0.0
    };
    Some(Ok((0..=steps as u32).map(|index| value(index).to_string()).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_split_only_at_the_outermost_commas() {
        let variation: Variation = "k = [[1,2],[3]], {a=1,b=2},'x,]',none".parse().unwrap();
        assert_eq!(variation.values, ["[[1,2],[3]]", "{a=1,b=2}", "'x,]'", "none"]);
        assert!(["k", "k=", "=1", "k=1,,2"].iter().all(|bad| bad.parse::<Variation>().is_err()));
    }
}
