//! The `flipwright` command.

fn main() -> std::process::ExitCode {
    flipwright::run(std::env::args_os())
}
