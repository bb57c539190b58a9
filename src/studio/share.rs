//! One file that plays a variant: the page, its modules, the WebAssembly and the weights.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::Crc;
use flate2::read::GzEncoder;
use serde::Serialize;

use super::pages;
use super::play::Weights;
use super::play::rulebook::{self, Chapter};
use crate::engine::Rules;
use crate::render::svg::escaped;
use crate::search::Searcher;

const MOST_BYTES: usize = 5_000_000;
static MODULE: &[u8] = include_bytes!("module/flipwright.wasm");
const NOTICES: &str = include_str!("module/notices.txt");
const ENTRY: &str = "shared.js";

pub(crate) struct SharedFile {
    pub(crate) html: String,
    /// Which weights it carries.
    pub(crate) note: String,
}

/// What a shared file holds for its page.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Shared {
    /// The rules alone, without the author's comments or other files.
    toml: String,
    /// The same for the same variant: what to keep its games under.
    id: String,
    /// With its examples, which the module cannot find.
    rulebook: Vec<Chapter>,
    /// The WebAssembly, gzipped, in base64.
    module: String,
    /// The text of `worker.js`.
    worker: Cow<'static, str>,
    weights: Option<Weights>,
    /// What the licences of the code in the module ask a copy to carry.
    notices: &'static str,
}

impl SharedFile {
    pub(crate) fn new(searcher: &Searcher) -> anyhow::Result<SharedFile> {
        let (rules, page) = (searcher.rules(), Page::gather()?);
        let mut data = Shared::without_weights(rules)?;
        let bare = page.filled(rules.name(), &data)?;
        ensure!(bare.len() < MOST_BYTES, "the rules are too long for a file of under 5 MB");
        let unfit =
            if searcher.is_trained() { "The trained weights do not fit under 5 MB. " } else { "" };
        for (known, excuse) in [(searcher.clone(), ""), (Searcher::shipped(rules), unfit)] {
            let Some(weights) = Weights::of(&known) else { continue };
            data.weights = Some(weights);
            let html = page.filled(rules.name(), &data)?;
            if html.len() < MOST_BYTES {
                let note = format!("{excuse}The computer plays with {}.", known.description());
                return Ok(SharedFile { html, note });
            }
        }
        let advice = if unfit.is_empty() { ": `flipwright train` makes it stronger" } else { "" };
        Ok(SharedFile { html: bare, note: format!("{unfit}The computer plays untrained{advice}.") })
    }
}

impl Shared {
    fn without_weights(rules: &Rules) -> anyhow::Result<Shared> {
        let (toml, mut checksum) = (rules.to_toml(), Crc::new());
        checksum.update(toml.as_bytes());
        Ok(Shared {
            toml,
            id: format!("{:08x}", checksum.sum()),
            rulebook: rulebook::illustrated(rules),
            module: BASE64_STANDARD.encode(gzipped(MODULE)?),
            worker: file("worker.js")?,
            weights: None,
            notices: NOTICES,
        })
    }
}

fn gzipped(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut packed: Vec<u8> = Vec::new();
    std::io::copy(&mut GzEncoder::new(bytes, Compression::default()), &mut packed).map(|_| packed)
}

/// `shared.html` with its style sheets inside it, and its modules ready to go in.
struct Page {
    html: String,
    import_map: ImportMap,
}

#[derive(Serialize)]
struct ImportMap {
    imports: BTreeMap<String, String>,
}

impl Page {
    fn gather() -> anyhow::Result<Page> {
        const LINK: &str = "<link rel=\"stylesheet\" href=\"";
        let mut html = file("shared.html")?.into_owned();
        while let Some((before, rest)) = html.split_once(LINK) {
            let tag =
                rest.split_once('"').and_then(|(name, rest)| Some((name, rest.split_once('>')?.1)));
            let (name, after) = tag.context("a link is not closed")?;
            html = format!("{before}<style>\n{}</style>{after}", file(name)?);
        }
        let mut modules: BTreeMap<String, String> = BTreeMap::new();
        add_module(ENTRY, &mut modules)?;
        Ok(Page { html, import_map: ImportMap { imports: modules } })
    }

    fn filled(&self, name: &str, data: &Shared) -> anyhow::Result<String> {
        // With no `<` in it, nothing that an author wrote can end the script or begin a comment.
        let data = serde_json::to_string(data)?.replace('<', "\\u003c");
        let scripts = format!(
            "<script type=\"application/json\" id=\"shared\">{data}</script>\n\
             <script type=\"importmap\">{}</script>\n\
             <script type=\"module\">import \"{ENTRY}\";</script>",
            serde_json::to_string(&self.import_map)?
        );
        let mut html = self.html.clone();
        if let Some((from, to)) = html.find("<title>").zip(html.find("</title>")) {
            html.replace_range(from..to, &format!("<title>{}", escaped(name)));
        }
        let entry = format!("<script type=\"module\" src=\"{ENTRY}\"></script>");
        Ok(html.replacen(&entry, &scripts, 1))
    }
}

/// Adds a module and all that it imports, each as an address that holds its text. Nothing can be
/// relative to such an address, so imports are rewritten to the names in the map.
fn add_module(name: &str, modules: &mut BTreeMap<String, String>) -> anyhow::Result<()> {
    if modules.contains_key(name) {
        return Ok(());
    }
    modules.insert(name.to_owned(), String::new());
    let mut text = String::new();
    for line in file(name)?.lines() {
        let is_import = ["import ", "export ", "} from "].iter().any(|it| line.starts_with(it));
        let import = line.split_once("from \".").filter(|_| is_import);
        match import.and_then(|(head, rest)| Some((head, rest.split_once('"')?))) {
            Some((head, (relative, tail))) => {
                let imported = beside(name, &format!(".{relative}"));
                add_module(&imported, modules)?;
                text += &format!("{head}from \"{imported}\"{tail}\n");
            }
            None => text.extend([line, "\n"]),
        }
    }
    let address = format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text));
    modules.insert(name.to_owned(), address);
    Ok(())
}

/// The name of the file that `relative` leads to from another.
fn beside(name: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = name.split('/').collect();
    for part in [".."].into_iter().chain(relative.split('/')) {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn file(name: &str) -> anyhow::Result<Cow<'static, str>> {
    pages::file(name).with_context(|| format!("the page's file {name} is missing"))
}
