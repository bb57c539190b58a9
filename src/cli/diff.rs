//! `flipwright diff`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::exit::{self, Status};
use super::options::{SetArgs, find_start};
use super::output::say;
use crate::engine::Rules;
use crate::lab::diff::Difference;
use crate::lab::snapshot::{MOST_BYTES, Stored, snapshot_path};
use crate::support::text::json_line;
use crate::variant::Reusable;

/// Show what a rule change does to play
///
/// Says which rules changed, then shows a short game after which the two variants disagree.
/// --set changes NEW alone. The status is 0 if the rules are the same, 1 if they differ, and 2 for any trouble.
#[derive(clap::Args)]
#[command(
    override_usage = "flipwright diff [OPTIONS] [OLD] <NEW>",
    after_help = "Examples:
  flipwright diff mine.toml                              against its own snapshot
  flipwright diff othello mine.toml                      against another variant
  flipwright diff othello othello --set flip.max_run=2   what one change would do"
)]
pub(super) struct Args {
    /// OLD and NEW: each a shipped name, a variant file or a .snap. NEW alone is compared with its snapshot
    #[arg(value_name = "VARIANT", num_args = 1..=2, required = true, action = clap::ArgAction::Append)]
    variants: Vec<String>,
    #[command(flatten)]
    changes: SetArgs,
    /// Compare only games from the start with this id [default: all]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// The folder that holds NEW's snapshot
    #[arg(long, default_value = "snapshots")]
    dir: PathBuf,
    /// Print the changes and the game as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    compare(args).map_err(exit::trouble)
}

fn compare(args: &Args) -> anyhow::Result<Status> {
    let (old, new) = match &args.variants[..] {
        [new] => {
            let rules = load(new, &args.changes.sets)?;
            (load_snapshot_of(new, args)?, rules)
        }
        [old, new] => (load(old, &[])?, load(new, &args.changes.sets)?),
        _ => bail!("diff compares two variants at a time: flipwright diff OLD NEW"),
    };
    let narrowed = |rules: Rules| match args.start.as_deref() {
        None => Ok(rules),
        id => find_start(&rules, id).map(|start| rules.with_only(start.clone())),
    };
    let (old, new) = (narrowed(old)?, narrowed(new)?);
    let difference = Difference::between(&old, &new);
    if args.json {
        say(json_line(&difference.to_json()))?;
    } else {
        say(difference.to_string().trim_end_matches('\n'))?;
    }
    Ok(if difference.is_empty() { Status::Fine } else { Status::Finding })
}

fn load(name: &str, sets: &[String]) -> anyhow::Result<Rules> {
    let cannot_read = || format!("cannot read {name}");
    let stored = if is_snapshot(Path::new(name)) {
        Stored::read(Path::new(name)).with_context(cannot_read)?
    } else {
        // A pipe has no name to go by.
        let source = Reusable::open(name, MOST_BYTES).with_context(cannot_read)?;
        match source.piped.as_deref().map(Stored::parse).filter(Stored::has_header) {
            Some(stored) => stored,
            None => {
                source.notes().iter().for_each(crate::ui::warn);
                return Ok(source.load(sets)?);
            }
        }
    };
    if !sets.is_empty() {
        bail!("--set changes a variant, and {name} is a snapshot: name it first, as OLD");
    }
    stored.rules(name).with_context(|| format!("cannot use the snapshot {name}"))
}

/// insta calls a snapshot that awaits review `STEM.snap.new`.
pub(super) fn is_snapshot(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.ends_with(".snap") || name.ends_with(".snap.new")
}

fn load_snapshot_of(name: &str, args: &Args) -> anyhow::Result<Rules> {
    let path = snapshot_path(&args.dir, name);
    if is_snapshot(Path::new(name)) {
        bail!("{name} is a snapshot: name a variant after it, to compare it with");
    }
    if !path.exists() {
        bail!(
            "{name} has no snapshot at {}\n\
             Take one before your next change:  flipwright snapshot {name} --accept\n\
             Or name the old variant first:     flipwright diff OLD {name}",
            path.display()
        );
    }
    load(&path.to_string_lossy(), &[])
}
