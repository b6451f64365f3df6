//! Rasterizing tiny triangles, one in each lane. Only their covered pixels are then tested.

use core::ops::Range;

use super::buffer::{RasterState, Sample, offsets_of};
use crate::geometry::{Bounds, Triangle};
use crate::invariant::{below, present};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask, SetBits};
use crate::raster::{DepthPlane, TINY_SIZE, tiny_coverage};

/// The fragments of a vector of triangles, each within a *stamp* of 4 x 4 pixels.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct TinyTriangles {
    /// For each lane, a bit for each pixel of its stamp, row by row. Zeros follow.
    coverage: [u16; MAX_WIDTH + 4],
    /// For each column of the stamps, the offset of its top pixel in the visibility buffer.
    offsets: [[u32; MAX_WIDTH]; 4],
    /// For each pixel of the stamps, its depth key.
    keys: [[u32; MAX_WIDTH]; 16],
    ids: [u32; MAX_WIDTH],
}

impl TinyTriangles {
    #[inline(always)]
    pub fn rasterize<L: Lanes>(
        &mut self,
        RasterState { tile, test, .. }: RasterState,
        triangles: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: &Bounds<L>,
        is_tiny: Mask<L>,
        ids: Int<L>,
    ) {
        let origin = [bounds.left, bounds.top];
        // The tile's edge may cut a stamp short.
        let spare_columns = (bounds.left - bounds.right + TINY_SIZE) & 3;
        let spare_rows = (bounds.top - bounds.bottom + TINY_SIZE) & 3;
        let columns = Int::splat(0xf).unsigned_shr_each(spare_columns) * 0x1111;
        let rows = Int::splat(0xffff).unsigned_shr_each(spare_rows << 2);
        let covered = tiny_coverage(&triangles.corners, origin) & columns & rows;
        let covered = is_tiny.select_int(covered, 0).to_words();
        for lane in 0..L::WIDTH {
            self.coverage[lane] = covered[lane] as u16;
        }
        ids.store_in(&mut self.ids, 0);
        let [dx, dy] = depth.offset(origin);
        for column in 0..4 {
            let x = bounds.left + (column as i32 - tile.left);
            offsets_of([x, bounds.top - tile.top]).store_in(&mut self.offsets[column], 0);
            for row in 0..4 {
                let key = test.format.key(depth.at_offset([dx + column as f32, dy + row as f32]));
                key.store_in(&mut self.keys[4 * row + column], 0);
            }
        }
    }

    /// Tests the fragments of some of the lanes. The masks of four triangles fill one word, and so
    /// share one loop, whose end is a branch that the CPU cannot predict.
    #[inline(always)]
    pub fn draw(&self, buffer: &mut Sample, state: RasterState, lanes: Range<usize>) {
        let mut first = lanes.start;
        while first < lanes.end {
            let count = (lanes.end - first).min(4);
            let four = present(self.coverage.get(first..).and_then(<[u16]>::first_chunk::<4>));
            let bits = four
                .map_or(0, |four| four.iter().rfold(0, |bits, &own| bits << 16 | u64::from(own)));
            for bit in SetBits(bits & u64::MAX >> (64 - 16 * count)) {
                let (lane, pixel) = (below(first + bit / 16, MAX_WIDTH), bit % 16);
                let offset = self.offsets[pixel % 4][lane] as usize + pixel / 4 * 4;
                let (key, id) = (self.keys[pixel][lane] as i32, self.ids[lane] as i32);
                buffer.test::<f32>(state, offset, Mask::splat(true), key.into(), id.into());
            }
            first += 4;
        }
    }
}
