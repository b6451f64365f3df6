//! `rastrum render`.

mod animation;
mod turntable;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{ValueEnum, value_parser};
use rastrum::{Loader, PictureFormat};
use turntable::Turntable;

use crate::options::{Framing, Options, Stage};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  rastrum render teapot.obj -o teapot.png
  rastrum render room.obj chair.obj --eye 2,1.6,4 --size 1920x1080 -o room.jpg
  rastrum render part.obj --ortho --view 0,90 --background 255,255,255 -o plan.tga --rle
  rastrum render teapot.obj --background transparent --lighting toon -o icon.png
  rastrum render room.obj --shadows --point-light 0,2.5,0:colour=255,220,170:reach=2 -o lit.png
  rastrum render room.obj --shadows --spot-light 2,3,1:at=0,0,0:angle=20 --light 0,1,1:strength=0.2 -o spot.png
  rastrum render part.obj --texture paint.png --normal-map dents.png --environment sky.jpg --srgb -o part.png
  rastrum render room.obj --output-kind depth --near 0.5 --far 20 -o depth.png
  rastrum render part.obj --up z --size 256 --format png -o - > thumbnail
  rastrum render teapot.obj --turntable 60 --size 480x360 -o teapot.gif
  rastrum render teapot.obj --turntable 240 -o frames/teapot.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// The picture to write: .png, .jpg, .tga or .gif; with --format any name, or - for the standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The picture's format [default: by its name]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Run-length encode a TGA file
    #[arg(long)]
    rle: bool,
    /// Turn the model once in N frames: an animated GIF, or else NAME-0001.png and so on
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=9999))]
    turntable: Option<u16>,
    /// A GIF's frames in a second
    #[arg(long, value_name = "N", default_value_t = 25, requires = "turntable")]
    #[arg(value_parser = value_parser!(u16).range(1..=50))]
    fps: u16,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Png,
    #[value(alias = "jpeg", alias = "jfif")]
    Jpg,
    Tga,
    Gif,
}

impl Render {
    pub fn run(&self) -> Result<()> {
        let framing = if self.turntable.is_some() { Framing::Turning } else { Framing::Still };
        let format = self.format()?;
        self.options.check_format(format)?;
        // So that a name which cannot work does not wait for a long load.
        output::check(&Loader::new(), &self.output)?;
        self.options.with_stage(framing, |stage| match (format, self.turntable) {
            (Some(format), None) => self.save_still(stage, format),
            (Some(format), Some(frames)) => {
                Turntable::new(stage, frames)?.save_frames(&self.output, format)
            }
            (None, frames) => {
                output::check(stage.loader, &self.output)?;
                animation::save(Turntable::new(stage, frames.unwrap_or(1))?, self.fps, &self.output)
            }
        })
    }

    fn save_still(&self, mut stage: Stage<'_>, format: PictureFormat) -> Result<()> {
        output::check(stage.loader, &self.output)?;
        stage.render()?;
        stage.warn_of(stage.why_blank())?;
        output::write(&self.output, |out| stage.picture.encode(format, out))
    }

    /// `None` for a GIF.
    fn format(&self) -> Result<Option<PictureFormat>> {
        let by_name = || Format::from_str(self.output.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_name).ok_or_else(|| {
            let hint = "end the name in .png, .jpg, .tga or .gif, or give --format";
            anyhow!("{:?}: unknown picture format; {hint}", self.output)
        })?;
        ensure!(format == Format::Tga || !self.rle, "--rle needs a TGA picture as the output");
        Ok(match format {
            Format::Png => Some(PictureFormat::Png),
            Format::Jpg => Some(PictureFormat::Jpeg),
            Format::Tga => Some(if self.rle { PictureFormat::TgaRle } else { PictureFormat::Tga }),
            Format::Gif => None,
        })
    }
}
