//! Shadow maps, with percentage-closer filtering.

use crate::lanes::{Lanes, Mask, Scalar};
use crate::math::{Mat4, Vec2, Vec3};
use crate::out_of_line;
use crate::texture::DepthTexture;

/// The depths of a scene as a light sees it.
///
/// Draw the scene from the light into a depth buffer, with the default viewport and depth range,
/// and view that buffer as a [`DepthTexture`]. What lies outside the light's view is lit.
#[doc(alias = "PCF")]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ShadowMap<'a, S = f32> {
    /// How much nearer to the light a point counts as, in depth from 0 to 1. Too little lets a
    /// surface shadow itself in stripes, and too much parts a shadow from its caster. It is 1/1024
    /// by default.
    pub bias: S,
    /// How far a point is moved along its normal first, in the lights' space. The width of
    /// `radius + 1` texels there stops the stripes at any slope. It is zero by default.
    pub normal_offset: S,
    /// How many texels to each side are compared and averaged, which softens the edge. It is one
    /// by default, for 3 x 3 comparisons.
    pub radius: u8,
    /// Whether it alone decides about the points that it sees, so that the maps after it in a
    /// [light's list](super::Light::shadows) do not. Cascades go from the finest to the coarsest.
    /// It is off by default.
    #[doc(alias = "CSM")]
    pub cascade: bool,
    depths: DepthTexture<'a>,
    to_clip: Mat4<S>,
}

impl<'a, S: Scalar> ShadowMap<'a, S> {
    /// `to_clip` takes points from the lights' space to the clip space of the depths.
    pub fn new(depths: DepthTexture<'a>, to_clip: Mat4<S>) -> Self {
        let bias = S::literal(1.0 / 1024.0);
        Self { bias, normal_offset: S::ZERO, radius: 1, cascade: false, depths, to_clip }
    }

    crate::setters::setters! {
        with_bias(bias: S) = bias;
        with_normal_offset(normal_offset: S) = normal_offset;
        with_radius(radius: u8) = radius;
        with_cascade(cascade: bool) = cascade;
    }

    crate::shader! {
        /// How much of the light reaches a point with a unit normal, from 0 to 1.
        pub fn visibility<L: Lanes<Scalar = S>>(&self, point: Vec3<L>, normal: Vec3<L>) -> L {
            self.look_up(point, normal, Mask::splat(true)).0
        }

        /// The visibility of the `wanted` points, and which of them it sees. All others are lit.
        pub(super) fn look_up<L: Lanes<Scalar = S>>(
            &self,
            point: Vec3<L>,
            normal: Vec3<L>,
            wanted: Mask<L>,
        ) -> (L, Mask<L>) {
            out_of_line!(L, || self.compare(point + normal * L::splat(self.normal_offset), wanted))
        }

        fn compare<L: Lanes<Scalar = S>>(&self, point: Vec3<L>, wanted: Mask<L>) -> (L, Mask<L>) {
            let clip = Mat4::splat(&self.to_clip).transform_point(point);
            let in_view = wanted & clip.x.abs().max(clip.y.abs()).max(-clip.z).less_equal(clip.w);
            if !in_view.any() {
                return (L::one(), in_view);
            }
            let Vec3 { x, y, z } = clip.xyz() / clip.w * L::literal(0.5);
            // Past the far plane, only what the map holds casts a shadow, and not its background.
            let depth = (z + 0.5 - L::splat(self.bias)).min(L::one());
            // Reading at the map's edge is slower, so the other lanes keep away from it.
            let uv = Vec2::select(in_view, Vec2::new(x, -y), Vec2::all(L::zero())) + 0.5;
            (in_view.select(self.depths.compare_around(uv, depth, self.radius), L::one()), in_view)
        }
    }
}
