//! Builds the files in `variants/` and the studio's pages into the binary, so that a new one needs
//! no Rust edit.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=variants");
    println!("cargo::rerun-if-changed=src/studio/web");
    let named = |name: &str, path: &str| format!("({name:?}, include_str!({path}))");
    list("src/studio/web", "", "web.rs", named)?;
    list("variants", ".toml", "variants.rs", named)?;
    list("variants/weights", ".weights", "weights.rs", |_, path| format!("include_bytes!({path})"))
}

/// Writes to `output` a slice with an entry for each file in or below a folder that has this ending.
/// `entry` gets the file's name from there, less the ending, and an expression for its path.
fn list(
    folder: &str,
    ending: &str,
    output: &str,
    entry: fn(&str, &str) -> String,
) -> Result<(), Box<dyn Error>> {
    let mut entries: Vec<String> = Vec::new();
    for name in names(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder))? {
        if let Some(stem) = name.strip_suffix(ending) {
            let within = format!("/{folder}/{name}");
            entries
                .push(entry(stem, &format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {within:?})")));
        }
    }
    entries.sort();
    let output = Path::new(&env::var("OUT_DIR")?).join(output);
    Ok(fs::write(output, format!("&[{}]", entries.join(",\n")))?)
}

/// The files in and below a folder, but for the hidden ones in which editors keep locks and backups.
fn names(folder: &Path) -> io::Result<Vec<String>> {
    let mut found: Vec<String> = Vec::new();
    for file in fs::read_dir(folder)? {
        let path: PathBuf = file?.path();
        match path.file_name().unwrap_or_default().to_string_lossy() {
            name if name.starts_with('.') => {}
            name if path.is_dir() => {
                found.extend(names(&path)?.iter().map(|inner| format!("{name}/{inner}")));
            }
            name => found.push(name.into_owned()),
        }
    }
    Ok(found)
}
