//! How a texture is read.

/// How texels of one level are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Filter {
    /// The texel that holds the coordinate.
    Nearest,
    /// The four texels around the coordinate, weighted by distance.
    Linear,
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
    Repeat,
    /// The texture is tiled, and every other copy is mirrored.
    Mirror,
    /// The outermost texels go on.
    ClampToEdge,
}

/// How a texture is filtered and wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Sampler {
    /// The filter where a texel is larger than a pixel.
    pub magnify: Filter,
    /// The filter where a texel is smaller than a pixel.
    pub minify: Filter,
    /// Which levels are read.
    pub mipmaps: Mipmaps,
    /// The wrapping of `u` and of `v`.
    pub wrap: [Wrap; 2],
}

impl Sampler {
    /// One texel of the full size, repeated.
    pub const NEAREST: Self = Self::repeating(Filter::Nearest, Mipmaps::Off);
    /// Four texels of the full size, repeated.
    pub const BILINEAR: Self = Self::repeating(Filter::Linear, Mipmaps::Off);
    /// Four texels on each of two levels, repeated.
    pub const TRILINEAR: Self = Self::repeating(Filter::Linear, Mipmaps::Linear);

    const fn repeating(filter: Filter, mipmaps: Mipmaps) -> Self {
        Self { magnify: filter, minify: filter, mipmaps, wrap: [Wrap::Repeat; 2] }
    }

    /// Sets the filters for magnified and for minified textures.
    pub const fn with_filters(self, magnify: Filter, minify: Filter) -> Self {
        Self { magnify, minify, ..self }
    }

    /// Sets which levels are read.
    pub const fn with_mipmaps(self, mipmaps: Mipmaps) -> Self {
        Self { mipmaps, ..self }
    }

    /// Sets the wrapping of each axis.
    pub const fn with_wrap(self, u: Wrap, v: Wrap) -> Self {
        Self { wrap: [u, v], ..self }
    }

    #[inline(always)]
    pub(super) fn needs_level(&self) -> bool {
        self.mipmaps != Mipmaps::Off || self.magnify != self.minify
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::TRILINEAR
    }
}
