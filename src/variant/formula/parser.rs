//! A formula's grammar and kinds. It descends once for each bracket, of which there are few.

use std::ops::{Range, RangeInclusive};

use super::tokens::Token;
use super::vocabulary::{FUNCTIONS, Function, direction_names, directions};
use super::{Failure, kind_in_words, mistake};
use crate::engine::{BoardRules, Direction, GridKind, Kind, LARGEST_NUMBER, Op, Square, Ways};
use crate::support::text::{grouped, listed};
use crate::variant::suggest::{choice_hint, is_like_a_square, ticked};

const MOST_DEPTH: usize = 32;
const IF_EXAMPLE: &str = "if(turns < 10, centre, board)";

/// A formula whose definitions are not written out yet.
pub(super) struct Parsed {
    /// Each comes after its operands.
    pub(super) terms: Vec<Term>,
    pub(super) kind: Kind,
    /// Its names, numbers and operators, with definitions written out, like `depth`.
    pub(super) items: usize,
    pub(super) depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Term {
    Op(Op),
    Definition(usize),
}

/// What a parser asks of the variant.
pub(super) trait Names {
    fn board(&self) -> &BoardRules;
    /// What a word that is no function stands for.
    fn meaning(&self, word: Token<'_>) -> Result<Meaning, Failure>;
    /// The playable ones of some squares.
    fn area(&self, squares: &mut dyn Iterator<Item = Square>) -> Op;
}

pub(super) struct Meaning {
    pub(super) term: Term,
    pub(super) kind: Kind,
    pub(super) items: usize,
    pub(super) depth: usize,
}

/// A part of the text that has been read.
struct Part {
    kind: Kind,
    range: Range<usize>,
}

struct Parser<'a> {
    names: &'a dyn Names,
    /// The last is the end, which is never taken.
    rest: &'a [Token<'a>],
    /// Where the last token that was taken ends.
    end: usize,
    /// The brackets that are open.
    open: usize,
    parsed: Parsed,
}

pub(super) fn parse(
    tokens: &[Token<'_>],
    wanted: Option<Kind>,
    names: &dyn Names,
) -> Result<Parsed, Failure> {
    let parsed = Parsed { terms: Vec::new(), kind: Kind::Squares, items: 0, depth: 0 };
    let mut parser = Parser { names, rest: tokens, end: 0, open: 0, parsed };
    let whole = parser.formula()?;
    if !parser.rest[0].text.is_empty() {
        return parser.stray();
    }
    parser.parsed.kind = wanted.unwrap_or(whole.kind);
    parser.require(&whole, parser.parsed.kind, "this key")?;
    Ok(parser.parsed)
}

impl<'a> Parser<'a> {
    fn take(&mut self) -> Token<'a> {
        let token = self.rest[0];
        if !token.text.is_empty() {
            (self.rest, self.end) = (&self.rest[1..], token.range().end);
        }
        token
    }

    /// Takes the next token if it is one of these operators.
    fn operator(&mut self, signs: &[&str]) -> Option<&'a str> {
        let sign = signs.contains(&self.rest[0].text).then(|| self.take().text)?;
        self.parsed.items += 1;
        Some(sign)
    }

    fn push(&mut self, op: Op) {
        self.parsed.terms.push(Term::Op(op));
    }

    fn since(&self, start: usize, kind: Kind) -> Part {
        Part { kind, range: start..self.end }
    }

    /// Makes sure that the part which was read last is of the kind that `taker` wants.
    fn require(&mut self, part: &Part, wanted: Kind, taker: &str) -> Result<(), Failure> {
        let help = match (wanted, part.kind) {
            _ if wanted == part.kind => return Ok(()),
            (Kind::Condition, Kind::Squares) => {
                self.push(Op::Any);
                return Ok(());
            }
            (Kind::Condition, _) => "compare it with another, as in `count(mine) > 3`",
            (Kind::Number, Kind::Squares) => "count them, as in `count(mine)`; `|` joins squares",
            (Kind::Number, _) => "choose a number by it, as in `if(mine & corners, 5, 0)`",
            (Kind::Squares, Kind::Number) => "a square is a letter and a number, such as `d3`",
            (Kind::Squares, _) => {
                "join conditions with `and` and `or`, or choose squares by one, as in `if(turns < 10, centre, board)`"
            }
        };
        let (wanted, found) = (kind_in_words(wanted), kind_in_words(part.kind));
        mistake(part.range.clone(), format!("{taker} takes {wanted}, and this is {found}"), help)
    }

    fn formula(&mut self) -> Result<Part, Failure> {
        self.conditions("or", Op::Either, |it| it.conditions("and", Op::Both, Parser::negation))
    }

    fn conditions(
        &mut self,
        word: &str,
        op: Op,
        operand: fn(&mut Self) -> Result<Part, Failure>,
    ) -> Result<Part, Failure> {
        let mut left = operand(self)?;
        while self.operator(&[word]).is_some() {
            self.require(&left, Kind::Condition, &ticked(word))?;
            let right = operand(self)?;
            self.require(&right, Kind::Condition, &ticked(word))?;
            self.push(op);
            left = self.since(left.range.start, Kind::Condition);
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Part, Failure> {
        let start = self.rest[0].range().start;
        let negations = std::iter::from_fn(|| self.operator(&["not"])).count();
        let part = self.comparison()?;
        if negations == 0 {
            return Ok(part);
        }
        self.require(&part, Kind::Condition, "`not`")?;
        if negations % 2 == 1 {
            self.push(Op::Not);
        }
        Ok(self.since(start, Kind::Condition))
    }

    fn comparison(&mut self) -> Result<Part, Failure> {
        const SIGNS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
        let left = self.sum()?;
        let Some(sign) = self.operator(&SIGNS) else { return Ok(left) };
        let of_squares = left.kind == Kind::Squares && matches!(sign, "==" | "!=");
        let kind = if of_squares { Kind::Squares } else { Kind::Number };
        self.require(&left, kind, &ticked(sign))?;
        let right = self.sum()?;
        // In `mine == 3`, it is the squares that were meant to be counted.
        let (blamed, kind) =
            if right.kind == Kind::Number { (&left, Kind::Number) } else { (&right, kind) };
        self.require(blamed, kind, &format!("here {}", ticked(sign)))?;
        self.push(match sign {
            "<" | ">=" => Op::Less,
            ">" | "<=" => Op::More,
            _ => Op::Equal,
        });
        if matches!(sign, "!=" | "<=" | ">=") {
            self.push(Op::Not);
        }
        if SIGNS.contains(&self.rest[0].text) {
            let help = "join two comparisons with `and`, as in `10 < turns and turns < 20`";
            return mistake(self.rest[0].range(), "comparisons do not chain", help);
        }
        Ok(self.since(left.range.start, Kind::Condition))
    }

    fn sum(&mut self) -> Result<Part, Failure> {
        let mut left = self.product()?;
        while let Some(sign) = self.operator(&["|", "+", "-"]) {
            let (kind, op) = match sign {
                "|" => (Kind::Squares, Op::Either),
                "+" => (Kind::Number, Op::Add),
                _ if left.kind == Kind::Number => (Kind::Number, Op::Subtract),
                _ => (Kind::Squares, Op::Without),
            };
            left = self.binary(&left, sign, (kind, op), Parser::product)?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Part, Failure> {
        let mut left = self.atom()?;
        while let Some(sign) = self.operator(&["&", "*", "%"]) {
            left = match sign {
                "&" => self.binary(&left, sign, (Kind::Squares, Op::Both), Parser::atom)?,
                "*" => self.binary(&left, sign, (Kind::Number, Op::Multiply), Parser::atom)?,
                _ => {
                    self.require(&left, Kind::Number, "`%`")?;
                    let divisor = self.written_number(1..=LARGEST_NUMBER, "%", "turns % 2")?;
                    self.push(Op::Remainder(divisor));
                    self.since(left.range.start, Kind::Number)
                }
            };
        }
        Ok(left)
    }

    fn binary(
        &mut self,
        left: &Part,
        sign: &str,
        (kind, op): (Kind, Op),
        operand: fn(&mut Self) -> Result<Part, Failure>,
    ) -> Result<Part, Failure> {
        let taker = if sign == "-" { "here `-`".to_owned() } else { ticked(sign) };
        self.require(left, kind, &taker)?;
        let right = operand(self)?;
        self.require(&right, kind, &taker)?;
        self.push(op);
        Ok(self.since(left.range.start, kind))
    }

    fn atom(&mut self) -> Result<Part, Failure> {
        let (token, start) = (self.rest[0], self.rest[0].range().start);
        let function = FUNCTIONS.iter().find(|function| function.name == token.text);
        let kind = match token.text {
            "(" => {
                let bracket = self.open_bracket("(mine | theirs)")?;
                let kind = self.formula()?.kind;
                self.close(bracket)?;
                kind
            }
            "if" => self.choice()?,
            _ if let Some(function) = function => self.call(function)?,
            _ if token.is_number() || matches!(token.text, "-" | "+") => self.number()?,
            _ if token.is_word() && !matches!(token.text, "and" | "or" | "not") => self.name()?,
            _ => return self.missing_value(),
        };
        Ok(self.since(start, kind))
    }

    fn number(&mut self) -> Result<Kind, Failure> {
        let first = self.take();
        let digits = if first.is_number() { first } else { self.take() };
        let range = first.range().start..self.end;
        if !digits.is_number() {
            let help = "subtract it instead, as in `0 - count(mine)` or `board - mine`";
            return mistake(first.range(), "only a written number takes a sign", help);
        }
        match digits.text.parse::<i32>() {
            Ok(size) if size <= LARGEST_NUMBER => {
                self.parsed.items += 1;
                self.push(Op::Number(if first.text == "-" { -size } else { size }));
                Ok(Kind::Number)
            }
            _ if digits.text.bytes().all(|byte| byte.is_ascii_digit()) => {
                let help =
                    format!("numbers go up to {} either way", grouped(LARGEST_NUMBER as u64));
                mistake(range, "this number is too large", help)
            }
            _ => {
                let help = "write a whole number such as `12`, or a square such as `d3`";
                mistake(range, format!("{} is not a number", ticked(digits.text)), help)
            }
        }
    }

    fn written_number(
        &mut self,
        allowed: RangeInclusive<i32>,
        taker: &str,
        example: &str,
    ) -> Result<i32, Failure> {
        let token = self.take();
        self.parsed.items += 1;
        if let Some(number) = token.text.parse().ok().filter(|number| allowed.contains(number)) {
            return Ok(number);
        }
        let (least, most) = (allowed.start(), grouped(*allowed.end() as u64));
        let message = format!("`{taker}` takes a written number from {least} to {most} here");
        mistake(token.range(), message, format!("write it as in `{example}`"))
    }

    fn name(&mut self) -> Result<Kind, Failure> {
        let word = self.take();
        let meaning = if is_like_a_square(word.text) {
            let term = Term::Op(self.rectangle(word)?);
            Meaning { term, kind: Kind::Squares, items: 1, depth: 0 }
        } else {
            self.names.meaning(word)?
        };
        self.reach_depth(self.open + meaning.depth, word)?;
        self.parsed.items = self.parsed.items.saturating_add(meaning.items);
        self.parsed.terms.push(meaning.term);
        if self.rest[0].text == "(" {
            let functions = listed(FUNCTIONS.iter().map(|it| it.name).chain(["if"]), "and");
            let message = format!("{} is not a function", ticked(word.text));
            return mistake(word.range(), message, format!("the functions are {functions}"));
        }
        Ok(meaning.kind)
    }

    fn rectangle(&mut self, first: Token<'_>) -> Result<Op, Failure> {
        let one = self.square(first)?;
        let other = match self.rest[0].text {
            ":" => {
                let [_, second] = [self.take(), self.take()];
                self.square(second)?
            }
            _ => one,
        };
        Ok(self.names.area(&mut one.rectangle_to(other)))
    }

    fn square(&self, word: Token<'_>) -> Result<Square, Failure> {
        let board = self.names.board();
        if !is_like_a_square(word.text) {
            return mistake(
                word.range(),
                "a rectangle needs two squares",
                "write two corners, as in `a1:c3`",
            );
        }
        if let Some(square) = word.text.parse().ok().filter(|&square| board.contains(square)) {
            return Ok(square);
        }
        let last = board.squares().last().map(|last| last.to_string()).unwrap_or_default();
        let message = format!("{} is off the board", ticked(word.text));
        mistake(word.range(), message, format!("the squares run from a1 to {last}"))
    }

    fn choice(&mut self) -> Result<Kind, Failure> {
        self.operator(&["if"]);
        let bracket = self.open_bracket(IF_EXAMPLE)?;
        let condition = self.formula()?;
        self.require(&condition, Kind::Condition, "here `if`")?;
        self.comma(IF_EXAMPLE)?;
        let first = self.formula()?;
        if first.kind == Kind::Condition {
            let help = "write conditions with `and`, `or` and `not`";
            return mistake(
                first.range,
                "`if` chooses between squares or numbers, and this is a condition",
                help,
            );
        }
        self.comma(IF_EXAMPLE)?;
        let second = self.formula()?;
        self.require(&second, first.kind, "here `if`")?;
        self.close(bracket)?;
        self.push(Op::If);
        Ok(first.kind)
    }

    fn call(&mut self, function: &Function) -> Result<Kind, Failure> {
        let &Function { name, sets, ref size, takes_directions, gives, op, example } = function;
        self.operator(&[name]);
        let bracket = self.open_bracket(example)?;
        for index in 0..sets {
            if index > 0 {
                self.comma(example)?;
            }
            let set = self.formula()?;
            self.require(&set, Kind::Squares, &ticked(name))?;
        }
        let size = match size {
            Some(allowed) => self
                .comma(example)
                .and_then(|()| self.written_number(allowed.clone(), name, example))?,
            None => 0,
        };
        let mut ways: Vec<Direction> = Vec::new();
        while takes_directions && self.rest[0].text == "," {
            self.take();
            ways.extend(self.directions()?);
        }
        if ways.is_empty() {
            ways.extend(self.names.board().grid.directions());
        }
        self.close(bracket)?;
        self.push(op(size as usize, Ways::from_iter(ways)));
        Ok(gives)
    }

    fn directions(&mut self) -> Result<Vec<Direction>, Failure> {
        let (word, grid) = (self.take(), self.names.board().grid);
        let ways: Vec<Direction> = directions(word.text).collect();
        self.parsed.items += 1;
        if ways.is_empty() {
            let help = choice_hint(word.text, &direction_names().collect::<Vec<&str>>());
            return mistake(word.range(), "only directions can follow here", help);
        }
        if grid == GridKind::Hex
            && !matches!(ways[..], [way] if grid.directions().any(|it| it == way))
        {
            let message = format!("a hex grid has no direction {}", ticked(word.text));
            return mistake(
                word.range(),
                message,
                "name n, ne, e, s, sw or w, or none for all six",
            );
        }
        Ok(ways)
    }

    fn open_bracket(&mut self, example: &str) -> Result<Token<'a>, Failure> {
        let bracket = self.rest[0];
        if bracket.text != "(" {
            return mistake(
                bracket.range(),
                "a function needs brackets",
                format!("write it as in `{example}`"),
            );
        }
        self.open += 1;
        self.reach_depth(self.open, bracket)?;
        Ok(self.take())
    }

    fn reach_depth(&mut self, depth: usize, token: Token<'_>) -> Result<(), Failure> {
        self.parsed.depth = self.parsed.depth.max(depth);
        if depth <= MOST_DEPTH {
            return Ok(());
        }
        let message = format!("brackets go more than {MOST_DEPTH} deep here");
        mistake(
            token.range(),
            message,
            "make it simpler; a definition counts as its text in brackets",
        )
    }

    fn close(&mut self, bracket: Token<'_>) -> Result<(), Failure> {
        match self.rest[0].text {
            ")" => {
                self.take();
                self.open -= 1;
                Ok(())
            }
            "" => mistake(bracket.range(), "this bracket is never closed", "add a `)`"),
            _ => self.stray(),
        }
    }

    fn comma(&mut self, example: &str) -> Result<(), Failure> {
        match self.rest[0].text {
            "," => {
                self.take();
                Ok(())
            }
            ")" | "" => mistake(
                self.rest[0].range(),
                "an argument is missing",
                format!("write it as in `{example}`"),
            ),
            _ => self.stray(),
        }
    }

    fn missing_value<T>(&self) -> Result<T, Failure> {
        let (token, help) = (self.rest[0], "write squares such as `mine` or `d3`, or a number");
        match token.text {
            "" => mistake(token.range(), "the formula ends too soon", help),
            "not" => {
                let help =
                    "the squares that are not in S are `board - S`; or put the `not` in brackets";
                mistake(token.range(), "`not` gives a condition, which cannot stand here", help)
            }
            sign => {
                mistake(token.range(), format!("a value is missing before {}", ticked(sign)), help)
            }
        }
    }

    /// The error for the next token, which comes after a whole value and is no operator.
    fn stray<T>(&self) -> Result<T, Failure> {
        let token = self.rest[0];
        let (message, help) = match token.text {
            ")" => ("this bracket was never opened".to_owned(), "remove it, or add a `(`"),
            "," => (
                "nothing more can follow here".to_owned(),
                "join squares with `|`, as in `a1 | h8`",
            ),
            ":" => ("a rectangle needs two squares".to_owned(), "write two corners, as in `a1:c3`"),
            text => (
                format!("an operator is missing before {}", ticked(text)),
                "put one between them, such as `&`, `|`, `and` or `or`, in lower case",
            ),
        };
        mistake(token.range(), message, help)
    }
}
