//! One draw: a mesh, a shader and a state.

use core::borrow::Borrow;
use core::marker::PhantomData;

use super::{ByInto, Converts, IntoAttributes, Shader};
use crate::geometry::{
    Assembly, Cluster, Clusters, Indices, Mesh, PrimitiveType, Primitives, Triangles, Vertices,
};
use crate::lanes::Scalar;
use crate::math::{Components, Mat4, zeroed};
use crate::state::{Coordinates, Query, State};

/// A mesh, with the shader and the state to draw it with.
///
/// Hand it to [`Target::draw`](crate::Target::draw), to a [`Workspace`](crate::Workspace) or to a
/// [`Frame`](crate::Frame). `R` is the route by which its vertices [convert](IntoAttributes).
#[doc(alias("draw call", "glDrawElements", "glDrawArrays"))]
#[derive(Clone, Copy)]
pub struct Draw<'a, Sh: Shader, V, St = State, A = Triangles, R = ByInto> {
    pub(crate) mesh: Mesh<'a, V, A>,
    pub(crate) shader: Sh,
    pub(crate) state: St,
    pub(crate) clusters: Option<Clusters<'a, Sh::Scalar>>,
    route: PhantomData<fn() -> R>,
}

/// One vertex, as a shader reads it.
pub(crate) type Attributes<Sh> = <Sh as Shader>::Attributes<<Sh as Shader>::Scalar>;

impl<'a, Sh: Shader, V, St, A, R> Draw<'a, Sh, V, St, A, R>
where
    V: Vertices,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    /// `state` is a [`State`], a reference to one, or a [constant](crate::constant).
    pub const fn new(mesh: Mesh<'a, V, A>, shader: Sh, state: St) -> Self
    where
        V::Item: IntoAttributes<Attributes<Sh>, R>,
    {
        Self { mesh, shader, state, clusters: None, route: PhantomData }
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

/// A vertex's attributes, or zeros beyond the last.
#[inline(always)]
pub(crate) fn read_attributes<S: Scalar, A: Components<S>, V: Vertices, R: Converts<V::Item, A>>(
    vertices: &V,
    index: u32,
) -> A {
    match vertices.vertex(index as usize) {
        Some(vertex) => R::convert(vertex),
        None => zeroed(),
    }
}
