//! Fog, as in OpenGL 3.3 (compatibility profile, section 3.11).

use core::f32::consts::LOG2_E;

use crate::lanes::{Lanes, Scalar};
use crate::math::Vec3;

/// A colour that takes over with distance.
#[doc(alias = "glFog")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fog<S = f32> {
    colour: Vec3<S>,
    falloff: Falloff<S>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Falloff<S> {
    Linear { start: S, end: S },
    Exp { density: S },
    Exp2 { density: S },
}

impl<S: Scalar> Fog<S> {
    /// Clear up to `start`, and opaque from `end` on.
    pub const fn linear(colour: Vec3<S>, start: S, end: S) -> Self {
        Self { colour, falloff: Falloff::Linear { start, end } }
    }

    /// Leaves `e^-(density * distance)` of a surface's colour, as an even mist does.
    pub const fn exp(colour: Vec3<S>, density: S) -> Self {
        Self { colour, falloff: Falloff::Exp { density } }
    }

    /// Leaves `e^-(density * distance)²` of a surface's colour.
    pub const fn exp2(colour: Vec3<S>, density: S) -> Self {
        Self { colour, falloff: Falloff::Exp2 { density } }
    }

    crate::shader! {
        /// The fog factor: how much of a surface's colour is left at a distance, from 0 to 1.
        #[doc(alias = "fog factor")]
        pub fn clearness<L: Lanes<Scalar = S>>(&self, distance: L) -> L {
            let optical_depth = match self.falloff {
                Falloff::Linear { start, end } => {
                    return ((L::splat(end) - distance) / L::splat(end - start)).saturate();
                }
                Falloff::Exp { density } => distance * L::splat(density),
                Falloff::Exp2 { density } => {
                    let root = distance * L::splat(density);
                    root * root
                }
            };
            (optical_depth * -LOG2_E).exp2().saturate()
        }

        /// A colour as it is seen from a distance.
        pub fn apply<L: Lanes<Scalar = S>>(&self, colour: Vec3<L>, distance: L) -> Vec3<L> {
            Vec3::splat(self.colour).lerp(colour, self.clearness(distance))
        }
    }
}
