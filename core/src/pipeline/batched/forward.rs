//! Drawing triangles in order, straight into the target.

use super::drawable::{Description, Program};
use super::queue::Queue;
use super::records::gather_triangles;
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Viewport, sample_reach, sample_shift};
use crate::lanes::{Int, Lanes, Mask, Scalar, SetBits, Simd, out_of_line};
use crate::math::Rect;
use crate::merge::{Candidates, test, write_colours, writes_colour};
use crate::raster::{DepthPlane, Edges, cell_rect, for_each_chunk};
use crate::target::{Block, Place};
use crate::{Colours, Query, SAMPLES, Target};

/// Something for each sample. Those that the target lacks are unused, and cost nothing.
type PerSample<T> = [T; SAMPLES as usize];

/// Rasterizes, tests, shades and merges the triangles with these ids.
#[inline(always)]
pub(crate) fn draw_in_order<L: Lanes, C: Colours, D: DepthFormat>(
    simd: Simd,
    program: &dyn Program<L::Scalar>,
    records: &[u32],
    ids: &[u32],
    queue: &mut Queue,
    target: &mut Target<'_, C, D>,
) -> Query {
    out_of_line::<L, _>(
        #[inline(always)]
        || {
            let description = program.describe();
            let mut forward = Forward {
                simd,
                program,
                tests_late: description.effects.tests_late(description.state),
                is_shaded: description.is_shaded(C::COUNT),
                description,
                records,
                queue,
                target,
                passed: Query::default(),
            };
            forward.queue.len = 0;
            forward.triangles::<L>(ids);
            forward.flush::<L>();
            forward.passed
        },
    )
}

struct Forward<'a, 't, S, C, D: DepthFormat> {
    simd: Simd,
    program: &'a dyn Program<S>,
    description: Description<'a, S>,
    tests_late: bool,
    is_shaded: bool,
    records: &'a [u32],
    queue: &'a mut Queue,
    target: &'a mut Target<'t, C, D>,
    passed: Query,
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
        let (state, frame, window) =
            (self.description.state, self.target.frame(), self.target.window());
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
            for (lane, &id) in ids.iter().enumerate() {
                let is_front = triangle.is_front().bits() >> (lane % 32) & 1 != 0;
                let mut current = Current { id, is_front, depths: [planes[0].broadcast(lane); _] };
                for sample in 1..C::SAMPLES {
                    current.depths[sample] = planes[sample].broadcast(lane);
                }
                let points = triangle.points(lane);
                for_each_chunk(
                    bounds.lane(lane),
                    #[inline(always)]
                    |chunk| {
                        let edges = core::array::from_fn(|sample| {
                            let [x, y] = sample_shift(state, sample, C::SAMPLES);
                            Edges::new(
                                points.map(|at| [at[0].wrapping_add(x), at[1].wrapping_add(y)]),
                                chunk,
                            )
                        });
                        if L::WIDTH == 1 {
                            self.spans(&current, &edges, chunk);
                        } else {
                            self.cells(&current, &edges, chunk);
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
                self.block(current, Block { x: chunk.left + x, y: chunk.top + y }, &covered);
            }
        }
    }

    #[inline(always)]
    fn cells<L: Lanes<Scalar = S>>(
        &mut self,
        current: &Current<L>,
        edges: &PerSample<Edges>,
        chunk: Rect,
    ) {
        let local = chunk.relative_to(chunk);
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
            let mut block = Block { x: cell.left, y: cell.top };
            while block.y < cell.bottom {
                let [x, y] = block.pixels::<L>();
                let mut covered = [x.less(cell.right) & y.less(cell.bottom); SAMPLES as usize];
                let mut any = Mask::splat(false);
                for sample in 0..C::SAMPLES {
                    covered[sample] = covered[sample] & blocks[sample].at(block).covered();
                    any = any | covered[sample];
                }
                if any.any() {
                    self.block(
                        current,
                        Block { x: chunk.left + block.x, y: chunk.top + block.y },
                        &covered,
                    );
                }
                block.x += Block::width::<L>();
                if block.x >= cell.right {
                    block = Block { x: cell.left, y: block.y + Block::height::<L>() };
                }
            }
        }
    }

    /// Queues the covered pixels of a block of the frame, after their tests where those can be early.
    #[inline(always)]
    fn block<L: Lanes<Scalar = S>>(
        &mut self,
        current: &Current<L>,
        block: Block,
        covered: &PerSample<Mask<L>>,
    ) {
        let window = self.target.window();
        let local = Block { x: block.x - window.left, y: block.y - window.top };
        let ([x, y], at, is_front) = (block.pixels(), self.queue.len, current.is_front);
        let (mut samples, mut any) = (Int::splat(0), Mask::splat(false));
        for sample in 0..C::SAMPLES {
            let (mut live, depth) = (covered[sample], current.depths[sample].at([x, y]));
            if self.tests_late {
                depth.to_bits().store_wrapping(&mut self.queue.depths[sample], at);
                self.queue.is_front[at % self.queue.is_front.len()] = is_front;
            } else {
                live = self.test(sample, Candidates { block: local, live, depth, is_front });
            }
            (samples, any) = (samples | live.select_int(1 << sample, 0), any | live);
        }
        let Some(lane) = any.lanes().next().filter(|_| self.is_shaded) else { return };
        // Idle lanes shade a live pixel again, so that a shader sees no point outside its triangle.
        let stand_in = (block.x + lane as i32 % 4) | (block.y + lane as i32 / 4) << 16;
        samples.store_wrapping(&mut self.queue.live, at);
        self.queue.set_block(at, local);
        self.queue.push(Int::splat(current.id as i32), any.select_int(x | y << 16, stand_in));
        if self.queue.is_full() {
            self.flush::<L>();
        }
    }

    #[inline(always)]
    fn test<L: Lanes>(&mut self, sample: usize, candidates: Candidates<L>) -> Mask<L> {
        let state = self.description.state;
        let passed = self.target.with_sample(
            sample,
            #[inline(always)]
            |target| test(target, state, candidates),
        );
        self.passed += Query(passed.bits().count_ones().into());
        passed
    }

    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>>(&mut self) {
        if self.queue.len > 0 {
            self.program.shade_fragments(self.simd, self.records, self.queue);
            out_of_line::<L, _>(
                #[inline(always)]
                || self.merge::<L>(),
            );
            self.queue.len = 0;
        }
    }

    #[inline(always)]
    fn merge<L: Lanes<Scalar = S>>(&mut self) {
        let Description { state, effects, .. } = self.description;
        for at in self.queue.vectors::<L>() {
            let (block, mut samples) =
                (self.queue.block(at), Int::<L>::load_wrapping(&self.queue.live, at));
            if let Some(alpha_test) = effects.alpha_test(state) {
                samples = alpha_test.passes(self.queue.colour::<L>(0, at).a).select_int(samples, 0);
            }
            for sample in 0..C::SAMPLES {
                let mut live = (samples & 1 << sample).greater(0);
                if self.tests_late {
                    let depths = &self.queue.depths[if effects.writes_depth { 0 } else { sample }];
                    let depth = L::from_bits(Int::load_wrapping(depths, at));
                    let is_front = self.queue.is_front[at % self.queue.is_front.len()];
                    live = self.test(sample, Candidates { block, live, depth, is_front });
                }
                if !writes_colour::<C>(state) || (C::SAMPLES > 1 && !live.any()) {
                    continue;
                }
                let place = if live.all() { Place::Whole(block) } else { Place::Part(block, live) };
                let queue = &*self.queue;
                self.target.with_sample(
                    sample,
                    #[inline(always)]
                    |target| {
                        write_colours(
                            target,
                            state,
                            place,
                            effects.colours,
                            #[inline(always)]
                            |index| queue.colour(index, at),
                        );
                    },
                );
            }
        }
    }
}
