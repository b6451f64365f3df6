//! Colours as the quick filters mix them: two channels to a word, so that one product weighs both.

use crate::lanes::{Halves, Int, Lanes, compound};
use crate::math::Rgba;

/// White in linear light. Nine steps of it then make one of sRGB where that curve is straight, and
/// the difference of any two colours fits in a half.
const WHITE: i32 = 29651;

/// Red and blue, and green and alpha. Each is a byte, or linear light up to [`WHITE`].
#[derive(Clone, Copy)]
pub(super) struct Spread<L: Lanes> {
    words: [Int<L>; 2],
    is_light: bool,
}

impl<L: Lanes> Spread<L> {
    /// Takes the word of an [`Rgba8`](crate::format::Rgba8).
    #[inline(always)]
    pub fn new(texel: Int<L>, is_srgb: bool) -> Self {
        let mut words = texel.spread_bytes();
        if is_srgb {
            words = [to_light(words[0], false), to_light(words[1], true)];
        }
        Self { words, is_light: is_srgb }
    }

    /// Goes `weight / 256` of the way to another.
    #[inline(always)]
    pub fn lerp(self, other: Self, weight: Int<L>) -> Self {
        let ([a, b], [c, d]) = (self.words, other.words);
        let words = if self.is_light {
            compound!(L, {
                let [a, b, c, d] = [Halves(a), Halves(b), Halves(c), Halves(d)];
                let weight = Halves(weight << 7 | weight << 23);
                [(a + (c - a) * weight).0, (b + (d - b) * weight).0]
            })
        } else {
            compound!(L, [a.lerp_bytes(c, weight), b.lerp_bytes(d, weight)])
        };
        Self { words, ..self }
    }

    #[inline(always)]
    pub fn to_rgba(self) -> Rgba<L> {
        // Fixed point rounds white up.
        if self.is_light { self.over(WHITE).min(Rgba::all(L::one())) } else { self.over(255) }
    }

    #[inline(always)]
    fn over(self, max: i32) -> Rgba<L> {
        let [red_blue, green_alpha] = self.words;
        compound!(
            L,
            Rgba::new(
                L::from_unorm(red_blue & 0xffff, max),
                L::from_unorm(green_alpha & 0xffff, max),
                L::from_unorm(red_blue.unsigned_shr(16), max),
                L::from_unorm(green_alpha.unsigned_shr(16), max),
            )
        )
    }
}

/// Decodes two bytes of sRGB to within a tenth of its step, with no table to gather from. The curve
/// is its straight part, plus a polynomial in how far a byte is past the end of that.
#[inline(always)]
fn to_light<L: Lanes>(bytes: Int<L>, has_alpha: bool) -> Int<L> {
    const SERIES: [i16; 3] = [18625, 15177, -3441];
    // Alpha is straight all the way.
    let (slope, end) = if has_alpha { (29767, i16::MAX) } else { (9 << 8, 1340) };
    compound!(L, {
        let encoded = Halves(bytes << 7);
        let past = encoded.excess_over(Halves::splat([1340, end]));
        let [a, b, c] = SERIES;
        let series =
            (past * Halves::splat([c; 2]) + Halves::splat([b; 2])) * past + Halves::splat([a; 2]);
        (encoded * Halves::splat([9 << 8, slope]) + series * past * past).0
    })
}
