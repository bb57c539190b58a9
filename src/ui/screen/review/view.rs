//! How a review looks.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Review;
use super::graph::Graph;
use crate::engine::{Move, Seat};
use crate::lab::annotation::{Annotation, Judgement, MoveValue, Valuation, numbered};
use crate::support::text::{listed, printable};
use crate::ui::advice::{cost, rounded, signed, worth};
use crate::ui::request::lets_discs_move;
use crate::ui::screen::frame::{Button, Pen, QUIT, Surround};
use crate::ui::screen::input::{Clickable, Input};
use crate::ui::screen::painting::{BoardScene, Remark, ValueLabel};
use crate::ui::screen::panel::{self, take};
use crate::ui::story;
use crate::ui::wording::{self, who};

/// So many of the worst moves are marked under the graph, and the list has room for as many.
const MOST_MARKED: usize = 5;
const TALLEST_GRAPH: u16 = 18;
/// The graph of a lead reaches at least so many points.
const LEAST_REACH: f64 = 4.0;

impl Review {
    pub(in crate::ui::screen) fn draw(&mut self, pen: &mut Pen) {
        let title = format!("review of {}", printable(self.shown.rules().name()));
        let valuation = self.valuation();
        let message = format!("{}\n{}", self.past(), self.opinion(valuation.as_ref()));
        let (body, line) =
            pen.surround(&Surround { title: &title, message: &message, buttons: &self.buttons() });
        self.draw_status(pen, valuation.as_ref(), line);
        let (area, mut column) = panel::beside_board(self.shown.rules(), body);
        self.draw_board(pen, valuation.as_ref(), area);
        panel::players(pen, &self.shown, &mut column);
        let legend = self.shown.diagram().special_legend().join("  ");
        if !legend.is_empty() {
            let lines = textwrap::wrap(&legend, usize::from(column.width.max(1))).len();
            pen.write(legend, take(&mut column, lines as u16));
        }
        let mistakes = self.critic.mistakes();
        let height = column.height.saturating_sub(MOST_MARKED as u16 + 2).min(TALLEST_GRAPH);
        self.draw_graph(pen, &mistakes, take(&mut column, height));
        self.draw_list(pen, &mistakes, column);
    }

    fn buttons(&self) -> [Button; 10] {
        let (on, out) = match self.is_in_side_line() {
            true => ("Best move", "Back to the game"),
            false => ("Forward", "Leave"),
        };
        [
            ("←", "Back", Input::Arrow(-1, 0)),
            ("→", on, Input::Arrow(1, 0)),
            ("Home", "First", Input::Leap(isize::MIN)),
            ("End", "Last", Input::Leap(isize::MAX)),
            ("Tab", "Worst moves", Input::Tab(1)),
            (">", "Next mistake", Input::Text('>')),
            ("↑↓", "Pick a move", Input::Arrow(0, 1)),
            ("p", "Play on from here", Input::Text('p')),
            ("Esc", out, Input::Escape),
            QUIT,
        ]
    }

    /// The judgement of the move that the game goes on with.
    fn coming(&self) -> Option<&Annotation> {
        self.critic.annotation(self.place.plies).filter(|_| !self.is_in_side_line())
    }

    fn draw_board(&mut self, pen: &mut Pen, valuation: Option<&Valuation>, area: Rect) {
        let (state, rules) = (self.shown.state(), self.shown.rules());
        let coming = self.coming().map(|it| it.judgement);
        let best = coming.map(|it| it.best).or_else(|| valuation?.best());
        let label = |&value: &MoveValue| {
            let remark = match coming.filter(|it| it.played == value) {
                _ if best == Some(value) => Remark::Best,
                Some(played) if played.is_mistake(rules) => Remark::Mistake,
                _ => Remark::Plain,
            };
            let (square, is_exact) = (value.legal.square()?, value.is_exact);
            Some(ValueLabel { square, text: signed(rules, value), is_exact, remark })
        };
        // These two can be proved before the others are valued.
        let judged: Vec<MoveValue> = coming.iter().flat_map(|it| [it.best, it.played]).collect();
        let (held, mut shown) =
            (self.pointer.held(state), valuation.map_or(judged, |it| it.0.clone()));
        shown.retain(|value| held.is_none() || value.legal.origin() == held);
        // A square shows its first value: that of placing there, or else of the best move to it.
        shown.sort_by_key(|value| value.legal.origin().is_some());
        let values: Vec<ValueLabel> = shown.iter().filter_map(label).collect();
        let pointed = self.pointer.turn(state);
        let (cursor, flips) =
            (pointed.and_then(Move::square), pointed.and_then(|it| state.flips(it).ok()));
        let last = self.shown.history().last_on_board().and_then(|ply| ply.played.square());
        let focus = cursor.or(best.and_then(|it| it.legal.square())).or(last);
        let (diagram, at_stake) =
            (self.pointer.narrow(self.shown.diagram(), state), flips.unwrap_or_default());
        let scene =
            BoardScene { diagram: &diagram, cursor, at_stake: &at_stake, values: &values, focus };
        self.view.draw(pen, &scene, area);
    }

    fn draw_graph(&self, pen: &mut Pen, mistakes: &[Annotation], area: Rect) {
        let (rules, seat) = (self.shown.rules(), self.shown.rules().seats()[0]);
        let (what, least_reach) =
            if rules.has_margins() { ("lead", LEAST_REACH) } else { ("result", 1.0) };
        let heading = format!("Expected {what} of {}", who(&self.shown, seat));
        panel::titled(pen, &heading, std::iter::empty(), area);
        let marked: Vec<usize> = mistakes.iter().take(MOST_MARKED).map(|it| it.ply).collect();
        let plot = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        Graph {
            leads: &self.critic.leads(seat),
            least_reach,
            at: self.place.plies,
            marked: &marked,
        }
        .draw(pen, plot);
    }

    /// The mistakes, worst first, scrolled to the one in hand.
    fn draw_list(&self, pen: &mut Pen, mistakes: &[Annotation], area: Rect) {
        let none = mistakes.is_empty() && self.critic.progress().is_none();
        let none = none.then(|| "None found.".to_owned());
        panel::titled(pen, "Worst moves (~ estimated)", none.into_iter(), area);
        let in_hand = mistakes.iter().position(|it| it.ply == self.place.plies);
        let hidden = in_hand.map_or(0, |rank| (rank + 2).saturating_sub(area.height.into()));
        for (mistake, place) in mistakes.iter().skip(hidden).zip(area.rows().skip(1)) {
            let Annotation { ply, number, seat, judgement } = *mistake;
            let sign = if judgement.is_exact() { "" } else { "~" };
            let loss = format!(
                "{sign}{}",
                rounded(self.shown.rules(), judgement.loss(), judgement.is_exact())
            );
            let (letter, played, best) =
                (self.shown.rules().letter(seat), judgement.played.legal, judgement.best.legal);
            // Two moves of discs leave no room for the word.
            let costs = if lets_discs_move(self.shown.rules()) { "" } else { "costs " };
            let line =
                Line::from(format!("{number:>3}. {letter} {played:<3} {costs}{loss:>3}, {best}!"));
            pen.draw(if ply == self.place.plies { line.reversed() } else { line }, place);
            pen.hotspots.add(place, Input::Click(Clickable::Item(ply)));
        }
    }

    /// Where we are, and the move that led here.
    fn past(&self) -> String {
        let number = numbered(&self.game.plies()[..self.place.plies]).count();
        let last = story::last_move(&self.shown).unwrap_or("the first position.".to_owned());
        let line = &self.place.side_line;
        wording::clipped(&match line.len() {
            0 => format!("{number} of {}: {last}", numbered(self.game.plies()).count()),
            1..=12 => format!("Side line after move {number}: {}", Move::join(line)),
            many => {
                format!("Side line after move {number}: ... {}", Move::join(&line[many - 12..]))
            }
        })
    }

    /// What comes next, and what the computer thinks of it.
    fn opinion(&self, valuation: Option<&Valuation>) -> String {
        let Some(seat) = self.shown.to_move().filter(|_| self.notice.is_none()) else {
            let result = || wording::result(&self.shown).unwrap_or_default().join(" ");
            return self.notice.clone().unwrap_or_else(result);
        };
        let name = who(&self.shown, seat);
        match (self.coming(), valuation.and_then(Valuation::best)) {
            _ if self.next_in_game() == Some(Move::Swap) => format!("{name} swaps seats."),
            _ if self.shown.state().must_pass() => format!("{name} has no legal move, and passes."),
            _ if self.place.plies < self.game.dealt() && !self.is_in_side_line() => {
                format!("The next move is part of the dealt opening, which {name} did not choose.")
            }
            (Some(coming), _) => self.verdict(seat, coming.number, &coming.judgement),
            (None, Some(best)) => {
                format!(
                    "{name} to move. Best is {}, at {}.",
                    best.legal,
                    worth(self.shown.rules(), best)
                )
            }
            (None, None) => format!("{name} to move."),
        }
    }

    fn verdict(&self, seat: Seat, number: usize, judgement: &Judgement) -> String {
        let (played, best) = (judgement.played.legal, judgement.best.legal);
        let next = format!("Move {number} is {played} by {}", who(&self.shown, seat));
        let cost = cost(self.shown.rules(), judgement);
        let is_slight = rounded(self.shown.rules(), judgement.loss(), judgement.is_exact()) == 0.0;
        match (judgement.is_exact(), is_slight) {
            (true, true) => format!("{next}, and none is better."),
            (false, true) => format!("{next}, and none looks better."),
            (true, false) => format!("{next}, and costs {cost}: {best} is best."),
            (false, false) => format!("{next}, and costs {cost}: {best} looks best."),
        }
    }

    /// What is typed or pointed at, or else which values are exact; and what is being worked on.
    fn draw_status(&self, pen: &mut Pen, valuation: Option<&Valuation>, area: Rect) {
        let pointed = self.pointer.turn(self.shown.state()).and_then(|turn| valuation?.of(turn));
        match (pointed, valuation) {
            _ if !self.pointer.typed.is_empty() => pen.typing("Try: ", &self.pointer.typed, area),
            (Some(value), _) => pen.draw(
                format!(
                    "{}: {}. A click or Enter tries it.",
                    value.legal,
                    worth(self.shown.rules(), value)
                ),
                area,
            ),
            (None, Some(values)) if !self.shown.state().must_pass() => {
                pen.draw(self.basis(values), area)
            }
            (None, None) if self.shown.has_valid_move() => pen.draw("Valuing the moves...", area),
            _ => {}
        }
        if let Some(progress) = self.critic.progress() {
            pen.draw(Line::from(format!(" {progress}")).right_aligned(), area);
        }
    }

    fn basis(&self, valuation: &Valuation) -> String {
        let exact: Vec<Move> =
            valuation.0.iter().filter(|it| it.is_exact).map(|it| it.legal).collect();
        let meaning = match self.shown.rules().has_margins() {
            true => "The mover's final lead",
            false => "+1 wins and -1 loses",
        };
        match exact.len() {
            0 => format!("{meaning}: all values are estimates."),
            all if all == valuation.0.len() => format!("{meaning}: all values are exact."),
            _ => format!("{meaning}: exact for {} only.", listed(exact, "and")),
        }
    }
}
