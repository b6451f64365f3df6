//! Finding texels and weighing them.
//!
//! Colours here are two words, as [`Int::spread_bytes`] makes them, so that one multiplication
//! weighs two channels. Positions, weights and levels are in 256ths.

use core::borrow::Borrow;

use super::{Filter, Mipmaps, Sampler, TexelFormat, Texture, Wrap};
use crate::format::Unit;
use crate::lanes::{Int, Lanes, Mask, Runs};
use crate::math::Vec2;

type Spread<L> = [Int<L>; 2];

#[inline(always)]
fn lerp<L: Lanes>(from: Spread<L>, to: Spread<L>, weight: Int<L>) -> Spread<L> {
    [from[0].lerp_bytes(to[0], weight), from[1].lerp_bytes(to[1], weight)]
}

/// Each lane's mipmap level.
#[derive(Clone, Copy)]
struct Level<L: Lanes> {
    start: Int<L>,
    width: Int<L>,
    height: Int<L>,
}

/// The two texels on either side of a position along one axis, and the weight of the second.
struct Neighbours<L: Lanes> {
    first: Int<L>,
    second: Int<L>,
    weight: Int<L>,
}

impl Wrap {
    /// Brings a coordinate into 0..=1. NaN gives 0.
    #[inline(always)]
    fn fold<L: Lanes>(self, coordinate: L) -> L {
        match self {
            Self::Repeat if L::FIXED => coordinate.fract(),
            Self::Repeat => coordinate.fract().max(L::zero()),
            Self::Mirror => (L::one() - ((coordinate * 0.5).fract() * 2.0 - 1.0).abs()).saturate(),
            Self::ClampToEdge => coordinate.saturate(),
        }
    }

    /// Lanes in `nearest` get all their weight on the texel that holds the position.
    #[inline(always)]
    fn neighbours<L: Lanes>(
        self,
        folded: L,
        size: Int<L>,
        nearest: Option<Mask<L>>,
    ) -> Neighbours<L> {
        let (position, last) = (position(folded, size), size - 1);
        let from_centre = match nearest {
            Some(nearest) => nearest.select_int((position & !0xff).min(last << 8), position - 128),
            None => position - 128,
        };
        let (first, weight) = (from_centre >> 8, from_centre & 0xff);
        let second = first + 1;
        if self == Self::Repeat {
            let second = second.equals(size).select_int(0, second);
            Neighbours { first: first.unsigned_min(last), second, weight }
        } else {
            Neighbours { first: first.max(0), second: second.min(last), weight }
        }
    }
}

#[inline(always)]
fn position<L: Lanes>(folded: L, size: Int<L>) -> Int<L> {
    if L::FIXED {
        (folded.to_bits() * size) >> 8
    } else {
        Int::truncate(folded * L::from_int(size << 8))
    }
}

impl<F: TexelFormat, S: Borrow<Sampler>> Texture<'_, F, S> {
    #[inline(always)]
    pub(super) fn filter<L: Lanes>(&self, uv: Vec2<L>, level: Int<L>) -> Spread<L> {
        let sampler = self.sampler.borrow();
        let uv = Vec2::new(sampler.wrap[0].fold(uv.x), sampler.wrap[1].fold(uv.y));
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Nearest) => Some(level.greater(0)),
            (Filter::Nearest, Filter::Linear) => Some(level.less(1)),
            _ => None,
        };
        let level = level.max(0).min((self.last_level << 8) as i32);
        let (finer, weight) = match sampler.mipmaps {
            Mipmaps::Off => (Int::splat(0), Int::splat(0)),
            Mipmaps::Nearest => ((level + 127) >> 8, Int::splat(0)),
            Mipmaps::Linear => (level >> 8, level & 0xff),
        };
        let colour = self.filter_level(uv, self.level(finer), nearest);
        if !weight.greater(0).any() {
            return colour;
        }
        let coarser = (finer + 1).min(self.last_level as i32);
        lerp(colour, self.filter_level(uv, self.level(coarser), nearest), weight)
    }

    #[inline(always)]
    fn level<L: Lanes>(&self, level: Int<L>) -> Level<L> {
        let (width, height) = (Int::splat(self.width as i32), Int::splat(self.height as i32));
        if self.sampler.borrow().mipmaps == Mipmaps::Off {
            return Level { start: Int::splat(0), width, height };
        }
        Level {
            start: level.look_up(&self.level_starts),
            width: width.unsigned_shr_each(level).max(1),
            height: height.unsigned_shr_each(level).max(1),
        }
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(
        &self,
        uv: Vec2<L>,
        Level { start, width, height }: Level<L>,
        nearest: Option<Mask<L>>,
    ) -> Spread<L> {
        let sampler = self.sampler.borrow();
        if (sampler.magnify, sampler.minify) == (Filter::Nearest, Filter::Nearest) {
            let x = (position(uv.x, width) >> 8).min(width - 1);
            let y = (position(uv.y, height) >> 8).min(height - 1);
            return self.texel(start + y * width + x);
        }
        let x = sampler.wrap[0].neighbours(uv.x, width, nearest);
        let y = sampler.wrap[1].neighbours(uv.y, height, nearest);
        let (upper, lower) = (start + y.first * width, start + y.second * width);
        let side_by_side = L::WIDTH > 1 && F::Texel::IS_WORD && x.second.equals(x.first + 1).all();
        let ([a, b], [c, d]) = if side_by_side {
            (
                Runs::new(self.texels, upper + x.first, 2).pair(),
                Runs::new(self.texels, lower + x.first, 2).pair(),
            )
        } else {
            (
                [self.word(upper + x.first), self.word(upper + x.second)],
                [self.word(lower + x.first), self.word(lower + x.second)],
            )
        };
        let upper = lerp(self.spread(a), self.spread(b), x.weight);
        let lower = lerp(self.spread(c), self.spread(d), x.weight);
        lerp(upper, lower, y.weight)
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
