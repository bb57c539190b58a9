//! A game whose moves are known to be legal.

use super::claim::{Claim, Reason};
use super::sketch::Colour;
use super::written::{Tags, WrittenGame};
use crate::engine::{LineError, Move, Ply, Square, State};
use crate::variant::line_error_in_words;

/// Why one game of a file gives no record.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Unreadable(String),
    #[error("{}", line_error_in_words(.before.start.rules().settings(), *.error))]
    Illegal {
        /// The game up to the move.
        before: Box<Record>,
        error: LineError,
        /// All of them, as they were written.
        moves: Vec<Move>,
        /// The whole game is legal from the start's mirror image.
        is_legal_mirrored: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) tags: Tags,
    pub(crate) start: State,
    /// Passes and any swap included.
    pub(crate) plies: Vec<Ply>,
    /// How many of them are an opening that no player chose, after which a swap is still to come.
    pub(crate) dealt: usize,
    pub(crate) end: State,
    pub(super) claim: Option<Claim>,
    /// What the moves from `end` are worth.
    pub(super) values: Vec<(Move, i32)>,
    /// For PGN to put after the [`Record::placements`], one each. An empty one is left out.
    pub(crate) comments: Vec<String>,
}

impl Record {
    /// A game that was played here, so that `plies` are legal from `start`.
    pub(crate) fn new(start: State, plies: Vec<Ply>, dealt: usize, players: Vec<String>) -> Record {
        let (end, tags) = (start.clone(), Tags { players, ..Tags::default() });
        let record = Record::between(start, plies, dealt, end, tags);
        Record { end: record.states().last().expect("there is a first position"), ..record }
    }

    fn between(start: State, plies: Vec<Ply>, dealt: usize, end: State, tags: Tags) -> Record {
        let (dealt, (claim, values, comments)) = (dealt.min(plies.len()), Default::default());
        Record { tags, start, plies, dealt, end, claim, values, comments }
    }

    /// The first position, and the one after each ply.
    pub(crate) fn states(&self) -> impl Iterator<Item = State> {
        let later = self.plies.iter().zip(0..).scan(self.start.clone(), |state, (ply, index)| {
            state.play_legal(ply.played);
            if index < self.dealt {
                state.end_opening();
            }
            Some(state.clone())
        });
        std::iter::once(self.start.clone()).chain(later)
    }

    pub(super) fn play(start: State, written: WrittenGame) -> Result<Record, Fault> {
        let WrittenGame { tags, moves, dealt, movers, claim, values, .. } = written;
        let moves = without_passes_after_the_end(&start, &moves);
        let (mut end, mut plies) = (start.clone(), Vec::new());
        let followed = end.follow_dealt(moves, dealt, |ply, _| plies.push(ply));
        let record = Record::between(start, plies, dealt, end, tags);
        if let Err(error) = followed {
            return Err(Fault::Illegal {
                is_legal_mirrored: mirrored(&record.start).play_line(moves).is_ok(),
                before: Box::new(record),
                error,
                moves: moves.to_vec(),
            });
        }
        record.check_movers(moves, &movers).map_err(Fault::Unreadable)?;
        Ok(Record { claim, values, ..record })
    }

    fn check_movers(&self, moves: &[Move], movers: &[Colour]) -> Result<(), String> {
        let rules = self.start.rules();
        let written = moves.iter().zip(movers).filter(|(played, _)| played.square().is_some());
        match self.placements().zip(written).find(|(ply, (_, by))| ply.seat != by.seat(rules)) {
            Some((ply, (_, by))) => Err(format!(
                "{} is given as {by:?}'s move, but it is {}'s turn",
                ply.played,
                rules.seat_name(ply.seat)
            )),
            None => Ok(()),
        }
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.played).collect()
    }

    /// The plies that place or move a disc.
    pub(crate) fn placements(&self) -> impl Iterator<Item = &Ply> {
        self.plies.iter().filter(|ply| ply.played.square().is_some())
    }

    /// The game after so many [`Record::placements`], or all of a shorter one.
    pub(crate) fn after(mut self, moves: usize) -> Record {
        if self.placements().count() <= moves {
            return self;
        }
        let mut left = moves;
        let kept = self.plies.into_iter().take_while(|ply| {
            let is_kept = left > 0;
            left -= usize::from(is_kept && ply.played.square().is_some());
            is_kept
        });
        let shorter = Record::new(self.start, kept.collect(), self.dealt, Vec::new());
        if shorter.end.is_swapped() != self.end.is_swapped() {
            self.tags.players = exchanged(&self.tags.players);
        }
        Record { tags: self.tags, ..shorter }
    }

    /// The names in the order in which the players sat before any swap.
    pub(crate) fn first_players(&self) -> Vec<String> {
        if self.end.is_swapped() {
            exchanged(&self.tags.players)
        } else {
            self.tags.players.clone()
        }
    }

    /// The name that the record gives for a place among the seats that play.
    pub(crate) fn player(&self, index: usize) -> Option<&str> {
        self.tags.players.get(index).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The result that the file states, as it is written.
    pub(crate) fn stated_result(&self) -> Option<String> {
        self.claim.as_ref().map(Claim::to_string)
    }

    /// How the file says that the game was won, if not on the board.
    pub(crate) fn stated_reason(&self) -> Option<&'static str> {
        self.claim?.reason().map(Reason::name)
    }

    /// [`Record::stated_result`] in words, where it says something that the moves do not.
    pub(crate) fn overruling_result(&self) -> Option<String> {
        self.overruling_claim().map(Claim::in_words)
    }

    /// Whether the game is over with another result than the file states.
    pub(crate) fn is_misreported(&self) -> bool {
        self.claim.is_some_and(|claim| claim.is_refuted_by(&self.end))
    }

    pub(super) fn overruling_claim(&self) -> Option<Claim> {
        let is_flagged = self.claim.and_then(Claim::reason).is_some();
        self.claim.filter(|_| is_flagged || !self.end.is_over() || self.is_misreported())
    }
}

fn exchanged(players: &[String]) -> Vec<String> {
    [1, 0].map(|index| players.get(index).cloned().unwrap_or_default()).into()
}

/// Some programs end a game with a pass for each side.
fn without_passes_after_the_end<'a>(start: &State, moves: &'a [Move]) -> &'a [Move] {
    let passes = moves.iter().rev().take_while(|&&last| last == Move::Pass).count();
    let (placed, mut end) = (&moves[..moves.len() - passes], start.clone());
    if passes > 0 && end.play_line(placed).is_ok() && end.is_over() { placed } else { moves }
}

/// The discs of a position with left and right exchanged.
fn mirrored(state: &State) -> State {
    let last = state.rules().width() - 1;
    let piece = |square: Square| {
        let own = state.piece(square);
        let image = Square::new(last - square.column(), square.row()).map(|at| state.piece(at));
        image.filter(|image| image.is_disc() && own.is_disc()).unwrap_or(own)
    };
    State::arrange(state.rules(), piece, state.turn(), &[])
}
