//! The flags that `render`, `view` and `bench` share, and the scene that they describe.

mod camera;
mod look;
mod values;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use camera::CameraOptions;
pub use camera::Framing;
use clap::{Args, ValueEnum};
use look::LookOptions;
pub use look::{Choice, FilterChoice, ShadingChoice};
use rastrum::lanes::Simd;
use rastrum::{Bounds, Picture, Renderer, Scene, SceneRenderer, Settings};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::load::{Strictness, load};

#[derive(Args)]
pub struct Options {
    /// The OBJ files, which keep their own coordinates
    #[arg(value_name = "MODEL.obj", required = true)]
    pub models: Vec<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1024x768", value_parser = values::size)]
    size: [u32; 2],
    #[command(flatten)]
    strictness: Strictness,
    #[command(flatten)]
    camera: CameraOptions,
    #[command(flatten)]
    look: LookOptions,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Speed")]
    threads: Option<NonZero<u8>>,
    /// The instruction set; all give the same picture
    #[arg(long, default_value = "auto", help_heading = "Speed")]
    simd: SimdChoice,
}

/// All that it takes to make pictures of the models.
pub struct Stage<'a> {
    pub renderer: SceneRenderer<'a>,
    pub settings: Settings,
    pub picture: Picture,
    pub bounds: Bounds,
    pub threads: &'a ThreadPool,
}

impl Stage<'_> {
    /// Draws the picture by the settings.
    pub fn render(&mut self) -> Result<&Picture, rastrum::Error> {
        self.threads.install(|| self.renderer.render(&self.settings, &mut self.picture))?;
        Ok(&self.picture)
    }
}

impl Options {
    /// Loads the models, and lends them to `work`.
    pub fn with_stage(
        &self,
        framing: Framing,
        work: impl FnOnce(Stage<'_>) -> Result<()>,
    ) -> Result<()> {
        let simd = self.simd.resolve()?;
        let model = load(&self.models, &self.strictness)?;
        let bounds = model.bounds().unwrap_or(Bounds { min: [0.0; 3], max: [0.0; 3] });
        let scene = Scene::new(&model)?;
        let [width, height] = self.size;
        let camera = self.camera.resolve(&model, &scene, framing, width as f32 / height as f32)?;
        drop(model);
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        work(Stage {
            renderer: SceneRenderer::new(&scene, Renderer::new(simd))?,
            settings: self.look.resolve(camera),
            picture: Picture::new(width, height)?,
            bounds,
            threads: &ThreadPoolBuilder::new().num_threads(threads).build()?,
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdChoice {
    Auto,
    Scalar,
    Portable,
    Avx2,
    Avx512,
}

impl SimdChoice {
    fn resolve(self) -> Result<Simd> {
        let simd = match self {
            Self::Auto => Some(Simd::detect()),
            Self::Scalar => Some(Simd::SCALAR),
            Self::Portable => Simd::portable(),
            Self::Avx2 => Simd::avx2(),
            Self::Avx512 => Simd::avx512(),
        };
        simd.ok_or_else(|| {
            let names: Vec<_> = Simd::available().map(Simd::name).collect();
            anyhow!("this CPU lacks that --simd; it has {}", names.join(", "))
        })
    }
}
