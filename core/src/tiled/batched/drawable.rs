//! A draw with its types erased.

use core::borrow::Borrow;

use super::pieces::LooseVertex;
use super::queue::Queue;
use super::shade::{ShadeFragments, ShadeVertices, VertexBatch, shade_primitive};
use crate::geometry::{Assembly, Clusters, Primitive, Primitives, Vertices};
use crate::lanes::{Scalar, Simd};
use crate::math::{Components, Layout};
use crate::program::{Draw, Effects, OutputParts as _, Shader, Sink};
use crate::state::State;

/// Any [`Draw`] whose shader works in `S`. As `&dyn Drawable`, draws with different shaders can
/// stand in one list.
pub trait Drawable<S: Scalar = f32>: Program<S> {
    /// The number of triangles in its mesh, for [`arena_len`](crate::arena_len). A line, a point or
    /// a face that is not filled counts as several.
    fn triangle_count(&self) -> u32 {
        let Description { primitives, fills_triangles, .. } = self.describe();
        primitives.count().saturating_mul(if fills_triangles { 1 } else { 8 })
    }
}

impl<S: Scalar, T: Program<S>> Drawable<S> for T {}

pub trait Program<S: Scalar>: Sync {
    fn describe(&self) -> Description<'_, S>;
    fn shade_vertices(&self, simd: Simd, batch: VertexBatch<'_, S>);
    fn shade_primitive(
        &self,
        primitive: &Primitive<LooseVertex<S>>,
        draw: Sink<'_, LooseVertex<S>>,
    );
    fn shade_fragments(&self, simd: Simd, records: &[u32], queue: &mut Queue);
}

/// All of a draw but its vertices and its shader's code.
pub struct Description<'a, S> {
    pub(crate) state: &'a State,
    pub(crate) primitives: Primitives<'a>,
    pub(crate) clusters: Option<&'a Clusters<'a, S>>,
    pub(crate) varyings: Layout,
    pub(crate) effects: Effects,
    pub(crate) has_geometry: bool,
    /// Whether each primitive is a triangle that is drawn as one.
    pub(crate) fills_triangles: bool,
}

impl<S> Description<'_, S> {
    /// Whether the fragment shader has any effect on a target with so many colour buffers.
    #[inline(always)]
    pub(crate) fn is_shaded(&self, colours: usize) -> bool {
        let writes = self.effects.colours.min(colours) > 0 && self.state.colour_write != [false; 4];
        writes || self.effects.tests_late(self.state)
    }
}

impl<S: Scalar, Sh, V, St, A> Program<S> for Draw<'_, Sh, V, St, A>
where
    Sh: Shader<Scalar = S> + Sync,
    V: Vertices<Item: Into<Sh::Attributes<S>>> + Sync,
    St: Borrow<State> + Sync,
    A: Borrow<Assembly> + Sync,
{
    fn describe(&self) -> Description<'_, S> {
        Description {
            state: self.state.borrow(),
            primitives: self.primitives(),
            clusters: self.usable_clusters(),
            varyings: <Sh::Varyings<S>>::LAYOUT,
            effects: <Sh::Output<S>>::EFFECTS,
            has_geometry: Sh::GEOMETRY.is_some(),
            fills_triangles: self.fills_triangles(),
        }
    }

    fn shade_vertices(&self, simd: Simd, batch: VertexBatch<'_, S>) {
        simd.run(ShadeVertices { shader: &self.shader, vertices: &self.mesh.vertices, batch });
    }

    fn shade_primitive(
        &self,
        primitive: &Primitive<LooseVertex<S>>,
        draw: Sink<'_, LooseVertex<S>>,
    ) {
        if const { Sh::GEOMETRY.is_some() } {
            shade_primitive(&self.shader, primitive, self.state.borrow().provoking, draw);
        }
    }

    fn shade_fragments(&self, simd: Simd, records: &[u32], queue: &mut Queue) {
        simd.run(ShadeFragments { shader: &self.shader, records, queue });
    }
}

impl<S: Scalar, T: Program<S> + ?Sized> Program<S> for &T {
    fn describe(&self) -> Description<'_, S> {
        T::describe(self)
    }

    fn shade_vertices(&self, simd: Simd, batch: VertexBatch<'_, S>) {
        T::shade_vertices(self, simd, batch);
    }

    fn shade_primitive(
        &self,
        primitive: &Primitive<LooseVertex<S>>,
        draw: Sink<'_, LooseVertex<S>>,
    ) {
        T::shade_primitive(self, primitive, draw);
    }

    fn shade_fragments(&self, simd: Simd, records: &[u32], queue: &mut Queue) {
        T::shade_fragments(self, simd, records, queue);
    }
}
