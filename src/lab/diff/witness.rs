//! The search for a short game after which two variants disagree.

use std::collections::HashMap;

use super::lopsided::Hunt;
use super::shorten::shorten;
use super::twins::{Focus, Pair, Twins};
use crate::engine::{Dice, Move, Rules, Start, State};

use crate::lab::survey::{self, Survey, at_width};

/// The work that trying every short game may take, in moves of plain Othello.
const SHORT_GAMES_WORK: u64 = 100_000;
/// The work that shortening a long witness may take.
const SHORTENING_WORK: u64 = 200_000;
/// No lopsided game is sought to replace a witness of so few moves.
const SHORT_ENOUGH: usize = 16;

/// A game that is legal under two variants, and after which they disagree.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Witness {
    /// The id of the start that it begins at.
    pub start: String,
    /// The seed of that start's draws.
    pub seed: u64,
    /// Passes included.
    pub moves: Vec<Move>,
}

/// How far a search looked in vain.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(in crate::lab) struct Reach {
    /// The starts that both variants have, and that were looked at.
    pub(in crate::lab) starts: usize,
    /// Every game of up to so many moves was tried.
    pub(in crate::lab) depth: usize,
    /// No game is longer than that, and no start was left out or random.
    pub(in crate::lab) is_complete: bool,
    /// The whole games that were tried besides.
    pub(in crate::lab) games: u64,
}

/// A start of both variants, as each of them lays it out.
struct SharedStart<'a> {
    start: &'a Start,
    seed: u64,
    old: State,
    new: State,
    /// The start itself is unchanged, and has moves of its own.
    hides_moves: bool,
}

impl SharedStart<'_> {
    fn witness(&self, moves: Vec<Move>) -> Witness {
        Witness { start: self.start.id.clone(), seed: self.seed, moves }
    }
}

/// Finds a witness, the same one on every machine: among short games, then the survey's, and then,
/// if `is_thorough`, lopsided ones. Snapshots store what it finds, so to change that takes a new format.
pub(in crate::lab) fn find(
    old: &Rules,
    new: &Rules,
    survey: Survey,
    is_thorough: bool,
) -> Result<Witness, Reach> {
    let beginnings = shared_beginnings(is_thorough, old, new, survey.games as usize);
    let first = beginnings.first().ok_or(Reach::default())?;
    if (old.width(), old.height()) != (new.width(), new.height()) {
        return Ok(first.witness(Vec::new()));
    }
    at_width!(old, search(is_thorough, old, new, &beginnings, survey))
}

/// At most `limit`, those of changed starts first.
fn shared_beginnings<'a>(
    is_thorough: bool,
    old: &'a Rules,
    new: &Rules,
    limit: usize,
) -> Vec<SharedStart<'a>> {
    let counterparts: HashMap<&str, &Start> =
        new.settings().starts.iter().map(|start| (start.id.as_str(), start)).collect();
    let mut shared: Vec<&Start> = old.settings().starts.iter().collect();
    shared.retain(|start| counterparts.contains_key(start.id.as_str()));
    shared.sort_by_cached_key(|&start| start == counterparts[start.id.as_str()]);
    let begin = |(start, seed): (&'a Start, u64)| {
        let counterpart = counterparts[start.id.as_str()];
        let hides_moves =
            start == counterpart && (start.random_moves > 0 || !start.openings.is_empty());
        let (old, new) = (old.try_begin(start, seed).ok()?, new.try_begin(counterpart, seed).ok()?);
        Some(SharedStart { start, seed, old, new, hides_moves })
    };
    let changed = shared.iter().filter(|_| is_thorough).filter_map(|&start| {
        Some((start, seed_of_changed_opening(start, counterparts[start.id.as_str()])?))
    });
    changed.chain(survey::beginnings(&shared)).take(limit).filter_map(begin).collect()
}

/// A seed that draws different openings from two lists, which the survey's few may all miss.
fn seed_of_changed_opening(old: &Start, new: &Start) -> Option<u64> {
    const TRIES_AN_OPENING: usize = 20;
    let most = old.openings.len().max(new.openings.len());
    if most < 2 || old.openings == new.openings {
        return None;
    }
    let drawn = |start: &Start, seed: u64| {
        let opening = start.openings.get(Dice::new(seed).below(start.openings.len()));
        opening.map(|moves| super::normal::opening(moves))
    };
    (1..=(most * TRIES_AN_OPENING) as u64).find(|&seed| drawn(old, seed) != drawn(new, seed))
}

fn search<const N: usize>(
    is_thorough: bool,
    old: &Rules,
    new: &Rules,
    beginnings: &[SharedStart<'_>],
    survey: Survey,
) -> Result<Witness, Reach> {
    let mut twins = Twins::<N>::new(old, new);
    let mut roots: Vec<(&SharedStart<'_>, Pair<N>)> = Vec::new();
    // A start that only scores or looks different, or that went astray within its own moves, is a
    // witness. But a game in which the change decides something says more.
    let mut dull: Option<Witness> = None;
    for beginning in beginnings {
        let pair = twins.enter(&beginning.old, &beginning.new);
        if twins.plays_alike(&pair) {
            roots.push((beginning, pair));
            if !twins.agrees(&pair) {
                twins.focus = Focus::Play;
                dull.get_or_insert_with(|| beginning.witness(Vec::new()));
            }
        } else if beginning.hides_moves {
            dull.get_or_insert_with(|| beginning.witness(Vec::new()));
        } else {
            return Ok(beginning.witness(Vec::new()));
        }
    }
    let found = try_short_games(&twins, &roots, survey.scaled(SHORT_GAMES_WORK)).or_else(|short| {
        let is_every_beginning = beginnings.len() < survey.games as usize
            && beginnings.iter().all(|beginning| !beginning.start.is_random());
        let mut reach = Reach {
            starts: beginnings.iter().filter(|beginning| beginning.seed == 0).count(),
            is_complete: short.is_complete && is_every_beginning,
            ..short
        };
        let turns = survey.most_turns(old).min(survey.most_turns(new));
        let pairs: Vec<&Pair<N>> = roots.iter().map(|(_, pair)| pair).collect();
        let hunt = Hunt { twins: &twins, variants: [old, new], roots: &pairs, survey };
        let hunt = (is_thorough && !short.is_complete).then_some(&hunt);
        let floor = reach.depth + 1;
        let shortened = |(root, line): (usize, Vec<Move>)| {
            (root, shorten(&twins, pairs[root], line, floor, survey.scaled(SHORTENING_WORK)))
        };
        let found = try_long_games(&twins, &pairs, survey.games, turns, &mut reach.games)
            .or_else(|| hunt?.any());
        let (root, line) = found.map(shortened).ok_or(reach)?;
        let shorter =
            hunt.filter(|_| line.len() > SHORT_ENOUGH).and_then(|it| it.shorter_than(line.len()));
        let (root, line) = shorter.map_or((root, line), shortened);
        Ok(roots[root].0.witness(line))
    });
    found.or_else(|reach| dull.ok_or(reach))
}

/// Every game of one move, then of two, and so on for as long as `moves_left` lasts.
fn try_short_games<const N: usize>(
    twins: &Twins<N>,
    roots: &[(&SharedStart<'_>, Pair<N>)],
    moves_left: u64,
) -> Result<Witness, Reach> {
    let mut games = ShortGames { twins, line: Vec::new(), moves_left, was_cut: false };
    let mut reach = Reach::default();
    while !reach.is_complete {
        games.was_cut = false;
        for (beginning, root) in roots {
            if games.splits_within(root, reach.depth + 1) {
                return Ok(beginning.witness(games.line));
            }
        }
        if games.moves_left == 0 {
            break;
        }
        reach.depth += 1;
        reach.is_complete = !games.was_cut;
    }
    Err(reach)
}

struct ShortGames<'a, const N: usize> {
    twins: &'a Twins<N>,
    line: Vec<Move>,
    moves_left: u64,
    /// Some game went on past the depth.
    was_cut: bool,
}

impl<const N: usize> ShortGames<'_, N> {
    fn splits_within(&mut self, pair: &Pair<N>, depth: usize) -> bool {
        if depth == 0 {
            self.was_cut |= !pair.old.is_over;
            return false;
        }
        let twins = self.twins;
        for legal in twins.old.board_moves(&pair.old) {
            if self.moves_left == 0 {
                return false;
            }
            self.moves_left -= 1;
            self.line.push(legal);
            let next = twins.after(pair, legal);
            if !twins.agrees(&next) || self.splits_within(&next, depth - 1) {
                return true;
            }
            self.line.pop();
        }
        false
    }
}

/// The first of the survey's games that splits the variants: its place among `roots`, and its moves.
/// Those that end alike are counted in `ended`.
fn try_long_games<const N: usize>(
    twins: &Twins<N>,
    roots: &[&Pair<N>],
    games: u64,
    mut turns_left: usize,
    ended: &mut u64,
) -> Option<(usize, Vec<Move>)> {
    let mut line: Vec<Move> = Vec::new();
    for (game, root) in (0..games).zip((0..roots.len()).cycle()) {
        let mut dice = survey::dice(game);
        let choose = |spot: &_| twins.old.random_move(spot, &mut dice);
        if twins.splits(roots[root], turns_left, &mut line, choose) {
            return Some((root, line));
        }
        turns_left -= line.len();
        if turns_left == 0 {
            break;
        }
        *ended += 1;
    }
    None
}
