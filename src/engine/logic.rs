//! The rules compiled for bit sets of one width, and the turn of play.
//!
//! This file with `moves`, `travel`, `runs`, `flips`, `aftermath`, `goals` and `score` is the one statement of what
//! the rules mean. It is written for any [`Lanes`]: a [`State`](super::State) is one lane at the
//! greatest width, perft and random games put a position in each lane, and a search puts siblings there.

use super::aftermath::Trace;
use super::duel::is_duel;
use super::flips::Runs;
use super::geometry::Grid;
use super::program::{Compiler, Program};
use super::score::Scoring;
use super::seat_logic::SeatLogic;
use super::{
    Bits, Choice, Effect, Field, FlipRules, Frame, Lanes, MoveRules, Node, Op, Piece, PlaceRules,
    Rule, RuleEffect, Seat, Settings, Stuck, Then, TurnRules, WinRules, Winner, Wrap,
};

const BEARABLE_SLOWNESS: u64 = 8;

/// A variant's rules, ready to play on [`Node`]s of `N` words.
///
/// `PLAIN` compiles the same statement with every key at its default, for [`Logic::plain`] rules.
/// The mover's discs then come first in a node, so that they too are known when compiling.
#[derive(Clone, Debug)]
pub(crate) struct Logic<const N: usize, const PLAIN: bool = false> {
    pub(crate) frame: Frame,
    /// All the directions that the board has.
    pub(super) board: Grid<N>,
    pub(super) extra_grids: Vec<Grid<N>>,
    pub(super) seats: Vec<SeatLogic<N>>,
    pub(crate) order: Vec<Seat>,
    pub(crate) playing: Vec<Seat>,
    pub(crate) stuck: Stuck,
    pub(super) scoring: Scoring<N>,
    pub(super) rules: Vec<Rule<Program<N>>>,
    /// Without any, a node's marks and points stay as they are, and so do its unplayable squares.
    pub(crate) has_formulas: bool,
    /// Whether there is a `score.count`, or a rule that gives points.
    pub(crate) scores_by_formula: bool,
    /// Whether a rule can give a seat another turn.
    pub(crate) repeats: bool,
    pub(super) forbids: bool,
    pub(crate) has_own_rules: bool,
    pub(crate) has_goals: bool,
    has_verdicts: bool,
    pub(super) is_duel: bool,
    pub(crate) counts_captures: bool,
    pub(crate) moves_discs: bool,
    /// Every move fills just one square, and for good, so the empty squares are the game's clock.
    pub(crate) fills: bool,
    /// How many turns in a row may place no disc, unless so many never can.
    pub(crate) quiet_limit: Option<usize>,
    /// Where turns are counted: the one that ends the game.
    pub(crate) last_turn: Option<usize>,
    /// From this turn on, the count of turns can bear on play within a search's reach.
    turns_matter_from: u64,
    /// About how many times as long a move takes as under plain rules in one word.
    pub(crate) cost: u64,
    /// By how much formulas make a move slower than samples of a usual size can bear; 1 for most.
    pub(crate) slowness: u64,
}

impl<const N: usize> Logic<N> {
    /// `N` words must hold the board's [`Frame`].
    pub(crate) fn new(settings: &Settings) -> Self {
        Logic::compile(settings)
    }

    /// The most turns, passes aside, that the game can still have.
    pub(crate) fn turns_left(&self, node: &Node<N>) -> usize {
        const MOST_TURNS: usize = TurnRules::MOST_TURNS;
        let (mut squares, mut in_hand) = (node.empty.len(), 0);
        for rules in self.playing.iter().map(|&seat| self.of(seat)) {
            let left =
                |most: usize, used: Field| most.saturating_sub(node.ledger.get(used) as usize);
            in_hand +=
                rules.supply.map_or(MOST_TURNS, |most| left(most, Field::placed(rules.seat)));
            if rules.effect == Effect::Remove {
                squares += rules
                    .goals
                    .captures
                    .map_or(MOST_TURNS, |most| left(most, Field::captures(rules.seat)));
            }
        }
        if self.rules.iter().any(|rule| rule.makes(Piece::Empty)) {
            squares = MOST_TURNS;
        }
        let placements = squares.min(in_hand);
        let turns = match self.quiet_limit.filter(|_| self.moves_discs) {
            Some(limit) => {
                ((placements + 1) * limit).saturating_sub(node.ledger.get(Field::QUIET) as usize)
            }
            None => placements,
        };
        let played = node.ledger.get(Field::TURNS) as usize;
        turns.min(self.last_turn.unwrap_or(MOST_TURNS).saturating_sub(played))
    }

    /// The numbers of a position that bear on play within a search's reach.
    #[inline(always)]
    pub(crate) fn telling_counts(&self, node: &Node<N>) -> [u64; 5] {
        let mut ledger = node.ledger;
        if ledger.get(Field::TURNS) < self.turns_matter_from {
            ledger.clear(Field::TURNS, u64::MAX);
        }
        ledger.0
    }
}

impl<const N: usize> Logic<N, true> {
    /// The rules, if two seats alternate on a flat board, and place and flip as in
    /// Othello, both ways along any of the axes. Mask, starts and scoring may be anything.
    pub(crate) fn plain(settings: &Settings) -> Option<Self> {
        let Settings {
            board,
            seats,
            flip,
            place,
            movement,
            win,
            own,
            turn,
            score,
            name: _,
            about: _,
            notes: _,
            starts: _,
            marks: _,
            rules: _,
            define: _,
        } = settings;
        let TurnRules { order, stuck, quiet_limit, limit, at_limit: _, swap: _ } = turn;
        let directions = flip.directions.clone();
        let is_plain = board.wrap == Wrap::None
            && board.extra_lines.is_empty()
            && directions.iter().all(|way| directions.contains(&way.opposite()))
            && *flip == FlipRules { directions, ..FlipRules::plain(board.grid) }
            && *place == PlaceRules::plain(board.grid)
            && (movement, win) == (&MoveRules::default(), &WinRules::plain(board.grid))
            && own.is_empty()
            && !settings.has_formulas()
            && *quiet_limit > 1
            && limit.is_none()
            && score.winner != Winner::Nobody
            && (seats.len(), order.len(), *stuck) == (2, 2, Stuck::Pass);
        is_plain.then(|| Self::compile(settings))
    }
}

impl Logic<1, true> {
    /// For each axis, the squares that a run along it can cross.
    pub(crate) fn inner_squares(&self) -> [u64; 4] {
        std::array::from_fn(|axis| self.seats[0].grid.axes[axis].onto[0].0[0])
    }
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    fn compile(settings: &Settings) -> Self {
        let (board, frame) = (&settings.board, Frame::of(&settings.board));
        let extra_grids = Grid::of_extra_lines(board, frame);
        let compiler = &mut Compiler::new(board);
        let seat = |index: usize| SeatLogic::new(settings, Seat::new(index), PLAIN, compiler);
        let seats: Vec<SeatLogic<N>> = (0..settings.seats.len()).map(seat).collect();
        let playing: Vec<Seat> = settings.playing_seats().collect();
        let any =
            |has: fn(&SeatLogic<N>) -> bool| playing.iter().any(|seat| has(&seats[seat.index()]));
        let moves_discs = any(|rules| rules.travel.is_some());
        let says = |then: Then| settings.rules.iter().any(|rule| rule.says(then));
        let changes_board =
            settings.rules.iter().any(|it| matches!(it.effect, RuleEffect::Become(..)));
        let fills = !moves_discs && !changes_board && !any(|rules| rules.effect == Effect::Remove);
        let reads_turns = settings.formulas().any(|formula| formula.ops.contains(&Op::Turns));
        let TurnRules { order, stuck, quiet_limit, limit, .. } = settings.turn.clone();
        // Where discs stay, only passes are quiet. Fewer than a round of them come in a row, unless
        // a pass can change who may move.
        let quiet_limit =
            (!fills || reads_turns || quiet_limit < order.len()).then_some(quiet_limit);
        let last_turn = quiet_limit.or(limit).map(|_| settings.turn.last_turn());
        let has_goals = any(|rules| rules.goals.any()) || says(Then::Win) || says(Then::Lose);
        let logic = Logic {
            frame,
            rules: settings.rules.iter().map(|rule| rule.map(|it| compiler.compile(it))).collect(),
            has_formulas: settings.has_formulas(),
            scores_by_formula: settings.score.count.is_some()
                || settings.rules.iter().any(|rule| matches!(rule.effect, RuleEffect::Points(_))),
            repeats: says(Then::Again),
            forbids: says(Then::Forbid),
            has_own_rules: !settings.own.is_empty(),
            has_goals,
            has_verdicts: has_goals || last_turn.is_some() || !settings.rules.is_empty(),
            is_duel: is_duel(settings),
            counts_captures: any(|rules| rules.goals.captures.is_some()),
            moves_discs,
            fills,
            quiet_limit,
            last_turn,
            turns_matter_from: if limit.is_some() || reads_turns {
                0
            } else {
                TurnRules::MOST_TURNS as u64 / 4
            },
            cost: seats.iter().map(|rules| rules.cost(&extra_grids)).max().unwrap_or(1),
            slowness: 1,
            board: Grid::of_board(board, false, |way| {
                board.grid.directions().any(|other| other == way)
            }),
            seats,
            extra_grids,
            order,
            playing,
            stuck,
            scoring: Scoring::new(settings, quiet_limit.is_some(), compiler),
        };
        let cost = logic.cost_with_formulas(logic.cost, board.width * board.height);
        Logic { cost, slowness: (cost / logic.cost / BEARABLE_SLOWNESS).max(1), ..logic }
    }

    #[inline(always)]
    pub(super) fn of(&self, seat: Seat) -> &SeatLogic<N> {
        &self.seats[seat.index()]
    }

    /// A node as these rules keep it, or the other way round.
    #[inline(always)]
    pub(crate) fn orient(&self, mut node: Node<N>) -> Node<N> {
        if PLAIN && self.order[usize::from(node.turn)].index() == 1 {
            (node.discs[0], node.discs[1]) = (node.discs[1], node.discs[0]);
        }
        node
    }

    /// Takes as much of `node` as these rules read.
    #[inline(always)]
    pub(crate) fn copy<W: Lanes>(&self, node: &Node<N, W>, to: &mut Node<N, W>) {
        (to.discs[0], to.discs[1]) = (node.discs[0], node.discs[1]);
        (to.empty, to.turn) = (node.empty, node.turn);
        if !PLAIN {
            let Node { discs, unplayable, marks, ledger, empty: _, turn: _ } = node.copied();
            (to.discs, to.unplayable, to.ledger) = (discs, unplayable, ledger);
            if self.has_formulas {
                to.marks = marks;
            }
        }
    }

    /// Puts as much of `node` as these rules read in a lane, and takes its turn.
    #[inline(always)]
    pub(crate) fn set_lane<W: Lanes>(&self, nodes: &mut Node<N, W>, lane: usize, node: &Node<N>) {
        let Node { discs, empty, unplayable, marks, ledger, turn } = node;
        for (colour, &set) in discs[..if PLAIN { 2 } else { discs.len() }].iter().enumerate() {
            nodes.discs[colour].set_lane(lane, set);
        }
        nodes.empty.set_lane(lane, *empty);
        nodes.turn = *turn;
        if !PLAIN {
            nodes.unplayable.set_lane(lane, *unplayable);
            for word in 0..ledger.0.len() {
                nodes.ledger.0[word].words_mut()[lane % W::COUNT] = ledger.0[word];
            }
            if self.has_formulas {
                for (mark, &set) in marks.iter().enumerate() {
                    nodes.marks[mark].set_lane(lane, set);
                }
            }
        }
    }

    /// Brings `node` up to the position in a lane, which came of it.
    #[inline(always)]
    pub(crate) fn take_lane<W: Lanes>(&self, nodes: &Node<N, W>, lane: usize, node: &mut Node<N>) {
        if PLAIN {
            let mover = self.order[usize::from(nodes.turn)].index() % 2;
            (node.discs[mover], node.discs[1 - mover]) =
                (nodes.discs[0].lane(lane), nodes.discs[1].lane(lane));
            (node.empty, node.turn) = (nodes.empty.lane(lane), nodes.turn);
        } else {
            *node = nodes.lane(lane);
        }
    }

    #[inline(always)]
    pub(crate) fn mover<W>(&self, node: &Node<N, W>) -> Seat {
        if PLAIN { Seat::new(0) } else { self.order[usize::from(node.turn)] }
    }

    /// Plays the mover's turn, which must be legal, and returns the discs that it changes or removes.
    /// `known` are the runs that [`Logic::moves`] kept for this node.
    #[inline(always)]
    pub(crate) fn play<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        choice: Choice<N, W>,
        known: Option<&Runs<N, W>>,
    ) -> Bits<N, W> {
        if !PLAIN {
            return W::call(inline!(|| self.take_turn(node, choice, known, inline!(|_| ()), None)));
        }
        let flipped = self.take_turn(node, choice, known, inline!(|_| ()), None);
        let [own, rival, ..] = node.discs;
        (node.discs[0], node.discs[1]) = (rival, own);
        flipped
    }

    #[inline(always)]
    pub(super) fn take_turn<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        Choice { lifted, placed }: Choice<N, W>,
        known: Option<&Runs<N, W>>,
        see_wave: impl FnMut(&Bits<N, W>),
        traces: Option<&mut Vec<Trace<N, W>>>,
    ) -> Bits<N, W> {
        let (seat, mut seeds, moved) = (self.mover(node), placed, !placed.where_empty());
        let mut is_new = moved;
        if !PLAIN && self.moves_discs {
            node.discs[seat.index()] &= !lifted;
            node.empty |= lifted;
            is_new = moved & lifted.where_empty();
        }
        if !PLAIN && self.of(seat).opening_zone.any() {
            seeds = placed.only(self.open_zone(node, seat).where_empty());
        }
        if !PLAIN && self.of(seat).supply.is_some() {
            node.ledger.add(Field::placed(seat), is_new & W::splat(1));
        }
        node.empty &= !placed;
        node.turn = self.turn_after(node.turn);
        let known = known.filter(|_| self.reuses_runs(seat));
        let mut flipped = self.flip(node, seat, [placed, seeds], known, see_wave);
        if !PLAIN && self.has_verdicts() {
            let (mut counted, mut ending) = (W::splat(1), W::splat(0));
            if !self.rules.is_empty() {
                // A mask is -1.
                let is_waiting = self.is_waiting(node);
                node.ledger.add(Field::WAITS, is_waiting);
                counted = counted & !is_waiting;
                ending = self.run_rules(node, seat, placed, &mut flipped, traces);
            }
            W::call(inline!(|| self.judge(node, seat, [moved, is_new, counted, ending], flipped)));
        }
        flipped
    }

    /// Whether a game can end otherwise than by a seat that is stuck.
    #[inline(always)]
    pub(crate) fn has_verdicts(&self) -> bool {
        !PLAIN && self.has_verdicts
    }

    #[inline(always)]
    pub(crate) fn are_allies(&self, seat: Seat, other: Seat) -> bool {
        self.scoring.side[seat.index()] == self.scoring.side[other.index()]
    }

    #[inline(always)]
    pub(crate) fn turn_after(&self, turn: u8) -> u8 {
        let turns = if PLAIN { 2 } else { self.order.len() };
        if usize::from(turn) + 1 == turns { 0 } else { turn + 1 }
    }

    /// The mask of the lanes whose game is over, given the mover's moves.
    #[inline(always)]
    pub(crate) fn is_over<W: Lanes>(&self, node: &Node<N, W>, moves: Bits<N, W>) -> W {
        let is_open = if self.has_verdicts() { node.ledger.is_open() } else { W::splat(u64::MAX) };
        let mut is_stuck = moves.where_empty() & is_open & !self.is_waiting(node);
        if self.stuck == Stuck::Pass {
            for &seat in &self.playing {
                if seat != self.mover(node) && node.empty.only(is_stuck).any() {
                    let seat = if PLAIN { Seat::new(1) } else { seat };
                    is_stuck = is_stuck & self.moves(node, seat, None).where_empty();
                }
            }
        }
        is_stuck | !is_open
    }
}
