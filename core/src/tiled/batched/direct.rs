//! Drawing at once, in batches.

use super::{Assembler, Cursor, Drawable, Program, Records, Surface, draw_in_order};
use crate::error::Error;
use crate::format::DepthFormat;
use crate::lanes::{Kernel, Lanes, Scalar};
use crate::math::Rect;
use crate::merge::Query;
use crate::target::{Colours, Target};
use crate::tiled::Workspace;

impl Workspace {
    /// Draws at once, in SIMD. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// A [`Frame`](crate::Frame) is faster where triangles are small or hide each other.
    pub fn draw<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        draw: &impl Drawable<S>,
    ) -> Result<Rect, Error> {
        Ok(self.run(target, draw)?.0)
    }

    /// Like [`draw`](Self::draw), but counts the samples that pass.
    pub fn query<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        draw: &impl Drawable<S>,
    ) -> Result<Query, Error> {
        Ok(self.run(target, draw)?.1)
    }

    fn run<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        program: &dyn Program<S>,
    ) -> Result<(Rect, Query), Error> {
        program.describe().effects.check::<C>()?;
        let assembler = Assembler::new(program, Surface::of(target))?;
        Ok(self.simd.run(Direct { program, assembler, workspace: self, target }))
    }
}

struct Direct<'a, 't, S: Scalar, C, D: DepthFormat> {
    program: &'a dyn Program<S>,
    assembler: Assembler<'a, S>,
    workspace: &'a mut Workspace,
    target: &'a mut Target<'t, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Direct<'_, '_, S, C, D> {
    type Output = (Rect, Query);

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) -> (Rect, Query) {
        let Workspace { batch, queue, records: words, simd, .. } = self.workspace;
        let (mut next, end) = (Cursor::default(), self.assembler.primitive_count());
        let (mut touched, mut passed) = (Rect::EMPTY, Query::default());
        while next.primitive < end {
            let mut records = Records { words, base: 0, used: 0 };
            next = self.assembler.assemble::<L>(*simd, next, end, &mut records, batch);
            for survivors in batch.survivors.chunks(64) {
                let mut ids = [0; 64];
                for (id, survivor) in ids.iter_mut().zip(survivors) {
                    (*id, touched) = (survivor.id, touched.union(survivor.bounds()));
                }
                let ids = &ids[..survivors.len().min(64)];
                passed += draw_in_order(*simd, self.program, words, ids, None, queue, self.target);
            }
        }
        (touched, passed)
    }
}
