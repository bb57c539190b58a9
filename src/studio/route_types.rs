//! The requests and answers of the routes, as TypeScript types.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

/// The types of the routes so far.
pub(super) struct Types {
    /// A page may leave out a field that has a default, but an answer has all of its fields.
    requests: SchemaGenerator,
    pub(super) answers: SchemaGenerator,
    /// By `op`, the types of the request, the answer and any parts.
    ops: BTreeMap<&'static str, [String; 3]>,
}

impl Default for Types {
    fn default() -> Types {
        Types {
            requests: SchemaSettings::default().for_deserialize().into_generator(),
            answers: SchemaSettings::default().for_serialize().into_generator(),
            ops: BTreeMap::new(),
        }
    }
}

impl Types {
    pub(super) fn add<Asked: JsonSchema, Answer: JsonSchema>(&mut self, op: &'static str) {
        let asked = type_of(self.requests.subschema_for::<Asked>().as_value());
        let answer = type_of(self.answers.subschema_for::<Answer>().as_value());
        self.ops.insert(op, [asked, answer, "never".to_owned()]);
    }

    pub(super) fn add_part<Part: JsonSchema>(&mut self, op: &'static str) {
        let part = type_of(self.answers.subschema_for::<Part>().as_value());
        self.ops.entry(op).and_modify(|[.., last]| *last = part);
    }

    pub(super) fn text(&self) -> String {
        let mut text =
            "// Made by typescript.rs from the structs in Rust. Edit those.\n\n".to_owned();
        text += "export type Ops = {\n";
        for (op, [asked, answer, part]) in &self.ops {
            text += &format!("  {op}: {{ request: {asked}; ok: {answer}; part: {part} }};\n");
        }
        text += "};\n";
        // A type that goes both ways is written as a request has it, which an answer also fits.
        let named: BTreeMap<&String, &Value> =
            self.answers.definitions().iter().chain(self.requests.definitions()).collect();
        for (name, schema) in named {
            text += &format!("\n{}export type {name} = {};\n", comment(schema), type_of(schema));
        }
        text
    }
}

/// A JSON schema as a TypeScript type.
fn type_of(schema: &Value) -> String {
    if let Some(path) = schema["$ref"].as_str() {
        return path.trim_start_matches("#/$defs/").to_owned();
    }
    let choices: Vec<String> = ["oneOf", "anyOf"]
        .into_iter()
        .flat_map(|key| items(&schema[key]).iter().map(type_of))
        .chain(items(&schema["enum"]).iter().chain(schema.get("const")).map(Value::to_string))
        .collect();
    match &schema["type"] {
        _ if schema.get("properties").is_some() && !choices.is_empty() => {
            format!("{} & ({})", object(schema), choices.join(" | "))
        }
        _ if !choices.is_empty() => choices.join(" | "),
        Value::Array(kinds) => {
            kinds.iter().map(|kind| of_kind(kind, schema)).collect::<Vec<String>>().join(" | ")
        }
        kind => of_kind(kind, schema),
    }
}

fn of_kind(kind: &Value, schema: &Value) -> String {
    match kind.as_str().unwrap_or("unknown") {
        "integer" => "number".to_owned(),
        "object" => object(schema),
        "array" if schema.get("prefixItems").is_some() => {
            let parts: Vec<String> = items(&schema["prefixItems"]).iter().map(type_of).collect();
            format!("[{}]", parts.join(", "))
        }
        "array" => match type_of(&schema["items"]) {
            item if item.contains(' ') => format!("({item})[]"),
            item => format!("{item}[]"),
        },
        plain => plain.to_owned(),
    }
}

fn object(schema: &Value) -> String {
    let Some(fields) = schema["properties"].as_object() else {
        let values = schema.get("additionalProperties").filter(|it| **it != false);
        return format!("Record<string, {}>", values.map_or("never".to_owned(), type_of));
    };
    let field = |(name, field): (&String, &Value)| {
        let mark = if items(&schema["required"]).iter().any(|it| it == name) { "" } else { "?" };
        format!("{}{name}{mark}: {};\n", comment(field), type_of(field))
    };
    format!("{{\n{}}}", textwrap::indent(&fields.iter().map(field).collect::<String>(), "  "))
}

fn comment(schema: &Value) -> String {
    schema["description"].as_str().map_or(String::new(), |text| format!("/** {text} */\n"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
