//! Strided vertex arrays, and indices.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::shading::{MaterialVertex, Vertex};
use rastrum_core::{self as rs, Assembly, Indices, Vertices};

use crate::caller::{Caller, Growing, choices};
use crate::status::{Result, Status};

/// The primitives that a run of vertices makes, as in OpenGL.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(missing_docs)]
pub enum Topology {
    Triangles = 0,
    TriangleStrip = 1,
    TriangleFan = 2,
    Polygon = 3,
    Lines = 4,
    LineStrip = 5,
    LineLoop = 6,
    Points = 7,
}

/// What a mesh's indices are.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum IndexType {
    /// There are none: each vertex is used once, in order.
    None = 0,
    /// Each is a `uint16_t`.
    U16 = 1,
    /// Each is a `uint32_t`.
    U32 = 2,
}

choices! {
    Topology => rs::Topology {
        Triangles, TriangleStrip, TriangleFan, Polygon, Lines, LineStrip, LineLoop, Points,
    }
    IndexType => IndexType { None, U16, U32 }
}

/// A few `float`s of each vertex. They need not be aligned.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attribute {
    /// Those of the first vertex, or null if the mesh lacks this attribute.
    pub first: *const c_void,
    /// The bytes from one vertex to the next, or zero if there is no gap.
    pub stride: usize,
}

/// Vertices, and the order in which they are used. The indices are checked at each draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Mesh {
    /// `sizeof (RastrumMesh)`.
    pub size: usize,
    /// x, y and z.
    pub positions: Attribute,
    /// Optional: x, y and z, of any length.
    pub normals: Attribute,
    /// Optional: u and v.
    pub uvs: Attribute,
    /// Optional: x, y, z, and the sign that makes `normal x tangent` the bitangent.
    pub tangents: Attribute,
    /// Optional: red, green, blue and alpha. White by default.
    pub colours: Attribute,
    /// The indices, unless `index_type` says that there are none.
    pub indices: *const c_void,
    /// How many vertices each attribute has.
    pub vertex_count: u32,
    /// How many indices there are.
    pub index_count: u32,
    /// What they are.
    pub index_type: MaybeUninit<IndexType>,
    /// What the vertices make.
    pub topology: MaybeUninit<Topology>,
    /// What is added to each index.
    pub base_vertex: i32,
    /// Not zero if the greatest value of the indices' type starts a new run of vertices.
    pub restarts: u32,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Mesh {}

/// cbindgen:ignore
pub(crate) type CheckedMesh<'a> = rs::Mesh<'a, Arrays<'a>, Assembly>;

impl Mesh {
    pub(crate) fn convert<'a>(&self, caller: Caller<'a>) -> Result<CheckedMesh<'a>> {
        let (arrays, indices) = self.arrays(caller)?;
        let assembly = Assembly::new(caller.choice(self.topology)?)
            .with_restarts(self.restarts != 0)
            .with_base_vertex(self.base_vertex);
        Ok(rs::Mesh::assembled(arrays, indices, assembly)?)
    }

    /// The mesh, if it is a plain list of triangles.
    pub(crate) fn triangles<'a>(&self, caller: Caller<'a>) -> Result<rs::Mesh<'a, Arrays<'a>>> {
        let (arrays, indices) = self.arrays(caller)?;
        let is_list = caller.choice(self.topology)? == rs::Topology::Triangles;
        if !is_list || self.restarts != 0 || self.base_vertex != 0 {
            return Err(Status::Unsupported);
        }
        Ok(rs::Mesh::indexed(arrays, indices)?)
    }

    fn arrays<'a>(&self, caller: Caller<'a>) -> Result<(Arrays<'a>, Indices<'a>)> {
        let count = self.vertex_count as usize;
        if self.positions.first.is_null() && count > 0 {
            return Err(Status::NullPointer);
        }
        let arrays = Arrays {
            positions: Array::new(caller, self.positions, count)?,
            normals: Array::new(caller, self.normals, count)?,
            uvs: Array::new(caller, self.uvs, count)?,
            tangents: Array::new(caller, self.tangents, count)?,
            colours: Array::new(caller, self.colours, count)?,
            count,
        };
        let len = self.index_count as usize;
        let indices = match caller.choice(self.index_type)? {
            IndexType::None => Indices::InOrder(self.vertex_count),
            IndexType::U16 => Indices::U16(caller.slice(self.indices.cast(), len)?),
            IndexType::U32 => Indices::U32(caller.slice(self.indices.cast(), len)?),
        };
        Ok((arrays, indices))
    }
}

/// An attribute of `N` numbers. What lies between them may be padding.
#[derive(Clone, Copy)]
struct Array<'a, const N: usize> {
    bytes: &'a [MaybeUninit<u8>],
    stride: usize,
}

impl<'a, const N: usize> Array<'a, N> {
    const SIZE: usize = size_of::<[f32; N]>();

    fn new(caller: Caller<'a>, own: Attribute, count: usize) -> Result<Self> {
        let stride = if own.stride == 0 { Self::SIZE } else { own.stride };
        let last = count.checked_sub(1).filter(|_| !own.first.is_null());
        let len = last.map_or(0, |last| last.saturating_mul(stride).saturating_add(Self::SIZE));
        Ok(Self { bytes: caller.slice(own.first.cast(), len)?, stride })
    }

    #[inline(always)]
    fn get_or(&self, index: usize, absent: f32) -> [f32; N] {
        let rest = self.bytes.get(index.wrapping_mul(self.stride)..);
        match rest.and_then(|rest| rest.get(..Self::SIZE)) {
            // SAFETY: these are the bytes of a vertex's numbers, which the caller has set.
            Some(bytes) => unsafe { bytes.as_ptr().cast::<[f32; N]>().read_unaligned() },
            None => [absent; N],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Arrays<'a> {
    positions: Array<'a, 3>,
    normals: Array<'a, 3>,
    uvs: Array<'a, 2>,
    tangents: Array<'a, 4>,
    colours: Array<'a, 4>,
    count: usize,
}

/// A vertex that becomes the attributes of any of the shaders.
pub(crate) struct AnyVertex(MaterialVertex);

impl Vertices for Arrays<'_> {
    type Item = AnyVertex;

    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<AnyVertex> {
        (index < self.count).then_some(AnyVertex(MaterialVertex {
            position: self.positions.get_or(index, 0.0).into(),
            normal: self.normals.get_or(index, 0.0).into(),
            uv: self.uvs.get_or(index, 0.0).into(),
            tangent: self.tangents.get_or(index, 0.0).into(),
            colour: self.colours.get_or(index, 1.0).into(),
        }))
    }
}

impl From<AnyVertex> for MaterialVertex {
    #[inline(always)]
    fn from(vertex: AnyVertex) -> Self {
        vertex.0
    }
}

impl From<AnyVertex> for Vertex {
    #[inline(always)]
    fn from(AnyVertex(MaterialVertex { position, normal, uv, .. }): AnyVertex) -> Self {
        Self { position, normal, uv }
    }
}

impl From<AnyVertex> for rs::math::Vec3 {
    fn from(vertex: AnyVertex) -> Self {
        vertex.0.position
    }
}
