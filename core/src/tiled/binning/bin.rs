//! A geometry job: assembling its share of a frame's primitives, and sorting them into bins.

use super::assemble::Assembler;
use super::batch::{Cursor, GeometryScratch};
use crate::lanes::{Scalar, Simd};
use crate::target::TargetInfo;
use crate::tiled::bins::{Bins, Grid, Progress, VisibleTriangle};
use crate::tiled::drawable::Programs;

/// Fills a segment of the arena, which starts at the address `base`, until that is full or the
/// primitives that its [`Progress`] names are done.
#[inline(never)]
pub(crate) fn bin_primitives<S: Scalar>(
    simd: Simd,
    draws: &dyn Programs<S>,
    target: &TargetInfo,
    segment: &mut [u32],
    base: u32,
    scratch: &mut GeometryScratch,
) {
    let mut progress = Progress::read(segment);
    let mut bins = Bins::new(segment, base, Grid::new(target.window));
    // Progress counts primitives through all draws. Those of this draw start at `first`.
    let (mut draw, mut first) = (0, 0);
    while progress.next < progress.end
        && let Some(program) = draws.program(draw)
    {
        let description = program.describe();
        let after = first + u64::from(description.primitives.count());
        if let Some(clear) = description.clear.filter(|_| after > progress.next) {
            let area = clear.scissor.unwrap_or(target.window).intersection(target.window);
            // Any id but zero will do.
            if !area.is_empty() && bins.add(draw, &[VisibleTriangle::new(1, 0, area)]) == 0 {
                return Progress { is_filled: true, ..progress }.write(segment);
            }
            progress.next = after;
        } else if after > progress.next
            && let Ok(assembler) = &mut Assembler::new(simd, program, target)
        {
            let start =
                Cursor { primitive: (progress.next - first) as u32, pieces: progress.pieces_done };
            let end = (after.min(progress.end) - first) as u32;
            let stop = bin_draw(assembler, draw, start, end, &mut bins, scratch);
            (progress.next, progress.pieces_done) =
                (first + u64::from(stop.primitive), stop.pieces);
            if stop.primitive < end {
                return Progress { is_filled: true, ..progress }.write(segment);
            }
        }
        (draw, first) = (draw + 1, after);
    }
    Progress { next: progress.end, is_filled: true, ..progress }.write(segment);
}

/// Bins one draw's primitives from `start` up to `end`, and says how far there was room.
fn bin_draw<S: Scalar>(
    assembler: &mut Assembler<'_, S>,
    draw: u32,
    mut start: Cursor,
    end: u32,
    bins: &mut Bins<'_>,
    scratch: &mut GeometryScratch,
) -> Cursor {
    while start.primitive < end {
        let stop = bins.add_records(|records| assembler.assemble(start, end, records, scratch));
        if stop == start {
            break;
        }
        let triangles = scratch.visible.as_slice();
        let binned = bins.add(draw, triangles);
        if let Some(&VisibleTriangle { primitive, .. }) = triangles.get(binned) {
            // The next pass starts at this very piece of its primitive.
            let pieces = triangles.iter().take(binned).filter(|own| own.primitive == primitive);
            let before = if primitive == start.primitive { start.pieces } else { 0 };
            return Cursor { primitive, pieces: before.wrapping_add(pieces.count() as u32) };
        }
        start = stop;
    }
    start
}
