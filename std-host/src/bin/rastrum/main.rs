//! The `rastrum` command.

mod bake;
mod bench;
mod info;
mod interrupt;
mod load;
mod options;
mod output;
mod render;
mod view;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  rastrum view teapot.obj
  rastrum render teapot.obj -o teapot.png
  rastrum render teapot.obj --turntable 60 -o teapot.gif
  rastrum info teapot.obj";

const COMPLETION_EXAMPLES: &str = "\
Examples:
  source <(rastrum completions bash)
  rastrum completions fish > ~/.config/fish/completions/rastrum.fish";

/// Renders OBJ models on the CPU.
#[derive(Parser)]
#[command(name = "rastrum", version, after_help = EXAMPLES)]
enum Command {
    /// Render models to a picture or a turntable
    Render(render::Render),
    /// Show models in a window
    View(view::View),
    /// List what a model holds
    Info(info::Info),
    /// Time the frames of a scene
    Bench(bench::Bench),
    /// Write a model as static Rust data, for firmware
    Bake(bake::Bake),
    /// Print a script that completes commands and flags
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions {
        /// The shell that is to run it
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Render(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Info(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Bake(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    if let Err(error) = &outcome {
        say(format_args!("error: {error}"));
    }
    interrupt::obey();
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Writes a line to the standard error. If that cannot be done, the work still goes on.
fn say(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rastrum", &mut script);
    print(script)
}

/// Writes to the standard output. A reader such as `head` is free to stop early.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(text.as_ref()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
