//! The rasterizer for any draw in order: with samples, stencil or a query, and into a whole target.

use super::stages::{FragmentStages, InOrder};
use crate::geometry::{Bounds, Triangle, Viewport, sample_reach, sample_shift};
use crate::invariant::present;
use crate::lanes::{Int, Lanes, Mask, Scalar, SetBits};
use crate::math::{Block, Rect};
use crate::merge::Candidates;
use crate::out_of_line;
use crate::raster::{DepthPlane, Edges, cell_rect, for_each_chunk};
use crate::state::State;
use crate::tiled::queue::pack_pixels;
use crate::tiled::records::gather_triangles;

pub(super) struct GeneralRasterizer<'r, 'a, 't, S>(pub &'r mut FragmentStages<'a, 't, S>);

/// One triangle in every lane, as each of `N` samples sees it.
struct Current<L, const N: usize> {
    id: u32,
    is_front: bool,
    depths: [DepthPlane<L>; N],
}

impl<S: Scalar> GeneralRasterizer<'_, '_, '_, S> {
    /// Sets up a vector of triangles at a time, and then draws each. `N` is the number of samples.
    #[inline(always)]
    pub fn rasterize<L: Lanes<Scalar = S>, const N: usize>(mut self) {
        out_of_line!(L, move || {
            let (state, info) = (self.0.state, self.0.run.target.info);
            let visible = Viewport::<S>::visible(state, info.frame, info.window);
            for ids in self.0.run.ids.chunks(L::WIDTH) {
                let lanes = Int::<L>::from_lanes(|lane| ids.get(lane).map_or(0, |&id| id as i32));
                let (triangles, _) = gather_triangles(self.0.run.shading.records, lanes);
                let bounds =
                    Bounds::of_samples(&triangles.corners, sample_reach(N)).within(visible);
                let mut planes = [depth_plane::<L, N>(&triangles, state, 0); N];
                for sample in 1..N {
                    planes[sample] = depth_plane::<L, N>(&triangles, state, sample);
                }
                for (lane, &id) in ids.iter().enumerate() {
                    let is_front = triangles.is_front().bits() >> (lane % 32) & 1 != 0;
                    let mut current =
                        Current { id, is_front, depths: [planes[0].broadcast(lane); N] };
                    for sample in 1..N {
                        current.depths[sample] = planes[sample].broadcast(lane);
                    }
                    let points = triangles.points(lane);
                    self.triangle(&current, points, bounds.lane(lane));
                }
            }
        });
    }

    #[inline(always)]
    fn triangle<L: Lanes<Scalar = S>, const N: usize>(
        &mut self,
        current: &Current<L, N>,
        points: [[i32; 2]; 3],
        bounds: Rect,
    ) {
        let (mut area, window) = (bounds, self.0.run.target.info.window);
        // A tile's depth can be read only at whole blocks.
        if self.0.run.visibility.is_some() && !bounds.is_empty() {
            area.left -= (area.left - window.left) & (Block::width::<L>() - 1);
            area.top -= (area.top - window.top) & (Block::height::<L>() - 1);
        }
        for_each_chunk(
            area,
            #[inline(always)]
            |chunk| {
                let mut edges = [Edges::new(shifted::<N>(points, self.0.state, 0), chunk); N];
                for sample in 1..N {
                    edges[sample] = Edges::new(shifted::<N>(points, self.0.state, sample), chunk);
                }
                if const { L::WIDTH == 1 } {
                    self.walk_spans(current, &edges, chunk);
                } else {
                    self.walk_cells(current, &edges, chunk, bounds.relative_to(chunk));
                }
            },
        );
    }

    /// For one lane: visits only the covered pixels of each row.
    #[inline(always)]
    fn walk_spans<L: Lanes<Scalar = S>, const N: usize>(
        &mut self,
        current: &Current<L, N>,
        edges: &[Edges; N],
        chunk: Rect,
    ) {
        let local = chunk.relative_to(chunk);
        for y in 0..local.bottom {
            let spans = edges.each_ref().map(|edges| edges.span(y, 0..local.right));
            let used = || spans.iter().filter(|span| !span.is_empty());
            let (start, end) =
                (used().map(|span| span.start).min(), used().map(|span| span.end).max());
            for x in start.unwrap_or(0)..end.unwrap_or(0) {
                let covered = spans.each_ref().map(|span| Mask::splat(span.contains(&x)));
                let pixel = Block { x: chunk.left + x, y: chunk.top + y };
                self.block(current, pixel, &covered);
            }
        }
    }

    /// For vectors: visits each block of the cells that no edge excludes. The triangle's `bounds`
    /// count from the chunk's top left.
    #[inline(always)]
    fn walk_cells<L: Lanes<Scalar = S>, const N: usize>(
        &mut self,
        current: &Current<L, N>,
        edges: &[Edges; N],
        chunk: Rect,
        bounds: Rect,
    ) {
        let local = chunk.relative_to(chunk);
        let (width, height) = (Block::width::<L>(), Block::height::<L>());
        let (mut blocks, mut cells) = ([edges[0].blocks::<L>(); N], 0);
        for sample in 0..N {
            blocks[sample] = edges[sample].blocks();
            cells |= edges[sample].cells::<L>(
                local,
                #[inline(always)]
                |_| Mask::splat(true),
            );
        }
        for cell in SetBits(cells) {
            let cell = cell_rect(cell).intersection(local);
            let (mut y, mut row) = (cell.top, [blocks[0].at(Block { x: 0, y: 0 }); N]);
            for sample in 0..N {
                row[sample] = blocks[sample].at(Block { x: cell.left, y });
            }
            while y < cell.bottom {
                let (mut x, mut values) = (cell.left, row);
                while x < cell.right {
                    let mut covered = [Mask::splat(true); N];
                    let ends_outside = x + width > bounds.right || y + height > bounds.bottom;
                    if ends_outside || x < bounds.left || y < bounds.top {
                        covered = [Block { x, y }.within(bounds); N];
                    }
                    for sample in 0..N {
                        covered[sample] &= values[sample].covered();
                        values[sample] = blocks[sample].step(values[sample], width, 0);
                    }
                    let block = Block { x: chunk.left + x, y: chunk.top + y };
                    self.block(current, block, &covered);
                    x += width;
                }
                for sample in 0..N {
                    row[sample] = blocks[sample].step(row[sample], 0, height);
                }
                y += height;
            }
        }
    }

    /// Queues the covered pixels of a block of the frame, after the tests that need no shader.
    #[inline(always)]
    fn block<L: Lanes<Scalar = S>, const N: usize>(
        &mut self,
        current: &Current<L, N>,
        block: Block,
        covered: &[Mask<L>; N],
    ) {
        let mut inside = covered[0];
        for sample in 1..N {
            inside |= covered[sample];
        }
        let Some(first_inside) = inside.lanes().next() else { return };
        let FragmentStages { run, tests, passed, is_shaded, .. } = &mut *self.0;
        let InOrder { queue, visibility, target, .. } = run;
        let window = target.info.window;
        let in_target = Block { x: block.x - window.left, y: block.y - window.top };
        let (pixels, at, is_front) = (block.pixels(), queue.len, current.is_front);
        let (mut coverage, mut any) = (Int::splat(0), Mask::splat(false));
        for sample in 0..N {
            let Some(buffers) = present(target.samples.get_mut(sample)) else { return };
            let keys = visibility.as_deref_mut().map(|tile| tile.samples[sample].keys_mut());
            let depth = current.depths[sample].at(pixels);
            let candidates =
                Candidates { block: in_target, live: covered[sample], depth, is_front };
            let live = tests.apply_early(buffers, keys, candidates);
            if tests.are_late {
                depth.to_bits().store_in(&mut queue.depths[sample], at);
                *queue.is_front(at) = is_front;
            } else {
                *passed += u64::from(live.bits().count_ones());
            }
            (coverage, any) = (coverage | live.select_int(1 << sample, 0), any | live);
        }
        if !(any.any() && *is_shaded) {
            return;
        }
        let mut pixels = pack_pixels(pixels);
        if !inside.all() {
            // Idle lanes repeat a covered pixel, so that a shader sees no point outside its triangle.
            let (x, y) = block.pixel(first_inside);
            pixels = inside.select_int(pixels, (x | y << 16) as i32);
        }
        coverage.store_in(&mut queue.coverage, at);
        queue.put_block(at, in_target, Int::splat(current.id as i32), pixels);
        self.0.advance::<L>();
    }
}

#[inline(always)]
fn depth_plane<L: Lanes, const N: usize>(
    triangles: &Triangle<L>,
    state: &State,
    sample: usize,
) -> DepthPlane<L> {
    DepthPlane::new(&triangles.shifted(sample_shift(state, sample, N)))
}

/// A triangle's vertices as one of `N` samples sees them.
#[inline(always)]
fn shifted<const N: usize>(
    [a, b, c]: [[i32; 2]; 3],
    state: &State,
    sample: usize,
) -> [[i32; 2]; 3] {
    let [x, y] = sample_shift(state, sample, N);
    let moved = |at: [i32; 2]| [at[0].wrapping_add(x), at[1].wrapping_add(y)];
    [moved(a), moved(b), moved(c)]
}
