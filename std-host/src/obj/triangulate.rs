//! Cuts a polygon into triangles that wind as it does.

use earcut::Earcut;

use super::vector::{Vector, area_normal};

/// Its buffers serve every polygon.
#[derive(Default)]
pub(super) struct Triangulator {
    outline: Vec<Vector>,
    flat: Vec<[f64; 2]>,
    earcut: Earcut<f64>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// The triangles of a polygon, as indices into its outline.
    pub fn triangulate(&mut self, outline: impl Iterator<Item = Vector>) -> &[[u32; 3]] {
        self.outline.clear();
        self.outline.extend(outline);
        self.flatten();
        self.indices.clear();
        if is_convex(&self.flat) {
            self.indices.extend((2..self.flat.len() as u32).flat_map(|last| [0, last - 1, last]));
        } else {
            self.earcut.earcut(self.flat.iter().copied(), &[], &mut self.indices);
        }
        self.indices.as_chunks().0
    }

    /// Views the outline along the axis nearest its normal, from the side on which it runs
    /// counter-clockwise: that is how the triangles come out.
    fn flatten(&mut self) {
        let normal = area_normal(self.outline.iter().copied());
        let longer = |a: usize, b: usize| if normal[a].abs() >= normal[b].abs() { a } else { b };
        let axis = longer(longer(0, 1), 2);
        let (x, y) = ((axis + 1) % 3, (axis + 2) % 3);
        let (x, y) = if normal[axis] < 0.0 { (y, x) } else { (x, y) };
        let first = self.outline[0];
        self.flat.clear();
        self.flat.extend(self.outline.iter().map(|p| [p[x] - first[x], p[y] - first[y]]));
    }
}

/// Whether the outline turns left at every corner.
fn is_convex(outline: &[[f64; 2]]) -> bool {
    let &[.., mut a, mut b] = outline else { return false };
    outline.iter().all(|&c| {
        let turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
        (a, b) = (b, c);
        turn > 0.0
    })
}
