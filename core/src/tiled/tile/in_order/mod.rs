//! Forward rendering: triangles are rasterized, tested, shaded and merged in their own order.
//!
//! [`usual`] rasterizes nearly all such draws of a frame, and [`general`] any other. Both hand their
//! fragments to [`stages`].

mod fragment_tests;
mod general;
mod held;
mod stages;
mod usual;

use general::GeneralRasterizer;
use stages::FragmentStages;
pub(crate) use stages::InOrder;
use usual::UsualRasterizer;

use crate::lanes::{Kernel, Lanes, Scalar};
use crate::limits::SAMPLES;
use crate::state::Query;

impl<S: Scalar> InOrder<'_, '_, S> {
    /// Gives the samples that pass, if the run [is counted](Self::is_counted).
    pub fn draw(self) -> Query {
        S::dispatch(self.shading.simd, FragmentStages::new(self))
    }
}

impl<S: Scalar> Kernel<S> for FragmentStages<'_, '_, S> {
    type Output = Query;

    // Its blocks must be as wide as the shader's vectors.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) -> Query {
        if self.run.target.info.samples > 1 {
            GeneralRasterizer(&mut self).rasterize::<L, { SAMPLES as usize }>();
        } else if const { L::WIDTH > 1 } && self.is_usual() {
            UsualRasterizer::rasterize::<L>(&mut self);
        } else {
            GeneralRasterizer(&mut self).rasterize::<L, 1>();
        }
        self.flush::<L>();
        Query(self.passed)
    }
}
