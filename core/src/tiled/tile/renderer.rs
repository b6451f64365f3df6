//! The tile renderer: it reads a tile's bins in order, and sends each run of triangles its way.
//!
//! An opaque draw is only rasterized into the visibility buffer, and stays *pending*. Pending draws
//! are shaded at the end of the tile, or as soon as a draw needs the colours behind it.

use heapless::Vec;

use super::backlog::Backlog;
use super::deferred::PendingDraw;
use super::depth::TileDepth;
use super::in_order::InOrder;
use super::shading::Shading;
use super::visibility::{NO_TRIANGLE, RasterState, TileWords, VisibilityBuffer, rasterize};
use crate::geometry::{Viewport, sample_shift};
use crate::invariant::{present, push};
use crate::lanes::{MAX_WIDTH, Scalar, Simd};
use crate::limits::SAMPLES;
use crate::math::Rect;
use crate::merge::{Clear, DepthTest, resolve_samples, writes_all_colours};
use crate::state::{Compare, Query};
use crate::target::{AnyTarget, TargetInfo};
use crate::tiled::arena::Pass;
use crate::tiled::bins::{Chunks, IDS_PER_CHUNK};
use crate::tiled::drawable::{Description, Program};
use crate::tiled::queue::Queue;

/// The most triangles that are drawn at a time.
const MAX_RUN: usize = 256;

/// Scratch memory for one tile.
#[repr(C, align(64))]
pub(crate) struct TileScratch {
    visibility: VisibilityBuffer,
    blocks: Queue,
    scattered: Queue,
    pending: Vec<PendingDraw, 256>,
}

impl TileScratch {
    #[allow(clippy::declare_interior_mutable_const)]
    pub const EMPTY: Self = Self {
        visibility: VisibilityBuffer::EMPTY,
        blocks: Queue::EMPTY,
        scattered: Queue::EMPTY,
        pending: Vec::new(),
    };

    /// Room for one batch's records, and a queue. Such a draw has no other use for the visibility
    /// buffer.
    pub fn for_drawing_at_once(&mut self) -> (&mut [u32], &mut Queue) {
        (self.visibility.samples[0].as_scratch(), &mut self.blocks)
    }

    /// The pending draws after a clear, and the depth keys, which shading does not read.
    fn backlog<'a, S: Scalar>(
        &'a mut self,
        simd: Simd,
        pass: &'a Pass<'a, S>,
        clear: Option<Clear>,
        &TargetInfo { samples, window, .. }: &TargetInfo,
    ) -> (Backlog<'a, S>, [&'a mut TileWords; SAMPLES as usize]) {
        let Self { visibility, blocks, scattered, pending } = self;
        let clear =
            clear.filter(|_| pending.is_empty() || !visibility.is_covered::<S>(simd, samples));
        if !pending.is_empty() {
            visibility.erase_outside(window, samples);
        }
        let (keys, ids) = visibility.keys_and_ids();
        (Backlog { simd, pass, clear, pending, ids, blocks, scattered }, keys)
    }
}

/// Draws what a pass has binned for the tile with this number, which is all of `target`. Each of the
/// `queries` counts the draw that has its place in the list.
#[inline(never)]
pub(crate) fn draw_tile<S: Scalar>(
    simd: Simd,
    pass: &Pass<'_, S>,
    number: usize,
    target: &mut AnyTarget<'_>,
    scratch: &mut TileScratch,
    queries: &mut [Query],
) {
    let (colour_clear, depth_clear) = begin_clear(&pass.clear, target);
    scratch.pending.clear();
    let depth = TileDepth::new(depth_clear);
    let mut renderer = TileRenderer { simd, pass, target, scratch, queries, depth, colour_clear };

    let mut run = Run { draw: 0, ids: [NO_TRIANGLE; _], len: 0 };
    for segment in pass.segments.clone() {
        let segment = present(pass.arena.get(segment * pass.segment_len..)).unwrap_or_default();
        for (draw, ids) in Chunks::new(segment, number) {
            if draw != run.draw || run.len > MAX_RUN - IDS_PER_CHUNK {
                renderer.draw(&mut run);
                (run.draw, run.len) = (draw, 0);
            }
            run.append(ids);
        }
    }
    renderer.draw(&mut run);
    renderer.finish();
}

/// Clears what cannot wait, and gives what can: the clear of the colours, and the key for depth.
/// Colours that triangles all replace are never cleared, nor is depth that stays in the workspace.
fn begin_clear(clear: &Clear, target: &mut AnyTarget<'_>) -> (Option<Clear>, Option<u32>) {
    if !covers_tile(clear, target) {
        target.clear(clear);
        return (None, None);
    }
    if target.info.has_stencil {
        target.clear(&clear.of_stencil());
    }
    (clear.of_colours(), clear.depth.map(|depth| target.info.depth_format.clear_key(depth)))
}

fn covers_tile(clear: &Clear, target: &AnyTarget<'_>) -> bool {
    let tile = target.info.window;
    clear.colour_write == [true; 4]
        && clear.scissor.is_none_or(|scissor| scissor.intersection(tile) == tile)
}

/// The ids of some triangles of one draw, in order.
struct Run {
    draw: u32,
    ids: [u32; MAX_RUN + MAX_WIDTH],
    len: usize,
}

impl Run {
    /// Takes the ids of a bin's chunk, which zeros follow.
    fn append(&mut self, chunk: &[u32; IDS_PER_CHUNK]) {
        if let Some(ids) = present(self.ids.get_mut(self.len..).and_then(<[_]>::first_chunk_mut)) {
            *ids = *chunk;
        }
        self.len += chunk.iter().filter(|&&id| id != NO_TRIANGLE).count();
    }

    /// Repeats the last id for a whole vector, so that idle lanes read a real triangle. Gives the
    /// first id and the last, unless the run is empty.
    fn pad(&mut self) -> Option<[u32; 2]> {
        let (ids, rest) = present(self.ids.split_at_mut_checked(self.len))?;
        let (first, last) = (*ids.first()?, *ids.last()?);
        *present(rest.first_chunk_mut())? = [last; MAX_WIDTH];
        Some([first, last])
    }
}

struct TileRenderer<'a, 't, S: Scalar> {
    simd: Simd,
    pass: &'a Pass<'a, S>,
    target: &'a mut AnyTarget<'t>,
    scratch: &'a mut TileScratch,
    queries: &'a mut [Query],
    depth: TileDepth,
    /// The clear that the colours are still owed.
    colour_clear: Option<Clear>,
}

impl<S: Scalar> TileRenderer<'_, '_, S> {
    fn draw(&mut self, run: &mut Run) {
        let Some(id_range) = run.pad() else { return };
        let Some(program) = present(self.pass.draws.program(run.draw)) else { return };
        let (description, info) = (program.describe(), &self.target.info);
        if let Some(clear) = description.clear {
            return self.clear(clear);
        }
        let test = DepthTest::new(description.state, info.has_depth, info.depth_format);
        let is_counted = (run.draw as usize) < self.queries.len();
        if !is_counted && self.can_defer(&description) {
            self.defer(run, id_range, &description, test);
        } else {
            self.draw_in_order(run, program, test);
        }
    }

    /// A clear among the draws.
    fn clear(&mut self, clear: &Clear) {
        self.shade_pending();
        if clear.depth.is_some() && !covers_tile(clear, self.target) {
            self.depth.move_to_target::<S>(self.simd, self.target, &self.scratch.visibility);
            self.depth = TileDepth::new(None);
        }
        let (colours, depth) = begin_clear(clear, self.target);
        self.colour_clear = colours;
        if depth.is_some() {
            self.depth = TileDepth::new(depth);
        }
    }

    /// Whether depth alone decides which fragment a pixel ends up with, all over the tile.
    fn can_defer(&self, description: &Description<'_, S>) -> bool {
        let (state, effects, info) = (description.state, description.effects, &self.target.info);
        let is_opaque = writes_all_colours(state, info.colours) && effects.colours >= info.colours;
        !description.tests_late(info)
            && (state.stencil.is_none() || !info.has_stencil)
            && (is_opaque || !description.is_shaded(info))
            && Viewport::<S>::visible(state, info.frame, info.window) == info.window
    }

    /// Rasterizes a run into the visibility buffer, and notes that it has to be shaded.
    fn defer(
        &mut self,
        run: &Run,
        [first_id, last_id]: [u32; 2],
        description: &Description<'_, S>,
        test: DepthTest,
    ) {
        if self.scratch.pending.is_full() {
            self.shade_pending();
        }
        let (TileScratch { visibility, pending, .. }, info) =
            (&mut *self.scratch, self.target.info);
        self.depth.begin_draw::<S>(self.simd, test, self.target, visibility);
        // A draw that only writes depth leaves no ids, and so is never shaded.
        let writes_ids = description.is_shaded(&info);
        let mut bounds = Rect::EMPTY;
        for (sample, buffer) in visibility.samples.iter_mut().enumerate().take(info.samples) {
            if writes_ids && pending.is_empty() {
                buffer.ids_mut().fill(NO_TRIANGLE);
            }
            let shift = sample_shift(description.state, sample, info.samples);
            let state = RasterState { tile: info.window, shift, test, writes_ids };
            let (simd, records) = (self.simd, self.pass.arena);
            bounds = bounds.union(rasterize::<S>(simd, buffer, state, records, &run.ids, run.len));
        }
        match pending.last_mut() {
            _ if !writes_ids => {}
            Some(last) if last.draw == run.draw => {
                (last.last_id, last.bounds) = (last_id, last.bounds.union(bounds));
            }
            _ => push(pending, PendingDraw { draw: run.draw, first_id, last_id, bounds }),
        }
    }

    fn draw_in_order(&mut self, run: &Run, program: &dyn Program<S>, test: DepthTest) {
        self.shade_pending();
        let (simd, target) = (self.simd, &mut *self.target);
        let TileScratch { visibility, blocks, .. } = &mut *self.scratch;
        if test.compare != Compare::Always || test.write {
            self.depth.begin_draw::<S>(simd, test, target, visibility);
        }
        let run_in_order = InOrder {
            shading: Shading { simd, program, records: self.pass.arena },
            ids: present(run.ids.get(..run.len)).unwrap_or_default(),
            is_counted: (run.draw as usize) < self.queries.len(),
            queue: blocks,
            visibility: Some(visibility),
            target,
        };
        let passed = run_in_order.draw();
        if let Some(query) = self.queries.get_mut(run.draw as usize) {
            *query += passed;
        }
    }

    /// Brings the target's colours up to date.
    fn shade_pending(&mut self) {
        let clear = self.colour_clear.take();
        if clear.is_some() || !self.scratch.pending.is_empty() {
            let (backlog, _) = self.scratch.backlog(self.simd, self.pass, clear, &self.target.info);
            backlog.apply(self.target);
            self.scratch.pending.clear();
        }
    }

    fn finish(mut self) {
        let (simd, pass, info) = (self.simd, self.pass, self.target.info);
        if pass.keeps_depth {
            self.depth.move_to_target::<S>(simd, self.target, &self.scratch.visibility);
        }
        if info.samples > 1
            && !pass.keeps_samples
            && self.colour_clear.as_ref().is_some_and(|clear| self.target.is_cleared_by(clear))
        {
            // Nothing needs the depth keys any more, so the samples' colours can take their place.
            let (backlog, keys) = self.scratch.backlog(simd, pass, self.colour_clear, &info);
            return backlog.apply_and_resolve(self.target, keys);
        }
        self.shade_pending();
        if pass.is_last {
            resolve_samples::<S>(simd, self.target);
        }
    }
}
