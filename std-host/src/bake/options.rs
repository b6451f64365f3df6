//! The choices that trade quality for flash and time.

use std::num::{NonZeroU32, NonZeroUsize};

/// How a model is baked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether numbers are [`Fixed`](crate::lanes::Fixed), and not `f32`. Off by default.
    pub fixed: bool,
    /// Whether vertices are [compact](crate::shading::CompactVertex). Off by default.
    pub compact: bool,
    /// Whether the model is centred, and scaled to reach ±1 on its longest axis. Off by default.
    pub normalise: bool,
    /// The most triangles in a cluster, 32 by default. Smaller clusters let a strip skip more, and
    /// take more tests and more flash.
    pub cluster_size: NonZeroUsize,
    /// How textures are stored; RGB565 by default.
    pub texels: Texels,
    /// A texture is halved until neither side is above this, 256 by default.
    pub max_texture_size: NonZeroU32,
    /// Whether textures have mipmaps, which take a third more. On by default.
    pub mipmaps: bool,
}

impl Options {
    /// What suits a microcontroller: fixed point, compact vertices, a normalised model,
    /// [automatic](Texels::Auto) texels and no mipmaps.
    pub fn firmware() -> Self {
        let (texels, mipmaps) = (Texels::Auto, false);
        Self { fixed: true, compact: true, normalise: true, texels, mipmaps, ..Self::default() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            fixed: false,
            compact: false,
            normalise: false,
            cluster_size: const { NonZeroUsize::new(32).unwrap() },
            texels: Texels::Rgb565,
            max_texture_size: const { NonZeroU32::new(256).unwrap() },
            mipmaps: true,
        }
    }
}

/// How a baked texture is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("texture format", "internal format"))]
pub enum Texels {
    /// Two bytes a texel, with no alpha.
    Rgb565,
    /// One byte of luma.
    Grey,
    /// One byte, into a palette of up to 256 colours with alpha.
    Paletted,
    /// Four bytes, with alpha.
    Rgba8,
    /// One byte, into a palette of up to 256 RGB565 colours.
    Paletted565,
    /// [`Paletted565`](Self::Paletted565) if that is smaller and keeps every texture at 37 dB or
    /// better, and otherwise [`Rgb565`](Self::Rgb565). With alpha, it is [`Paletted`](Self::Paletted)
    /// or [`Rgba8`](Self::Rgba8) by the same rule.
    Auto,
}
