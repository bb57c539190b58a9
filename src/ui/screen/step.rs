//! What a part of the screen asks the whole to do.

use std::path::PathBuf;

use crate::engine::Seat;
use crate::game::Action;
use crate::ui::command::Command;

#[derive(Clone, PartialEq, Debug)]
pub(super) enum Step {
    Menu,
    /// Uncover the game, or show the menu if there is none.
    Back,
    Quit,
    /// Shut the dialog.
    Close,

    NewGame,
    /// A shipped variant, or else the one on the command line.
    Variant(Option<&'static str>),
    /// A start, by its place among the variant's.
    Start(usize),
    /// The next seat's player, by name.
    Seat(String),

    AskFile,
    Load(PathBuf),
    /// Whose turn it is in a save that cannot say.
    Turn(Seat),
    ListUnfinished,
    Resume(PathBuf),

    /// Something typed or clicked in a game, which may lead to a question.
    Command(Command),
    /// Something that needs no more asking.
    Act(Action),
    Export(PathBuf),
    Reload,
    Review,
    /// Play on from the position under review.
    PlayOn,
}
