//! `flipwright study`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::diff::is_snapshot;
use super::exit::{Status, wrong_call};
use super::interrupt;
use super::options::{DEFAULT_VARIANT, OpeningArgs, SetArgs};
use super::output::{ForceArgs, say};
use super::progress::with_progress;
use super::record_args::OpeningsArgs;
use super::train::minutes;
use crate::lab::snapshot::{MOST_BYTES, Stored};
use crate::lab::study::{Options, Study, Subject, Variation, with_rows};
use crate::search::{Bot, Searcher};
use crate::support::files;
use crate::support::text::{grouped, shown};
use crate::variant::{self, Reusable};

const MOST_GAMES: u64 = 1_000_000_000_000;
const MOST_PAGE_BYTES: u64 = 64 << 20;
const MOST_SUBJECTS: usize = 100_000;

/// Find out whether a variant is a good game: broken, lopsided or sound
///
/// From every start it tries to prove the game, tries cheap tricks, and plays as strongly as its
/// time allows. Ctrl-C prints what has been found so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright study mine.toml --report mine.html         the answer, and a page to share
  flipwright study mine.toml --minutes 2                a surer answer
  flipwright study mine.toml --vary score.komi.W=0..8   settings side by side
  flipwright study snapshots/mine.snap mine.toml        is it better than before?
  flipwright study 6x6 --player computer:5 --games 500  just one sample")]
pub(super) struct Args {
    /// Shipped variants (see `flipwright list`), variant files, snapshots or folders of them
    #[arg(value_name = "VARIANT", default_value = DEFAULT_VARIANT)]
    variants: Vec<String>,
    #[command(flatten)]
    changes: SetArgs,
    /// Compare values of a key, as in score.komi.W=0,1,2, 0..12 or 0..12:0.5; several make a grid
    #[arg(long, value_name = "KEY=V1,V2")]
    vary: Vec<Variation>,
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten)]
    list: OpeningsArgs,
    /// Play so many games from each start: by --player, or else at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Run only this player's games: random, computer, computer:LEVEL or computer:250ms
    #[arg(long)]
    player: Option<Bot>,
    /// Do as much work as takes two cores about so long; the figures are the same on any machine [default: 0.25]
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Make so many moves at random before the computer takes over, so that its games differ more
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening_moves: usize,
    /// Also write a web page with boards, charts and a sample game
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Study each variant on its own, and write or renew a table of them in a Markdown file
    #[arg(long, value_name = "FILE.md", conflicts_with_all = ["player", "report", "json", "opening_moves", "openings"])]
    table: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print every figure as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let subjects = subjects(args)?;
    let &Args { games, player, opening_moves, minutes: time, seed, .. } = args;
    let is_sweep = args.vary.iter().any(|variation| variation.has_range);
    let options = Options { games, player, opening_moves, time, seed, is_sweep };
    if let Some(path) = &args.table {
        return write_table(path, &args.force, &subjects, options);
    }
    let report = args.report.as_ref().map(|path| args.force.output(path)).transpose()?;
    let stop = interrupt::stop()?;
    let study =
        with_progress("Studying", |bar| Study::run(subjects, options, &stop, bar, &mut |_| {}));
    // Neither a closed pipe nor a full disk may cost the other result.
    let written = report.map(|page| page.write_signed(&study.page(&stop)).map(|()| page.path));
    let printed = print(&study, args.json);
    if let Some(path) = written.transpose()? {
        let _ = writeln!(io::stderr(), "Wrote {}.", shown(&path));
    }
    printed?;
    Ok(if study.is_interrupted { Status::Interrupted } else { Status::Fine })
}

/// Each variant gets the games of a study of its own, so that its row is what that study says.
fn write_table(
    path: &Path,
    force: &ForceArgs,
    subjects: &[Subject],
    options: Options,
) -> anyhow::Result<Status> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_markdown = extension == "md" || extension == "markdown";
    if is_markdown { force.renewal(path) } else { force.output(path) }?;
    let page = || files::read_to_edit(path, MOST_PAGE_BYTES);
    let page = || page().with_context(|| format!("cannot put a table in {}", shown(path)));
    page()?;
    let stop = interrupt::stop()?;
    let mut rows: Vec<String> = Vec::new();
    for own in subjects.chunk_by(|one, other| one.variant == other.variant) {
        let study = with_progress("Studying", |bar| {
            Study::run(own.to_vec(), options, &stop, bar, &mut |_| {})
        });
        if study.is_interrupted {
            let _ = writeln!(io::stderr(), "Interrupted: {} is as it was.", shown(path));
            return Ok(Status::Interrupted);
        }
        let own_rows = study.markdown_rows();
        say(own_rows.join("\n"))?;
        rows.extend(own_rows);
    }
    // The page is read again, as it may have been edited during the studies.
    force.renewal(path)?.write(with_rows(&page()?, &rows))?;
    let _ = writeln!(io::stderr(), "Wrote {}.", shown(path));
    Ok(Status::Fine)
}

fn print(study: &Study, as_json: bool) -> io::Result<()> {
    if as_json {
        study.write_json(&mut io::stdout().lock())
    } else {
        anstream::stdout().write_all(study.to_string().as_bytes())
    }
}

fn subjects(args: &Args) -> anyhow::Result<Vec<Subject>> {
    let variants = variant::expand_folders(&args.variants)?;
    check_variations(args, variants.len())?;
    let mut subjects: Vec<Subject> = Vec::new();
    for name in &variants {
        let source = open(name)?;
        for varied in Variation::grid(&args.vary) {
            let rules = source.load(&[&args.changes.sets[..], &varied].concat())?;
            let searcher = match args.player {
                Some(player) => Searcher::for_players(&rules, [player])?,
                None => Searcher::load(&rules)?,
            };
            let rules = args.opening.narrow(rules)?;
            let starts = &rules.settings().starts;
            let openings = args.list.read(&rules, &starts[0], args.seed)?;
            subjects.extend((0..if openings.is_some() { 1 } else { starts.len() }).map(|start| {
                Subject {
                    variant: name.clone(),
                    varied: varied.clone(),
                    rules: rules.clone(),
                    openings: openings.clone(),
                    ..Subject::of(searcher.clone(), start)
                }
            }));
            if subjects.len() > MOST_SUBJECTS {
                let most = grouped(MOST_SUBJECTS as u64);
                return Err(wrong_call(format!("that is over {most} starts in all: add --start")));
            }
        }
    }
    Ok(subjects)
}

/// A snapshot stands for the rules in it, as if they had come through a pipe.
fn open(name: &str) -> anyhow::Result<Reusable<'_>> {
    let cannot_read = || format!("cannot read {name}");
    let mut source = Reusable::open(name, MOST_BYTES).with_context(cannot_read)?;
    let stored = match &source.piped {
        Some(text) => Some(Stored::parse(text)).filter(Stored::has_header),
        None => is_snapshot(name.as_ref())
            .then(|| Stored::read(name.as_ref()))
            .transpose()
            .with_context(cannot_read)?,
    };
    match stored {
        Some(stored) => {
            let rules =
                stored.rules(name).with_context(|| format!("cannot use the snapshot {name}"))?;
            source.piped = Some(rules.to_toml());
        }
        None => source.notes().iter().for_each(crate::ui::warn),
    }
    Ok(source)
}

fn check_variations(args: &Args, variants: usize) -> anyhow::Result<()> {
    let sizes = args.vary.iter().map(|variation| variation.values.len());
    if sizes.fold(variants, usize::saturating_mul) > Variation::MOST {
        let limit = format!("a study compares at most {} variants and settings", Variation::MOST);
        return Err(wrong_call(format!("{limit}: give --vary fewer values")));
    }
    for (index, Variation { key, .. }) in args.vary.iter().enumerate() {
        if args.vary[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(wrong_call(format!("--vary names {key} twice: list its values once")));
        }
    }
    Ok(())
}
