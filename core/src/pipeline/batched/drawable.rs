//! A draw with its types erased.

use core::borrow::Borrow;

use super::queue::Queue;
use super::shade::{ShadeFragments, ShadeVertices, VertexBatch};
use crate::geometry::Clusters;
use crate::lanes::{Scalar, Simd};
use crate::math::{Components, Layout};
use crate::merge::writes_colour;
use crate::pipeline::output::{Effects, Sealed as _};
use crate::{Colours, Draw, Indices, Shader, State, Vertices};

/// Any [`Draw`] whose shader works in `S`. As `&dyn Drawable`, draws with different shaders can
/// stand in one list.
pub trait Drawable<S: Scalar = f32>: Program<S> {
    /// The number of triangles in its mesh.
    fn triangle_count(&self) -> u32 {
        self.describe().indices.triangle_count()
    }
}

impl<S: Scalar, T: Program<S>> Drawable<S> for T {}

pub trait Program<S: Scalar>: Sync {
    fn describe(&self) -> Description<'_, S>;
    fn shade_vertices(&self, simd: Simd, batch: VertexBatch<'_, S>);
    fn shade_fragments(&self, simd: Simd, records: &[u32], queue: &mut Queue);
}

/// All of a draw but its vertices and its shader's code.
pub struct Description<'a, S> {
    pub(crate) state: &'a State,
    pub(crate) indices: Indices<'a>,
    pub(crate) clusters: Option<&'a Clusters<'a, S>>,
    pub(crate) varyings: Layout,
    pub(crate) effects: Effects,
}

impl<S> Description<'_, S> {
    /// Whether the fragment shader has any effect on a target with these colour buffers.
    #[inline(always)]
    pub(crate) fn is_shaded<C: Colours>(&self) -> bool {
        self.effects.tests_late() || (self.effects.colours > 0 && writes_colour::<C>(self.state))
    }
}

impl<S: Scalar, Sh, V, St> Program<S> for Draw<'_, Sh, V, St>
where
    Sh: Shader<Scalar = S> + Sync,
    V: Vertices<Item: Into<Sh::Attributes<S>>> + Sync,
    St: Borrow<State> + Sync,
{
    fn describe(&self) -> Description<'_, S> {
        Description {
            state: self.state.borrow(),
            indices: self.mesh.indices,
            clusters: self.clusters.as_ref(),
            varyings: <Sh::Varyings<S>>::LAYOUT,
            effects: <Sh::Output<S>>::EFFECTS,
        }
    }

    fn shade_vertices(&self, simd: Simd, batch: VertexBatch<'_, S>) {
        simd.run(ShadeVertices { draw: self, batch });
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

    fn shade_fragments(&self, simd: Simd, records: &[u32], queue: &mut Queue) {
        T::shade_fragments(self, simd, records, queue);
    }
}
