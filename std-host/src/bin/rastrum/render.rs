//! `rastrum render`.

use std::path::PathBuf;

use anyhow::Result;
use rastrum::PictureFormat;

use crate::options::Options;

#[derive(clap::Args)]
pub struct Render {
    /// The picture to write: .tga, .png or .jpg
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Render {
    pub fn run(&self) -> Result<()> {
        let format = PictureFormat::for_output(&self.output)?;
        self.options.with_scene(|renderer, settings, picture| {
            renderer.render(settings, picture)?;
            Ok(picture.save_as(&self.output, format)?)
        })
    }
}
