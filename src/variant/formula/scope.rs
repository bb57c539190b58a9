//! The names that one variant gives its formulas.

use std::collections::{BTreeMap, BTreeSet};

use super::parser::{Meaning, Names, Parsed, Term, parse};
use super::tokens::{Token, tidy, tokens};
use super::vocabulary::{self, AREAS, VALUES, directions, is_reserved};
use super::{Failure, Mistake, Place, mistake};
use crate::engine::{BoardRules, Formula, Kind, Op, Seat, SeatRules, Source, Square};
use crate::support::text::grouped;
use crate::variant::suggest::{choice_hint, closest, is_like_a_square, ticked};
use crate::variant::{BUILT_IN_REGIONS, built_in_region};

/// The most names, numbers and operators in all of a variant's formulas, with definitions written out.
pub(in crate::variant) const MOST_ITEMS: usize = 5_000;
/// Past so many names of the author's, looking for a likely one takes too long.
const MOST_SUGGESTED: usize = 200;

pub(in crate::variant) struct Scope {
    board: BoardRules,
    seats: Vec<SeatRules>,
    marks: Vec<String>,
    /// The place of each among `definitions`, unless it has a mistake.
    defined: BTreeMap<String, Option<usize>>,
    definitions: Vec<Definition>,
}

struct Definition {
    parsed: Parsed,
    source: Source,
    /// Those of [`RESTRICTED`] that it says, itself or through others.
    restricted: Vec<Op>,
}

/// The names that not every formula may say.
const RESTRICTED: [Op; 3] = [Op::Placed, Op::Flipped, Op::Points];

/// A scope as one formula sees it.
struct Seen<'a>(&'a Scope, Place);

impl Scope {
    pub(in crate::variant) fn new<'a>(
        board: &BoardRules,
        seats: &[SeatRules],
        marks: impl Iterator<Item = &'a String>,
    ) -> Scope {
        Scope {
            board: board.clone(),
            seats: seats.to_vec(),
            marks: marks.cloned().collect(),
            defined: BTreeMap::new(),
            definitions: Vec::new(),
        }
    }

    /// Reads `[define]`, each entry after those that it names, and returns their mistakes.
    pub(in crate::variant) fn define<'a>(
        &mut self,
        all: &'a BTreeMap<String, Source>,
    ) -> Vec<(&'a str, Mistake)> {
        self.defined = all.keys().map(|name| (name.clone(), None)).collect();
        let (order, looping) = in_order_of_use(all);
        let mut failures: Vec<(&str, Failure)> = Vec::new();
        for name in order {
            match self.parse(&all[name], None, Place::AfterTurn) {
                Ok((parsed, source)) => {
                    let says = |op: &Op| parsed.terms.iter().any(|&term| self.says(term, *op));
                    let restricted = RESTRICTED.into_iter().filter(says).collect();
                    self.defined.insert(name.to_owned(), Some(self.definitions.len()));
                    self.definitions.push(Definition { parsed, source, restricted });
                }
                Err(failure) => failures.push((name, failure)),
            }
        }
        if let Some((name, word)) = looping {
            let message = format!("{} leads back to itself", ticked(name));
            let help = "a definition cannot need its own value; to keep squares from turn to turn, use a mark";
            failures.extend(mistake::<()>(word.range(), message, help).err().map(|it| (name, it)));
        }
        failures.into_iter().filter_map(|(name, failure)| Some((name, *failure?))).collect()
    }

    /// The definitions that have no mistake, with the usual spacing.
    pub(in crate::variant) fn sources(&self) -> BTreeMap<String, Source> {
        let source = |at: usize| self.definitions[at].source.clone();
        self.defined.iter().filter_map(|(name, at)| Some((name.clone(), source((*at)?)))).collect()
    }

    /// A formula, and how many of the [`MOST_ITEMS`] it takes.
    pub(in crate::variant) fn read(
        &self,
        source: &Source,
        wanted: Option<Kind>,
        place: Place,
    ) -> Result<(Formula, usize), Failure> {
        let (parsed, source) = self.parse(source, wanted, place)?;
        let mut ops: Vec<Op> = Vec::new();
        self.write_out(&parsed.terms, &mut ops);
        Ok((Formula { source, kind: parsed.kind, ops }, parsed.items))
    }

    fn parse(
        &self,
        source: &Source,
        wanted: Option<Kind>,
        place: Place,
    ) -> Result<(Parsed, Source), Failure> {
        let text = match source {
            Source::Text(text) => text,
            Source::List(squares) => return Ok((self.of_list(squares, wanted)?, source.clone())),
        };
        let tokens = tokens(text)?;
        let is_both =
            |it: &&Token<'_>| self.board.regions.contains_key(it.text) && is_reserved(it.text);
        if let Some(word) = tokens.iter().find(is_both) {
            let message = format!("{} is both a region and a word of formulas", ticked(word.text));
            return mistake(word.range(), message, "give the region another name");
        }
        let parsed = parse(&tokens, wanted, &Seen(self, place))?;
        if parsed.items > MOST_ITEMS {
            let most = grouped(MOST_ITEMS as u64);
            let message = format!("this formula has more than {most} names, numbers and operators");
            return mistake(
                tokens[0].range(),
                message,
                "make it shorter; a definition counts each time that it is used",
            );
        }
        Ok((parsed, Source::Text(tidy(&tokens))))
    }

    fn of_list(&self, squares: &BTreeSet<Square>, wanted: Option<Kind>) -> Result<Parsed, Failure> {
        let kind = wanted.unwrap_or(Kind::Squares);
        if kind == Kind::Number {
            let help = "write a formula in quotes, such as \"count(mine & corners)\"";
            return mistake(0..0, "this key takes a number, and this is squares", help);
        }
        let ops = [self.area(squares.iter().copied())].into_iter();
        let terms = ops.chain((kind == Kind::Condition).then_some(Op::Any)).map(Term::Op).collect();
        Ok(Parsed { terms, kind, items: 1, depth: 0 })
    }

    /// Adds the terms' steps, with operators on fixed squares worked out.
    fn write_out(&self, terms: &[Term], ops: &mut Vec<Op>) {
        for &term in terms {
            match (term, &mut ops[..]) {
                (Term::Definition(at), _) => {
                    self.write_out(&self.definitions[at].parsed.terms, ops)
                }
                (Term::Op(op), [.., Op::Squares(one), Op::Squares(other)])
                    if let Some(area) = one.combined(op, *other) =>
                {
                    *one = area;
                    ops.pop();
                }
                (Term::Op(op), _) => ops.push(op),
            }
        }
    }

    fn says(&self, term: Term, op: Op) -> bool {
        match term {
            Term::Op(own) => own == op,
            Term::Definition(at) => self.definitions[at].restricted.contains(&op),
        }
    }

    fn area(&self, squares: impl Iterator<Item = Square>) -> Op {
        Op::Squares(squares.filter(|square| !self.board.unplayable.contains(square)).collect())
    }

    /// What a name other than a definition's stands for.
    fn value(&self, name: &str) -> Option<(Op, Kind)> {
        let board = &self.board;
        let named_area = || {
            let (_, belongs) = AREAS.into_iter().find(|area| area.0 == name)?;
            Some(self.area(board.squares().filter(|&square| belongs(board, square))))
        };
        let region = || {
            let built_in = || built_in_region(name, board.width, board.height);
            Some(self.area(board.regions.get(name).cloned().or_else(built_in)?.into_iter()))
        };
        let seat = self.seats.iter().position(|seat| name.chars().eq([seat.disc]));
        let mark = self.marks.iter().position(|mark| mark == name);
        let squares = || {
            let changing = seat.map(|index| Op::DiscsOf(Seat::new(index))).or(mark.map(Op::Mark));
            Some((changing.or_else(named_area).or_else(region)?, Kind::Squares))
        };
        VALUES
            .into_iter()
            .find(|value| value.0 == name)
            .map(|(_, op, kind)| (op, kind))
            .or_else(squares)
    }

    fn hint(&self, word: &str) -> String {
        let is_known = |part: &str| {
            self.defined.contains_key(part) || self.value(part).is_some() || is_like_a_square(part)
        };
        let letters: Vec<String> = self.seats.iter().map(|seat| seat.disc.to_string()).collect();
        let own = letters
            .iter()
            .chain(&self.marks)
            .chain(self.defined.keys())
            .chain(self.board.regions.keys());
        let mut names: Vec<&str> = own.take(MOST_SUGGESTED).map(String::as_str).collect();
        vocabulary::names().chain(BUILT_IN_REGIONS).for_each(|name| names.push(name));
        if let Some(seat) = self.seats.iter().find(|seat| seat.name.eq_ignore_ascii_case(word)) {
            format!("a seat goes by its letter: did you mean `{}`?", seat.disc)
        } else if word.split('-').all(is_known) {
            format!(
                "to subtract, put spaces round the hyphen: {}",
                ticked(&word.replace('-', " - "))
            )
        } else if directions(word).next().is_some() {
            format!("a direction stands last in a function, as in `beside(mine, {word})`")
        } else if let Some(near) = closest(word, &names) {
            choice_hint(word, &[near])
        } else {
            "a name is one of the language's, such as `mine`, `theirs`, `empty` and `board`, or one from \
             [regions], [marks] or [define]"
                .to_owned()
        }
    }
}

impl Names for Seen<'_> {
    fn board(&self) -> &BoardRules {
        &self.0.board
    }

    fn area(&self, squares: &mut dyn Iterator<Item = Square>) -> Op {
        self.0.area(squares)
    }

    fn meaning(&self, word: Token<'_>) -> Result<Meaning, Failure> {
        let (&Seen(scope, place), name) = (self, ticked(word.text));
        let meaning = match (scope.defined.get(word.text), scope.value(word.text)) {
            (Some(None), _) => return Err(None),
            (Some(&Some(at)), _) => {
                let Parsed { kind, items, depth, .. } = scope.definitions[at].parsed;
                Meaning { term: Term::Definition(at), kind, items, depth: depth + 1 }
            }
            (None, Some((op, kind))) => Meaning { term: Term::Op(op), kind, items: 1, depth: 0 },
            (None, None) => {
                return mistake(
                    word.range(),
                    format!("unknown name {name}"),
                    scope.hint(word.text),
                );
            }
        };
        let says = |op: Op| scope.says(meaning.term, op);
        if place != Place::AfterTurn && (says(Op::Placed) || says(Op::Flipped)) {
            let message = format!("{name} speaks of a turn, so it can stand only in [[rules]]");
            let help = "have a rule keep those squares in a mark, and name the mark here";
            return mistake(word.range(), message, help);
        }
        if place == Place::Scoring && says(Op::Points) {
            let help = "leave them out: they are added to the count anyway";
            return mistake(word.range(), "`count` under [score] cannot use `points`", help);
        }
        Ok(meaning)
    }
}

/// The definitions, each after those that it names; and if some are in a loop, one of those with the
/// word by which it goes on.
fn in_order_of_use(all: &BTreeMap<String, Source>) -> (Vec<&str>, Option<(&str, Token<'_>)>) {
    fn named<'a>(source: &'a Source, all: &BTreeMap<String, Source>) -> Vec<Token<'a>> {
        let Source::Text(text) = source else { return Vec::new() };
        tokens(text).into_iter().flatten().filter(|word| all.contains_key(word.text)).collect()
    }
    let needs: BTreeMap<&str, Vec<Token<'_>>> =
        all.iter().map(|(name, it)| (&**name, named(it, all))).collect();
    let mut users: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (&name, words) in &needs {
        words.iter().for_each(|word| users.entry(word.text).or_default().push(name));
    }
    let mut unmet: BTreeMap<&str, usize> =
        needs.iter().map(|(&name, it)| (name, it.len())).collect();
    let mut order: Vec<&str> = unmet.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
    let mut done: usize = 0;
    while let Some(&name) = order.get(done) {
        for &user in users.get(name).into_iter().flatten() {
            let left = unmet.entry(user).and_modify(|left| *left -= 1).or_default();
            order.extend((*left == 0).then_some(user));
        }
        done += 1;
    }
    // Whatever is left needs another that is left, so following those needs comes round.
    let onward = |name: &str| needs[name].iter().copied().find(|word| unmet[word.text] > 0);
    let first = unmet.iter().find(|it| *it.1 > 0).map(|it| *it.0);
    let (mut path, mut seen) =
        (std::iter::successors(first, |name| Some(onward(name)?.text)), BTreeSet::new());
    let looping = path.find(|&name| !seen.insert(name));
    (order, looping.and_then(|name| Some((name, onward(name)?))))
}
