//! Setting triangles up a vector at a time, and choosing the way to rasterize each.

use super::large::Large;
use super::tiny::Tiny;
use super::{Visibility, place};
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Triangle};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Block, Rect};
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::raster::{DepthPlane, Edges, TINY_SIZE};
use crate::state::Compare;
use crate::tiled::batched::gather_triangles;

/// What stays the same through a draw's triangles in one tile.
#[derive(Clone, Copy)]
pub(in super::super) struct Resolve {
    pub tile: Rect,
    /// How far the triangles move for the sample at hand.
    pub shift: [i32; 2],
    pub test: DepthTest,
    /// Off for a draw that only writes depth.
    pub writes_ids: bool,
}

impl Visibility {
    /// Tests triangles in order. `ids` is padded to whole vectors. Gives bounds, within the tile,
    /// of the pixels that they may have won.
    #[inline(always)]
    pub(in super::super) fn resolve_any<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        records: &[u32],
        ids: &[u32],
        count: usize,
    ) -> Rect {
        const USUAL: DepthTest = DepthTest { compare: Compare::Less, write: true };
        // The usual test gets a loop of its own, with nothing left to decide in it.
        if L::WIDTH > 1 && resolve.test == USUAL && resolve.writes_ids {
            return out_of_line!(L, move || {
                self.resolve::<L, D>(
                    Resolve { test: USUAL, writes_ids: true, ..resolve },
                    records,
                    ids,
                    count,
                )
            });
        }
        out_of_line!(L, move || self.resolve::<L, D>(resolve, records, ids, count))
    }

    #[inline(always)]
    fn resolve<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        records: &[u32],
        ids: &[u32],
        count: usize,
    ) -> Rect {
        let tile = resolve.tile;
        let updates_bounds = self.prepare_bounds(resolve.test);
        let (mut first, mut last) =
            ([Int::<L>::splat(tile.right), tile.bottom.into()], [Int::<L>::splat(0); 2]);
        let mut tiny = Tiny::default();
        for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let ids = Int::<L>::load(ids, start);
            let triangle = gather_triangles(records, ids).0.shifted(resolve.shift);
            let (whole, depth) = (Bounds::of(&triangle.corners), DepthPlane::new(&triangle));
            let bounds = whole.within(tile);
            first = [first[0].min(bounds.left), first[1].min(bounds.top)];
            last = [last[0].max(bounds.right), last[1].max(bounds.bottom)];
            let mut wanted = Int::lane_numbers().less((count - start) as i32) & bounds.has_pixels();
            if L::WIDTH == 1 {
                if wanted.any() {
                    self.draw_spans::<L, D>(resolve, ids, &triangle, &depth, bounds.lane(0));
                }
                continue;
            }
            let nearest = D::key(if self.flip == 0 { depth.least } else { depth.greatest });
            wanted = wanted & !(nearest ^ self.flip).greater(self.tile_bound);
            let size = (whole.right - whole.left).max(whole.bottom - whole.top);
            let is_tiny = wanted & size.less(TINY_SIZE + 1);
            let has_tiny = is_tiny.any();
            if has_tiny {
                tiny.rasterize::<L, D>(&triangle, &depth, &bounds, is_tiny, ids, tile);
            }
            let mut done = 0;
            for lane in (wanted & !is_tiny).lanes() {
                if has_tiny {
                    self.draw_tiny(resolve, &tiny, done..lane);
                }
                done = lane;
                let large = Large {
                    id: Int::splat(ids.lane(lane)),
                    edges: Edges::new(triangle.points(lane), tile),
                    depth: depth.broadcast(lane),
                    bounds: bounds.lane(lane).relative_to(tile),
                };
                self.draw_large::<L, D>(resolve, &large, updates_bounds);
            }
            if has_tiny {
                self.draw_tiny(resolve, &tiny, done..L::WIDTH);
            }
        }
        let (left, top) = (first[0].least(), first[1].least());
        Rect { left, top, right: last[0].greatest(), bottom: last[1].greatest() }.relative_to(tile)
    }

    /// Whether the bounds can reject fragments under this test. They stay true in any case.
    #[inline(always)]
    fn prepare_bounds(&mut self, test: DepthTest) -> bool {
        let flip = match test.compare {
            Compare::Less | Compare::LessEqual => Some(0),
            Compare::Greater | Compare::GreaterEqual => Some(-1),
            Compare::Equal | Compare::Never => Some(self.flip),
            Compare::NotEqual | Compare::Always => None,
        };
        if flip != Some(self.flip) {
            self.forget_bounds();
        }
        self.flip = flip.unwrap_or(self.flip);
        flip.is_some()
    }

    #[inline(always)]
    fn draw_spans<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        id: Int<L>,
        triangle: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: Rect,
    ) {
        let tile = resolve.tile;
        let (edges, bounds) = (Edges::new(triangle.points(0), tile), bounds.relative_to(tile));
        for y in bounds.top..bounds.bottom {
            for x in edges.span(y, bounds.left..bounds.right) {
                let key = D::key(depth.at([(tile.left + x).into(), (tile.top + y).into()]));
                self.test(resolve, place(Block { x, y }), Mask::splat(true), key, id);
            }
        }
    }
}
