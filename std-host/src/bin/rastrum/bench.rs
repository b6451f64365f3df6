//! `rastrum bench`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use rastrum::PictureFormat;

use crate::options::{Framing, Options, Stage};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  rastrum bench teapot.obj --size 1920x1080
  rastrum bench teapot.obj --threads 1 --simd scalar --frames 100 --json";

/// Frames that are not timed, in which memory is allocated and touched.
const WARM_UP_FRAMES: usize = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
        let format = self.output.as_ref().map(PictureFormat::for_output).transpose()?;
        self.options.check_format(format)?;
        let output = self.output.as_deref().zip(format);
        // From within the pool, so that no frame waits for its threads to be handed the work.
        self.options
            .with_stage(Framing::Still, |stage| stage.threads.install(|| self.time(stage, output)))
    }

    fn time(&self, mut stage: Stage<'_>, output: Option<(&Path, PictureFormat)>) -> Result<()> {
        output.map_or(Ok(()), |(path, _)| output::check(stage.loader, path))?;
        for _ in 0..WARM_UP_FRAMES {
            stage.render()?;
        }
        let mut frame_ms = Vec::new();
        for _ in 0..self.frames.get() {
            let start = Instant::now();
            stage.render()?;
            frame_ms.push(start.elapsed().as_secs_f64() * 1e3);
        }
        stage.warn_of(stage.why_blank())?;
        if let Some((path, format)) = output {
            output::write(path, |out| stage.picture.encode(format, out))?;
        }
        self.report(frame_ms, stage.renderer.renderer().simd().name())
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
        crate::print(line + "\n")
    }
}
