//! A projected and lit vertex, as words that can lie in the caller's cache.

use crate::geometry::ScreenVertex;
use crate::lanes::{Fixed, Int};

/// A channel of light at full strength.
pub(crate) const FULL_LIGHT: u32 = (1 << 10) - 1;

pub(crate) type VertexWords = [u32; 7];

#[derive(Clone, Copy)]
pub(crate) struct LitVertex<'a>(pub &'a VertexWords);

impl LitVertex<'_> {
    #[inline(always)]
    pub fn set_screen([screen @ .., _, _, _]: &mut VertexWords, value: ScreenVertex<Fixed>) {
        *screen = value.to_words().map(|word| word.lane(0) as u32);
    }

    #[inline(always)]
    pub fn set_uv([.., u, v, _]: &mut VertexWords, uv: [i32; 2]) {
        (*u, *v) = (uv[0] as u32, uv[1] as u32);
    }

    /// Takes each channel up to [`FULL_LIGHT`].
    #[inline(always)]
    pub fn set_light([.., light]: &mut VertexWords, [red, green, blue]: [u32; 3]) {
        *light = red << 20 | green << 10 | blue;
    }

    /// Its texture coordinate and its light.
    #[inline(always)]
    pub fn attributes(self) -> [i32; 5] {
        let ([u, v], [red, green, blue]) = (self.uv(), self.light());
        [u, v, red, green, blue]
    }

    /// This says whether it needs clipping. If so, it has no place, depth or `w`.
    #[inline(always)]
    pub fn screen(self) -> ScreenVertex<Fixed> {
        let [x, y, depth, w, ..] = *self.0;
        ScreenVertex::from_words([x, y, depth, w].map(|word| Int::splat(word as i32)))
    }

    /// In sub-pixels.
    #[inline(always)]
    pub(super) fn place(self) -> [i32; 2] {
        [self.0[0] as i32, self.0[1] as i32]
    }

    /// In Q30.
    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        self.0[2] as i32
    }

    /// Clip `w` in Q16, which is positive.
    #[inline(always)]
    pub(super) fn w(self) -> i32 {
        self.0[3] as i32
    }

    /// In Q16.
    #[inline(always)]
    pub(super) fn uv(self) -> [i32; 2] {
        [self.0[4] as i32, self.0[5] as i32]
    }

    /// Red, green and blue in Q10.
    #[inline(always)]
    pub(super) fn light(self) -> [i32; 3] {
        [self.0[6] >> 20, self.0[6] >> 10 & FULL_LIGHT, self.0[6] & FULL_LIGHT]
            .map(|own| own as i32)
    }
}

/// From the first of three points to each of the others.
#[inline(always)]
pub(super) fn sides([a, b, c]: [[i32; 2]; 3]) -> [[i32; 2]; 2] {
    let from_first = |[x, y]: [i32; 2]| [x.wrapping_sub(a[0]), y.wrapping_sub(a[1])];
    [from_first(b), from_first(c)]
}

/// The same for each corner. Unlike `array::map`, it is sure to be inlined.
#[inline(always)]
pub(super) fn each<'a, T>(
    [a, b, c]: [LitVertex<'a>; 3],
    read: impl Fn(LitVertex<'a>) -> T,
) -> [T; 3] {
    [read(a), read(b), read(c)]
}
