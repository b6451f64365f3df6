//! What a picture of a scene looks like.

use rastrum_core::Cull;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{LightModel, Sun};
use rastrum_core::texture::Sampler;

use super::{Beam, Camera, Lamp};
use crate::Up;

/// Where light is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("glShadeModel", "shade model"))]
pub enum Shading {
    /// Nowhere: the diffuse colour and texture show as they are.
    Unlit,
    /// At each pixel, with the normal of its triangle's plane.
    Flat,
    /// At each vertex, shadows too. Normal, bump and shininess maps have no effect.
    Gouraud,
    /// At each pixel.
    Phong,
}

/// What a picture's pixels hold.
///
/// All but colour are data. They have one sample in a pixel, and are of the nearest surface that is
/// at least half opaque. Where there is none they have the background, which is best made black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("AOV", "G-buffer", "render pass"))]
pub enum OutputKind {
    /// The scene as it looks.
    Colour,
    /// A grey that falls evenly from white at the near plane to black at the far one.
    Depth,
    /// The unit normal in the scene's coordinates, with -1 to 1 as 0 to 255.
    Normals,
    /// The material's number, counted from one. Its bits, lowest first, are dealt in turn to red,
    /// green and blue, which fill from the top: 1 is `[128, 0, 0]`, and 10 is `[64, 128, 0]`.
    Ids,
}

/// The camera, the lights and the quality of a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "render options")]
pub struct Settings {
    /// Where the scene is seen from.
    pub camera: Camera,
    /// The scene's axis that points up. The environment is turned to suit it.
    pub up: Up,
    /// The main light, in the scene's coordinates, and the ambient light. Black turns it off.
    pub light: Sun,
    /// More lights. With the main one there may be [`MAX_LIGHTS`](crate::shading::MAX_LIGHTS).
    pub lamps: Vec<Lamp>,
    /// Whether faces cast shadows from every light.
    pub shadows: bool,
    /// Where light is worked out.
    pub shading: Shading,
    /// Whether `shading` holds for the materials that ask not to be lit, too.
    pub lights_unlit_materials: bool,
    /// How the angles at a surface become brightness.
    pub lighting: LightModel,
    /// What every material's shininess is multiplied by.
    pub shininess_scale: f32,
    /// Whether colours and pictures are taken as sRGB, and so are lit, filtered, blended and
    /// averaged as light.
    pub srgb: bool,
    /// How textures are filtered. Each material decides how they wrap.
    pub sampler: Sampler,
    /// Whether edges are smoothed, by four samples in each pixel.
    pub multisample: bool,
    /// Whether only the edges of triangles are drawn.
    pub wireframe: bool,
    /// The width of lines, in pixels.
    pub line_width: f32,
    /// The side of points, in pixels.
    pub point_size: f32,
    /// Which faces are dropped. The others are lit on whichever side is seen.
    pub cull: Cull,
    /// The colour behind the scene. It may be transparent; like a picture, it is not premultiplied.
    pub background: Rgba,
    /// What the pixels hold.
    pub output: OutputKind,
}

impl Settings {
    /// The strength of the ambient light, unless another is set.
    pub const DEFAULT_AMBIENT: f32 = 0.3;
    /// The red, green and blue of the background, unless another is set.
    pub const DEFAULT_BACKGROUND: [u8; 3] = [28, 32, 42];
    /// The side of points, unless another is set.
    pub const DEFAULT_POINT_SIZE: f32 = 2.0;

    /// Blinn-Phong at each pixel, trilinear and multisampled, lit from beside the camera.
    pub fn new(camera: Camera) -> Self {
        let background = Self::DEFAULT_BACKGROUND.map(|byte| f32::from(byte) / 255.0);
        let mut light = Sun::white(camera.key_light(), Self::DEFAULT_AMBIENT);
        // With the ambient light, a full one would wash pale surfaces out.
        light.colour *= 0.8;
        Self {
            camera,
            up: Up::Y,
            light,
            lamps: Vec::new(),
            shadows: false,
            shading: Shading::Phong,
            lights_unlit_materials: false,
            lighting: LightModel::BlinnPhong,
            shininess_scale: 1.0,
            srgb: false,
            sampler: Sampler::TRILINEAR,
            multisample: true,
            wireframe: false,
            line_width: 1.0,
            point_size: Self::DEFAULT_POINT_SIZE,
            cull: Cull::None,
            background: Rgba::opaque(background.into()),
            output: OutputKind::Colour,
        }
    }

    /// Carries the camera and the directional lights around an axis through `pivot`,
    /// counter-clockwise as seen from the axis's tip. The scene seems to turn the other way, with
    /// the lamps that stand in it.
    pub fn orbit(&mut self, pivot: Vec3, axis: Vec3, radians: f32) {
        let turn = Mat4::rotation(axis, radians).linear();
        let Self { camera, light, lamps, .. } = self;
        camera.up = turn * camera.axes()[1];
        camera.eye = pivot + turn * (camera.eye - pivot);
        camera.target = pivot + turn * (camera.target - pivot);
        light.direction = turn * light.direction;
        let distant = lamps.iter_mut().filter(|lamp| matches!(lamp.beam, Beam::Directional { .. }));
        distant.for_each(|lamp| lamp.turn(pivot, turn));
    }

    /// The main light, unless it is off, and the others.
    pub(super) fn all_lamps(&self) -> impl Iterator<Item = Lamp> {
        let Sun { direction: towards, colour, .. } = self.light;
        let main = Lamp { colour, ..Lamp::white(Beam::Directional { towards }) };
        (colour != Vec3::all(0.0)).then_some(main).into_iter().chain(self.lamps.iter().copied())
    }
}
