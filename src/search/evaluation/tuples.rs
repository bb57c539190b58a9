//! Laying out n-tuples from a variant's own lines.
//!
//! A tuple is a few squares whose contents, read as a number, pick a weight. Tuples follow the
//! lines along which discs flip and cluster round the squares that cannot flip.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `train` lays out new tuples"))]

use std::collections::BTreeSet;

use super::Terrain;
use crate::engine::{Effect, FlipBy, Line, Piece, Settings, Square};
use crate::search::symmetry::Symmetry;

/// The stages, and the weights of each that tuples shrink to fit, so that each is seen often enough.
/// A network that only corrects the heuristic has fewer, as its games are slower.
const FULL_SIZE: (usize, usize) = (8, 640_000);
const RESIDUAL_SIZE: (usize, usize) = (4, 150_000);
const SHORTEST_LINE: usize = 4;
/// The window that slides along a line too long for one tuple.
const WINDOW: usize = 8;

/// Tuples that are images of each other under the board's symmetries, and share their weights.
pub(in crate::search) type TupleFamily = Vec<Vec<Square>>;

/// Which weights a network has. A weights file carries its own, so the choices made here can change.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(in crate::search) struct TupleLayout {
    /// What a square can hold: nothing, the judge's disc, a rival's, and if 4 a neutral one.
    pub(in crate::search) states: usize,
    /// Sets of weights, from the ending to the opening.
    pub(in crate::search) stages: usize,
    pub(in crate::search) families: Vec<TupleFamily>,
}

impl TupleLayout {
    pub(in crate::search) fn of(settings: &Settings, is_residual: bool) -> TupleLayout {
        let (stages, most_weights) = if is_residual { RESIDUAL_SIZE } else { FULL_SIZE };
        let terrain = Terrain::new(settings, &settings.board.unplayable);
        let symmetries = Symmetry::all(settings);
        let mut start_discs = settings.starts.iter().flat_map(|start| start.discs.values());
        let has_neutral =
            settings.playing_seats().any(|seat| settings.of(seat).flip.effect == Effect::Fade)
                || start_discs.any(|&disc| disc == Piece::Neutral);
        let states = if has_neutral { 4 } else { 3 };
        let with_size = |size: usize| {
            let families = families(candidates(settings, &terrain, size), &symmetries);
            TupleLayout { states, stages, families }
        };
        let mut sizes =
            (SHORTEST_LINE + 1..=TupleLayout::longest_tuple(states)).rev().map(with_size);
        sizes
            .find(|layout| layout.tuple_weights() <= most_weights)
            .unwrap_or_else(|| with_size(SHORTEST_LINE))
    }

    /// The most squares whose number fits 16 bits.
    pub(in crate::search) fn longest_tuple(states: usize) -> usize {
        (1_usize << 16).ilog(states) as usize
    }

    pub(in crate::search) fn weights_of(&self, family: &TupleFamily) -> usize {
        self.states.pow(family[0].len() as u32)
    }

    /// The weights that tuples have in one stage.
    pub(in crate::search) fn tuple_weights(&self) -> usize {
        self.families.iter().map(|family| self.weights_of(family)).sum()
    }
}

/// Tuples of up to `size` squares, the most telling first.
fn candidates(settings: &Settings, terrain: &Terrain, size: usize) -> Vec<Vec<Square>> {
    // A thousand extra lines would drown the rest, and the longest evaluation with it.
    let lines = || terrain.stretches.iter().take(4 * terrain.playable.len());
    let mut tuples: Vec<Vec<Square>> = Vec::new();
    for line in lines().filter(|line| terrain.is_anchor(line.squares[0])) {
        tuples.push(patch(settings, terrain, &line.squares[..1], size.min(9)));
        if terrain.edges().any(|edge| edge == line.squares[1]) {
            tuples.push(band(settings, terrain, &line.squares, size));
            tuples.extend(edge_with_gates(terrain, &line.squares, size));
        }
    }
    tuples.extend(lines().flat_map(|line| windows(line, size)).take(8 * terrain.playable.len()));
    // Contacts and rows are fought over everywhere, and not just round the anchors.
    let is_local = settings.playing_seats().any(|seat| {
        settings.of(seat).flip.by != FlipBy::Sandwich || settings.of(seat).win.line.is_some()
    });
    if is_local || terrain.anchors().next().is_none() {
        let apart = if is_local { 2 } else { 3 };
        let is_centre = |at: usize| at % apart == usize::from(is_local);
        let centres = terrain
            .playable
            .iter()
            .filter(|square| is_centre(square.column()) && is_centre(square.row()));
        tuples.extend(centres.map(|&centre| patch(settings, terrain, &[centre], size.min(9))));
    }
    tuples.retain(|tuple| !tuple.is_empty());
    tuples
}

/// The whole line if it fits, or else windows from its start up to its middle, or all round a ring.
fn windows(line: &Line, size: usize) -> Vec<Vec<Square>> {
    let len = line.squares.len();
    if len <= size {
        return if len >= SHORTEST_LINE { vec![line.squares.clone()] } else { Vec::new() };
    }
    let width = size.min(WINDOW);
    let last_start = if line.is_ring { len - 1 } else { (len - width).div_ceil(2) };
    let window =
        |start: usize| line.squares.iter().cycle().skip(start).take(width).copied().collect();
    (0..=last_start).step_by(width / 2).map(window).collect()
}

/// `core` and the playable squares nearest to it, ring by ring, `size` in all.
fn patch(settings: &Settings, terrain: &Terrain, core: &[Square], size: usize) -> Vec<Square> {
    let mut squares: Vec<Square> = core.to_vec();
    let mut next: usize = 0;
    while next < squares.len() && squares.len() < size {
        let centre = squares[next];
        let mut ways: Vec<_> = settings.board.grid.directions().collect();
        ways.sort_by_key(|way| !way.is_orthogonal());
        for neighbour in ways.into_iter().filter_map(|way| settings.board.step(centre, way)) {
            if terrain.playable.binary_search(&neighbour).is_ok() && !squares.contains(&neighbour) {
                squares.push(neighbour);
            }
        }
        next += 1;
    }
    squares.truncate(size);
    squares
}

/// The start of an edge and the squares alongside it.
fn band(settings: &Settings, terrain: &Terrain, edge: &[Square], size: usize) -> Vec<Square> {
    patch(settings, terrain, &edge[..edge.len().min(size / 2)], size)
}

/// A whole edge and the inner squares that give its anchors away, if they fit.
fn edge_with_gates(terrain: &Terrain, edge: &[Square], size: usize) -> Option<Vec<Square>> {
    let is_inner =
        |gate: &Square| !edge.contains(gate) && terrain.edges().all(|other| other != *gate);
    let gates = terrain.gates().filter(|(anchor, _)| edge.contains(anchor)).map(|(_, gate)| gate);
    let gates: BTreeSet<Square> = (edge.len() < size).then(|| gates.filter(is_inner).collect())?;
    (edge.len() + gates.len() <= size).then(|| edge.iter().copied().chain(gates).collect())
}

/// Gathers each tuple's images, and drops a tuple whose squares all lie within an earlier one.
fn families(tuples: Vec<Vec<Square>>, symmetries: &[Symmetry]) -> Vec<TupleFamily> {
    let mut covered: Vec<BTreeSet<Square>> = Vec::new();
    let mut families: Vec<TupleFamily> = Vec::new();
    for tuple in tuples {
        let mut family: TupleFamily = Vec::new();
        for symmetry in symmetries {
            let image: Vec<Square> = tuple.iter().map(|&square| symmetry.apply(square)).collect();
            if !covered.iter().any(|earlier| image.iter().all(|square| earlier.contains(square))) {
                covered.push(image.iter().copied().collect());
                family.push(image);
            }
        }
        families.extend((!family.is_empty()).then_some(family));
    }
    families
}
