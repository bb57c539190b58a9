//! Builds the files in `variants/` into the binary, so that a new one needs no Rust edit.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=variants");
    list("variants", ".toml", "variants.rs", |id, path| format!("({id:?}, include_str!({path}))"))?;
    list("variants/weights", ".weights", "weights.rs", |_, path| format!("include_bytes!({path})"))
}

/// Writes to `output` a slice with an entry for each of a folder's files that has this ending.
/// `entry` gets the file's stem and an expression for its path.
fn list(
    folder: &str,
    ending: &str,
    output: &str,
    entry: fn(&str, &str) -> String,
) -> Result<(), Box<dyn Error>> {
    let mut entries: Vec<String> = Vec::new();
    for file in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder))? {
        let path: PathBuf = file?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors keep locks and backups in hidden files.
        if let Some(stem) = name.strip_suffix(ending).filter(|stem| !stem.starts_with('.')) {
            let within = format!("/{folder}/{name}");
            entries
                .push(entry(stem, &format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {within:?})")));
        }
    }
    entries.sort();
    let output = Path::new(&env::var("OUT_DIR")?).join(output);
    Ok(fs::write(output, format!("&[{}]", entries.join(",\n")))?)
}
