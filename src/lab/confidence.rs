//! Counting wins, and how far to trust a share of them.

/// What a game is worth: the least that one to four winners can share in whole numbers.
/// Whole numbers add up the same in any order, so on any number of threads.
pub(super) const GAME_POINTS: u64 = 12;
/// Standard deviations that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_964;

/// Wilson's score interval of `z` standard errors, which stays honest near 0 and 1.
pub(super) fn wilson(share: f64, trials: f64, z: f64) -> (f64, f64) {
    let pull = z * z / trials;
    let lower_end = |share: f64| {
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
        // The usual form, rearranged to give exactly 0 for a share of 0.
        share * share / (share + pull / 2.0 + reach)
    };
    (lower_end(share), 1.0 - lower_end(1.0 - share))
}
