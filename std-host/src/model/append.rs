//! Making one model of several.

use super::{Model, Vertex};

impl Model {
    /// Adds another model where its file's coordinates put it. Each keeps its own materials, also
    /// those of the same name. Tangents are kept only if both have them.
    pub fn append(&mut self, mut other: Self) {
        if self.vertices.is_empty() {
            self.origin = other.origin;
        }
        let shift = [0, 1, 2].map(|axis| other.origin[axis] - self.origin[axis]);
        for Vertex { position, .. } in &mut other.vertices {
            *position = [0, 1, 2].map(|axis| (f64::from(position[axis]) + shift[axis]) as f32);
        }
        for part in &mut other.parts {
            part.material = part.material.saturating_add(self.materials.len());
            let (triangles, lines) =
                (part.triangles.as_flattened_mut(), part.lines.as_flattened_mut());
            for index in [triangles, lines, &mut part.points].into_iter().flatten() {
                *index = index.saturating_add(self.vertices.len() as u32);
            }
        }
        for map in other.materials.iter_mut().flat_map(|material| material.maps_mut()) {
            map.picture = map.picture.saturating_add(self.pictures.len());
        }
        if !self.colours.is_empty() || !other.colours.is_empty() {
            self.colours.resize(self.vertices.len(), [1.0; 3]);
            other.colours.resize(other.vertices.len(), [1.0; 3]);
        }
        self.vertices.extend(other.vertices);
        self.colours.extend(other.colours);
        self.tangents.extend(other.tangents);
        if self.tangents.len() != self.vertices.len() {
            self.tangents = Vec::new();
        }
        self.parts.extend(other.parts);
        self.materials.extend(other.materials);
        self.pictures.extend(other.pictures);
        self.warnings.extend(other.warnings);
    }
}
