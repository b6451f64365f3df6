//! Rasterizing one triangle, a cell of pixels at a time.

use super::buffer::{RasterState, SIZE, Sample, offset_of};
use super::hi_z::HiZ;
use crate::format::DepthStep;
use crate::lanes::{Int, Lanes, Mask, SetBits};
use crate::math::{Block, Rect};
use crate::raster::{BlockEdges, CELL_SIZE, DepthPlane, Edges, cell_corners, cell_rect};

/// One triangle, in every lane.
pub(crate) struct LargeTriangle<L: Lanes> {
    pub id: Int<L>,
    pub edges: Edges,
    pub depth: DepthPlane<L>,
    /// Within the tile.
    pub bounds: Rect,
}

impl<L: Lanes> LargeTriangle<L> {
    /// A bit for each cell that neither an edge nor hierarchical Z rejects.
    #[inline(always)]
    pub fn cells(&self, hi_z: Option<&HiZ>, tile: Rect, format: DepthStep) -> u64 {
        let is_reversed = hi_z.is_some_and(HiZ::is_reversed);
        let [falls_right, falls_down] = self.depth.falls();
        let nearest_corner = [falls_right != is_reversed, falls_down != is_reversed];
        self.edges.cells::<L>(
            self.bounds,
            #[inline(always)]
            |first| {
                let Some(hi_z) = hi_z else { return Mask::splat(true) };
                let [x, y] = cell_corners(first, nearest_corner);
                let nearest = self.depth.at([x + tile.left, y + tile.top]);
                !hi_z.cells_hide(first, format.key(nearest))
            },
        )
    }

    #[inline(always)]
    pub(super) fn draw(&self, buffer: &mut Sample, state: RasterState, updates_hi_z: bool) {
        let blocks = self.edges.blocks::<L>();
        let cells = self.cells(Some(&buffer.hi_z), state.tile, state.test.format);
        for cell in SetBits(cells) {
            let farthest = self.draw_cell(buffer, state, &blocks, cell);
            if updates_hi_z {
                buffer.hi_z.set_cell(cell, farthest.greatest());
            }
        }
        if cells != 0 {
            buffer.hi_z.update_tile::<L>();
        }
    }

    /// Tests every block of a cell, with no branch on coverage. Gives the
    /// farthest distance that each lane has left in the buffer.
    #[inline(always)]
    fn draw_cell(
        &self,
        buffer: &mut Sample,
        state: RasterState,
        blocks: &BlockEdges<L>,
        cell: usize,
    ) -> Int<L> {
        let Rect { left, top, .. } = cell_rect(cell);
        let (first, height) = (Block { x: left, y: top }, Block::height::<L>());
        let [x, y] = first.pixels();
        let [mut dx, top_dy] = self.depth.offset([x + state.tile.left, y + state.tile.top]);
        let (mut top_edges, mut top_offset) = (blocks.at(first), offset_of(first));
        let (mut farthest, reversal) = (Int::splat(i32::MIN), buffer.hi_z.distance(Int::splat(0)));
        // Down each column of blocks, as they lie in memory.
        for _ in 0..CELL_SIZE / 4 {
            let (mut edges, mut dy, mut offset) = (top_edges, top_dy, top_offset);
            for _ in 0..CELL_SIZE / height {
                let key = state.test.format.key(self.depth.at_offset([dx, dy]));
                let stored = buffer.test(state, offset, edges.covered(), key, self.id);
                farthest = farthest.max(stored ^ reversal);
                (edges, dy) = (blocks.step(edges, 0, height), dy + height as f32);
                offset += L::WIDTH;
            }
            (top_edges, dx) = (blocks.step(top_edges, 4, 0), dx + 4.0);
            top_offset += 4 * SIZE as usize;
        }
        farthest
    }
}
