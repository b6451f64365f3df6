//! The shader for any material: the core's, with what a scene adds around it.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec2, Vec4};
use rastrum_core::shading::{MaterialShader, MaterialVertex, PerVertex};
use rastrum_core::{Fragment, Shader};

use super::cut_out::CutOut;

pub(super) struct General<'f, Sh> {
    pub shader: &'f Sh,
    /// What is taken off clip `z`.
    pub depth_bias: f32,
    pub cut_out: Option<CutOut>,
}

/// Two impls that differ only in the type, whose varyings both begin with a point that has `uv`.
macro_rules! general_shaders {
    ($($shader:ident),*) => {$(
        rastrum_core::shader! {
            impl<'f> Shader for General<'f, $shader<'f>> {
                type Scalar = f32;
                type Attributes<L: Lanes> = MaterialVertex<L>;
                type Varyings<L: Lanes> = <$shader<'f> as Shader>::Varyings<L>;
                type Output<L: Lanes> = Rgba<L>;

                fn vertex<L: Lanes<Scalar = f32>>(
                    &self,
                    vertex: MaterialVertex<L>,
                ) -> (Vec4<L>, Self::Varyings<L>) {
                    let (clip, varyings) = self.shader.vertex(vertex);
                    (Vec4 { z: clip.z - L::splat(self.depth_bias), ..clip }, varyings)
                }

                fn fragment<L: Lanes<Scalar = f32>>(
                    &self,
                    fragment: &Fragment<L, Self::Varyings<L>>,
                ) -> Rgba<L> {
                    let mut colour = self.shader.fragment(fragment);
                    if let Some(cut_out) = &self.cut_out {
                        let Fragment { position, ddx, ddy, .. } = fragment;
                        let pixel = Vec2::new(position.x, position.y);
                        colour.a = cut_out.coverage(colour.a, pixel, [ddx.0.uv, ddy.0.uv]);
                    }
                    colour
                }
            }
        }
    )*};
}

general_shaders!(MaterialShader, PerVertex);
