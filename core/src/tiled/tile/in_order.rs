//! Forward rendering: triangles are rasterized, tested, shaded and merged in their own order.

use super::depth::NearestDepth;
use super::fragment_tests::FragmentTests;
use super::output::{Arrangement, write_fragments};
use super::shading::Shading;
use crate::geometry::{Bounds, Triangle, Viewport, sample_reach, sample_shift};
use crate::invariant::present;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, SetBits};
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};
use crate::merge::Candidates;
use crate::out_of_line;
use crate::raster::{DepthPlane, Edges, cell_rect, for_each_chunk};
use crate::state::{Query, State};
use crate::target::AnyTarget;
use crate::tiled::queue::{Queue, pack_pixels};
use crate::tiled::records::gather_triangles;

/// A run of one draw's triangles.
pub(crate) struct InOrder<'a, 't, S> {
    pub shading: Shading<'a, S>,
    pub ids: &'a [u32],
    pub nearest: NearestDepth,
    pub queue: &'a mut Queue,
    pub target: &'a mut AnyTarget<'t>,
}

impl<S: Scalar> InOrder<'_, '_, S> {
    /// Counts the samples that pass.
    pub fn draw(self) -> Query {
        let description = self.shading.program.describe();
        let tests = FragmentTests::new(&description, &self.target.info);
        self.queue.len = 0;
        let rasterizer = Rasterizer {
            state: description.state,
            outputs: description.effects.colours,
            is_shaded: description.is_shaded(&self.target.info),
            nearest: if tests.is_early_depth_alone() {
                self.nearest
            } else {
                NearestDepth::UNKNOWN
            },
            tests,
            passed: 0,
            run: self,
        };
        S::dispatch(rasterizer.run.shading.simd, rasterizer)
    }
}

struct Rasterizer<'a, 't, S> {
    run: InOrder<'a, 't, S>,
    state: &'a State,
    tests: FragmentTests<'a>,
    outputs: usize,
    is_shaded: bool,
    nearest: NearestDepth,
    passed: u64,
}

impl<S: Scalar> Kernel<S> for Rasterizer<'_, '_, S> {
    type Output = Query;
    // Its blocks must be as wide as the shader's vectors.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) -> Query {
        if self.run.target.info.samples == 1 {
            self.rasterize::<L, 1>();
        } else {
            self.rasterize::<L, { SAMPLES as usize }>();
        }
        self.flush::<L>();
        Query(self.passed)
    }
}

/// One triangle in every lane, as each of `N` samples sees it.
struct Current<L, const N: usize> {
    id: u32,
    is_front: bool,
    depths: [DepthPlane<L>; N],
}

impl<S: Scalar> Rasterizer<'_, '_, S> {
    /// Sets up a vector of triangles at a time, and then draws each. `N` is the number of samples.
    #[inline(always)]
    fn rasterize<L: Lanes<Scalar = S>, const N: usize>(&mut self) {
        out_of_line!(L, move || {
            let (state, info) = (self.state, self.run.target.info);
            let visible = Viewport::<S>::visible(state, info.frame, info.window);
            for ids in self.run.ids.chunks(L::WIDTH) {
                let lanes = Int::<L>::from_lanes(|lane| ids.get(lane).map_or(0, |&id| id as i32));
                let (triangles, _) = gather_triangles(self.run.shading.records, lanes);
                let bounds =
                    Bounds::of_samples(&triangles.corners, sample_reach(N)).within(visible);
                let mut planes = [depth_plane::<L, N>(&triangles, state, 0); N];
                for sample in 1..N {
                    planes[sample] = depth_plane::<L, N>(&triangles, state, sample);
                }
                let before_all = self.nearest.is_behind(&planes[0], info.depth_format).bits();
                for (lane, &id) in ids.iter().enumerate() {
                    let is_set = |bits: u32| bits >> (lane % 32) & 1 != 0;
                    let is_front = is_set(triangles.is_front().bits());
                    let mut current =
                        Current { id, is_front, depths: [planes[0].broadcast(lane); N] };
                    for sample in 1..N {
                        current.depths[sample] = planes[sample].broadcast(lane);
                    }
                    let points = triangles.points(lane);
                    self.triangle(&current, points, bounds.lane(lane), is_set(before_all));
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
        is_before_all: bool,
    ) {
        for_each_chunk(
            bounds,
            #[inline(always)]
            |chunk| {
                let mut edges = [Edges::new(shifted::<N>(points, self.state, 0), chunk); N];
                for sample in 1..N {
                    edges[sample] = Edges::new(shifted::<N>(points, self.state, sample), chunk);
                }
                if const { L::WIDTH == 1 } {
                    self.walk_spans(current, &edges, chunk);
                } else if const { N == 1 } && is_before_all {
                    self.walk_cells::<L, N, false>(current, &edges, chunk);
                } else {
                    self.walk_cells::<L, N, true>(current, &edges, chunk);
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
                self.block::<L, N, true>(current, pixel, &covered);
            }
        }
    }

    /// For vectors: visits each block of the cells that no edge excludes.
    #[inline(always)]
    fn walk_cells<L: Lanes<Scalar = S>, const N: usize, const TESTS: bool>(
        &mut self,
        current: &Current<L, N>,
        edges: &[Edges; N],
        chunk: Rect,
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
                    if x + width > cell.right || y + height > cell.bottom {
                        let [x, y] = Block { x, y }.pixels::<L>();
                        covered = [x.less(cell.right) & y.less(cell.bottom); N];
                    }
                    for sample in 0..N {
                        covered[sample] &= values[sample].covered();
                        values[sample] = blocks[sample].step(values[sample], width, 0);
                    }
                    let block = Block { x: chunk.left + x, y: chunk.top + y };
                    self.block::<L, N, TESTS>(current, block, &covered);
                    x += width;
                }
                for sample in 0..N {
                    row[sample] = blocks[sample].step(row[sample], 0, height);
                }
                y += height;
            }
        }
    }

    /// Queues the covered pixels of a block of the frame, after their tests if those are early.
    #[inline(always)]
    fn block<L: Lanes<Scalar = S>, const N: usize, const TESTS: bool>(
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
        let InOrder { queue, target, .. } = &mut self.run;
        let window = target.info.window;
        let in_target = Block { x: block.x - window.left, y: block.y - window.top };
        let (pixels, at, is_front) = (block.pixels(), queue.len, current.is_front);
        let (mut coverage, mut any) = (Int::splat(0), Mask::splat(false));
        for sample in 0..N {
            let (mut live, plane) = (covered[sample], &current.depths[sample]);
            if const { !TESTS } {
                self.passed += u64::from(live.bits().count_ones());
            } else if self.tests.are_late {
                plane.at(pixels).to_bits().store_in(&mut queue.depths[sample], at);
                *queue.is_front(at) = is_front;
            } else if let Some(buffers) = present(target.samples.get_mut(sample)) {
                let depth = plane.at(pixels);
                live = self
                    .tests
                    .apply(buffers, Candidates { block: in_target, live, depth, is_front });
                self.passed += u64::from(live.bits().count_ones());
            }
            (coverage, any) = (coverage | live.select_int(1 << sample, 0), any | live);
        }
        if !(any.any() && self.is_shaded) {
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
        queue.len = at + L::WIDTH;
        if Queue::is_full(queue.len) {
            self.flush::<L>();
        }
    }

    /// Shades the queue, and merges it into the target.
    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>>(&mut self) {
        out_of_line!(L, move || {
            let InOrder { shading, queue, target, .. } = &mut self.run;
            if queue.len == 0 {
                return;
            }
            shading.shade::<L>(queue, target.info.samples);
            if self.tests.are_late {
                self.passed += self.tests.apply_late::<L>(queue, target);
            }
            if self.state.colour_write != [false; 4] {
                let blocks = Arrangement { is_scattered: false, has_coverage: true };
                write_fragments::<L>(queue, blocks, self.state, self.outputs, target);
            }
            queue.len = 0;
        });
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
