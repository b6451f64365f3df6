//! The quick filters: nearest and linear in two dimensions, on bytes.
//!
//! Colours here are two words, as [`Int::spread_bytes`] makes them, so that one multiplication
//! weighs two channels. Positions, weights and levels of detail are in 256ths.

use super::image::{MipChain, MipLevel};
use super::texels::Fetch;
use super::{Filter, Mipmaps, Sampler, Wrap};
use crate::lanes::arithmetic::TexelArithmetic;
use crate::lanes::{Int, Lanes, Mask, compound};
use crate::math::{Rgba, Vec2};

type Spread<L> = [Int<L>; 2];

#[inline(always)]
fn lerp<L: Lanes>(from: Spread<L>, to: Spread<L>, weight: Int<L>) -> Spread<L> {
    compound!(L, [from[0].lerp_bytes(to[0], weight), from[1].lerp_bytes(to[1], weight)])
}

impl Wrap {
    /// Brings a coordinate into 0..=1. NaN gives 0.
    #[inline(always)]
    pub(super) fn fold<L: Lanes>(self, coordinate: L) -> L {
        match self {
            Self::Repeat => L::Arithmetic::repeat(coordinate),
            Self::Mirror => (L::one() - ((coordinate * 0.5).fract() * 2.0 - 1.0).abs()).saturate(),
            Self::ClampToEdge | Self::ClampToBorder => coordinate.saturate(),
        }
    }

    /// The texels that stand for `first`, which is at least -1, and for the one after it.
    #[inline(always)]
    pub(super) fn neighbours<L: Lanes>(self, first: Int<L>, size: Int<L>) -> [Int<L>; 2] {
        let (second, last) = (first + 1, size - 1);
        if self == Self::Repeat {
            [first.unsigned_min(last), second.equals(size).select_int(0, second)]
        } else {
            [first.max(0), second.min(last)]
        }
    }
}

/// The distance from the first texel's centre. Lanes in `nearest` move to the centre of their texel.
#[inline(always)]
fn from_centre<L: Lanes>(folded: L, size: Int<L>, nearest: Option<Mask<L>>) -> Int<L> {
    let position = position(folded, size);
    match nearest {
        Some(nearest) => {
            nearest.select_int((position & !0xff).min((size - 1) << 8), position - 128)
        }
        None => position - 128,
    }
}

/// A coordinate within 0..=1, in 256ths of a texel.
#[inline(always)]
pub(super) fn position<L: Lanes>(folded: L, size: Int<L>) -> Int<L> {
    compound!(L, L::Arithmetic::texel_position(folded, size))
}

/// Takes red and blue, and green and alpha.
#[inline(always)]
pub(super) fn unpack<L: Lanes>([red_blue, green_alpha]: Spread<L>) -> Rgba<L> {
    compound!(
        L,
        Rgba::new(
            L::from_unorm(red_blue & 0xff, 255),
            L::from_unorm(green_alpha & 0xff, 255),
            L::from_unorm(red_blue.unsigned_shr(16), 255),
            L::from_unorm(green_alpha.unsigned_shr(16), 255),
        )
    )
}

/// A two-dimensional image, with a sampler that these filters can follow.
#[derive(Clone, Copy)]
pub(super) struct QuickFilter<'a, T> {
    pub texels: T,
    pub chain: &'a MipChain,
    pub sampler: &'a Sampler,
}

impl<T: Fetch> QuickFilter<'_, T> {
    /// No `lod` stands for a magnified texture. Then the CPU can fetch texels on the strength of its
    /// branch prediction, without waiting for the level of detail to be worked out.
    #[inline(always)]
    pub fn sample<L: Lanes>(self, uv: Vec2<L>, lod: Option<Int<L>>) -> Rgba<L> {
        let Self { chain, sampler, .. } = self;
        let uv = Vec2::new(sampler.wrap[0].fold(uv.x), sampler.wrap[1].fold(uv.y));
        let minified = lod.unwrap_or(Int::splat(0)).greater(0);
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Nearest) => Some(minified),
            (Filter::Nearest, Filter::Linear) => Some(!minified),
            _ => None,
        };
        let (mut level, mut coarser_weight, mut has_two_levels) =
            (chain.first_level(), Int::splat(0), false);
        if let Some(lod) = lod
            && sampler.mipmaps != Mipmaps::Off
        {
            let between = chain.level_for(lod, sampler.mipmaps);
            (level, coarser_weight) = (chain.level(between >> 8), between & 0xff);
            has_two_levels = coarser_weight.greater(0).any();
        }
        let mut colour = self.filter_level(uv, level, nearest);
        if has_two_levels {
            // Past the last level there is no weight, and a fetch stays inside the texels.
            colour = lerp(colour, self.filter_level(uv, level.next(), nearest), coarser_weight);
        }
        unpack(colour)
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(
        self,
        uv: Vec2<L>,
        MipLevel { start, width, height }: MipLevel<L>,
        nearest: Option<Mask<L>>,
    ) -> Spread<L> {
        let Self { texels, sampler, .. } = self;
        if (sampler.magnify, sampler.minify) == (Filter::Nearest, Filter::Nearest) {
            let index = compound!(L, {
                let x = (position(uv.x, width) >> 8).min(width - 1);
                let y = (position(uv.y, height) >> 8).min(height - 1);
                start + y * width + x
            });
            return texels.fetch(index).spread_bytes();
        }
        let (x, y) = (from_centre(uv.x, width, nearest), from_centre(uv.y, height, nearest));
        let (left, top) = (x >> 8, y >> 8);
        let at_edge = compound!(L, (left | top | (width - 2 - left) | (height - 2 - top)).less(0));
        let ([a, b], [c, d]) = if const { L::WIDTH > 1 } && texels.has_pairs() && !at_edge.any() {
            let upper = start + top * width + left;
            (texels.fetch_pair(upper), texels.fetch_pair(upper + width))
        } else {
            let [left, right] = sampler.wrap[0].neighbours(left, width);
            let [top, bottom] = sampler.wrap[1].neighbours(top, height);
            let (upper, lower) = (start + top * width, start + bottom * width);
            (
                [texels.fetch(upper + left), texels.fetch(upper + right)],
                [texels.fetch(lower + left), texels.fetch(lower + right)],
            )
        };
        let (weight_x, weight_y) = (x & 0xff, y & 0xff);
        let upper = lerp(a.spread_bytes(), b.spread_bytes(), weight_x);
        let lower = lerp(c.spread_bytes(), d.spread_bytes(), weight_x);
        lerp(upper, lower, weight_y)
    }
}
