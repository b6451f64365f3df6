//! How frames are timed.

use std::fmt;
use std::num::NonZero;
use std::time::Instant;

use anyhow::{Context, Result};
use rastrum_benches::Contender;
use rastrum_benches::report::median_ms;

/// Frames at the start of a round that are not timed. They compile shaders, touch memory, and win
/// the caches back from the contender before.
pub const WARM_UP_FRAMES: usize = 2;

#[derive(Clone, Copy, clap::Args)]
pub struct Plan {
    /// The timed frames in a round
    #[arg(long, value_name = "N", default_value = "5")]
    pub frames: NonZero<usize>,
    /// The rounds, in each of which every rasterizer takes a turn
    #[arg(long, value_name = "N", default_value = "3")]
    pub rounds: NonZero<usize>,
}

impl Plan {
    /// The median milliseconds of a frame in one round.
    pub fn round(self, contender: &mut dyn Contender) -> Result<f64> {
        (0..WARM_UP_FRAMES).try_for_each(|_| contender.draw())?;
        let frames = (0..self.frames.get()).map(|_| {
            let start = Instant::now();
            contender.draw().map(|()| start.elapsed())
        });
        median_ms(frames.collect::<Result<Vec<_>>>()?).context("no frames")
    }

    /// The best of each entrant's rounds. They take turns, so that a change in the machine's load
    /// falls on all.
    pub fn best_rounds<T>(
        self,
        entrants: &mut [T],
        round: impl Fn(&mut T) -> Result<f64>,
    ) -> Result<Vec<f64>> {
        let mut best = vec![f64::INFINITY; entrants.len()];
        for _ in 0..self.rounds.get() {
            for (entrant, best) in entrants.iter_mut().zip(&mut best) {
                *best = best.min(round(entrant)?);
            }
        }
        Ok(best)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, rounds } = self;
        write!(formatter, "the median of {frames} frames, in the best of {rounds} rounds")
    }
}

/// Keeps this thread, and those that it starts, on `count` CPUs. Otherwise llvmpipe would shade
/// vertices on one more than it was given.
#[cfg(target_os = "linux")]
pub fn confine_to_cpus(count: usize) -> Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let (allowed, mut chosen) = (sched_getaffinity(None)?, CpuSet::new());
    anyhow::ensure!(count <= allowed.count() as usize, "there are only {} CPUs", allowed.count());
    let cpus = (0..CpuSet::MAX_CPU).rev().filter(|&cpu| allowed.is_set(cpu));
    cpus.take(count).for_each(|cpu| chosen.set(cpu));
    Ok(sched_setaffinity(None, &chosen)?)
}

#[cfg(not(target_os = "linux"))]
pub fn confine_to_cpus(_: usize) -> Result<()> {
    println!("- Threads are not confined to CPUs on this system");
    Ok(())
}
