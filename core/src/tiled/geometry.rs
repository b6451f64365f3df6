//! The job that shades vertices and bins triangles.
//!
//! It does both for one batch before the next, so that the vertices are still in the cache when
//! their triangles are assembled, and a mesh of any size goes through an arena of any size.

use super::bins::{Bins, Grid, Progress};
use super::frame::Programs;
use crate::lanes::{Kernel, Lanes, Scalar, Simd};
use crate::tiled::Workspace;
use crate::tiled::batched::{Assembler, Batch, Cursor, Surface};

/// Shades the vertices of some of a [`Frame`](crate::Frame)'s triangles, and bins those.
#[must_use = "a job does nothing until it is run"]
pub struct GeometryJob<'j, S: Scalar> {
    pub(super) draws: &'j dyn Programs<S>,
    pub(super) part: &'j mut [u32],
    pub(super) base: u32,
    pub(super) surface: Surface,
}

impl<S: Scalar> GeometryJob<'_, S> {
    /// Bins until its triangles are done or its part of the arena is full.
    pub fn run(self, workspace: &mut Workspace) {
        let mut progress = Progress::read(self.part);
        let mut bins = Bins::new(self.part, self.base, Grid::new(self.surface.window));
        let (mut draw, mut first) = (0, 0);
        while progress.next < progress.end
            && let Some(program) = self.draws.program(draw)
        {
            let after = first + u64::from(program.describe().primitives.count());
            if after > progress.next
                && let Ok(assembler) = &mut Assembler::new(program, self.surface)
            {
                let (simd, batch, bins) = (workspace.simd, &mut workspace.batch, &mut bins);
                let start = Cursor {
                    primitive: (progress.next - first) as u32,
                    pieces: progress.pieces_done,
                };
                let end = (after.min(progress.end) - first) as u32;
                let stop = simd.run(Bin { simd, assembler, draw, start, end, batch, bins });
                (progress.next, progress.pieces_done) =
                    (first + u64::from(stop.primitive), stop.pieces);
                if stop.primitive < end {
                    return Progress { is_filled: true, ..progress }.write(self.part);
                }
            }
            (draw, first) = (draw + 1, after);
        }
        Progress { next: progress.end, is_filled: true, ..progress }.write(self.part);
    }
}

/// Bins primitives of one draw, and says how far there was room.
struct Bin<'a, 'b, 'd, S: Scalar> {
    simd: Simd,
    assembler: &'a mut Assembler<'d, S>,
    draw: u32,
    start: Cursor,
    end: u32,
    batch: &'a mut Batch,
    bins: &'a mut Bins<'b>,
}

impl<S: Scalar> Kernel<S> for Bin<'_, '_, '_, S> {
    type Output = Cursor;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Cursor {
        let Self { simd, assembler, draw, mut start, end, batch, bins } = self;
        while start.primitive < end {
            let stop = bins.add_records(
                #[inline(always)]
                |records| assembler.assemble::<L>(simd, start, end, records, batch),
            );
            if stop == start {
                break;
            }
            let survivors = batch.survivors.as_slice();
            for (at, survivor) in survivors.iter().enumerate() {
                if !bins.add(draw, survivor) {
                    let primitive = survivor.source;
                    let binned = survivors.iter().take(at).filter(|done| done.source == primitive);
                    let before = if primitive == start.primitive { start.pieces } else { 0 };
                    return Cursor {
                        primitive,
                        pieces: before.wrapping_add(binned.count() as u32),
                    };
                }
            }
            start = stop;
        }
        start
    }
}
