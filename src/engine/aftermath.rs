//! What `[[rules]]` do after a turn.
//!
//! Lanes share the turn, so a seat that moves again waits while the order goes round: its lane makes
//! passes that nothing counts, and that no [`Spot`](super::Spot) shows.

use super::node::NEUTRAL;
use super::numbers::bounded;
use super::program::{Program, Scene};
use super::{
    Bits, Cause, Choice, Field, Lanes, Ledger, Logic, MOST_MARKS, Node, Piece, RuleEffect, Seat,
    Target, Then,
};

/// What one rule did in each lane.
pub(super) struct Trace<const N: usize, W> {
    pub(super) rule: usize,
    /// Those that it changed.
    pub(super) squares: Bits<N, W>,
    pub(super) points: W,
}

/// A turn whose rules are running.
struct Aftermath<'a, const N: usize, W> {
    node: &'a mut Node<N, W>,
    seat: Seat,
    flipped: Bits<N, W>,
    /// The verdict of a rule that said "end", which a goal of `[win]` comes before.
    ending: W,
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    /// Runs the rules in the lanes where a disc has come to `placed`, and adds to `flipped`. It returns
    /// the verdicts that are to wait for `[win]`.
    #[inline(always)]
    pub(super) fn run_rules<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        seat: Seat,
        placed: Bits<N, W>,
        flipped: &mut Bits<N, W>,
        mut traces: Option<&mut Vec<Trace<N, W>>>,
    ) -> W {
        W::call(inline!(|| {
            let turns = node.ledger.get(Field::TURNS).add(W::splat(1));
            let mut turn = Aftermath { node, seat, flipped: *flipped, ending: W::splat(0) };
            for (index, rule) in self.rules.iter().enumerate() {
                if rule.seat.is_some_and(|only| only != seat) {
                    continue;
                }
                let scene =
                    Scene { node: turn.node, mover: seat, placed, flipped: turn.flipped, turns };
                let mut lanes =
                    !placed.where_empty() & turn.node.ledger.is_open() & turn.ending.where_zero();
                if let Some(condition) = &rule.condition {
                    lanes = lanes & condition.word(&scene);
                }
                if !lanes.any() {
                    continue;
                }
                let value = match rule.effect.formula() {
                    Some(formula) => formula.squares(&scene).only(lanes),
                    None => Bits::none(),
                };
                let trace = self.apply(&mut turn, index, lanes, value);
                if let Some(traces) = &mut traces {
                    traces.push(trace);
                }
            }
            *flipped = turn.flipped;
            turn.ending
        }))
    }

    /// Has a rule take effect in some lanes, where `value` is that of its formula.
    #[inline(always)]
    fn apply<W: Lanes>(
        &self,
        turn: &mut Aftermath<'_, N, W>,
        rule: usize,
        lanes: W,
        value: Bits<N, W>,
    ) -> Trace<N, W> {
        let (mut trace, seat) =
            (Trace { rule, squares: Bits::none(), points: W::splat(0) }, turn.seat);
        let ledger = &mut turn.node.ledger;
        match self.rules[rule].effect {
            RuleEffect::Become(target, _) => {
                let kept = self.of(seat).locked(turn.node) & turn.node.occupied();
                trace.squares = turn.change(value & !kept, target);
            }
            RuleEffect::Mark(mark, _) => {
                let mark = &mut turn.node.marks[mark % MOST_MARKS];
                trace.squares = mark.only(lanes) ^ value;
                *mark = *mark ^ trace.squares;
            }
            RuleEffect::Points(_) => {
                let before = ledger.points(seat);
                trace.points = bounded(before.add(value.0[0])).sub(before);
                ledger.set_points(seat, before.add(trace.points));
            }
            RuleEffect::Then(Then::Again) => {
                ledger.clear(Field::WAITS, lanes);
                ledger.add(Field::WAITS, W::splat(self.order.len() as u64 - 1) & lanes);
            }
            RuleEffect::Then(Then::Win) => {
                ledger.give(lanes & Ledger::code(Cause::RuleWin, seat, rule))
            }
            RuleEffect::Then(Then::Lose) => {
                ledger.give(lanes & Ledger::code(Cause::RuleLose, seat, rule))
            }
            RuleEffect::Then(Then::End) => {
                turn.ending = turn.ending | lanes & Ledger::code(Cause::RuleEnd, seat, rule);
            }
            RuleEffect::Then(Then::Forbid) => {
                ledger.give(lanes & Ledger::code(Cause::RuleEnd, seat, rule));
                ledger.add(Field::FORBIDDEN, lanes & W::splat(1));
            }
        }
        trace
    }

    /// The mask of the lanes whose next pass is only a wait for a seat that moves again.
    #[inline(always)]
    pub(crate) fn is_waiting<W: Lanes>(&self, node: &Node<N, W>) -> W {
        if !PLAIN && self.repeats {
            !node.ledger.get(Field::WAITS).where_zero()
        } else {
            W::splat(0)
        }
    }

    /// A position once any wait is over.
    #[inline(always)]
    pub(crate) fn resumed(&self, mut node: Node<N>) -> Node<N> {
        if !PLAIN && self.repeats {
            let place = usize::from(node.turn) + node.ledger.get(Field::WAITS) as usize;
            node.turn = (place % self.order.len()) as u8;
            node.ledger.clear(Field::WAITS, u64::MAX);
        }
        node
    }

    /// Those of `squares` where no rule forbids `seat` to put a new disc, or else the `lifted` one.
    #[inline(always)]
    pub(super) fn unforbidden<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        lifted: Bits<N, W>,
        squares: Bits<N, W>,
    ) -> Bits<N, W> {
        if PLAIN || !self.forbids {
            return squares;
        }
        W::call(inline!(|| {
            let turn = self.order.iter().position(|&it| it == seat).unwrap_or(0) as u8;
            let (mut untried, mut kept) = (squares, Bits::none());
            while untried.any() {
                let (placed, mut trial) = (untried.lowest(), Node { turn, ..node.copied() });
                self.play(&mut trial, Choice { lifted, placed }, None);
                kept |= placed.only(trial.ledger.get(Field::FORBIDDEN).where_zero());
                untried = untried ^ placed;
            }
            kept
        }))
    }

    /// About how many times as long the formulas make a move, whose other rules cost so much.
    pub(super) fn cost_with_formulas(&self, cost: u64, squares: usize) -> u64 {
        let rules = self.rules.iter().flat_map(|rule| rule.formulas());
        let placing =
            self.seats.iter().filter_map(|seat| seat.only.as_ref()).map(Program::cost).max();
        let turn = cost + rules.map(Program::cost).sum::<u64>() + placing.unwrap_or(0);
        // To list the moves is then to play each of them.
        let tried = squares * if self.moves_discs { 4 } else { 1 } / 3;
        turn * if self.forbids { 1 + tried as u64 } else { 1 }
    }
}

impl<const N: usize, W: Lanes> Aftermath<'_, N, W> {
    /// Puts `target` on these squares, and returns those that held something else.
    #[inline(always)]
    fn change(&mut self, squares: Bits<N, W>, target: Target) -> Bits<N, W> {
        let node = &mut *self.node;
        let (before, others) = (node.copied(), node.occupied() ^ node.of(self.seat));
        for set in node.discs.iter_mut().chain([&mut node.empty]) {
            *set &= !squares;
        }
        let (set, had) = match target {
            Target::Mine => (&mut node.discs[self.seat.index()], before.of(self.seat)),
            Target::Piece(Piece::Disc(seat)) => (&mut node.discs[seat.index()], before.of(seat)),
            Target::Piece(Piece::Neutral) => (&mut node.discs[NEUTRAL], before.neutral()),
            Target::Piece(Piece::Empty) => (&mut node.empty, before.empty),
            Target::Piece(Piece::Unplayable) => {
                for mark in &mut node.marks {
                    *mark &= !squares;
                }
                (&mut node.unplayable, Bits::none())
            }
        };
        *set |= squares;
        self.flipped |= squares & !had & others;
        squares & !had
    }
}
