//! Turns elements, whose corners index three lists, into primitives over one list of vertices.

use foldhash::HashMap;

use super::mesh::{ABSENT, Corner, Mesh, Shape};
use super::triangulate::Triangulator;
use crate::vector::{Vector, sub};
use crate::{Model, Part, Vertex};

/// A model is moved to the origin if it lies more than this many times its own size away. At that
/// distance it would lose a third of an `f32`'s bits.
const FAR: f64 = 256.0;

/// The model's geometry. Each part's `material` is an index into the file's material names.
pub(super) fn weld(mut mesh: Mesh) -> Model {
    let (parts, corners) = index(&mesh);
    (mesh.corners, mesh.runs) = Default::default(); // Makes room for the vertices.

    let origin = origin(corners.iter().map(|corner| mesh.positions[corner.position as usize]));
    let vertex = |&corner: &Corner| Vertex {
        position: sub(mesh.positions[corner.position as usize], origin).map(|x| x as f32),
        normal: mesh.normal(corner).unwrap_or_default(),
        uv: mesh.uvs.get(corner.uv as usize).copied().unwrap_or_default(),
    };
    let colour = |corner: &Corner| mesh.colours.get(corner.position as usize).copied();
    Model {
        vertices: corners.iter().map(vertex).collect(),
        colours: corners.iter().map_while(colour).collect(),
        parts,
        origin,
        ..Model::default()
    }
}

/// The parts, and the distinct corners that they index.
fn index(mesh: &Mesh) -> (Vec<Part>, Vec<Corner>) {
    let mut distinct = DistinctCorners::new(mesh.positions.len());
    let mut triangulator = Triangulator::default();
    let mut parts = Vec::new();
    let mut part_indices = HashMap::default();
    for run in &mesh.runs {
        let material = run.style.material as usize;
        let part = *part_indices.entry(material).or_insert_with(|| {
            parts.push(Part::new(material, Vec::new()));
            parts.len() - 1
        });
        let Part { triangles, lines, points, .. } = &mut parts[part];
        let mut index = |corner| distinct.index(corner);
        for element in mesh.corners[run.corners.clone()].chunks_exact(run.size) {
            match (run.shape, element) {
                (Shape::Face, &[a, b, c]) => triangles.push([index(a), index(b), index(c)]),
                (Shape::Face, corners) => {
                    let cut = triangulator.triangulate(mesh.outline(corners)).iter();
                    triangles
                        .extend(cut.map(|triangle| triangle.map(|i| index(corners[i as usize]))));
                }
                (Shape::Line, corners) => {
                    lines.extend(corners.array_windows().map(|&[a, b]| [index(a), index(b)]));
                }
                (Shape::Points, corners) => points.extend(corners.iter().map(|&c| index(c))),
            }
        }
    }
    parts.retain(|part| part.triangles.len() + part.lines.len() + part.points.len() > 0);
    (parts, distinct.corners)
}

/// Numbers corners in the order of their first use.
struct DistinctCorners {
    corners: Vec<Corner>,
    /// The first corner at each position. Away from seams and creases it is the only one, so most
    /// corners need no hashing.
    firsts: Vec<u32>,
    others: HashMap<Corner, u32>,
}

impl DistinctCorners {
    fn new(positions: usize) -> Self {
        let corners = Vec::with_capacity(positions);
        Self { corners, firsts: vec![ABSENT; positions], others: HashMap::default() }
    }

    #[inline]
    fn index(&mut self, corner: Corner) -> u32 {
        let mut index = &mut self.firsts[corner.position as usize];
        if self.corners.get(*index as usize).is_some_and(|&first| first != corner) {
            index = self.others.entry(corner).or_insert(ABSENT);
        }
        if *index == ABSENT {
            *index = self.corners.len() as u32;
            self.corners.push(corner);
        }
        *index
    }
}

/// The centre of the positions if they are [`FAR`] out, or else zero.
fn origin(positions: impl Iterator<Item = Vector>) -> Vector {
    let (mut min, mut max) = ([f64::MAX; 3], [f64::MIN; 3]);
    for position in positions {
        min = [0, 1, 2].map(|axis| min[axis].min(position[axis]));
        max = [0, 1, 2].map(|axis| max[axis].max(position[axis]));
    }
    let longest = |v: Vector| v.into_iter().map(f64::abs).fold(0.0, f64::max);
    let centre = [0, 1, 2].map(|axis| min[axis].midpoint(max[axis]));
    let size = longest(sub(max, min));
    // A single point has no size, and is framed as if it had a size of one.
    if longest(centre) > FAR * if size > 0.0 { size } else { 1.0 } { centre } else { [0.0; 3] }
}
