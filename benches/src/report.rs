//! Printing figures as Markdown.

use std::time::Duration;

use anyhow::{Context, Result};
use rastrum::lanes::Simd;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The instruction set of that name, or the fastest for `auto`.
pub fn simd_named(name: &str) -> Result<Simd> {
    Simd::available().filter(|simd| name == "auto" || name == simd.name()).last().with_context(
        || {
            let names: Vec<_> = Simd::available().map(Simd::name).collect();
            format!("no instruction set {name:?}; this CPU has {}", names.join(", "))
        },
    )
}

/// Prints the CPU and rastrum's back end, as items of a list.
pub fn print_machine(simd: Simd) {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted);
    let brand = system.cpus().first().map_or("unknown", |cpu| cpu.brand());
    println!("- CPU: {brand}, {} logical cores", system.cpus().len());
    println!("- rastrum's back end: {}", simd.name());
}

/// Starts a table whose first column holds names, and whose others hold figures.
pub fn print_heading(columns: &[&str]) {
    println!("\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len().saturating_sub(1)));
}

/// Prints one row of a table.
pub fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// The median in milliseconds, unless there are no times.
pub fn median_ms(times: impl IntoIterator<Item = Duration>) -> Option<f64> {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    Some(times.get(times.len() / 2)?.as_secs_f64() * 1e3)
}
