//! Blinn-Phong at a vertex, with 32-bit products.
//!
//! The sun and the viewer are both infinitely far away, as OpenGL has them by default. So the light
//! depends on the normal alone.

use core::hint::cold_path;

use super::to_fixed::ToFixed;
use crate::lanes::{Fixed, Lanes, Scalar};
use crate::math::{Mat4, Vec3};
use crate::shading::{Material, Sun};
use crate::spans::FULL_LIGHT;

/// The fraction bits of unit vectors and of their dot products.
const UNIT_BITS: u32 = 14;
/// Those of colours, which reach up to eight.
const COLOUR_BITS: u32 = 12;

/// The light of a frame.
#[derive(Clone, Copy)]
pub(super) struct Daylight {
    to_sun: [i32; 3],
    /// Halfway between that and the direction to the viewer.
    half: [i32; 3],
    colour: Vec3<Fixed>,
    ambient: Vec3<Fixed>,
}

impl Daylight {
    pub fn new<S: Scalar>(sun: &Sun<S>, to_clip: &Mat4<Fixed>) -> Self {
        let to_sun = sun.direction.to_fixed().normalize_out_of_line();
        // Depth grows away from the viewer.
        let to_viewer = -to_clip.rows()[2].xyz().normalize_out_of_line();
        let half = (to_sun + to_viewer).normalize_out_of_line();
        let (colour, ambient) = (sun.colour.to_fixed(), sun.ambient.to_fixed());
        Self { to_sun: narrow(to_sun), half: narrow(half), colour, ambient }
    }
}

/// A material in that light.
pub(super) struct Lighting {
    to_sun: [i32; 3],
    half: [i32; 3],
    /// The ambient light and the emission.
    unlit: [u32; 3],
    diffuse: [u32; 3],
    specular: [u32; 3],
    /// Absent if there are no highlights.
    shininess: Option<Fixed>,
    /// Whether each colour's channels are equal.
    pub is_grey: bool,
}

impl Lighting {
    #[inline(never)]
    pub fn new<S: Scalar>(material: &Material<S>, light: &Daylight) -> Self {
        let Daylight { to_sun, half, colour, ambient } = light;
        let black = Vec3::all(Fixed::ZERO);
        let unlit = reflected(&material.ambient.to_fixed(), ambient, &material.emission.to_fixed());
        let diffuse = reflected(&material.diffuse.to_fixed(), colour, &black);
        let specular = reflected(&material.specular.to_fixed(), colour, &black);
        let has_highlights = specular[0] | specular[1] | specular[2] != 0;
        let shininess = has_highlights.then(|| material.shininess.to_fixed().max(Fixed::ZERO));
        let is_grey = [unlit, diffuse, specular].iter().all(|[r, g, b]| r == g && g == b);
        Self { to_sun: *to_sun, half: *half, unlit, diffuse, specular, shininess, is_grey }
    }

    /// Red, green and blue, up to [`FULL_LIGHT`].
    #[inline(always)]
    pub fn at(&self, normal: Vec3<Fixed>) -> [u32; 3] {
        let normal = unit(normal);
        let diffuse = dot(normal, self.to_sun).max(0) as u32;
        let highlight = match self.shininess {
            Some(shininess) if diffuse > 0 => highlight(dot(normal, self.half), shininess),
            _ => 0,
        };
        let channel = |index: usize| {
            const SHIFT: u32 = UNIT_BITS + COLOUR_BITS - FULL_LIGHT.count_ones();
            let direct = self.diffuse[index] * diffuse + self.specular[index] * highlight;
            (((self.unlit[index] << UNIT_BITS) + direct + (1 << (SHIFT - 1))) >> SHIFT)
                .min(FULL_LIGHT)
        };
        if self.is_grey { [channel(0); 3] } else { [channel(0), channel(1), channel(2)] }
    }
}

/// `colour * light + added`, with [`COLOUR_BITS`].
#[inline(never)]
fn reflected(colour: &Vec3<Fixed>, light: &Vec3<Fixed>, added: &Vec3<Fixed>) -> [u32; 3] {
    let sum = (*colour * *light + *added).to_array();
    sum.map(|channel| (channel.raw().clamp(0, 8 << 16) as u32) >> (16 - COLOUR_BITS))
}

#[inline(always)]
fn narrow(Vec3 { x, y, z }: Vec3<Fixed>) -> [i32; 3] {
    let narrow = |value: Fixed| (value.raw() >> (16 - UNIT_BITS)).clamp(-0x8000, 0x7fff);
    [narrow(x), narrow(y), narrow(z)]
}

/// Baking leaves normals of about unit length, so normalising is seldom needed.
#[inline(always)]
fn unit(normal: Vec3<Fixed>) -> [i32; 3] {
    let [x, y, z] = narrow(normal);
    let squared_length = (x * x) as u32 + (y * y) as u32 + (z * z) as u32;
    if squared_length.abs_diff(1 << (2 * UNIT_BITS)) < 1 << (2 * UNIT_BITS - 6) {
        return [x, y, z];
    }
    cold_path();
    narrow(normal.normalize_out_of_line())
}

#[inline(always)]
fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) >> UNIT_BITS
}

#[inline(always)]
fn highlight(cosine: i32, shininess: Fixed) -> u32 {
    // The power is under `exp(-shininess * (1 - cosine))`, which is 1/1100 at this limit.
    let shortfall = (1 << UNIT_BITS) - cosine;
    if cosine <= 0 || shortfall * (shininess.raw() >> 16) > 7 << UNIT_BITS {
        return 0;
    }
    power(cosine.min(1 << UNIT_BITS), shininess)
}

#[inline(never)]
fn power(base: i32, exponent: Fixed) -> u32 {
    Fixed::from_raw(base << (16 - UNIT_BITS)).pow(exponent).raw() as u32 >> (16 - UNIT_BITS)
}
