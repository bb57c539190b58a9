//! A game whose moves are known to be legal.

use super::claim::Claim;
use super::sketch::Colour;
use super::written::WrittenGame;
use super::{Fault, MoveList};
use crate::engine::{Ply, Square, State, Turn};

/// What a file says about a game. An empty text is one that it does not give.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Tags {
    /// In the order of the seats that play, as far as they are named, and as they sit after any swap.
    pub(crate) players: Vec<String>,
    pub(crate) event: String,
    pub(crate) site: String,
    pub(crate) date: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) tags: Tags,
    pub(crate) start: State,
    /// Passes included.
    pub(crate) plies: Vec<Ply>,
    /// How many of them are an opening that no player chose, after which a swap is still to come.
    pub(crate) dealt: usize,
    /// After how many of the plies the players exchanged seats, if they did.
    pub(crate) swap: Option<usize>,
    pub(crate) end: State,
    pub(super) claim: Option<Claim>,
    /// What the moves from `end` are worth.
    pub(super) values: Vec<(Turn, i32)>,
    /// For PGN to put after the [`Record::placements`], one each. An empty one is left out.
    pub(crate) comments: Vec<String>,
}

impl Record {
    /// A game that was played here, so that `plies` are legal from `start`.
    pub(crate) fn new(start: State, plies: Vec<Ply>, players: Vec<String>) -> Record {
        let mut end = start.clone();
        plies.iter().for_each(|ply| end.play_legal(ply.played));
        Record::between(start, plies, end, Tags { players, ..Tags::default() })
    }

    fn between(start: State, plies: Vec<Ply>, end: State, tags: Tags) -> Record {
        let (dealt, swap, claim, values, comments) = Default::default();
        Record { tags, start, plies, dealt, swap, end, claim, values, comments }
    }

    pub(super) fn play(start: State, written: WrittenGame) -> Result<Record, Fault> {
        let WrittenGame { tags, mut moves, dealt, movers, claim, values, .. } = written;
        let swap =
            moves.settle_swap(&start, dealt).map_err(|it| Fault::Unreadable(it.to_string()))?;
        let moves = without_passes_after_the_end(&start, &moves.turns);
        let (mut end, mut plies) = (start.clone(), Vec::new());
        let followed = end.follow(moves, |ply, _| plies.push(ply));
        let record = Record {
            dealt: dealt.min(plies.len()),
            swap,
            ..Record::between(start, plies, end, tags)
        };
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

    fn check_movers(&self, moves: &[Turn], movers: &[Colour]) -> Result<(), String> {
        let rules = self.start.rules();
        let written = moves.iter().zip(movers).filter(|(played, _)| **played != Turn::Pass);
        match self.placements().zip(written).find(|(ply, (_, by))| ply.seat != by.seat(rules)) {
            Some((ply, (_, by))) => Err(format!(
                "{} is given as {by:?}'s move, but it is {}'s turn",
                ply.played,
                rules.seat_name(ply.seat)
            )),
            None => Ok(()),
        }
    }

    pub(crate) fn moves(&self) -> Vec<Turn> {
        self.plies.iter().map(|ply| ply.played).collect()
    }

    /// [`Record::moves`], and any swap.
    pub(crate) fn move_list(&self) -> MoveList {
        MoveList::new(self.moves(), self.swap)
    }

    /// The plies that are not passes.
    pub(crate) fn placements(&self) -> impl Iterator<Item = &Ply> {
        self.plies.iter().filter(|ply| ply.played != Turn::Pass)
    }

    /// The game after so many moves that are not passes, or all of a shorter one.
    pub(crate) fn after(mut self, moves: usize) -> Record {
        if self.placements().count() <= moves {
            return self;
        }
        let mut left = moves;
        let kept = self.plies.into_iter().take_while(|ply| {
            let is_kept = left > 0;
            left -= usize::from(is_kept && ply.played != Turn::Pass);
            is_kept
        });
        let kept: Vec<Ply> = kept.collect();
        if self.swap.take_if(|plies| *plies >= kept.len()).is_some() {
            self.tags.players = exchanged(&self.tags.players);
        }
        let dealt = self.dealt.min(kept.len());
        Record {
            tags: self.tags,
            dealt,
            swap: self.swap,
            ..Record::new(self.start, kept, Vec::new())
        }
    }

    /// The names in the order in which the players sat before any swap.
    pub(crate) fn first_players(&self) -> Vec<String> {
        if self.swap.is_some() { exchanged(&self.tags.players) } else { self.tags.players.clone() }
    }

    /// The name that the record gives for a place among the seats that play.
    pub(crate) fn player(&self, index: usize) -> Option<&str> {
        self.tags.players.get(index).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The result that the file states, as it is written.
    pub(crate) fn stated_result(&self) -> Option<String> {
        self.claim.as_ref().map(Claim::to_string)
    }

    /// [`Record::stated_result`], where it says something that the moves do not.
    pub(crate) fn overruling_result(&self) -> Option<String> {
        self.overruling_claim().as_ref().map(Claim::to_string)
    }

    /// Whether the game is over with another result than the file states.
    pub(crate) fn is_misreported(&self) -> bool {
        self.claim.is_some_and(|claim| claim.is_refuted_by(&self.end))
    }

    pub(super) fn overruling_claim(&self) -> Option<Claim> {
        let is_flagged = matches!(self.claim, Some(Claim::Lead(_, Some(_))));
        self.claim.filter(|_| is_flagged || !self.end.is_over() || self.is_misreported())
    }
}

fn exchanged(players: &[String]) -> Vec<String> {
    [1, 0].map(|index| players.get(index).cloned().unwrap_or_default()).into()
}

/// Some programs end a game with a pass for each side.
fn without_passes_after_the_end<'a>(start: &State, moves: &'a [Turn]) -> &'a [Turn] {
    let passes = moves.iter().rev().take_while(|&&last| last == Turn::Pass).count();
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
