//! Model and picture files, as exporters and people write them.

mod append;
mod bumps;
mod damage;
mod disk;
mod exporters;
mod faults;
mod geometry;
mod limits;
mod loader;
mod materials;
mod normals;
mod pictures;
mod polygons;
mod side_files;
mod soundness;
mod tangents;
mod text;
mod tga;

use rastrum::{Cause, FileError, MemoryFiles, Model, Picture, PictureFormat, Vertex};

/// The three positions of a triangle that faces +Z.
const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn try_load(obj: impl AsRef<[u8]>) -> Result<Model, FileError> {
    Model::from_bytes("model.obj", obj.as_ref(), &MemoryFiles::default())
}

/// Loads a model that must draw no warning.
#[track_caller]
fn load(obj: impl AsRef<[u8]>) -> Model {
    let model = try_load(obj).unwrap();
    assert_eq!(model.warnings, []);
    model
}

fn load_with(obj: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Model {
    let files = MemoryFiles::from_iter(files.iter().copied());
    Model::from_bytes("model.obj", obj.as_ref(), &files).unwrap()
}

/// The line and the cause for which a model is refused.
#[track_caller]
fn fault(obj: impl AsRef<[u8]>) -> (Option<u32>, Cause) {
    let error = try_load(obj).unwrap_err();
    (error.line, error.cause)
}

fn warnings(model: &Model) -> Vec<String> {
    model.warnings.iter().map(ToString::to_string).collect()
}

fn triangles(model: &Model) -> Vec<[Vertex; 3]> {
    let indices = model.parts.iter().flat_map(|part| &part.triangles);
    indices.map(|triangle| triangle.map(|index| model.vertices[index as usize])).collect()
}

fn positions(model: &Model) -> Vec<[f32; 3]> {
    model.vertices.iter().map(|vertex| vertex.position).collect()
}

fn encode(picture: &Picture, format: PictureFormat) -> Vec<u8> {
    let mut file = Vec::new();
    picture.encode(format, &mut file).unwrap();
    file
}

/// A PNG file of one pixel, which its red tells from others.
fn swatch(red: u8) -> Vec<u8> {
    encode(&Picture::from_fn(1, 1, |_, _| [red, 0, 0, 255]).unwrap(), PictureFormat::Png)
}
