//! `flipwright gtp`.

use std::io;

use anyhow::Context;

use super::exit::{self, Status};
use super::options::{VariantArgs, find_start};
use crate::gtp::Server;
use crate::search::{Bot, Searcher};

/// Be an engine for Othello programs, speaking GTP on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright gtp othello
  flipwright gtp othello --player computer:250ms")]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Who chooses the moves: random, computer, computer:LEVEL (1 to 10) or computer:250ms
    #[arg(long, default_value = "computer")]
    player: Bot,
    /// Begin each game at the start with this id [default: the variant's first]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let rules = args.variant.load()?;
    if args.variant.variant.is_none() {
        exit::warn("this is the default variant; Othello programs expect `flipwright gtp othello`");
    }
    let start = rules.begin(find_start(&rules, args.start.as_deref())?, args.seed);
    let searcher = Searcher::for_players(&rules, [args.player])?;
    let mut server = Server::new(start, args.player, searcher, args.seed);
    server
        .serve(io::stdin().lock(), io::stdout().lock())
        .context("cannot take the next command")?;
    Ok(Status::Fine)
}
