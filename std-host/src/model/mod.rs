//! A model in memory: indexed geometry, its materials and their pictures.

mod append;
mod corners;
mod normals;
mod tangents;
mod winding;

use std::path::Path;

pub(crate) use winding::split_by_winding;

use crate::{FileError, Loader, Material, Picture, SideFiles, Warning};

/// Geometry with its materials, loaded from an OBJ file or filled in from [`Model::default`].
///
/// In a loaded model every index is in range, every number is finite and every vertex is used.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OBJ")]
pub struct Model {
    /// Each distinct corner once, in the order of first use.
    pub vertices: Vec<Vertex>,
    /// Empty, or a colour for each vertex, from 0 to 1, that tints its material.
    pub colours: Vec<[f32; 3]>,
    /// Empty until [`generate_tangents`](Self::generate_tangents) gives each vertex the unit vector
    /// along which `u` grows, and a sign. `v` grows along `sign * normal.cross(tangent)`.
    pub tangents: Vec<[f32; 4]>,
    /// The geometry: one part for each material, in the order of first use.
    pub parts: Vec<Part>,
    /// The materials that the parts use.
    pub materials: Vec<Material>,
    /// The pictures that the materials' maps use, each file once.
    pub pictures: Vec<Picture>,
    /// What to add to a position to get the file's coordinates. It is zero unless the model lies
    /// so far out that `f32` would lose its detail.
    pub origin: [f64; 3],
    /// What was missing or broken, and has been left out.
    pub warnings: Vec<Warning>,
}

impl Model {
    /// Loads an OBJ file, with the material libraries and maps that it names.
    ///
    /// A broken OBJ file is an error. A missing or broken library or map is a warning, but pictures
    /// that pass [`TOTAL_PIXELS`](crate::limits::TOTAL_PIXELS) or exhaust the memory are an error.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Loader::new().model(path)
    }

    /// Loads the text of an OBJ file, and touches no file system. `name` appears in messages, and
    /// its folder is where side files are looked for.
    ///
    /// ```
    /// use rastrum::{MemoryFiles, Model};
    ///
    /// let obj = "mtllib paint.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    /// let files = MemoryFiles::from_iter([("paint.mtl", "newmtl red\nKd 1 0 0")]);
    /// let model = Model::from_bytes("triangle.obj", obj.as_bytes(), &files)?;
    /// assert_eq!(model.materials[0].diffuse, [1.0, 0.0, 0.0]);
    /// # Ok::<(), rastrum::FileError>(())
    /// ```
    pub fn from_bytes(
        name: impl AsRef<Path>,
        bytes: &[u8],
        side_files: &dyn SideFiles,
    ) -> Result<Self, FileError> {
        crate::loader::load_model(name.as_ref(), bytes, side_files, &mut Default::default())
    }

    /// The box around the vertices, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        let boxes = self.vertices.iter().map(|v| Bounds { min: v.position, max: v.position });
        boxes.reduce(Bounds::union)
    }
}

/// A corner of a triangle, an end of a line, or a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// Relative to [`Model::origin`].
    pub position: [f32; 3],
    /// Of unit length; zero on a line or a point that was given none.
    pub normal: [f32; 3],
    /// Texture coordinates. `v = 0` is a picture's bottom row.
    pub uv: [f32; 2],
}

/// All that is drawn with one material, as indices into [`Model::vertices`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("submesh", "primitive"))]
pub struct Part {
    /// An index into [`Model::materials`].
    pub material: usize,
    /// Counter-clockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Line segments.
    pub lines: Vec<[u32; 2]>,
    /// Points.
    pub points: Vec<u32>,
}

impl Part {
    /// A part of triangles alone.
    pub fn new(material: usize, triangles: Vec<[u32; 3]>) -> Self {
        Self { material, triangles, ..Self::default() }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("AABB", "bounding box"))]
pub struct Bounds {
    /// The least x, y and z.
    pub min: [f32; 3],
    /// The greatest x, y and z.
    pub max: [f32; 3],
}

impl Bounds {
    /// The point in the middle.
    pub fn centre(&self) -> [f32; 3] {
        [0, 1, 2].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}
