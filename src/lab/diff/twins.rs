//! One game played under two sets of rules at once.

use crate::engine::{Bits, Logic, Move, Outcome, Rules, Seat, Spot, State};

/// Which differences count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    /// All that `show` prints.
    Anything,
    /// Discs, turns, legal moves and winners: not scores, nor which free squares are unplayable.
    Play,
}

/// Two variants with boards of one size. Seats are matched by their disc letters.
pub(super) struct Twins<const N: usize> {
    pub(super) old: Logic<N>,
    new: Logic<N>,
    /// By old seat: the new seat with its letter.
    counterparts: Vec<Option<Seat>>,
    have_the_same_players: bool,
    /// With the same squares empty, a disc can land on the same ones.
    travel_alike: bool,
    have_the_same_marks: bool,
    pub(super) focus: Focus,
}

/// The position that the same moves reach under each variant.
#[derive(Clone, Copy)]
pub(super) struct Pair<const N: usize> {
    pub(super) old: Spot<N>,
    pub(super) new: Spot<N>,
}

impl<const N: usize> Twins<N> {
    pub(super) fn new(old: &Rules, new: &Rules) -> Self {
        let new_seats = &new.settings().seats;
        let counterpart =
            |disc: char| new_seats.iter().position(|seat| seat.disc == disc).map(Seat::new);
        let counterparts: Vec<Option<Seat>> =
            old.settings().seats.iter().map(|seat| counterpart(seat.disc)).collect();
        let still_plays = |seat: &Seat| {
            counterparts[seat.index()].is_some_and(|counterpart| new.seats().contains(&counterpart))
        };
        let [one, other] = [old.settings(), new.settings()];
        let moves_alike = |&seat: &Seat| {
            counterparts[seat.index()]
                .is_some_and(|counterpart| one.of(seat).movement == other.of(counterpart).movement)
        };
        Twins {
            have_the_same_marks: one.marks.keys().eq(other.marks.keys()),
            travel_alike: one.board == other.board
                && one.rules.is_empty()
                && other.rules.is_empty()
                && old.seats().iter().all(moves_alike),
            old: Logic::new(old.settings()),
            new: Logic::new(new.settings()),
            have_the_same_players: old.seats().len() == new.seats().len()
                && old.seats().iter().all(still_plays),
            counterparts,
            focus: Focus::Anything,
        }
    }

    pub(super) fn enter(&self, old: &State, new: &State) -> Pair<N> {
        Pair { old: self.old.spot(old.to_node()), new: self.new.spot(new.to_node()) }
    }

    /// The pair must agree, so that the move is legal under both.
    pub(super) fn after(&self, pair: &Pair<N>, legal: Move) -> Pair<N> {
        Pair { old: self.old.after(&pair.old, legal), new: self.new.after(&pair.new, legal) }
    }

    /// Plays from `root` what `choose` says, for at most `limit` moves, and returns whether the
    /// variants came to disagree. `line` is left holding the moves.
    pub(super) fn splits(
        &self,
        root: &Pair<N>,
        limit: usize,
        line: &mut Vec<Move>,
        mut choose: impl FnMut(&Spot<N>) -> Move,
    ) -> bool {
        line.clear();
        let mut pair = *root;
        while line.len() < limit && !pair.old.is_over {
            let played = choose(&pair.old);
            line.push(played);
            pair = self.after(&pair, played);
            if !self.agrees(&pair) {
                return true;
            }
        }
        false
    }

    pub(super) fn agrees(&self, pair: &Pair<N>) -> bool {
        self.plays_alike(pair) && (self.focus == Focus::Play || self.looks_alike(pair))
    }

    pub(super) fn plays_alike(&self, Pair { old, new }: &Pair<N>) -> bool {
        let holds_the_same = |(&discs, counterpart): (&Bits<N>, &Option<Seat>)| {
            discs == counterpart.map_or(Bits::EMPTY, |counterpart| new.node.of(counterpart))
        };
        let goes_on_alike = || match (self.old.result(old), self.new.result(new)) {
            (Some(old), Some(new)) => self.has_the_same_winners(old, new),
            (None, None) => {
                let mover = self.old.mover(&old.node);
                self.counterparts[mover.index()] == Some(self.new.mover(&new.node))
            }
            _ => false,
        };
        old.placements == new.placements
            && old.node.occupied() == new.node.occupied()
            && old.node.neutral() == new.node.neutral()
            && old.node.discs.iter().zip(&self.counterparts).all(holds_the_same)
            && goes_on_alike()
            && self.lands_alike(old, new)
    }

    /// A spot's placements say which discs can move, but not where to.
    fn lands_alike(&self, old: &Spot<N>, new: &Spot<N>) -> bool {
        !self.old.moves_discs
            || self.travel_alike && old.node.empty == new.node.empty
            || self.old.board_moves(old).eq(self.new.board_moves(new))
    }

    fn has_the_same_winners(&self, old: Outcome, new: Outcome) -> bool {
        let still_wins = |seat: Seat| {
            self.counterparts[seat.index()].is_some_and(|counterpart| new.wins[counterpart.index()])
        };
        old.is_draw == new.is_draw
            && old.winners().count() == new.winners().count()
            && old.winners().all(still_wins)
    }

    fn looks_alike(&self, Pair { old, new }: &Pair<N>) -> bool {
        let scores = |logic: &Logic<N>, spot: &Spot<N>| {
            logic.result(spot).map_or_else(|| logic.scores(&spot.node), |end| end.scores)
        };
        let (old_scores, new_scores) = (scores(&self.old, old), scores(&self.new, new));
        let scores_the_same = |seat: &Seat| {
            let counterpart = self.counterparts[seat.index()];
            counterpart.is_some_and(|counterpart| {
                old_scores[seat.index()] == new_scores[counterpart.index()]
            })
        };
        self.have_the_same_players
            && old.node.unplayable == new.node.unplayable
            && (!self.have_the_same_marks || old.node.marks == new.node.marks)
            && self.old.playing.iter().all(scores_the_same)
    }
}
