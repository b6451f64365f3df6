//! One draw: a mesh, a shader and a state.

use core::borrow::Borrow;

use super::Shader;
use crate::geometry::Clusters;
use crate::math::{Mat4, zeroed};
use crate::{Cluster, Mesh, State, Vertices};

/// A mesh, with the shader and the state to draw it with.
///
/// Hand it to [`Target::draw`](crate::Target::draw), to a [`Workspace`](crate::Workspace) or to a
/// [`Frame`](crate::Frame).
#[derive(Clone, Copy)]
pub struct Draw<'a, Sh: Shader, V, St = State> {
    pub(super) mesh: Mesh<'a, V>,
    pub(super) shader: Sh,
    pub(super) state: St,
    pub(super) clusters: Option<Clusters<'a, Sh::Scalar>>,
}

impl<'a, Sh: Shader, V, St> Draw<'a, Sh, V, St>
where
    V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
    St: Borrow<State>,
{
    /// `state` is a [`State`], a reference to one, or a [constant](crate::constant).
    pub const fn new(mesh: Mesh<'a, V>, shader: Sh, state: St) -> Self {
        Self { mesh, shader, state, clusters: None }
    }

    /// Skips the clusters that are out of sight, or that face away where the state culls those.
    ///
    /// The vertex shader must leave each position where `to_clip` puts it. Triangles after the last
    /// cluster are always drawn.
    #[must_use]
    pub const fn with_clusters(
        mut self,
        clusters: &'a [Cluster<Sh::Scalar>],
        to_clip: Mat4<Sh::Scalar>,
    ) -> Self {
        self.clusters = Some(Clusters { list: clusters, to_clip });
        self
    }

    #[inline(always)]
    pub(super) fn attributes(&self, index: u32) -> Sh::Attributes<Sh::Scalar> {
        match self.mesh.vertices.vertex(index as usize) {
            Some(vertex) => vertex.into(),
            None => zeroed(),
        }
    }
}
