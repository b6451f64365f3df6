//! The quick filters: nearest and linear in two dimensions, on bytes.
//!
//! Positions, weights and levels of detail are in 256ths.

use super::image::{MipChain, MipLevel};
use super::spread::Spread;
use super::texels::Fetch;
use super::{Filter, Mipmaps, Sampler, Wrap};
use crate::lanes::arithmetic::TexelArithmetic;
use crate::lanes::{Int, Lanes, Mask, compound};
use crate::math::{Rgba, Vec2};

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
            [first.short_max(0), second.short_min(last)]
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

/// The mip levels that a sample mixes.
pub(super) struct Levels<L: Lanes> {
    finer: MipLevel<L>,
    /// Unless it is zero in all lanes.
    coarser_weight: Option<Int<L>>,
    /// The lanes that take the nearest texel, if the others mix four.
    nearest: Option<Mask<L>>,
}

/// For each lane, 2 x 2 texels that no edge of their level parts.
#[derive(Clone, Copy)]
struct Quad<L: Lanes> {
    /// The index of the left texel in each row.
    rows: [Int<L>; 2],
    position: [Int<L>; 2],
}

/// A two-dimensional image, with a sampler that these filters can follow.
#[derive(Clone, Copy)]
pub(super) struct QuickFilter<'a, T> {
    pub texels: T,
    pub chain: &'a MipChain,
    pub sampler: &'a Sampler,
    pub is_srgb: bool,
}

impl<T: Fetch> QuickFilter<'_, T> {
    #[inline(always)]
    pub fn sample<L: Lanes>(self, uv: Vec2<L>, lod: Option<Int<L>>) -> Rgba<L> {
        self.sample_levels(uv, &self.levels(lod))
    }

    /// No `lod` stands for a magnified texture. Then the CPU can fetch texels on the strength of its
    /// branch prediction, without waiting for the level of detail to be worked out.
    #[inline(always)]
    pub fn levels<L: Lanes>(self, lod: Option<Int<L>>) -> Levels<L> {
        let Self { chain, sampler, .. } = self;
        let minified = lod.unwrap_or(Int::splat(0)).greater(0);
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Nearest) => Some(minified),
            (Filter::Nearest, Filter::Linear) => Some(!minified),
            _ => None,
        };
        let mut levels = Levels { finer: chain.first_level(), coarser_weight: None, nearest };
        if let Some(lod) = lod
            && sampler.mipmaps != Mipmaps::Off
        {
            let between = chain.level_for(lod, sampler.mipmaps);
            levels.finer = chain.level(between >> 8);
            if (between & 0xff).greater(0).any() {
                levels.coarser_weight = Some(between & 0xff);
            }
        }
        levels
    }

    #[inline(always)]
    pub fn sample_levels<L: Lanes>(self, uv: Vec2<L>, levels: &Levels<L>) -> Rgba<L> {
        let &Levels { finer, coarser_weight, nearest } = levels;
        let uv = Vec2::new(self.sampler.wrap[0].fold(uv.x), self.sampler.wrap[1].fold(uv.y));
        // Finding texels is a long chain. Begun together, those of the two levels overlap.
        let quad = self.quad(uv, finer, nearest);
        let coarser_quad =
            if coarser_weight.is_some() { self.quad(uv, finer.next(), nearest) } else { None };
        let mut colour = self.filter_level(uv, finer, nearest, quad);
        if let Some(weight) = coarser_weight {
            // Past the last level there is no weight, and a fetch stays inside the texels.
            colour =
                colour.lerp(self.filter_level(uv, finer.next(), nearest, coarser_quad), weight);
        }
        colour.to_rgba()
    }

    #[inline(always)]
    fn is_nearest(self) -> bool {
        (self.sampler.magnify, self.sampler.minify) == (Filter::Nearest, Filter::Nearest)
    }

    /// The texels to mix, if they can be fetched in pairs.
    #[inline(always)]
    fn quad<L: Lanes>(
        self,
        uv: Vec2<L>,
        MipLevel { start, width, height }: MipLevel<L>,
        nearest: Option<Mask<L>>,
    ) -> Option<Quad<L>> {
        if const { L::WIDTH == 1 } || !self.texels.has_pairs() || self.is_nearest() {
            return None;
        }
        let (x, y) = (from_centre(uv.x, width, nearest), from_centre(uv.y, height, nearest));
        let at_edge =
            compound!(L, (x | y | ((width << 8) - 257 - x) | ((height << 8) - 257 - y)).less(0));
        let upper = compound!(L, start + (y >> 8).short_mul(width) + (x >> 8));
        if at_edge.any() {
            None
        } else {
            Some(Quad { rows: [upper, upper + width], position: [x, y] })
        }
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(
        self,
        uv: Vec2<L>,
        MipLevel { start, width, height }: MipLevel<L>,
        nearest: Option<Mask<L>>,
        quad: Option<Quad<L>>,
    ) -> Spread<L> {
        let Self { texels, sampler, is_srgb, .. } = self;
        let ([a, b], [c, d], [x, y]) = if let Some(Quad { rows: [upper, lower], position }) = quad {
            (texels.fetch_pair(upper), texels.fetch_pair(lower), position)
        } else if self.is_nearest() {
            let index = compound!(L, {
                let x = (position(uv.x, width) >> 8).short_min(width - 1);
                let y = (position(uv.y, height) >> 8).short_min(height - 1);
                start + y.short_mul(width) + x
            });
            return Spread::new(texels.fetch(index), is_srgb);
        } else {
            let (x, y) = (from_centre(uv.x, width, nearest), from_centre(uv.y, height, nearest));
            let [left, right] = sampler.wrap[0].neighbours(x >> 8, width);
            let [top, bottom] = sampler.wrap[1].neighbours(y >> 8, height);
            let (upper, lower) = (start + top.short_mul(width), start + bottom.short_mul(width));
            (
                [texels.fetch(upper + left), texels.fetch(upper + right)],
                [texels.fetch(lower + left), texels.fetch(lower + right)],
                [x, y],
            )
        };
        // Asking once keeps each way free of branches.
        if is_srgb { mix([a, b, c, d], [x, y], true) } else { mix([a, b, c, d], [x, y], false) }
    }
}

/// Takes 2 x 2 texels row by row, and a position past the first one's centre.
#[inline(always)]
fn mix<L: Lanes>([a, b, c, d]: [Int<L>; 4], [x, y]: [Int<L>; 2], is_srgb: bool) -> Spread<L> {
    let upper = Spread::new(a, is_srgb).lerp(Spread::new(b, is_srgb), x & 0xff);
    let lower = Spread::new(c, is_srgb).lerp(Spread::new(d, is_srgb), x & 0xff);
    upper.lerp(lower, y & 0xff)
}
