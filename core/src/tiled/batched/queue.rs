//! Fragments on their way to the fragment shader, and its results.

use crate::lanes::{Int, Lanes, MAX_WIDTH};
use crate::limits::SAMPLES;
use crate::math::{Block, Rgba};

const CAPACITY: usize = 256;
const MAX_COLOURS: usize = 4;

type Column = [u32; CAPACITY];

/// A column of words for each property of a fragment.
#[repr(C, align(64))]
pub struct Queue {
    /// The triangle.
    pub(crate) ids: Column,
    /// The pixel of the frame, as `x | y << 16`. Every lane names a pixel in which its triangle
    /// covers a sample.
    pub(crate) pixels: Column,
    /// A bit for each sample that the fragment is for. None if the lane is idle, or discards.
    pub(crate) live: Column,
    /// The bits of each sample's depth, where the test comes after the shader. A shader's own depth
    /// replaces the first.
    pub(crate) depths: [Column; SAMPLES as usize],
    /// In the first lane of each vector, for the same case: whether its triangle faces the viewer.
    pub(super) is_front: [bool; CAPACITY],
    /// In the first lane of each vector: its block of the target.
    blocks: [Block; CAPACITY],
    colours: [[Column; 4]; MAX_COLOURS],
    pub(crate) len: usize,
}

#[inline(always)]
pub(crate) fn unpack_pixels<L: Lanes>(packed: Int<L>) -> [Int<L>; 2] {
    [packed & 0xffff, packed >> 16]
}

impl Queue {
    pub(crate) const EMPTY: Self = Self {
        ids: [0; _],
        pixels: [0; _],
        live: [0; _],
        depths: [[0; _]; _],
        is_front: [false; _],
        blocks: [Block { x: 0, y: 0 }; _],
        colours: [[[0; _]; _]; _],
        len: 0,
    };

    /// Whether another vector of the widest lanes might not fit.
    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.len > CAPACITY - MAX_WIDTH
    }

    /// Adds a vector of fragments. The length must be a multiple of its width.
    #[inline(always)]
    pub(crate) fn push<L: Lanes>(&mut self, ids: Int<L>, pixels: Int<L>) {
        ids.store_wrapping(&mut self.ids, self.len);
        pixels.store_wrapping(&mut self.pixels, self.len);
        self.len += L::WIDTH;
    }

    /// Adds up to a vector of fragments, each an id and a pixel.
    #[inline(always)]
    pub(crate) fn extend(&mut self, fragments: impl Iterator<Item = (u32, u32)>) {
        let mut len = self.len;
        for fragment in fragments {
            (self.ids[len % CAPACITY], self.pixels[len % CAPACITY]) = fragment;
            len += 1;
        }
        self.len = len;
    }

    /// The same for fragments that also have their [`live`](Self::live) samples.
    #[inline(always)]
    pub(crate) fn extend_with_samples(&mut self, fragments: impl Iterator<Item = (u32, u32, u32)>) {
        let mut len = self.len;
        for fragment in fragments {
            let at = len % CAPACITY;
            (self.ids[at], self.pixels[at], self.live[at]) = fragment;
            len += 1;
        }
        self.len = len;
    }

    #[inline(always)]
    pub(crate) fn block(&self, at: usize) -> Block {
        self.blocks[at % CAPACITY]
    }

    #[inline(always)]
    pub(crate) fn set_block(&mut self, at: usize, block: Block) {
        self.blocks[at % CAPACITY] = block;
    }

    /// Repeats the last fragment up to a whole vector of the widest lanes, and keeps the length.
    #[inline(always)]
    pub(crate) fn pad(&mut self) {
        let last = self.len.wrapping_sub(1) % CAPACITY;
        for at in self.len..self.len.next_multiple_of(MAX_WIDTH) {
            self.ids[at % CAPACITY] = self.ids[last];
            self.pixels[at % CAPACITY] = self.pixels[last];
            self.live[at % CAPACITY] = 0;
        }
    }

    /// Where each vector starts.
    #[inline(always)]
    pub(crate) fn vectors<L: Lanes>(&self) -> impl Iterator<Item = usize> + use<L> {
        (0..self.len.min(CAPACITY).div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH)
    }

    #[inline(always)]
    pub(crate) fn colour<L: Lanes>(&self, index: usize, at: usize) -> Rgba<L> {
        let [r, g, b, a] = &self.colours[index % MAX_COLOURS];
        Rgba::new(
            L::from_bits(Int::load_wrapping(r, at)),
            L::from_bits(Int::load_wrapping(g, at)),
            L::from_bits(Int::load_wrapping(b, at)),
            L::from_bits(Int::load_wrapping(a, at)),
        )
    }

    #[inline(always)]
    pub(super) fn set_colour<L: Lanes>(&mut self, index: usize, at: usize, colour: Rgba<L>) {
        let [r, g, b, a] = &mut self.colours[index % MAX_COLOURS];
        colour.r.to_bits().store_wrapping(r, at);
        colour.g.to_bits().store_wrapping(g, at);
        colour.b.to_bits().store_wrapping(b, at);
        colour.a.to_bits().store_wrapping(a, at);
    }
}
