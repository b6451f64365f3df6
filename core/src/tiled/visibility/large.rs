//! Rasterizing one triangle, a block of pixels at a time.

use super::{Resolve, SIZE, Visibility, place};
use crate::format::DepthFormat;
use crate::lanes::{Int, Lanes, SetBits};
use crate::math::{Block, Rect};
use crate::raster::{BlockEdges, CELL_SIZE, DepthPlane, Edges, cell_corners, cell_rect};

/// Bounds of fewer pixels are walked whole: finding their cells would cost more than it saves.
const FEW_PIXELS: i32 = 6 * CELL_SIZE * CELL_SIZE;

/// One triangle, in every lane.
pub(super) struct Large<L: Lanes> {
    pub id: Int<L>,
    pub edges: Edges,
    pub depth: DepthPlane<L>,
    pub bounds: Rect,
}

impl Visibility {
    #[inline(always)]
    pub(super) fn draw_large<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        large: &Large<L>,
        updates_bounds: bool,
    ) {
        let (bounds, blocks) = (large.bounds, large.edges.blocks::<L>());
        if (bounds.right - bounds.left) * (bounds.bottom - bounds.top) < FEW_PIXELS {
            let top = bounds.top & -Block::height::<L>();
            let rect = Rect { left: bounds.left & !3, top, ..bounds };
            self.draw_rect::<L, D>(resolve, large, &blocks, rect);
            return;
        }
        let (tile, flip) = (resolve.tile, self.flip);
        let nearest_corner = large.depth.falls().map(|falls| falls == (flip == 0));
        let cells = large.edges.cells::<L>(
            bounds,
            #[inline(always)]
            |first| {
                let [x, y] = cell_corners(first, nearest_corner);
                let nearest = D::key(large.depth.at([x + tile.left, y + tile.top]));
                !(nearest ^ flip).greater(Int::load_wrapping(&self.cell_bounds, first))
            },
        );
        for cell in SetBits(cells) {
            let farthest = self.draw_rect::<L, D>(resolve, large, &blocks, cell_rect(cell));
            if updates_bounds {
                self.cell_bounds[cell % 64] = farthest.greatest() as u32;
            }
        }
        if cells != 0 {
            let mut farthest = Int::<L>::splat(i32::MIN);
            for vector in 0..64 / L::WIDTH {
                farthest = farthest.max(Int::load_wrapping(&self.cell_bounds, vector * L::WIDTH));
            }
            self.tile_bound = farthest.greatest();
        }
    }

    /// Tests every block of a rectangle that starts at one, with no branch on coverage. Gives the
    /// greatest `key ^ flip` that each lane saw.
    #[inline(always)]
    fn draw_rect<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        large: &Large<L>,
        blocks: &BlockEdges<L>,
        rect: Rect,
    ) -> Int<L> {
        let (first, height, flip) =
            (Block { x: rect.left, y: rect.top }, Block::height::<L>(), self.flip);
        let [x, y] = first.pixels();
        let [mut dx, top_dy] = large.depth.offset([x + resolve.tile.left, y + resolve.tile.top]);
        let (mut top_edges, mut top) = (blocks.at(first), place(first));
        let mut farthest = Int::splat(i32::MIN);
        for _ in 0..(rect.right - rect.left + 3) >> 2 {
            let (mut edges, mut dy, mut at) = (top_edges, top_dy, top);
            for _ in 0..(rect.bottom - rect.top + height - 1) >> height.ilog2() {
                let key = D::key(large.depth.at_offset([dx, dy]));
                farthest =
                    farthest.max(self.test(resolve, at, edges.covered(), key, large.id) ^ flip);
                (edges, dy, at) =
                    (blocks.step(edges, 0, height), dy + height as f32, at + L::WIDTH);
            }
            (top_edges, dx, top) =
                (blocks.step(top_edges, 4, 0), dx + 4.0, top + 4 * SIZE as usize);
        }
        farthest
    }
}
