//! Drawing at once, in batches.

use super::{Assembler, Drawable, Program, Records, draw_in_order};
use crate::format::DepthFormat;
use crate::lanes::{Kernel, Lanes, Scalar};
use crate::math::Rect;
use crate::{Colours, Error, Target, Workspace};

impl Workspace {
    /// Draws at once, in SIMD. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// A [`Frame`](crate::Frame) is faster where triangles are small or hide each other.
    pub fn draw<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        draw: &impl Drawable<S>,
    ) -> Result<Rect, Error> {
        let assembler = Assembler::new::<C>(draw, target.frame(), target.window())?;
        Ok(self.simd.run(Direct { program: draw, assembler, workspace: self, target }))
    }
}

struct Direct<'a, 't, S: Scalar, C, D: DepthFormat> {
    program: &'a dyn Program<S>,
    assembler: Assembler<'a, S>,
    workspace: &'a mut Workspace,
    target: &'a mut Target<'t, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Direct<'_, '_, S, C, D> {
    type Output = Rect;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) -> Rect {
        let Workspace { batch, queue, records: words, simd, .. } = self.workspace;
        let (mut rest, mut touched) = (0..self.assembler.triangle_count(), Rect::EMPTY);
        while !rest.is_empty() {
            let mut records = Records { words, base: 0, used: 0 };
            rest.start = self.assembler.assemble::<L>(*simd, rest.clone(), &mut records, batch);
            for survivors in batch.survivors.chunks(64) {
                let mut ids = [0; 64];
                for (id, survivor) in ids.iter_mut().zip(survivors) {
                    (*id, touched) = (survivor.id, touched.union(survivor.bounds()));
                }
                let ids = &ids[..survivors.len().min(64)];
                draw_in_order::<L, C, D>(*simd, self.program, words, ids, queue, self.target);
            }
        }
        touched
    }
}
