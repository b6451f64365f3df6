//! Texels that are floats. They are filtered as they are, with no limit to their range.

use super::TexelFormat;
use super::texel::Sealed;
use crate::format::{ColourFormat, Format, R32F, Rgba8, Rgba16F, Rgba32F, Unit};
use crate::lanes::{Fixed, Int, Lanes, MAX_WIDTH};
use crate::math::Rgba;

/// The texels of any float format.
#[derive(Clone, Copy)]
pub enum FloatTexels<'a> {
    R32F(&'a [f32]),
    Rgba16F(&'a [[u16; 4]]),
    Rgba32F(&'a [[f32; 4]]),
}

impl FloatTexels<'_> {
    /// Each lane's texel. An index out of range reads something harmless.
    #[inline(always)]
    pub(super) fn colour<L: Lanes>(self, index: Int<L>) -> Rgba<L> {
        match self {
            Self::R32F(texels) => R32F.unpack(index.gather(texels, f32::to_bits)),
            Self::Rgba16F(texels) => Rgba16F.unpack_words(gather_words(texels, index)),
            Self::Rgba32F(texels) => Rgba32F.unpack_words(gather_words(texels, index)),
        }
    }
}

#[inline(always)]
fn gather_words<L: Lanes>(texels: &[impl Unit], index: Int<L>) -> [Int<L>; 4] {
    let (indices, mut words) = (index.to_words(), [[0; 4]; MAX_WIDTH]);
    for lane in 0..L::WIDTH {
        words[lane] = texels.get(indices[lane] as usize).map_or([0; 4], |texel| texel.words());
    }
    Int::load_interleaved(words.as_flattened(), 0, 4)
}

/// One texel's colour.
#[inline(always)]
pub(super) fn colour_of<L: Lanes, F: ColourFormat>(format: F, texel: impl Unit) -> Rgba<L> {
    format.unpack_words(texel.words().map(|word| Int::splat(word as i32)))
}

macro_rules! float_formats {
    ($($name:ident: $has_alpha:literal),*) => {$(
        impl Sealed for $name {}

        impl TexelFormat for $name {
            type Texel = <Self as Format>::Unit;
            const FLOATS: bool = true;
            const HAS_ALPHA: bool = $has_alpha;

            #[inline(always)]
            fn as_floats(texels: &[Self::Texel]) -> Option<FloatTexels<'_>> {
                Some(FloatTexels::$name(texels))
            }

            /// Only baked models read this, and they work in bytes.
            #[inline(always)]
            fn word(texel: Self::Texel) -> u32 {
                Rgba8.pack(colour_of::<Fixed, _>(Self, texel), None).lane(0) as u32
            }

            #[inline(always)]
            fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
                word
            }
        }
    )*};
}
float_formats!(R32F: false, Rgba16F: true, Rgba32F: true);
