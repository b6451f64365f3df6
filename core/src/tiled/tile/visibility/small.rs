//! Rasterizing small triangles, for which setting up is much of the work.
//!
//! They are set up a vector at a time. Each then visits all the blocks of its bounds.

use super::buffer::{SIZE, offsets_of};
use crate::geometry::{Bounds, Triangle};
use crate::invariant::below;
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask};
use crate::math::{Block, Rect};
use crate::raster::{CELL_SIZE, DepthPlane, SMALL_SIZE, small_edges};

/// In bounds of fewer pixels, finding the cells to skip would cost more than it saves.
const FEW_PIXELS: i32 = 6 * CELL_SIZE * CELL_SIZE;

/// A word for each triangle. One is quicker to broadcast from memory than from a vector.
type Words = [u32; MAX_WIDTH];

/// A vector of triangles, each counted from the first block of its bounds.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct SmallTriangles {
    edges: [[Words; 3]; 3],
    depth: [Words; 7],
    ids: Words,
    /// The first block's offset in the visibility buffer.
    offsets: Words,
    columns: Words,
    rows: Words,
}

impl SmallTriangles {
    /// Which triangles are small, given their `whole` bounds and the `part` of those to draw.
    #[inline(always)]
    pub fn accepts<L: Lanes>(whole: &Bounds<L>, part: &Bounds<L>) -> Mask<L> {
        let area = (part.right - part.left).short_mul(part.bottom - part.top);
        whole.longer_side().less(SMALL_SIZE + 1) & area.less(FEW_PIXELS)
    }

    #[inline(always)]
    pub fn set_up<L: Lanes>(
        &mut self,
        tile: Rect,
        triangles: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: &Bounds<L>,
        ids: Int<L>,
    ) {
        let height = Block::height::<L>();
        let (left, top) = ((bounds.left - tile.left) & !3, (bounds.top - tile.top) & -height);
        let origin @ [x, y] = [left + tile.left, top + tile.top];
        let edges = small_edges(&triangles.corners, origin);
        for (edge, words) in edges.as_flattened().iter().zip(self.edges.as_flattened_mut()) {
            edge.store_in(words, 0);
        }
        for (number, words) in depth.relative_to(origin).to_array().iter().zip(&mut self.depth) {
            number.to_bits().store_in(words, 0);
        }
        ids.store_in(&mut self.ids, 0);
        offsets_of([left, top]).store_in(&mut self.offsets, 0);
        ((bounds.right - x + 3) >> 2).store_in(&mut self.columns, 0);
        ((bounds.bottom - y + (height - 1)) >> height.ilog2()).store_in(&mut self.rows, 0);
    }

    #[inline(always)]
    pub fn id<L: Lanes>(&self, lane: usize) -> Int<L> {
        broadcast(&self.ids, lane)
    }

    /// Gives `visit` the offset, the coverage and the depths of each block of one triangle.
    #[inline(always)]
    pub fn for_each_block<L: Lanes>(&self, lane: usize, mut visit: impl FnMut(usize, Mask<L>, L)) {
        let (lane, height) = (below(lane, MAX_WIDTH), Block::height::<L>());
        let pixels @ [x, y] = Block { x: 0, y: 0 }.pixels::<L>();
        let [mut top, mut across, mut down] = [[Int::splat(0); 3]; 3];
        for (edge, [value, per_x, per_y]) in self.edges.iter().enumerate() {
            let (per_x, per_y) = (broadcast(per_x, lane), broadcast(per_y, lane));
            top[edge] = broadcast(value, lane) + per_x.short_mul(x) + per_y.short_mul(y);
            (across[edge], down[edge]) = (per_x << 2, per_y << height.ilog2());
        }
        let mut numbers = [L::zero(); 7];
        for (number, words) in numbers.iter_mut().zip(&self.depth) {
            *number = L::from_bits(broadcast(words, lane));
        }
        let depth = DepthPlane::from_array(numbers);
        let ([mut dx, top_dy], mut top_offset) =
            (depth.offset(pixels), self.offsets[lane] as usize);
        // Down each column of blocks, as they lie in memory.
        for _ in 0..self.columns[lane] {
            let (mut edges, mut dy, mut offset) = (top, top_dy, top_offset);
            for _ in 0..self.rows[lane] {
                visit(offset, !(edges[0] | edges[1] | edges[2]).less(0), depth.at_offset([dx, dy]));
                (edges, dy, offset) = (step(edges, down), dy + height as f32, offset + L::WIDTH);
            }
            (top, dx, top_offset) = (step(top, across), dx + 4.0, top_offset + 4 * SIZE as usize);
        }
    }
}

#[inline(always)]
fn broadcast<L: Lanes>(words: &Words, lane: usize) -> Int<L> {
    Int::splat(words[below(lane, MAX_WIDTH)] as i32)
}

#[inline(always)]
fn step<L: Lanes>([a, b, c]: [Int<L>; 3], by: [Int<L>; 3]) -> [Int<L>; 3] {
    [a + by[0], b + by[1], c + by[2]]
}
