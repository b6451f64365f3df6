//! Times rastrum beside llvmpipe and `euc`, or against itself at other scales.

mod compare;
mod euc;
mod llvmpipe;
mod scaling;
mod timing;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use rastrum::lanes::Simd;
use rastrum_benches::report::{print_machine, simd_named};
use rastrum_benches::workload::{NAMES, VARIANTS};

use crate::timing::Plan;

/// Times rastrum beside llvmpipe and euc, and checks that the pictures match.
///
/// Set MESA_PREFIX to use the Mesa under that folder in place of the system's.
#[derive(Parser)]
#[command(bin_name = "cargo bench -p rastrum-benches --bench peers --")]
struct Options {
    /// The scenes to draw
    #[arg(value_parser = PossibleValuesParser::new(NAMES.iter().chain(&VARIANTS)))]
    #[arg(default_values = NAMES.iter().chain(&VARIANTS), conflicts_with = "scaling")]
    scenes: Vec<String>,
    /// Time rastrum alone: its serial share, and more threads, triangles and pixels
    #[arg(long)]
    scaling: bool,
    /// The threads of each rasterizer [default: 1; with --scaling, 2 against 1]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Rastrum's instruction set: auto, scalar, portable, avx2 or avx512
    #[arg(long, default_value = "auto", value_parser = simd_named)]
    simd: Simd,
    #[command(flatten)]
    plan: Plan,
    /// The folder that gets each rasterizer's pictures
    #[arg(long, value_name = "FOLDER", conflicts_with = "scaling")]
    #[arg(default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/peers"))]
    pictures: PathBuf,
    /// Cargo passes this to benchmarks, but not when it runs them as tests.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let options = Options::parse();
    print_machine(options.simd);
    println!("- Times: {}", options.plan);
    if options.scaling {
        scaling::run(&options, options.threads.map_or(2, NonZero::get))
    } else {
        compare::run(&options, options.threads.map_or(1, NonZero::get))
    }
}
