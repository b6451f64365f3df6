//! A shader's texture, or its lack of one.

use core::borrow::Borrow;

use crate::Rgb565Levels;
use crate::lanes::Lanes;
use crate::math::{Rgba, Vec2, Vec3};
use crate::texture::{Sampler, TexelFormat, Texture};

/// A colour for each texture coordinate: a [`Texture`], [`Untextured`], or an `Option` of one.
#[doc(alias("texture_map", "sampler2D"))]
pub trait Map {
    /// Whether every colour is white, so that a shader can leave the map out.
    const IS_WHITE: bool = false;

    /// The colour at `uv`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L>;

    /// That colour times a light, which is at full strength at 256. A map may know a quicker way.
    #[inline(always)]
    fn lit<L: Lanes>(&self, light: Vec3<L>, [uv, ddx, ddy]: [Vec2<L>; 3]) -> Rgb565Levels<L> {
        let texel = self.sample(uv, ddx, ddy);
        let lit = texel.rgb() * light * L::literal(1.0 / 256.0);
        Rgb565Levels::new(Rgb565Levels::scale(lit), texel.a)
    }
}

/// The [`Map`] that is white everywhere, and costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Untextured;

crate::shader! {
    impl Map for Untextured {
        const IS_WHITE: bool = true;

        fn sample<L: Lanes>(&self, _: Vec2<L>, _: Vec2<L>, _: Vec2<L>) -> Rgba<L> {
            Rgba::all(L::one())
        }
    }

    impl<F: TexelFormat, S: Borrow<Sampler>> Map for Texture<'_, F, S> {
        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            Texture::sample(self, uv, ddx, ddy)
        }

        fn lit<L: Lanes>(&self, light: Vec3<L>, [uv, ddx, ddy]: [Vec2<L>; 3]) -> Rgb565Levels<L> {
            self.sample_lit(uv, ddx, ddy, light)
        }
    }

    impl<M: Map> Map for Option<M> {
        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            match self {
                Some(map) => map.sample(uv, ddx, ddy),
                None => Untextured.sample(uv, ddx, ddy),
            }
        }

        fn lit<L: Lanes>(&self, light: Vec3<L>, at: [Vec2<L>; 3]) -> Rgb565Levels<L> {
            match self {
                Some(map) => map.lit(light, at),
                None => Untextured.lit(light, at),
            }
        }
    }

    impl<M: Map> Map for &M {
        const IS_WHITE: bool = M::IS_WHITE;

        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            M::sample(self, uv, ddx, ddy)
        }

        fn lit<L: Lanes>(&self, light: Vec3<L>, at: [Vec2<L>; 3]) -> Rgb565Levels<L> {
            M::lit(self, light, at)
        }
    }
}

/// Declares a [`Map`] of no size that stands for one [`Texture`].
///
/// The compiler then knows the texture's size and address, and finds a texel with shifts and no
/// checks. That suits a texture in flash. One that is not valid fails to compile.
///
/// ```
/// use rastrum_core::format::Rgb565;
/// use rastrum_core::texture::{Sampler, Texture};
///
/// static TEXELS: [u16; 4] = [0, 0xffff, 0xffff, 0];
///
/// rastrum_core::constant_map! {
///     /// Black and white checks.
///     pub struct Checks = (Texture::new(Rgb565, &TEXELS, 2, 2), Sampler::NEAREST);
/// }
/// ```
#[macro_export]
macro_rules! constant_map {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident = ($texture:expr, $sampler:expr);)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        $visibility struct $name;

        impl $crate::shading::Map for $name {
            #[inline(always)]
            fn sample<L: $crate::lanes::Lanes>(
                &self,
                uv: $crate::math::Vec2<L>,
                ddx: $crate::math::Vec2<L>,
                ddy: $crate::math::Vec2<L>,
            ) -> $crate::math::Rgba<L> {
                $crate::constant_map!(@value $texture, $sampler).sample(uv, ddx, ddy)
            }

            #[inline(always)]
            fn lit<L: $crate::lanes::Lanes>(
                &self,
                light: $crate::math::Vec3<L>,
                at: [$crate::math::Vec2<L>; 3],
            ) -> $crate::Rgb565Levels<L> {
                $crate::shading::Map::lit($crate::constant_map!(@value $texture, $sampler), light, at)
            }
        }
    )*};
    (@value $texture:expr, $sampler:expr) => {
        const {
            &match $texture {
                Ok(texture) => texture.with_sampler($sampler),
                Err(_) => panic!("the texture's size is out of range, or it lacks texels"),
            }
        }
    };
}
