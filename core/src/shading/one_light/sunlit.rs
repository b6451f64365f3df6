//! The Blinn-Phong model, for one directional light.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Rgba, Vec3};
use crate::shading::Material;

/// A light that is infinitely far away, and the ambient light that comes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
        /// or less than -1 where there is no highlight.
        pub(super) fn angles<L: Lanes<Scalar = S>>(&self, position: Vec3<L>, normal: Vec3<L>) -> [L; 2] {
            // Floats divide by the normal's length at the end, so that nothing waits for its root.
            let (normal, squared_length) = if L::FIXED {
                (normal.normalize(), L::one())
            } else {
                (normal, normal.dot(normal).max(L::literal(f32::MIN_POSITIVE)))
            };
            let (facing, zero) = (normal.dot(Vec3::splat(self.to_light)), L::zero());
            let diffuse = if L::FIXED { facing } else { facing / squared_length.sqrt() }.max(zero);
            let (lit, none) = (facing.greater(zero), L::literal(-2.0));
            if !self.has_highlights || !lit.any() {
                return [diffuse, none];
            }
            [diffuse, lit.select(self.squared_alignment(position, normal, squared_length), none)]
        }

        /// The second half of [`strengths`](Self::strengths).
        pub(super) fn strengths_at<L: Lanes<Scalar = S>>(&self, [diffuse, alignment]: [L; 2]) -> [L; 2] {
            let (shines, zero) = (alignment.greater_equal(L::splat(self.faintest)), L::zero());
            if !shines.any() {
                return [diffuse, zero];
            }
            [diffuse, shines.select(alignment.pow(L::splat(self.half_shininess)), zero)]
        }

        /// `n.h` squared, with its sign. The power takes the root, which saves one here.
        fn squared_alignment<L: Lanes<Scalar = S>>(
            &self,
            position: Vec3<L>,
            normal: Vec3<L>,
            squared_length: L,
        ) -> L {
            let (to_light, to_eye) = (Vec3::splat(self.to_light), Vec3::splat(self.eye) - position);
            if L::FIXED {
                let cosine = normal.dot((to_light + to_eye.normalize()).normalize());
                return cosine * cosine.abs();
            }
            let half = to_light * to_eye.length() + to_eye;
            let along = normal.dot(half);
            along * along.abs() / (half.dot(half) * squared_length)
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
