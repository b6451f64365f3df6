//! `rastrum bench`.

use std::io::{Write, stdout};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use rastrum::PictureFormat;

use crate::options::Options;

/// Frames that are not timed, in which memory is allocated and touched.
const WARM_UP_FRAMES: usize = 3;

#[derive(clap::Args)]
pub struct Bench {
    /// Write the last frame to this picture: .tga, .png or .jpg
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// The number of frames to time
    #[arg(long, value_name = "N", default_value = "20")]
    frames: NonZero<u32>,
    /// Print one JSON object, with the time of each frame
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        self.output.as_ref().map(PictureFormat::for_output).transpose()?;
        self.options.with_scene(|renderer, settings, picture| {
            for _ in 0..WARM_UP_FRAMES {
                renderer.render(settings, picture)?;
            }
            let mut frame_ms = Vec::new();
            for _ in 0..self.frames.get() {
                let start = Instant::now();
                renderer.render(settings, picture)?;
                frame_ms.push(start.elapsed().as_secs_f64() * 1e3);
            }
            if let Some(output) = &self.output {
                picture.save(output)?;
            }
            self.report(frame_ms, renderer.renderer().simd().name())
        })
    }

    fn report(&self, mut frame_ms: Vec<f64>, simd: &str) -> Result<()> {
        let threads = rayon::current_num_threads();
        let line = if self.json {
            serde_json::json!({ "frame_ms": frame_ms, "simd": simd, "threads": threads })
                .to_string()
        } else {
            frame_ms.sort_by(f64::total_cmp);
            let (fastest, median) = (frame_ms[0], frame_ms[frame_ms.len() / 2]);
            format!("median {median:.2} ms, fastest {fastest:.2} ms; {simd}, threads: {threads}")
        };
        Ok(writeln!(stdout(), "{line}")?)
    }
}
