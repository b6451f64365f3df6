//! Depth buffers as textures, for shadows: OpenGL 3.3, section 3.8.16.

use super::mipmap::check_len;
use super::taps::{Taps, locate, weigh};
use super::{Filter, Wrap};
use crate::error::Error;
use crate::format::{Depth16, Depth32F, DepthFormat, Unit, to_depth};
use crate::lanes::arithmetic::{Conversion, DepthArithmetic};
use crate::lanes::{Int, Lanes, Runs};
use crate::math::Vec2;
use crate::out_of_line;
use crate::state::Compare;

/// A format that a [`DepthTexture`] can read: [`Depth16`] or [`Depth32F`].
pub trait DepthTexelFormat: DepthFormat {
    /// The depth that a stored word stands for.
    #[doc(hidden)]
    fn depth_of<L: Lanes>(word: Int<L>) -> L;
}

impl DepthTexelFormat for Depth16 {
    #[inline(always)]
    fn depth_of<L: Lanes>(word: Int<L>) -> L {
        L::from_unorm(word, 0xffff)
    }
}

impl DepthTexelFormat for Depth32F {
    #[inline(always)]
    fn depth_of<L: Lanes>(word: Int<L>) -> L {
        L::Arithmetic::from_float_bits(word)
    }
}

/// The memory of a depth buffer that has been drawn to, as a texture of one level.
///
/// Rows run from top to bottom, so a point at `x`, `y`, `z` in normalised device coordinates has
/// `u = (1 + x) / 2`, `v = (1 - y) / 2` and the depth `(1 + z) / 2`.
///
/// ```
/// use rastrum_core::format::Depth32F;
/// use rastrum_core::math::Vec2;
/// use rastrum_core::texture::DepthTexture;
///
/// let shadows = DepthTexture::new(Depth32F, &[0.25, 1.0], 2, 1)?;
/// // Halfway between a texel that hides the point and one that does not.
/// assert_eq!(shadows.compare(Vec2::new(0.5, 0.5), 0.75), 0.5);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias = "sampler2DShadow")]
#[derive(Clone, Copy)]
pub struct DepthTexture<'a, D: DepthTexelFormat = Depth32F> {
    texels: &'a [D::Unit],
    size: [u32; 2],
    compare: Compare,
    filter: Filter,
    wrap: [Wrap; 2],
    /// As a texel holds it.
    border: u32,
}

impl<'a, D: DepthTexelFormat> DepthTexture<'a, D> {
    /// Takes rows that follow each other with no gap.
    pub fn new(_format: D, texels: &'a [D::Unit], width: u32, height: u32) -> Result<Self, Error> {
        Error::check_size(width, height)?;
        check_len(texels.len(), (width * height) as usize)?;
        Ok(Self {
            texels,
            size: [width, height],
            compare: Compare::LessEqual,
            filter: Filter::Linear,
            wrap: [Wrap::ClampToEdge; 2],
            border: D::clear_key(1.0),
        })
    }

    /// Sets how the reference must compare with a texel. [`Compare::LessEqual`] by default.
    #[must_use]
    pub const fn with_compare(self, compare: Compare) -> Self {
        Self { compare, ..self }
    }

    /// Sets the filter. [`Filter::Linear`] by default.
    #[must_use]
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets the wrapping of each axis. [`Wrap::ClampToEdge`] by default.
    #[must_use]
    pub const fn with_wrap(self, u: Wrap, v: Wrap) -> Self {
        Self { wrap: [u, v], ..self }
    }

    /// Sets the depth of [`Wrap::ClampToBorder`]. One by default, which casts no shadow.
    #[must_use]
    pub fn with_border(self, depth: f32) -> Self {
        Self { border: D::clear_key(depth), ..self }
    }

    /// The width and height.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How much of the filter at `uv` passes the comparison with `reference`, from 0 to 1.
    ///
    /// The reference is limited to 0..=1 and rounded to the format, as a fragment's depth is.
    #[inline(always)]
    pub fn compare<L: Lanes>(&self, uv: Vec2<L>, reference: L) -> L {
        self.compare_around(uv, reference, 0)
    }

    /// The mean of [`compare`](Self::compare) at `uv`, and at each whole number of texels from it up
    /// to `radius` on both axes. Each texel is read only once.
    #[doc(alias("PCF", "percentage-closer filtering"))]
    #[inline(always)]
    pub fn compare_around<L: Lanes>(&self, uv: Vec2<L>, reference: L, radius: u8) -> L {
        out_of_line!(L, || {
            let key = key_of::<L, D>(reference);
            match (self.filter, self.compare, radius) {
                // The defaults, as constants that unroll the loops.
                (Filter::Linear, Compare::LessEqual, 1) if const { L::WIDTH > 1 } => {
                    let usual =
                        Self { filter: Filter::Linear, compare: Compare::LessEqual, ..*self };
                    usual.share_passing(uv, key, 1)
                }
                _ => self.share_passing(uv, key, radius),
            }
        })
    }

    /// The filtered depth at `uv`, from 0 to 1.
    #[inline(always)]
    pub fn depth<L: Lanes>(&self, uv: Vec2<L>) -> L {
        out_of_line!(L, move || {
            let [width, height] =
                [Int::splat(self.size[0] as i32), Int::splat(self.size[1] as i32)];
            let along_u = Taps::wrapped(self.filter, self.wrap[0], uv.x, width, Int::splat(1));
            let along_v = Taps::wrapped(self.filter, self.wrap[1], uv.y, height, width);
            let sum: L = weigh(
                self.filter,
                &[along_u, along_v],
                #[inline(always)]
                |offsets| D::depth_of(self.stored(offsets)),
            );
            sum.saturate()
        })
    }

    #[inline(always)]
    fn share_passing<L: Lanes>(&self, uv: Vec2<L>, key: Int<L>, radius: u8) -> L {
        let (filter, [width, height]) = (self.filter, self.size.map(u32::cast_signed));
        let along_u = Taps::new(filter, self.wrap[0].position(uv.x, Int::splat(width), radius));
        let along_v = Taps::new(filter, self.wrap[1].position(uv.y, Int::splat(height), radius));
        let radius = usize::from(radius);
        let (left, top) = (along_u.first_around(radius), along_v.first_around(radius));
        let side = 2 * radius + (1 << filter.log2_taps());
        let spare =
            [-left + (width - side.next_multiple_of(4) as i32), -top + (height - side as i32)];
        let is_inside = D::Unit::IS_WORD && !(left | top | spare[0] | spare[1]).less(0).any();
        let (moves, mut sum) = (L::from_int(Int::splat(2 * radius as i32 + 1)), L::zero());
        for row in 0..side {
            let (y, mut in_row) = (top + row as i32, L::zero());
            for first in (0..side.div_ceil(4)).map(|four| 4 * four) {
                let (x, count) = (left + first as i32, (side - first).min(4));
                let stored = if is_inside {
                    Runs::new(self.texels, y.short_mul(width) + x, 4).four(0)
                } else {
                    self.wrapped_run([x, y], count)
                };
                for column in 0..count {
                    let weight = along_u.weight_around(filter, radius, first + column);
                    in_row += self.compare.passes(key, stored[column]).select(weight, L::zero());
                }
            }
            sum += in_row / moves * along_v.weight_around(filter, radius, row);
        }
        (sum / moves).saturate()
    }

    /// Up to four texels in a row, from a place that may be outside the texture.
    #[inline(always)]
    fn wrapped_run<L: Lanes>(&self, [x, y]: [Int<L>; 2], count: usize) -> [Int<L>; 4] {
        let this = *self;
        out_of_line!(L, move || {
            let [width, height] =
                [Int::splat(this.size[0] as i32), Int::splat(this.size[1] as i32)];
            let [u, v] = this.wrap;
            let (row, mut run) =
                (v.texel(v.brought_near(y, height), height) * width, [Int::splat(0); 4]);
            for column in 0..count.min(4) {
                run[column] =
                    this.stored([u.texel(u.brought_near(x + column as i32, width), width), row]);
            }
            run
        })
    }

    /// Takes a column and the start of a row, which are negative for the border.
    #[inline(always)]
    fn stored<L: Lanes>(&self, offsets: [Int<L>; 2]) -> Int<L> {
        let (index, is_border) = locate(offsets);
        is_border.select_int(self.border as i32, index.gather(self.texels, Unit::word))
    }
}

/// The word that a texel of this depth holds.
#[inline(always)]
fn key_of<L: Lanes, D: DepthFormat>(depth: L) -> Int<L> {
    // A fixed-point fragment's depth stops short of one, and a cleared texel's does not.
    L::Arithmetic::key_reaching_far(depth, D::key(to_depth(depth)), D::clear_key(1.0))
}
