//! The caller's vertices and indices.

use super::{Assembly, Triangles};
use crate::error::Error;

/// A source of vertices: a slice of the caller's own vertex type, or a tuple of slices, one for
/// each attribute.
///
/// A draw converts each item to its shader's attributes by [`IntoAttributes`](crate::IntoAttributes).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a source of vertices",
    note = "a mesh borrows a slice, as in `&vertices[..]`, or a tuple of slices",
    note = "a `&Vec` serves too with the feature `alloc`"
)]
#[doc(alias("vertex_buffer", "vertex_array"))]
pub trait Vertices {
    /// One vertex.
    type Item;

    /// The number of vertices.
    fn count(&self) -> usize;
    /// The vertex at `index`, if that is under the count.
    fn vertex(&self, index: usize) -> Option<Self::Item>;
}

impl<T: Copy> Vertices for &[T] {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<T> {
        self.get(index).copied()
    }
}

impl<T: Copy, const N: usize> Vertices for &[T; N] {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> usize {
        N
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<T> {
        self.get(index).copied()
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy> Vertices for &alloc::vec::Vec<T> {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<T> {
        self.get(index).copied()
    }
}

/// The numbers themselves, for a shader that works from a vertex's or an instance's number.
impl Vertices for core::ops::Range<u32> {
    type Item = u32;

    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<u32> {
        self.clone().nth(index)
    }
}

macro_rules! streams {
    ($($index:tt: $stream:ident),*) => {
        /// Separate streams. The shortest sets the count.
        impl<$($stream: Vertices),*> Vertices for ($($stream,)*) {
            type Item = ($($stream::Item,)*);

            #[inline(always)]
            fn count(&self) -> usize {
                usize::MAX$(.min(self.$index.count()))*
            }

            #[inline(always)]
            fn vertex(&self, index: usize) -> Option<Self::Item> {
                Some(($(self.$index.vertex(index)?,)*))
            }
        }
    };
}
streams!(0: A, 1: B);
streams!(0: A, 1: B, 2: C);
streams!(0: A, 1: B, 2: C, 3: D);
streams!(0: A, 1: B, 2: C, 3: D, 4: E);
streams!(0: A, 1: B, 2: C, 3: D, 4: E, 5: F);

/// The order in which a mesh's vertices are used.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(alias("index_buffer", "element_array"))]
pub enum Indices<'a> {
    /// The first so many vertices, each once.
    InOrder(u32),
    /// 16-bit indices.
    U16(&'a [u16]),
    /// 32-bit indices.
    U32(&'a [u32]),
}

macro_rules! index_conversions {
    ($($variant:ident($index:ty)),*) => {$(
        impl<'a> From<&'a [$index]> for Indices<'a> {
            fn from(indices: &'a [$index]) -> Self {
                Self::$variant(indices)
            }
        }

        impl<'a, const N: usize> From<&'a [$index; N]> for Indices<'a> {
            fn from(indices: &'a [$index; N]) -> Self {
                Self::$variant(indices)
            }
        }

        impl<'a> From<&'a [[$index; 3]]> for Indices<'a> {
            fn from(triangles: &'a [[$index; 3]]) -> Self {
                Self::$variant(triangles.as_flattened())
            }
        }

        #[cfg(feature = "alloc")]
        impl<'a> From<&'a alloc::vec::Vec<$index>> for Indices<'a> {
            fn from(indices: &'a alloc::vec::Vec<$index>) -> Self {
                Self::$variant(indices)
            }
        }

        #[cfg(feature = "alloc")]
        impl<'a> From<&'a alloc::vec::Vec<[$index; 3]>> for Indices<'a> {
            fn from(triangles: &'a alloc::vec::Vec<[$index; 3]>) -> Self {
                Self::$variant(triangles.as_flattened())
            }
        }
    )*};
}
index_conversions!(U16(u16), U32(u32));

impl Indices<'_> {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        match self {
            Self::InOrder(count) => count as usize,
            Self::U16(indices) => indices.len(),
            Self::U32(indices) => indices.len(),
        }
    }

    fn greatest(self) -> Option<u32> {
        match self {
            Self::InOrder(count) => count.checked_sub(1),
            Self::U16(indices) => indices.iter().copied().max().map(u32::from),
            Self::U32(indices) => indices.iter().copied().max(),
        }
    }

    #[inline(always)]
    pub(crate) fn triangle_count(self) -> u32 {
        self.len() as u32 / 3
    }

    #[inline(always)]
    pub(crate) fn triangle(self, number: u32) -> Option<[u32; 3]> {
        match self {
            Self::InOrder(_) => Some([0, 1, 2].map(|i| number.wrapping_mul(3).wrapping_add(i))),
            Self::U16(indices) => Some(indices.as_chunks().0.get(number as usize)?.map(u32::from)),
            Self::U32(indices) => indices.as_chunks().0.get(number as usize).copied(),
        }
    }

    /// The index at a place, unless that is past the end or restarts the primitive.
    #[inline]
    pub(super) fn get(self, place: u32, restarts: bool) -> Option<u32> {
        let (index, restart) = match self {
            Self::InOrder(count) => return (place < count).then_some(place),
            Self::U16(indices) => ((*indices.get(place as usize)?).into(), u16::MAX.into()),
            Self::U32(indices) => (*indices.get(place as usize)?, u32::MAX),
        };
        (!restarts || index != restart).then_some(index)
    }

    /// Fills `out` with the indices from triangle `first` on.
    #[inline(always)]
    pub(crate) fn read(self, first: u32, out: &mut [u32]) {
        #[inline(always)]
        fn widen<T: Copy + Into<u32>>(indices: &[T], start: u32, out: &mut [u32]) {
            debug_assert!(start as usize <= indices.len());
            for (out, &index) in out.iter_mut().zip(indices.get(start as usize..).unwrap_or(&[])) {
                *out = index.into();
            }
        }
        let start = first.wrapping_mul(3);
        match self {
            Self::U16(indices) => widen(indices, start, out),
            Self::U32(indices) => widen(indices, start, out),
            Self::InOrder(_) => {
                for (i, out) in out.iter_mut().enumerate() {
                    *out = start.wrapping_add(i as u32);
                }
            }
        }
    }
}

/// Primitives over borrowed [`Vertices`]. Unless an [`Assembly`] says otherwise, every three indices
/// make a triangle. Any that are left over are ignored.
///
/// The indices are checked when the mesh is made, so keep it from frame to frame.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a, V, A = Triangles> {
    pub(crate) vertices: V,
    pub(crate) indices: Indices<'a>,
    pub(crate) assembly: A,
}

impl<'a, V: Vertices> Mesh<'a, V> {
    /// Uses each vertex once, in order.
    pub fn new(vertices: V) -> Result<Self, Error> {
        let count = u32::try_from(vertices.count()).map_err(|_| Error::MeshTooLarge)?;
        Ok(Self { vertices, indices: Indices::InOrder(count), assembly: Triangles })
    }

    /// Uses the vertices that `u16` or `u32` indices name.
    pub fn indexed(vertices: V, indices: impl Into<Indices<'a>>) -> Result<Self, Error> {
        let indices = indices.into();
        u32::try_from(indices.len()).map_err(|_| Error::MeshTooLarge)?;
        match indices.greatest() {
            Some(index) if index as usize >= vertices.count() => {
                Err(Error::IndexOutOfRange { index, vertices: vertices.count() })
            }
            _ => Ok(Self { vertices, indices, assembly: Triangles }),
        }
    }
}

impl<'a, V: Vertices> Mesh<'a, V, Assembly> {
    /// Joins the vertices that the indices name as `assembly` says.
    pub fn assembled(
        vertices: V,
        indices: impl Into<Indices<'a>>,
        assembly: Assembly,
    ) -> Result<Self, Error> {
        let indices = indices.into();
        let len = u32::try_from(indices.len()).map_err(|_| Error::MeshTooLarge)?;
        let used = || (0..len).filter_map(|place| indices.get(place, assembly.restarts));
        for index in [used().min(), used().max()].into_iter().flatten() {
            let vertex = index.checked_add_signed(assembly.base_vertex);
            if vertex.is_none_or(|vertex| vertex as usize >= vertices.count()) {
                return Err(Error::IndexOutOfRange { index, vertices: vertices.count() });
            }
        }
        Ok(Self { vertices, indices, assembly })
    }
}
