//! The call from the back end to a draw's fragment shader.

use crate::lanes::{Scalar, Simd};
use crate::tiled::drawable::Program;
use crate::tiled::queue::Queue;
use crate::tiled::shade::Batch;

/// A draw, and the records that its triangles' ids point into.
#[derive(Clone, Copy)]
pub(crate) struct Shading<'a, S> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub records: &'a [u32],
}

impl<S: Scalar> Shading<'_, S> {
    /// The queue must hold whole vectors.
    #[inline(always)]
    pub(super) fn shade(&self, queue: &mut Queue) {
        self.program.shade_batch(self.simd, Batch::Fragments { records: self.records, queue });
    }
}
