//! Making winding and normals agree. Firmware culls by the one, and lights only the side of the other.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::Vertex;
use crate::model::split_by_winding;
use crate::vector::{Vector, add, cross, dot, scale, sub, widen};

/// Where winding and normals disagree, turns round the one that points into the model. The indices
/// must be in range.
pub(super) fn facing_outwards<'a>(
    vertices: &'a [Vertex],
    triangles: &'a [[u32; 3]],
) -> (Cow<'a, [Vertex]>, Cow<'a, [[u32; 3]]>) {
    let (mut triangles, inverted) = split_by_winding(vertices, triangles);
    if inverted.is_empty() {
        return (vertices.into(), triangles);
    }
    if !is_wound_outwards(vertices, &inverted) {
        triangles.to_mut().extend(inverted.iter().map(|&[a, b, c]| [a, c, b]));
        return (vertices.into(), triangles);
    }
    let (mut vertices, mut turned) = (vertices.to_vec(), HashMap::default());
    let mut turn = |index: u32| {
        *turned.entry(index).or_insert_with(|| {
            let vertex = vertices[index as usize];
            vertices.push(Vertex { normal: vertex.normal.map(|axis| -axis), ..vertex });
            vertices.len() as u32 - 1
        })
    };
    triangles.to_mut().extend(inverted.iter().map(|triangle| triangle.map(&mut turn)));
    (vertices.into(), triangles)
}

/// Whether triangles enclose a positive volume around their centre. A flat sheet encloses none.
fn is_wound_outwards(vertices: &[Vertex], triangles: &[[u32; 3]]) -> bool {
    let position = |index: u32| -> Vector { widen(vertices[index as usize].position) };
    let corners = triangles.as_flattened();
    let sum = corners.iter().fold([0.0; 3], |sum, &index| add(sum, position(index)));
    let centre = scale(sum, (corners.len() as f64).recip());
    let spokes = triangles.iter().map(|triangle| triangle.map(|at| sub(position(at), centre)));
    let (volume, bulk) = spokes.fold((0.0, 0.0), |(volume, bulk), [a, b, c]| {
        (volume + dot(a, cross(b, c)), bulk + (dot(a, a) * dot(b, b) * dot(c, c)).sqrt())
    });
    volume > 1e-4 * bulk
}
