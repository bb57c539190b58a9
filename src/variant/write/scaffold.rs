//! The file that `flipwright new` writes: a variant in full, and all other keys in comments.

use serde_json::Value as Schema;

use super::sections;
use super::text::Section;
use crate::engine::{Rules, Settings};
use crate::variant::schema;

const PREFACE: &str = "\
# A Flipwright variant. It plays as it is: change a value, or take the # off a `#key = value` line.
# `flipwright check` finds mistakes, `show` puts the rules in words, and `play` tries them.
# A square is a column and a row; a1 is top left, and c1:f2 is a rectangle.
# A file can also begin with `extends = \"othello\"` and give only the keys that differ.
";

/// For each header, its keys and a value worth trying.
const EXAMPLES: &[(&str, &[(&str, &str)])] = &[
    ("", &[("name", "\"Mine\""), ("about", "\"One line on the idea.\"")]),
    (
        "[board]",
        &[
            ("width", "8"),
            ("height", "8"),
            ("map", "\"\"\"\n* . . . . *\n. . . . . .\n. . . . . .\n* . . . . *\n\"\"\""),
            ("unplayable", r#"["a1", "c1:d1"]"#),
            ("grid", "\"hex\""),
            ("wrap", "\"both\""),
            ("extra_lines", r#"[["a2", "b1", "c2", "d3"]]"#),
        ],
    ),
    (
        "[flip]",
        &[
            ("directions", "\"orthogonal\""),
            ("min_run", "2"),
            ("max_run", "2"),
            ("across_unplayable", "true"),
            ("ring_closes", "true"),
            ("mixed_runs", "false"),
            ("locked", r#"["b2", "c3"]"#),
            ("effect", "\"fade\""),
            ("chain", "true"),
        ],
    ),
    ("[place]", &[("rule", "\"adjacent\""), ("opening_zone", r#"["c3:d4"]"#), ("supply", "20")]),
    ("[turn]", &[("order", r#"["B", "W", "W", "B"]"#), ("stuck", "\"lose\"")]),
    (
        "[score]",
        &[
            ("winner", "\"fewest\""),
            ("values", r#"{ a1 = 3, "b2:c3" = -1 }"#),
            ("komi", "{ W = 0.5 }"),
            ("empties", "\"winner\""),
        ],
    ),
];

/// For each list, the entries to show in comments after its own.
const LISTS: [(&str, &str); 2] = [
    (
        "[[seats]]",
        r#"#[[seats]]
#name = "Purple"
#disc = "P"
#plays = true           # false: its discs can be flipped, but it never moves or wins
"#,
    ),
    (
        "[[starts]]",
        r#"#[[starts]]
#id = "mine"            # what --start takes; the only key that a start needs
#name = "My start"      # the text in the menu
#group = "More starts"  # starts of one group share a menu entry
#pattern = """
#W B
#B W
#"""                    # centred on the board; N is a neutral disc and . is none
#shift = [0, 0]         # moves the pattern [right, down]
#discs = { B = ["a2"] } # more discs, by square
#to_move = "W"          # who begins
#moves = ""             # an opening to play first, such as "f5 d6"
#random_unplayable = 0  # so many squares are put out of play by chance
#random_moves = 0       # so many moves are made by chance
"#,
    ),
];

/// The rules of `model` under a new name, as a file to edit.
pub(crate) fn scaffold(model: &Rules, name: &str) -> String {
    let settings = Settings { name: name.to_owned(), about: None, ..model.settings().clone() };
    let sections = sections(&settings);

    let under = |header: &'static str| sections.iter().filter(move |it| it.header == header);
    let mut blocks: Vec<String> = vec![PREFACE.to_owned()];
    for &(header, examples) in EXAMPLES {
        blocks.extend(under(header).map(|section| annotated(section, examples, model)));
    }
    for (header, example) in LISTS {
        let entries: Vec<String> = under(header)
            .filter_map(Section::text)
            .chain([with_own_letters(example, model)])
            .collect();
        blocks.push(comment(table_schema(header)) + &entries.join("\n"));
    }
    blocks.join("\n")
}

/// A section with each key's description, and an example for each key that it leaves out.
fn annotated(section: &Section, examples: &[(&str, &str)], model: &Rules) -> String {
    let entry = |&(key, example): &(&str, &str)| {
        let line = match section.entries.iter().find(|(given, _)| *given == key) {
            Some((_, value)) => format!("{key} = {value}"),
            None => format!("#{key} = {}", with_own_letters(example, model).replace('\n', "\n#")),
        };
        format!("{}{line}\n", comment(&table_schema(section.header)["properties"][key]))
    };
    let entries: Vec<String> = examples.iter().map(entry).collect();
    format!("{}\n{}", section.header, entries.join("\n")).trim_start().to_owned()
}

/// An example with the letters of the first two playing seats for B and W.
fn with_own_letters(example: &str, model: &Rules) -> String {
    let letter = |character: char| match "BW".find(character) {
        Some(index) => model.letter(model.seats()[index]),
        None => character,
    };
    example.chars().map(letter).collect()
}

fn table_schema(header: &str) -> &'static Schema {
    if header.is_empty() {
        schema()
    } else {
        &schema()["properties"][header.trim_matches(['[', ']'])]
    }
}

fn comment(schema: &Schema) -> String {
    let options = textwrap::Options::new(100).initial_indent("# ").subsequent_indent("# ");
    textwrap::fill(schema["description"].as_str().unwrap_or_default(), options) + "\n"
}
