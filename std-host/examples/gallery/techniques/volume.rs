//! A shader that marches rays through a 3D texture.

use rastrum::format::Rgba8;
use rastrum::lanes::Lanes;
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::MaterialVertex;
use rastrum::texture::{Sampler, Texture3D, Wrap};
use rastrum::{Blend, Cull, Fragment, Shader, State};

use crate::Result;
use crate::assets::{paint, shapes};
use crate::studio::{EYE, Studio};

pub fn volume(studio: &mut Studio) -> Result {
    let (voxels, clamp) = (paint::cloud(96), Wrap::ClampToEdge);
    let sampler = Sampler::BILINEAR.with_wrap_3d(clamp, clamp, clamp);
    let texture = Texture3D::new(Rgba8, &voxels, 96, 96, 96)?.with_sampler(sampler);
    let state = State::new().with_cull(Cull::Back).with_blend(Blend::PREMULTIPLIED);
    let bounds = shapes::ball().placed(RADIUS, [0.0; 3]);
    studio.draw_with(&bounds, Cloud { to_clip: studio.to_clip, texture }, state)
}

/// Of the ball that holds the cloud, and that the texture's cube holds.
const RADIUS: f32 = 1.5;
const STEPS: u32 = 96;

struct Cloud<'a> {
    to_clip: Mat4,
    texture: Texture3D<'a>,
}

rastrum::shader! {
    impl Shader for Cloud<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = MaterialVertex<L>;
        type Varyings<L: Lanes> = Vec3<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, at: MaterialVertex<L>) -> (Vec4<L>, Vec3<L>) {
            (Mat4::splat(&self.to_clip).transform_point(at.position), at.position)
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, entry: &Fragment<L, Vec3<L>>) -> Rgba<L> {
            let step = (entry.varyings - Vec3::splat(EYE)).normalize() / L::literal(STEPS as f32);
            let mut at = entry.varyings / L::literal(2.0 * RADIUS) + L::literal(0.5);
            let mut sum = Rgba::all(L::zero());
            for _ in 0..STEPS {
                let voxel = self.texture.sample_level(at, L::zero());
                sum = sum + Rgba::opaque(voxel.rgb()) * ((L::one() - sum.a) * voxel.a * 0.3);
                at += step;
            }
            sum
        }
    }
}
