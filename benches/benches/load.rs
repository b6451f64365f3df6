//! Loads a generated OBJ file of 100 MB to indexed triangles, with rastrum and with `tobj`.
//!
//! Each load runs on one thread in a process of its own, which is how its peak memory can be
//! measured; criterion could give only the time.

use std::env;
use std::error::Error;
use std::f64::consts::TAU;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use wait4::Wait4;

/// Vertices along each side of the torus's grid.
const SIDE: usize = 700;
const TRIANGLES: usize = 2 * SIDE * SIDE;
const ROUNDS: usize = 7;
const LOADERS: [&str; 2] = ["rastrum", "tobj"];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, loader, path] if flag == "--load" => load(loader, Path::new(path)),
        // Cargo passes `--bench` to benchmarks, but not when it runs them as tests.
        arguments if arguments.iter().any(|argument| argument == "--bench") => compare(),
        _ => Ok(()),
    }
}

fn compare() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("torus.obj");
    rastrum::write_whole(&path, write_torus)?;
    let megabytes = path.metadata()?.len() as f64 / 1e6;
    println!("{megabytes:.0} MB, {TRIANGLES} triangles; medians of {ROUNDS} loads");

    // The loaders take turns, so that a change in the machine's load falls on both.
    let mut costs = LOADERS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (loader, costs) in LOADERS.iter().zip(&mut costs) {
            costs.push(measure(loader, &path)?);
        }
    }
    let [ours, theirs] = costs.map(|mut costs| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs[ROUNDS / 2]
    });
    for (loader, Cost { seconds, peak_megabytes }) in LOADERS.iter().zip([ours, theirs]) {
        let rate = megabytes / seconds;
        println!(
            "{loader:8} {seconds:.3} s of CPU {rate:4.0} MB/s {peak_megabytes:4.0} MB at peak"
        );
    }
    let (speed, memory) =
        (theirs.seconds / ours.seconds, ours.peak_megabytes / theirs.peak_megabytes);
    println!("rastrum is {speed:.2} times as fast, in {:.0}% of the memory", 100.0 * memory);
    Ok(())
}

#[derive(Clone, Copy)]
struct Cost {
    /// CPU time, the kernel's included.
    seconds: f64,
    /// Resident memory.
    peak_megabytes: f64,
}

fn measure(loader: &str, path: &Path) -> Outcome<Cost> {
    let child = Command::new(env::current_exe()?).args(["--load", loader]).arg(path).spawn();
    let wait4::ResUse { status, rusage } = child?.wait4()?;
    if !status.success() {
        return Err(format!("{loader} failed").into());
    }
    let seconds = (rusage.utime + rusage.stime).as_secs_f64();
    Ok(Cost { seconds, peak_megabytes: rusage.maxrss as f64 / 1e6 })
}

/// Loads the torus, and checks that the loader did the whole job.
fn load(loader: &str, path: &Path) -> Outcome<()> {
    let counts = if loader == "tobj" {
        let (models, _) = tobj::load_obj(path, &tobj::GPU_LOAD_OPTIONS)?;
        (models[0].mesh.positions.len() / 3, models[0].mesh.indices.len() / 3)
    } else {
        let model = rastrum::Model::load(path)?;
        (model.vertices.len(), model.parts[0].triangles.len())
    };
    assert_eq!(counts, ((SIDE + 1) * (SIDE + 1), TRIANGLES));
    Ok(())
}

/// A torus as an exporter writes it: six decimals, and a seam in its texture coordinates.
fn write_torus(out: &mut dyn Write) -> io::Result<()> {
    let grid = |side: usize| (0..side * side).map(move |index| (index / side, index % side));
    let fraction = |step: usize| step as f64 / SIDE as f64;
    let angles = || grid(SIDE).map(|(i, j)| (TAU * fraction(i), TAU * fraction(j)));
    for (a, b) in angles() {
        let radius = 3.0 + b.cos();
        writeln!(out, "v {:.6} {:.6} {:.6}", radius * a.cos(), radius * a.sin(), b.sin())?;
    }
    for (i, j) in grid(SIDE + 1) {
        writeln!(out, "vt {:.6} {:.6}", fraction(i), fraction(j))?;
    }
    for (a, b) in angles() {
        writeln!(out, "vn {:.6} {:.6} {:.6}", b.cos() * a.cos(), b.cos() * a.sin(), b.sin())?;
    }
    for (i, j) in grid(SIDE) {
        let [a, b, c, d] = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| {
            let position = i % SIDE * SIDE + j % SIDE + 1;
            format!("{position}/{}/{position}", i * (SIDE + 1) + j + 1)
        });
        writeln!(out, "f {a} {b} {c}\nf {a} {c} {d}")?;
    }
    Ok(())
}
