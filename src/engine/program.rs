//! A formula compiled to a list of steps on registers, each of which runs on all lanes at once.
//!
//! Every value is a set of bits. A number, or the mask of the lanes in which a condition holds, is
//! in each of its words, so one step serves `&` and `and`, and one every `if`.

use std::collections::HashMap;
use std::sync::Arc;

use super::goals::RowGoal;
use super::numbers::{bounded, lane_by_lane, less, number};
use super::walks::Steps;
use super::{
    Bits, BoardRules, Field, Formula, Frame, Lanes, MOST_MARKS, Node, Op, Seat, Walk, Ways,
};

/// Most formulas need no more, and so no allocation.
const FEW_REGISTERS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Program<const N: usize> {
    steps: Vec<Step<N>>,
    registers: usize,
}

#[derive(Clone, Debug)]
struct Step<const N: usize> {
    work: Work<N>,
    from: [usize; 3],
    to: usize,
}

/// An [`Op`] with what it needs to know of the board.
#[derive(Clone, Debug)]
enum Work<const N: usize> {
    Squares(Bits<N>),
    Walk(Walk, Arc<Steps<N>>),
    Rows(Arc<RowGoal<N>>),
    Other(Op),
}

/// All that a formula can ask about.
pub(super) struct Scene<'a, const N: usize, W> {
    pub(super) node: &'a Node<N, W>,
    pub(super) mover: Seat,
    pub(super) placed: Bits<N, W>,
    pub(super) flipped: Bits<N, W>,
    pub(super) turns: W,
}

impl<'a, const N: usize, W: Lanes> Scene<'a, N, W> {
    /// A position between turns.
    #[inline(always)]
    pub(super) fn of(node: &'a Node<N, W>, mover: Seat) -> Self {
        let turns = node.ledger.get(Field::TURNS);
        Scene { node, mover, placed: Bits::none(), flipped: Bits::none(), turns }
    }
}

/// Compiles the formulas of one board, which share its grids.
pub(super) struct Compiler<'a, const N: usize> {
    board: &'a BoardRules,
    steps: HashMap<Ways, Arc<Steps<N>>>,
    rows: HashMap<(usize, Ways), Arc<RowGoal<N>>>,
}

impl<'a, const N: usize> Compiler<'a, N> {
    pub(super) fn new(board: &'a BoardRules) -> Self {
        Compiler { board, steps: HashMap::new(), rows: HashMap::new() }
    }

    pub(super) fn compile(&mut self, formula: &Formula) -> Program<N> {
        let values = distinct_values(&formula.ops);
        let mut last_use = vec![0; values.len()];
        for (at, (_, operands)) in values.iter().enumerate() {
            operands.iter().for_each(|&operand| last_use[operand] = at);
        }
        let mut program = Program { steps: Vec::new(), registers: 0 };
        let mut free: Vec<usize> = Vec::new();
        for (at, (op, operands)) in values.into_iter().enumerate() {
            let mut from = [0; 3];
            for (register, operand) in from.iter_mut().zip(operands) {
                *register = program.steps[operand].to;
                if last_use[operand] == at && !free.contains(register) {
                    free.push(*register);
                }
            }
            let to = free.pop().unwrap_or(program.registers);
            program.registers = program.registers.max(to + 1);
            program.steps.push(Step { work: self.work(op), from, to });
        }
        program
    }

    fn work(&mut self, op: Op) -> Work<N> {
        let board = self.board;
        match op {
            Op::Squares(area) => {
                Work::Squares(Frame::of(board).set(area.squares().filter(|&it| board.contains(it))))
            }
            Op::Walk(walk, ways) => {
                let new = || Arc::new(Steps::new(board, ways));
                Work::Walk(walk, Arc::clone(self.steps.entry(ways).or_insert_with(new)))
            }
            Op::Rows(length, ways) => {
                let new = || Arc::new(RowGoal::new(board, &ways.directions(), length, false));
                Work::Rows(Arc::clone(self.rows.entry((length, ways)).or_insert_with(new)))
            }
            _ => Work::Other(op),
        }
    }
}

/// Each value once, however often it is written, with the places of its operands.
fn distinct_values(ops: &[Op]) -> Vec<(Op, Vec<usize>)> {
    let (mut values, mut places, mut stack) = (Vec::new(), HashMap::new(), Vec::new());
    for &op in ops {
        let value = (op, stack.split_off(stack.len() - op.operands()));
        stack.push(*places.entry(value.clone()).or_insert_with(|| {
            values.push(value);
            values.len() - 1
        }));
    }
    values
}

impl<const N: usize> Program<N> {
    /// The formula's squares in each lane.
    #[inline(always)]
    pub(super) fn squares<W: Lanes>(&self, scene: &Scene<'_, N, W>) -> Bits<N, W> {
        W::call(inline!(|| {
            let (mut few, mut many) = ([Bits::none(); FEW_REGISTERS], Vec::new());
            let mut registers: &mut [Bits<N, W>] = &mut few;
            if self.registers > FEW_REGISTERS {
                many.resize(self.registers, Bits::none());
                registers = &mut many;
            }
            let (playable, mut last) = (scene.node.occupied() | scene.node.empty, 0);
            for &Step { ref work, from: [first, second, third], to } in &self.steps {
                let operands = [&registers[first], &registers[second], &registers[third]];
                let value = match work {
                    Work::Squares(squares) => squares.splat() & playable,
                    Work::Walk(walk, steps) => {
                        let found = steps.walk(*walk, *operands[0], *operands[1]);
                        if matches!(walk, Walk::Groups | Walk::Largest) {
                            found
                        } else {
                            found & playable
                        }
                    }
                    Work::Rows(rows) => rows.squares(*operands[0]),
                    Work::Other(op) => scene.value(op, playable, operands),
                };
                (registers[to], last) = (value.copied(), to);
            }
            registers[last]
        }))
    }

    /// The formula's number in each lane, or the mask of those in which it holds.
    #[inline(always)]
    pub(super) fn word<W: Lanes>(&self, scene: &Scene<'_, N, W>) -> W {
        self.squares(scene).0[0]
    }

    /// About how long it takes, in the units of [`SeatLogic::cost`](super::seat_logic::SeatLogic::cost).
    pub(super) fn cost(&self) -> u64 {
        let sixteenths = |step: &Step<N>| match step.work {
            Work::Walk(Walk::Groups | Walk::Largest, _) => 64 * N,
            Work::Walk(Walk::Group, _) => 12 * N.isqrt(),
            Work::Walk(..) | Work::Rows(_) => 6,
            Work::Squares(_) | Work::Other(_) => 1,
        };
        (N * self.steps.iter().map(sixteenths).sum::<usize>()).div_ceil(16) as u64
    }
}

impl<const N: usize, W: Lanes> Scene<'_, N, W> {
    #[inline(always)]
    fn value(&self, op: &Op, playable: Bits<N, W>, [a, b, c]: [&Bits<N, W>; 3]) -> Bits<N, W> {
        let (node, [x, y]) = (self.node, [a.0[0], b.0[0]]);
        let word = match *op {
            Op::Empty => return node.empty,
            Op::Discs => return node.occupied(),
            Op::Mine => return node.of(self.mover),
            Op::Theirs => return node.occupied() ^ node.of(self.mover) ^ node.neutral(),
            Op::Neutral => return node.neutral(),
            Op::DiscsOf(seat) => return node.of(seat),
            Op::Mark(mark) => return node.marks[mark % MOST_MARKS] & playable,
            Op::Placed => return self.placed & playable,
            Op::Flipped => return self.flipped & playable,
            Op::Both => return *a & *b,
            Op::Either => return *a | *b,
            Op::Without => return *a & !*b,
            Op::If => return b.only(x) | c.only(!x),
            Op::Number(value) => number(value),
            Op::Turns => self.turns,
            Op::Points => node.ledger.points(self.mover),
            Op::Count => a.count(),
            Op::Any => !a.where_empty(),
            Op::Not => !x,
            Op::Equal => (*a ^ *b).where_empty(),
            Op::Less => less(x, y),
            Op::More => less(y, x),
            Op::Add => bounded(x.add(y)),
            Op::Subtract => bounded(x.sub(y)),
            Op::Multiply => bounded(lane_by_lane(x, y, i64::wrapping_mul)),
            Op::Remainder(divisor) => lane_by_lane(x, number(divisor), i64::rem_euclid),
            Op::Squares(_) | Op::Walk(..) | Op::Rows(..) => unreachable!("it needs the board"),
        };
        Bits([word; N])
    }
}
