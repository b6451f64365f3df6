//! One light, as OpenGL 3.3 has it (compatibility profile, section 2.13.1).

use super::ShadowMap;
use crate::lanes::{Lanes, Mask, Scalar};
use crate::math::Vec3;
use crate::shading::Sun;

/// A directional, point or spot light. A new one is white, does not fade, and casts no shadows.
///
/// ```
/// use rastrum_core::math::Vec3;
/// use rastrum_core::shading::Light;
///
/// let candle = Light::point(Vec3::new(0.0, 1.0, 0.0))
///     .with_colour(Vec3::new(1.0, 0.7, 0.4))
///     .with_attenuation(0.0, 0.0, 1.0);
/// ```
#[doc(alias = "glLight")]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Light<'a, S = f32> {
    /// The colour that reaches a surface whichever way that faces, and in shadow too.
    pub ambient: Vec3<S>,
    /// The colour that lights a matte surface.
    pub diffuse: Vec3<S>,
    /// The colour of its highlights.
    pub specular: Vec3<S>,
    /// A point is as dark as the darkest of these makes it, up to the first
    /// [cascade](ShadowMap::cascade) that sees it. One map serves a spot or directional light, and
    /// six surround a point light.
    pub shadows: &'a [ShadowMap<'a, S>],
    place: Place<S>,
    /// The constant, linear and quadratic terms.
    attenuation: Option<[S; 3]>,
    cone: Option<Cone<S>>,
}

#[derive(Clone, Copy)]
enum Place<S> {
    /// A unit vector.
    Towards(Vec3<S>),
    At(Vec3<S>),
}

#[derive(Clone, Copy)]
struct Cone<S> {
    /// The unit vector against the beam.
    back: Vec3<S>,
    cut_off_cosine: S,
    exponent: S,
}

impl<'a, S: Scalar> Light<'a, S> {
    /// A light that is infinitely far away. The direction towards it may have any length.
    pub fn directional(towards: Vec3<S>) -> Self {
        Self::white(Place::Towards(towards.normalize()))
    }

    /// A light that shines from a point in all directions.
    pub const fn point(position: Vec3<S>) -> Self {
        Self::white(Place::At(position))
    }

    /// A point light [with a cone](Self::with_cone).
    pub fn spot(position: Vec3<S>, direction: Vec3<S>, cut_off: S, exponent: S) -> Self {
        Self::point(position).with_cone(direction, cut_off, exponent)
    }

    const fn white(place: Place<S>) -> Self {
        let (black, white) = (Vec3::all(S::ZERO), Vec3::all(S::ONE));
        Self {
            ambient: black,
            diffuse: white,
            specular: white,
            shadows: &[],
            place,
            attenuation: None,
            cone: None,
        }
    }

    /// Shines only within `cut_off` radians of `direction`, and there by the cosine of that angle
    /// to the power of `exponent`.
    #[must_use]
    pub fn with_cone(self, direction: Vec3<S>, cut_off: S, exponent: S) -> Self {
        let (_, cut_off_cosine) = cut_off.sin_cos();
        Self { cone: Some(Cone { back: -direction.normalize(), cut_off_cosine, exponent }), ..self }
    }

    /// Divides the light at distance `d` by `constant + linear * d + quadratic * d²`. A
    /// directional light does not fade.
    #[must_use]
    pub const fn with_attenuation(self, constant: S, linear: S, quadratic: S) -> Self {
        Self { attenuation: Some([constant, linear, quadratic]), ..self }
    }

    /// Sets the diffuse and the specular colour.
    #[must_use]
    pub const fn with_colour(self, colour: Vec3<S>) -> Self {
        Self { diffuse: colour, specular: colour, ..self }
    }

    crate::setters::setters! {
        with_ambient(ambient: Vec3<S>) = ambient;
        with_diffuse(diffuse: Vec3<S>) = diffuse;
        with_specular(specular: Vec3<S>) = specular;
        with_shadows(shadows: &'a [ShadowMap<'a, S>]) = shadows;
    }

    crate::shader! {
        /// The unit vector from a point to the light, and its attenuation by distance and by the
        /// cone.
        #[doc(alias = "attenuation")]
        pub fn reaching<L: Lanes<Scalar = S>>(&self, point: Vec3<L>) -> (Vec3<L>, L) {
            let (to_light, attenuation) = match self.place {
                Place::Towards(direction) => (Vec3::splat(direction), L::one()),
                Place::At(position) => {
                    let offset = Vec3::splat(position) - point;
                    let to_light = offset.normalize();
                    // This needs no second root, and does not overflow in fixed point.
                    (to_light, self.distance_attenuation(to_light.dot(offset)))
                }
            };
            match &self.cone {
                Some(cone) => (to_light, attenuation * cone.spot_factor(to_light)),
                None => (to_light, attenuation),
            }
        }

        fn distance_attenuation<L: Lanes<Scalar = S>>(&self, distance: L) -> L {
            let Some([constant, linear, quadratic]) = self.attenuation else { return L::one() };
            let divisor =
                L::splat(constant) + (L::splat(linear) + L::splat(quadratic) * distance) * distance;
            // An infinite factor times a channel of zero would be NaN.
            L::one() / divisor.max(L::literal(if L::FIXED { 1.0 / 16384.0 } else { 1e-18 }))
        }

        /// How much of the light gets past what its shadow maps hold, from 0 to 1.
        #[doc(alias = "shadow factor")]
        pub fn visibility<L: Lanes<Scalar = S>>(&self, point: Vec3<L>, normal: Vec3<L>) -> L {
            let (mut visibility, mut undecided) = (L::one(), Mask::splat(true));
            for map in self.shadows {
                let (own, seen) = map.look_up(point, normal, undecided);
                visibility = visibility.min(own);
                if map.cascade {
                    undecided &= !seen;
                    if !undecided.any() {
                        break;
                    }
                }
            }
            visibility
        }
    }
}

impl<S: Scalar> Cone<S> {
    #[inline(always)]
    fn spot_factor<L: Lanes<Scalar = S>>(&self, to_light: Vec3<L>) -> L {
        let cosine = to_light.dot(Vec3::splat(self.back));
        let inside = cosine.greater_equal(L::splat(self.cut_off_cosine));
        inside.select(cosine.pow(L::splat(self.exponent)), L::zero())
    }
}

impl<S: Scalar> From<Sun<S>> for Light<'_, S> {
    fn from(sun: Sun<S>) -> Self {
        Self::directional(sun.direction).with_colour(sun.colour).with_ambient(sun.ambient)
    }
}
