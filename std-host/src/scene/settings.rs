//! What a picture of a scene looks like.

use rastrum_core::Cull;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::Sun;
use rastrum_core::texture::Sampler;

use super::Camera;

/// How surfaces are lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shading {
    /// The diffuse colour and texture as they are.
    Unlit,
    /// Blinn-Phong at each vertex.
    Gouraud,
    /// Blinn-Phong at each pixel.
    Phong,
}

/// The camera, the light and the quality of a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Where the scene is seen from.
    pub camera: Camera,
    /// The light, in the scene's coordinates.
    pub light: Sun,
    /// How surfaces are lit.
    pub shading: Shading,
    /// What every material's shininess is multiplied by.
    pub shininess_scale: f32,
    /// How textures are filtered. Each material decides how they wrap.
    pub sampler: Sampler,
    /// Whether only the edges of triangles are drawn.
    pub wireframe: bool,
    /// Which faces are dropped.
    pub cull: Cull,
    /// The colour behind the scene.
    pub background: Rgba,
}

impl Settings {
    /// The strength of the ambient light, unless another is set.
    pub const DEFAULT_AMBIENT: f32 = 0.3;
    /// The red, green and blue of the background, unless another is set.
    pub const DEFAULT_BACKGROUND: [u8; 3] = [28, 32, 42];

    /// The best quality, lit from beside the camera.
    pub fn new(camera: Camera) -> Self {
        let background = Self::DEFAULT_BACKGROUND.map(|level| f32::from(level) / 255.0);
        let mut light = Sun::white(camera.key_light(), Self::DEFAULT_AMBIENT);
        // With the ambient light, a full one would wash pale surfaces out.
        light.colour = light.colour * 0.8;
        Self {
            camera,
            light,
            shading: Shading::Phong,
            shininess_scale: 1.0,
            sampler: Sampler::TRILINEAR,
            wireframe: false,
            cull: Cull::None,
            background: Rgba::opaque(background.into()),
        }
    }

    /// Carries the camera and the light around an axis through `pivot`, counter-clockwise as seen
    /// from the axis's tip. The scene seems to turn the other way.
    pub fn orbit(&mut self, pivot: Vec3, axis: Vec3, radians: f32) {
        let turn = Mat4::rotation(axis, radians).linear();
        let Self { camera, light, .. } = self;
        camera.up = turn * camera.axes()[1];
        camera.eye = pivot + turn * (camera.eye - pivot);
        camera.target = pivot + turn * (camera.target - pivot);
        light.direction = turn * light.direction;
    }
}
