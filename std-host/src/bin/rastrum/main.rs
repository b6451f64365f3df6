//! The `rastrum` command.

mod bake;
mod bench;
mod load;
mod options;
mod render;
mod values;

use std::process::ExitCode;

use clap::Parser;

/// Renders OBJ models on the CPU.
#[derive(Parser)]
#[command(name = "rastrum", version)]
enum Command {
    /// Render a model to a picture
    Render(render::Render),
    /// Time the frames of a model
    Bench(bench::Bench),
    /// Write a model as static Rust data, for firmware
    Bake(bake::Bake),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Render(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Bake(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
