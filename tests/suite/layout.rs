//! What the design page says of the source: the order of its folders, and that no imports go round.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::common::project_path;

/// A module's path from the crate's root.
type Module = Vec<String>;

fn read_modules(folder: &Path, path: &Module, found: &mut BTreeMap<Module, String>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let own = (!["mod", "lib"].contains(&stem)).then(|| stem.to_owned());
        let inner: Module = path.iter().cloned().chain(own).collect();
        if file.is_dir() && stem != "tests" {
            read_modules(&file, &inner, found);
        } else if file.extension() == Some("rs".as_ref()) && stem != "tests" {
            found.insert(inner, fs::read_to_string(&file).unwrap());
        }
    }
}

/// Every path that begins with `crate` or `super`, with each branch of a `use` on its own.
fn paths(source: &str) -> Vec<Module> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let spaced =
        lines.collect::<Vec<&str>>().join(" ").replace("::", " :: ").replace("pub(in ", "pub(in_");
    let spaced =
        "{}(),;<>&[]!".chars().fold(spaced, |text, it| text.replace(it, &format!(" {it} ")));
    let (mut words, mut found) = (spaced.split_whitespace().peekable(), Vec::new());
    let (mut path, mut stems): (Module, Vec<Module>) = Default::default();
    while let Some(word) = words.next() {
        match word {
            "::" => {}
            "{" if !path.is_empty() => stems.push(path.clone()),
            "," => path = stems.last().cloned().unwrap_or_default(),
            "}" => _ = stems.pop(),
            _ if !path.is_empty() || ["crate", "super"].contains(&word) => {
                path.push(word.to_owned());
                if words.peek() != Some(&"::") {
                    found.push(std::mem::take(&mut path));
                }
            }
            _ => {}
        }
    }
    found.retain(|path| path.len() > 1);
    found
}

/// For each file, those that it names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut sources = BTreeMap::new();
    read_modules(&project_path("src"), &Vec::new(), &mut sources);
    let target = |from: &Module, path: Module| {
        let mut target = from.clone();
        for part in path {
            match &*part {
                "crate" => target.clear(),
                "super" => _ = target.pop(),
                _ => target.push(part),
            }
        }
        while !sources.contains_key(&target) {
            target.pop();
        }
        target
    };
    let named = |from, source| paths(source).into_iter().map(|path| target(from, path)).collect();
    sources.iter().map(|(from, source)| (from.clone(), named(from, source))).collect()
}

#[test]
fn a_use_is_read_branch_by_branch() {
    let found = paths("use super::{a::B, c::{D, E}, F};\npub(crate) fn g() { crate::h::i(j) }");
    let found: Vec<String> = found.iter().map(|path| path.join(" ")).collect();
    assert_eq!(found, ["super a B", "super c D", "super c E", "super F", "crate h i"]);
}

#[test]
fn a_folder_uses_only_those_above_it_on_the_design_page() {
    let page = fs::read_to_string(project_path("docs/design.md")).unwrap();
    let table = page.split("## Layout").nth(1).unwrap().split("\n## ").next().unwrap();
    let order: Vec<&str> =
        table.lines().filter_map(|it| it.strip_prefix("| `")?.split('`').next()).collect();
    let place = |module: &Module| {
        order.iter().position(|it| Some(*it) == module.first().map(String::as_str))
    };
    let imports = imports();
    let folders: BTreeSet<&str> =
        imports.keys().filter(|it| it.len() > 1).map(|it| &*it[0]).collect();
    assert_eq!(folders, order.iter().copied().collect());
    for (from, named) in imports.iter().filter(|(from, _)| place(from).is_some()) {
        for to in named {
            assert!(place(to).is_some() && place(to) <= place(from), "{from:?} uses {to:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle_but_a_parent_and_its_children() {
    let mut imports = imports();
    for (from, named) in &mut imports {
        named.retain(|to| !from.starts_with(to) && !to.starts_with(from));
    }
    // A file that imports nothing that is left, or that nothing left imports, is in no circle.
    while let Some(end) = imports.iter().find_map(|(file, named)| {
        let is_used = imports.values().any(|named| named.contains(file));
        (!is_used || named.iter().all(|it| !imports.contains_key(it))).then(|| file.clone())
    }) {
        imports.remove(&end);
    }
    assert_eq!(imports.keys().map(|file| file.join("/")).collect::<Vec<String>>(), [""; 0]);
}
