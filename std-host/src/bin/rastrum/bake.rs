//! `rastrum bake`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use rastrum::Loader;
use rastrum::bake::{BakeError, Baked, Options};

use crate::load::Strictness;
use crate::options::{Choice, TexelsChoice, UpChoice};
use crate::{output, say};

const EXAMPLES: &str = "\
Examples:
  rastrum bake teapot.obj -o src/model.rs --firmware
  rastrum bake teapot.obj -o src/model.rs --firmware --mipmaps --max-texture-size 64";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Bake {
    /// The OBJ file
    #[arg(value_name = "MODEL.obj")]
    model: PathBuf,
    /// The Rust file to write
    #[arg(short, long, value_name = "FILE.rs")]
    output: PathBuf,
    /// For a microcontroller: --fixed --compact --normalise --texels auto --no-mipmaps
    #[arg(long)]
    firmware: bool,
    /// Write fixed-point numbers, for a chip with no floating point
    #[arg(long)]
    fixed: bool,
    /// Write vertices of 14 bytes in place of 32
    #[arg(long)]
    compact: bool,
    /// Centre the model, and scale it to reach ±1
    #[arg(long, alias = "normalize")]
    normalise: bool,
    /// The model's axis that points up; it is baked with +Y up
    #[arg(
        long,
        value_name = "AXIS",
        default_value = "y",
        allow_hyphen_values = true,
        ignore_case = true
    )]
    up: UpChoice,
    /// The most triangles in a cluster
    #[arg(long, value_name = "N", default_value_t = Options::default().cluster_size)]
    cluster_size: NonZeroUsize,
    /// How textures are stored [default: rgb565]
    #[arg(long, value_name = "FORMAT")]
    texels: Option<TexelsChoice>,
    /// Halve each texture until neither side is above this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_texture_size)]
    max_texture_size: NonZeroU32,
    /// Keep only each texture's first level
    #[arg(long)]
    no_mipmaps: bool,
    /// Keep all levels, also with --firmware
    #[arg(long, conflicts_with = "no_mipmaps")]
    mipmaps: bool,
    /// Take diffuse maps as opaque, whatever their alpha
    #[arg(long)]
    ignore_alpha: bool,
    #[command(flatten)]
    strictness: Strictness,
}

impl Bake {
    pub fn run(&self) -> Result<()> {
        let is_rust = self.output.extension().is_some_and(|extension| extension == "rs");
        ensure!(is_rust, "{:?}: the output is Rust source; end its name in .rs", self.output);

        let mut loader = Loader::new();
        let mut model = loader.model(&self.model)?;
        output::check(&loader, &self.output)?;
        model.make_y_up(self.up.value());
        model.materials.iter_mut().for_each(|own| own.diffuse_alpha = !self.ignore_alpha);
        let name = self.model.file_name().unwrap_or_default().to_string_lossy();
        let baked = Baked::new(&name, &model, &self.options()).map_err(|error| match error {
            BakeError::TooLarge { .. } | BakeError::TooFine { .. } => {
                anyhow!("{:?}: {error}; add --normalise", self.model)
            }
            _ => anyhow!("{:?}: {error}", self.model),
        })?;

        let mut warnings: Vec<_> = model.warnings.iter().map(ToString::to_string).collect();
        if !baked.left_out().is_empty() {
            warnings.push(format!("{:?}: not baked: {}", self.model, baked.left_out().join(", ")));
        }
        self.strictness.report(&warnings)?;

        output::write(&self.output, |out| write!(out, "{baked}"))?;
        let (meshes, textures) = (baked.mesh_bytes(), baked.texture_bytes());
        say(format_args!("meshes take {meshes} bytes, and textures {textures}"));
        Ok(())
    }

    fn options(&self) -> Options {
        let mut options = if self.firmware { Options::firmware() } else { Options::default() };
        options.fixed |= self.fixed;
        options.compact |= self.compact;
        options.normalise |= self.normalise;
        options.cluster_size = self.cluster_size;
        options.texels = self.texels.as_ref().map_or(options.texels, Choice::value);
        options.max_texture_size = self.max_texture_size;
        options.mipmaps = self.mipmaps || options.mipmaps && !self.no_mipmaps;
        options
    }
}
