//! The Blinn-Phong model, for one directional light.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Rgba, Vec3};
use crate::shading::Material;

/// Stands for the squared `n.h` of a point that has no highlight. It is below every cutoff.
const NO_HIGHLIGHT: f32 = -2.0;

/// A light that is infinitely far away, and the ambient light that comes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "directional_light")]
#[non_exhaustive]
pub struct Sun<S = f32> {
    /// The direction towards it, of any length.
    pub direction: Vec3<S>,
    /// Its colour.
    pub colour: Vec3<S>,
    /// The light that comes from all around.
    pub ambient: Vec3<S>,
}

impl<S: Scalar> Sun<S> {
    /// A white light of full strength.
    pub const fn white(direction: Vec3<S>, ambient: S) -> Self {
        Self { direction, colour: Vec3::all(S::ONE), ambient: Vec3::all(ambient) }
    }
}

/// A material under a [`Sun`], seen from an eye: the uniforms of the one-light shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunlit<S = f32> {
    eye: Vec3<S>,
    to_light: Vec3<S>,
    ambient: Vec3<S>,
    diffuse: Vec3<S>,
    specular: Vec3<S>,
    emission: Vec3<S>,
    half_shininess: S,
    /// The squared `n.h` below which a highlight adds under 2⁻¹¹ to any channel, and is left out.
    faintest: S,
    opacity: S,
    has_highlights: bool,
}

impl<S: Scalar> Sunlit<S> {
    /// The eye and the light are in the space of the mesh.
    pub fn new(material: &Material<S>, light: &Sun<S>, eye: Vec3<S>) -> Self {
        let specular = material.specular * light.colour;
        let brightest = specular.x.max(specular.y).max(specular.z);
        let half_shininess = material.shininess * 0.5;
        let faintest = if half_shininess > S::ZERO {
            (-(brightest.log2() + 11.0) / half_shininess).exp2()
        } else {
            -S::ONE
        };
        Self {
            eye,
            to_light: light.direction.normalize(),
            ambient: material.ambient * light.ambient,
            diffuse: material.diffuse * light.colour,
            specular,
            emission: material.emission,
            half_shininess,
            faintest,
            opacity: material.opacity,
            has_highlights: specular != Vec3::all(S::ZERO),
        }
    }

    crate::shader! {
        /// The strength of the diffuse light and of the highlight at a point.
        pub fn strengths<L: Lanes<Scalar = S>>(&self, position: Vec3<L>, normal: Vec3<L>) -> [L; 2] {
            self.strengths_at(self.angles(position, normal))
        }

        /// The first half of [`strengths`](Self::strengths): `n.l`, and `n.h` squared with its sign,
        /// or [`NO_HIGHLIGHT`].
        pub(super) fn angles<L: Lanes<Scalar = S>>(&self, position: Vec3<L>, normal: Vec3<L>) -> [L; 2] {
            if L::FIXED {
                self.angles_by_unit_vectors(position, normal)
            } else {
                self.angles_dividing_last(position, normal)
            }
        }

        /// The textbook's way, which keeps every number within the range of fixed point.
        fn angles_by_unit_vectors<L: Lanes<Scalar = S>>(&self, position: Vec3<L>, normal: Vec3<L>) -> [L; 2] {
            let (normal, to_light) = (normal.normalize(), Vec3::splat(self.to_light));
            let n_dot_l = normal.dot(to_light);
            let (diffuse, lit) = (n_dot_l.max(L::zero()), n_dot_l.greater(L::zero()));
            let none = L::literal(NO_HIGHLIGHT);
            if !self.has_highlights || !lit.any() {
                return [diffuse, none];
            }
            let to_eye = Vec3::splat(self.eye) - position;
            let n_dot_h = normal.dot((to_light + to_eye.normalize()).normalize());
            [diffuse, lit.select(n_dot_h * n_dot_h.abs(), none)]
        }

        /// The way for floats. It divides by the vectors' lengths at the end, so that nothing waits
        /// for a root. `n.h` stays squared, since the power takes that root at no cost.
        fn angles_dividing_last<L: Lanes<Scalar = S>>(&self, position: Vec3<L>, normal: Vec3<L>) -> [L; 2] {
            let squared_length = normal.dot(normal).max(L::literal(f32::MIN_POSITIVE));
            let to_light = Vec3::splat(self.to_light);
            let n_dot_l = normal.dot(to_light);
            let diffuse = (n_dot_l / squared_length.sqrt()).max(L::zero());
            let (lit, none) = (n_dot_l.greater(L::zero()), L::literal(NO_HIGHLIGHT));
            if !self.has_highlights || !lit.any() {
                return [diffuse, none];
            }
            let to_eye = Vec3::splat(self.eye) - position;
            let half = to_light * to_eye.length() + to_eye;
            let n_dot_h = normal.dot(half);
            [diffuse, lit.select(n_dot_h * n_dot_h.abs() / (half.dot(half) * squared_length), none)]
        }

        /// The second half of [`strengths`](Self::strengths).
        pub(super) fn strengths_at<L: Lanes<Scalar = S>>(&self, [diffuse, squared_n_dot_h]: [L; 2]) -> [L; 2] {
            let (shines, zero) = (squared_n_dot_h.greater_equal(L::splat(self.faintest)), L::zero());
            if !shines.any() {
                return [diffuse, zero];
            }
            [diffuse, shines.select(squared_n_dot_h.pow(L::splat(self.half_shininess)), zero)]
        }

        /// The colour that those strengths give a surface with no texture.
        pub fn on_white<L: Lanes<Scalar = S>>(&self, [diffuse, highlight]: [L; 2]) -> Vec3<L> {
            let matte = Vec3::splat(self.ambient) + Vec3::splat(self.emission) + Vec3::splat(self.diffuse) * diffuse;
            if self.has_highlights { matte + Vec3::splat(self.specular) * highlight } else { matte }
        }

        /// The material's alpha.
        pub fn opacity<L: Lanes<Scalar = S>>(&self) -> L {
            L::splat(self.opacity)
        }

        /// The colour that those strengths give a texel.
        pub fn colour<L: Lanes<Scalar = S>>(&self, [diffuse, highlight]: [L; 2], texel: Rgba<L>) -> Rgba<L> {
            let reflected = Vec3::splat(self.ambient) + Vec3::splat(self.diffuse) * diffuse;
            let added = Vec3::splat(self.emission) + Vec3::splat(self.specular) * highlight;
            Rgba::from_rgb(texel.rgb() * reflected + added, texel.a * L::splat(self.opacity))
        }
    }
}
