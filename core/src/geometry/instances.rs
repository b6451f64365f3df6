//! Many copies of one mesh in one draw.

use core::borrow::Borrow;

use super::{Assembly, Mesh, Vertices};
use crate::error::Error;

/// The vertices of an [instanced](Mesh::instanced) mesh: each vertex, paired with each instance.
#[derive(Clone, Copy, Debug)]
pub struct Instanced<V, I> {
    vertices: V,
    instances: I,
}

impl<V: Vertices, I: Vertices> Vertices for Instanced<V, I> {
    type Item = (V::Item, I::Item);

    fn count(&self) -> usize {
        self.vertices.count().saturating_mul(self.instances.count())
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<Self::Item> {
        let each = self.vertices.count();
        let instance = self.instances.vertex(index.checked_div(each)?)?;
        Some((self.vertices.vertex(index.checked_rem(each)?)?, instance))
    }
}

impl<'a, V: Vertices, A: Borrow<Assembly>> Mesh<'a, V, A> {
    /// The whole mesh once for each of `instances`, in order. The shader's attributes are made from
    /// the pair of a vertex and an instance.
    ///
    /// ```
    /// use rastrum_core::Mesh;
    /// use rastrum_core::math::Vec3;
    ///
    /// # let tree = [Vec3::all(0.0); 3];
    /// let places = [Vec3::new(0.0, 0.0, 0.0), Vec3::new(5.0, 0.0, 2.0)];
    /// let wood = Mesh::new(&tree)?.instanced(&places)?;
    /// # Ok::<(), rastrum_core::Error>(())
    /// ```
    #[doc(alias = "glDrawElementsInstanced")]
    pub fn instanced<I: Vertices>(
        self,
        instances: I,
    ) -> Result<Mesh<'a, Instanced<V, I>, Assembly>, Error> {
        let narrow = |count: usize| u32::try_from(count).map_err(|_| Error::MeshTooLarge);
        let inner = *self.assembly.borrow();
        // Instances of instances follow each other at the inner stride.
        let instance_stride = match inner.instance_stride {
            0 => narrow(self.vertices.count())?,
            stride => stride,
        };
        let copies = instances.count().saturating_mul(inner.instances as usize);
        let most = self.indices.len().saturating_add(1).max(instance_stride as usize);
        narrow(most.checked_mul(copies).ok_or(Error::MeshTooLarge)?)?;
        Ok(Mesh {
            vertices: Instanced { vertices: self.vertices, instances },
            indices: self.indices,
            assembly: Assembly { instances: narrow(copies)?, instance_stride, ..inner },
        })
    }
}
