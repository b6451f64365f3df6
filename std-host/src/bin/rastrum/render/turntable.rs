//! The frames of a model that turns once, before a camera and a light that stand still.

use std::f32::consts::TAU;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rastrum::math::Rgba;
use rastrum::{Blank, Picture, PictureFormat, Settings};

use crate::interrupt;
use crate::options::Stage;
use crate::output::{self, Drafts};

pub struct Turntable<'a> {
    stage: Stage<'a>,
    start: Settings,
    pub frames: u16,
    /// It draws only on a terminal.
    pub progress: ProgressBar,
    /// Why the first frame is blank, and whether any has shown something.
    blank: Option<Blank>,
    has_shown: bool,
}

impl<'a> Turntable<'a> {
    pub fn new(stage: Stage<'a>, frames: u16) -> Result<Self> {
        let progress = ProgressBar::new(frames.into())
            .with_style(ProgressStyle::with_template("frame {pos}/{len} {wide_bar} {eta} left")?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self {
            start: stage.settings.clone(),
            stage,
            frames,
            progress,
            blank: None,
            has_shown: false,
        })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.stage.picture.width(), self.stage.picture.height()]
    }

    pub fn background(&self) -> Rgba {
        self.start.background
    }

    /// Draws a frame, counted from zero.
    pub fn frame(&mut self, number: u16) -> io::Result<&Picture> {
        interrupt::check()?;
        let angle = -TAU * f32::from(number) / f32::from(self.frames);
        let pivot = self.stage.bounds.centre().into();
        self.stage.settings = self.start.clone();
        self.stage.settings.orbit(pivot, self.start.up.direction(), angle);
        self.stage.render().map_err(io::Error::other)?;
        if !self.has_shown {
            let cause = self.stage.why_blank();
            (self.blank, self.has_shown) = (self.blank.or(cause), cause.is_none());
        }
        Ok(&self.stage.picture)
    }

    /// Writes a numbered file for each frame. None appears until all are whole.
    pub fn save_frames(mut self, output: &Path, format: PictureFormat) -> Result<()> {
        let paths: Vec<_> = (1..=self.frames).map(|number| numbered(output, number)).collect();
        paths.iter().try_for_each(|path| output::check(self.stage.loader, path))?;
        let mut drafts = Drafts::default();
        for (number, path) in (0..).zip(&paths) {
            let picture = self.frame(number)?;
            drafts.write(path, |out| picture.encode(format, out))?;
            self.progress.inc(1);
        }
        self.finish(drafts)
    }

    /// Puts the files in their places, with a warning if no frame has shown anything.
    pub fn finish(self, drafts: Drafts) -> Result<()> {
        self.progress.finish_and_clear();
        self.stage.warn_of(self.blank.filter(|_| !self.has_shown))?;
        drafts.commit()
    }
}

/// The standard output takes all frames, one after another.
fn numbered(path: &Path, number: u16) -> PathBuf {
    if output::is_stdout(path) {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:04}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
