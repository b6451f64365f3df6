//! Changing what a model's triangles have at each corner, and indexing its vertices anew.

use foldhash::HashMap;
use rastrum_core::Error;

use super::{Model, Vertex};

/// All that a model holds for one vertex.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub vertex: Vertex,
    pub colour: Option<[f32; 3]>,
    pub tangent: Option<[f32; 4]>,
}

impl Corner {
    pub fn key(&self) -> [u32; 15] {
        let Vertex { position: [x, y, z], normal: [i, j, k], uv: [u, v] } = self.vertex;
        let ([r, g, b], [s, t, p, q]) =
            (self.colour.unwrap_or_default(), self.tangent.unwrap_or_default());
        [x, y, z, i, j, k, u, v, r, g, b, s, t, p, q].map(key_of)
    }
}

/// A number's bits, with both zeros alike.
pub(super) fn key_of(number: f32) -> u32 {
    (number + 0.0).to_bits()
}

impl Model {
    /// The triangles of all parts, once every index of the model is known to be in range.
    pub(super) fn checked_triangles(&self) -> Result<Vec<[u32; 3]>, Error> {
        let count = u32::try_from(self.vertices.len()).map_err(|_| Error::MeshTooLarge)?;
        for part in &self.parts {
            let indices = [part.triangles.as_flattened(), part.lines.as_flattened(), &part.points];
            if let Some(&index) = indices.into_iter().flatten().find(|&&index| index >= count) {
                return Err(Error::IndexOutOfRange { index, vertices: self.vertices.len() });
            }
        }
        Ok(self.parts.iter().flat_map(|part| &part.triangles).copied().collect())
    }

    /// Gives each triangle's corner its own one of `values`, in the order of
    /// [`checked_triangles`](Self::checked_triangles). Vertices split where their corners then
    /// differ, and join where they no longer do.
    pub(super) fn set_corners<T>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        set: impl Fn(&mut Corner, T),
    ) {
        let vertices = std::mem::take(&mut self.vertices);
        let colours = std::mem::take(&mut self.colours);
        let tangents = std::mem::take(&mut self.tangents);
        let mut known = HashMap::default();
        let mut renumber = |index: &mut u32, value: Option<T>| {
            let old = *index as usize;
            let (colour, tangent) = (colours.get(old).copied(), tangents.get(old).copied());
            let mut corner = Corner { vertex: vertices[old], colour, tangent };
            if let Some(value) = value {
                set(&mut corner, value);
            }
            *index = *known.entry(corner.key()).or_insert_with(|| {
                self.vertices.push(corner.vertex);
                self.colours.extend(corner.colour);
                self.tangents.extend(corner.tangent);
                self.vertices.len() as u32 - 1
            });
        };
        let mut values = values.into_iter();
        for part in &mut self.parts {
            for index in part.triangles.as_flattened_mut() {
                renumber(index, values.next());
            }
            for index in part.lines.as_flattened_mut().iter_mut().chain(&mut part.points) {
                renumber(index, None);
            }
        }
    }
}
