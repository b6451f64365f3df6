//! The flags that `render` and `bench` share.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use rastrum::lanes::Simd;
use rastrum::math::{Rgba, Vec3};
use rastrum::shading::Sun;
use rastrum::texture::Sampler;
use rastrum::{Camera, Cull, Model, Picture, Renderer, Scene, SceneRenderer, Settings, Shading};

use crate::load::load;
use crate::values;

#[derive(Args)]
pub struct Options {
    /// The OBJ file
    model: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1024x768", value_parser = values::size)]
    size: [u32; 2],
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

#[derive(Args)]
#[command(next_help_heading = "Camera")]
struct CameraOptions {
    /// Frame the whole model from these degrees; 0,0 looks from +Z
    #[arg(
        long,
        value_name = "AZIMUTH,ELEVATION",
        default_value = "30,20",
        allow_hyphen_values = true
    )]
    #[arg(conflicts_with_all = ["eye", "target"], value_parser = values::numbers::<2>)]
    view: [f64; 2],
    /// Where the camera stands, in the file's coordinates; +Y is up
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::numbers::<3>)]
    eye: Option<[f64; 3]>,
    /// What the camera looks at [default: the middle of the model]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::numbers::<3>)]
    target: Option<[f64; 3]>,
    /// The vertical field of view [default: 35]
    #[arg(long, value_name = "DEGREES", value_parser = values::field_of_view)]
    fov: Option<f32>,
    /// The distance of the near plane [default: before the model]
    #[arg(long, value_name = "DISTANCE", value_parser = values::distance)]
    near: Option<f32>,
    /// The distance of the far plane [default: behind the model]
    #[arg(long, value_name = "DISTANCE", value_parser = values::distance)]
    far: Option<f32>,
}

#[derive(Args)]
#[command(next_help_heading = "Look")]
struct LookOptions {
    /// The direction towards a white light [default: a softer one, beside the camera]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::direction)]
    light: Option<[f32; 3]>,
    /// The strength of the ambient light, from 0 to 1
    #[arg(long, default_value_t = Settings::DEFAULT_AMBIENT, value_parser = values::strength)]
    ambient: f32,
    /// How surfaces are lit
    #[arg(long, default_value = "phong")]
    shading: ShadingChoice,
    /// How textures are filtered
    #[arg(long, default_value = "trilinear")]
    filter: FilterChoice,
    /// Which faces are dropped; counter-clockwise is the front
    #[arg(long, default_value = "none")]
    cull: CullChoice,
    /// The colour behind the model, each from 0 to 255 [default: dark grey]
    #[arg(long, value_name = "R,G,B", value_parser = values::colour)]
    background: Option<[u8; 3]>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShadingChoice {
    Unlit,
    Gouraud,
    Phong,
}

#[derive(Clone, Copy, ValueEnum)]
enum FilterChoice {
    Nearest,
    Bilinear,
    Trilinear,
}

#[derive(Clone, Copy, ValueEnum)]
enum CullChoice {
    Back,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdChoice {
    Auto,
    Scalar,
    Portable,
    Avx2,
    Avx512,
}

impl Options {
    /// Loads the model, and calls `work` on the chosen threads with all that it takes to render it.
    pub fn with_scene<R: Send>(
        &self,
        work: impl FnOnce(&mut SceneRenderer<'_>, &Settings, &mut Picture) -> Result<R> + Send,
    ) -> Result<R> {
        let simd = self.simd.resolve()?;
        let model = load(&self.model)?;
        let scene = Scene::new(&model)?;
        let [width, height] = self.size;
        let camera = self.camera.resolve(&model, &scene, width as f32 / height as f32)?;
        drop(model);
        let settings = self.look.resolve(camera);
        let mut picture = Picture::new(width, height)?;
        let mut renderer = SceneRenderer::new(&scene, Renderer::new(simd))?;
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.install(|| work(&mut renderer, &settings, &mut picture))
    }
}

impl CameraOptions {
    fn resolve(&self, model: &Model, scene: &Scene, aspect: f32) -> Result<Camera> {
        let fov = self.fov.unwrap_or(Camera::DEFAULT_FOV);
        let [azimuth, elevation] = self.view.map(|degrees| degrees.to_radians() as f32);
        let mut camera = Camera::framing(scene, azimuth, elevation, fov, aspect);
        if self.eye.is_some() || self.target.is_some() {
            let place =
                |point: [f64; 3]| [0, 1, 2].map(|i| (point[i] - model.origin[i]) as f32).into();
            let middle =
                model.bounds().map(|bounds| Vec3::from(bounds.min).lerp(bounds.max.into(), 0.5));
            let eye = self.eye.map_or(camera.eye, place);
            let target = self.target.map_or(middle.unwrap_or_default(), place);
            ensure!(eye != target, "--eye and --target are the same point");
            camera = Camera::looking(scene, eye, target, fov);
        }
        (camera.near, camera.far) = match (self.near, self.far) {
            (Some(near), Some(far)) => (near, far),
            (Some(near), None) => (near, camera.far.max(near * 2.0)),
            (None, Some(far)) => (camera.near.min(far / 2.0), far),
            (None, None) => return Ok(camera),
        };
        ensure!(camera.near < camera.far, "--near must be less than --far");
        Ok(camera)
    }
}

impl LookOptions {
    fn resolve(&self, camera: Camera) -> Settings {
        let mut settings = Settings::new(camera);
        settings.light.ambient = Vec3::all(self.ambient);
        if let Some(direction) = self.light {
            settings.light = Sun::white(direction.into(), self.ambient);
        }
        settings.shading = match self.shading {
            ShadingChoice::Unlit => Shading::Unlit,
            ShadingChoice::Gouraud => Shading::Gouraud,
            ShadingChoice::Phong => Shading::Phong,
        };
        settings.sampler = match self.filter {
            FilterChoice::Nearest => Sampler::NEAREST,
            FilterChoice::Bilinear => Sampler::BILINEAR,
            FilterChoice::Trilinear => Sampler::TRILINEAR,
        };
        settings.cull = match self.cull {
            CullChoice::Back => Cull::Back,
            CullChoice::None => Cull::None,
        };
        if let Some(colour) = self.background {
            settings.background = Rgba::opaque(colour.map(|level| f32::from(level) / 255.0).into());
        }
        settings
    }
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
