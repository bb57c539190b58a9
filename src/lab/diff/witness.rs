//! The search for a short game after which two variants disagree.

use std::collections::HashMap;

use super::duel::{Duel, Focus, Pair};
use super::lopsided::Hunt;
use super::shorten::shorten;
use crate::engine::{Dice, Move, Rules, Start, State};
use crate::lab::cost;
use crate::lab::survey::{self, at_width};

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

/// The last kind of game that a search tries.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Sample,
    Lopsided,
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

/// Finds a witness, the same one on every machine.
pub(super) fn find(old: &Rules, new: &Rules) -> Result<Witness, Reach> {
    find_within(Scope::Lopsided, old, new)
}

/// [`find`] without the lopsided games. Snapshots store what it finds, so that must never change.
pub(in crate::lab) fn find_in_sample(old: &Rules, new: &Rules) -> Result<Witness, Reach> {
    find_within(Scope::Sample, old, new)
}

fn find_within(scope: Scope, old: &Rules, new: &Rules) -> Result<Witness, Reach> {
    let games = survey::game_count(old).min(survey::game_count(new));
    let beginnings = shared_beginnings(scope, old, new, games as usize);
    let first = beginnings.first().ok_or(Reach::default())?;
    if (old.width(), old.height()) != (new.width(), new.height()) {
        return Ok(first.witness(Vec::new()));
    }
    at_width!(old, search(scope, old, new, &beginnings, games))
}

/// At most `limit`, those of changed starts first.
fn shared_beginnings<'a>(
    scope: Scope,
    old: &'a Rules,
    new: &Rules,
    limit: usize,
) -> Vec<SharedStart<'a>> {
    let twins: HashMap<&str, &Start> =
        new.settings().starts.iter().map(|start| (start.id.as_str(), start)).collect();
    let mut shared: Vec<&Start> = old.settings().starts.iter().collect();
    shared.retain(|start| twins.contains_key(start.id.as_str()));
    shared.sort_by_cached_key(|&start| start == twins[start.id.as_str()]);
    let begin = |(start, seed): (&'a Start, u64)| {
        let twin = twins[start.id.as_str()];
        let hides_moves = start == twin && (start.random_moves > 0 || !start.openings.is_empty());
        let (old, new) = (old.try_begin(start, seed).ok()?, new.try_begin(twin, seed).ok()?);
        Some(SharedStart { start, seed, old, new, hides_moves })
    };
    let changed = shared.iter().filter(|_| scope == Scope::Lopsided).filter_map(|&start| {
        Some((start, seed_of_changed_opening(start, twins[start.id.as_str()])?))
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
    scope: Scope,
    old: &Rules,
    new: &Rules,
    beginnings: &[SharedStart<'_>],
    games: u64,
) -> Result<Witness, Reach> {
    let mut duel = Duel::<N>::new(old, new);
    let mut roots: Vec<(&SharedStart<'_>, Pair<N>)> = Vec::new();
    // A start that only scores or looks different, or that went astray within its own moves, is a
    // witness. But a game in which the change decides something says more.
    let mut dull: Option<Witness> = None;
    for beginning in beginnings {
        let pair = duel.enter(&beginning.old, &beginning.new);
        if duel.plays_alike(&pair) {
            roots.push((beginning, pair));
            if !duel.agrees(&pair) {
                duel.focus = Focus::Play;
                dull.get_or_insert_with(|| beginning.witness(Vec::new()));
            }
        } else if beginning.hides_moves {
            dull.get_or_insert_with(|| beginning.witness(Vec::new()));
        } else {
            return Ok(beginning.witness(Vec::new()));
        }
    }
    let move_cost = cost::of_move(old.settings()).max(cost::of_move(new.settings()));
    let found = try_short_games(&duel, &roots, SHORT_GAMES_WORK / move_cost).or_else(|short| {
        let is_every_beginning = beginnings.len() < games as usize
            && beginnings.iter().all(|beginning| !beginning.start.is_random());
        let mut reach = Reach {
            starts: beginnings.iter().filter(|beginning| beginning.seed == 0).count(),
            is_complete: short.is_complete && is_every_beginning,
            ..short
        };
        let turns = survey::most_turns(old).min(survey::most_turns(new));
        let pairs: Vec<&Pair<N>> = roots.iter().map(|(_, pair)| pair).collect();
        let hunt = Hunt { duel: &duel, variants: [old, new], roots: &pairs, move_cost };
        let hunt = (scope == Scope::Lopsided && !short.is_complete).then_some(&hunt);
        let floor = reach.depth + 1;
        let shortened = |(root, line): (usize, Vec<Move>)| {
            (root, shorten(&duel, pairs[root], line, floor, SHORTENING_WORK / move_cost))
        };
        let found =
            try_long_games(&duel, &pairs, games, turns, &mut reach.games).or_else(|| hunt?.any());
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
    duel: &Duel<N>,
    roots: &[(&SharedStart<'_>, Pair<N>)],
    moves_left: u64,
) -> Result<Witness, Reach> {
    let mut games = ShortGames { duel, line: Vec::new(), moves_left, was_cut: false };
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
    duel: &'a Duel<N>,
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
        let duel = self.duel;
        for legal in duel.old.board_moves(&pair.old) {
            if self.moves_left == 0 {
                return false;
            }
            self.moves_left -= 1;
            self.line.push(legal);
            let next = duel.after(pair, legal);
            if !duel.agrees(&next) || self.splits_within(&next, depth - 1) {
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
    duel: &Duel<N>,
    roots: &[&Pair<N>],
    games: u64,
    mut turns_left: usize,
    ended: &mut u64,
) -> Option<(usize, Vec<Move>)> {
    let mut line: Vec<Move> = Vec::new();
    for (game, root) in (0..games).zip((0..roots.len()).cycle()) {
        let mut dice = survey::dice(game);
        let choose = |spot: &_| duel.old.random_move(spot, &mut dice);
        if duel.splits(roots[root], turns_left, &mut line, choose) {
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
