//! The lists that lead to a game, and their previews.

use super::picker::{Picker, Preview};
use super::step::Step;
use crate::engine::{Rules, Start};
use crate::game::{Board, Game, Loaded, Player};
use crate::render::{Diagram, seat_label, status_line};
use crate::support::text::printable;
use crate::ui::Setup;
use crate::ui::wording::{self, game_line, sentence};
use crate::variant;

const MOST_UNFINISHED: usize = 30;
const LEVELS: std::ops::RangeInclusive<u8> = 1..=10;

pub(super) fn main(setup: &Setup, game: Option<&Board>) -> Picker {
    let is_waiting = !setup.unfinished.waiting().is_empty();
    let entries = [
        (game.is_some_and(|it| it.to_move().is_some()), "Back to the Game", Step::Back),
        (true, "Start a New Game", Step::NewGame),
        (game.is_some(), "Review the Game", Step::Review),
        (true, "Load a Game", Step::AskFile),
        (is_waiting, "Resume an Unfinished Game", Step::ListUnfinished),
        (true, "Quit", Step::Quit),
    ];
    let entries =
        entries.into_iter().filter(|entry| entry.0).map(|(_, label, step)| (label.into(), step));
    Picker::new(printable(setup.rules.name()), "Menu", entries.collect())
}

pub(super) fn variants(setup: &Setup) -> Picker {
    let is_other = |id: &&str| *id != setup.variant || !setup.sets.is_empty();
    let shipped =
        variant::shipped().filter(is_other).map(|id| (id.to_owned(), Step::Variant(Some(id))));
    let changed = if setup.sets.is_empty() { "" } else { ", with --set" };
    let own = (format!("{}{changed}", printable(&setup.variant)), Step::Variant(None));
    Picker::new("a new game".into(), "Which variant?", [own].into_iter().chain(shipped).collect())
}

pub(super) fn unfinished(setup: &Setup) -> Option<Picker> {
    let entry = |path: std::path::PathBuf| {
        let label = Board::load(&path).map_or("(damaged)".into(), |board| wording::players(&board));
        (label, Step::Resume(path))
    };
    let entries: Vec<_> =
        setup.unfinished.waiting().into_iter().take(MOST_UNFINISHED).map(entry).collect();
    (!entries.is_empty()).then(|| Picker::new("resume".into(), "The last played is first", entries))
}

pub(super) fn turn(loaded: &Loaded) -> Picker {
    let board = loaded.preview();
    let entries =
        board.rules().seats().iter().map(|&seat| (wording::who(board, seat), Step::Turn(seat)));
    Picker::new(printable(board.rules().name()), "Whose turn is it?", entries.collect())
}

/// A new game that is being put together.
pub(super) struct Draft {
    setup: Setup,
    /// Whether the variant is the one on the command line.
    pub(super) is_own: bool,
    pub(super) start: Option<Start>,
}

impl Draft {
    pub(super) fn new(given: &Setup, shipped: Option<&str>) -> Result<Draft, String> {
        let mut setup = given.clone();
        if let Some(id) = shipped {
            let rules = variant::load(id, &[]).map_err(sentence)?;
            setup = Setup { rules, start: None, moves: Vec::new(), ..setup };
        }
        setup.players.truncate(setup.rules.seats().len());
        Ok(Draft { start: setup.settled_start().cloned(), is_own: shipped.is_none(), setup })
    }

    fn starts(&self) -> &[Start] {
        &self.setup.rules.settings().starts
    }

    pub(super) fn choose_start(&mut self, at: usize) {
        self.start = self.starts().get(at).cloned();
    }

    pub(super) fn seat(&mut self, name: &str) -> Result<(), String> {
        let player = Player::new(name).and_then(|player| player.joining(&self.setup.players));
        self.setup.players.push(player.map_err(sentence)?);
        Ok(())
    }

    /// The next thing to ask, while anything is open.
    pub(super) fn question(&self) -> Option<Picker> {
        let rules = &self.setup.rules;
        let title = printable(rules.name());
        if self.start.is_none() {
            let entry = |(at, start): (usize, &Start)| (printable(&start.name), Step::Start(at));
            return Some(Picker::new(
                title,
                "Which start?",
                self.starts().iter().enumerate().map(entry).collect(),
            ));
        }
        let seated = &self.setup.players;
        let seat = *rules.seats().get(seated.len())?;
        let names: Vec<String> = seated.iter().map(|player| player.name().to_owned()).collect();
        let unnamed = Player::for_seats(rules, &names)[seated.len()].name().to_owned();
        let computers = ["computer".to_owned(), "random".to_owned()].into_iter();
        let computers = computers.chain(LEVELS.map(|level| format!("computer:{level}")));
        let person = ("A person (type a name)".to_owned(), Step::Seat(unnamed));
        let entries =
            [person].into_iter().chain(computers.map(|name| (name.clone(), Step::Seat(name))));
        let heading = format!("Who plays {}?", seat_label(rules, seat));
        Some(Picker::new(title, heading, entries.collect()).with_name())
    }

    /// The game, once [`Draft::question`] has nothing to ask.
    pub(super) fn game(&mut self) -> Option<Game> {
        Some(self.setup.new_game(self.setup.players.clone(), self.start.as_ref()?))
    }

    pub(super) fn preview(&self, step: &Step) -> Preview {
        let start = match step {
            Step::Start(at) => &self.starts()[*at],
            _ => self.start.as_ref().unwrap_or(&self.starts()[0]),
        };
        let opening = self.setup.opening(start);
        let state = opening.state();
        let text = match step {
            Step::Start(_) => {
                let group = start.group.iter().map(|group| format!("{}. ", printable(group)));
                let chance = if start.is_random() { " Chance makes it new each game." } else { "" };
                format!("{}{}{chance}", group.collect::<String>(), status_line(state))
            }
            Step::Seat(name) => describe_player(name),
            _ => about(state.rules()),
        };
        let diagram = Diagram::of(state).legal(&state.legal_moves()).special_squares();
        Preview { diagram: Some(diagram), text }
    }
}

fn about(rules: &Rules) -> String {
    let about = rules.settings().about.as_deref().unwrap_or_default();
    printable(&format!("{}. {about}", rules.name()))
}

fn describe_player(name: &str) -> String {
    match name {
        "random" => "Any legal move, by chance.".to_owned(),
        "computer" => "The computer at a middling level.".to_owned(),
        _ if name.starts_with("computer:") => {
            "Level 1 is gentle, and level 10 the strongest.".to_owned()
        }
        _ => format!("Type a name and press Enter. With none, the name is {}.", printable(name)),
    }
}

pub(super) fn game_preview(board: &Board) -> Preview {
    Preview { diagram: Some(board.diagram()), text: format!("{}.", game_line(board)) }
}
