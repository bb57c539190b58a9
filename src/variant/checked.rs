//! Hands serde the values that have passed the schema, each with its span.
//!
//! The `toml` crate's own deserializer compiles dates and placed errors into every type of a file,
//! which was a fifth of the WebAssembly module. After `shape` there are neither.

use std::ops::Range;

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Error as _, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use toml::de::{DeTable, DeValue};

use super::shape::{TomlValue, integer};

/// Asked for a tuple, it gives the start and the end of its span, and then itself.
#[derive(Clone)]
pub(super) struct Checked<'a>(Part<'a>, Range<usize>);

#[derive(Clone, Copy)]
enum Part<'a> {
    Table(&'a DeTable<'a>),
    List(&'a [TomlValue<'a>]),
    Text(&'a str),
    Switch(bool),
    Whole(i64),
    Fraction(f64),
    Other,
}

impl<'a> Checked<'a> {
    pub(super) fn file(table: &'a DeTable<'a>) -> Checked<'a> {
        Checked(Part::Table(table), 0..0)
    }

    fn of(value: &'a TomlValue<'a>) -> Checked<'a> {
        let part = match value.get_ref() {
            DeValue::Table(table) => Part::Table(table),
            DeValue::Array(items) => Part::List(items),
            DeValue::String(text) => Part::Text(text),
            DeValue::Boolean(is_on) => Part::Switch(*is_on),
            DeValue::Float(number) => number.as_str().parse().map_or(Part::Other, Part::Fraction),
            other => integer(other).map_or(Part::Other, Part::Whole),
        };
        Checked(part, value.span())
    }

    fn entries(self) -> Result<impl Iterator<Item = (Checked<'a>, Checked<'a>)>, Error> {
        let Part::Table(table) = self.0 else { return Err(misfit()) };
        Ok(table
            .iter()
            .map(|(key, it)| (Checked(Part::Text(key.get_ref()), key.span()), Checked::of(it))))
    }
}

fn misfit() -> Error {
    Error::custom("a value is not of the kind that the schema says")
}

impl<'de> IntoDeserializer<'de, Error> for Checked<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Checked<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Part::Table(_) => self.deserialize_map(visitor),
            Part::List(_) => self.deserialize_seq(visitor),
            Part::Text(text) => visitor.visit_str(text),
            Part::Switch(is_on) => visitor.visit_bool(is_on),
            Part::Whole(number) => visitor.visit_i64(number),
            Part::Fraction(number) => visitor.visit_f64(number),
            Part::Other => Err(misfit()),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(self.entries()?))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Part::List(items) = self.0 else { return Err(misfit()) };
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(Checked::of)))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        let [start, end] =
            [self.1.start, self.1.end].map(|at| Checked(Part::Whole(at as i64), 0..0));
        visitor.visit_seq(SeqDeserializer::new([start, end, self].into_iter()))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Part::Text(name) = self.0 else { return Err(misfit()) };
        visitor.visit_str(name)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple_struct enum ignored_any
    }
}
