//! Primitive assembly: from a batch of a mesh's primitives to the triangles that may be seen.

use super::batch::{Batch, Cursor, DrawContext, GeometryScratch};
use super::cull::CullTriangles;
use super::indices::MAX_TRIANGLES;
use super::vertices::ShadeVertices;
use crate::error::Error;
use crate::geometry::{Clipper, Culler, Viewport, Volume, sample_reach};
use crate::lanes::{Scalar, Simd};
use crate::math::Layout;
use crate::target::TargetInfo;
use crate::tiled::drawable::Program;
use crate::tiled::records::{Records, lone_triangle_len};

/// Takes one draw through the geometry stages.
pub(crate) struct Assembler<'a, S: Scalar> {
    draw: DrawContext<'a, S>,
    cluster_culler: Option<Culler<'a, S>>,
}

impl<'a, S: Scalar> Assembler<'a, S> {
    pub fn new(
        simd: Simd,
        program: &'a dyn Program<S>,
        target: &TargetInfo,
    ) -> Result<Self, Error> {
        let description = program.describe();
        let state = description.state;
        let viewport = Viewport::new(state, target.frame, target.window)?;
        let cluster_culler = description
            .clusters
            .map(|clusters| Culler::new(clusters, &viewport, state.front_face, state.cull));
        let volume = Volume::new(viewport, state);
        let reads_varyings = description.has_geometry_shader
            || description.is_shaded(target)
            || (!description.fills_triangles && description.varyings.shapes_points());
        let draw = DrawContext {
            simd,
            program,
            clipper: Clipper::new(volume, state, target.depth_format, target.samples),
            varyings: if reads_varyings { description.varyings } else { Layout::EMPTY },
            sample_reach: sample_reach(target.samples),
            description,
        };
        Ok(Self { draw, cluster_culler })
    }

    pub fn primitive_count(&self) -> u32 {
        self.draw.description.primitives.count()
    }

    /// Assembles one batch of the primitives from `start` up to `end`, and says where the next batch
    /// starts. That is `start` again if `records` has no room. The triangles that may be seen are
    /// left in [`GeometryScratch::visible`].
    pub fn assemble(
        &mut self,
        start: Cursor,
        end: u32,
        records: &mut Records<'_>,
        scratch: &mut GeometryScratch,
    ) -> Cursor {
        scratch.visible.clear();
        let mut batch = self.next_batch(start, end, records);
        if batch.count == 0 {
            return batch.start;
        }
        let draw = &mut self.draw;
        S::dispatch(draw.simd, ShadeVertices { draw, batch: &batch, records, scratch });
        let stop =
            S::dispatch(draw.simd, CullTriangles { draw, batch: &mut batch, records, scratch });
        if scratch.visible.as_slice().is_empty() {
            // No triangle needs the vertices, so their room is taken back.
            records.used = batch.first_vertex;
        }
        stop
    }

    /// Skips the clusters that cannot be seen, and takes as many primitives as are sure to fit.
    fn next_batch(&mut self, start: Cursor, end: u32, records: &Records<'_>) -> Batch<'a> {
        let DrawContext { description, clipper, varyings, .. } = &self.draw;
        let (run, pieces) = match &mut self.cluster_culler {
            _ if clipper.volume.viewport.visible.is_empty() => (end..end, 0),
            Some(culler) => (culler.next_run(start.primitive..end), start.pieces),
            None => (start.primitive..end, start.pieces),
        };
        // One triangle's room is kept back, so that the first clipped piece always fits.
        let triangles = records.room().checked_div(lone_triangle_len(*varyings)).unwrap_or(0);
        let fitting = triangles.saturating_sub(1);
        // A wireframe makes six pieces of a triangle, and the list of visible ones is only so long.
        let most = if description.fills_triangles { MAX_TRIANGLES } else { MAX_TRIANGLES / 4 };
        Batch {
            start: Cursor { primitive: run.start, pieces },
            count: run.len().min(most).min(fitting),
            first_vertex: records.used,
            primitives: description.primitives,
        }
    }
}
