//! The state of lighting, and its equation (section 2.14).

use rastrum_core::lanes::Lanes;
use rastrum_core::lanes::glsl::Functions;
use rastrum_core::math::{Rgba, Vec3, Vec4};

use super::vertex::{COLOUR, Colours};
use crate::gl;
use crate::limits::LIGHTS;
use crate::state::State;

const BLACK: Rgba = Rgba::new(0.0, 0.0, 0.0, 1.0);
const AHEAD: Vec3 = Vec3::new(0.0, 0.0, 1.0);

pub const AMBIENT: usize = 0;
pub const DIFFUSE: usize = 1;
pub const SPECULAR: usize = 2;
pub const EMISSION: usize = 3;

#[derive(Clone, Copy)]
pub struct Light {
    /// Ambient, diffuse and specular.
    pub colours: [Rgba; 3],
    /// In eye space, as the direction is.
    pub position: Vec4,
    pub spot_direction: Vec3,
    pub spot_exponent: f32,
    pub spot_cutoff: f32,
    pub attenuation: [f32; 3],
}

#[derive(Clone, Copy)]
pub struct Material {
    pub colours: [Rgba; 4],
    pub shininess: f32,
    pub colour_indices: Vec3,
}

#[derive(Clone, Copy)]
pub struct Lighting {
    pub lights: [Light; LIGHTS],
    /// Of the front and the back.
    pub materials: [Material; 2],
    pub ambient: Rgba,
    pub has_local_viewer: bool,
    pub is_two_sided: bool,
    pub colour_control: u32,
    pub shade_model: u32,
    /// The face and the parameter of `glColorMaterial`.
    pub colour_material: [u32; 2],
}

impl Default for Lighting {
    fn default() -> Self {
        let grey = |level| Rgba::opaque(Vec3::all(level));
        let mut lights = [Light {
            colours: [BLACK; 3],
            position: AHEAD.extend(0.0),
            spot_direction: Vec3::new(0.0, 0.0, -1.0),
            spot_exponent: 0.0,
            spot_cutoff: 180.0,
            attenuation: [1.0, 0.0, 0.0],
        }; _];
        lights[0].colours = [BLACK, grey(1.0), grey(1.0)];
        let colours = [grey(0.2), grey(0.8), BLACK, BLACK];
        Self {
            lights,
            materials: [Material {
                colours,
                shininess: 0.0,
                colour_indices: Vec3::new(0.0, 1.0, 1.0),
            }; 2],
            ambient: grey(0.2),
            has_local_viewer: false,
            is_two_sided: false,
            colour_control: gl::SINGLE_COLOR,
            shade_model: gl::SMOOTH,
            colour_material: [gl::FRONT_AND_BACK, gl::AMBIENT_AND_DIFFUSE],
        }
    }
}

/// Which of a material's colours a name stands for.
pub fn colours_named(name: u32) -> &'static [usize] {
    match name {
        gl::AMBIENT => &[AMBIENT],
        gl::DIFFUSE => &[DIFFUSE],
        gl::SPECULAR => &[SPECULAR],
        gl::EMISSION => &[EMISSION],
        gl::AMBIENT_AND_DIFFUSE => &[AMBIENT, DIFFUSE],
        _ => &[],
    }
}

impl State {
    /// The colours of a side's material that follow the current colour.
    #[inline(always)]
    fn tracked(&self, side: usize) -> &'static [usize] {
        let [face, name] = self.lighting.colour_material;
        if self.enabled.has(gl::COLOR_MATERIAL) && face != [gl::BACK, gl::FRONT][side] {
            colours_named(name)
        } else {
            &[]
        }
    }

    #[inline(always)]
    pub fn track_colour(&mut self) {
        for side in 0..2 {
            for &which in self.tracked(side) {
                self.lighting.materials[side].colours[which] =
                    self.current[COLOUR].to_array().into();
            }
        }
    }
}

/// An enabled light, with what does not depend on the vertex.
struct ActiveLight {
    number: usize,
    /// For one at infinity: the direction to it, and halfway from that to a viewer at infinity.
    distant: Option<[Vec3; 2]>,
    /// For a spot: its axis, and the cosine of its cutoff.
    cone: Option<(Vec3, f32)>,
}

#[derive(Default)]
pub struct ActiveLights(heapless::Vec<ActiveLight, LIGHTS>);

impl ActiveLights {
    pub fn update(&mut self, state: &State) {
        self.0.clear();
        for number in (0..LIGHTS).filter(|&number| state.enabled.has(gl::LIGHT0 + number as u32)) {
            let Light { position, spot_direction, spot_cutoff, .. } = state.lighting.lights[number];
            let to_light = position.xyz().normalize();
            _ = self.0.push(ActiveLight {
                number,
                distant: (position.w == 0.0).then(|| [to_light, (to_light + AHEAD).normalize()]),
                cone: (spot_cutoff != 180.0).then(|| {
                    (spot_direction.normalize(), Functions::cos(spot_cutoff.to_radians()))
                }),
            });
        }
    }

    /// The colours of one side of a vertex.
    pub fn shine(
        &self,
        state: &State,
        side: usize,
        colour: Rgba,
        eye: Vec4,
        normal: Vec3,
    ) -> Colours {
        let (lighting, Material { mut colours, shininess, .. }) =
            (&state.lighting, state.lighting.materials[side]);
        for &which in state.tracked(side) {
            colours[which] = colour;
        }
        let point = || eye.xyz() / eye.w;
        let (mut ambient, mut diffuse, mut specular) =
            (lighting.ambient, Rgba::all(0.0), Rgba::all(0.0));
        for active in &self.0 {
            let light = &lighting.lights[active.number];
            let (to_light, mut strength) = match active.distant {
                Some([to_light, _]) => (to_light, 1.0),
                None => {
                    let (way, [constant, linear, quadratic]) =
                        (light.position.xyz() / light.position.w - point(), light.attenuation);
                    let distance = way.length();
                    (way.normalize(), 1.0 / (constant + (linear + quadratic * distance) * distance))
                }
            };
            if let Some((axis, least_cosine)) = active.cone {
                let cosine = -to_light.dot(axis);
                if cosine < least_cosine {
                    continue;
                }
                strength *= power(cosine, light.spot_exponent);
            }
            ambient += light.colours[AMBIENT] * strength;
            let facing = normal.dot(to_light);
            if facing > 0.0 {
                diffuse += light.colours[DIFFUSE] * (strength * facing);
                if colours[SPECULAR].rgb() != Vec3::all(0.0) {
                    let halfway = match active.distant {
                        _ if lighting.has_local_viewer => {
                            (to_light - point().normalize()).normalize()
                        }
                        Some([_, halfway]) => halfway,
                        None => (to_light + AHEAD).normalize(),
                    };
                    specular += light.colours[SPECULAR]
                        * (strength * power(normal.dot(halfway), shininess));
                }
            }
        }
        let mut primary =
            colours[EMISSION] + colours[AMBIENT] * ambient + colours[DIFFUSE] * diffuse;
        let mut secondary = colours[SPECULAR] * specular;
        if lighting.colour_control == gl::SINGLE_COLOR {
            (primary, secondary) = (primary + secondary, Rgba::all(0.0));
        }
        Colours {
            primary: Rgba { a: colours[DIFFUSE].a, ..primary }.saturate(),
            secondary: secondary.rgb().saturate(),
        }
    }
}

/// A base below zero counts as zero, and anything to the power of zero is one.
fn power(base: f32, exponent: f32) -> f32 {
    match (base > 0.0, exponent == 0.0) {
        (_, true) => 1.0,
        (false, _) => 0.0,
        _ => Lanes::pow(base, exponent),
    }
}
