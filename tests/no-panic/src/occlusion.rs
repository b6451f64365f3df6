//! Occluders and the depth pyramid.

use rastrum_core::format::Depth32F;
use rastrum_core::math::Vec3;
use rastrum_core::occlusion::{DepthPyramid, Occluder};
use rastrum_core::{Buffer, Target};

use crate::keep;

type Solid = Occluder<'static, &'static [Vec3]>;

pub fn keep_all() {
    keep! {
        Solid::new => (_, _);
        |target: &mut Target<'_, (), Depth32F>, solid: &Solid, to_clip: &_, clip_depth| {
            target.draw_occluder(solid, to_clip, clip_depth);
        } => (_, _, _, _);
        |simd, depths: &Buffer<'_, Depth32F>, clip_depth, memory| {
            DepthPyramid::<'static>::new(simd, depths, clip_depth, memory)
        } => (_, _, _, _);
        DepthPyramid::test => (_, _, _, _);
    }
}
