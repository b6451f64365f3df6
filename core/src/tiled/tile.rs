//! The job that draws one tile.
//!
//! Draws whose fragments simply replace what is behind them only resolve their visibility, and are
//! shaded later, once for each pixel. Any other draw first lets those catch up, and then draws in
//! order.

use heapless::Vec;

use super::bins::{Chunks, IDS_PER_CHUNK};
use super::deferred::{Deferred, Waiting};
use super::frame::Programs;
use super::visibility::{IsFull, NO_TRIANGLE, Resolve, Visibility, for_each_block};
use crate::format::DepthFormat;
use crate::geometry::{Viewport, sample_shift};
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Scalar, Simd};
use crate::limits::SAMPLES;
use crate::math::Rect;
use crate::merge::{Clear, DepthTest, Query, writes_all_colours};
use crate::out_of_line;
use crate::state::Compare;
use crate::target::{Colours, Target, Tile};
use crate::tiled::Workspace;
use crate::tiled::batched::{Description, Queue, draw_in_order};

/// The most triangles that are drawn at a time.
const RUN_LEN: usize = 256;

/// Scratch memory for one tile.
#[repr(C, align(64))]
pub(crate) struct TileScratch {
    /// For each sample.
    visibility: [Visibility; SAMPLES as usize],
    loose: Queue,
    waiting: Vec<Waiting, 256>,
}

impl TileScratch {
    pub const EMPTY: Self =
        Self { visibility: [Visibility::EMPTY; _], loose: Queue::EMPTY, waiting: Vec::new() };
}

/// What all tiles of a pass share.
#[derive(Clone, Copy)]
pub(super) struct Pass<'j, S: Scalar> {
    pub draws: &'j dyn Programs<S>,
    pub arena: &'j [u32],
    pub part_len: usize,
    /// The first part to draw, and the one after the last.
    pub parts: [usize; 2],
    pub clear: Clear,
    pub keeps_depth: bool,
    pub is_last: bool,
}

/// Draws one tile of a [`Frame`](crate::Frame).
#[must_use = "a job does nothing until it is run"]
pub struct TileJob<'j, 'a, S: Scalar, C, D: DepthFormat> {
    pub(super) pass: Pass<'j, S>,
    pub(super) number: usize,
    pub(super) tile: Tile<'j, 'a, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> TileJob<'_, '_, S, C, D> {
    /// Draws the tile.
    pub fn run(self, workspace: &mut Workspace) {
        self.run_with_queries(workspace, &mut []);
    }

    /// The same, and counts as [`Frame::finish_with_queries`](crate::Frame::finish_with_queries)
    /// does. Give each thread a list of its own, and add them up afterwards.
    pub fn run_with_queries(mut self, workspace: &mut Workspace, queries: &mut [Query]) {
        let Workspace { queue, tile: scratch, simd, .. } = workspace;
        let (pass, target) = (&self.pass, &mut self.tile.target);
        let (mut clear, mut depth) = (pass.clear, DepthHome::Target);
        let is_whole = clear
            .scissor
            .is_none_or(|scissor| scissor.intersection(target.window()) == target.window());
        if is_whole && clear.colour_write == [true; 4] {
            depth = clear.depth_key::<D>().map_or(depth, DepthHome::Cleared);
            clear.depth = None;
            clear_now(target, Clear { colour: None, integer: None, ..clear });
            clear.stencil = None;
        } else {
            clear_now(target, core::mem::take(&mut clear));
        }
        scratch.waiting.clear();
        let (simd, number) = (*simd, self.number);
        simd.run(Painter {
            simd,
            pass,
            number,
            target,
            queue,
            scratch,
            queries,
            depth,
            nearest: None,
            clear,
        });
        if pass.is_last {
            target.resolve_samples::<S>(simd);
        }
    }
}

#[inline(never)]
fn clear_now<C: Colours, D: DepthFormat>(target: &mut Target<'_, C, D>, clear: Clear) {
    target.clear(clear);
}

/// Where the tile's depth is.
#[derive(Clone, Copy, PartialEq)]
enum DepthHome {
    /// Nowhere yet: every pixel has this key.
    Cleared(u32),
    Target,
    Scratch,
}

struct Painter<'a, 't, S: Scalar, C, D: DepthFormat> {
    simd: Simd,
    pass: &'a Pass<'a, S>,
    number: usize,
    target: &'a mut Target<'t, C, D>,
    queue: &'a mut Queue,
    scratch: &'a mut TileScratch,
    queries: &'a mut [Query],
    depth: DepthHome,
    /// No depth key of the tile is less, where that has been worked out since the last write.
    nearest: Option<i32>,
    /// What is still to be cleared. Colours that are all replaced never are.
    clear: Clear,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Painter<'_, '_, S, C, D> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        let Pass { arena, part_len, parts: [first, end], keeps_depth, is_last, .. } = *self.pass;
        let (mut ids, mut count, mut current) = ([0; RUN_LEN + MAX_WIDTH], 0, 0);
        for part in first..end {
            let part = arena.get(part * part_len..).unwrap_or(&[]);
            for (draw, chunk) in Chunks::new(part, self.number) {
                if draw != current || count > RUN_LEN - IDS_PER_CHUNK {
                    self.draw::<L>(current, &mut ids, count);
                    (current, count) = (draw, 0);
                }
                ids[count % RUN_LEN..][..IDS_PER_CHUNK].copy_from_slice(chunk);
                count += chunk.iter().filter(|&&id| id != NO_TRIANGLE).count();
            }
        }
        self.draw::<L>(current, &mut ids, count);
        self.shade_waiting();
        if keeps_depth || !is_last {
            self.move_depth_to_target::<L>();
        }
    }
}

impl<S: Scalar, C: Colours, D: DepthFormat> Painter<'_, '_, S, C, D> {
    #[inline(always)]
    fn draw<L: Lanes<Scalar = S>>(
        &mut self,
        draw: u32,
        ids: &mut [u32; RUN_LEN + MAX_WIDTH],
        count: usize,
    ) {
        let Some(program) = self.pass.draws.program(draw) else { return };
        let Some((&mut [.., last_id], rest)) = ids.split_at_mut_checked(count) else { return };
        rest.iter_mut().take(MAX_WIDTH).for_each(|id| *id = last_id);
        out_of_line!(L, || {
            let description = program.describe();
            let test = DepthTest::new::<D>(description.state);
            if test.write {
                self.nearest = None;
            }
            if draw as usize >= self.queries.len() && self.can_defer(&description) {
                return self.resolve::<L>(draw, &description, ids, count);
            }
            self.shade_waiting();
            self.move_depth_to_target::<L>();
            let (records, ids) = (self.pass.arena, &ids[..count.min(RUN_LEN)]);
            let sure_below = self.sure_below::<L>(test);
            let passed = draw_in_order(
                self.simd,
                program,
                records,
                ids,
                sure_below,
                self.queue,
                self.target,
            );
            if let Some(query) = self.queries.get_mut(draw as usize) {
                *query += passed;
            }
        });
    }

    /// Smoke, glass and labels mostly lie before all else in a tile, and so need no test.
    #[inline(always)]
    fn sure_below<L: Lanes>(&mut self, test: DepthTest) -> Option<i32> {
        if L::WIDTH == 1
            || C::SAMPLES > 1
            || test.write
            || !matches!(test.compare, Compare::Less | Compare::LessEqual)
        {
            return None;
        }
        if self.nearest.is_none() {
            let (depth, mut nearest) = (&mut self.target.depth, Int::<L>::splat(i32::MAX));
            for_each_block::<L>(
                depth.bounds(),
                #[inline(always)]
                |block| nearest = nearest.min(depth.load(block)),
            );
            self.nearest = Some(!(nearest ^ -1).greatest());
        }
        self.nearest
    }

    #[inline(always)]
    fn can_defer(&self, description: &Description<'_, S>) -> bool {
        let (state, effects) = (description.state, description.effects);
        let (frame, tile) = (self.target.frame(), self.target.window());
        let replaces = writes_all_colours(state) && effects.colours >= C::COUNT;
        !effects.tests_late(state)
            && (state.stencil.is_none() || !self.target.has_stencil())
            && (replaces || !description.is_shaded(C::COUNT))
            && Viewport::<S>::visible(state, frame, tile) == tile
    }

    #[inline(always)]
    fn resolve<L: Lanes<Scalar = S>>(
        &mut self,
        draw: u32,
        description: &Description<'_, S>,
        ids: &[u32; RUN_LEN + MAX_WIDTH],
        count: usize,
    ) {
        self.move_depth_to_scratch::<L>();
        if self.scratch.waiting.is_full() {
            self.shade_waiting();
        }
        let TileScratch { visibility, waiting, .. } = self.scratch;
        let (tile, test) = (self.target.window(), DepthTest::new::<D>(description.state));
        let writes_ids = description.is_shaded(C::COUNT);
        let (records, mut bounds) = (self.pass.arena, Rect::EMPTY);
        for (sample, visibility) in visibility.iter_mut().enumerate().take(C::SAMPLES) {
            if writes_ids && waiting.is_empty() {
                visibility.ids.fill(NO_TRIANGLE);
            }
            let shift = sample_shift(description.state, sample, C::SAMPLES);
            let resolve = Resolve { tile, shift, test, writes_ids };
            bounds = bounds.union(visibility.resolve_any::<L, D>(resolve, records, ids, count));
        }
        let (first_id, last_id) = (ids[0], ids[count % ids.len()]);
        match waiting.last_mut() {
            _ if !writes_ids => {}
            Some(last) if last.draw == draw => {
                *last = Waiting { last_id, bounds: last.bounds.union(bounds), ..*last };
            }
            _ => _ = waiting.push(Waiting { draw, first_id, last_id, bounds }),
        }
    }

    /// Brings the target's colours up to date.
    fn shade_waiting(&mut self) {
        let TileScratch { visibility, loose, waiting: list } = self.scratch;
        let clear = core::mem::take(&mut self.clear);
        if list.is_empty() {
            return clear_now(self.target, clear);
        }
        let (has_colour, mut is_covered) =
            (clear.colour.is_some() || clear.integer.is_some(), true);
        for visibility in visibility.iter_mut().take(C::SAMPLES) {
            is_covered = is_covered && has_colour && self.simd.run::<S, _>(IsFull(visibility));
            visibility.erase_outside(self.target.window());
        }
        if !is_covered {
            clear_now(self.target, clear);
        }
        for &waiting in list.iter() {
            let Some(program) = self.pass.draws.program(waiting.draw) else { continue };
            let (simd, records, whole, target) =
                (self.simd, self.pass.arena, &mut *self.queue, &mut *self.target);
            simd.run(Deferred {
                simd,
                program,
                records,
                waiting,
                visibility,
                whole,
                loose,
                target,
            });
        }
        list.clear();
    }

    #[inline(always)]
    fn move_depth_to_scratch<L: Lanes>(&mut self) {
        for (sample, visibility) in self.scratch.visibility.iter_mut().enumerate().take(C::SAMPLES)
        {
            match self.depth {
                DepthHome::Cleared(key) => visibility.fill_depth(key),
                DepthHome::Target => self.target.with_sample(
                    sample,
                    #[inline(always)]
                    |target| visibility.load_depth::<L, D>(&mut target.depth),
                ),
                DepthHome::Scratch => {}
            }
        }
        self.depth = DepthHome::Scratch;
    }

    #[inline(always)]
    fn move_depth_to_target<L: Lanes>(&mut self) {
        match self.depth {
            DepthHome::Cleared(key) => self.target.depth.fill(self.target.depth.bounds(), key),
            DepthHome::Scratch => {
                for (sample, visibility) in
                    self.scratch.visibility.iter().enumerate().take(C::SAMPLES)
                {
                    self.target.with_sample(
                        sample,
                        #[inline(always)]
                        |target| visibility.store_depth::<L, D>(&mut target.depth),
                    );
                }
            }
            DepthHome::Target => {}
        }
        self.depth = DepthHome::Target;
    }
}
