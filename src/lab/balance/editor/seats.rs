//! Edits to who moves when, and to one seat's own rules.

use super::{Editor, Setting};
use crate::engine::{Move, Seat};
use crate::support::text::counted;
use crate::variant::{list, string_text};

/// The most entries of `turn.order`.
const LONGEST_ORDER: usize = 64;
const LONGEST_OPENING: usize = 4;
/// The openings of each length that are drawn.
const OPENINGS_A_LENGTH: usize = 40;
/// A supply or a count of captures changes by up to so much.
const MOST_STEPS: usize = 8;

impl Editor<'_> {
    pub(super) fn swap(&self) -> Vec<(Setting, String)> {
        vec![(Setting::new("turn", "swap", true), "the swap rule".to_owned())]
    }

    pub(super) fn first_movers(&self) -> Vec<(Setting, String)> {
        let others = self.rules.seats().iter().filter(|&&seat| seat != self.start.to_move);
        let first = |&seat: &Seat| {
            (
                self.of_start("to_move", self.letter(seat)),
                format!("{} moves first", self.name(seat)),
            )
        };
        others.map(first).collect()
    }

    fn letter(&self, seat: Seat) -> String {
        format!("\"{}\"", self.rules.letter(seat))
    }

    pub(super) fn orders(&self) -> Vec<(Setting, String)> {
        let round = self.rules.seats().to_vec();
        let back: Vec<Seat> = round.iter().rev().copied().collect();
        let rotated = |by: usize| [&round[by..], &round[..by]].concat();
        let exchanged = |at: usize| {
            let mut order = round.clone();
            order.swap(at - 1, at);
            order
        };
        let mut cycles = vec![round.clone(), [&round[..], &back].concat()];
        cycles.extend((2..round.len()).map(exchanged));
        cycles.push(match round.len() {
            2 => [&round[..], &back, &back, &round].concat(),
            seats => (0..seats).flat_map(rotated).collect(),
        });
        let names = |order: &[Seat]| order.iter().map(|&it| self.name(it)).collect::<Vec<String>>();
        let cycles = cycles.into_iter().map(|order| {
            let words = format!("the turns go {}, and round again", names(&order).join(", "));
            (order, words)
        });
        let doubled = [self.trailer, self.leader].into_iter().filter_map(|seat| {
            let words = format!("{} moves twice in the first round", self.name(seat));
            Some((self.doubled_once(seat)?, words))
        });
        let setting = |(order, words): (Vec<Seat>, String)| {
            (Setting::new("turn", "order", list(order.iter().map(|&it| self.letter(it)))), words)
        };
        cycles.chain(doubled).map(setting).collect()
    }

    /// An order is a cycle, so one with a special first round has to be as long as the game.
    fn doubled_once(&self, seat: Seat) -> Option<Vec<Seat>> {
        let (round, first) = (&self.rules.settings().turn.order, self.rules.begin(self.start, 0));
        let mut order = round.clone();
        order.insert(round.iter().position(|&it| it == seat)?, seat);
        // Passes take places in the order too.
        let wanted = first.moves_left() + 2 * round.len();
        while order.len() < wanted && order.len() + round.len() <= LONGEST_ORDER {
            order.extend(round);
        }
        let begins_it = self.start.openings.is_empty() && self.start.to_move == round[0];
        (begins_it && order.len() >= first.moves_left()).then_some(order)
    }

    pub(super) fn openings(&mut self) -> Vec<(Setting, String)> {
        if self.start.is_random() {
            return Vec::new();
        }
        let first = self.rules.begin(self.start, 0);
        let mut lines: Vec<Vec<Move>> = Vec::new();
        for length in (1..=LONGEST_OPENING).flat_map(|length| [length; OPENINGS_A_LENGTH]) {
            let (mut state, mut line) = (first.clone(), self.start.openings.concat());
            for _ in 0..length {
                let Some(played) = self.dice.pick(&state.board_moves()) else { break };
                state.play_legal(played);
                line.push(played);
            }
            if !state.is_over() && line.last() != Some(&Move::Pass) && !lines.contains(&line) {
                lines.push(line);
            }
        }
        let opening = |line: Vec<Move>| {
            let moves = line.iter().map(Move::to_string).collect::<Vec<String>>().join(" ");
            (self.of_start("moves", string_text(&moves)), format!("every game opens {moves}"))
        };
        lines.into_iter().map(opening).collect()
    }

    pub(super) fn random_openings(&self) -> Vec<(Setting, String)> {
        let most = (self.parent.tally.length.value() / 3.0) as usize;
        let counts = [2, 4, 1, 3, 6].into_iter().filter(|&more| more <= most);
        let drawn = |moves: usize| {
            let words = format!("every game opens with {}", counted(moves as u64, "random move"));
            (self.of_start("random_moves", moves), words)
        };
        counts.map(|more| drawn(self.start.random_moves + more)).collect()
    }

    fn of_seat(&self, seat: Seat, table: &str, key: &str, value: usize) -> Setting {
        Setting::new(&format!("for.{}.{table}", self.rules.letter(seat)), key, value)
    }

    pub(super) fn supplies(&self) -> Vec<(Setting, String)> {
        let usual =
            (self.parent.tally.length.value() / self.rules.seats().len() as f64).ceil() as usize;
        let supply = |seat: Seat| self.rules.settings().of(seat).place.supply;
        let changed = |step: usize| {
            let fewer = |seat| Some((seat, supply(seat).unwrap_or(usual).checked_sub(step)?));
            let more = supply(self.trailer).map(|discs| (self.trailer, discs + step));
            // Where the fewest win, or a move can be a burden, it is the loser who wants fewer.
            [more, fewer(self.leader), fewer(self.trailer)]
        };
        let limit = |(seat, discs): (Seat, usize)| {
            let words = format!("{} has {}", self.name(seat), counted(discs as u64, "disc"));
            (self.of_seat(seat, "place", "supply", discs), words + " to place")
        };
        (1..=MOST_STEPS).flat_map(changed).flatten().map(limit).collect()
    }

    /// A harder goal for everyone, which is the usual cure for a forced win.
    fn common_goals(&self) -> Vec<(Setting, String)> {
        let (win, board) = (&self.rules.settings().win, &self.rules.settings().board);
        let harder = |more: usize| {
            let line = win.line.filter(|&it| it + more <= board.longest_line(&win.directions));
            let goals = [
                ("line", line, "it takes a row of # to win"),
                ("captures", win.captures, "it takes # captures to win"),
                ("hold_count", win.hold_count, "it takes # held squares to win"),
            ];
            goals.map(|(key, present, words)| {
                let value = present? + more;
                Some((Setting::new("win", key, value), words.replace('#', &value.to_string())))
            })
        };
        (1..=3).flat_map(harder).flatten().collect()
    }

    /// Harder for all or for the leader, or easier for the trailer.
    pub(super) fn goals(&self) -> Vec<(Setting, String)> {
        let changed = |(step, (seat, sign)): (usize, (Seat, isize))| {
            let win = self.rules.settings().of(seat).win;
            let held = win.hold.difference(&self.rules.settings().board.unplayable).count();
            let longest = || self.rules.settings().board.longest_line(&win.directions);
            // A row that does not fit the board would take the goal away.
            let row = |length: Option<usize>, sign: isize| {
                length.filter(|&length| step == 1 && (sign < 0 || length < longest()))
            };
            let goals = [
                ("line", row(win.line, sign), sign, "needs a row of #"),
                ("losing_line", row(win.losing_line, -sign), -sign, "loses by a row of #"),
                ("captures", win.captures, sign, "needs # to win by captures"),
                (
                    "hold_count",
                    win.hold_count.or(Some(held)).filter(|_| held > 0),
                    sign,
                    "has to hold # of its squares",
                ),
            ];
            goals.map(|(key, present, sign, words)| {
                let value = present?.checked_add_signed(sign * step as isize)?;
                let words = [self.name(seat), words.replace('#', &value.to_string())];
                Some((self.of_seat(seat, "win", key, value), words.join(" ")))
            })
        };
        let steps =
            (1..=MOST_STEPS).flat_map(|it| [(it, (self.leader, 1)), (it, (self.trailer, -1))]);
        self.common_goals().into_iter().chain(steps.flat_map(changed).flatten()).collect()
    }
}
