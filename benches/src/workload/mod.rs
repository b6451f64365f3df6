//! What is drawn. Each workload loads another part of a rasterizer, and all but the sample model
//! are generated from fixed seeds.

mod catalogue;
mod furnished;
mod paint;
mod shape;

use std::sync::OnceLock;

use anyhow::{Result, bail};
pub use catalogue::{dense, draws, fill, floor, hall, hall_with_lamps, sample, shards};
use rastrum::math::{Mat4, Rgba, Vec3};
use rastrum::shading::{self, Sun};
use rastrum::{Camera, Cull, Error, Model, Scene, Settings};

use crate::Uniforms;
use crate::objects::Assets;

/// The workloads on which rasterizers are compared.
pub const NAMES: [&str; 6] = ["sample", "hall", "dense", "floor", "fill", "draws"];

/// Some of those again, with another [`Technique`], other lights or more in them.
pub const VARIANTS: [&str; 6] =
    ["fill-blended", "hall-msaa", "hall-lamps", "hall-foliage", "hall-glass", "hall-particles"];

const SIZE: [u32; 2] = [1920, 1080];

/// How fragments reach the picture. All parts but the last are opaque.
#[derive(Clone, Copy, PartialEq)]
pub enum Technique {
    /// The nearest one replaces the pixel.
    Opaque,
    /// Each is blended at half alpha, in the model's order. Depth is tested and not written.
    Blended,
    /// The nearest one replaces each of four samples, which are then averaged.
    Multisampled,
    /// The nearest one whose alpha is at least a half replaces the pixel.
    CutOut,
    /// As `Blended`, but from far to near, in which order the model must already be.
    Glass,
    /// Each is unlit, and added by its alpha. Depth is tested and not written.
    Additive,
}

impl Technique {
    /// The alpha of every fragment.
    pub fn opacity(self) -> f32 {
        if matches!(self, Self::Blended | Self::Glass) { 0.5 } else { 1.0 }
    }

    /// Whether a fragment hides those behind it.
    pub fn writes_depth(self) -> bool {
        !matches!(self, Self::Blended | Self::Glass | Self::Additive)
    }
}

/// A model, and how it is seen. Back faces are culled, and textures repeat and are trilinear.
pub struct Workload {
    /// Each part is one draw.
    pub model: Model,
    /// Empty, or for each part the rotation, translation and uniform scale that put it in place.
    pub placements: Vec<Mat4>,
    /// The camera, the light and the shading.
    pub settings: Settings,
    /// How fragments reach the picture.
    pub technique: Technique,
    /// The picture's width and height.
    pub size: [u32; 2],
    scene: OnceLock<Result<Scene, Error>>,
    assets: OnceLock<Result<Assets, Error>>,
}

/// A camera and a white light.
struct View {
    eye: [f32; 3],
    target: [f32; 3],
    fov_degrees: f32,
    near: f32,
    to_light: [f32; 3],
}

impl Workload {
    /// One of [`NAMES`] or [`VARIANTS`].
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "sample" => sample(),
            "hall" => hall(),
            "dense" => dense(1_000_000),
            "floor" => floor(),
            "fill" => fill(),
            "draws" => draws(),
            "fill-blended" => Ok(Self { technique: Technique::Blended, ..fill()? }),
            "hall-msaa" => Ok(Self { technique: Technique::Multisampled, ..hall()? }),
            "hall-lamps" => hall_with_lamps(),
            "hall-foliage" => furnished::hall_with_foliage(),
            "hall-glass" => furnished::hall_with_glass(),
            "hall-particles" => furnished::hall_with_particles(),
            _ => bail!("no workload is named {name:?}"),
        }
    }

    fn new(model: Model, view: View) -> Result<Self> {
        let (nothing, fov) = (Scene::new(&Model::default())?, view.fov_degrees.to_radians());
        let mut camera = Camera::looking(&nothing, view.eye.into(), view.target.into(), fov);
        (camera.near, camera.far) = (view.near, 100.0);
        let mut settings = Settings::new(camera);
        settings.light = Sun::white(view.to_light.into(), Settings::DEFAULT_AMBIENT);
        settings.cull = Cull::Back;
        settings.multisample = false;
        settings.background = Rgba::opaque(Vec3::all(0.0));
        let (scene, assets) = (OnceLock::new(), OnceLock::new());
        let technique = Technique::Opaque;
        Ok(Self { model, placements: Vec::new(), settings, technique, size: SIZE, scene, assets })
    }

    /// The number of triangles in a frame.
    pub fn triangle_count(&self) -> usize {
        self.model.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// How the fragments of the part with this number reach the picture.
    pub fn technique_of(&self, part: usize) -> Technique {
        if part + 1 == self.model.parts.len() { self.technique } else { Technique::Opaque }
    }

    /// Works out each part's uniforms. Every rasterizer does this in every frame.
    pub fn uniforms(&self) -> impl Iterator<Item = Uniforms> {
        let Settings { camera, light, .. } = self.settings;
        let to_clip = camera.to_clip(self.size[0] as f32 / self.size[1] as f32);
        self.model.parts.iter().enumerate().map(move |(number, part)| {
            let source = &self.model.materials[part.material];
            let material = shading::Material::matte(source.diffuse.into())
                .with_highlights(source.specular.into(), source.shininess)
                .with_opacity(self.technique_of(number).opacity());
            let uniforms = Uniforms { to_clip, eye: camera.eye, light, material };
            self.placements.get(number).map_or(uniforms, |&placement| uniforms.placed(placement))
        })
    }

    /// For each part, the index of its picture.
    pub fn pictures(&self) -> impl Iterator<Item = Option<usize>> {
        let materials = self.model.parts.iter().map(|part| &self.model.materials[part.material]);
        materials.map(|material| Some(material.diffuse_map.as_ref()?.picture))
    }

    /// One of the model's pictures as texels: the bottom row comes first.
    pub fn texels(&self, picture: usize) -> Vec<[u8; 4]> {
        let picture = &self.model.pictures[picture];
        picture.pixels().chunks(picture.width() as usize).rev().flatten().copied().collect()
    }

    pub(crate) fn scene(&self) -> Result<&Scene, Error> {
        self.scene.get_or_init(|| Scene::new(&self.model)).as_ref().map_err(Error::clone)
    }

    pub(crate) fn assets(&self) -> Result<&Assets, Error> {
        self.assets.get_or_init(|| Assets::new(self)).as_ref().map_err(Error::clone)
    }
}
