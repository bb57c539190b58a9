//! A witness played out: what the two variants disagree about, in words and on the board.

use std::collections::BTreeSet;

use super::Witness;
use crate::engine::{Cause, IllegalMove, Move, Piece, Ply, Rules, Seat, Square, State};
use crate::lab::boards;
use crate::render::Diagram;
use crate::support::text::{counted, grouped, listed, printable};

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
    Marks,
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

    fn legal_moves(&self) -> BTreeSet<Move> {
        self.state.board_moves().into_iter().filter(|&legal| legal != Move::Pass).collect()
    }

    fn marks_on(&self, square: Square) -> Vec<bool> {
        self.state.marks().map(|(_, squares)| squares.contains(&square)).collect()
    }

    fn marks_in_words(&self) -> String {
        let mark = |(name, squares): (&str, Vec<Square>)| match squares.is_empty() {
            true => format!("\"{name}\" is nowhere"),
            false => format!("\"{name}\" is on {}", some(squares)),
        };
        self.state.marks().map(mark).collect::<Vec<String>>().join("; ")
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
        let winners = listed(self.state.winners().iter().map(|&it| self.name(it)), "and");
        let verb = match self.state.winners().len() {
            _ if self.state.is_draw() => "draw",
            1 => "wins",
            _ => "win as a team",
        };
        let why = self.cause_in_words().map(|cause| format!("{cause}, so ")).unwrap_or_default();
        match self.state.to_move() {
            Some(seat) if self.state.must_pass() => format!("{} must pass", self.name(seat)),
            Some(seat) => format!("{} is to move", self.name(seat)),
            None => format!("{why}the game is over: {winners} {verb}"),
        }
    }

    /// The goal or the limit that has ended the game.
    fn cause_in_words(&self) -> Option<String> {
        let end = self.state.outcome()?;
        let (seat, (quiet, turns)) = (end.seat?, self.state.clock().unwrap_or_default());
        let (name, win) = (self.name(seat), self.state.rules().settings().of(seat).win);
        Some(match end.cause {
            Cause::Line => format!("{name} has a row of {}", win.line?),
            Cause::LosingLine => format!("{name} has a losing row of {}", win.losing_line?),
            Cause::Captures => {
                format!("{name} has taken {}", counted(self.state.captures(seat)? as u64, "disc"))
            }
            Cause::Hold => format!("{name} holds {}", some(self.state.deciding_squares())),
            Cause::WipeOut => format!("{name} has left no other side a disc"),
            Cause::QuietLimit => {
                format!("no disc was placed for {}", counted(quiet as u64, "turn"))
            }
            Cause::TurnLimit => format!("this is turn {}", grouped(turns as u64)),
            Cause::RuleWin | Cause::RuleLose | Cause::RuleEnd => {
                format!("rule {} holds", self.state.ending_rule()? + 1)
            }
            Cause::Stuck | Cause::Conceded => return None,
        })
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
        let removes = taken.iter().any(|&at| self.state.piece(at) == Piece::Empty);
        let effect = match (taken.is_empty(), faded.is_empty()) {
            _ if removes => format!("removes {}", some(taken)),
            (true, true) => "flips nothing".to_owned(),
            (false, true) => format!("flips {}", some(taken)),
            (true, false) => format!("turns {} neutral", some(faded)),
            (false, false) => format!("flips {}, and turns {} neutral", some(taken), some(faded)),
        };
        format!("{}'s {} {effect}", self.name(ply.seat), ply.played)
    }

    fn moves_in_words(&self, disputed: &[Move]) -> String {
        let legal = self.legal_moves();
        let (allowed, refused): (Vec<Move>, Vec<Move>) =
            disputed.iter().partition(|it| legal.contains(it));
        let mover = self.state.to_move().map(|seat| self.name(seat)).unwrap_or_default();
        let noun = if disputed.iter().any(|it| it.origin().is_some()) { "move" } else { "square" };
        let why = self.why_refused(&refused).unwrap_or_default();
        match (allowed.is_empty(), self.state.must_pass()) {
            (_, true) => self.turn_in_words() + &why,
            (true, _) => {
                let refused = some_of(refused, noun).replace(" and ", " or ");
                format!("{mover} may not play {refused}{why}")
            }
            (false, _) => format!("{mover} may play {}", some_of(allowed, noun)),
        }
    }

    /// Why the first of these moves is illegal, unless that is for one of Othello's own reasons.
    fn why_refused(&self, refused: &[Move]) -> Option<String> {
        let &first = refused.first()?;
        let why = match self.state.flips(first).err()? {
            IllegalMove::Unsupported => "has an empty square below it",
            IllegalMove::AwayFromOwn => "touches no disc of its own",
            IllegalMove::AwayFromRival => "touches no rival's disc",
            IllegalMove::NextToOwn => "touches a disc of its own",
            IllegalMove::NextToRival => "touches a rival's disc",
            IllegalMove::DiscsStay => return Some(" (its discs do not move)".to_owned()),
            IllegalMove::Locked => "lifts a locked disc",
            IllegalMove::OutOfReach => "is out of reach",
            IllegalMove::OutsideOnly => "is not among the squares of `only`",
            IllegalMove::Forbidden { rule } => {
                return Some(format!(" (rule {} forbids {first})", rule + 1));
            }
            _ => return None,
        };
        Some(format!(" ({first} {why})"))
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
            let is_flips = |side: &Side| {
                side.last.as_ref().is_some_and(|(_, ply)| {
                    ply.changed_by_rules(side.state.rules()).next().is_none()
                })
            };
            if self.sides.iter().all(is_flips) { Dispute::Flips } else { Dispute::Discs }
        } else if self.differ_in(|side| side.letters(side.state.to_move())) {
            Dispute::Turn
        } else if self.differ_in(|side| side.state.board_moves()) {
            Dispute::LegalMoves
        } else if self.differ_in(|side| (side.letters(side.state.winners()), side.state.is_draw()))
        {
            Dispute::Result
        } else if self.differ_in(|side| side.state.rows()) {
            Dispute::Unplayable
        } else if !self.differ_in(Side::score_in_words) && self.differ_in(Side::marks_in_words) {
            Dispute::Marks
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
            Dispute::Marks => "the marks",
        }
    }

    pub(super) fn is_only_about_the_result(&self) -> bool {
        self.dispute == Dispute::Result && self.disputed().is_empty()
    }

    /// Whether [`Scene::disputed`] is the row or the squares that end the game on one side.
    pub(super) fn marks_a_goal(&self) -> bool {
        matches!(self.dispute, Dispute::Turn | Dispute::Result)
            && !self.deciding_squares().is_empty()
    }

    fn deciding_squares(&self) -> BTreeSet<Square> {
        self.sides.iter().flat_map(|side| side.state.deciding_squares()).collect()
    }

    /// The moves that are legal on one side alone.
    fn disputed_moves(&self) -> Vec<Move> {
        (&self.sides[0].legal_moves() ^ &self.sides[1].legal_moves()).into_iter().collect()
    }

    /// The squares that the disagreement is about.
    pub(in crate::lab) fn disputed(&self) -> Vec<Square> {
        match self.dispute {
            _ if self.marks_a_goal() => self.deciding_squares().into_iter().collect(),
            Dispute::Size | Dispute::Turn => Vec::new(),
            Dispute::Flips => self.squares_differing_in(Side::disc_on),
            Dispute::Discs | Dispute::Unplayable => self.squares_differing_in(Side::letter_on),
            Dispute::LegalMoves => self
                .disputed_moves()
                .into_iter()
                .filter_map(Move::square)
                .collect::<BTreeSet<Square>>()
                .into_iter()
                .collect(),
            Dispute::Marks => self.squares_differing_in(Side::marks_on),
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
            (Dispute::LegalMoves, _) => side.moves_in_words(&self.disputed_moves()),
            (Dispute::Marks, _) => side.marks_in_words(),
            (Dispute::Score, _) => side.score_in_words(),
        }
    }

    /// One side's board, with the last move in `[ ]` and the disputed squares in `( )`.
    pub(in crate::lab) fn diagram(&self, side: &Side) -> Diagram {
        let board = match self.dispute {
            Dispute::Flips => Diagram::of(&side.state),
            _ => boards::with_legal_moves(&side.state),
        };
        let played = side.last.as_ref().map_or(Move::Pass, |(_, ply)| ply.played);
        if self.marks_a_goal() {
            return board.changed(side.state.deciding_squares()).last_move(played);
        }
        board.last_move(played).changed(self.disputed())
    }
}

fn some(squares: impl IntoIterator<Item = Square>) -> String {
    some_of(squares, "square")
}

fn some_of(items: impl IntoIterator<Item = impl ToString>, noun: &str) -> String {
    let mut names: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if names.len() > MOST_LISTED + 1 {
        let rest = names.split_off(MOST_LISTED).len() as u64;
        names.push(counted(rest, &format!("other {noun}")));
    }
    listed(names, "and")
}
