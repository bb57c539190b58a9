//! Stepping through a game, with the computer's opinion of every move.

use ratatui::layout::Rect;

use super::board_view::BoardView;
use super::frame::{Button, Pen, QUIT, Surround};
use super::graph::Graph;
use super::input::{Input, Target, moved};
use super::job::Job;
use super::painting::Scene;
use super::panel::{self, take};
use super::step::Step;
use crate::engine::{Move, Seat, State, Winner};
use crate::game::{Board, History, Player};
use crate::render::ply_line;
use crate::search::Analysis;
use crate::support::text::printable;
use crate::ui::wording::{self, who};

const MOST_MARKED: usize = 3;
/// A move that costs fewer points than this is no mistake worth a mark.
const LEAST_LOSS: f64 = 2.0;
const TALLEST_GRAPH: u16 = 18;

const BUTTONS: [Button; 8] = [
    ("←", "Back", Input::Arrow(-1, 0)),
    ("→", "Forward", Input::Arrow(1, 0)),
    ("Home", "First", Input::Leap(isize::MIN)),
    ("End", "Last", Input::Leap(isize::MAX)),
    ("Tab", "Next worst move", Input::Tab(1)),
    ("p", "Play on from here", Input::Text('p')),
    ("Esc", "Leave", Input::Escape),
    QUIT,
];

pub(super) struct Review {
    players: Vec<Player>,
    whole: History,
    /// The game as it stood in the position in hand.
    shown: Board,
    /// For each ply so far judged, the position before it.
    analyses: Vec<Analysis>,
    judging: Job<Analysis>,
    view: BoardView,
}

/// A move that the computer would not have played.
struct Mistake {
    /// The number of the move, and so of the position after it.
    number: usize,
    best: Move,
    loss: f64,
}

impl Review {
    pub(super) fn new(board: &Board) -> Review {
        let (computer, whole) = (board.computer().clone(), board.history().clone());
        let states: Vec<State> = whole.states()[..whole.plies().len()].to_vec();
        let judging = Job::streaming(move |stop, results| {
            let wanted = states.iter().take_while(|_| !stop.is_requested());
            let _ = wanted
                .map(|state| computer.analyse(state, stop))
                .try_for_each(|it| results.send(it).ok());
        });
        let players = board.players().to_vec();
        let shown = Board::after(players.clone(), whole.rewound(0));
        Review { players, whole, shown, analyses: Vec::new(), judging, view: BoardView::default() }
    }

    /// The game up to the position in hand, with the later moves there to be redone.
    pub(super) fn board(&self) -> Board {
        Board::after(self.players.clone(), self.shown.history().clone())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.analyses.len() < self.whole.plies().len()
    }

    /// Takes in what the computer has found, and says whether there was anything.
    pub(super) fn tick(&mut self) -> bool {
        let before = self.analyses.len();
        self.analyses.extend(std::iter::from_fn(|| self.judging.take()));
        self.analyses.len() > before
    }

    fn at(&self) -> usize {
        self.shown.history().plies().len()
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Step> {
        let at = match input {
            Input::Escape | Input::Text('q') => return Some(Step::Back),
            Input::Text('p') => return Some(Step::PlayOn),
            Input::Click(Target::Item(at)) => at,
            Input::Wheel(right, down) => {
                self.view.scroll_by(right, down);
                return None;
            }
            Input::Tab(_) => {
                let worst = self.worst();
                let after =
                    worst.iter().position(|it| it.number == self.at()).map_or(0, |rank| rank + 1);
                worst.get(after).or(worst.first())?.number
            }
            Input::Enter | Input::Text(' ') => self.at() + 1,
            _ => moved(self.at(), input.stride()?, usize::MAX),
        };
        self.shown = Board::after(self.players.clone(), self.whole.rewound(at));
        None
    }

    fn mistake(&self, number: usize) -> Option<Mistake> {
        let index = number.checked_sub(1)?;
        let (values, played) = (&self.analyses.get(index)?.moves, self.whole.plies()[index].played);
        let (&(best, most), &(_, got)) =
            (values.first()?, values.iter().find(|it| it.0 == played)?);
        (most - got >= LEAST_LOSS).then_some(Mistake { number, best, loss: most - got })
    }

    fn worst(&self) -> Vec<Mistake> {
        let mut all: Vec<Mistake> =
            (1..=self.analyses.len()).filter_map(|it| self.mistake(it)).collect();
        all.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        all.truncate(MOST_MARKED);
        all
    }

    /// The seat's expected lead in each position. Among more than two, only its own turns tell.
    fn leads(&self, seat: Seat) -> Vec<Option<f64>> {
        let is_duel = self.players.len() == 2;
        let lead = |(at, state): (usize, &State)| {
            let Some(mover) = state.to_move() else { return final_lead(state, seat) };
            let value = self.analyses.get(at)?.moves.first()?.1;
            if mover == seat { Some(value) } else { is_duel.then_some(-value) }
        };
        let mut leads: Vec<Option<f64>> =
            self.whole.states().iter().enumerate().map(lead).collect();
        if self.is_busy() {
            leads[self.analyses.len()..].fill(None);
        }
        leads
    }

    pub(super) fn draw(&mut self, pen: &mut Pen) {
        let title = format!("review of {}", printable(self.shown.rules().name()));
        let (body, line) =
            pen.surround(&Surround { title: &title, message: &self.message(), buttons: &BUTTONS });
        if self.is_busy() {
            pen.draw(format!("Judging move {}...", self.analyses.len() + 1), line);
        }
        let (area, mut column) = panel::beside_board(self.shown.rules(), body);
        let focus = self.shown.history().plies().last().and_then(|ply| ply.played.square());
        self.view.draw(pen, &Scene::still(&self.shown.diagram(), focus), area);
        panel::players(pen, &self.shown, &mut column);
        let (seat, worst) = (self.shown.rules().seats()[0], self.worst());
        let height = column.height.saturating_sub(MOST_MARKED as u16 + 2).min(TALLEST_GRAPH);
        let plot = take(&mut column, height);
        panel::titled(
            pen,
            &format!("Expected lead of {}", who(&self.shown, seat)),
            std::iter::empty(),
            plot,
        );
        let marked: Vec<usize> = worst.iter().map(|mistake| mistake.number).collect();
        let plot = Rect { y: plot.y + 1, height: plot.height.saturating_sub(1), ..plot };
        Graph { leads: &self.leads(seat), at: self.at(), marked: &marked }.draw(pen, plot);
        self.list(pen, &worst, column);
    }

    fn list(&self, pen: &mut Pen, worst: &[Mistake], area: Rect) {
        let line = |Mistake { number, best, loss }: &Mistake| {
            let ply = &self.whole.plies()[number - 1];
            let letter = self.shown.rules().settings().seats[ply.seat.index()].disc;
            format!("? {number:>3}. {letter} {:<4}{:>4.0}  best {best}", ply.played, -loss)
        };
        let none = (worst.is_empty() && !self.is_busy()).then(|| "None found.".to_owned());
        panel::titled(pen, "Worst moves, and their cost", worst.iter().map(line).chain(none), area);
        for (mistake, place) in worst.iter().zip(area.rows().skip(1)) {
            pen.hotspots.add(place, Input::Click(Target::Item(mistake.number)));
        }
    }

    fn message(&self) -> String {
        let (at, count) = (self.at(), self.whole.plies().len());
        let past = match self.shown.history().plies().last() {
            Some(ply) => format!("{at} of {count}: {}", ply_line(&who(&self.shown, ply.seat), ply)),
            None => format!("0 of {count}: the first position."),
        };
        let better =
            |it: Mistake| format!("{} was better, by about {:.0} points.", it.best, it.loss);
        let verdict = wording::result(&self.shown)
            .map(|it| it.join(" "))
            .or_else(|| self.mistake(at).map(better));
        format!("{}\n{}", wording::clipped(&past), verdict.unwrap_or_default())
    }
}

/// How far a seat ended ahead of the best of the others.
fn final_lead(state: &State, seat: Seat) -> Option<f64> {
    let sign = if state.rules().settings().score.winner == Winner::Most { 1.0 } else { -1.0 };
    let merit = |seat: Seat| sign * f64::from(state.score(seat));
    let others = state.rules().seats().iter().filter(|&&other| other != seat);
    let lead = merit(seat) - others.map(|&other| merit(other)).reduce(f64::max)?;
    // Where being stuck loses, the score can point the wrong way.
    (lead == 0.0 || (lead > 0.0) == state.winners().contains(&seat)).then_some(lead)
}
