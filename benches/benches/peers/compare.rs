//! Rastrum, llvmpipe and `euc` in turn.

use std::{env, fs};

use anyhow::{Context as _, Result, ensure};
use rastrum_benches::report::{print_heading, print_row};
use rastrum_benches::workload::NAMES;
use rastrum_benches::{Contender, Likeness, Rastrum, Workload};
use rastrum_opengl::{Context, PREFIX_VARIABLE};

use crate::Options;
use crate::euc::Euc;
use crate::llvmpipe::Llvmpipe;
use crate::timing::confine_to_cpus;

/// How one scene went. A peer that did not draw it has no result.
struct Outcome {
    ms: f64,
    llvmpipe: Option<PeerOutcome>,
    euc: Option<PeerOutcome>,
}

#[derive(Clone, Copy)]
struct PeerOutcome {
    ms: f64,
    /// Of its picture and rastrum's.
    likeness: Likeness,
}

pub fn run(options: &Options, threads: usize) -> Result<()> {
    confine_to_cpus(threads)?;
    let context = start_llvmpipe(threads)?;
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    fs::create_dir_all(&options.pictures)
        .with_context(|| format!("cannot make {}", options.pictures.display()))?;
    println!("- Threads: {threads}");
    print_heading(&[
        "Scene",
        "Triangles",
        "rastrum, ms",
        "llvmpipe, ms",
        "Speed-up",
        "PSNR, dB",
        "euc, ms",
        "Speed-up",
        "PSNR, dB",
    ]);
    let (mut speed_ups, mut left_out, mut mismatches) = (Vec::new(), Vec::new(), Vec::new());
    for name in &options.scenes {
        let workload = Workload::named(name)?;
        let outcome = race(options, name, &workload, context.as_ref())?;
        print_outcome(name, &workload, &outcome);
        if let Some(PeerOutcome { ms, likeness }) = outcome.llvmpipe {
            if NAMES.contains(&name.as_str()) {
                speed_ups.push(ms / outcome.ms);
            }
            if !likeness.is_match() {
                mismatches.push(format!("{name} ({likeness})"));
            }
        }
        if outcome.euc.is_none() {
            left_out.push(format!("`{name}`"));
        }
    }

    println!();
    if !speed_ups.is_empty() {
        let mean = speed_ups.iter().product::<f64>().powf(1.0 / speed_ups.len() as f64);
        println!(
            "The geometric mean of the speed-ups over llvmpipe, variants aside, is {mean:.2}."
        );
    }
    if !left_out.is_empty() {
        println!("euc is left out of {}: {}.", left_out.join(", "), Euc::LIMITS);
    }
    eprintln!("The pictures are in {}", options.pictures.display());
    ensure!(mismatches.is_empty(), "pictures differ from llvmpipe's: {}", mismatches.join("; "));
    Ok(())
}

/// A system without Mesa is no error, but a Mesa that was asked for and does not start is one.
#[allow(unsafe_code)]
fn start_llvmpipe(threads: usize) -> Result<Option<Context>> {
    // SAFETY: this is the only call, and no thread has been started yet.
    match unsafe { Context::new(threads) } {
        Ok(context) => {
            println!("- Driver: {}", context.driver());
            Ok(Some(context))
        }
        Err(error) if env::var_os(PREFIX_VARIABLE).is_some() => {
            Err(error.context(format!("the Mesa in {PREFIX_VARIABLE} does not start")))
        }
        Err(error) => {
            println!("- Driver: none, so llvmpipe is left out and no picture is checked ({error})");
            Ok(None)
        }
    }
}

fn race(
    options: &Options,
    scene: &str,
    workload: &Workload,
    context: Option<&Context>,
) -> Result<Outcome> {
    let mut entrants: Vec<(&str, Box<dyn Contender>)> =
        vec![("rastrum", Box::new(Rastrum::new(workload, options.simd)?))];
    if let Some(context) = context {
        entrants.push(("llvmpipe", Box::new(Llvmpipe::new(context, workload)?)));
    }
    if let Some(euc) = Euc::new(workload) {
        entrants.push(("euc", Box::new(euc)));
    }
    let plan = options.plan;
    let times = plan.best_rounds(&mut entrants, |(_, contender)| plan.round(contender.as_mut()))?;

    let mut pictures = Vec::new();
    for (name, contender) in &entrants {
        let picture = contender.picture()?;
        picture.save(options.pictures.join(format!("{scene}-{name}.png")))?;
        pictures.push(picture);
    }
    let pixels = pictures[0].pixels();
    ensure!(pixels.iter().any(|&pixel| pixel != pixels[0]), "the picture of {scene} is blank");
    let peer = |wanted| {
        let at = entrants.iter().position(|&(name, _)| name == wanted)?;
        Some(PeerOutcome { ms: times[at], likeness: Likeness::of(&pictures[0], &pictures[at]) })
    };
    Ok(Outcome { ms: times[0], llvmpipe: peer("llvmpipe"), euc: peer("euc") })
}

fn print_outcome(name: &str, workload: &Workload, outcome: &Outcome) {
    let triangles = workload.triangle_count().to_string();
    let mut cells = vec![format!("`{name}`"), triangles, format!("{:.2}", outcome.ms)];
    for peer in [outcome.llvmpipe, outcome.euc] {
        cells.extend(match peer {
            Some(PeerOutcome { ms, likeness }) => [
                format!("{ms:.2}"),
                format!("{:.2}", ms / outcome.ms),
                format!("{:.1}", likeness.psnr),
            ],
            None => ["-"; 3].map(String::from),
        });
    }
    print_row(&cells);
}
