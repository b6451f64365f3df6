//! The frames of a model that turns once, before a camera and a light that stand still.

use std::f32::consts::TAU;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rastrum::math::{Rgba, Vec3};
use rastrum::{Draft, Picture, PictureFormat, Settings};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::options::Stage;

pub struct Turntable<'a> {
    stage: Stage<'a>,
    start: Settings,
    pub frames: u16,
    /// It draws only on a terminal.
    pub progress: ProgressBar,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Turntable<'a> {
    pub fn new(stage: Stage<'a>, frames: u16) -> Result<Self> {
        // To stop between frames lets the drafts be removed. A second signal does not wait.
        let interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted))?;
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        let progress = ProgressBar::new(frames.into())
            .with_style(ProgressStyle::with_template("frame {pos}/{len} {wide_bar} {eta} left")?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self { start: stage.settings.clone(), stage, frames, progress, interrupted })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.stage.picture.width(), self.stage.picture.height()]
    }

    pub fn background(&self) -> Rgba {
        self.start.background
    }

    /// Draws a frame, counted from zero.
    pub fn frame(&mut self, number: u16) -> io::Result<&Picture> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(io::Error::other("interrupted; nothing is written"));
        }
        let angle = -TAU * f32::from(number) / f32::from(self.frames);
        let pivot = self.stage.bounds.centre().into();
        self.stage.settings = self.start.clone();
        self.stage.settings.orbit(pivot, Vec3::new(0.0, 1.0, 0.0), angle);
        self.stage.render().map_err(io::Error::other)
    }

    /// Writes a numbered file for each frame. None appears until all are whole.
    pub fn save_frames(mut self, output: &Path, format: PictureFormat) -> Result<()> {
        let mut drafts = Vec::new();
        for number in 0..self.frames {
            let picture = self.frame(number)?;
            let path = numbered(output, number + 1);
            drafts.push(Draft::write(path, |out| picture.encode(format, out))?);
            self.progress.inc(1);
        }
        Ok(drafts.into_iter().try_for_each(Draft::commit)?)
    }
}

fn numbered(path: &Path, number: u16) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:04}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
