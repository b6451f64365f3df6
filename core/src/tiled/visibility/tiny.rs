//! Rasterizing tiny triangles, one in each lane. Only their covered pixels are then tested.

use super::{Resolve, SIZE, Visibility};
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Triangle};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask, SetBits};
use crate::math::Rect;
use crate::raster::{DepthPlane, TINY_SIZE, tiny_coverage};

/// The fragments of a vector of tiny triangles.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Tiny {
    /// For each lane, a bit for each of its 4 x 4 pixels. Zeros follow.
    coverage: [u16; MAX_WIDTH + 4],
    /// The place of the top pixel of each column.
    places: [[u32; MAX_WIDTH]; 4],
    keys: [[u32; MAX_WIDTH]; 16],
    ids: [u32; MAX_WIDTH],
}

impl Tiny {
    #[inline(always)]
    pub fn rasterize<L: Lanes, D: DepthFormat>(
        &mut self,
        triangle: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: &Bounds<L>,
        is_tiny: Mask<L>,
        ids: Int<L>,
        tile: Rect,
    ) {
        let origin = [bounds.left, bounds.top];
        let spare = |size: Int<L>| (-size + TINY_SIZE) & 3;
        let columns = Int::splat(0xf).unsigned_shr_each(spare(bounds.right - bounds.left)) * 0x1111;
        let rows = Int::splat(0xffff).unsigned_shr_each(spare(bounds.bottom - bounds.top) << 2);
        let covered =
            is_tiny.select_int(tiny_coverage(&triangle.corners, origin) & columns & rows, 0);
        ids.store(&mut self.ids, 0);
        for (own, word) in self.coverage.iter_mut().zip(&covered.to_words()[..L::WIDTH]) {
            *own = *word as u16;
        }
        let [dx, dy] = depth.offset(origin);
        for column in 0..4 {
            let x = bounds.left + (column as i32 - tile.left);
            let top = ((x & !3) * SIZE) | (bounds.top - tile.top) << 2 | x & 3;
            top.store(&mut self.places[column], 0);
            for row in 0..4 {
                let key = D::key(depth.at_offset([dx + column as f32, dy + row as f32]));
                key.store(&mut self.keys[4 * row + column], 0);
            }
        }
    }
}

impl Visibility {
    /// Plots the fragments of some lanes' tiny triangles, four triangles to a loop.
    #[inline(always)]
    pub(super) fn draw_tiny(
        &mut self,
        resolve: Resolve,
        tiny: &Tiny,
        lanes: core::ops::Range<usize>,
    ) {
        let mut first = lanes.start;
        while first < lanes.end {
            let count = (lanes.end - first).min(4);
            let four = tiny.coverage.get(first..).and_then(<[u16]>::first_chunk::<4>);
            let bits = four
                .map_or(0, |four| four.iter().rfold(0, |bits, &own| bits << 16 | u64::from(own)));
            for bit in SetBits(bits & u64::MAX >> (64 - 16 * count)) {
                let (lane, pixel) = ((first + bit / 16) % MAX_WIDTH, bit % 16);
                let at = tiny.places[pixel % 4][lane] as usize + pixel / 4 * 4;
                let (key, id) = (tiny.keys[pixel][lane] as i32, tiny.ids[lane] as i32);
                self.test::<f32>(resolve, at, Mask::splat(true), key.into(), id.into());
            }
            first += 4;
        }
    }
}
