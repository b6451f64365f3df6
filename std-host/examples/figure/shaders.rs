//! The three passes: the shadow, the light, and the tone map.

use rastrum::format::{R32F, Rgba16F};
use rastrum::lanes::{Int, Lanes};
use rastrum::math::{Mat4, Rgba, Vec2, Vec3, Vec4};
use rastrum::shading::ShadowMap;
use rastrum::texture::Texture;
use rastrum::{Fragment, Shader};

pub const TO_SUN: Vec3 = Vec3::new(-0.64, 0.6, 0.48);
pub const SUNLIGHT: Vec3 = Vec3::new(5.0, 4.3, 3.4);
pub const SKYLIGHT: Vec3 = Vec3::new(0.4, 0.6, 0.9);

/// A position, a normal, a colour, two bones, and the share of the second.
type Skinned<L> = (Vec3<L>, Vec3<L>, Vec3<L>, [Int<L>; 2], L);

pub struct Shadow<'a> {
    pub bones: &'a [Mat4],
    pub to_clip: Mat4,
}

pub struct Lit<'a> {
    pub bones: &'a [Mat4],
    pub to_clip: Mat4,
    pub eye: Vec3,
    pub shadow: ShadowMap<'a>,
}

pub struct ToneMap<'a> {
    pub light: Texture<'a, Rgba16F>,
    pub distances: Texture<'a, R32F>,
}

#[inline(always)]
fn blend<L: Lanes<Scalar = f32>>(
    bones: &[Mat4],
    [first, second]: [Int<L>; 2],
    weight: L,
) -> Mat4<L> {
    Mat4::gather(bones, first) * weight.one_minus() + Mat4::gather(bones, second) * weight
}

rastrum::shader! {
    impl Shader for Shadow<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = Skinned<L>;
        type Varyings<L: Lanes> = ();
        type Output<L: Lanes> = ();

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Skinned<L>) -> (Vec4<L>, ()) {
            let (position, _, _, bones, weight) = vertex;
            let point = blend(self.bones, bones, weight).transform_point(position);
            (Mat4::splat(&self.to_clip) * point, ())
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, _: &Fragment<L, ()>) {}
    }
}

rastrum::shader! {
    impl Shader for Lit<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = Skinned<L>;
        type Varyings<L: Lanes> = [Vec3<L>; 3];
        // The light, with no upper limit, and the distance from the eye.
        type Output<L: Lanes> = (Rgba<L>, Rgba<L>);

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Skinned<L>) -> (Vec4<L>, [Vec3<L>; 3]) {
            let (position, normal, colour, bones, weight) = vertex;
            let to_world = blend(self.bones, bones, weight);
            let point = to_world.transform_point(position);
            (Mat4::splat(&self.to_clip) * point, [point.xyz(), to_world.linear() * normal, colour])
        }

        fn fragment<L: Lanes<Scalar = f32>>(
            &self,
            fragment: &Fragment<L, [Vec3<L>; 3]>,
        ) -> (Rgba<L>, Rgba<L>) {
            let [point, normal, colour] = fragment.varyings;
            let (normal, to_sun) = (normal.normalize(), Vec3::splat(TO_SUN));
            let ray = point - Vec3::splat(self.eye);
            let facing = normal.dot(to_sun).max(0.0) * self.shadow.visibility(point, normal);
            let highlight = ray.normalize().reflect(normal).dot(to_sun).max(0.0).pow(40.0);

            let mut light = colour * Vec3::splat(SKYLIGHT) * (normal.y * 0.25 + 0.45);
            light += (colour * 0.4 + Vec3::all(highlight * 0.5)) * Vec3::splat(SUNLIGHT) * facing;
            (Rgba::opaque(light), Rgba::all(ray.length()))
        }
    }
}

rastrum::shader! {
    impl Shader for ToneMap<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vec2<L>;
        type Varyings<L: Lanes> = ();
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, corner: Vec2<L>) -> (Vec4<L>, ()) {
            (corner.extend(L::zero()).extend(L::one()), ())
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, ()>) -> Rgba<L> {
            let pixel = [fragment.position.x.to_int(), fragment.position.y.to_int()];
            let haze = self.distances.fetch(pixel, 0).r.smoothstep(6.0, 30.0);
            let light = self.light.fetch(pixel, 0).rgb().lerp(Vec3::splat(SKYLIGHT), haze);
            Rgba::opaque((light * -1.2).exp().one_minus())
        }
    }
}
