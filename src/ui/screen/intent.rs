//! What a part of the screen asks the whole to do.

use std::path::PathBuf;

use crate::engine::Seat;
use crate::game::{Action, Player};
use crate::ui::request::Request;

#[derive(Clone, PartialEq, Debug)]
pub(super) enum Intent {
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
    /// Ask whether to delete an unfinished game.
    AskDiscard(PathBuf),
    Discard(PathBuf),

    /// Something typed or clicked in a game, which may lead to a question.
    Request(Request),
    /// Something that needs no more asking.
    Act(Action),
    Export(PathBuf),
    Reload,
    Review,
    /// Uncover the review, as it was left.
    BackToReview,
    /// Ask against whom to play on from the position under review.
    PlayOn,
    /// The players, seat by seat, who do so.
    PlayOnWith(Vec<Player>),
}
