//! A witness played out: what the two variants disagree about, in words and on the board.

use std::collections::BTreeSet;

use super::Witness;
use crate::engine::{Piece, Ply, Rules, Seat, Square, State, Turn};
use crate::lab::boards;
use crate::render::Diagram;
use crate::support::text::{counted, listed, printable};

/// Longer lists of squares are cut short.
const MOST_LISTED: usize = 12;

/// What two positions differ in first.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Dispute {
    Size,
    Flips,
    Discs,
    Turn,
    LegalMoves,
    Result,
    Unplayable,
    Score,
}

/// One variant's side of a witness.
pub(in crate::lab) struct Side {
    /// The position before the last move, and that move.
    pub(in crate::lab) last: Option<(State, Ply)>,
    pub(in crate::lab) state: State,
}

/// Both sides of a witness.
pub(in crate::lab) struct Scene {
    pub(in crate::lab) sides: [Side; 2],
    dispute: Dispute,
}

impl Side {
    fn play(rules: &Rules, witness: &Witness) -> Side {
        const LEGAL: &str = "a witness is legal under both variants";
        let mut state = rules.start(Some(&witness.start), witness.seed).expect(LEGAL);
        let last = witness.moves.split_last().map(|(&played, earlier)| {
            state.play_line(earlier).expect(LEGAL);
            (state.clone(), state.play_ply(played).expect(LEGAL))
        });
        Side { last, state }
    }

    fn letter_on(&self, square: Square) -> char {
        self.state.rules().settings().letter(self.state.piece(square))
    }

    fn disc_on(&self, square: Square) -> Option<char> {
        self.state.piece(square).is_disc().then(|| self.letter_on(square))
    }

    fn allows(&self, square: Square) -> bool {
        self.state.turn_flips(Turn::Place(square)).is_ok()
    }

    fn worth_of(&self, square: Square) -> Option<i32> {
        let values = &self.state.rules().settings().score.values;
        self.disc_on(square).map(|_| values.get(&square).copied().unwrap_or(1))
    }

    fn letters(&self, seats: impl IntoIterator<Item = Seat>) -> BTreeSet<char> {
        seats.into_iter().map(|seat| boards::letter(&self.state, seat)).collect()
    }

    fn name(&self, seat: Seat) -> String {
        printable(self.state.rules().seat_name(seat))
    }

    fn size(&self) -> (usize, usize) {
        (self.state.rules().width(), self.state.rules().height())
    }

    fn turn_in_words(&self) -> String {
        let winners: Vec<String> = self.state.winners().iter().map(|&it| self.name(it)).collect();
        match (self.state.to_move(), &winners[..]) {
            (Some(seat), _) if self.state.must_pass() => format!("{} must pass", self.name(seat)),
            (Some(seat), _) => format!("{} is to move", self.name(seat)),
            (None, [winner]) => format!("the game is over: {winner} wins"),
            (None, several) => format!("the game is over: {} draw", listed(several, "and")),
        }
    }

    fn score_in_words(&self) -> String {
        let score = |&seat: &Seat| format!("{} {}", self.name(seat), self.state.score(seat));
        format!("the score is {}", listed(self.state.rules().seats().iter().map(score), "and"))
    }

    /// Such as "has B on d4 and e5, and nothing on c3", for some squares.
    fn contents_in_words(&self, squares: &[Square]) -> String {
        let letters: BTreeSet<char> = squares.iter().map(|&at| self.letter_on(at)).collect();
        let clause = |letter: char| {
            let holding = some(squares.iter().copied().filter(|&at| self.letter_on(at) == letter));
            match letter {
                '.' => format!("nothing on {holding}"),
                Piece::UNPLAYABLE => format!("{holding} unplayable"),
                disc => format!("{disc} on {holding}"),
            }
        };
        letters.into_iter().map(clause).collect::<Vec<String>>().join("; ")
    }

    fn flips_in_words(&self, ply: &Ply) -> String {
        let (faded, taken): (Vec<Square>, Vec<Square>) =
            ply.flipped.iter().partition(|&&at| self.state.piece(at) == Piece::Neutral);
        let effect = match (taken.is_empty(), faded.is_empty()) {
            (true, true) => "flips nothing".to_owned(),
            (false, true) => format!("flips {}", some(taken)),
            (true, false) => format!("turns {} neutral", some(faded)),
            (false, false) => format!("flips {}, and turns {} neutral", some(taken), some(faded)),
        };
        format!("{}'s {} {effect}", self.name(ply.seat), ply.played)
    }

    fn moves_in_words(&self, disputed: &[Square]) -> String {
        let (allowed, refused): (Vec<Square>, Vec<Square>) =
            disputed.iter().partition(|&&at| self.allows(at));
        let mover = self.state.to_move().map(|seat| self.name(seat)).unwrap_or_default();
        match (allowed.is_empty(), self.state.must_pass()) {
            (_, true) => self.turn_in_words(),
            (true, _) => format!("{mover} may not play {}", some(refused).replace(" and ", " or ")),
            (false, _) => format!("{mover} may play {}", some(allowed)),
        }
    }
}

impl Scene {
    pub(in crate::lab) fn of(variants: [&Rules; 2], witness: &Witness) -> Scene {
        let sides = variants.map(|rules| Side::play(rules, witness));
        let mut scene = Scene { sides, dispute: Dispute::Score };
        scene.dispute = scene.find_dispute();
        scene
    }

    fn differ_in<T: PartialEq>(&self, aspect: impl Fn(&Side) -> T) -> bool {
        aspect(&self.sides[0]) != aspect(&self.sides[1])
    }

    fn squares_differing_in<T: PartialEq>(&self, aspect: fn(&Side, Square) -> T) -> Vec<Square> {
        let squares = self.sides[0].state.rules().settings().board.squares();
        squares.filter(|&at| self.differ_in(|side| aspect(side, at))).collect()
    }

    fn find_dispute(&self) -> Dispute {
        if self.differ_in(Side::size) {
            Dispute::Size
        } else if !self.squares_differing_in(Side::disc_on).is_empty() {
            if self.sides[0].last.is_some() { Dispute::Flips } else { Dispute::Discs }
        } else if self.differ_in(|side| side.letters(side.state.to_move())) {
            Dispute::Turn
        } else if self.differ_in(|side| side.state.legal_turns()) {
            Dispute::LegalMoves
        } else if self.differ_in(|side| side.letters(side.state.winners())) {
            Dispute::Result
        } else if self.differ_in(|side| side.state.rows()) {
            Dispute::Unplayable
        } else {
            Dispute::Score
        }
    }

    /// What completes "they disagree about".
    pub(in crate::lab) fn subject(&self) -> &'static str {
        match self.dispute {
            Dispute::Size => "the size of the board",
            Dispute::Flips => "the flips",
            Dispute::Discs => "the discs",
            Dispute::Turn if self.differ_in(|side| side.state.is_over()) => "whether play goes on",
            Dispute::Turn => "whose turn it is",
            Dispute::LegalMoves => "the legal moves",
            Dispute::Result => "the result",
            Dispute::Unplayable => "which squares are playable",
            Dispute::Score => "the score",
        }
    }

    pub(super) fn is_only_about_the_result(&self) -> bool {
        self.dispute == Dispute::Result && self.disputed().is_empty()
    }

    /// The squares that the disagreement is about.
    pub(in crate::lab) fn disputed(&self) -> Vec<Square> {
        match self.dispute {
            Dispute::Size | Dispute::Turn => Vec::new(),
            Dispute::Flips => self.squares_differing_in(Side::disc_on),
            Dispute::Discs | Dispute::Unplayable => self.squares_differing_in(Side::letter_on),
            Dispute::LegalMoves => self.squares_differing_in(Side::allows),
            Dispute::Result | Dispute::Score => self.squares_differing_in(Side::worth_of),
        }
    }

    /// What one side says happens, with no capital and no full stop of its own.
    pub(in crate::lab) fn claim(&self, side: &Side) -> String {
        match (self.dispute, &side.last) {
            (Dispute::Size, _) => format!("the board is {}x{}", side.size().0, side.size().1),
            (Dispute::Flips, Some((_, ply))) => side.flips_in_words(ply),
            (Dispute::Flips | Dispute::Discs | Dispute::Unplayable, _) => {
                side.contents_in_words(&self.disputed())
            }
            (Dispute::Turn | Dispute::Result, _) => side.turn_in_words(),
            (Dispute::LegalMoves, _) => side.moves_in_words(&self.disputed()),
            (Dispute::Score, _) => side.score_in_words(),
        }
    }

    /// One side's board, with the last move in `[ ]` and the disputed squares in `( )`.
    pub(in crate::lab) fn diagram(&self, side: &Side) -> Diagram {
        let board = match self.dispute {
            Dispute::Flips => Diagram::of(&side.state),
            _ => boards::with_legal_moves(&side.state),
        };
        let played = side.last.as_ref().map_or(Turn::Pass, |(_, ply)| ply.played);
        board.last_move(played).changed(self.disputed())
    }
}

fn some(squares: impl IntoIterator<Item = Square>) -> String {
    let mut names: Vec<String> = squares.into_iter().map(|at| at.to_string()).collect();
    if names.len() > MOST_LISTED + 1 {
        let rest = names.split_off(MOST_LISTED).len() as u64;
        names.push(counted(rest, "other square"));
    }
    listed(names, "and")
}
