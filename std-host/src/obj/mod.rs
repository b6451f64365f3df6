//! Wavefront OBJ files: the polygons, lines and points of appendix B1 of the Advanced Visualizer
//! manual, and the ways in which exporters depart from it.
//!
//! A file is parsed into a [`mesh::Mesh`], given the normals that it lacks, then triangulated and
//! welded into indexed vertices.

mod corner;
mod mesh;
mod normals;
mod parse;
mod triangulate;
mod weld;

use std::io::Read;
use std::path::Path;

pub(crate) use normals::triangle_normals;

use crate::files::Warnings;
use crate::mtl::{self, Pictures};
use crate::{Cause, FileError, Model};

/// The model's pictures stay in `pictures`.
pub(crate) fn load(
    path: &Path,
    text: impl Read,
    pictures: &mut Pictures<'_>,
) -> Result<Model, FileError> {
    let mut warnings = Warnings::default();
    let (mut mesh, references) = parse::parse(path, text, &mut warnings)?;
    normals::generate_missing(&mut mesh, normals::CREASE);
    let mut model = weld::weld(mesh);
    if model.parts.is_empty() {
        return Err(FileError::new(path, Cause::NoGeometry));
    }
    mtl::attach_materials(&mut model, path, &references, pictures, &mut warnings)?;
    model.warnings = warnings.finish(path);
    Ok(model)
}
