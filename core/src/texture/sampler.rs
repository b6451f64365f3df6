//! How a texture is read.

use crate::math::Rgba;

/// How texels of one level are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Filter {
    /// The texel that holds the coordinate.
    Nearest,
    /// The two texels around the coordinate on each axis, weighted by distance.
    Linear,
    /// Four texels on each axis, weighted by a Catmull-Rom spline: sharper and rounder than
    /// [`Linear`](Self::Linear). What overshoots 0..=1 is cut off.
    Cubic,
}

/// Which levels are read.
#[doc(alias = "mip filter")]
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
#[doc(alias = "address mode")]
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
    /// All texels outside have the [border's colour](Sampler::border).
    ClampToBorder,
}

/// How a texture is filtered and wrapped.
///
/// ```
/// use rastrum_core::texture::{Sampler, Wrap};
///
/// const ROAD: Sampler =
///     Sampler::TRILINEAR.with_anisotropy(8).with_wrap(Wrap::ClampToEdge, Wrap::Repeat);
/// ```
#[doc(alias = "glTexParameter")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sampler {
    pub(super) magnify: Filter,
    pub(super) minify: Filter,
    pub(super) mipmaps: Mipmaps,
    pub(super) wrap: [Wrap; 3],
    pub(super) srgb: bool,
    pub(super) anisotropy: u8,
    pub(super) level_bias: f32,
    /// In 256ths.
    pub(super) level_limits: [i16; 2],
    pub(super) border: Rgba,
    /// Follows from the rest. It is kept so that a shader has only one byte to test.
    pub(super) route: Route,
}

/// The quickest code that can follow a sampler in two dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Route {
    /// The quick filters, with no need of a level of detail.
    OneLevel,
    /// The quick filters.
    AnyLevel,
    /// The quick filters, out of line.
    Probes,
    /// The general filters.
    General,
}

/// Declares a method that reads each setting, and one that changes it.
macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident: $kind:ty, $setter:ident;)*) => {$(
        $(#[$doc])*
        pub const fn $field(&self) -> $kind {
            self.$field
        }

        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $setter(self, $field: $kind) -> Self {
            Self { $field, ..self }.routed()
        }
    )*};
}

impl Sampler {
    /// One texel of the full size, repeated.
    pub const NEAREST: Self = Self {
        magnify: Filter::Nearest,
        minify: Filter::Nearest,
        mipmaps: Mipmaps::Off,
        wrap: [Wrap::Repeat; 3],
        srgb: false,
        anisotropy: 1,
        level_bias: 0.0,
        level_limits: [i16::MIN, i16::MAX],
        border: Rgba::all(0.0),
        route: Route::OneLevel,
    };
    /// Four texels of the full size, repeated.
    pub const BILINEAR: Self = Self::NEAREST.with_filters(Filter::Linear, Filter::Linear);
    /// Four texels on each of two levels, repeated.
    pub const TRILINEAR: Self = Self::BILINEAR.with_mipmaps(Mipmaps::Linear);
    /// Sixteen texels where the texture is magnified, and [`TRILINEAR`](Self::TRILINEAR) elsewhere.
    pub const BICUBIC: Self = Self::TRILINEAR.with_filters(Filter::Cubic, Filter::Linear);
    /// Up to sixteen [`TRILINEAR`](Self::TRILINEAR) samples.
    pub const ANISOTROPIC: Self = Self::TRILINEAR.with_anisotropy(16);

    /// The filter where a texel is larger than a pixel.
    pub const fn magnify(&self) -> Filter {
        self.magnify
    }

    /// The filter where a texel is smaller than a pixel.
    pub const fn minify(&self) -> Filter {
        self.minify
    }

    /// Sets the filters for magnified and for minified textures.
    #[must_use]
    pub const fn with_filters(self, magnify: Filter, minify: Filter) -> Self {
        Self { magnify, minify, ..self }.routed()
    }

    /// The wrapping of `u`, of `v` and of `w`.
    pub const fn wrap(&self) -> [Wrap; 3] {
        self.wrap
    }

    /// Sets the wrapping of the first two axes.
    #[must_use]
    pub const fn with_wrap(self, u: Wrap, v: Wrap) -> Self {
        self.with_wrap_3d(u, v, self.wrap[2])
    }

    /// Sets the wrapping of all three axes.
    #[must_use]
    pub const fn with_wrap_3d(self, u: Wrap, v: Wrap, w: Wrap) -> Self {
        Self { wrap: [u, v, w], ..self }.routed()
    }

    /// Limits the level of detail, after the bias. Where that leaves it above zero, the texture counts
    /// as minified.
    #[doc(alias("GL_TEXTURE_MIN_LOD", "GL_TEXTURE_MAX_LOD"))]
    #[must_use]
    pub const fn with_level_limits(self, least: f32, greatest: f32) -> Self {
        Self { level_limits: [(least * 256.0) as i16, (greatest * 256.0) as i16], ..self }.routed()
    }

    settings! {
        /// Which levels are read.
        mipmaps: Mipmaps, with_mipmaps;
        /// Whether red, green and blue are decoded from sRGB before they are filtered, so that
        /// samples are linear light. Off by default, but [`Srgba8`](crate::format::Srgba8) is always
        /// decoded.
        srgb: bool, with_srgb;
        /// The most samples that are averaged along a surface seen at a slant. One by default; more
        /// than 16 counts as 16.
        anisotropy: u8, with_anisotropy;
        /// What is added to the level of detail, also to an explicit one: above zero blurs. Zero by
        /// default.
        level_bias: f32, with_level_bias;
        /// The colour of [`Wrap::ClampToBorder`], never decoded. Transparent black by default.
        border: Rgba, with_border;
    }

    /// Whether the level of detail is that of the longer derivative, and nothing changes it.
    #[inline(always)]
    pub(super) const fn has_plain_level(&self) -> bool {
        // The bias goes by its bits, so that a chip without floating point needs no routine for it.
        // Limits beyond these change neither the filter nor the level.
        self.anisotropy <= 1
            && self.level_bias.to_bits() << 1 == 0
            && matches!(self.level_limits, [i16::MIN..=0, 0x0f00..=i16::MAX])
    }

    const fn routed(self) -> Self {
        use {Filter::Cubic, Wrap::ClampToBorder};
        let route = match self {
            Self { magnify: Cubic, .. }
            | Self { minify: Cubic, .. }
            | Self { wrap: [ClampToBorder, ..] | [_, ClampToBorder, _], .. } => Route::General,
            _ if self.srgb || !self.has_plain_level() => Route::Probes,
            Self { mipmaps: Mipmaps::Off, magnify, minify, .. }
                if magnify as u8 == minify as u8 =>
            {
                Route::OneLevel
            }
            _ => Route::AnyLevel,
        };
        Self { route, ..self }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::TRILINEAR
    }
}
