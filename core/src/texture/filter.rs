//! The quick filters: nearest and linear in two dimensions, on bytes.
//!
//! Colours here are two words, as [`Int::spread_bytes`] makes them, so that one multiplication
//! weighs two channels. Positions, weights and levels are in 256ths.

use super::image::{Image, Level};
use super::{Filter, Mipmaps, Sampler, TexelFormat, Wrap};
use crate::format::Unit;
use crate::lanes::arithmetic::TexelArithmetic;
use crate::lanes::{Int, Lanes, Mask, Runs};
use crate::math::{Rgba, Vec2};

type Spread<L> = [Int<L>; 2];

#[inline(always)]
fn lerp<L: Lanes>(from: Spread<L>, to: Spread<L>, weight: Int<L>) -> Spread<L> {
    [from[0].lerp_bytes(to[0], weight), from[1].lerp_bytes(to[1], weight)]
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
    L::Arithmetic::texel_position(folded, size)
}

/// Takes red and blue, and green and alpha.
#[inline(always)]
pub(super) fn unpack<L: Lanes>([red_blue, green_alpha]: Spread<L>) -> Rgba<L> {
    Rgba::new(
        L::from_unorm(red_blue & 0xff, 255),
        L::from_unorm(green_alpha & 0xff, 255),
        L::from_unorm(red_blue.unsigned_shr(16), 255),
        L::from_unorm(green_alpha.unsigned_shr(16), 255),
    )
}

impl<F: TexelFormat> Image<'_, F> {
    /// No level stands for a magnified texture. Then the CPU can fetch texels on the strength of its
    /// branch prediction, without waiting for the level to be worked out.
    #[inline(always)]
    pub(super) fn filter<L: Lanes>(
        &self,
        sampler: &Sampler,
        uv: Vec2<L>,
        level: Option<Int<L>>,
    ) -> Spread<L> {
        let uv = Vec2::new(sampler.wrap[0].fold(uv.x), sampler.wrap[1].fold(uv.y));
        let minified = level.unwrap_or(Int::splat(0)).greater(0);
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Nearest) => Some(minified),
            (Filter::Nearest, Filter::Linear) => Some(!minified),
            _ => None,
        };
        let Some(level) = level.filter(|_| sampler.mipmaps != Mipmaps::Off) else {
            return self.filter_level(sampler, uv, self.first_level(), nearest);
        };
        let level = self.limit_level(level, sampler.mipmaps);
        let (finer, weight) = (self.level(level >> 8), level & 0xff);
        let colour = self.filter_level(sampler, uv, finer, nearest);
        if !weight.greater(0).any() {
            return colour;
        }
        // Past the last level there is no weight, and a gather stays inside the texels.
        let coarser = Level {
            start: finer.start + finer.width * finer.height,
            width: (finer.width >> 1).max(1),
            height: (finer.height >> 1).max(1),
        };
        lerp(colour, self.filter_level(sampler, uv, coarser, nearest), weight)
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(
        &self,
        sampler: &Sampler,
        uv: Vec2<L>,
        Level { start, width, height }: Level<L>,
        nearest: Option<Mask<L>>,
    ) -> Spread<L> {
        if (sampler.magnify, sampler.minify) == (Filter::Nearest, Filter::Nearest) {
            let x = (position(uv.x, width) >> 8).min(width - 1);
            let y = (position(uv.y, height) >> 8).min(height - 1);
            return self.texel(start + y * width + x);
        }
        let (x, y) = (from_centre(uv.x, width, nearest), from_centre(uv.y, height, nearest));
        let (left, top) = (x >> 8, y >> 8);
        let at_edge = (left | top | (width - 2 - left) | (height - 2 - top)).less(0);
        let ([a, b], [c, d]) = if L::WIDTH > 1 && F::Texel::IS_WORD && !at_edge.any() {
            let upper = start + top * width + left;
            (
                Runs::new(self.texels, upper, 2).pair(),
                Runs::new(self.texels, upper + width, 2).pair(),
            )
        } else {
            let [left, right] = sampler.wrap[0].neighbours(left, width);
            let [top, bottom] = sampler.wrap[1].neighbours(top, height);
            let (upper, lower) = (start + top * width, start + bottom * width);
            (
                [self.word(upper + left), self.word(upper + right)],
                [self.word(lower + left), self.word(lower + right)],
            )
        };
        let upper = lerp(self.spread(a), self.spread(b), x & 0xff);
        let lower = lerp(self.spread(c), self.spread(d), x & 0xff);
        lerp(upper, lower, y & 0xff)
    }

    #[inline(always)]
    fn texel<L: Lanes>(&self, index: Int<L>) -> Spread<L> {
        self.spread(self.word(index))
    }

    #[inline(always)]
    fn word<L: Lanes>(&self, index: Int<L>) -> Int<L> {
        index.gather(self.texels, Unit::word)
    }

    #[inline(always)]
    fn spread<L: Lanes>(&self, word: Int<L>) -> Spread<L> {
        self.format.to_rgba8(word).spread_bytes()
    }
}
