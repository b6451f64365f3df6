//! A shader made of the module's parts: noise and lights.

use rastrum::lanes::Lanes;
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::{Lighting, MaterialVertex, fractal_noise};
use rastrum::{Fragment, Shader};

use crate::Result;
use crate::assets::shapes;
use crate::studio::Studio;

pub fn solid_noise(studio: &mut Studio) -> Result {
    studio.draw(&shapes::ring(), Marble { to_clip: studio.to_clip, lighting: studio.lighting })
}

struct Marble {
    to_clip: Mat4,
    lighting: Lighting<'static>,
}

/// A position and a normal.
type Point<L> = (Vec3<L>, Vec3<L>);

rastrum::shader! {
    impl Shader for Marble {
        type Scalar = f32;
        type Attributes<L: Lanes> = MaterialVertex<L>;
        type Varyings<L: Lanes> = Point<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, at: MaterialVertex<L>) -> (Vec4<L>, Point<L>) {
            (Mat4::splat(&self.to_clip).transform_point(at.position), (at.position, at.normal))
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Point<L>>) -> Rgba<L> {
            let (position, normal) = fragment.varyings;
            let layer = position.x + position.y + fractal_noise(position * L::literal(1.5), 5) * 0.7;
            let from_vein = ((layer.fract() - 0.5).abs() * 2.5).saturate();
            let colour = Vec3::literal(0.0, 0.1, 0.07).lerp(Vec3::literal(0.85, 0.88, 0.8), from_vein);
            let light = self.lighting.illuminate(position, normal.normalize(), Some(L::literal(90.0)));
            Rgba::opaque(colour * (light.ambient + light.diffuse) + light.specular * L::literal(0.4))
        }
    }
}
