//! The call from the back end to a draw's fragment shader.

use crate::lanes::{Int, Lanes, Scalar, Simd};
use crate::limits::SAMPLES;
use crate::out_of_line;
use crate::tiled::drawable::Program;
use crate::tiled::queue::{Queue, unpack_pixels};
use crate::tiled::records::gather_triangles;
use crate::tiled::shade::Batch;

/// A draw, and the records that its triangles' ids point into.
#[derive(Clone, Copy)]
pub(crate) struct Shading<'a, S> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub records: &'a [u32],
}

impl<S: Scalar> Shading<'_, S> {
    /// Shades fragments for a target with so many samples. The queue must hold whole vectors.
    #[inline(always)]
    pub(super) fn shade<L: Lanes<Scalar = S>>(&self, queue: &mut Queue, samples: usize) {
        queue.has_centroids = samples > 1 && {
            let state = self.program.describe().state;
            state.centroid && state.spreads_samples(samples)
        };
        if queue.has_centroids {
            find_centroids::<L>(self.records, queue);
        }
        self.program.shade_batch(self.simd, Batch::Fragments { records: self.records, queue });
    }
}

#[inline(always)]
fn find_centroids<L: Lanes>(records: &[u32], queue: &mut Queue) {
    out_of_line!(L, move || {
        for at in queue.vectors::<L>() {
            // Where all samples are inside a triangle, so is the centre.
            let is_whole = Int::<L>::load_from(&queue.coverage, at).equals((1 << SAMPLES) - 1);
            let mut shift = [Int::<L>::splat(0); 2];
            if !is_whole.all() {
                let (triangles, _) = gather_triangles(records, Int::load_from(&queue.ids, at));
                shift = triangles.centroid_shift(unpack_pixels(Int::load_from(&queue.pixels, at)));
            }
            queue.set_centroid_shift(at, shift);
        }
    });
}
