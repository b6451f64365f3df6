//! Textures that all shaders sample with one copy of the code.

use super::Map;
use crate::format::Srgba8;
use crate::lanes::Lanes;
use crate::math::{Rgba, Vec2};
use crate::texture::Texture;

/// A [`Map`] whose encoding is chosen at run time, and which is sampled out of line. A [`Texture`]
/// of either format converts to this with `into`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum AnyTexture<'a> {
    /// Texels that are used as they are.
    Linear(Texture<'a>),
    /// Colours that are decoded to linear light.
    Srgb(Texture<'a, Srgba8>),
}

impl AnyTexture<'_> {
    /// The width and height of the first level.
    pub const fn size(&self) -> [u32; 2] {
        match self {
            Self::Linear(texture) => texture.size(),
            Self::Srgb(texture) => texture.size(),
        }
    }
}

impl<'a> From<Texture<'a>> for AnyTexture<'a> {
    fn from(texture: Texture<'a>) -> Self {
        Self::Linear(texture)
    }
}

impl<'a> From<Texture<'a, Srgba8>> for AnyTexture<'a> {
    fn from(texture: Texture<'a, Srgba8>) -> Self {
        Self::Srgb(texture)
    }
}

crate::shader! {
    impl Map for AnyTexture<'_> {
        fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
            match self {
                Self::Linear(texture) => texture.sample_shared(uv, ddx, ddy),
                Self::Srgb(texture) => texture.sample_shared(uv, ddx, ddy),
            }
        }
    }
}
