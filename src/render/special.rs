//! The squares that the rules single out, sorted into kinds that a view can mark and explain.

use std::collections::{BTreeMap, BTreeSet};

use super::squares_in_words;
use crate::engine::{MOST_SEATS, Settings, Square};
use crate::support::text::{listed, printable};
use crate::variant::{BUILT_IN_REGIONS, built_in_region, fold_squares};

/// More kinds than this are left to the rules in words.
const MOST_EXPLAINED: usize = 8;
/// Squares that take more rectangles than this are not named in a legend.
const MOST_NAMED: usize = 4;

/// Squares of one region that the rules treat alike.
#[derive(Clone, Debug)]
pub(crate) struct Special {
    /// A letter of the region's name; or else `!` for a goal, `#` if locked, and `$` for a worth.
    pub(crate) sign: char,
    pub(crate) squares: BTreeSet<Square>,
    /// What a disc counts there, unless that is 1.
    pub(crate) worth: Option<i32>,
    /// For some seat at least, like `is_goal`.
    pub(crate) is_locked: bool,
    pub(crate) is_goal: bool,
    /// Such as `dock: locked, worth 3`.
    pub(crate) meaning: String,
}

/// What the rules say of one square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Traits {
    /// By seat, like `locked`.
    goal: [bool; MOST_SEATS],
    locked: [bool; MOST_SEATS],
    worth: Option<i32>,
}

impl Traits {
    fn of(settings: &Settings, square: Square) -> Traits {
        let worth = settings.score.values.get(&square).copied();
        let mut traits = Traits { worth, ..Traits::default() };
        for seat in settings.playing_seats() {
            traits.goal[seat.index()] = settings.of(seat).win.hold.contains(&square);
            traits.locked[seat.index()] = settings.of(seat).flip.locked.contains(&square);
        }
        traits
    }

    fn sign(self) -> char {
        let signs = [(self.goal, '!'), (self.locked, '#')];
        signs.into_iter().find(|(seats, _)| seats.contains(&true)).map_or('$', |(_, sign)| sign)
    }

    fn in_words(self, settings: &Settings) -> String {
        let for_whom = |word: &str, holds: [bool; MOST_SEATS]| {
            let seats = settings.playing_seats().filter(|seat| holds[seat.index()]);
            let names: Vec<String> =
                seats.map(|it| printable(&settings.seats[it.index()].name)).collect();
            match names.len() {
                0 => None,
                all if all == settings.playing_seats().count() => Some(word.to_owned()),
                _ => Some(format!("{word} for {}", listed(names, "and"))),
            }
        };
        let worth = self.worth.map(|worth| format!("worth {worth}"));
        let parts = [for_whom("goal", self.goal), for_whom("locked", self.locked), worth];
        parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
    }
}

impl Special {
    /// The named kinds, then the others. No square is in two.
    pub(crate) fn all(settings: &Settings) -> Vec<Special> {
        let board = &settings.board;
        let playable = board.squares().filter(|square| !board.unplayable.contains(square));
        let mut traits: BTreeMap<Square, Traits> =
            playable.map(|square| (square, Traits::of(settings, square))).collect();
        traits.retain(|_, traits| *traits != Traits::default());
        // A region explains its squares only if the rules single out all of them.
        let is_special = |at: &Square| traits.contains_key(at) || board.unplayable.contains(at);
        let regions: Vec<_> =
            board.regions.iter().filter(|it| it.1.iter().all(is_special)).collect();
        let mut kinds: BTreeMap<(bool, Option<&str>, Traits), BTreeSet<Square>> = BTreeMap::new();
        for (&square, &traits) in &traits {
            let holding = regions.iter().filter(|(_, squares)| squares.contains(&square));
            let name = holding.min_by_key(|(_, squares)| squares.len()).map(|it| it.0.as_str());
            kinds.entry((name.is_none(), name, traits)).or_default().insert(square);
        }
        // A disc's letter would be misread, even in lower case.
        let discs = settings.seats.iter().map(|seat| seat.disc).chain(['N']);
        let mut taken: BTreeSet<char> = discs.map(|disc| disc.to_ascii_lowercase()).collect();
        let special = |((_, name, traits), squares): ((_, Option<&str>, Traits), _)| {
            let letters = name.into_iter().flat_map(|name| name.chars().chain('a'..='z'));
            let letter = letters.filter(char::is_ascii_lowercase).find(|&it| taken.insert(it));
            let place = name.map(str::to_owned).or_else(|| place_in_words(settings, &squares));
            let place = place.map(|place| place + ": ").unwrap_or_default();
            let meaning = place + &traits.in_words(settings);
            let [is_locked, is_goal] = [traits.locked, traits.goal].map(|it| it.contains(&true));
            let sign = letter.unwrap_or(traits.sign());
            Special { sign, squares, worth: traits.worth, is_locked, is_goal, meaning }
        };
        kinds.into_iter().map(special).collect()
    }

    /// The sign, where there is room for more: a worth that has no name then speaks for itself.
    pub(super) fn label(&self) -> String {
        let worth = self.worth.filter(|_| self.sign == '$');
        worth.map_or(self.sign.into(), |worth| worth.to_string())
    }

    /// The kinds that a legend has room for, and a word on the others if there are any.
    pub(super) fn explained(all: &[Special]) -> (&[Special], Option<String>) {
        let (shown, rest) = all.split_at(all.len().min(MOST_EXPLAINED));
        (shown, (!rest.is_empty()).then(|| format!("and {} more in the rules", rest.len())))
    }
}

fn place_in_words(settings: &Settings, squares: &BTreeSet<Square>) -> Option<String> {
    let board = &settings.board;
    let is_it = |name: &&str| {
        let region = built_in_region(name, board.width, board.height).unwrap_or_default();
        !board.regions.contains_key(*name) && &region - &board.unplayable == *squares
    };
    let is_short = fold_squares(squares).len() <= MOST_NAMED;
    let named = BUILT_IN_REGIONS.into_iter().find(is_it).map(str::to_owned);
    named.or_else(|| is_short.then(|| squares_in_words(squares.iter().copied())))
}
