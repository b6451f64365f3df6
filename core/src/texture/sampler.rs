//! How a texture is read.

use crate::math::Rgba;
use crate::state::setters;

/// How texels of one level are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Filter {
    /// The texel that holds the coordinate.
    Nearest = 0,
    /// The two texels around the coordinate on each axis, weighted by distance.
    Linear = 1,
    /// Four texels on each axis, weighted by a Catmull-Rom spline: sharper and rounder than
    /// [`Linear`](Self::Linear). What overshoots 0..=1 is cut off.
    Cubic = 2,
}

/// Which levels are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mipmaps {
    /// Only the full size.
    Off,
    /// The level whose texels are closest to a pixel in size.
    Nearest,
    /// The two closest levels, weighted.
    Linear,
}

/// What a coordinate outside 0..1 reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Wrap {
    /// The texture is tiled.
    Repeat = 0,
    /// The texture is tiled, and every other copy is mirrored.
    Mirror = 1,
    /// The outermost texels go on.
    ClampToEdge = 2,
    /// All texels outside have the [border's colour](Sampler::border).
    ClampToBorder = 4,
}

/// How a texture is filtered and wrapped.
///
/// ```
/// use rastrum_core::texture::{Sampler, Wrap};
///
/// const ROAD: Sampler =
///     Sampler::TRILINEAR.with_anisotropy(8).with_wrap(Wrap::ClampToEdge, Wrap::Repeat);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// In this order, one load reads the eight bytes that choose between the quick and the general path.
#[repr(C)]
pub struct Sampler {
    /// The filter where a texel is larger than a pixel.
    pub magnify: Filter,
    /// The filter where a texel is smaller than a pixel.
    pub minify: Filter,
    /// Which levels are read.
    pub mipmaps: Mipmaps,
    /// The wrapping of `u`, of `v` and of `w`.
    pub wrap: [Wrap; 3],
    /// Whether red, green and blue are decoded from sRGB before they are filtered, so that samples
    /// are linear light. Off by default, but [`Srgba8`](crate::format::Srgba8) is always decoded.
    pub srgb: bool,
    /// The most samples that are averaged along a surface seen at a slant. One by default; more
    /// than 16 counts as 16.
    pub anisotropy: u8,
    /// Added to the level of detail, also to an explicit one: above zero blurs. Zero by default.
    pub level_bias: f32,
    /// The colour of [`Wrap::ClampToBorder`], which is never decoded. Transparent black by default.
    pub border: Rgba,
}

impl Sampler {
    /// One texel of the full size, repeated.
    pub const NEAREST: Self = Self::repeating(Filter::Nearest, Mipmaps::Off);
    /// Four texels of the full size, repeated.
    pub const BILINEAR: Self = Self::repeating(Filter::Linear, Mipmaps::Off);
    /// Four texels on each of two levels, repeated.
    pub const TRILINEAR: Self = Self::repeating(Filter::Linear, Mipmaps::Linear);
    /// Sixteen texels where the texture is magnified, and [`TRILINEAR`](Self::TRILINEAR) elsewhere.
    pub const BICUBIC: Self = Self::TRILINEAR.with_filters(Filter::Cubic, Filter::Linear);
    /// Up to sixteen [`TRILINEAR`](Self::TRILINEAR) samples.
    pub const ANISOTROPIC: Self = Self::TRILINEAR.with_anisotropy(16);

    const fn repeating(filter: Filter, mipmaps: Mipmaps) -> Self {
        Self {
            magnify: filter,
            minify: filter,
            mipmaps,
            wrap: [Wrap::Repeat; 3],
            srgb: false,
            anisotropy: 1,
            level_bias: 0.0,
            border: Rgba::all(0.0),
        }
    }

    /// Sets the filters for magnified and for minified textures.
    #[must_use]
    pub const fn with_filters(self, magnify: Filter, minify: Filter) -> Self {
        Self { magnify, minify, ..self }
    }

    /// Sets the wrapping of the first two axes.
    #[must_use]
    pub const fn with_wrap(self, u: Wrap, v: Wrap) -> Self {
        Self { wrap: [u, v, self.wrap[2]], ..self }
    }

    /// Sets the wrapping of all three axes.
    #[must_use]
    pub const fn with_wrap_3d(self, u: Wrap, v: Wrap, w: Wrap) -> Self {
        Self { wrap: [u, v, w], ..self }
    }

    setters! {
        with_mipmaps(mipmaps: Mipmaps) = mipmaps;
        with_srgb(srgb: bool) = srgb;
        with_anisotropy(anisotropy: u8) = anisotropy;
        with_level_bias(level_bias: f32) = level_bias;
        with_border(border: Rgba) = border;
    }

    #[inline(always)]
    pub(super) fn needs_level(&self) -> bool {
        self.mipmaps != Mipmaps::Off || self.magnify != self.minify
    }

    /// Whether the quick filters can take a sample in two dimensions, once its level is known.
    #[inline(always)]
    pub(super) fn filters_bytes(&self) -> bool {
        self.choices() & Self::BEYOND_BYTES == 0
    }

    /// Whether the quick filters can do it all.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        let several_samples = u64::from(!1u8) << 56;
        self.choices() & (Self::BEYOND_BYTES | several_samples) == 0
            && self.level_bias.to_bits() == 0
    }

    /// The bits of [`choices`](Self::choices) that only the general filters know.
    const BEYOND_BYTES: u64 = {
        let (cubic, border) = (Filter::Cubic as u8, Wrap::ClampToBorder as u8);
        u64::from_le_bytes([cubic, cubic, 0, border, border, 0, true as u8, 0])
    };

    #[inline(always)]
    fn choices(&self) -> u64 {
        let Self { magnify, minify, mipmaps, wrap: [u, v, w], srgb, anisotropy, .. } = *self;
        let (magnify, minify, mipmaps) = (magnify as u8, minify as u8, mipmaps as u8);
        let (u, v, w) = (u as u8, v as u8, w as u8);
        u64::from_le_bytes([magnify, minify, mipmaps, u, v, w, srgb as u8, anisotropy])
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::TRILINEAR
    }
}
