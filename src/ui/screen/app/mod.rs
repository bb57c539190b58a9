//! The whole screen: what is in front, and what each step does.

mod reload;

use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::Event;

use super::dialog::Dialog;
use super::frame::Pen;
use super::input::{Hotspots, Input};
use super::menus::{self, Draft};
use super::orders;
use super::picker::{Picker, Preview};
use super::review::Review;
use super::step::Step;
use super::table::Table;
use crate::game::{Board, Game, Loaded};
use crate::ui::command::Command;
use crate::ui::wording::{self, sentence};
use crate::ui::{Opening, Setup};
use reload::{FILE_CHANGED, Watch};

const SMALLEST: (u16, u16) = (50, 16);

pub(super) struct App {
    setup: Setup,
    table: Option<Table>,
    /// What hides the table.
    cover: Option<Cover>,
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
    Review(Box<Review>),
}

impl App {
    pub(super) fn new(setup: Setup, opening: Opening, pace: Duration) -> App {
        let (table, cover, dialog, draft, undecided, hotspots) = Default::default();
        let watch = Watch::new(&setup.variant);
        let mut app = App {
            setup,
            table,
            cover,
            dialog,
            draft,
            undecided,
            watch,
            hotspots,
            pace,
            has_quit: false,
        };
        match opening {
            Opening::Menu => app.take(Step::Menu),
            Opening::NewGame => app.take(Step::Variant(None)),
            Opening::Loaded(loaded) => app.open(*loaded),
            Opening::Game(game) => app.sit(*game, None),
            Opening::Review(board) => app.cover = Some(Cover::Review(Review::new(&board).into())),
        }
        app
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(super) fn has_kept_game(&self) -> bool {
        self.table.as_ref().is_some_and(Table::is_kept)
    }

    pub(super) fn translate(&self, event: &Event) -> Option<Input> {
        self.hotspots.translate(event)
    }

    pub(super) fn handle(&mut self, input: Input) {
        let step = match (&mut self.dialog, &mut self.cover) {
            _ if input == Input::Control('q') => Some(Step::Quit),
            (Some(dialog), _) => dialog.handle(input),
            (None, Some(Cover::Picker(picker))) => picker.handle(input),
            (None, Some(Cover::Review(review))) => review.handle(input),
            (None, None) => self.table.as_mut().and_then(|table| table.handle(input)),
        };
        if let Some(step) = step {
            self.dialog = None;
            self.take(step);
        }
    }

    /// Takes in what happened meanwhile, and says whether the screen has to be drawn again.
    pub(super) fn tick(&mut self) -> bool {
        let is_typing = self.dialog.as_ref().is_some_and(|dialog| dialog.title() != FILE_CHANGED);
        if !is_typing && self.watch.has_changed(&self.setup.variant) {
            self.reread();
            return true;
        }
        match (&mut self.cover, &mut self.table) {
            (Some(Cover::Review(review)), _) => review.tick(),
            (None, Some(table)) if self.dialog.is_none() => {
                let has_news = table.tick(self.pace);
                self.dialog = table.take_warning().map(|it| Dialog::page("Warning", sentence(it)));
                has_news || self.dialog.is_some()
            }
            _ => false,
        }
    }

    /// Whether the computer is at work on something that shows.
    #[cfg(test)]
    pub(super) fn is_busy(&self) -> bool {
        match &self.cover {
            Some(Cover::Review(review)) => review.is_busy(),
            Some(Cover::Picker(_)) => false,
            None => self.dialog.is_none() && self.table.as_ref().is_some_and(Table::is_busy),
        }
    }

    fn take(&mut self, step: Step) {
        if let Err(complaint) = self.try_step(step) {
            match &mut self.cover {
                Some(Cover::Picker(picker)) if !complaint.contains('\n') => {
                    picker.complaint = Some(complaint)
                }
                _ => self.dialog = Some(Dialog::page("That did not work", complaint)),
            }
        }
    }

    fn try_step(&mut self, step: Step) -> Result<(), String> {
        match step {
            Step::Close => {}
            Step::Quit | Step::Command(Command::Quit) => self.has_quit = true,
            Step::Back if self.table.is_some() => self.cover = None,
            Step::Back if matches!(self.cover, Some(Cover::Review(_))) => self.has_quit = true,
            Step::Menu | Step::Back => self.pick(menus::main(&self.setup, self.board())),
            Step::NewGame => self.pick(menus::variants(&self.setup)),
            Step::Variant(_) | Step::Start(_) | Step::Seat(_) => self.prepare(step)?,
            Step::AskFile => {
                self.dialog =
                    Some(Dialog::file("Load", "The saved game's file:", String::new(), Step::Load))
            }
            Step::Load(path) => self.open(self.setup.load(&path).map_err(sentence)?),
            Step::Turn(seat) => {
                let loaded = self.undecided.take().ok_or("No save is open.")?;
                self.sit(self.setup.open_loaded(loaded, Some(seat)), None);
            }
            Step::ListUnfinished => {
                self.pick(menus::unfinished(&self.setup).ok_or("No game is unfinished.")?)
            }
            Step::Resume(path) => self.sit(self.setup.resume(&path).map_err(sentence)?, None),
            Step::Review => {
                self.cover = self.board().map(|board| Cover::Review(Review::new(board).into()))
            }
            Step::PlayOn => self.play_on(),
            Step::Reload => self.reload(),
            Step::Command(_) | Step::Act(_) | Step::Export(_) => {
                self.dialog = self.table.as_mut().and_then(|table| orders::obey(table, step));
            }
        }
        Ok(())
    }

    fn board(&self) -> Option<&Board> {
        self.table.as_ref().map(Table::board)
    }

    fn pick(&mut self, picker: Picker) {
        self.cover = Some(Cover::Picker(picker.into()));
    }

    /// Leaves any other game, which stays among the unfinished ones.
    fn sit(&mut self, game: Game, start: Option<String>) {
        (self.table, self.cover) = (Some(Table::new(game, start)), None);
    }

    /// Takes one answer about a new game, then asks for the next or begins.
    fn prepare(&mut self, answer: Step) -> Result<(), String> {
        if let Step::Variant(shipped) = answer {
            self.draft = Some(Draft::new(&self.setup, shipped)?);
        }
        let Some(draft) = &mut self.draft else { return Ok(()) };
        match answer {
            Step::Start(at) => draft.choose_start(at),
            Step::Seat(name) => draft.seat(&name)?,
            _ => {}
        }
        if let Some(picker) = draft.question() {
            self.pick(picker);
        } else if let Some(game) = draft.game() {
            let start = draft.start.take().filter(|_| draft.is_own).map(|start| start.id);
            self.setup.seed = self.setup.seed.wrapping_add(1);
            self.sit(game, start);
        }
        Ok(())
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

    fn play_on(&mut self) {
        if let Some(Cover::Review(review)) = &self.cover {
            let seed = self.board().map_or(self.setup.seed, Board::seed);
            let start = self.table.as_ref().and_then(|table| table.start.clone());
            self.sit(self.setup.open(review.board().with_seed(seed)), start);
        }
    }

    fn preview(&self, step: &Step) -> Preview {
        let drafted = |shipped| Draft::new(&self.setup, shipped).map(|draft| draft.preview(step));
        let preview = match (step, &self.draft, &self.undecided, self.board()) {
            (Step::Variant(shipped), ..) => drafted(*shipped),
            (Step::Start(_) | Step::Seat(_), Some(draft), ..) => Ok(draft.preview(step)),
            (Step::Resume(path), ..) => {
                Board::load(path).map(|it| menus::game_preview(&it)).map_err(sentence)
            }
            (Step::Turn(_), _, Some(loaded), _) => Ok(Preview {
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
            picker.refresh(|step| self.preview(step));
        }
        self.cover = cover;
        let (area, (width, height)) = (frame.area(), SMALLEST);
        let mut pen = Pen::new(frame.buffer_mut(), &mut self.hotspots, has_colour);
        if area.width < width || area.height < height {
            return pen
                .write(format!("Make the window at least {width}x{height}. ^Q quits."), area);
        }
        match (&mut self.cover, &mut self.table) {
            (Some(Cover::Picker(picker)), _) => picker.draw(&mut pen),
            (Some(Cover::Review(review)), _) => review.draw(&mut pen),
            (None, table) => table.iter_mut().for_each(|table| table.draw(&mut pen)),
        }
        pen.finish_surround();
        self.dialog.iter_mut().for_each(|dialog| dialog.draw(&mut pen));
        if let Some(caret) = pen.caret {
            frame.set_cursor_position(caret);
        }
    }
}
