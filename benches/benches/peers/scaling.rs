//! How rastrum's cost grows with threads, triangles and pixels.

use anyhow::{Context, Result, ensure};
use rastrum_benches::report::{median_ms, print_heading, print_row};
use rastrum_benches::workload::{self, NAMES};
use rastrum_benches::{
    Canvas, Contender, JobTimer, JobTimes, Likeness, Objects, Rastrum, Workload,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Options;
use crate::timing::WARM_UP_FRAMES;

/// The serial share is measured with the jobs that so many threads would get.
const MANY_THREADS: usize = 16;
const TRIANGLE_COUNTS: [u32; 3] = [100_000, 1_000_000, 10_000_000];
/// Each has ten times the pixels of the one before.
const SIZES: [[u32; 2]; 3] = [[607, 342], [1920, 1080], [6072, 3415]];

pub fn run(options: &Options, threads: usize) -> Result<()> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, several) = (pool(1)?, pool(threads)?);

    println!("\nShares of a frame on one thread, cut into the jobs for {MANY_THREADS}:");
    print_heading(&[
        "Scene",
        "Frame, ms",
        "Jobs",
        "Serial",
        "Longest geometry job",
        "Longest tile job",
    ]);
    for name in ["hall", "dense"] {
        one.install(|| print_shares(options, name))?;
    }

    println!("\nMore threads:");
    print_heading(&["Scene", "1 thread, ms", &format!("{threads} threads, ms"), "Speed-up"]);
    for name in NAMES {
        print_speed_up(options, name, [&one, &several])?;
    }

    println!("\nTen times the triangles or the pixels, on one thread:");
    print_heading(&["Scene", "ms", "Growth", "Scratch, MB", "Buffers, MB", "Growth of both"]);
    one.install(|| {
        let workloads = TRIANGLE_COUNTS.into_iter().map(|count| {
            let workload = workload::dense(count)?;
            Ok((format!("`dense`, {} triangles", workload.triangle_count()), workload))
        });
        print_growth(options, &workloads.collect::<Result<Vec<_>>>()?)?;
        ["hall", "floor"].into_iter().try_for_each(|name| {
            let workloads = SIZES.into_iter().map(|size| {
                let mut workload = Workload::named(name)?;
                workload.size = size;
                Ok((format!("`{name}`, {}x{}", size[0], size[1]), workload))
            });
            print_growth(options, &workloads.collect::<Result<Vec<_>>>()?)
        })
    })
}

fn print_shares(options: &Options, name: &str) -> Result<()> {
    let workload = Workload::named(name)?;
    let (objects, mut canvas) = (Objects::new(&workload)?, Canvas::new(&workload)?);
    let mut timer = JobTimer::new(&workload, options.simd, MANY_THREADS);
    let count = WARM_UP_FRAMES + options.plan.frames.get() * options.plan.rounds.get();
    let frames = (0..count).map(|_| timer.draw_lit(&objects, &mut canvas).cloned());
    let frames = frames.collect::<Result<Vec<_>>>()?.split_off(WARM_UP_FRAMES);

    let mut usual = Rastrum::new(&workload, options.simd)?;
    usual.draw()?;
    let likeness = Likeness::of(&usual.picture()?, &canvas.picture);
    ensure!(likeness.is_match(), "the timed jobs drew another picture of {name}: {likeness}");

    let whole = median_ms(frames.iter().map(|frame| frame.whole)).context("no frames")?;
    let serial = median_ms(frames.iter().map(JobTimes::serial)).context("no frames")?;
    // Each job has its own median, since in every frame some job is interrupted.
    let longest = |jobs: fn(&JobTimes) -> &[_]| {
        let medians = (0..jobs(&frames[0]).len())
            .filter_map(|job| median_ms(frames.iter().map(|frame| jobs(frame)[job])));
        medians.fold(0.0, f64::max)
    };
    let share = |ms: f64| format!("{:.2}%", 100.0 * ms / whole);
    print_row(&[
        format!("`{name}`"),
        format!("{whole:.2}"),
        format!("{} + {}", frames[0].geometry.len(), frames[0].tiles.len()),
        share(serial),
        share(longest(|frame| &frame.geometry)),
        share(longest(|frame| &frame.tiles)),
    ]);
    Ok(())
}

fn print_speed_up(options: &Options, name: &str, pools: [&ThreadPool; 2]) -> Result<()> {
    let (workload, plan) = (Workload::named(name)?, options.plan);
    let rastrum = || Rastrum::new(&workload, options.simd);
    let mut entrants = [(pools[0], rastrum()?), (pools[1], rastrum()?)];
    let ms =
        plan.best_rounds(&mut entrants, |(pool, rastrum)| pool.install(|| plan.round(rastrum)))?;
    let is_same = entrants[0].1.picture()? == entrants[1].1.picture()?;
    ensure!(is_same, "the picture of {name} depends on the number of threads");
    let [one, several, ratio] = [ms[0], ms[1], ms[0] / ms[1]].map(|figure| format!("{figure:.2}"));
    print_row(&[format!("`{name}`"), one, several, ratio]);
    Ok(())
}

/// Prints each workload's cost, and how many times that of the one before it is.
fn print_growth(options: &Options, workloads: &[(String, Workload)]) -> Result<()> {
    let entrants = workloads.iter().map(|(_, workload)| Rastrum::new(workload, options.simd));
    let (mut entrants, plan) = (entrants.collect::<Result<Vec<_>>>()?, options.plan);
    let times = plan.best_rounds(&mut entrants, |rastrum| plan.round(rastrum))?;
    let mut before = None;
    for (((label, _), rastrum), ms) in workloads.iter().zip(&entrants).zip(times) {
        let [scratch, buffers] =
            [rastrum.scratch_size(), rastrum.buffer_size()].map(|bytes| bytes as f64 / 1e6);
        let cost = [ms, scratch + buffers];
        let [time_growth, memory_growth] = match before.replace(cost) {
            Some(before) => [0, 1].map(|at| format!("{:.2}", cost[at] / before[at])),
            None => ["-"; 2].map(String::from),
        };
        let [scratch, buffers] = [scratch, buffers].map(|megabytes| format!("{megabytes:.1}"));
        print_row(&[
            label.clone(),
            format!("{ms:.2}"),
            time_growth,
            scratch,
            buffers,
            memory_growth,
        ]);
    }
    Ok(())
}
