//! The flags that `render`, `view` and `bench` share, and the scene that they describe.

mod appearance;
mod camera;
mod choices;
mod lights;
mod maps;
mod values;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use appearance::AppearanceOptions;
use camera::CameraOptions;
pub use camera::Framing;
pub use choices::{Choice, FilterChoice, LightingChoice, ShadingChoice, TexelsChoice, UpChoice};
use clap::{Args, ValueEnum};
use lights::LightOptions;
use maps::MapOptions;
use rastrum::lanes::Simd;
use rastrum::{
    Blank, Bounds, Loader, Picture, PictureFormat, Renderer, Scene, SceneBuilder, SceneRenderer,
    Settings,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::load::{Strictness, load};

#[derive(Args)]
pub struct Options {
    /// The OBJ files, which keep their own coordinates
    #[arg(value_name = "MODEL.obj", required = true)]
    pub models: Vec<PathBuf>,
    /// The picture's size in pixels; one number is a square
    #[arg(long, value_name = "WxH", default_value = "1024x768", value_parser = values::size)]
    size: [u32; 2],
    #[command(flatten)]
    strictness: Strictness,
    #[command(flatten)]
    camera: CameraOptions,
    #[command(flatten)]
    appearance: AppearanceOptions,
    #[command(flatten)]
    lights: LightOptions,
    #[command(flatten)]
    maps: MapOptions,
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
    /// It knows which files have been read.
    pub loader: &'a Loader,
    scene: &'a Scene,
    strictness: &'a Strictness,
}

impl Stage<'_> {
    /// Draws the picture by the settings.
    pub fn render(&mut self) -> Result<&Picture, rastrum::Error> {
        self.threads.install(|| self.renderer.render(&self.settings, &mut self.picture))?;
        Ok(&self.picture)
    }

    /// Why nothing shows in the picture that was drawn last.
    pub fn why_blank(&self) -> Option<Blank> {
        self.scene.why_blank(&self.settings, &self.picture)
    }

    pub fn warn_of(&self, blank: Option<Blank>) -> Result<()> {
        self.strictness.report(blank.map(|cause| format!("nothing shows: {cause}")).as_slice())
    }
}

impl Options {
    /// Refuses a format that would lose what was asked for.
    pub fn check_format(&self, format: Option<PictureFormat>) -> Result<()> {
        ensure!(
            format != Some(PictureFormat::Jpeg) || !self.appearance.is_transparent(),
            "JPEG cannot hold --background transparent; write .png, .tga or .gif"
        );
        Ok(())
    }

    /// Loads the models, and lends them to `work`.
    pub fn with_stage(
        &self,
        framing: Framing,
        work: impl FnOnce(Stage<'_>) -> Result<()>,
    ) -> Result<()> {
        let simd = self.simd.resolve()?;
        self.lights.check()?;
        let (mut loader, is_mapped) = (Loader::new(), self.maps.needs_coordinates());
        let mut model = load(&mut loader, &self.models, is_mapped, &self.strictness)?;
        self.maps.apply(&mut loader, &mut model)?;
        let (origin, scene) = (model.origin, SceneBuilder::new().with_srgb(self.appearance.srgb));
        let scene = self.maps.surround(&mut loader, scene)?.build(model)?;
        let ([width, height], bounds) = (self.size, scene.bounds());
        let camera = self.camera.resolve(&scene, origin, framing, width as f32 / height as f32)?;
        let mut settings = self.appearance.resolve(camera);
        settings.up = self.camera.up();
        self.lights.apply(&mut settings, origin, bounds.centre().into())?;
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        work(Stage {
            renderer: SceneRenderer::new(&scene, Renderer::new(simd))?,
            settings,
            picture: Picture::new(width, height)?,
            bounds,
            threads: &ThreadPoolBuilder::new().num_threads(threads).build()?,
            loader: &loader,
            scene: &scene,
            strictness: &self.strictness,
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
