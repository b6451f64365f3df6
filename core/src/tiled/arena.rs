//! The memory in which a frame's triangles wait for their tiles.
//!
//! Each geometry job fills a *segment* of its own. A job that runs out of room stops and remembers
//! where. The *pass* then draws the segments up to that one, and the next pass goes on from there.
//! Later segments wait as they are, so order is kept and no work is repeated but for one batch.

use core::ops::Range;

use super::bins::{Grid, LINE, Progress};
use super::drawable::Programs;
use super::records::{SCREEN_VERTEX_LEN, TRIANGLE_LEN};
use crate::invariant::present;
use crate::lanes::Scalar;
use crate::math::{Layout, Rect};
use crate::merge::Clear;

/// Fewer primitives than this are not worth a job of their own.
const PRIMITIVES_PER_JOB: u64 = 512;
/// Addresses are positive 32-bit numbers.
const MAX_LEN: usize = i32::MAX as usize;
/// The room in which at least one triangle of any draw can be assembled, and then clipped.
const MIN_RECORDS: usize = 2 * (3 * (SCREEN_VERTEX_LEN + Layout::MAX_COUNT) + TRIANGLE_LEN);

const fn min_segment_len(grid: Grid) -> usize {
    let records = MIN_RECORDS.next_multiple_of(LINE);
    grid.table_end().saturating_add(grid.reserve()).saturating_add(records)
}

/// The shortest arena with which a [`Frame`](crate::Frame) can draw into a target of this size.
pub const fn min_arena_len(width: u32, height: u32) -> usize {
    min_segment_len(Grid::new(Rect::new(0, 0, width, height))).saturating_add(LINE)
}

/// A length of arena that holds so many triangles of a usual mesh in one pass, shared by `jobs`.
///
/// It allows for about one vertex of eight varyings for each triangle. A frame that needs more
/// takes more passes, and gives the same bytes.
pub const fn arena_len(width: u32, height: u32, triangles: usize, jobs: usize) -> usize {
    let each_job = min_arena_len(width, height).saturating_mul(4).saturating_add(16 * 1024);
    each_job
        .saturating_mul(if jobs == 0 { 1 } else { jobs })
        .saturating_add(triangles.saturating_mul(20))
}

pub(super) struct Arena<'f> {
    pub words: &'f mut [u32],
    pub segment_len: usize,
    /// The segments whose triangles have not all been drawn.
    unfinished: Range<usize>,
}

impl<'f> Arena<'f> {
    /// Takes at least [`min_arena_len`] words, and uses them from the first cache line on.
    pub fn new(words: &'f mut [u32]) -> Self {
        let aligned = (words.as_ptr().addr() / size_of::<u32>()).wrapping_neg() % LINE;
        let words = present(words.get_mut(aligned..)).unwrap_or_default();
        Self { words, segment_len: 0, unfinished: 0..0 }
    }

    /// Shares a frame's primitives evenly among up to `jobs` segments.
    pub fn divide(&mut self, window: Rect, primitives: u64, jobs: usize) {
        let len = self.words.len().min(MAX_LEN);
        let useful = (primitives / PRIMITIVES_PER_JOB).min(jobs as u64) as usize;
        let jobs = useful.min(len / min_segment_len(Grid::new(window)).max(1)).max(1);
        (self.segment_len, self.unfinished) = (len / jobs / LINE * LINE, 0..jobs);
        let per_job = primitives.div_ceil(jobs as u64);
        let start = |job: usize| per_job.saturating_mul(job as u64).min(primitives);
        for (job, segment) in self.segments() {
            let progress =
                Progress { next: start(job), end: start(job + 1), ..Progress::default() };
            progress.write(segment);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// The unfinished segments, with their numbers.
    pub fn segments(&mut self) -> impl Iterator<Item = (usize, &mut [u32])> + Send {
        let start = self.unfinished.start * self.segment_len;
        let rest = present(self.words.get_mut(start..)).unwrap_or_default();
        self.unfinished.clone().zip(rest.chunks_mut(self.segment_len.max(1)))
    }

    /// Gives the segments that the next pass draws, and marks them as free to be filled again.
    pub fn start_pass(&mut self) -> Range<usize> {
        let first = self.unfinished.start;
        let (mut drawn, mut finished) = (first, first);
        for (number, segment) in self.segments() {
            let progress = Progress::read(segment);
            if !progress.is_filled {
                break;
            }
            Progress { is_filled: false, ..progress }.write(segment);
            drawn = number + 1;
            // The rest of this job's primitives come before those of any later segment.
            if progress.next < progress.end {
                break;
            }
            finished = drawn;
        }
        self.unfinished.start = finished;
        first..drawn
    }
}

/// What all tiles of a pass share.
#[derive(Clone)]
pub(crate) struct Pass<'j, S: Scalar> {
    pub draws: &'j dyn Programs<S>,
    pub arena: &'j [u32],
    pub segment_len: usize,
    pub segments: Range<usize>,
    pub clear: Clear,
    /// Whether a later pass, or the caller, reads the depth buffer.
    pub keeps_depth: bool,
    /// Likewise for the colours of a multisampled target's samples.
    pub keeps_samples: bool,
    pub is_last: bool,
}
