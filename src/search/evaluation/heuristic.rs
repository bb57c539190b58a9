//! The evaluation that needs no training: mobility, frontier and safe squares, all from the rules.

use super::{BOARD_TICKS, Evaluator, Style, Terrain};
use crate::engine::{Bits, FlipBy, PlaceRule, Rules, SeatView, Stuck, WIDEST};
use crate::search::kernel::{Kernel, Sides};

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
    /// By an anchor's bit, the squares through which it is taken.
    gates: Vec<Bits<WIDEST>>,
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
        let mut gates: Vec<Bits<WIDEST>> = vec![Bits::EMPTY; frame.stride * settings.board.height];
        for (anchor, gate) in terrain.gates() {
            gates[frame.bit(anchor)].insert(frame.bit(gate));
        }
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

    /// The judge's expected lead in ticks, without komi.
    #[inline(always)]
    pub(super) fn value<const N: usize, K: Kernel<N>>(
        &self,
        kernel: &K,
        sides: &Sides<N>,
        mobility: [usize; 2],
        empty: Bits<N>,
        evaluator: &Evaluator<'_>,
    ) -> i32 {
        let race = if self.races_for_moves {
            SPARE_MOVE * (mobility[0] as i32 - mobility[1] as i32)
        } else {
            0
        };
        if self.score_share == 0.0 {
            return race;
        }
        race + (self.score_share * self.by_score(kernel, sides, mobility, empty, evaluator)) as i32
    }

    #[inline(always)]
    fn by_score<const N: usize, K: Kernel<N>>(
        &self,
        kernel: &K,
        sides: &Sides<N>,
        mobility: [usize; 2],
        empty: Bits<N>,
        evaluator: &Evaluator<'_>,
    ) -> f32 {
        let logic = kernel.logic();
        let to_fill = empty.len().saturating_sub(evaluator.unreachable) as f32;
        let progress = 1.0 - to_fill / (self.playable - evaluator.unreachable as f32).max(1.0);
        let safety = logic.sign() as f32 * self.anchor_share * self.safety(sides, empty);
        let [own, rival] = [mobility[0] as f32, mobility[1] as f32];
        let (lateness, position) = match evaluator.style {
            Style::Greedy { spare_move, minds_safety } => {
                let safety = if minds_safety { (1.0 - progress * progress) * safety } else { 0.0 };
                (1.0, safety + f32::from(spare_move) * (own - rival))
            }
            Style::Patient if self.is_volatile || self.counts_discs_alone => (1.0, 0.0),
            Style::Patient if self.moves_matter => {
                let squared = progress * progress;
                let lateness = squared * squared * squared * squared;
                let freedom = MOBILITY * self.playable * (own - rival) / (own + rival + 2.0);
                let frontier = FRONTIER * self.lead(sides, kernel.around(empty));
                (lateness, (1.0 - lateness) * (safety + freedom + frontier))
            }
            Style::Patient => (progress * progress, (1.0 - progress * progress) * safety),
        };
        let worth = |squares: Bits<N>| {
            logic.worth(sides.own & squares) as f32
                - self.rival_share * logic.worth(sides.rivals & squares) as f32
        };
        let points = lateness * worth(!empty) + (1.0 - lateness) * worth(self.anchors.resized());
        let position_ticks = position * BOARD_TICKS as f32 / self.playable;
        position_ticks + 2.0 * logic.sign() as f32 * points * evaluator.scale.ticks_per_half
    }

    /// The lead in discs that are safe or soon will be.
    #[inline(always)]
    fn safety<const N: usize>(&self, sides: &Sides<N>, empty: Bits<N>) -> f32 {
        let (anchors, edges) = (self.anchors.resized::<N>(), self.edges.resized::<N>());
        let open_gates = self.gates_of(empty);
        let sheltered =
            self.gates_of(sides.own) & sides.own | self.gates_of(sides.rivals) & sides.rivals;
        ANCHOR * self.lead(sides, anchors)
            + EDGE * self.lead(sides, edges)
            + SHELTERED * self.lead(sides, sheltered & edges)
            + INNER_GATE * self.lead(sides, open_gates & !edges)
            + EDGE_GATE * self.lead(sides, open_gates & edges)
    }

    /// The gates of the anchors among `squares`.
    #[inline(always)]
    fn gates_of<const N: usize>(&self, squares: Bits<N>) -> Bits<N> {
        let mut gates = Bits::EMPTY;
        for anchor in (squares & self.anchors.resized()).iter() {
            gates |= self.gates[anchor].resized();
        }
        gates
    }

    /// How many more of `squares` the judge holds than a rival does.
    #[inline(always)]
    fn lead<const N: usize>(&self, sides: &Sides<N>, squares: Bits<N>) -> f32 {
        (sides.own & squares).len() as f32
            - self.rival_share * (sides.rivals & squares).len() as f32
    }
}
