//! `flipwright completions`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::exit::Status;
use crate::variant;

/// The ids of the arguments that take a shipped variant or a file.
const VARIANT_ARGUMENTS: [&str; 3] = ["variant", "variants", "from"];

/// Print a script that completes commands, flags and variants in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(flipwright completions bash)    # in ~/.bashrc
  source <(flipwright completions zsh)     # in ~/.zshrc, after compinit")]
pub(super) struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut cli = Cli::command().mut_subcommands(|command| with_variants(command, args.shell));
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "flipwright", &mut script);
    io::stdout().write_all(mended(String::from_utf8(script)?, args.shell).as_bytes())?;
    Ok(Status::Fine)
}

fn is_variant(argument: &Arg) -> bool {
    VARIANT_ARGUMENTS.contains(&argument.get_id().as_str())
}

fn with_variants(command: clap::Command, shell: Shell) -> clap::Command {
    // These two scripts know no values, but offer subcommands in the same place.
    if matches!(shell, Shell::Elvish | Shell::PowerShell)
        && command.get_positionals().any(is_variant)
    {
        let word = |id| clap::Command::new(id).about("A variant").disable_help_flag(true);
        return command.disable_help_subcommand(true).subcommands(variant::shipped().map(word));
    }
    command.mut_args(|argument| match is_variant(&argument) {
        true => argument.value_parser(PossibleValuesParser::new(variant::shipped())),
        false => argument,
    })
}

/// Makes each shell offer both the names and files. Bash falls back on files by itself.
fn mended(script: String, shell: Shell) -> String {
    let names = variant::shipped().collect::<Vec<&str>>().join(" ");
    match shell {
        // After `*::` zsh would take the first file for a command, and complete no more flags.
        Shell::Zsh => script
            .replace("'*::", "'*:")
            .replace(&format!(":({names})"), &format!(":{{compadd {names}; _files}}")),
        // Its script leaves out the arguments that are not flags.
        Shell::Fish => {
            let cli = Cli::command();
            let takers = cli.get_subcommands().filter(|it| it.get_positionals().any(is_variant));
            let takers: Vec<&str> =
                takers.flat_map(|it| it.get_name_and_visible_aliases()).collect();
            let condition = format!("__fish_seen_subcommand_from {}", takers.join(" "));
            format!("{script}complete -c flipwright -n '{condition}' -a '{names}'\n")
        }
        _ => script,
    }
}
