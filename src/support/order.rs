//! A stable sort that is compiled once.
//!
//! Each use of a slice's own sort is some 7 KB of code, which only the inner loop of a search repays.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (to, from) in swaps(items.len(), &|one, other| compare(&items[one], &items[other])) {
        items.swap(to, from);
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// The swaps that sort so many items, given how those at two places compare.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps: Vec<(usize, usize)> = Vec::new();
    for first in 0..len {
        let mut at = first;
        while sources[at] != first {
            swaps.push((at, sources[at]));
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_the_standard_stable_sort_does() {
        for number in 0..4_usize.pow(6) {
            let mut items: Vec<_> =
                (0..number % 7).map(|at| (number >> (2 * at) & 3, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
