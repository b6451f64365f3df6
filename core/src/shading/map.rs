//! A shader's texture, or its lack of one.

use core::borrow::Borrow;

use crate::lanes::Lanes;
use crate::math::{Rgba, Vec2};
use crate::texture::{Sampler, TexelFormat, Texture};

/// A colour for each texture coordinate: a [`Texture`], [`Untextured`], or an `Option` of one.
pub trait Map {
    /// Whether every colour is white, so that a shader can leave the map out.
    const IS_WHITE: bool = false;

    /// The colour at `uv`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L>;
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
    }

    impl<M: Map> Map for Option<M> {
        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            match self {
                Some(map) => map.sample(uv, ddx, ddy),
                None => Untextured.sample(uv, ddx, ddy),
            }
        }
    }

    impl<M: Map> Map for &M {
        const IS_WHITE: bool = M::IS_WHITE;

        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            M::sample(self, uv, ddx, ddy)
        }
    }
}
