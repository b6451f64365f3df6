//! The job that draws one tile.
//!
//! Draws whose fragments simply replace what is behind them only resolve their visibility, and are
//! shaded later, once for each pixel. Any other draw first lets those catch up, and then draws in
//! order.

use heapless::Vec;

use super::bins::{Chunks, IDS_PER_CHUNK};
use super::deferred::{Deferred, Waiting};
use super::frame::Programs;
use super::visibility::{IsFull, NO_TRIANGLE, Resolve, Visibility};
use crate::format::DepthFormat;
use crate::geometry::Viewport;
use crate::lanes::{Kernel, Lanes, MAX_WIDTH, Scalar, Simd, out_of_line};
use crate::merge::{DepthTest, writes_all_colours};
use crate::pipeline::batched::{Description, Queue, draw_in_order};
use crate::target::Tile;
use crate::{Clear, Colours, Compare, Target, Workspace};

/// The most triangles that are drawn at a time.
const RUN_LEN: usize = 256;

/// Scratch memory for one tile.
#[repr(C, align(64))]
pub(crate) struct TileScratch {
    visibility: Visibility,
    loose: Queue,
    waiting: Vec<Waiting, 256>,
}

impl TileScratch {
    pub const EMPTY: Self =
        Self { visibility: Visibility::EMPTY, loose: Queue::EMPTY, waiting: Vec::new() };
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
    pub fn run(mut self, workspace: &mut Workspace) {
        let Workspace { queue, tile: scratch, simd, .. } = workspace;
        let (pass, target) = (&self.pass, &mut self.tile.target);
        let clear = Clear { depth: None, ..pass.clear };
        let depth = pass.clear.depth_key::<D>().map_or(DepthHome::Target, DepthHome::Cleared);
        scratch.waiting.clear();
        simd.run(Painter {
            simd: *simd,
            pass,
            number: self.number,
            target,
            queue,
            scratch,
            depth,
            clear,
        });
    }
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
    depth: DepthHome,
    /// What is still to be cleared. Colours that are all replaced never are.
    clear: Clear,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Painter<'_, '_, S, C, D> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        let Pass { arena, part_len, parts: [first, end], keeps_depth, .. } = *self.pass;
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
        if keeps_depth {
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
        out_of_line::<L, _>(
            #[inline(always)]
            || {
                let description = program.describe();
                if self.can_defer(&description) {
                    return self.resolve::<L>(draw, &description, ids, count);
                }
                self.shade_waiting();
                self.move_depth_to_target::<L>();
                let (records, ids) = (self.pass.arena, &ids[..count.min(RUN_LEN)]);
                draw_in_order::<L, C, D>(self.simd, program, records, ids, self.queue, self.target);
            },
        );
    }

    #[inline(always)]
    fn can_defer(&self, description: &Description<'_, S>) -> bool {
        let (state, effects) = (description.state, description.effects);
        let (frame, tile) = (self.target.frame(), self.target.window());
        let replaces = writes_all_colours(state) && effects.colours >= C::COUNT;
        !effects.tests_late()
            && (replaces || !description.is_shaded::<C>())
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
        let writes_ids = description.is_shaded::<C>();
        if writes_ids && waiting.is_empty() {
            visibility.ids.fill(NO_TRIANGLE);
        }
        let (records, resolve) = (self.pass.arena, Resolve { tile, test, writes_ids });
        // The usual test gets a loop of its own, with nothing left to decide in it.
        let bounds = if L::WIDTH > 1 && test.compare == Compare::Less && test.write && writes_ids {
            let test = DepthTest { compare: Compare::Less, write: true };
            visibility.resolve::<L, D>(
                Resolve { tile, test, writes_ids: true },
                records,
                ids,
                count,
            )
        } else {
            visibility.resolve::<L, D>(resolve, records, ids, count)
        };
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
            return self.target.clear(clear);
        }
        if clear.colour.is_some() && !self.simd.run::<S, _>(IsFull(visibility)) {
            self.target.clear(clear);
        }
        visibility.erase_outside(self.target.window());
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
        let visibility = &mut self.scratch.visibility;
        match self.depth {
            DepthHome::Cleared(key) => visibility.fill_depth(key),
            DepthHome::Target => visibility.load_depth::<L, D>(&mut self.target.depth),
            DepthHome::Scratch => {}
        }
        self.depth = DepthHome::Scratch;
    }

    #[inline(always)]
    fn move_depth_to_target<L: Lanes>(&mut self) {
        let buffer = &mut self.target.depth;
        match self.depth {
            DepthHome::Cleared(key) => buffer.fill(buffer.bounds(), key),
            DepthHome::Scratch => self.scratch.visibility.store_depth::<L, D>(buffer),
            DepthHome::Target => {}
        }
        self.depth = DepthHome::Target;
    }
}
