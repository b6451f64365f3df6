//! Criterion, and a Markdown table of what it ran.

use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode, Throughput};
use rastrum::lanes::Simd;
use rastrum_benches::report::{median_ms, print_heading, print_machine, print_row};

/// How many things one run works on, and what each is.
#[derive(Clone, Copy)]
pub struct Work(pub usize, pub &'static str);

pub struct Suite {
    pub simd: Simd,
    criterion: Criterion,
    rows: Vec<[String; 3]>,
}

impl Suite {
    pub fn new(simd: Simd) -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(10_000)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(800))
            .configure_from_args();
        Self { simd, criterion, rows: Vec::new() }
    }

    /// Benchmarks `run`, which gives the time of the part of it that counts. Says whether it ran,
    /// which a filter may prevent.
    pub fn bench(
        &mut self,
        [group, name]: [&str; 2],
        Work(count, thing): Work,
        mut run: impl FnMut() -> Result<Duration>,
    ) -> bool {
        let mut times = Vec::new();
        self.criterion
            .benchmark_group(group)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(count as u64))
            .bench_function(name, |bencher| {
                bencher.iter_custom(|runs| {
                    let first = times.len();
                    times.extend((0..runs).map(|_| run().expect("a benchmark failed")));
                    times[first..].iter().sum()
                });
            });
        let Some(ms) = median_ms(times) else { return false };
        let each = format!("{:.2} ns a {thing}", ms * 1e6 / count as f64);
        self.rows.push([format!("`{group}/{name}`"), format!("{ms:.2}"), each]);
        true
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        if !self.rows.is_empty() {
            print_machine(self.simd);
            print_heading(&["Benchmark", "Median, ms", "Each"]);
            self.rows.iter().for_each(|row| print_row(row));
        }
    }
}
