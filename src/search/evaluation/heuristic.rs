//! The evaluation that needs no games to learn from: mobility, frontier and safe squares, all from the rules.

use super::reals::Reals;
use super::{BOARD_TICKS, Evaluator, Greed, STAGES, Scale, Sides, Style, Terrain};
use crate::engine::{
    Bits, Effect, FlipBy, Lanes, Logic, MOST_LANES, Piece, PlaceRule, Rules, SeatView, Stuck, Then,
    WIDEST,
};

pub(in crate::search) struct Heuristic {
    pub(in crate::search) anchors: Bits<WIDEST>,
    pub(super) edges: Bits<WIDEST>,
    /// The squares next to an edge, and those through which any anchor is taken.
    pub(super) ring: Bits<WIDEST>,
    pub(super) all_gates: Bits<WIDEST>,
    /// In parts of 65,536: how far a [`Fit`](super::Fit)'s stage moves on with each square.
    pub(super) stages_a_square: usize,
    /// The playable squares, over all that they are worth.
    pub(super) discs_a_point: f32,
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
    pub(super) playable: f32,
    anchor_count: f32,
    /// Moves are scarce only where they must flip.
    moves_matter: bool,
    /// A rival's disc counts for less where there are several rivals.
    rival_share: f32,
}

impl Heuristic {
    pub(in crate::search) fn new(rules: &Rules, scale: Scale, terrain: &Terrain) -> Heuristic {
        let (settings, logic, frame) = (rules.settings(), rules.logic(), rules.logic().frame);
        let all = |has: fn(SeatView<'_>) -> bool| {
            rules.seats().iter().all(|&seat| has(settings.of(seat)))
        };
        let sandwiches = all(|seat| seat.flip.by == FlipBy::Sandwich);
        let has_own_goal = settings.rules.iter().any(|it| it.says(Then::Win) || it.says(Then::End));
        let empties_squares = logic.moves_discs
            || !all(|seat| seat.flip.effect != Effect::Remove)
            || settings.rules.iter().any(|rule| rule.makes(Piece::Empty));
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
            ring: logic.neighbours(edges) & !(edges | anchors),
            all_gates: frame.set(terrain.gates().map(|(_, gate)| gate)),
            discs_a_point: 2.0 * scale.ticks_per_half * playable / BOARD_TICKS as f32,
            stages_a_square: (STAGES << 16) / playable as usize,
            gates,
            is_volatile: (anchors | edges).is_empty() && logic.fills && !logic.has_goals,
            is_local: !has_own_goal
                && all(|seat| {
                    let is_free = seat.place.rule == PlaceRule::Anywhere && !seat.place.gravity;
                    is_free && seat.win.line.is_some() && seat.win.hold.is_empty()
                }),
            counts_discs_alone: !sandwiches || empties_squares,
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
            anchor_count: anchors.len().max(1) as f32,
            moves_matter: all(|seat| seat.place.rule == PlaceRule::MustFlip),
            rival_share: 1.0 / (logic.sides().len() - 1) as f32,
        }
    }

    /// Whether [`Self::value`] reads `mobility`.
    pub(super) fn weighs_mobility(&self, style: &Style) -> bool {
        self.races_for_moves
            || match style.greed {
                Some(greed) => greed.spare_move != 0,
                None => self.moves_matter && !self.is_volatile && !self.counts_discs_alone,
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
        let spare_move = if self.races_for_moves { evaluator.style.last_move.into() } else { 0 };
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
        let style = evaluator.style;
        let is_patient = !self.is_volatile && !self.counts_discs_alone;
        let safety = match style.greed {
            Some(Greed { minds_safety: false, .. }) => none,
            None if !is_patient => none,
            _ => {
                // Where anchors are common, each is worth less.
                let share =
                    style.all_anchors * self.playable / (style.safety[0] * self.anchor_count);
                self.safety(sides, style) * (sign * share.clamp(0.0, 1.0))
            }
        };
        let [own, rival] = [Reals::of(mobility[0]), Reals::of(mobility[1])];
        let (lateness, position) = match style.greed {
            Some(Greed { spare_move, .. }) => {
                (all, (all - squared) * safety + (own - rival) * f32::from(spare_move))
            }
            None if !is_patient => (all, none),
            None if self.moves_matter => {
                let lateness = squared * squared * squared * squared;
                let freedom =
                    (own - rival) * (style.mobility * self.playable) / (own + rival + 2.0);
                let frontier = self.lead(sides, around(sides.empty)) * style.frontier;
                (lateness, (all - lateness) * (safety + freedom + frontier))
            }
            None => (squared, (all - squared) * safety),
        };
        let anchors = self.anchors.resized().splat();
        let points = lateness * self.points(logic, sides, !sides.empty)
            + (all - lateness) * self.points(logic, sides, anchors);
        position * BOARD_TICKS as f32 / self.playable
            + points * (2.0 * sign) * evaluator.scale.ticks_per_half
    }

    /// The lead in discs that are safe or soon will be.
    #[inline(always)]
    fn safety<const N: usize, W: Lanes>(&self, sides: &Sides<N, W>, style: &Style) -> Reals<W> {
        let [anchor, edge, shelter, inner_gate, edge_gate] = style.safety;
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
        self.lead(sides, anchors) * anchor
            + self.lead(sides, edges) * edge
            + self.lead(sides, sheltered & edges) * shelter
            + self.lead(sides, open_gates & !edges) * inner_gate
            + self.lead(sides, open_gates & edges) * edge_gate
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
