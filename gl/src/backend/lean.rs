//! The shaders of the usual draws: flat textures, and only the varyings that those need.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Flat, Rgba, Vec2, Vec4};
use rastrum_core::texture::Texture;
use rastrum_core::{Fragment, Shader};

use super::program::Program;

/// For flat shading with no texture or fog. It needs no triangle set-up.
pub struct Solid;

/// Has up to `N` textures. `LATER` is one if the secondary colour or fog comes after them.
pub struct Lean<'a, const N: usize, const LATER: usize> {
    pub program: &'a Program,
    pub textures: [Texture<'a>; N],
}

rastrum_core::shader! {
    impl Shader for Solid {
        type Scalar = f32;
        type Attributes<L: Lanes> = (Vec4<L>, Flat<Rgba<L>>);
        type Varyings<L: Lanes> = Flat<Rgba<L>>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Self::Attributes<L>) -> Self::Attributes<L> {
            vertex
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Flat<Rgba<L>>>) -> Rgba<L> {
            fragment.varyings.0
        }
    }

    impl<const N: usize, const LATER: usize> Shader for Lean<'_, N, LATER> {
        type Scalar = f32;
        type Attributes<L: Lanes> = (Vec4<L>, Self::Varyings<L>);
        type Varyings<L: Lanes> = (Rgba<L>, [Vec4<L>; LATER], [Vec2<L>; N]);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Self::Attributes<L>) -> Self::Attributes<L> {
            vertex
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Self::Varyings<L>>) -> Rgba<L> {
            // The loop takes copies, or the colours' derivatives would be worked out too.
            let (primary, later, uvs) = fragment.varyings;
            let (ddx, ddy) = (fragment.ddx.2, fragment.ddy.2);
            let mut texels = [Rgba::all(L::one()); N];
            for at in 0..N {
                if const { N <= 2 } {
                    texels[at] = self.textures[at].sample(uvs[at], ddx[at], ddy[at]);
                } else if at < self.program.stages.len() {
                    texels[at] = self.textures[at].sample_shared(uvs[at], ddx[at], ddy[at]);
                }
            }
            let colour = self.program.texture(primary, &texels);
            match later.first() {
                Some(&later) => self.program.sum_and_fog(colour, later),
                None => colour,
            }
        }
    }
}
