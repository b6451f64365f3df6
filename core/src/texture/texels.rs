//! Fetching texels, of a format that is known either when compiling or only at run time.

use super::TexelFormat;
use crate::format::{Rgba8, Unit};
use crate::lanes::{Int, Lanes, Runs};

/// Gives each lane's texel as the word that [`Rgba8`] has for its colour. An index out of range
/// reads the last texel.
pub(super) trait Fetch: Copy {
    /// Whether [`fetch_pair`](Self::fetch_pair) is quicker than two fetches.
    fn has_pairs(self) -> bool;

    /// The number of texels, where the format [has pairs](Self::has_pairs).
    fn count(self) -> i32;
    fn fetch<L: Lanes>(self, index: Int<L>) -> Int<L>;
    /// A texel and the one after it, where the format [has pairs](Self::has_pairs).
    fn fetch_pair<L: Lanes>(self, index: Int<L>) -> [Int<L>; 2];
}

/// The texels of all of a texture's mip levels.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a, F: TexelFormat> {
    pub format: F,
    pub slice: &'a [F::Texel],
}

impl<F: TexelFormat> Fetch for Texels<'_, F> {
    #[inline(always)]
    fn has_pairs(self) -> bool {
        F::Texel::IS_WORD && !F::FLOATS
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.slice.len().min(i32::MAX as usize) as i32
    }

    #[inline(always)]
    fn fetch<L: Lanes>(self, index: Int<L>) -> Int<L> {
        self.format.to_rgba8(index.gather(self.slice, F::word))
    }

    #[inline(always)]
    fn fetch_pair<L: Lanes>(self, index: Int<L>) -> [Int<L>; 2] {
        let [first, second] = Runs::new(self.slice, index, 2).pair();
        [self.format.to_rgba8(first), self.format.to_rgba8(second)]
    }
}

impl<F: TexelFormat> Texels<'_, F> {
    #[inline(always)]
    pub fn erase(&self) -> AnyTexels<'_> {
        match F::as_rgba8(self.slice) {
            Some(slice) => AnyTexels::Rgba8(Texels { format: Rgba8, slice }),
            None => AnyTexels::Other(self),
        }
    }
}

/// Texels of any format, so that the general filters are compiled once.
#[derive(Clone, Copy)]
pub(super) enum AnyTexels<'a> {
    Rgba8(Texels<'a, Rgba8>),
    /// Behind a `dyn`, so that a program holds code only for the formats that it has.
    Other(&'a dyn FetchEach),
}

pub(super) trait FetchEach {
    /// Replaces each index by its texel.
    fn fetch_each(&self, indices: &mut [u32]);
}

impl<F: TexelFormat> FetchEach for Texels<'_, F> {
    fn fetch_each(&self, indices: &mut [u32]) {
        for index in indices {
            *index = self.fetch(Int::<f32>::splat(*index as i32)).lane(0) as u32;
        }
    }
}

impl Fetch for AnyTexels<'_> {
    #[inline(always)]
    fn has_pairs(self) -> bool {
        matches!(self, Self::Rgba8(texels) if texels.has_pairs())
    }

    #[inline(always)]
    fn count(self) -> i32 {
        if let Self::Rgba8(texels) = self { texels.count() } else { 0 }
    }

    #[inline(always)]
    fn fetch<L: Lanes>(self, index: Int<L>) -> Int<L> {
        match self {
            Self::Rgba8(texels) => texels.fetch(index),
            Self::Other(texels) => {
                let mut words = index.to_words();
                texels.fetch_each(&mut words[..L::WIDTH]);
                Int::load_from(&words, 0)
            }
        }
    }

    #[inline(always)]
    fn fetch_pair<L: Lanes>(self, index: Int<L>) -> [Int<L>; 2] {
        match self {
            Self::Rgba8(texels) => texels.fetch_pair(index),
            Self::Other(_) => [Int::splat(0); 2],
        }
    }
}
