//! What a tile's colours are still owed: a clear, and the shading of the pending draws.

use super::deferred::{Deferred, PendingDraw};
use super::shading::Shading;
use super::visibility::{SampleWords, TileWords};
use crate::invariant::present;
use crate::lanes::{Scalar, Simd};
use crate::limits::SAMPLES;
use crate::merge::{Clear, resolve_samples};
use crate::target::AnyTarget;
use crate::tiled::arena::Pass;
use crate::tiled::queue::Queue;

pub(super) struct Backlog<'a, S: Scalar> {
    pub simd: Simd,
    pub pass: &'a Pass<'a, S>,
    /// Left out if triangles cover every sample.
    pub clear: Option<Clear>,
    pub pending: &'a [PendingDraw],
    pub ids: SampleWords<'a>,
    pub blocks: &'a mut Queue,
    pub scattered: &'a mut Queue,
}

impl<S: Scalar> Backlog<'_, S> {
    pub fn apply(self, target: &mut AnyTarget<'_>) {
        let Self { simd, pass, clear, pending, ids, blocks, scattered } = self;
        if let Some(clear) = clear {
            target.clear(&clear);
        }
        for &pending in pending {
            let Some(program) = present(pass.draws.program(pending.draw)) else { continue };
            let shading = Shading { simd, program, records: pass.arena };
            S::dispatch(simd, Deferred { shading, pending, ids, blocks, scattered, target });
        }
    }

    /// Draws and resolves a multisampled tile. Samples that fit go to `scratch`, not to the target,
    /// so the clear and the triangles together must write every one.
    #[inline(never)]
    pub fn apply_and_resolve(
        self,
        target: &mut AnyTarget<'_>,
        scratch: [&mut TileWords; SAMPLES as usize],
    ) {
        let simd = self.simd;
        if let Some(target) = &mut target.with_samples_in(scratch) {
            if let (Some(clear), []) = (&self.clear, self.pending) {
                return target.clear_picture(clear);
            }
            self.apply(target);
            return resolve_samples::<S>(simd, target);
        }
        self.apply(target);
        resolve_samples::<S>(simd, target);
    }
}
