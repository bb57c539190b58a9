//! Runs the binary in a folder and a home of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// A working folder and a home folder, both empty at first and removed on drop.
pub(crate) struct Sandbox {
    folder: TempDir,
    home: TempDir,
}

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox { folder: TempDir::new().unwrap(), home: TempDir::new().unwrap() }
    }

    /// The path of a file in the working folder.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file, and any folders that it needs.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Sandbox {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// A sandbox with a copy of some files of `tests/data/inputs`.
    pub(crate) fn with_inputs(names: &[&str]) -> Sandbox {
        let sandbox = Sandbox::new();
        for name in names {
            sandbox.write(name, fs::read(project_path("tests/data/inputs").join(name)).unwrap());
        }
        sandbox
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The binary, ready to run here. `arguments` are split as a shell would.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flipwright"));
        command.args(shlex::split(arguments).expect("the quotes are closed"));
        command.current_dir(self.folder.path()).env("HOME", self.home());
        for name in ["XDG_STATE_HOME", "XDG_DATA_HOME", "NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    /// Runs a command on a piped variant, and presses Ctrl-C once it has begun to read that.
    #[cfg(unix)]
    pub(crate) fn interrupt(&self, command: &str, variant: &str) -> Run {
        use std::io::Write;
        use std::process::Stdio;

        let mut command = self.command(&format!("{command} /dev/stdin"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // More than a pipe holds, so that this returns only once the child is reading.
        let text = format!("extends = '{variant}'\n#{}\n", "-".repeat(900_000));
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        Run::from(child.wait_with_output().unwrap())
    }

    pub(crate) fn run_with_input(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        Run::of(self.command(arguments), input)
    }
}

/// What a run of the binary printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Run {
    /// -1 if a signal ended it.
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    pub(crate) fn of(command: Command, input: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap().into()
    }

    /// The standard output of a run that has to succeed.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a run that has to end with `status`.
    #[track_caller]
    pub(crate) fn failure(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self.stderr
    }

    /// The one JSON value that a successful run printed.
    #[track_caller]
    pub(crate) fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }
}

/// The path of a file of the project, such as `tests/data/perft.txt`.
pub(crate) fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Compares a text with `tests/snapshots/NAME.snap`.
#[track_caller]
pub(crate) fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(project_path("tests/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// The values of `FLIPWRIGHT_KERNEL` that this processor can run.
pub(crate) fn kernels() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    let has = [true, is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512f")];
    #[cfg(not(target_arch = "x86_64"))]
    let has = [true];
    ["portable", "avx2", "avx512"].into_iter().zip(has).filter(|it| it.1).map(|it| it.0).collect()
}

/// How many seeds a random test tries: `usual`, unless `FLIPWRIGHT_TEST_VARIANTS` asks for a hunt.
pub(crate) fn trials(usual: u64) -> u64 {
    std::env::var("FLIPWRIGHT_TEST_VARIANTS").map_or(usual, |text| text.parse().unwrap())
}
