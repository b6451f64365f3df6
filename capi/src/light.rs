//! Lights and fog.

use core::mem::MaybeUninit;

use rastrum_core::math::Vec3;
use rastrum_core::shading::{self as rs, Highlights, Sun, Viewer};

use crate::caller::{Caller, Growing, choices};
use crate::status::{Result, Status};

/// The shape of a light.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LightKind {
    /// Parallel, from infinitely far away.
    Directional = 0,
    /// In all directions.
    Point = 1,
    /// In a cone.
    Spot = 2,
}

/// How the angles at a surface become brightness.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LightModel {
    /// OpenGL's.
    BlinnPhong = 0,
    /// With highlights by the mirrored ray.
    Phong = 1,
    /// With no highlights.
    Lambert = 2,
    /// Light reaches round to the far side.
    HalfLambert = 3,
    /// In steps.
    Toon = 4,
    /// The diffuse colour shows in full, with no need of lights or normals.
    Unlit = 5,
}

/// How fog thickens with the distance from the eye, as in OpenGL.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(missing_docs)]
pub enum Fog {
    Off = 0,
    Linear = 1,
    Exp = 2,
    Exp2 = 3,
}

choices! {
    LightKind => LightKind { Directional, Point, Spot }
    LightModel => rs::LightModel {
        BlinnPhong, Phong, Lambert, HalfLambert, Toon => rs::LightModel::Toon { bands: 3 }, Unlit,
    }
    Fog => Fog { Off, Linear, Exp, Exp2 }
}

/// One light. Its colours are red, green and blue.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Light {
    /// `sizeof (RastrumLight)`.
    pub size: usize,
    /// Its shape.
    pub kind: MaybeUninit<LightKind>,
    /// Where it is. For a directional light, the direction towards it.
    pub position: [f32; 3],
    /// The colour that reaches a surface whichever way that faces.
    pub ambient: [f32; 3],
    /// The colour that lights a matte surface.
    pub diffuse: [f32; 3],
    /// The colour of its highlights.
    pub specular: [f32; 3],
    /// At distance d it is divided by `[0] + [1] * d + [2] * d * d`, unless all three are zero.
    pub attenuation: [f32; 3],
    /// Where a spot light shines.
    pub direction: [f32; 3],
    /// The radians from that direction to the cone's edge.
    pub cut_off: f32,
    /// Within the cone it falls off by the cosine, to this power.
    pub exponent: f32,
}

/// The lights of a scene, its eye and its fog, all in one space.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Lighting {
    /// `sizeof (RastrumLighting)`.
    pub size: usize,
    /// An array.
    pub lights: *const Light,
    /// How many there are, up to eight.
    pub light_count: u32,
    /// From where highlights and fog are seen.
    pub eye: [f32; 3],
    /// The ambient light that belongs to no light.
    pub ambient: [f32; 3],
    /// How angles become brightness.
    pub model: MaybeUninit<LightModel>,
    /// How fog thickens.
    pub fog: MaybeUninit<Fog>,
    /// Red, green and blue.
    pub fog_colour: [f32; 3],
    /// Where linear fog begins.
    pub fog_start: f32,
    /// Where linear fog is opaque.
    pub fog_end: f32,
    /// That of the other kinds.
    pub fog_density: f32,
    /// The toon model's steps. Zero stands for three.
    pub bands: u8,
    /// Not zero if `eye` is the unit vector towards a viewer who is infinitely far away.
    pub distant_eye: u8,
    /// Not zero to light back faces with the normal reversed, and with the back material.
    pub two_sided: u8,
    /// Not zero if the diffuse map tints the highlights.
    pub tinted_highlights: u8,
}

// SAFETY: it starts with its size, and holds numbers.
unsafe impl Growing for Light {}
// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Lighting {}

impl Light {
    fn convert(&self, caller: Caller<'_>) -> Result<rs::Light<'static>> {
        let position = self.position.into();
        let light = match caller.choice(self.kind)? {
            LightKind::Directional => rs::Light::directional(position),
            LightKind::Point => rs::Light::point(position),
            LightKind::Spot => {
                rs::Light::spot(position, self.direction.into(), self.cut_off, self.exponent)
            }
        };
        let light = light
            .with_ambient(self.ambient.into())
            .with_diffuse(self.diffuse.into())
            .with_specular(self.specular.into());
        Ok(match self.attenuation {
            [0.0, 0.0, 0.0] => light,
            [constant, linear, quadratic] => light.with_attenuation(constant, linear, quadratic),
        })
    }
}

impl Lighting {
    pub(crate) fn convert(&self, caller: Caller<'_>) -> Result<rs::Lighting<'static>> {
        let viewer = if self.distant_eye != 0 { Viewer::Distant } else { Viewer::Local };
        let mut lighting = rs::Lighting::new(viewer(self.eye.into()))
            .with_ambient(self.ambient.into())
            .with_model(caller.choice(self.model)?)
            .with_two_sided(self.two_sided != 0);
        if let (rs::LightModel::Toon { bands }, 1..) = (&mut lighting.model, self.bands) {
            *bands = self.bands;
        }
        if self.tinted_highlights != 0 {
            lighting.highlights = Highlights::BeforeTexture;
        }
        if self.light_count as usize > rs::MAX_LIGHTS {
            return Err(Status::TooManyLights);
        }
        for index in 0..self.light_count as usize {
            let light = caller.element(self.lights, index)?.convert(caller)?;
            lighting = lighting.with_lights(&[light])?;
        }
        Ok(lighting)
    }

    pub(crate) fn fog(&self, caller: Caller<'_>) -> Result<Option<rs::Fog>> {
        let colour = self.fog_colour.into();
        Ok(match caller.choice(self.fog)? {
            Fog::Off => None,
            Fog::Linear => Some(rs::Fog::linear(colour, self.fog_start, self.fog_end)),
            Fog::Exp => Some(rs::Fog::exp(colour, self.fog_density)),
            Fog::Exp2 => Some(rs::Fog::exp2(colour, self.fog_density)),
        })
    }

    /// The one directional light that the small shaders have.
    pub(crate) fn sun(&self, caller: Caller<'_>) -> Result<Sun> {
        if self.light_count != 1 {
            return Err(Status::Unsupported);
        }
        let light = caller.read(self.lights)?;
        let LightKind::Directional = caller.choice(light.kind)? else {
            return Err(Status::Unsupported);
        };
        let mut sun = Sun::white(light.position.into(), 0.0);
        sun.colour = light.diffuse.into();
        sun.ambient = Vec3::from(self.ambient) + Vec3::from(light.ambient);
        Ok(sun)
    }
}
