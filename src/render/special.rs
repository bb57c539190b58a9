//! The squares that the rules single out, sorted into kinds that a view can mark and explain.

use std::collections::{BTreeMap, BTreeSet};

use super::squares_in_words;
use crate::engine::{MOST_SEATS, Settings, Source, Square};
use crate::support::text::{listed, printable};
use crate::variant::{BUILT_IN_REGIONS, built_in_region, fold_squares};

/// More kinds than this are left to the rules in words.
const MOST_EXPLAINED: usize = 8;
/// Squares that take more rectangles than this are not named in a legend.
const MOST_NAMED: usize = 4;
/// By the bits of the marks that a square has, the sign for two or more.
const SIGNS_OF_SEVERAL: &[u8; 16] = b"   & %@= ?^;:/|\\";

/// Squares of one region that the rules treat alike.
#[derive(Clone, Debug)]
pub(crate) struct Special {
    /// A letter of the region's or mark's name; or else `!` for a goal, `#` if locked, and `$` for a worth.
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
    /// It is in a region that a formula names.
    is_named: bool,
}

impl Traits {
    fn of(settings: &Settings, square: Square, is_named: bool) -> Traits {
        let worth = settings.score.values.get(&square).copied();
        let mut traits = Traits { worth, is_named, ..Traits::default() };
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

    fn special(
        self,
        settings: &Settings,
        sign: char,
        place: Option<String>,
        squares: BTreeSet<Square>,
    ) -> Special {
        let parts =
            place.into_iter().chain(Some(self.in_words(settings)).filter(|it| !it.is_empty()));
        let [is_locked, is_goal] = [self.locked, self.goal].map(|it| it.contains(&true));
        let meaning = parts.collect::<Vec<String>>().join(": ");
        Special { sign, squares, worth: self.worth, is_locked, is_goal, meaning }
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
    /// The named kinds, then the others, without any marks. No square is in two.
    pub(crate) fn all(settings: &Settings) -> Vec<Special> {
        Special::with_marks(settings, &[])
    }

    /// [`Special::all`] after the kinds of square that have marks, given each mark's squares.
    pub(crate) fn with_marks(settings: &Settings, marks: &[Vec<Square>]) -> Vec<Special> {
        // A disc's letter would be misread, even in lower case.
        let discs = settings.seats.iter().map(|seat| seat.disc).chain(['N']);
        let mut taken: BTreeSet<char> = discs.map(|disc| disc.to_ascii_lowercase()).collect();
        let letters: Vec<char> =
            settings.marks.keys().filter_map(|name| free_letter(name, &mut taken)).collect();
        let mut kinds = Special::marked(settings, marks, &letters);
        for mut kind in Special::fixed(settings, taken) {
            kind.squares.retain(|square| marks.iter().all(|mark| !mark.contains(square)));
            kinds.push(kind);
        }
        kinds
    }

    /// A kind for each mark, and one for each set of them that a square has.
    fn marked(settings: &Settings, marks: &[Vec<Square>], letters: &[char]) -> Vec<Special> {
        let mut kinds: BTreeMap<usize, BTreeSet<Square>> =
            (0..marks.len()).map(|mark| (1 << mark, BTreeSet::new())).collect();
        for square in marks.iter().flatten() {
            let has = (0..marks.len()).filter(|&mark| marks[mark].contains(square));
            kinds.entry(has.map(|mark| 1 << mark).sum()).or_default().insert(*square);
        }
        let special = |(bits, squares): (usize, BTreeSet<Square>)| {
            let held: Vec<usize> = (0..marks.len()).filter(|mark| bits >> mark & 1 != 0).collect();
            let mut traits = Traits::default();
            for seat in settings.playing_seats() {
                traits.locked[seat.index()] =
                    held.iter().any(|it| settings.of(seat).flip.locked_marks.contains(it));
            }
            let sign =
                if let [mark] = held[..] { letters[mark] } else { SIGNS_OF_SEVERAL[bits].into() };
            let name = listed(held.iter().map(|&mark| settings.mark_name(mark)), "and");
            traits.special(settings, sign, Some(name), squares)
        };
        kinds.into_iter().map(special).collect()
    }

    /// The kinds that no play changes, with signs other than those that are `taken`.
    fn fixed(settings: &Settings, mut taken: BTreeSet<char>) -> Vec<Special> {
        let (board, named) = (&settings.board, named_by_formulas(settings));
        let playable = board.squares().filter(|square| !board.unplayable.contains(square));
        let mut traits: BTreeMap<Square, Traits> =
            playable.map(|at| (at, Traits::of(settings, at, named.contains(&at)))).collect();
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
        let special = |((_, name, traits), squares): ((_, Option<&str>, Traits), _)| {
            let sign = name.and_then(|name| free_letter(name, &mut taken)).unwrap_or(traits.sign());
            let place = name.map(str::to_owned).or_else(|| place_in_words(settings, &squares));
            traits.special(settings, sign, place, squares)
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

/// A letter for a name, if possible from it, which is then `taken`.
fn free_letter(name: &str, taken: &mut BTreeSet<char>) -> Option<char> {
    name.chars().chain('a'..='z').filter(char::is_ascii_lowercase).find(|&it| taken.insert(it))
}

/// The squares of the author's regions that a formula or a definition names.
fn named_by_formulas(settings: &Settings) -> BTreeSet<Square> {
    let sources =
        settings.formulas().map(|formula| &formula.source).chain(settings.define.values());
    let words: BTreeSet<&str> = sources.flat_map(Source::words).collect();
    words
        .into_iter()
        .filter_map(|word| settings.board.regions.get(word))
        .flatten()
        .copied()
        .collect()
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
