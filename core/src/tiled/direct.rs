//! Drawing at once: each batch goes from assembly straight to the target, with no bins between.

use super::binning::{Assembler, Cursor};
use super::drawable::{Drawable, Program};
use super::records::Records;
use super::tile::{InOrder, Shading};
use super::workspace::Workspace;
use crate::error::Error;
use crate::format::DepthFormat;
use crate::lanes::Scalar;
use crate::math::Rect;
use crate::state::Query;
use crate::target::{AnyTarget, Colours, Target};

/// The triangles that are rasterized at a time.
const RUN_LEN: usize = 64;

impl Workspace {
    /// Draws at once, in SIMD. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// A [`Frame`](crate::Frame) is faster where triangles are small or hide each other.
    pub fn draw<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        draw: &impl Drawable<S>,
    ) -> Result<Rect, Error> {
        Ok(draw_at_once(self, &mut target.erase(), draw)?.0)
    }

    /// Like [`draw`](Self::draw), but counts the samples that pass.
    pub fn query<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        draw: &impl Drawable<S>,
    ) -> Result<Query, Error> {
        Ok(draw_at_once(self, &mut target.erase(), draw)?.1)
    }
}

/// Gives the bounds of what it may have changed, and the samples that passed.
#[inline(never)]
pub(crate) fn draw_at_once<S: Scalar>(
    Workspace { geometry, tile, simd }: &mut Workspace,
    target: &mut AnyTarget<'_>,
    program: &dyn Program<S>,
) -> Result<(Rect, Query), Error> {
    if let Some(clear) = program.describe().clear {
        target.clear(clear);
        let window = target.info.window;
        return Ok((clear.scissor.unwrap_or(window).intersection(window), Query::default()));
    }
    program.describe().effects.check_against(target.info.colours, target.info.integers)?;
    let mut assembler = Assembler::new(*simd, program, &target.info)?;
    let (words, queue) = tile.for_drawing_at_once();
    let (mut next, end) = (Cursor::default(), assembler.primitive_count());
    let (mut touched, mut passed) = (Rect::EMPTY, Query::default());
    while next.primitive < end {
        // No triangle gets the id zero, as its vertices come before it.
        next = assembler.assemble(next, end, &mut Records { words, base: 0, used: 0 }, geometry);
        for triangles in geometry.visible.as_slice().chunks(RUN_LEN) {
            let mut ids = [0; RUN_LEN];
            for (id, triangle) in ids.iter_mut().zip(triangles) {
                (*id, touched) = (triangle.id, touched.union(triangle.bounds()));
            }
            let shading = Shading { simd: *simd, program, records: words };
            let ids = &ids[..triangles.len().min(RUN_LEN)];
            passed +=
                InOrder { shading, ids, is_counted: true, queue, visibility: None, target }.draw();
        }
    }
    Ok((touched, passed))
}
