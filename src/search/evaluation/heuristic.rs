//! The evaluation that needs no training: mobility, frontier and safe squares, all from the rules.

use super::reals::Reals;
use super::{BOARD_TICKS, Evaluator, Style, Terrain};
use crate::engine::{
    Bits, FlipBy, Lanes, Logic, MOST_LANES, PlaceRule, Rules, SeatView, Stuck, WIDEST,
};
use crate::search::kernel::Sides;

// What things are worth early in a game, in discs. All of it fades as the end nears, and the discs
// themselves take over.
const ANCHOR: f32 = 9.0;
const EDGE: f32 = 0.4;
/// An edge disc next to an anchor of its own colour.
const SHELTERED: f32 = 2.0;
/// A disc that opens the way to an empty anchor.
const INNER_GATE: f32 = -4.0;
const EDGE_GATE: f32 = -1.8;
/// A disc next to an empty square gives the rival moves.
const FRONTIER: f32 = -0.5;
/// Having every move while the rival has none, as a share of the board.
const MOBILITY: f32 = 0.3;
/// Having a move more than the rival where the last to move wins, in ticks.
const SPARE_MOVE: i32 = 100;
/// The most that all anchors together are worth, as a share of the board.
const ALL_ANCHORS: f32 = 0.75;

pub(in crate::search) struct Heuristic {
    pub(in crate::search) anchors: Bits<WIDEST>,
    edges: Bits<WIDEST>,
    /// Each anchor, and the squares through which it is taken.
    gates: Vec<[Bits<WIDEST>; 2]>,
    /// There are neither anchors nor edges, as on a torus. Each move flips so much that no
    /// advantage lasts, and the last few moves decide.
    pub(in crate::search) is_volatile: bool,
    /// Every seat plays for a row, on any square, so moves far from all discs are idle.
    pub(in crate::search) is_local: bool,
    /// Corners and frontiers mean little unless discs are sandwiched and stay.
    counts_discs_alone: bool,
    /// How much the score has to do with who wins.
    score_share: f32,
    /// Whoever runs out of moves first loses.
    races_for_moves: bool,
    playable: f32,
    /// Where anchors are common, each is worth less.
    anchor_share: f32,
    /// Moves are scarce only where they must flip.
    moves_matter: bool,
    /// A rival's disc counts for less where there are several rivals.
    rival_share: f32,
}

impl Heuristic {
    pub(in crate::search) fn new(rules: &Rules, terrain: &Terrain) -> Heuristic {
        let (settings, logic, frame) = (rules.settings(), rules.logic(), rules.logic().frame);
        let all = |has: fn(SeatView<'_>) -> bool| {
            rules.seats().iter().all(|&seat| has(settings.of(seat)))
        };
        let sandwiches = all(|seat| seat.flip.by == FlipBy::Sandwich);
        let mut gates = vec![[Bits::EMPTY; 2]; frame.stride * settings.board.height];
        for (anchor, gate) in terrain.gates() {
            let [itself, its_gates] = &mut gates[frame.bit(anchor)];
            itself.insert(frame.bit(anchor));
            its_gates.insert(frame.bit(gate));
        }
        gates.retain(|[anchor, _]| anchor.any());
        let anchors: Bits<WIDEST> = frame.set(terrain.anchors());
        let edges: Bits<WIDEST> = frame.set(terrain.edges());
        let playable = terrain.playable.len().max(1) as f32;
        Heuristic {
            anchors,
            edges,
            gates,
            is_volatile: (anchors | edges).is_empty() && logic.fills && !logic.has_goals,
            is_local: all(|seat| {
                let is_free = seat.place.rule == PlaceRule::Anywhere && !seat.place.gravity;
                is_free && seat.win.line.is_some() && seat.win.hold.is_empty()
            }),
            counts_discs_alone: !sandwiches || !logic.fills,
            score_share: if !logic.ranks_by_score() {
                0.0
            } else if logic.has_goals {
                0.5
            } else {
                1.0
            },
            races_for_moves: logic.stuck == Stuck::Lose
                && !all(|seat| seat.place.rule == PlaceRule::MustFlip),
            playable,
            anchor_share: (ALL_ANCHORS * playable / (ANCHOR * anchors.len().max(1) as f32))
                .min(1.0),
            moves_matter: all(|seat| seat.place.rule == PlaceRule::MustFlip),
            rival_share: 1.0 / (logic.sides().len() - 1) as f32,
        }
    }

    /// Whether [`Self::value`] reads `mobility`.
    pub(super) fn weighs_mobility(&self, style: Style) -> bool {
        self.races_for_moves
            || match style {
                Style::Greedy { spare_move, .. } => spare_move != 0,
                Style::Patient => {
                    self.moves_matter && !self.is_volatile && !self.counts_discs_alone
                }
            }
    }

    /// For each lane, the judge's expected lead in ticks, without komi. `around` is the kernel's.
    #[inline(always)]
    pub(super) fn value<const N: usize, W: Lanes>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N, W>,
        mobility: [W; 2],
        around: impl FnOnce(Bits<N, W>) -> Bits<N, W>,
        evaluator: &Evaluator<'_>,
    ) -> [i32; MOST_LANES] {
        let (mut ticks, spare_moves) = ([0; MOST_LANES], mobility[0].sub(mobility[1]));
        let by_score = if self.score_share == 0.0 {
            Reals::same(0.0)
        } else {
            self.by_score(logic, sides, mobility, around, evaluator) * self.score_share
        };
        let spare_move = if self.races_for_moves { SPARE_MOVE } else { 0 };
        for (lane, ticks) in ticks[..W::COUNT].iter_mut().enumerate() {
            *ticks = spare_move * spare_moves.words()[lane] as i32 + by_score.0[lane] as i32;
        }
        ticks
    }

    #[inline(always)]
    fn by_score<const N: usize, W: Lanes>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N, W>,
        mobility: [W; 2],
        around: impl FnOnce(Bits<N, W>) -> Bits<N, W>,
        evaluator: &Evaluator<'_>,
    ) -> Reals<W> {
        let (none, all, unreachable) = (Reals::same(0.0), Reals::same(1.0), evaluator.unreachable);
        let to_fill = (Reals::of(sides.empty.count()) - unreachable as f32).or_zero_if_less();
        let progress = all - to_fill / (self.playable - unreachable as f32).max(1.0);
        let (squared, sign) = (progress * progress, logic.sign() as f32);
        let is_patient = !self.is_volatile && !self.counts_discs_alone;
        let safety = match evaluator.style {
            Style::Greedy { minds_safety: false, .. } => none,
            Style::Patient if !is_patient => none,
            _ => self.safety(sides) * (sign * self.anchor_share),
        };
        let [own, rival] = [Reals::of(mobility[0]), Reals::of(mobility[1])];
        let (lateness, position) = match evaluator.style {
            Style::Greedy { spare_move, .. } => {
                (all, (all - squared) * safety + (own - rival) * f32::from(spare_move))
            }
            Style::Patient if !is_patient => (all, none),
            Style::Patient if self.moves_matter => {
                let lateness = squared * squared * squared * squared;
                let freedom = (own - rival) * (MOBILITY * self.playable) / (own + rival + 2.0);
                let frontier = self.lead(sides, around(sides.empty)) * FRONTIER;
                (lateness, (all - lateness) * (safety + freedom + frontier))
            }
            Style::Patient => (squared, (all - squared) * safety),
        };
        let anchors = self.anchors.resized().splat();
        let points = lateness * self.points(logic, sides, !sides.empty)
            + (all - lateness) * self.points(logic, sides, anchors);
        position * BOARD_TICKS as f32 / self.playable
            + points * (2.0 * sign) * evaluator.scale.ticks_per_half
    }

    /// The lead in discs that are safe or soon will be.
    #[inline(always)]
    fn safety<const N: usize, W: Lanes>(&self, sides: &Sides<N, W>) -> Reals<W> {
        let (anchors, edges) = (self.anchors.resized().splat(), self.edges.resized().splat());
        let (mut open_gates, mut sheltered) = (Bits::none(), Bits::none());
        for [anchor, gates] in &self.gates {
            let (anchor, gates) = (anchor.resized().splat(), gates.resized().splat());
            open_gates |= gates.only(!(anchor & sides.empty).where_empty());
            if (anchor & !sides.empty).any() {
                for discs in [sides.own, sides.rivals] {
                    sheltered |= (gates & discs).only(!(anchor & discs).where_empty());
                }
            }
        }
        self.lead(sides, anchors) * ANCHOR
            + self.lead(sides, edges) * EDGE
            + self.lead(sides, sheltered & edges) * SHELTERED
            + self.lead(sides, open_gates & !edges) * INNER_GATE
            + self.lead(sides, open_gates & edges) * EDGE_GATE
    }

    /// [`Self::lead`] by what the squares are worth.
    #[inline(always)]
    fn points<const N: usize, W: Lanes>(
        &self,
        logic: &Logic<N>,
        sides: &Sides<N, W>,
        squares: Bits<N, W>,
    ) -> Reals<W> {
        Reals::of(logic.worth(sides.own & squares))
            - Reals::of(logic.worth(sides.rivals & squares)) * self.rival_share
    }

    /// How many more of `squares` the judge holds than a rival does.
    #[inline(always)]
    fn lead<const N: usize, W: Lanes>(&self, sides: &Sides<N, W>, squares: Bits<N, W>) -> Reals<W> {
        Reals::of((sides.own & squares).count())
            - Reals::of((sides.rivals & squares).count()) * self.rival_share
    }
}
