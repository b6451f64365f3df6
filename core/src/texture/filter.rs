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

/// For each lane, 2 x 2 texels.
#[derive(Clone, Copy)]
struct Quad<L: Lanes> {
    /// The index of the left texel in each row.
    rows: [Int<L>; 2],
    /// How far the right one is from it, unless that is one in all lanes.
    to_right: Option<Int<L>>,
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
        // Past the last level there is no weight, and a fetch stays inside the texels.
        let coarser = finer.next();
        if self.is_nearest() {
            let mut colour = self.nearest_texel(uv, finer);
            if let Some(weight) = coarser_weight {
                colour = colour.lerp(self.nearest_texel(uv, coarser), weight);
            }
            return colour.to_rgba();
        }
        // Finding texels is a long chain. Begun together, those of the two levels overlap.
        let quad = self.quad(uv, finer, nearest);
        #[expect(clippy::manual_map, reason = "a closure might not be inlined")]
        let coarser = match coarser_weight {
            Some(weight) => Some((self.quad(uv, coarser, nearest), weight)),
            None => None,
        };
        let mut colour = self.filter(quad);
        if let Some((quad, weight)) = coarser {
            colour = colour.lerp(self.filter(quad), weight);
        }
        colour.to_rgba()
    }

    #[inline(always)]
    fn is_nearest(self) -> bool {
        (self.sampler.magnify, self.sampler.minify) == (Filter::Nearest, Filter::Nearest)
    }

    #[inline(always)]
    fn nearest_texel<L: Lanes>(
        self,
        uv: Vec2<L>,
        MipLevel { start, width, height }: MipLevel<L>,
    ) -> Spread<L> {
        let index = compound!(L, {
            let x = (position(uv.x, width) >> 8).short_min(width - 1);
            let y = (position(uv.y, height) >> 8).short_min(height - 1);
            start + y.short_mul(width) + x
        });
        Spread::new(self.texels.fetch(index), self.is_srgb)
    }

    #[inline(always)]
    fn quad<L: Lanes>(
        self,
        uv: Vec2<L>,
        MipLevel { start, width, height }: MipLevel<L>,
        nearest: Option<Mask<L>>,
    ) -> Quad<L> {
        let position @ [x, y] =
            [from_centre(uv.x, width, nearest), from_centre(uv.y, height, nearest)];
        let at_edge =
            compound!(L, (x | y | ((width << 8) - 257 - x) | ((height << 8) - 257 - y)).less(0));
        if const { L::WIDTH > 1 } && !at_edge.any() {
            let upper = compound!(L, start + (y >> 8).short_mul(width) + (x >> 8));
            return Quad { rows: [upper, upper + width], to_right: None, position };
        }
        let [left, right] = self.sampler.wrap[0].neighbours(x >> 8, width);
        let [top, bottom] = self.sampler.wrap[1].neighbours(y >> 8, height);
        let rows = compound!(
            L,
            [start + left + top.short_mul(width), start + left + bottom.short_mul(width)]
        );
        Quad { rows, to_right: Some(right - left), position }
    }

    #[inline(always)]
    fn filter<L: Lanes>(
        self,
        Quad { rows: [upper, lower], to_right, position }: Quad<L>,
    ) -> Spread<L> {
        let texels = self.texels;
        let four = if const { L::WIDTH > 1 } && texels.has_pairs() {
            let mut pairs = [texels.fetch_pair(upper), texels.fetch_pair(lower)];
            if let Some(to_right) = to_right {
                pairs = [
                    self.mended(pairs[0], upper, to_right),
                    self.mended(pairs[1], lower, to_right),
                ];
            }
            [pairs[0][0], pairs[0][1], pairs[1][0], pairs[1][1]]
        } else {
            let to_right = to_right.unwrap_or(Int::splat(1));
            let [a, b] = [texels.fetch(upper), texels.fetch(upper + to_right)];
            [a, b, texels.fetch(lower), texels.fetch(lower + to_right)]
        };
        // Asking once keeps each way free of branches.
        if self.is_srgb { mix(four, position, true) } else { mix(four, position, false) }
    }

    /// Corrects a pair in the lanes where an edge of the level parts it.
    #[inline(always)]
    fn mended<L: Lanes>(
        self,
        [first, second]: [Int<L>; 2],
        index: Int<L>,
        to_right: Int<L>,
    ) -> [Int<L>; 2] {
        // No pair starts at the last texel of all, so that comes second.
        let left = index.less(self.texels.count() - 1).select_int(first, second);
        if to_right.less(0).any() || self.texels.count() == 1 {
            let right = self.texels.fetch(index + to_right);
            [to_right.equals(0).select_int(right, left), right]
        } else {
            [left, to_right.equals(0).select_int(left, second)]
        }
    }
}

/// Takes 2 x 2 texels row by row, and a position past the first one's centre.
#[inline(always)]
fn mix<L: Lanes>([a, b, c, d]: [Int<L>; 4], [x, y]: [Int<L>; 2], is_srgb: bool) -> Spread<L> {
    let upper = Spread::new(a, is_srgb).lerp(Spread::new(b, is_srgb), x & 0xff);
    let lower = Spread::new(c, is_srgb).lerp(Spread::new(d, is_srgb), x & 0xff);
    upper.lerp(lower, y & 0xff)
}
