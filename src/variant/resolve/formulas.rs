//! `[marks]`, `[define]`, `[[rules]]`, and the formula of any key.

use std::collections::{BTreeMap, BTreeSet};

use super::{Resolver, text};
use crate::engine::{
    BoardRules, Formula, Kind, MOST_MARKS, Piece, Rule, RuleEffect, Source, Square, Target,
};
use crate::support::text::grouped;
use crate::variant::BUILT_IN_REGIONS;
use crate::variant::file::{RuleTable, VariantFile};
use crate::variant::formula::{MOST_ITEMS, Mistake, Place, Scope, is_reserved};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::suggest::{choice_hint, ticked};
use crate::variant::values::{At, FormulaText, Given, Texts};

/// What formulas are read with.
#[derive(Default)]
pub(super) struct Formulas {
    pub(super) marks: BTreeMap<String, BTreeSet<Square>>,
    /// `None` if a mistake has left some of the variant's names unknown.
    scope: Option<Scope>,
    /// The size of each formula so far. A common key is read again for a seat, and counts once.
    items: BTreeMap<Span, usize>,
}

fn is_none(written: &Texts) -> bool {
    matches!(written, Texts::One(text) if text.trim().eq_ignore_ascii_case("none"))
}

impl Resolver<'_> {
    /// Reads the marks and the definitions, and returns the latter.
    pub(super) fn read_names(
        &mut self,
        file: &VariantFile,
        board: &BoardRules,
    ) -> BTreeMap<String, Source> {
        let errors = self.report.errors();
        self.read_marks(file, board);
        let written =
            file.define.value().into_iter().flatten().filter(|(_, it)| !is_none(&it.value.0));
        let written: BTreeMap<&str, &At<FormulaText>> = written
            .map(|(name, formula)| {
                self.check_name(name, "definition", board);
                (&*name.value, formula)
            })
            .collect();
        let sources =
            written.iter().map(|(&name, it)| (name.to_owned(), self.source(it))).collect();
        let is_known = self.size.is_some()
            && self.report.errors() == errors
            && !self.report.doubts(&["regions", "marks", "define"]);
        let Some(seats) = self.seats.as_ref().filter(|_| is_known) else { return BTreeMap::new() };
        let mut scope = Scope::new(board, seats, self.formulas.marks.keys());
        for (name, mistake) in scope.define(&sources) {
            self.refuse_formula(written[name], mistake);
        }
        self.formulas.scope.insert(scope).sources()
    }

    fn read_marks(&mut self, file: &VariantFile, board: &BoardRules) {
        for (name, first) in file.marks.value().into_iter().flatten() {
            let Texts::List(squares) = &first.value else { continue };
            self.check_name(name, "mark", board);
            if self.formulas.marks.len() == MOST_MARKS {
                let mistake =
                    Diagnostic::error(format!("a variant can have {MOST_MARKS} marks at most"));
                let help = "drop one; squares that no rule changes can be a region instead";
                self.report.add(mistake.at(name.span).help(help));
                return self.report.doubt("marks");
            }
            let squares = &self.squares(squares) - &board.unplayable;
            self.formulas.marks.insert(name.value.clone(), squares);
        }
    }

    fn check_name(
        &mut self,
        At { value: name, span }: &At<String>,
        kind: &str,
        board: &BoardRules,
    ) {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_lowercase());
        let (fault, help) = if name.len() < 2 || !name.split('-').all(is_word) {
            ("", "use two or more lower-case letters, with single hyphens between words")
        } else if is_reserved(name) || name == "none" {
            (": formulas have that word", "choose another")
        } else if board.regions.contains_key(name) || BUILT_IN_REGIONS.contains(&&**name) {
            (": a region has it", "choose another")
        } else if self.formulas.marks.contains_key(name) {
            (": a mark has it", "choose another")
        } else {
            return;
        };
        let mistake = Diagnostic::error(format!("{} is no name for a {kind}{fault}", ticked(name)));
        self.report.add(mistake.at(*span).help(help));
    }

    /// The place among the marks of the one that a word names.
    pub(super) fn mark(&self, word: &str) -> Option<usize> {
        self.formulas.marks.keys().position(|mark| mark.eq_ignore_ascii_case(word.trim()))
    }

    fn source(&mut self, written: &At<FormulaText>) -> Source {
        match &written.value.0 {
            Texts::One(text) => Source::Text(text.clone()),
            Texts::List(list) => Source::List(self.squares(list)),
        }
    }

    fn refuse_formula(
        &mut self,
        written: &At<FormulaText>,
        Mistake { range, message, help }: Mistake,
    ) {
        let span = match &written.value.0 {
            Texts::One(text) => self.report.sources.within(written.span, text, range),
            Texts::List(_) => written.span,
        };
        self.report.add(Diagnostic::error(message).at(span).help(help));
    }

    /// The formula of a key that "none" lifts.
    pub(super) fn lifted_formula(
        &mut self,
        key: &Given<FormulaText>,
        kind: Kind,
        place: Place,
    ) -> Option<Formula> {
        self.formula(key.as_ref().filter(|written| !is_none(&written.value.0))?, kind, place)
    }

    fn formula(&mut self, written: &At<FormulaText>, kind: Kind, place: Place) -> Option<Formula> {
        let (source, before) = (self.source(written), self.formulas.items.values().sum::<usize>());
        let read = self.formulas.scope.as_ref()?.read(&source, Some(kind), place);
        let (formula, items) =
            read.map_err(|failure| failure.map(|it| self.refuse_formula(written, *it))).ok()?;
        let is_new = self.formulas.items.insert(written.span, items).is_none();
        if is_new && before <= MOST_ITEMS && before + items > MOST_ITEMS {
            let most = grouped(MOST_ITEMS as u64);
            let message = format!(
                "with this, the formulas have more than {most} names, numbers and operators"
            );
            let help = "make them shorter; a definition counts each time that it is used";
            self.report.add(Diagnostic::error(message).at(written.span.opening()).help(help));
        }
        (before + items <= MOST_ITEMS || !is_new).then_some(formula)
    }

    pub(super) fn rules(&mut self, file: &VariantFile) -> Vec<Rule> {
        let rule = |At { value: table, span }: &At<RuleTable>| {
            let seat = table.seat.as_ref().and_then(|letter| self.playing_seat(letter));
            let condition = table
                .condition
                .as_ref()
                .and_then(|it| self.formula(it, Kind::Condition, Place::AfterTurn));
            let say = text(&table.say).map(|say| say.trim().to_owned());
            Some(Rule { say, seat, condition, effect: self.effect(table, *span)? })
        };
        file.rules.items().iter().filter_map(rule).collect()
    }

    fn effect(&mut self, table: &RuleTable, span: Span) -> Option<RuleEffect> {
        if let Some(mistake) = misshapen(table, span) {
            if !self.report.doubts(&["rules", "squares", "become", "mark", "points", "then"]) {
                self.report.add(mistake);
            }
            return None;
        }
        let squares =
            table.squares.as_ref().and_then(|it| self.formula(it, Kind::Squares, Place::AfterTurn));
        Some(if let Some(target) = &*table.target {
            RuleEffect::Become(self.target(target)?, squares?)
        } else if let Some(name) = &*table.mark {
            RuleEffect::Mark(self.mark(&name.value).or_else(|| self.refuse_mark(name))?, squares?)
        } else if let Some(points) = &*table.points {
            RuleEffect::Points(self.formula(points, Kind::Number, Place::AfterTurn)?)
        } else {
            RuleEffect::Then(table.then.value()?.0)
        })
    }

    fn target(&mut self, written: &At<String>) -> Option<Target> {
        let word = written.value.trim();
        let target = match &*word.to_ascii_lowercase() {
            "mine" => Some(Target::Mine),
            "empty" => Some(Target::Piece(Piece::Empty)),
            "unplayable" => Some(Target::Piece(Piece::Unplayable)),
            _ => self.disc(word).map(Target::Piece),
        };
        let letters: Vec<String> =
            self.seats.as_ref()?.iter().map(|seat| seat.disc.to_string()).collect();
        if target.is_none() {
            let choices = ["mine", "empty", "unplayable", "N"]
                .into_iter()
                .chain(letters.iter().map(String::as_str));
            let mistake = Diagnostic::error(format!("squares cannot become {}", ticked(word)));
            self.report.add(
                mistake.at(written.span).help(choice_hint(word, &choices.collect::<Vec<&str>>())),
            );
        }
        target
    }

    fn refuse_mark(&mut self, name: &At<String>) -> Option<usize> {
        let marks: Vec<&str> = self.formulas.marks.keys().map(String::as_str).collect();
        let help = match marks[..] {
            [] => "give it its first squares under [marks], as in `last = []`".to_owned(),
            _ => choice_hint(&name.value, &marks),
        };
        if !self.report.doubts(&["marks", &name.value]) {
            let mistake = Diagnostic::error(format!("there is no mark {}", ticked(&name.value)));
            self.report.add(mistake.at(name.span).help(help));
        }
        None
    }
}

/// The mistake of a rule that has not exactly one effect, with the keys that go with it.
fn misshapen(table: &RuleTable, span: Span) -> Option<Diagnostic> {
    let RuleTable { squares, target, mark, points, then, .. } = table;
    let keys = [
        ("become", target.span()),
        ("mark", mark.span()),
        ("points", points.span()),
        ("then", then.span()),
    ];
    let effects: Vec<(&str, Span)> =
        keys.into_iter().filter(|key| key.1 != Span::NOWHERE).collect();
    let (message, span, help) = match effects[..] {
        [] => {
            ("this rule does nothing".to_owned(), span, "add `then`, `points`, `become` or `mark`")
        }
        [(one, _), (other, span), ..] => (
            format!("a rule has one effect, and this has both `{one}` and `{other}`"),
            span,
            "make two rules of it, with the same `if`",
        ),
        [(key @ ("become" | "mark"), span)] if squares.is_none() => {
            (format!("`{key}` needs `squares`"), span, "say which, as in `squares = \"placed\"`")
        }
        [(key @ ("points" | "then"), _)] if squares.is_some() => (
            format!("`squares` does not go with `{key}`"),
            squares.span(),
            "remove it, or make it the rule's `if`",
        ),
        _ => return None,
    };
    Some(Diagnostic::error(message).at(span).help(help))
}
