//! Reading and writing a buffer's pixels as words. Pixels outside it read as zero and ignore writes.

use super::Buffer;
use crate::format::{Format, Unit};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask};
use crate::math::{Block, Rect};
use crate::registers::loop_barrier;

/// Blocks of pixels as words.
pub(crate) trait Blocks {
    fn load<L: Lanes>(&mut self, block: Block) -> Int<L>;
    fn store<L: Lanes>(&mut self, block: Block, words: Int<L>);

    #[inline(always)]
    fn store_where<L: Lanes>(&mut self, block: Block, mask: Mask<L>, words: Int<L>) {
        if L::WIDTH > 1 {
            let merged = mask.select_int(words, self.load::<L>(block));
            self.store(block, merged);
        } else if mask.any() {
            self.store(block, words);
        }
    }
}

/// Pixels as words, whatever those mean. The merge stage works through this, on a [`Buffer`] of a
/// known format for the scanline engine and on [`AnyPixels`](super::AnyPixels) for the tiled one.
pub(crate) trait Words: Blocks {
    fn set_word(&mut self, x: u32, y: u32, word: u32);
    /// For pixels of four words.
    fn four_words(&self, x: u32, y: u32) -> [u32; 4];
    fn set_four_words(&mut self, x: u32, y: u32, words: [u32; 4], wanted: [bool; 4]);
    fn fill_four_words(&mut self, part: Rect, words: [u32; 4], wanted: [bool; 4]);
    fn fill(&mut self, part: Rect, word: u32);
    /// Like [`fill`](Self::fill), but leaves the bits that are not `written`.
    fn fill_bits(&mut self, part: Rect, word: u32, written: u32);
}

impl<F: Format> Blocks for Buffer<'_, F> {
    #[inline(always)]
    fn load<L: Lanes>(&mut self, block: Block) -> Int<L> {
        if const { L::WIDTH == 1 } {
            return Int::splat(self.word(block.x as u32, block.y as u32) as i32);
        }
        let Some(rows) = self.block_rows(block, Block::height::<L>() as u32) else {
            return Int::load(&self.load_at_edge(block), 0);
        };
        let mut words = [[0; 4]; MAX_WIDTH / 4];
        for (words, pixels) in words.iter_mut().zip(rows) {
            *words = Unit::row_to_words(*pixels);
        }
        Int::load(words.as_flattened(), 0)
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, block: Block, words: Int<L>) {
        if const { L::WIDTH == 1 } {
            return self.set_word(block.x as u32, block.y as u32, words.lane(0) as u32);
        }
        let Some(rows) = self.block_rows(block, Block::height::<L>() as u32) else {
            return self.store_at_edge(block, words.to_words(), L::WIDTH);
        };
        let words: [[u32; 4]; MAX_WIDTH / 4] = bytemuck::cast(words.to_words());
        for (pixels, &words) in rows.zip(&words) {
            *pixels = Unit::row_from_words(words);
        }
    }
}

impl<F: Format> Words for Buffer<'_, F> {
    #[inline(always)]
    fn set_word(&mut self, x: u32, y: u32, word: u32) {
        Buffer::set_word(self, x, y, word);
    }

    #[inline(always)]
    fn four_words(&self, x: u32, y: u32) -> [u32; 4] {
        self.row(y).get(x as usize).map_or([0; 4], |pixel| pixel.words())
    }

    #[inline(always)]
    fn set_four_words(&mut self, x: u32, y: u32, words: [u32; 4], wanted: [bool; 4]) {
        if let Some(pixel) = self.row_mut(y).get_mut(x as usize) {
            pixel.set_words(words, wanted);
        }
    }

    fn fill_four_words(&mut self, part: Rect, words: [u32; 4], wanted: [bool; 4]) {
        let part = part.intersection(self.bounds());
        for y in part.top..part.bottom {
            let pixels = self.row_mut(y as u32).get_mut(part.left as usize..part.right as usize);
            for pixel in pixels.unwrap_or_default() {
                pixel.set_words(words, wanted);
            }
        }
    }

    fn fill(&mut self, part: Rect, word: u32) {
        let part = part.intersection(self.bounds());
        if part == self.bounds()
            && let Some(pixels) = self.gapless()
        {
            return fill_row(pixels, Unit::from_word(word));
        }
        let (left, right) = (part.left as usize, part.right.max(part.left) as usize);
        for y in part.top..part.bottom {
            if part.width() == self.bounds().width() {
                self.prefetch_row(y as u32 + 8);
            }
            if F::PIXELS_PER_UNIT != 1 {
                (left..right).for_each(|x| self.set_word(x as u32, y as u32, word));
            } else if let Some(pixels) = self.row_mut(y as u32).get_mut(left..right) {
                fill_row(pixels, Unit::from_word(word));
            }
        }
    }

    #[inline]
    fn fill_bits(&mut self, part: Rect, word: u32, written: u32) {
        let part = part.intersection(self.bounds());
        for y in (part.top..part.bottom).map(i32::cast_unsigned) {
            for x in (part.left..part.right).map(i32::cast_unsigned) {
                self.set_word(x, y, word & written | self.word(x, y) & !written);
            }
        }
    }
}

impl<F: Format> Buffer<'_, F> {
    #[inline(always)]
    pub(crate) fn word(&self, x: u32, y: u32) -> u32 {
        let unit = self.row(y).get((x / F::PIXELS_PER_UNIT) as usize).map_or(0, |unit| unit.word());
        if F::PIXELS_PER_UNIT == 1 { unit } else { unit >> (7 - x % 8) & 1 }
    }

    #[inline(always)]
    pub(crate) fn set_word(&mut self, x: u32, y: u32, word: u32) {
        let width = self.bounds().width();
        let Some(unit) = self.row_mut(y).get_mut((x / F::PIXELS_PER_UNIT) as usize) else { return };
        if F::PIXELS_PER_UNIT == 1 {
            *unit = Unit::from_word(word);
        } else if x < width {
            let shift = 7 - x % 8;
            *unit = Unit::from_word(unit.word() & !(1 << shift) | (word & 1) << shift);
        }
    }

    #[cold]
    #[inline(never)]
    fn load_at_edge(&self, block: Block) -> [u32; MAX_WIDTH] {
        core::array::from_fn(|lane| {
            let (x, y) = block.pixel(lane);
            self.word(x, y)
        })
    }

    #[cold]
    #[inline(never)]
    fn store_at_edge(&mut self, block: Block, words: [u32; MAX_WIDTH], lanes: usize) {
        for (lane, word) in words.into_iter().enumerate().take(lanes) {
            let (x, y) = block.pixel(lane);
            self.set_word(x, y, word);
        }
    }
}

/// A loop over 16-bit pixels would store them one by one on a chip without SIMD.
#[inline(never)]
fn fill_row<U: Unit>(pixels: &mut [U], pixel: U) {
    if size_of::<U>() != 2 {
        return pixels.fill(pixel);
    }
    let (before, runs, after) = bytemuck::pod_align_to_mut::<U, [u32; 32]>(pixels);
    // Opaque, or the compiler would call `memset`, which is slower.
    runs.fill([core::hint::black_box(pixel.word() * 0x1_0001); 32]);
    for end in [before, after] {
        for place in end {
            loop_barrier();
            *place = pixel;
        }
    }
}
