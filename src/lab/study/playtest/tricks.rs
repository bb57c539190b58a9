//! Ways to play that take no thought. A game that one of them wins is not worth thinking about.

use super::{Example, Flaw};
use crate::engine::{Cause, Dice, Move, Rules, Seat, Square, State, Wrap};
use crate::lab::arena::{Arena, Competitor, Contestant, PlayedGame, Results, seed_of_game};
use crate::lab::cost::Pace;
use crate::lab::study::Options;
use crate::lab::study::finding::Finding;
use crate::lab::study::subject::Subject;
use crate::search::Bot;
use crate::support::stop::Stop;
use crate::support::text::listed;

/// The levels that a trick meets, and how often. It must win every game, so most are out after one.
/// The erratic level 2 is there because a trick may merely fit the habits of the steady ones.
const GAUNTLET: [(u8, u64); 5] = [(4, 8), (2, 4), (5, 4), (6, 2), (7, 2)];
/// The levels above this one are met only if there is time.
const LEAST_LEVEL_TO_BEAT: u8 = 5;

#[derive(Clone, Default)]
pub(super) enum Tricks {
    /// Or not all, for want of time.
    #[default]
    Untried,
    Failed,
    Won(Win),
}

#[derive(Clone)]
pub(super) struct Win {
    trick: Trick,
    who: Competitor,
    games: u64,
    /// The highest that it met.
    level: u8,
    example: Example,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trick {
    Random,
    /// Once ahead, it moves discs about until a limit ends the game.
    Stall,
    Grab,
    Copy(Image),
}

/// Where a copied move goes. Whether the rules have that symmetry is left for the games to show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Image {
    HalfTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    OtherDiagonal,
    HalfWayAcross,
    HalfWayDown,
}

impl Tricks {
    pub(super) fn of(
        subject: &Subject,
        pace: Pace,
        seconds: f64,
        seed: u64,
        stop: &Stop,
    ) -> Tricks {
        if subject.openings.is_some() {
            return Tricks::Untried;
        }
        let mut gauntlet = Gauntlet { subject, pace, seconds, seed, stop };
        for trick in Trick::all(&subject.rules) {
            for player in 0..subject.rules.sides().len() {
                match gauntlet.run(trick, player) {
                    Tricks::Failed => {}
                    settled => return settled,
                }
            }
        }
        Tricks::Failed
    }

    pub(super) fn winner(&self) -> Option<Competitor> {
        if let Tricks::Won(win) = self { Some(win.who) } else { None }
    }

    pub(super) fn flaw(&self, subject: &Subject) -> Option<Flaw> {
        let Tricks::Won(win) = self else { return None };
        let cure = match win.trick {
            Trick::Copy(_) => {
                "spoil the symmetry, with an unplayable square or a disc off the centre"
            }
            Trick::Stall => {
                "make a game that reaches its limit a draw, or make discs easier to catch"
            }
            Trick::Random | Trick::Grab => "take away that seat's head start",
        };
        let example = Some(win.example.clone());
        Some(Flaw { words: win.in_words(subject), cure, winner: Some(win.who), example })
    }

    pub(super) fn finding(&self, subject: &Subject) -> Option<Finding> {
        match self {
            Tricks::Untried => None,
            Tricks::Failed => {
                let mut tried =
                    Vec::from_iter(Trick::all(&subject.rules).into_iter().map(Trick::name));
                tried.dedup();
                let tried = listed(&tried[1..], "and");
                Some(Finding::new("none works", format!("The computer stood up to {tried}.")))
            }
            Tricks::Won(win @ Win { games, level, .. }) => Some(Finding::new(
                win.in_words(subject),
                format!("That won all {games} games against the computer, up to level {level}."),
            )),
        }
    }
}

impl Win {
    fn in_words(&self, subject: &Subject) -> String {
        let begins = subject.first_seat_of(self.who) == subject.first_position().due();
        let how = match self.trick {
            Trick::Random => "even by moving at random".to_owned(),
            Trick::Stall => "by getting ahead and then stalling to the limit".to_owned(),
            Trick::Grab => "by always grabbing what scores best at once".to_owned(),
            Trick::Copy(image) if begins => {
                format!("by taking the centre and then copying each move {}", image.words())
            }
            Trick::Copy(image) => format!("by copying each move {}", image.words()),
        };
        format!("{} wins {how}", subject.name_of(self.who))
    }
}

struct Gauntlet<'a> {
    subject: &'a Subject,
    pace: Pace,
    /// Those that are left.
    seconds: f64,
    seed: u64,
    stop: &'a Stop,
}

impl Gauntlet<'_> {
    /// One player uses the trick, and the computer has every other side.
    fn run(&mut self, trick: Trick, player: usize) -> Tricks {
        let (subject, rules) = (self.subject, &self.subject.rules);
        let who = Competitor::judged(rules)[player];
        let levels = GAUNTLET.into_iter().flat_map(|(level, games)| (0..games).map(move |_| level));
        let mut win: Option<Win> = None;
        for (level, number) in levels.zip(0..) {
            // The computer makes only some of the moves.
            self.seconds -= self.pace.seconds_a_game(level.max(4)) / 2.0;
            let game = (self.seconds >= 0.0).then(|| self.game(trick, player, level, number));
            let Some(game) = game.flatten() else {
                let is_enough = level > LEAST_LEVEL_TO_BEAT;
                return win.filter(|_| is_enough).map_or(Tricks::Untried, Tricks::Won);
            };
            let has_worked = game.outcome.is_some_and(|end| {
                let is_genuine = match trick {
                    Trick::Stall => {
                        level < 4 || matches!(end.cause, Cause::QuietLimit | Cause::TurnLimit)
                    }
                    Trick::Copy(image) => image.runs_through(&game),
                    Trick::Random | Trick::Grab => true,
                };
                is_genuine && Results::of(rules, end, game.lineup).wins(rules, who) == 1
            });
            if !has_worked {
                return Tricks::Failed;
            }
            let example = Example::of(subject, seed_of_game(self.seed, number), &game.all_moves());
            win = Some(Win { trick, who, games: number + 1, level, example });
        }
        win.map_or(Tricks::Untried, Tricks::Won)
    }

    fn game(&self, trick: Trick, player: usize, level: u8, number: u64) -> Option<PlayedGame> {
        let (subject, seed) = (self.subject, seed_of_game(self.seed, number));
        let script = |state: &State, earlier: &[Move]| {
            trick.choose(state, earlier, &mut Dice::for_job(!seed, earlier.len() as u64))
        };
        let computer = Contestant::Bot(Bot::level(level), &subject.searcher);
        let mut contestants = vec![computer; subject.rules.sides().len()];
        contestants[player] = Contestant::Script(&script);
        let usual =
            subject.arena(&[Bot::Random], Options { seed: self.seed, ..Options::default() });
        Arena { contestants, ..usual }.game(number, self.stop)
    }
}

impl Trick {
    /// Each comes before those that would do as well only because of it.
    fn all(rules: &Rules) -> Vec<Trick> {
        let (is_square, wrap) = (rules.width() == rules.height(), rules.settings().board.wrap);
        let images = [
            (Image::HalfTurn, true),
            (Image::LeftRight, true),
            (Image::TopBottom, true),
            (Image::Diagonal, is_square),
            (Image::OtherDiagonal, is_square),
            (Image::HalfWayAcross, matches!(wrap, Wrap::Horizontal | Wrap::Both)),
            (Image::HalfWayDown, matches!(wrap, Wrap::Vertical | Wrap::Both)),
        ];
        let images = images.into_iter().filter(|it| it.1 && rules.sides().len() == 2);
        let mut all = vec![Trick::Random];
        all.extend(rules.logic().moves_discs.then_some(Trick::Stall));
        all.extend([Trick::Grab].into_iter().chain(images.map(|it| Trick::Copy(it.0))));
        all
    }

    fn name(self) -> &'static str {
        match self {
            Trick::Random => "random moves",
            Trick::Stall => "stalling",
            Trick::Grab => "grabbing",
            Trick::Copy(_) => "copying",
        }
    }

    fn choose(self, state: &State, earlier: &[Move], dice: &mut Dice) -> Move {
        let legal = state.board_moves();
        let chosen = match self {
            Trick::Random => dice.pick(&legal),
            Trick::Grab => None,
            Trick::Stall => {
                let shifts =
                    Vec::from_iter(legal.iter().copied().filter(|it| it.origin().is_some()));
                greediest(state, &shifts, dice).filter(|_| lead(state, state.due()) > 0)
            }
            Trick::Copy(image) => image.copy(state, &legal, earlier),
        };
        chosen.or_else(|| greediest(state, &legal, dice)).unwrap_or(Move::Pass)
    }
}

/// Any of the moves that win at once, or else of those that lead by most and do not lose at once.
fn greediest(state: &State, moves: &[Move], dice: &mut Dice) -> Option<Move> {
    let worth = |&played: &Move| {
        let next = state.then(played);
        let result = match next.winners().contains(&state.due()) {
            _ if !next.is_over() || next.is_draw() => 0,
            true => 1,
            false => -1,
        };
        ((result, lead(&next, state.due())), played)
    };
    let valued: Vec<((i32, i32), Move)> = moves.iter().map(worth).collect();
    let best = valued.iter().map(|it| it.0).max()?;
    dice.pick(&Vec::from_iter(valued.iter().filter(|it| it.0 == best).map(|it| it.1)))
}

/// In halves: a seat's side against all the others.
fn lead(state: &State, seat: Seat) -> i32 {
    let rules = state.rules();
    let sign = |other: Seat| if rules.are_allies(seat, other) { 1 } else { -1 };
    let scores = rules.seats().iter().map(|&it| sign(it) * state.score(it).halves());
    rules.logic().sign() * scores.sum::<i32>()
}

impl Image {
    fn of(self, square: Square, rules: &Rules) -> Square {
        let (width, height) = (rules.width(), rules.height());
        let (column, row) = (square.column(), square.row());
        let (column, row) = match self {
            Image::HalfTurn => (width - 1 - column, height - 1 - row),
            Image::LeftRight => (width - 1 - column, row),
            Image::TopBottom => (column, height - 1 - row),
            Image::Diagonal => (row, column),
            Image::OtherDiagonal => (height - 1 - row, width - 1 - column),
            Image::HalfWayAcross => ((column + width / 2) % width, row),
            Image::HalfWayDown => (column, (row + height / 2) % height),
        };
        Square::new(column, row).expect("an image keeps to the board")
    }

    /// The image of a move of the last round, or else the most central move that is its own image.
    /// If the rival has begun with such a move, it takes the rival's seat where it may.
    fn copy(self, state: &State, legal: &[Move], earlier: &[Move]) -> Option<Move> {
        let rules = state.rules();
        let image = |played: &Move| played.map(|square| self.of(square, rules));
        if state.can_swap() && earlier.last().is_some_and(|last| image(last) == *last) {
            return Some(Move::Swap);
        }
        let off_centre = |played: &Move| {
            let at = played.square()?;
            let across = (2 * at.column() + 1).abs_diff(rules.width());
            Some(across + (2 * at.row() + 1).abs_diff(rules.height()))
        };
        let central = || legal.iter().copied().filter(|it| image(it) == *it).min_by_key(off_centre);
        let recent = earlier.iter().rev().take(rules.settings().turn.order.len());
        recent.map(image).find(|it| legal.contains(it)).or_else(central)
    }

    /// Whether nearly all of one side's moves were copies, and not what it fell back on.
    fn runs_through(self, game: &PlayedGame) -> bool {
        let rules = game.last.rules();
        let is_copy = |&(at, played): &(usize, &Move)| {
            let mut recent = game.moves[..at].iter().rev().take(rules.settings().turn.order.len());
            recent.any(|earlier| earlier.map(|square| self.of(square, rules)) == *played)
        };
        let copies = game.moves.iter().enumerate().filter(is_copy).count();
        5 * copies >= 4 * (game.moves.len().saturating_sub(1) / 2)
    }

    fn words(self) -> &'static str {
        match self {
            Image::HalfTurn => "through the centre",
            Image::LeftRight => "from left to right",
            Image::TopBottom => "from top to bottom",
            Image::Diagonal => "across the diagonal through a1",
            Image::OtherDiagonal => "across the diagonal from top right to bottom left",
            Image::HalfWayAcross => "half way round to the right",
            Image::HalfWayDown => "half way round downwards",
        }
    }
}
