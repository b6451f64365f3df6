//! The scratch memory of one thread.

use super::batched::{Batch, Queue};
use super::tile::TileScratch;
use crate::lanes::Simd;

/// The scratch memory that one thread needs to draw in batches, and the instruction set it uses.
///
/// It takes about 250 KB, holds nothing from one call to the next, and can be a `static`.
#[repr(C, align(64))]
pub struct Workspace {
    pub(super) batch: Batch,
    pub(super) queue: Queue,
    pub(super) tile: TileScratch,
    /// The records of a batch that is drawn at once.
    pub(super) records: [u32; 8192],
    pub(super) simd: Simd,
}

impl Workspace {
    /// Scratch memory for drawing with `simd`.
    pub const fn new(simd: Simd) -> Self {
        Self {
            batch: Batch::EMPTY,
            queue: Queue::EMPTY,
            tile: TileScratch::EMPTY,
            records: [0; _],
            simd,
        }
    }

    /// The instruction set.
    pub const fn simd(&self) -> Simd {
        self.simd
    }
}
