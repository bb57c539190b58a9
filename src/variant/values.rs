//! The kinds of value that a variant file holds, each with its schema.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use super::sources::Span;
use crate::engine::{
    AtLimit, Direction, Effect, Empties, FlipBy, GridKind, PlaceRule, Stuck, Then, Whose, Winner,
    Wrap,
};

/// The most that a square's value, a komi or a supply can be.
pub(super) const LARGEST_AMOUNT: i64 = 10_000;

/// A value, and where it is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "Spanned<T>")]
pub(super) struct At<T> {
    pub(super) value: T,
    pub(super) span: Span,
}

impl<T> From<Spanned<T>> for At<T> {
    fn from(spanned: Spanned<T>) -> At<T> {
        let span = Span { start: spanned.span().start, end: spanned.span().end };
        At { value: spanned.into_inner(), span }
    }
}

/// A key that may be left out. Unlike `Option`, its schema has no `null`, which TOML lacks.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Given<T>(Option<At<T>>);

impl<T> Default for Given<T> {
    fn default() -> Given<T> {
        Given(None)
    }
}

impl<T> Deref for Given<T> {
    type Target = Option<At<T>>;

    fn deref(&self) -> &Option<At<T>> {
        &self.0
    }
}

impl<T> Given<T> {
    pub(super) fn value(&self) -> Option<&T> {
        self.0.as_ref().map(|at| &at.value)
    }

    /// Where the value is written: nowhere, if it is left out.
    pub(super) fn span(&self) -> Span {
        self.0.as_ref().map_or(Span::NOWHERE, |at| at.span)
    }
}

impl<T> Given<Vec<T>> {
    pub(super) fn items(&self) -> &[T] {
        self.value().map_or(&[], Vec::as_slice)
    }
}

impl<T: Word + Default> Given<Named<T>> {
    pub(super) fn or_default(&self) -> T {
        self.value().map(|named| named.0).unwrap_or_default()
    }
}

macro_rules! schema_of_the_value {
    ($($wrapper:ident),+) => {$(
        impl<T: JsonSchema> JsonSchema for $wrapper<T> {
            fn schema_name() -> Cow<'static, str> {
                T::schema_name()
            }

            fn schema_id() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                T::json_schema(generator)
            }
        }
    )+};
}

schema_of_the_value!(At, Given);

/// A whole number within bounds.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(super) struct Whole<const MIN: i64, const MAX: i64 = { u32::MAX as i64 }>(
    #[schemars(range(min = MIN, max = MAX))] pub(super) i64,
);

impl<const MIN: i64, const MAX: i64> Whole<MIN, MAX> {
    pub(super) fn count(self) -> usize {
        usize::try_from(self.0).unwrap_or(0)
    }
}

/// Points, in halves.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(extend("multipleOf" = 0.5))]
pub(super) struct Halves(
    #[schemars(range(min = -LARGEST_AMOUNT, max = LARGEST_AMOUNT))] pub(super) f64,
);

/// A number, or "none" for no limit.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Limit<const MIN: i64, const MAX: i64 = { u32::MAX as i64 }> {
    At(Whole<MIN, MAX>),
    Lifted(Named<NoLimit>),
}

impl<const MIN: i64, const MAX: i64> Limit<MIN, MAX> {
    pub(super) fn count(self) -> Option<usize> {
        match self {
            Limit::At(most) => Some(most.count()),
            Limit::Lifted(Named(NoLimit)) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct NoLimit;

/// A value, or "none" to clear an inherited one.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Clearable<T> {
    Set(T),
    Cleared(Named<NoLimit>),
}

impl<T> Given<Clearable<T>> {
    pub(super) fn unless_cleared(&self) -> Option<&T> {
        match self.value()? {
            Clearable::Set(value) => Some(value),
            Clearable::Cleared(Named(NoLimit)) => None,
        }
    }
}

impl<const MIN: i64, const MAX: i64> Given<Limit<MIN, MAX>> {
    pub(super) fn limit(&self) -> Option<usize> {
        self.value()?.count()
    }
}

impl Given<bool> {
    pub(super) fn is_on(&self) -> bool {
        self.value() == Some(&true)
    }
}

/// How far a disc can jump.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Distances {
    One(Whole<1, 4>),
    List(Vec<Whole<1, 4>>),
}

/// One text, or a list of them.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(super) enum Texts {
    One(String),
    List(Vec<At<String>>),
}

/// A formula: its text, a whole number, or a list of squares.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct FormulaText(pub(super) Texts);

impl JsonSchema for FormulaText {
    fn schema_name() -> Cow<'static, str> {
        "Formula".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let number = Whole::<{ -LARGEST_AMOUNT }, LARGEST_AMOUNT>::json_schema(generator);
        let squares = Vec::<String>::json_schema(generator);
        json_schema!({ "anyOf": [{ "type": "string", "format": "formula" }, number, squares] })
    }
}

/// By hand, since serde's own way with an untagged enum loses the spans.
impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
        struct TextsVisitor;

        impl<'de> de::Visitor<'de> for TextsVisitor {
            type Value = Texts;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a text or a list of texts")
            }

            fn visit_str<E>(self, text: &str) -> Result<Texts, E> {
                Ok(Texts::One(text.to_owned()))
            }

            // The schema lets only a formula be a number.
            fn visit_i64<E>(self, number: i64) -> Result<Texts, E> {
                Ok(Texts::One(number.to_string()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Texts, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Texts::List)
            }
        }

        deserializer.deserialize_any(TextsVisitor)
    }
}

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum BoardShape {
    #[default]
    Rectangle,
    Hexagon,
}

/// Directions, by a name for several or one by one.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Directions {
    Bearing(Named<Bearing>),
    List(Vec<Named<Direction>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    All,
    Orthogonal,
    Diagonal,
}

impl Bearing {
    pub(super) fn on(self, grid: GridKind) -> impl Iterator<Item = Direction> {
        grid.directions().filter(move |direction| {
            self == Bearing::All || direction.is_orthogonal() == (self == Bearing::Orthogonal)
        })
    }
}

/// A setting that a file chooses by a word.
pub(super) trait Word: Copy + PartialEq + 'static {
    fn words() -> Vec<(&'static str, Self)>;

    fn word(self) -> &'static str {
        Self::words().into_iter().find(|&(_, value)| value == self).map_or("", |(word, _)| word)
    }
}

macro_rules! words {
    ($($kind:ty { $($word:literal => $value:expr),+ })+) => {$(
        impl Word for $kind {
            fn words() -> Vec<(&'static str, Self)> {
                vec![$(($word, $value)),+]
            }
        }
    )+};
}

words! {
    NoLimit { "none" => NoLimit }
    Bearing { "all" => Self::All, "orthogonal" => Self::Orthogonal, "diagonal" => Self::Diagonal }
    BoardShape { "rectangle" => Self::Rectangle, "hexagon" => Self::Hexagon }
    GridKind { "square" => Self::Square, "hex" => Self::Hex }
    Wrap {
        "none" => Self::None, "horizontal" => Self::Horizontal,
        "vertical" => Self::Vertical, "both" => Self::Both
    }
    FlipBy { "sandwich" => Self::Sandwich, "contact" => Self::Contact, "none" => Self::None }
    Whose { "own" => Self::Own, "rival" => Self::Rival }
    Effect { "capture" => Self::Capture, "fade" => Self::Fade, "remove" => Self::Remove }
    PlaceRule {
        "must-flip" => Self::MustFlip, "adjacent" => Self::Adjacent,
        "flip-else-adjacent" => Self::FlipElseAdjacent, "anywhere" => Self::Anywhere
    }
    Stuck { "pass" => Self::Pass, "end" => Self::End, "lose" => Self::Lose }
    AtLimit { "score" => Self::Score, "draw" => Self::Draw }
    Then { "again" => Self::Again, "win" => Self::Win, "lose" => Self::Lose, "end" => Self::End, "forbid" => Self::Forbid }
    Winner { "most" => Self::Most, "fewest" => Self::Fewest, "nobody" => Self::Nobody }
    Empties { "nobody" => Self::Nobody, "winner" => Self::Winner, "leader" => Self::Leader }
}

impl Word for Direction {
    fn words() -> Vec<(&'static str, Direction)> {
        Direction::ALL.map(|direction| (direction.abbreviation(), direction)).into()
    }
}

/// A [`Word`] as a file holds it, in any letter case.
#[derive(Clone, Copy)]
pub(super) struct Named<T>(pub(super) T);

impl<'de, T: Word> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Named<T>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let found = T::words().into_iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
        found.map(|(_, value)| Named(value)).ok_or_else(|| de::Error::custom("an unknown word"))
    }
}

impl<T: Word> JsonSchema for Named<T> {
    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let words: Vec<&str> = T::words().into_iter().map(|(word, _)| word).collect();
        json_schema!({ "type": "string", "enum": words })
    }
}
