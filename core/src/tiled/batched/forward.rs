//! Drawing triangles in order, straight into the target.

use super::drawable::Program;
use super::merger::Merger;
use super::queue::Queue;
use super::records::gather_triangles;
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Viewport, sample_reach, sample_shift};
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, SetBits, Simd};
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};
use crate::merge::{Candidates, Query};
use crate::out_of_line;
use crate::raster::{DepthPlane, Edges, cell_rect, for_each_chunk};
use crate::state::State;
use crate::target::{Colours, Target};

/// Something for each sample. Those that the target lacks are unused, and cost nothing.
type PerSample<T> = [T; SAMPLES as usize];

/// Rasterizes, tests, shades and merges the triangles with these ids.
///
/// A triangle whose depth keys are all under `sure_below` passes the depth test unasked.
#[inline(never)]
pub(crate) fn draw_in_order<S: Scalar, C: Colours, D: DepthFormat>(
    simd: Simd,
    program: &dyn Program<S>,
    records: &[u32],
    ids: &[u32],
    sure_below: Option<i32>,
    queue: &mut Queue,
    target: &mut Target<'_, C, D>,
) -> Query {
    let description = program.describe();
    let merger = Merger::new::<C, D>(&description, target.has_stencil());
    let is_shaded = description.is_shaded(C::COUNT);
    queue.len = 0;
    let sure_below = sure_below.filter(|_| merger.tests_only_depth_early()).unwrap_or(0);
    simd.run(Forward {
        simd,
        program,
        merger,
        is_shaded,
        records,
        ids,
        sure_below,
        queue,
        target,
        passed: 0,
    })
}

struct Forward<'a, 't, S, C, D: DepthFormat> {
    simd: Simd,
    program: &'a dyn Program<S>,
    merger: Merger<'a>,
    is_shaded: bool,
    records: &'a [u32],
    ids: &'a [u32],
    sure_below: i32,
    queue: &'a mut Queue,
    target: &'a mut Target<'t, C, D>,
    passed: u64,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Forward<'_, '_, S, C, D> {
    type Output = Query;
    // Most of the work for a block is the same whatever its size.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) -> Query {
        self.triangles::<L>(self.ids);
        self.flush::<L>();
        Query(self.passed)
    }
}

/// One triangle, in every lane.
struct Current<L> {
    id: u32,
    is_front: bool,
    depths: PerSample<DepthPlane<L>>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Forward<'_, '_, S, C, D> {
    #[inline(always)]
    fn triangles<L: Lanes<Scalar = S>>(&mut self, ids: &[u32]) {
        let (state, frame, window) = (self.merger.state, self.target.frame(), self.target.window());
        let visible = Viewport::<S>::visible(state, frame, window);
        for ids in ids.chunks(L::WIDTH) {
            let lanes = Int::<L>::from_lanes(|lane| ids.get(lane).map_or(0, |&id| id as i32));
            let (triangle, _) = gather_triangles(self.records, lanes);
            let bounds =
                Bounds::of_samples(&triangle.corners, sample_reach(C::SAMPLES)).within(visible);
            let mut planes =
                [DepthPlane::new(&triangle.shifted(sample_shift(state, 0, C::SAMPLES)));
                    SAMPLES as usize];
            for sample in 1..C::SAMPLES {
                planes[sample] =
                    DepthPlane::new(&triangle.shifted(sample_shift(state, sample, C::SAMPLES)));
            }
            let sure = D::key(planes[0].greatest).max(0).less(self.sure_below);
            for (lane, &id) in ids.iter().enumerate() {
                let is_set = |bits: u32| bits >> (lane % 32) & 1 != 0;
                let is_front = is_set(triangle.is_front().bits());
                let mut current = Current { id, is_front, depths: [planes[0].broadcast(lane); _] };
                for sample in 1..C::SAMPLES {
                    current.depths[sample] = planes[sample].broadcast(lane);
                }
                let points = triangle.points(lane);
                for_each_chunk(
                    bounds.lane(lane),
                    #[inline(always)]
                    |chunk| {
                        let mut edges =
                            [Edges::new(shifted(points, state, 0, C::SAMPLES), chunk); _];
                        for sample in 1..C::SAMPLES {
                            edges[sample] =
                                Edges::new(shifted(points, state, sample, C::SAMPLES), chunk);
                        }
                        if L::WIDTH == 1 {
                            self.spans(&current, &edges, chunk);
                        } else if C::SAMPLES == 1 && is_set(sure.bits()) {
                            self.cells::<L, false>(&current, &edges, chunk);
                        } else {
                            self.cells::<L, true>(&current, &edges, chunk);
                        }
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn spans<L: Lanes<Scalar = S>>(
        &mut self,
        current: &Current<L>,
        edges: &PerSample<Edges>,
        chunk: Rect,
    ) {
        let local = chunk.relative_to(chunk);
        for y in 0..local.bottom {
            let spans = edges.each_ref().map(|edges| edges.span(y, 0..local.right));
            let used = || spans.iter().take(C::SAMPLES).filter(|span| !span.is_empty());
            let (start, end) =
                (used().map(|span| span.start).min(), used().map(|span| span.end).max());
            for x in start.unwrap_or(0)..end.unwrap_or(0) {
                let covered = spans.each_ref().map(|span| Mask::splat(span.contains(&x)));
                self.block::<L, true>(
                    current,
                    Block { x: chunk.left + x, y: chunk.top + y },
                    &covered,
                );
            }
        }
    }

    #[inline(always)]
    fn cells<L: Lanes<Scalar = S>, const TESTS: bool>(
        &mut self,
        current: &Current<L>,
        edges: &PerSample<Edges>,
        chunk: Rect,
    ) {
        let local = chunk.relative_to(chunk);
        let (width, height) = (Block::width::<L>(), Block::height::<L>());
        let (mut blocks, mut cells) = ([edges[0].blocks::<L>(); SAMPLES as usize], 0);
        for sample in 0..C::SAMPLES {
            blocks[sample] = edges[sample].blocks();
            cells |= edges[sample].cells::<L>(
                local,
                #[inline(always)]
                |_| Mask::splat(true),
            );
        }
        for cell in SetBits(cells) {
            let cell = cell_rect(cell).intersection(local);
            let (mut y, mut row) =
                (cell.top, [blocks[0].at(Block { x: 0, y: 0 }); SAMPLES as usize]);
            for sample in 0..C::SAMPLES {
                row[sample] = blocks[sample].at(Block { x: cell.left, y });
            }
            while y < cell.bottom {
                let (mut x, mut values) = (cell.left, row);
                while x < cell.right {
                    let mut covered = [Mask::splat(true); SAMPLES as usize];
                    if x + width > cell.right || y + height > cell.bottom {
                        let [x, y] = Block { x, y }.pixels::<L>();
                        covered = [x.less(cell.right) & y.less(cell.bottom); _];
                    }
                    for sample in 0..C::SAMPLES {
                        covered[sample] = covered[sample] & values[sample].covered();
                        values[sample] = blocks[sample].step(values[sample], width, 0);
                    }
                    self.block::<L, TESTS>(
                        current,
                        Block { x: chunk.left + x, y: chunk.top + y },
                        &covered,
                    );
                    x += width;
                }
                for sample in 0..C::SAMPLES {
                    row[sample] = blocks[sample].step(row[sample], 0, height);
                }
                y += height;
            }
        }
    }

    /// Queues the covered pixels of a block of the frame, after their tests where those can be early.
    #[inline(always)]
    fn block<L: Lanes<Scalar = S>, const TESTS: bool>(
        &mut self,
        current: &Current<L>,
        block: Block,
        covered: &PerSample<Mask<L>>,
    ) {
        let mut inside = covered[0];
        for sample in 1..C::SAMPLES {
            inside = inside | covered[sample];
        }
        let Some(lane) = inside.lanes().next() else { return };
        let window = self.target.window();
        let local = Block { x: block.x - window.left, y: block.y - window.top };
        let ([x, y], at, is_front) = (block.pixels(), self.queue.len, current.is_front);
        let (mut samples, mut any) = (Int::splat(0), Mask::splat(false));
        for sample in 0..C::SAMPLES {
            let (mut live, plane) = (covered[sample], &current.depths[sample]);
            if !TESTS {
                self.passed += u64::from(live.bits().count_ones());
            } else if self.merger.tests_late {
                plane.at([x, y]).to_bits().store_wrapping(&mut self.queue.depths[sample], at);
                self.queue.is_front[at % self.queue.is_front.len()] = is_front;
            } else {
                let candidates =
                    Candidates { block: local, live, depth: plane.at([x, y]), is_front };
                live = self.merger.test(self.target, sample, candidates);
                self.passed += u64::from(live.bits().count_ones());
            }
            (samples, any) = (samples | live.select_int(1 << sample, 0), any | live);
        }
        if !(any.any() && self.is_shaded) {
            return;
        }
        let mut pixels = x | y << 16;
        if !inside.all() {
            // Idle lanes shade a covered pixel again, so that a shader sees no point outside its triangle.
            let stand_in = (block.x + lane as i32 % 4) | (block.y + lane as i32 / 4) << 16;
            pixels = inside.select_int(pixels, stand_in);
        }
        samples.store_wrapping(&mut self.queue.live, at);
        self.queue.set_block(at, local);
        self.queue.push(Int::splat(current.id as i32), pixels);
        if self.queue.is_full() {
            self.flush::<L>();
        }
    }

    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>>(&mut self) {
        if self.queue.len > 0 {
            out_of_line!(L, || {
                self.program.shade_fragments(self.simd, self.records, self.queue);
                self.passed += self.merger.merge::<L, C, D>(self.queue, self.target);
                self.queue.len = 0;
            });
        }
    }
}

/// A triangle's corners as a sample sees them.
#[inline(always)]
fn shifted(
    [a, b, c]: [[i32; 2]; 3],
    state: &State,
    sample: usize,
    samples: usize,
) -> [[i32; 2]; 3] {
    let [x, y] = sample_shift(state, sample, samples);
    let moved = |at: [i32; 2]| [at[0].wrapping_add(x), at[1].wrapping_add(y)];
    [moved(a), moved(b), moved(c)]
}
