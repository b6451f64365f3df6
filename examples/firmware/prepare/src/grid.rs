//! Generated models, made of grids of quads.

use rastrum::{Map, Material, Model, Part, Picture, Vertex};

/// Adds a part with no triangles yet, and its matte material.
pub fn add_part(model: &mut Model, colour: [f32; 3], picture: Option<Picture>) {
    let mut material = Material::default();
    (material.diffuse, material.specular) = (colour, [0.0; 3]);
    material.diffuse_map = picture.is_some().then(|| Map::new(model.pictures.len()));
    model.pictures.extend(picture);
    model.parts.push(Part::new(model.materials.len(), Vec::new()));
    model.materials.push(material);
}

/// Adds so many quads to the last part. `vertex` takes two numbers from 0 to 1. Seen from the
/// front, the second runs to the left of the first.
pub fn add_grid(model: &mut Model, [columns, rows]: [u32; 2], vertex: impl Fn(f32, f32) -> Vertex) {
    let first = model.vertices.len() as u32;
    for row in 0..=rows {
        let along = |column| vertex(column as f32 / columns as f32, row as f32 / rows as f32);
        model.vertices.extend((0..=columns).map(along));
    }
    let triangles = &mut model.parts.last_mut().expect("a part has been added").triangles;
    for row in 0..rows {
        for corner in (0..columns).map(|column| first + row * (columns + 1) + column) {
            let above = corner + columns + 1;
            triangles.extend([[corner, corner + 1, above + 1], [corner, above + 1, above]]);
        }
    }
}

pub fn vertex(position: [f32; 3], normal: [f32; 3], uv: [f32; 2]) -> Vertex {
    let mut vertex = Vertex::default();
    (vertex.position, vertex.normal, vertex.uv) = (position, normal, uv);
    vertex
}
