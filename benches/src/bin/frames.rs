//! Draws a workload on four lanes, on any machine that has them. `benches/four-lanes` runs it.

use anyhow::{Context, Result};
use rastrum::lanes::Simd;
use rastrum_benches::{Contender, Rastrum, Workload};

/// The least time of so many frames, by a clock that counts milliseconds.
fn least_ms(name: &str, frames: u32, now: impl Fn() -> f64) -> Result<f64> {
    let workload = Workload::named(name)?;
    let mut rastrum = Rastrum::new(&workload, Simd::portable().context("there is no SIMD")?)?;
    let mut least = f64::INFINITY;
    for _ in 0..frames {
        let start = now();
        rastrum.draw()?;
        least = least.min(now() - start);
    }
    Ok(least)
}

fn main() -> Result<()> {
    let [_, name, frames] = &Vec::from_iter(std::env::args())[..] else {
        anyhow::bail!("usage: frames WORKLOAD COUNT");
    };
    let start = std::time::Instant::now();
    println!("{:.1}", least_ms(name, frames.parse()?, || start.elapsed().as_secs_f64() * 1e3)?);
    Ok(())
}

/// WebAssembly has no arguments and no clock, so its host hands them over.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod hosted {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn now() -> f64;
        /// Each byte of the workload's name, and then zero.
        safe fn next_letter() -> u8;
    }

    #[unsafe(no_mangle)]
    extern "C" fn least_ms(frames: u32) -> f64 {
        let letters = std::iter::repeat_with(|| next_letter()).take_while(|&letter| letter != 0);
        let name: String = letters.map(char::from).collect();
        super::least_ms(&name, frames, || now()).unwrap_or(f64::NAN)
    }
}
