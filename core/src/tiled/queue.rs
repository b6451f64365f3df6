//! Fragments on their way to the fragment shader, and its results.

use crate::invariant::below;
use crate::lanes::{Int, Lanes, MAX_WIDTH};
use crate::limits::SAMPLES;
use crate::math::{Block, Rgba};

const CAPACITY: usize = 256;
const MAX_COLOURS: usize = 4;

type Column = [u32; CAPACITY];

/// A pixel of the frame in one word.
#[inline(always)]
pub(super) fn pack_pixels<L: Lanes>([x, y]: [Int<L>; 2]) -> Int<L> {
    x | y << 16
}

#[inline(always)]
pub(super) fn unpack_pixels<L: Lanes>(packed: Int<L>) -> [Int<L>; 2] {
    [packed & 0xffff, packed >> 16]
}

/// A batch of fragments, with a column of words for each of their properties.
#[repr(C, align(64))]
pub struct Queue {
    /// The triangle.
    pub(super) ids: Column,
    /// The [packed](pack_pixels) pixel. Even in an idle lane, the triangle covers a sample of it.
    pub(super) pixels: Column,
    /// The coverage mask: a bit for each sample that the fragment is for. It is zero if the lane is
    /// idle, or has been discarded.
    pub(super) coverage: Column,
    /// The bits of each sample's depth, where the test comes after the shader. A shader's own depth
    /// replaces the first.
    pub(super) depths: [Column; SAMPLES as usize],
    /// Red, green, blue and alpha for each colour buffer.
    pub(super) colours: [[Column; 4]; MAX_COLOURS],
    /// In the first lane of each vector: its block of the target.
    blocks: [Block; CAPACITY],
    /// Likewise, where the tests come after the shader: whether its triangle faces the viewer.
    is_front: [bool; CAPACITY],
    /// Whether the fragments have a [`centroid_shift`](Self::centroid_shift).
    pub(super) has_centroids: bool,
    pub(super) len: usize,
}

impl Queue {
    pub(super) const EMPTY: Self = Self {
        ids: [0; _],
        pixels: [0; _],
        coverage: [0; _],
        depths: [[0; _]; _],
        colours: [[[0; _]; _]; _],
        blocks: [Block { x: 0, y: 0 }; _],
        is_front: [false; _],
        has_centroids: false,
        len: 0,
    };

    /// Whether another vector of the widest lanes might not fit after so many fragments.
    #[inline(always)]
    pub(super) fn is_full(len: usize) -> bool {
        len > CAPACITY - MAX_WIDTH
    }

    // Those who fill a queue count for themselves, and set its length at the end. A count in memory
    // would make each fragment wait for the one before.

    /// Puts the fragments of a block of the target at a multiple of their number.
    #[inline(always)]
    pub(super) fn put_block<L: Lanes>(
        &mut self,
        at: usize,
        block: Block,
        ids: Int<L>,
        pixels: Int<L>,
    ) {
        self.blocks[below(at, CAPACITY)] = block;
        ids.store_in(&mut self.ids, at);
        pixels.store_in(&mut self.pixels, at);
    }

    /// Puts a single fragment, with its coverage mask if the target has samples.
    #[inline(always)]
    pub(super) fn put(&mut self, at: usize, id: u32, pixel: u32, coverage: Option<u32>) {
        let at = below(at, CAPACITY);
        (self.ids[at], self.pixels[at]) = (id, pixel);
        if let Some(coverage) = coverage {
            self.coverage[at] = coverage;
        }
    }

    /// Fills the last vector with idle copies of the last fragment, and keeps the length.
    #[inline(always)]
    pub(super) fn pad<L: Lanes>(&mut self) {
        let last = below(self.len.wrapping_sub(1), CAPACITY);
        for at in self.len..self.len.next_multiple_of(L::WIDTH) {
            let at = below(at, CAPACITY);
            (self.ids[at], self.pixels[at]) = (self.ids[last], self.pixels[last]);
            self.coverage[at] = 0;
        }
    }

    /// Where each vector starts.
    #[inline(always)]
    pub(super) fn vectors<L: Lanes>(&self) -> impl Iterator<Item = usize> + use<L> {
        (0..self.len.min(CAPACITY).div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH)
    }

    #[inline(always)]
    pub(super) fn id(&self, at: usize) -> i32 {
        self.ids[below(at, CAPACITY)] as i32
    }

    #[inline(always)]
    pub(super) fn block(&self, at: usize) -> Block {
        self.blocks[below(at, CAPACITY)]
    }

    #[inline(always)]
    pub(super) fn is_front(&mut self, at: usize) -> &mut bool {
        &mut self.is_front[below(at, CAPACITY)]
    }

    /// How far each fragment's triangle moves before it is interpolated, in sub-pixels. It waits in
    /// the place of the colour that the fragment is about to get.
    #[inline(always)]
    pub(super) fn centroid_shift<L: Lanes>(&self, at: usize) -> Option<[Int<L>; 2]> {
        let [x, y, ..] = &self.colours[0];
        if self.has_centroids { Some([Int::load_from(x, at), Int::load_from(y, at)]) } else { None }
    }

    #[inline(always)]
    pub(super) fn set_centroid_shift<L: Lanes>(&mut self, at: usize, [x, y]: [Int<L>; 2]) {
        x.store_in(&mut self.colours[0][0], at);
        y.store_in(&mut self.colours[0][1], at);
    }

    #[inline(always)]
    pub(super) fn colour<L: Lanes>(&self, buffer: usize, at: usize) -> Rgba<L> {
        let [r, g, b, a] = &self.colours[below(buffer, MAX_COLOURS)];
        Rgba::new(
            L::from_bits(Int::load_from(r, at)),
            L::from_bits(Int::load_from(g, at)),
            L::from_bits(Int::load_from(b, at)),
            L::from_bits(Int::load_from(a, at)),
        )
    }

    #[inline(always)]
    pub(super) fn set_colour<L: Lanes>(&mut self, buffer: usize, at: usize, colour: Rgba<L>) {
        let [r, g, b, a] = &mut self.colours[below(buffer, MAX_COLOURS)];
        colour.r.to_bits().store_in(r, at);
        colour.g.to_bits().store_in(g, at);
        colour.b.to_bits().store_in(b, at);
        colour.a.to_bits().store_in(a, at);
    }

    #[inline(always)]
    pub(super) fn swap_red_and_blue(&mut self, buffer: usize) {
        let [red, _, blue, _] = &mut self.colours[below(buffer, MAX_COLOURS)];
        core::mem::swap(red, blue);
    }

    /// Where a buffer's colours go once they are encoded: in the place of their red.
    #[inline(always)]
    pub(super) fn encoded(&mut self, buffer: usize) -> &mut Column {
        &mut self.colours[below(buffer, MAX_COLOURS)][0]
    }
}
