//! Setting triangles up a vector at a time, and choosing the way to rasterize each.

use super::buffer::{RasterState, Sample, offset_of};
use super::large::LargeTriangle;
use super::small::SmallTriangles;
use super::tiny::TinyTriangles;
use crate::format::DepthStep::{self, Of16Bits, OfFloat};
use crate::geometry::{Bounds, Triangle};
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, Simd};
use crate::math::{Block, Rect};
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::raster::{DepthPlane, Edges, TINY_SIZE};
use crate::state::Compare::{self, Greater, Less};
use crate::tiled::records::gather_triangles;

/// Rasterizes the first `count` of `ids` in order. Those must be padded to a whole vector. Gives
/// the bounds, within the tile, of what the triangles may cover.
pub(crate) fn rasterize<S: Scalar>(
    simd: Simd,
    buffer: &mut Sample,
    state: RasterState,
    records: &[u32],
    ids: &[u32],
    count: usize,
) -> Rect {
    S::dispatch(simd, Rasterize { buffer, state, records, ids, count })
}

struct Rasterize<'a> {
    buffer: &'a mut Sample,
    state: RasterState,
    records: &'a [u32],
    ids: &'a [u32],
    count: usize,
}

impl<S: Scalar> Kernel<S> for Rasterize<'_> {
    type Output = Rect;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Rect {
        let RasterState { test: DepthTest { compare, write, format }, writes_ids, .. } = self.state;
        // Each usual case states its test as constants, so that its loops have nothing left to decide.
        macro_rules! usual {
            ($($case:expr),*) => {$(
                if (compare, format, writes_ids) == $case {
                    return out_of_line!(L, move || self.with_test($case).triangles::<L>());
                }
            )*};
        }
        if const { L::WIDTH > 1 } && write {
            // Reversed depth gains only in floating point, and shadow maps have no ids.
            usual!(
                (Less, OfFloat, true),
                (Less, Of16Bits, true),
                (Greater, OfFloat, true),
                (Less, OfFloat, false)
            );
        }
        out_of_line!(L, move || self.triangles::<L>())
    }
}

impl Rasterize<'_> {
    #[inline(always)]
    fn with_test(self, (compare, format, writes_ids): (Compare, DepthStep, bool)) -> Self {
        let test = DepthTest { compare, write: true, format };
        Self { state: RasterState { test, writes_ids, ..self.state }, ..self }
    }

    #[inline(always)]
    fn triangles<L: Lanes>(self) -> Rect {
        let Self { buffer, state, records, ids, count } = self;
        let tile = state.tile;
        let updates_hi_z = buffer.hi_z.prepare(state.test.compare);
        let mut top_left = [Int::<L>::splat(tile.right), Int::splat(tile.bottom)];
        let mut bottom_right = [Int::<L>::splat(0); 2];
        let (mut tiny, mut small) = (TinyTriangles::default(), SmallTriangles::default());
        for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let ids = Int::<L>::load(ids, start);
            let triangles = gather_triangles(records, ids).0.shifted(state.shift);
            let (whole, depth) = (Bounds::of(&triangles.corners), DepthPlane::new(&triangles));
            let bounds = whole.within(tile);
            top_left = [top_left[0].min(bounds.left), top_left[1].min(bounds.top)];
            bottom_right = [bottom_right[0].max(bounds.right), bottom_right[1].max(bounds.bottom)];
            let in_tile = Int::lane_numbers().less((count - start) as i32) & bounds.has_pixels();
            if const { L::WIDTH == 1 } {
                if in_tile.any() {
                    draw_spans(buffer, state, ids, &triangles, &depth, bounds.lane(0));
                }
                continue;
            }

            let nearest = if buffer.hi_z.is_reversed() { depth.greatest } else { depth.least };
            let wanted = in_tile & !buffer.hi_z.tile_hides(state.test.format.key(nearest));
            let is_tiny = wanted & whole.longer_side().less(TINY_SIZE + 1);
            let has_tiny = is_tiny.any();
            if has_tiny {
                tiny.rasterize(state, &triangles, &depth, &bounds, is_tiny, ids);
            }
            let (others, mut small_lanes) = (wanted & !is_tiny, 0);
            if others.any() {
                small_lanes = (others & SmallTriangles::accepts(&whole, &bounds)).bits();
            }
            if small_lanes != 0 {
                small.set_up(tile, &triangles, &depth, &bounds, ids);
            }
            // Order decides between equal depths, so the tiny ones are drawn between the others.
            let mut drawn = 0;
            for lane in others.lanes() {
                if has_tiny {
                    tiny.draw(buffer, state, drawn..lane);
                }
                drawn = lane;
                if small_lanes >> (lane % 32) & 1 != 0 {
                    draw_small::<L>(buffer, state, &small, lane);
                    continue;
                }
                let large = LargeTriangle {
                    id: Int::splat(ids.lane(lane)),
                    edges: Edges::new(triangles.points(lane), tile),
                    depth: depth.broadcast(lane),
                    bounds: bounds.lane(lane).relative_to(tile),
                };
                large.draw(buffer, state, updates_hi_z);
            }
            if has_tiny {
                tiny.draw(buffer, state, drawn..L::WIDTH);
            }
        }
        let [left, top] = [top_left[0].least(), top_left[1].least()];
        let [right, bottom] = [bottom_right[0].greatest(), bottom_right[1].greatest()];
        Rect { left, top, right, bottom }.relative_to(tile)
    }
}

/// Has no branch on coverage, which the CPU could not predict.
#[inline(always)]
fn draw_small<L: Lanes>(
    buffer: &mut Sample,
    state: RasterState,
    small: &SmallTriangles,
    lane: usize,
) {
    let id = small.id::<L>(lane);
    small.for_each_block(
        lane,
        #[inline(always)]
        |offset, covered, depth| {
            buffer.test(state, offset, covered, state.test.format.key(depth), id);
        },
    );
}

/// For one lane: visits only the covered pixels of each row.
#[inline(always)]
fn draw_spans<L: Lanes>(
    buffer: &mut Sample,
    state: RasterState,
    id: Int<L>,
    triangle: &Triangle<L>,
    depth: &DepthPlane<L>,
    bounds: Rect,
) {
    let tile = state.tile;
    let (edges, bounds) = (Edges::new(triangle.points(0), tile), bounds.relative_to(tile));
    for y in bounds.top..bounds.bottom {
        for x in edges.span(y, bounds.left..bounds.right) {
            let depth = depth.at([Int::splat(tile.left + x), Int::splat(tile.top + y)]);
            let key = state.test.format.key(depth);
            buffer.test(state, offset_of(Block { x, y }), Mask::splat(true), key, id);
        }
    }
}
