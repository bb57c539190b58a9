//! A game as a file has it, not yet played.

use super::claim::Claim;
use super::counts;
use super::family::Family;
use super::fen::Fen;
use super::sketch::{Colour, Sketch, read_signs};
use crate::engine::{Move, Rules, State};

/// What a file says about a game. An empty text is one that it does not give.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Tags {
    /// In the order of the seats that play, as far as they are named, and as they sit after any swap.
    pub(crate) players: Vec<String>,
    pub(crate) event: String,
    pub(crate) site: String,
    pub(crate) date: String,
    /// What a player wrote to the author about the game.
    pub(crate) comment: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct WrittenGame {
    /// Where it begins, in a text file.
    pub(super) line: Option<usize>,
    pub(super) tags: Tags,
    pub(super) variant: Variant,
    /// None for the variant's own start.
    pub(super) position: Option<FirstPosition>,
    pub(super) moves: Vec<Move>,
    /// How many of the first plies are an opening that no player chose.
    pub(super) dealt: usize,
    /// Who made each of the moves, where the format says.
    pub(super) movers: Vec<Colour>,
    pub(super) claim: Option<Claim>,
    pub(super) values: Vec<(Move, i32)>,
    /// The first thing that could not be read.
    pub(super) fault: Option<String>,
    /// What may not have been read as it was meant.
    pub(super) warning: Option<String>,
}

/// What a record says of its rules.
#[derive(Clone, PartialEq, Debug)]
pub(super) enum Variant {
    Family(Family),
    /// By name, which only a shipped variant can be found by.
    Named(String),
    /// As a variant file.
    Spelled(String),
}

#[derive(Clone, Debug)]
pub(super) enum FirstPosition {
    Drawn(Sketch),
    /// Only the board's size can tell whether the last of these is the side to move.
    Signs(Vec<Option<Colour>>),
    /// In the variant's own letters, as a `%position` line has it.
    Spelled(String),
    Fen(Fen),
    /// Under the rules that the game is known to have.
    Settled(Box<State>),
}

impl FirstPosition {
    /// Reads a sign a square, and then perhaps one for the side to move.
    pub(super) fn parse(text: &str) -> Result<FirstPosition, String> {
        let signs = read_signs(text)?;
        let is_lone = |word: &str| word.chars().count() == 1;
        let words = || text.split_whitespace();
        let stands_apart = words().last().is_some_and(is_lone) && !words().all(is_lone);
        Ok(match signs.split_last() {
            Some((&Some(to_move), cells)) if stands_apart => {
                FirstPosition::Drawn(Sketch { cells: cells.to_vec(), to_move })
            }
            _ => FirstPosition::Signs(signs),
        })
    }

    pub(super) fn lacks_mover(&self, rules: &Rules) -> bool {
        matches!(self, FirstPosition::Signs(signs) if Sketch::with_mover(signs, rules).is_none())
    }

    /// Black moves where no side is named.
    pub(super) fn arrange(&self, rules: &Rules) -> Result<State, String> {
        match self {
            FirstPosition::Drawn(picture) => picture.arrange(rules),
            FirstPosition::Signs(signs) => Sketch::with_mover(signs, rules)
                .unwrap_or_else(|| Sketch { cells: signs.clone(), to_move: Colour::Black })
                .arrange(rules),
            FirstPosition::Settled(state) => Ok(*state.clone()),
            FirstPosition::Fen(fen) => fen.arrange(rules),
            FirstPosition::Spelled(text) => counts::read_position(text, rules),
        }
    }
}

impl Default for Variant {
    fn default() -> Variant {
        Variant::Family(Family::OTHELLO)
    }
}

impl WrittenGame {
    pub(super) fn at_line(line: usize) -> WrittenGame {
        WrittenGame { line: Some(line), ..WrittenGame::default() }
    }

    pub(super) fn fail(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }

    /// Reads a part of the game. If that fails, the parser can still go on to the game's end.
    pub(super) fn attempt(&mut self, read: impl FnOnce(&mut WrittenGame) -> Result<(), String>) {
        if let Err(cause) = read(self) {
            self.fail(cause);
        }
    }

    /// Begins at a FEN, which also tells the rules if nothing else has.
    pub(super) fn set_fen(&mut self, fen: Fen) {
        match &mut self.variant {
            Variant::Family(_) if fen.is_of_ataxx() => {
                self.variant = Variant::Named("ataxx".into())
            }
            Variant::Family(family) => family.board = fen.height(),
            _ => {}
        }
        self.position = Some(FirstPosition::Fen(fen));
    }

    pub(super) fn name_player(&mut self, index: usize, name: String) {
        let players = &mut self.tags.players;
        players.resize(players.len().max(index + 1), String::new());
        players[index] = known(name);
    }
}

/// A text, or nothing for the `?` or `????.??.??` that stands for an unknown one.
pub(super) fn known(text: String) -> String {
    if text.chars().all(|unknown| "?.".contains(unknown)) { String::new() } else { text }
}
