//! One draw: a mesh, a shader and a state.

use core::borrow::Borrow;

use super::Shader;
use crate::geometry::{
    Assembly, Cluster, Clusters, Indices, Mesh, PrimitiveType, Primitives, Triangles, Vertices,
};
use crate::math::{Mat4, zeroed};
use crate::state::{Coordinates, Query, State};

/// A mesh, with the shader and the state to draw it with.
///
/// Hand it to [`Target::draw`](crate::Target::draw), to a [`Workspace`](crate::Workspace) or to a
/// [`Frame`](crate::Frame).
#[doc(alias("draw call", "glDrawElements", "glDrawArrays"))]
#[derive(Clone, Copy)]
pub struct Draw<'a, Sh: Shader, V, St = State, A = Triangles> {
    pub(crate) mesh: Mesh<'a, V, A>,
    pub(crate) shader: Sh,
    pub(crate) state: St,
    pub(crate) clusters: Option<Clusters<'a, Sh::Scalar>>,
}

impl<'a, Sh: Shader, V, St, A> Draw<'a, Sh, V, St, A>
where
    V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    /// `state` is a [`State`], a reference to one, or a [constant](crate::constant).
    pub const fn new(mesh: Mesh<'a, V, A>, shader: Sh, state: St) -> Self {
        Self { mesh, shader, state, clusters: None }
    }

    /// Skips the clusters that are out of sight, or that face away where the state culls those.
    ///
    /// The vertex shader must leave each position where `to_clip` puts it. Triangles after the last
    /// cluster are always drawn. Clusters count only for a plain list of filled triangles in clip
    /// space, with no geometry shader.
    #[doc(alias("meshlets", "cone culling"))]
    #[must_use]
    pub const fn with_clusters(
        mut self,
        clusters: &'a [Cluster<Sh::Scalar>],
        to_clip: Mat4<Sh::Scalar>,
    ) -> Self {
        self.clusters = Some(Clusters { list: clusters, to_clip });
        self
    }

    /// Draws nothing unless the query counted a sample.
    #[doc(alias = "glBeginConditionalRender")]
    #[must_use]
    pub fn conditional_on(mut self, query: Query) -> Self {
        if !query.any() {
            self.mesh.indices = Indices::InOrder(0);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn primitives(&self) -> Primitives<'a> {
        Primitives::new(
            self.mesh.indices,
            *self.mesh.assembly.borrow(),
            self.state.borrow().provoking,
        )
    }

    /// Whether each primitive is a triangle that is drawn as one.
    #[inline(always)]
    pub(crate) fn fills_triangles(&self) -> bool {
        Sh::GEOMETRY.is_none()
            && self.primitives().kind() == PrimitiveType::Triangle
            && self.state.borrow().fills_polygons()
    }

    #[inline(always)]
    pub(crate) fn usable_clusters(&self) -> Option<&Clusters<'a, Sh::Scalar>> {
        let is_list = self.fills_triangles() && self.mesh.assembly.borrow().is_triangle_list();
        self.clusters
            .as_ref()
            .filter(|_| is_list && self.state.borrow().coordinates != Coordinates::Pixels)
    }
}

/// A vertex as a shader reads it.
#[inline(always)]
pub(crate) fn attributes<Sh: Shader>(
    vertices: &impl Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
    index: u32,
) -> Sh::Attributes<Sh::Scalar> {
    match vertices.vertex(index as usize) {
        Some(vertex) => vertex.into(),
        None => zeroed(),
    }
}
