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
mod vector;
mod weld;

use std::io::Read;
use std::path::Path;

pub(crate) use normals::triangle_normals;

use crate::files::Warnings;
use crate::{Cause, FileError, Model, SideFiles, mtl};

pub(crate) fn load(
    path: &Path,
    text: impl Read,
    files: &dyn SideFiles,
) -> Result<Model, FileError> {
    let mut warnings = Warnings::default();
    let (mut mesh, references) = parse::parse(path, text, &mut warnings)?;
    normals::generate_missing(&mut mesh, normals::CREASE);
    let mut model = weld::weld(mesh);
    if model.parts.is_empty() {
        return Err(FileError::new(path, Cause::NoGeometry));
    }
    mtl::attach_materials(&mut model, path, &references, files, &mut warnings);
    model.warnings = warnings.finish(path);
    Ok(model)
}
