//! The scratch memory of one thread.

use super::binning::GeometryScratch;
use super::tile::TileScratch;
use crate::lanes::Simd;

/// The scratch memory that one thread needs to draw in batches, and the instruction set it uses.
///
/// It takes about 250 KB, holds nothing from one call to the next, and can be a `static`.
#[repr(C, align(64))]
pub struct Workspace {
    pub(super) geometry: GeometryScratch,
    pub(super) tile: TileScratch,
    pub(super) simd: Simd,
}

impl Workspace {
    /// Scratch memory for drawing with `simd`.
    pub const fn new(simd: Simd) -> Self {
        Self { geometry: GeometryScratch::EMPTY, tile: TileScratch::EMPTY, simd }
    }

    /// The instruction set.
    pub const fn simd(&self) -> Simd {
        self.simd
    }
}
