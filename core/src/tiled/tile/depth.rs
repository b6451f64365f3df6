//! Where a tile's depth is.
//!
//! All draws test against the visibility buffer. Depth is loaded into it for the first that needs it,
//! and stored at the end if it has changed and is to be kept.

use super::visibility::{TileWords, VisibilityBuffer, for_each_block, offset_of};
use crate::format::Rgba8;
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::limits::TILE_SIZE;
use crate::math::Block;
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::target::{AnyPixels, AnyTarget, Blocks, Buffer, Words};

#[derive(Clone, Copy, PartialEq)]
enum Location {
    /// Nowhere yet: every sample has this key.
    Cleared(u32),
    Target,
    VisibilityBuffer,
    /// In the visibility buffer, and the same in the target.
    Both,
}

pub(super) struct TileDepth {
    location: Location,
}

impl TileDepth {
    /// Takes the key that the tile is to be cleared to, if any.
    pub fn new(clear: Option<u32>) -> Self {
        Self { location: clear.map_or(Location::Target, Location::Cleared) }
    }

    /// Gets the visibility buffer ready for a draw with this test.
    pub fn begin_draw<S: Scalar>(
        &mut self,
        simd: Simd,
        test: DepthTest,
        target: &mut AnyTarget<'_>,
        visibility: &mut VisibilityBuffer,
    ) {
        self.load::<S>(simd, target, visibility);
        if test.write {
            self.location = Location::VisibilityBuffer;
        }
        if test.write || test.compare.bounds_depth() {
            for sample in visibility.samples.iter_mut().take(target.info.samples) {
                sample.hi_z.prepare(test.compare);
            }
        }
    }

    fn load<S: Scalar>(
        &mut self,
        simd: Simd,
        target: &mut AnyTarget<'_>,
        visibility: &mut VisibilityBuffer,
    ) {
        let fill = match self.location {
            Location::VisibilityBuffer | Location::Both => return,
            Location::Cleared(key) => Some(key),
            Location::Target => (!target.info.has_depth).then_some(0),
        };
        for (sample, buffers) in visibility.samples.iter_mut().zip(&mut target.samples) {
            sample.hi_z.reset();
            S::dispatch(
                simd,
                LoadDepth { keys: sample.keys_mut(), fill, buffer: &mut buffers.depth },
            );
        }
        self.location = if fill.is_some() { Location::VisibilityBuffer } else { Location::Both };
    }

    pub fn move_to_target<S: Scalar>(
        &mut self,
        simd: Simd,
        target: &mut AnyTarget<'_>,
        visibility: &VisibilityBuffer,
    ) {
        for (sample, buffers) in visibility.samples.iter().zip(&mut target.samples) {
            let buffer = &mut buffers.depth;
            match self.location {
                Location::Cleared(key) => buffer.fill(buffer.bounds(), key),
                Location::VisibilityBuffer => {
                    S::dispatch(simd, StoreDepth { keys: sample.keys(), buffer });
                }
                Location::Target | Location::Both => {}
            }
        }
        self.location = Location::Target;
    }
}

/// Sets all keys to `fill`, or else reads them from the buffer.
struct LoadDepth<'a, 't> {
    keys: &'a mut TileWords,
    fill: Option<u32>,
    buffer: &'a mut AnyPixels<'t>,
}

impl<S: Scalar> Kernel<S> for LoadDepth<'_, '_> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { keys, fill, buffer } = self;
        out_of_line!(L, move || match fill {
            Some(key) => keys.fill(key),
            None => for_each_block::<L>(
                buffer.bounds(),
                #[inline(always)]
                |block| buffer.load::<L>(block).store_in(keys, offset_of(block)),
            ),
        });
    }
}

struct StoreDepth<'a, 't> {
    keys: &'a TileWords,
    buffer: &'a mut AnyPixels<'t>,
}

impl<S: Scalar> Kernel<S> for StoreDepth<'_, '_> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { keys, buffer } = self;
        out_of_line!(L, move || match buffer {
            AnyPixels::Bits32(buffer) => store_rows(keys, buffer),
            _ => for_each_block::<L>(
                buffer.bounds(),
                #[inline(always)]
                |block| buffer.store::<L>(block, Int::load_from(keys, offset_of(block))),
            ),
        });
    }
}

/// Whole cache lines in their order reach memory sooner than blocks do.
#[inline(always)]
fn store_rows(keys: &TileWords, buffer: &mut Buffer<'_, Rgba8>) {
    for y in 0..buffer.bounds().height() {
        buffer.prefetch_row(y + 8);
        let four = |column: usize| {
            let offset = offset_of(Block { x: 4 * column as i32, y: y as i32 });
            keys.as_chunks::<4>().0[offset / 4].map(u32::to_le_bytes)
        };
        let (fours, rest) = buffer.row_mut(y).as_chunks_mut::<4>();
        // A constant bound unrolls the loop. For AVX-512, it would otherwise become slow gathers.
        for column in 0..TILE_SIZE as usize / 4 {
            if let Some(pixels) = fours.get_mut(column) {
                *pixels = four(column);
            }
        }
        if !rest.is_empty() {
            rest.iter_mut().zip(four(fours.len())).for_each(|(pixel, key)| *pixel = key);
        }
    }
}
