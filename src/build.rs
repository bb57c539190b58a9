//! Builds every file in `variants/` into the binary, so that a new one needs no Rust edit.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=variants");
    let mut entries: Vec<String> = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("variants"))? {
        let path: PathBuf = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors keep locks and backups in hidden files.
        if let Some(id) = name.strip_suffix(".toml").filter(|id| !id.starts_with('.')) {
            let file = format!("/variants/{name}");
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))");
            entries.push(format!("({id:?}, {text})"));
        }
    }
    entries.sort();
    let catalogue = Path::new(&env::var("OUT_DIR")?).join("variants.rs");
    Ok(fs::write(catalogue, format!("&[{}]", entries.join(",\n")))?)
}
