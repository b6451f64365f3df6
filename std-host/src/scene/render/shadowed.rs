//! The small shader for a sun that casts shadows.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Mat4, Rgba, Vec4};
use rastrum_core::shading::{Light, Sunlit, Vertex};
use rastrum_core::texture::Texture;
use rastrum_core::{Fragment, Shader};

/// Blinn-Phong at each pixel, as far as the sun's shadow maps let its light through.
pub(super) struct Shadowed<'f> {
    pub to_clip: Mat4,
    pub lighting: Sunlit,
    pub sun: &'f Light<'f>,
    pub map: Option<Texture<'f>>,
}

rastrum_core::shader! {
    impl Shader for Shadowed<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vertex<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vertex<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex)
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Vertex<L>>) -> Rgba<L> {
            let Vertex { position, normal, uv } = fragment.varyings;
            let [mut diffuse, mut highlight] = self.lighting.strengths(position, normal);
            // Where there is no diffuse light there is no highlight, so a shadow changes nothing.
            if diffuse.greater(L::zero()).any() {
                let visibility = self.sun.visibility(position, normal.normalize());
                (diffuse, highlight) = (diffuse * visibility, highlight * visibility);
            }
            let texel = match &self.map {
                Some(map) => map.sample_shared(uv, fragment.ddx.uv, fragment.ddy.uv),
                None => Rgba::all(L::one()),
            };
            self.lighting.colour([diffuse, highlight], texel)
        }
    }
}
