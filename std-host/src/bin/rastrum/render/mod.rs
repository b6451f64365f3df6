//! `rastrum render`.

mod animation;
mod turntable;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use rastrum::{Cause, PictureFormat};
use turntable::Turntable;

use crate::options::{Framing, Options};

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
  rastrum render teapot.obj --turntable 60 --size 480x360 -o teapot.gif
  rastrum render teapot.obj --turntable 240 -o frames/teapot.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// The picture to write: .png, .jpg, .tga or .gif
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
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

impl Render {
    pub fn run(&self) -> Result<()> {
        let framing = if self.turntable.is_some() { Framing::Turning } else { Framing::Still };
        let format = self.format()?;
        self.options.with_stage(framing, |mut stage| match (format, self.turntable) {
            (Some(format), None) => Ok(stage.render()?.save_as(&self.output, format)?),
            (Some(format), Some(frames)) => {
                Turntable::new(stage, frames)?.save_frames(&self.output, format)
            }
            (None, frames) => {
                let turntable = Turntable::new(stage, frames.unwrap_or(1))?;
                animation::save(turntable, self.fps, &self.output)
            }
        })
    }

    /// `None` for a GIF.
    fn format(&self) -> Result<Option<PictureFormat>> {
        let is_gif = self.output.extension().is_some_and(|end| end.eq_ignore_ascii_case("gif"));
        let format = match PictureFormat::for_output(&self.output) {
            Ok(format) => Some(format),
            Err(_) if is_gif => None,
            Err(error) if error.cause == Cause::UnknownExtension => {
                return Err(anyhow!("{error}, or in .gif"));
            }
            Err(error) => return Err(error.into()),
        };
        self.options.check_format(format)?;
        let is_tga = format == Some(PictureFormat::Tga);
        ensure!(is_tga || !self.rle, "--rle needs an output that ends in .tga");
        Ok(if self.rle { Some(PictureFormat::TgaRle) } else { format })
    }
}
