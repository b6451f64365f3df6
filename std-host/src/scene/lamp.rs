//! The lights of a scene.

use rastrum_core::math::{Mat3, Vec3};
use rastrum_core::shading::Light;

/// A light in a scene's coordinates.
///
/// ```
/// use rastrum::math::Vec3;
/// use rastrum::{Beam, Lamp};
///
/// let mut candle = Lamp::white(Beam::Point { position: Vec3::new(0.0, 1.0, 0.0) });
/// (candle.colour, candle.attenuation) = (Vec3::new(1.0, 0.7, 0.4), [0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("light", "glLight"))]
pub struct Lamp {
    /// Where its light comes from, and goes.
    pub beam: Beam,
    /// Its colour, as amounts of light.
    pub colour: Vec3,
    /// At distance `d`, a point or spot light is divided by `[0] + [1] * d + [2] * d²`.
    pub attenuation: [f32; 3],
}

/// The shape of a [`Lamp`]'s light. Directions may have any length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("light type", "GL_POSITION", "GL_SPOT_DIRECTION"))]
pub enum Beam {
    /// Parallel, from infinitely far away.
    Directional {
        /// The direction towards the light.
        towards: Vec3,
    },
    /// In all directions.
    Point {
        /// Where the light is.
        position: Vec3,
    },
    /// In a cone.
    Spot {
        /// Where the light is.
        position: Vec3,
        /// The cone's axis.
        direction: Vec3,
        /// The radians from the axis to the cone's edge.
        cut_off: f32,
        /// The light falls off by the cosine of the angle from the axis, to this power.
        exponent: f32,
    },
}

impl Lamp {
    /// A lamp of full strength, which does not fade.
    pub const fn white(beam: Beam) -> Self {
        Self { beam, colour: Vec3::all(1.0), attenuation: [1.0, 0.0, 0.0] }
    }

    /// Carries it around `pivot`.
    pub fn turn(&mut self, pivot: Vec3, turn: Mat3) {
        let carried = |point: Vec3| pivot + turn * (point - pivot);
        match &mut self.beam {
            Beam::Directional { towards } => *towards = turn * *towards,
            Beam::Point { position } => *position = carried(*position),
            Beam::Spot { position, direction, .. } => {
                (*position, *direction) = (carried(*position), turn * *direction);
            }
        }
    }

    pub(super) fn light<'a>(&self) -> Light<'a> {
        let light = match self.beam {
            Beam::Directional { towards } => Light::directional(towards),
            Beam::Point { position } => Light::point(position),
            Beam::Spot { position, direction, cut_off, exponent } => {
                Light::spot(position, direction, cut_off, exponent)
            }
        };
        let light = light.with_colour(self.colour);
        match self.attenuation {
            [1.0, 0.0, 0.0] => light,
            [constant, linear, quadratic] => light.with_attenuation(constant, linear, quadratic),
        }
    }
}
