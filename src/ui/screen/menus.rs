//! The lists that lead to a game, and their previews.

use super::intent::Intent;
use super::picker::{Picker, Preview};
use crate::engine::{Rules, Start};
use crate::game::{Board, Game, KeptGame, Loaded, Player};
use crate::render::{Diagram, seat_label, status_line};
use crate::support::text::printable;
use crate::ui::GameSetup;
use crate::ui::kept::kept_label;
use crate::ui::wording::{self, game_line, sentence};
use crate::variant;

const MOST_UNFINISHED: usize = 100;
const LEVELS: std::ops::RangeInclusive<u8> = 1..=10;

pub(super) fn main(setup: &GameSetup, game: Option<&Board>, has_review: bool) -> Picker {
    let is_waiting = !setup.unfinished.waiting().is_empty();
    let entries = [
        (game.is_some_and(|it| it.to_move().is_some()), "Back to the Game", Intent::Back),
        (true, "Start a New Game", Intent::NewGame),
        (game.is_some(), "Review the Game", Intent::Review),
        (has_review, "Back to the Last Review", Intent::BackToReview),
        (true, "Load a Game", Intent::AskFile),
        (is_waiting, "Resume an Unfinished Game", Intent::ListUnfinished),
        (true, "Quit", Intent::Quit),
    ];
    let entries = entries
        .into_iter()
        .filter(|entry| entry.0)
        .map(|(_, label, intent)| (label.into(), intent));
    Picker::new(
        printable(game.map_or(&setup.rules, Board::rules).name()),
        "Menu",
        entries.collect(),
    )
}

pub(super) fn variants(setup: &GameSetup) -> Picker {
    let is_other = |id: &&str| *id != setup.variant || !setup.sets.is_empty();
    let shipped =
        variant::shipped().filter(is_other).map(|id| (id.to_owned(), Intent::Variant(Some(id))));
    let changed = if setup.sets.is_empty() { "" } else { ", with --set" };
    let own = (format!("{}{changed}", printable(&setup.variant)), Intent::Variant(None));
    Picker::new("a new game".into(), "Which variant?", [own].into_iter().chain(shipped).collect())
}

pub(super) fn unfinished(setup: &GameSetup) -> Option<Picker> {
    let entry = |game: KeptGame| (kept_label(&game), Intent::Resume(game.path));
    let entries: Vec<_> =
        setup.unfinished.waiting().into_iter().take(MOST_UNFINISHED).map(entry).collect();
    let picker =
        |entries| Picker::new("unfinished games".into(), "The last played is first", entries);
    (!entries.is_empty()).then(|| picker(entries).with_back(Intent::Menu))
}

/// Who plays on from a position: its own players, or whoever is to move against the computer.
pub(super) fn opponents(board: &Board) -> Option<Picker> {
    let (rules, mover) = (board.rules(), board.to_move()?);
    let name_of_person =
        |player: &Player| if player.is_computer() { "" } else { player.name() }.to_owned();
    let people =
        Player::for_seats(rules, &board.players().iter().map(name_of_person).collect::<Vec<_>>());
    let against = |name: String| {
        let opponent = Player::new(&name).ok()?;
        let mut players = vec![opponent; people.len()];
        players[rules.place_of(mover)] = people[rules.place_of(mover)].clone();
        Some((name, Intent::PlayOnWith(players)))
    };
    let same = ("The same players".to_owned(), Intent::PlayOnWith(board.players().to_vec()));
    let person = (people != board.players())
        .then(|| ("A person".to_owned(), Intent::PlayOnWith(people.clone())));
    let entries = [same].into_iter().chain(person).chain(computers().filter_map(against));
    let heading = format!("Play {} against", seat_label(rules, mover));
    Some(
        Picker::new(printable(rules.name()), heading, entries.collect())
            .with_back(Intent::BackToReview),
    )
}

fn computers() -> impl Iterator<Item = String> {
    ["computer", "random"]
        .map(str::to_owned)
        .into_iter()
        .chain(LEVELS.map(|level| format!("computer:{level}")))
}

pub(super) fn turn(loaded: &Loaded) -> Picker {
    let board = loaded.preview();
    let entries =
        board.rules().seats().iter().map(|&seat| (wording::who(board, seat), Intent::Turn(seat)));
    Picker::new(printable(board.rules().name()), "Whose turn is it?", entries.collect())
}

/// A new game that is being put together.
pub(super) struct Draft {
    setup: GameSetup,
    /// Whether the variant is the one on the command line.
    pub(super) is_own: bool,
    pub(super) start: Option<Start>,
}

impl Draft {
    pub(super) fn new(given: &GameSetup, shipped: Option<&str>) -> Result<Draft, String> {
        let mut setup = shipped
            .map_or_else(|| Ok(given.clone()), |id| given.for_variant(id))
            .map_err(sentence)?;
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
            let entry = |(at, start): (usize, &Start)| (printable(&start.name), Intent::Start(at));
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

        let person = ("A person (type a name)".to_owned(), Intent::Seat(unnamed));
        let entries =
            [person].into_iter().chain(computers().map(|name| (name.clone(), Intent::Seat(name))));
        let heading = format!("Who plays {}?", seat_label(rules, seat));
        Some(Picker::new(title, heading, entries.collect()).with_name())
    }

    /// The game, once [`Draft::question`] has nothing to ask.
    pub(super) fn game(&mut self) -> Option<Game> {
        Some(self.setup.new_game(self.setup.players.clone(), self.start.as_ref()?))
    }

    pub(super) fn preview(&self, intent: &Intent) -> Preview {
        let start = match intent {
            Intent::Start(at) => &self.starts()[*at],
            _ => self.start.as_ref().unwrap_or(&self.starts()[0]),
        };
        let opening = self.setup.opening(start);
        let state = opening.state();
        let text = match intent {
            Intent::Start(_) => {
                let group = start.group.iter().map(|group| format!("{}. ", printable(group)));
                let chance = if start.is_random() { " Chance makes it new each game." } else { "" };
                format!("{}{}{chance}", group.collect::<String>(), status_line(state))
            }
            Intent::Seat(name) => describe_player(name),
            _ => about(state.rules()),
        };
        let diagram = Diagram::in_play(state, None);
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
