//! One game's turns as they are written, and the `swap` among them, which is no turn.

use std::fmt;

use super::movetext::{Scanner, Token};
use crate::engine::{NotationError, State, SwapOffer, Turn};

/// How the exchange of seats is written.
pub(crate) const SWAP: &str = "swap";

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct MoveList {
    /// Forced passes may be left out, and a moved disc may be two squares.
    pub(crate) turns: Vec<Turn>,
    /// For each `swap`, how many of `turns` are before it.
    swaps: Vec<usize>,
}

/// Why a `swap` cannot stand where it does.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum SwapError {
    #[error("swap is illegal: these rules have no `turn.swap`")]
    NoRule,
    #[error("swap is illegal there: it is offered once, at the first change of seat")]
    Misplaced,
}

impl MoveList {
    /// Legal turns, with a swap after so many of them.
    pub(crate) fn new(turns: Vec<Turn>, swap: Option<usize>) -> MoveList {
        MoveList { turns, swaps: swap.into_iter().collect() }
    }

    /// Reads what was typed or pasted: numbers, comments and a result may be among the moves.
    pub(crate) fn read(text: &str) -> Result<MoveList, NotationError> {
        let refusal = match Turn::parse_list(text) {
            Ok(turns) => return Ok(MoveList::new(turns, None)),
            Err(refusal) => refusal,
        };
        let (mut scanner, mut list) = (Scanner::default(), MoveList::default());
        // A number that numbers nothing may be a mistyped square.
        let mut has_loose_number = false;
        for token in text.lines().flat_map(|line| scanner.scan(line, 1)) {
            match token {
                Token::Number(_) => has_loose_number = true,
                Token::Turn(_) | Token::Swap => {
                    has_loose_number = false;
                    list.add(&token);
                }
                Token::Unknown(word) => return Err(word.error),
                Token::End(_) | Token::Break => {}
            }
        }
        if list.is_empty() || has_loose_number || scanner.is_open() {
            Err(refusal)
        } else {
            Ok(list)
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.swaps.is_empty()
    }

    /// Takes a turn or a swap, and no other token.
    pub(super) fn add(&mut self, token: &Token) {
        match *token {
            Token::Turn(played) => self.turns.push(played),
            Token::Swap => self.add_swap(),
            _ => {}
        }
    }

    pub(crate) fn add_swap(&mut self) {
        self.swaps.push(self.turns.len());
    }

    pub(crate) fn append(&mut self, later: MoveList) {
        self.swaps.extend(later.swaps.iter().map(|at| at + self.turns.len()));
        self.turns.extend(later.turns);
    }

    /// Checks any swap in a game from `first` whose first `dealt` plies are an opening, and says how
    /// many plies are before it. The forced passes that it waits for are put in. An illegal turn is
    /// left for whoever plays the turns.
    pub(crate) fn settle_swap(
        &mut self,
        first: &State,
        dealt: usize,
    ) -> Result<Option<usize>, SwapError> {
        let mut offer = SwapOffer::at_start(first.rules());
        let at = match self.swaps[..] {
            [] => return Ok(None),
            _ if offer == SwapOffer::None => return Err(SwapError::NoRule),
            [at] if at <= self.turns.len() => at,
            _ => return Err(SwapError::Misplaced),
        };
        let (mut state, mut plies) = (first.clone(), 0);
        let before = state.follow(&self.turns[..at], |ply, next| {
            offer = if plies < dealt { offer } else { offer.after(ply.seat, next) };
            plies += 1;
        });
        if before.is_err() {
            let splits_a_move = first.clone().play_line(&self.turns).is_ok();
            return if splits_a_move { Err(SwapError::Misplaced) } else { Ok(None) };
        }
        while offer == SwapOffer::Coming && plies >= dealt && state.must_pass() {
            let mover = state.due();
            state.play_legal(Turn::Pass);
            (offer, plies) = (offer.after(mover, &state), plies + 1);
            self.turns.insert(at, Turn::Pass);
            self.swaps[0] += 1;
        }
        if offer == SwapOffer::Open { Ok(Some(plies)) } else { Err(SwapError::Misplaced) }
    }

    /// Each turn and swap as it is written.
    pub(crate) fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = self.turns.iter().map(Turn::to_string).collect();
        self.swaps.iter().rev().for_each(|&at| words.insert(at, SWAP.to_owned()));
        words
    }

    /// [`MoveList::words`] in a game from `first`, where a moved disc's two squares are one word.
    pub(crate) fn words_from(&self, first: &State) -> Vec<String> {
        let (mut state, mut rest, mut joined) =
            (first.clone(), &self.turns[..], MoveList::default());
        let mut swaps = self.swaps.iter().peekable();
        loop {
            while swaps.next_if(|&&at| at <= self.turns.len() - rest.len()).is_some() {
                joined.add_swap();
            }
            while state.must_pass() && rest.first().is_some_and(|&next| next != Turn::Pass) {
                state.play_legal(Turn::Pass);
            }
            let Some((turn, later)) = state.first_of(rest) else { return joined.words() };
            // An illegal turn is left for whoever plays the words.
            let _ = state.play_turn(turn);
            joined.turns.push(turn);
            rest = later;
        }
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join(" "))
    }
}
