//! The whole screen: what is in front, and what each intent does.

mod reload;

use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::Event;

use super::dialog::Dialog;
use super::frame::Pen;
use super::game_view::GameView;
use super::input::{Hotspots, Input};
use super::intent::Intent;
use super::menus::{self, Draft};
use super::picker::{Picker, Preview};
use super::requests;
use super::review::Review;
use crate::game::{Board, Game, Loaded, Player};
use crate::ui::request::Request;
use crate::ui::wording::{self, sentence};
use crate::ui::{Beginning, GameSetup, kept};
use crate::variant::Watch;
use reload::FILE_CHANGED;

const SMALLEST: (u16, u16) = (50, 16);

pub(super) struct App {
    setup: GameSetup,
    game: Option<GameView>,
    /// What hides the game.
    cover: Option<Cover>,
    /// The last review, which stays while a game is played on from it.
    review: Option<Review>,
    dialog: Option<Dialog>,
    draft: Option<Draft>,
    /// A save that waits to be told whose turn it is.
    undecided: Option<Loaded>,
    watch: Watch,
    hotspots: Hotspots,
    pace: Duration,
    has_quit: bool,
}

enum Cover {
    Picker(Box<Picker>),
    Review,
}

impl App {
    pub(super) fn new(setup: GameSetup, beginning: Beginning, pace: Duration) -> App {
        let (game, cover, review, dialog, draft, undecided, hotspots) = Default::default();
        let watch = Watch::new(&setup.variant);
        let mut app = App {
            setup,
            game,
            cover,
            review,
            dialog,
            draft,
            undecided,
            watch,
            hotspots,
            pace,
            has_quit: false,
        };
        match beginning {
            Beginning::Menu => app.take(Intent::Menu),
            Beginning::NewGame => app.take(Intent::Variant(None)),
            Beginning::Loaded(loaded) => app.open(*loaded),
            Beginning::Game(game) => app.sit(*game, None),
            Beginning::Review(board) => {
                (app.review, app.cover) = (Some(Review::new(&board)), Some(Cover::Review))
            }
        }
        app
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(super) fn has_kept_game(&self) -> bool {
        self.game.as_ref().is_some_and(GameView::is_kept)
    }

    pub(super) fn translate(&self, event: &Event) -> Option<Input> {
        self.hotspots.translate(event)
    }

    pub(super) fn handle(&mut self, input: Input) {
        let intent = match (&mut self.dialog, &mut self.cover) {
            _ if input == Input::Control('q') => Some(Intent::Quit),
            (Some(dialog), _) => dialog.handle(input),
            (None, Some(Cover::Picker(picker))) => picker.handle(input),
            (None, Some(Cover::Review)) => self.review.as_mut().and_then(|it| it.handle(input)),
            (None, None) => self.game.as_mut().and_then(|game| game.handle(input)),
        };
        if let Some(intent) = intent {
            self.dialog = None;
            self.take(intent);
        }
    }

    /// Takes in what happened meanwhile, and says whether the screen has to be drawn again.
    pub(super) fn tick(&mut self) -> bool {
        let is_typing = self.dialog.as_ref().is_some_and(|dialog| dialog.title() != FILE_CHANGED);
        if !is_typing && self.watch.has_changed() {
            self.reread();
            return true;
        }
        match (&mut self.cover, &mut self.game) {
            (Some(Cover::Review), _) => self.review.as_mut().is_some_and(Review::tick),
            (None, Some(game)) if self.dialog.is_none() => {
                let has_news = game.tick(self.pace);
                self.dialog = game.take_warning().map(|it| Dialog::page("Warning", sentence(it)));
                has_news || self.dialog.is_some()
            }
            _ => false,
        }
    }

    /// Whether the computer is at work on something that shows.
    #[cfg(test)]
    pub(super) fn is_busy(&self) -> bool {
        match &self.cover {
            Some(Cover::Review) => self.review.as_ref().is_some_and(Review::is_busy),
            Some(Cover::Picker(_)) => false,
            None => self.dialog.is_none() && self.game.as_ref().is_some_and(GameView::is_busy),
        }
    }

    fn take(&mut self, intent: Intent) {
        if let Err(complaint) = self.try_step(intent) {
            match &mut self.cover {
                Some(Cover::Picker(picker)) if !complaint.contains('\n') => {
                    picker.complaint = Some(complaint)
                }
                _ => self.dialog = Some(Dialog::page("That did not work", complaint)),
            }
        }
    }

    fn try_step(&mut self, intent: Intent) -> Result<(), String> {
        match intent {
            Intent::Close => {}
            Intent::Quit | Intent::Request(Request::Quit) => self.has_quit = true,
            Intent::Back if matches!(self.cover, Some(Cover::Review)) => {
                (self.review, self.cover, self.has_quit) = (None, None, self.game.is_none())
            }
            Intent::Back if self.game.is_some() => self.cover = None,
            Intent::Menu | Intent::Back | Intent::Request(Request::Menu) => {
                self.pick(menus::main(&self.setup, self.board(), self.review.is_some()))
            }
            Intent::NewGame => self.pick(menus::variants(&self.setup)),
            Intent::Variant(_) | Intent::Start(_) | Intent::Seat(_) => self.prepare(intent)?,
            Intent::AskFile => self.ask_for_file("The saved game's file:", String::new()),
            Intent::Load(path) => match self.setup.load(&path) {
                Ok(loaded) => self.open(loaded),
                Err(error) => self.ask_for_file(
                    &wording::load_failure(&path, &error),
                    path.display().to_string(),
                ),
            },
            Intent::Turn(seat) => {
                let loaded = self.undecided.take().ok_or("No save is open.")?;
                self.sit(self.setup.open_loaded(loaded, Some(seat)), None);
            }
            Intent::ListUnfinished => {
                self.pick(menus::unfinished(&self.setup).ok_or("No game is unfinished.")?)
            }
            Intent::Resume(path) => self.sit(self.setup.resume(&path).map_err(sentence)?, None),
            Intent::AskDiscard(path) => {
                let question = "Discard this game for good?".to_owned();
                self.dialog = Some(Dialog::confirm("Discard", question, Intent::Discard(path)))
            }
            Intent::Discard(path) => {
                kept::discard(&self.setup.unfinished, &[path])?;
                self.take(if self.setup.unfinished.waiting().is_empty() {
                    Intent::Menu
                } else {
                    Intent::ListUnfinished
                })
            }
            Intent::Review => {
                (self.review, self.cover) = (self.board().map(Review::new), Some(Cover::Review))
            }
            Intent::BackToReview => self.cover = Some(Cover::Review),
            Intent::PlayOn => {
                let picker = self.review.as_ref().and_then(|it| menus::opponents(it.board()));
                self.pick(picker.ok_or("The game is over.")?)
            }
            Intent::PlayOnWith(players) => self.play_on(players),
            Intent::Reload => self.reload(),
            Intent::Request(_) | Intent::Act(_) | Intent::Export(_) => {
                self.dialog = self.game.as_mut().and_then(|game| requests::obey(game, intent));
            }
        }
        Ok(())
    }

    fn board(&self) -> Option<&Board> {
        self.game.as_ref().map(GameView::board)
    }

    fn pick(&mut self, picker: Picker) {
        self.cover = Some(Cover::Picker(picker.into()));
    }

    /// Leaves any other game, which stays among the unfinished ones.
    fn sit(&mut self, game: Game, start: Option<String>) {
        (self.game, self.cover) = (Some(GameView::new(game, start)), None);
    }

    /// Takes one answer about a new game, then asks for the next or begins.
    fn prepare(&mut self, answer: Intent) -> Result<(), String> {
        if let Intent::Variant(shipped) = answer {
            self.draft = Some(Draft::new(&self.setup, shipped)?);
        }
        let Some(draft) = &mut self.draft else { return Ok(()) };
        match answer {
            Intent::Start(at) => draft.choose_start(at),
            Intent::Seat(name) => draft.seat(&name)?,
            _ => {}
        }
        if let Some(picker) = draft.question() {
            self.pick(picker);
        } else if let Some(game) = draft.game() {
            let follows_file = draft.is_own && self.setup.openings.is_none();
            let start = draft.start.take().filter(|_| follows_file).map(|start| start.id);
            self.setup.seed = self.setup.seed.wrapping_add(1);
            self.sit(game, start);
        }
        Ok(())
    }

    fn ask_for_file(&mut self, text: &str, typed: String) {
        self.dialog = Some(Dialog::file("Load", text, typed, Intent::Load));
    }

    fn open(&mut self, loaded: Loaded) {
        self.dialog = loaded.note.clone().map(|note| Dialog::page("About this save", note));
        if loaded.is_turn_unknown {
            self.pick(menus::turn(&loaded));
            self.undecided = Some(loaded);
        } else {
            self.sit(self.setup.open_loaded(loaded, None), None);
        }
    }

    /// The position under review, with these players.
    fn reviewed(&self, players: &[Player]) -> Option<Board> {
        let mut board =
            Board::after(players.to_vec(), self.review.as_ref()?.board().history().clone());
        // They sit as they are listed, whether or not there was a swap.
        board.seat(players).ok();
        Some(board)
    }

    fn play_on(&mut self, players: Vec<Player>) {
        if let Some(board) = self.reviewed(&players) {
            let seed = self.board().map_or(self.setup.seed, Board::seed);
            let start = self.game.as_ref().and_then(|game| game.start.clone());
            self.sit(self.setup.open(board.with_seed(seed)), start);
        }
    }

    fn preview(&self, intent: &Intent) -> Preview {
        let drafted = |shipped| Draft::new(&self.setup, shipped).map(|draft| draft.preview(intent));
        let preview = match (intent, &self.draft, &self.undecided, self.board()) {
            (Intent::Variant(shipped), ..) => drafted(*shipped),
            (Intent::Start(_) | Intent::Seat(_), Some(draft), ..) => Ok(draft.preview(intent)),
            (Intent::Resume(path), ..) => {
                Board::load(path).map(|it| menus::game_preview(&it)).map_err(sentence)
            }
            (Intent::PlayOnWith(players), ..) => {
                Ok(self.reviewed(players).map(|it| menus::game_preview(&it)).unwrap_or_default())
            }
            (Intent::Turn(_), _, Some(loaded), _) => Ok(Preview {
                text: wording::WHOSE_TURN.into(),
                ..menus::game_preview(loaded.preview())
            }),
            (.., Some(board)) => Ok(menus::game_preview(board)),
            _ => drafted(None),
        };
        preview.unwrap_or_else(|text| Preview { diagram: None, text })
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, has_colour: bool) {
        let mut cover = self.cover.take();
        if let Some(Cover::Picker(picker)) = &mut cover {
            picker.refresh(|intent| self.preview(intent));
        }
        self.cover = cover;
        let (area, (width, height)) = (frame.area(), SMALLEST);
        let mut pen = Pen::new(frame.buffer_mut(), &mut self.hotspots, has_colour);
        if area.width < width || area.height < height {
            return pen
                .write(format!("Make the window at least {width}x{height}. ^Q quits."), area);
        }
        match (&mut self.cover, &mut self.game) {
            (Some(Cover::Picker(picker)), _) => picker.draw(&mut pen),
            (Some(Cover::Review), _) => self.review.iter_mut().for_each(|it| it.draw(&mut pen)),
            (None, game) => game.iter_mut().for_each(|game| game.draw(&mut pen)),
        }
        pen.finish_surround();
        self.dialog.iter_mut().for_each(|dialog| dialog.draw(&mut pen));
        if let Some(caret) = pen.caret {
            frame.set_cursor_position(caret);
        }
    }
}
