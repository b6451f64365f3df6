//! How a mesh's indices are joined into primitives (OpenGL 3.3, sections 2.6.1 and 2.8).

use core::borrow::Borrow;

use super::Mesh;
use crate::setters::setters;

/// The primitives that a run of vertices makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias("primitive_type", "mode"))]
#[non_exhaustive]
pub enum Topology {
    /// A point at each.
    Points,
    /// A line for every two.
    Lines,
    /// A line from each to the next.
    LineStrip,
    /// The same, and one from the last back to the first.
    LineLoop,
    /// A triangle for every three.
    Triangles,
    /// A triangle for each with the two before it, all wound as the first is.
    TriangleStrip,
    /// A triangle for each with the one before it and the first.
    TriangleFan,
    /// One convex polygon. Its outline has no inner edges.
    Polygon,
}

/// How a [`Mesh`]'s indices make primitives.
///
/// ```
/// use rastrum_core::{Assembly, Mesh, Topology};
///
/// # let vertices = [[0.0; 2]; 8];
/// let indices = [0, 1, 2, 3, u16::MAX, 4, 5, 6, 7];
/// let assembly = Assembly::new(Topology::TriangleStrip).with_restarts(true);
/// let two_strips = Mesh::assembled(&vertices, &indices, assembly)?;
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias("primitive_assembly", "input_assembly"))]
pub struct Assembly {
    /// What the vertices make.
    pub topology: Topology,
    /// Whether the greatest value of the indices' type ends one run of vertices and starts the
    /// next. Off by default.
    #[doc(alias = "primitive_restart")]
    pub restarts: bool,
    /// What is added to each index. Zero by default.
    pub base_vertex: i32,
    pub(super) instances: u32,
    /// What each instance adds to the indices of the one before.
    pub(super) instance_stride: u32,
}

impl Assembly {
    /// One run of vertices.
    pub const fn new(topology: Topology) -> Self {
        Self { topology, restarts: false, base_vertex: 0, instances: 1, instance_stride: 0 }
    }

    setters! {
        with_restarts(restarts: bool) = restarts;
        with_base_vertex(base_vertex: i32) = base_vertex;
    }

    /// Whether every three indices, as they are, make a triangle.
    #[inline(always)]
    pub(crate) const fn is_triangle_list(&self) -> bool {
        matches!(
            self,
            Self {
                topology: Topology::Triangles,
                restarts: false,
                base_vertex: 0,
                instances: 1,
                ..
            }
        )
    }
}

crate::constant! {
    /// The [`Assembly`] of a plain list of triangles. A program that has no other pays for no other.
    pub struct Triangles: Assembly = Assembly::new(Topology::Triangles);
}

impl<'a, V, A: Borrow<Assembly>> Mesh<'a, V, A> {
    /// The same vertices in the same order, joined in another way.
    pub fn with_topology(self, topology: Topology) -> Mesh<'a, V, Assembly> {
        let assembly = Assembly { topology, ..*self.assembly.borrow() };
        Mesh { vertices: self.vertices, indices: self.indices, assembly }
    }
}
