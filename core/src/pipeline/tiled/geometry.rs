//! The job that shades vertices and bins triangles.
//!
//! It does both for one batch before the next, so that the vertices are still in the cache when
//! their triangles are assembled, and a mesh of any size goes through an arena of any size.

use core::marker::PhantomData;

use super::bins::{Bins, Grid, Progress};
use super::frame::Programs;
use crate::lanes::{Kernel, Lanes, Scalar, Simd};
use crate::math::Rect;
use crate::pipeline::batched::{Assembler, Batch};
use crate::{Colours, Workspace};

/// Shades the vertices of some of a [`Frame`](crate::Frame)'s triangles, and bins those.
#[must_use = "a job does nothing until it is run"]
pub struct GeometryJob<'j, S: Scalar, C> {
    draws: &'j dyn Programs<S>,
    part: &'j mut [u32],
    base: u32,
    frame: Rect,
    window: Rect,
    colours: PhantomData<fn(C)>,
}

impl<'j, S: Scalar, C: Colours> GeometryJob<'j, S, C> {
    pub(super) fn new(
        draws: &'j dyn Programs<S>,
        part: &'j mut [u32],
        base: u32,
        frame: Rect,
        window: Rect,
    ) -> Self {
        Self { draws, part, base, frame, window, colours: PhantomData }
    }

    /// Bins until its triangles are done or its part of the arena is full.
    pub fn run(self, workspace: &mut Workspace) {
        let mut progress = Progress::read(self.part);
        let mut bins = Bins::new(self.part, self.base, Grid::new(self.window));
        let (mut draw, mut first) = (0, 0);
        while progress.next < progress.end
            && let Some(program) = self.draws.program(draw)
        {
            let end = first + u64::from(program.describe().indices.triangle_count());
            if end > progress.next
                && let Ok(assembler) = Assembler::new::<C>(program, self.frame, self.window)
            {
                let (simd, batch, bins) = (workspace.simd, &mut workspace.batch, &mut bins);
                let triangles =
                    (progress.next - first) as u32..(end.min(progress.end) - first) as u32;
                let pieces_done = &mut progress.pieces_done;
                let rest =
                    simd.run(Bin { simd, assembler, draw, triangles, pieces_done, batch, bins });
                progress.next = first + u64::from(rest.start);
                if !rest.is_empty() {
                    return Progress { is_filled: true, ..progress }.write(self.part);
                }
            }
            (draw, first) = (draw + 1, end);
        }
        Progress { next: progress.end, is_filled: true, ..progress }.write(self.part);
    }
}

/// Bins triangles of one draw, and gives those for which there was no room.
struct Bin<'a, 'b, S: Scalar> {
    simd: Simd,
    assembler: Assembler<'a, S>,
    draw: u32,
    triangles: core::ops::Range<u32>,
    pieces_done: &'a mut u32,
    batch: &'a mut Batch,
    bins: &'a mut Bins<'b>,
}

impl<S: Scalar> Kernel<S> for Bin<'_, '_, S> {
    type Output = core::ops::Range<u32>;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Self::Output {
        let Self { simd, mut assembler, draw, triangles: mut rest, pieces_done, batch, bins } =
            self;
        while !rest.is_empty() {
            let end = bins.add_records(
                #[inline(always)]
                |records| assembler.assemble::<L>(simd, rest.clone(), records, batch),
            );
            if end == rest.start {
                break;
            }
            let survivors = batch.survivors.as_slice();
            for (at, survivor) in survivors.iter().enumerate().skip(*pieces_done as usize) {
                if !bins.add(draw, survivor) {
                    let pieces =
                        survivors.iter().take(at).filter(|done| done.source == survivor.source);
                    *pieces_done = pieces.count() as u32;
                    return survivor.source..rest.end;
                }
            }
            (*pieces_done, rest.start) = (0, end);
        }
        rest
    }
}
