//! Normals for the corners that a file gives none.
//!
//! Around a position, faces that meet along smooth edges share a normal: the mean of their own,
//! weighted by area. An edge is smooth between faces of one smoothing group. Where the file says
//! nothing of groups, it is smooth unless it is a crease.

use std::ops::Range;

use super::mesh::{ABSENT, Corner, Mesh, Shape, Smoothing, Style};
use crate::vector::{Vector, add, area_normal, dot, normalize};

/// The cosine of 55°. An edge that turns by more is a crease: that of a hexagonal nut is one.
pub(super) const CREASE: f64 = 0.5736;

/// Faces that turn by more than this are the two sides of one sheet, whatever their group.
const FOLD: f64 = -0.9999;

/// Faces that are compared along one edge: enough for a sheet with two sides.
const FACES_ON_AN_EDGE: usize = 4;

/// A normal for each of `corners`, which index `positions`, three to a triangle.
pub(crate) fn triangle_normals(
    positions: impl Iterator<Item = [f32; 3]>,
    corners: impl Iterator<Item = u32>,
    crease: f64,
) -> Vec<[f32; 3]> {
    let positions = positions.map(|position| position.map(f64::from)).collect();
    let mut mesh = Mesh { positions, ..Mesh::default() };
    let style = Style { material: 0, smoothing: Smoothing::UNSTATED };
    for (index, position) in corners.enumerate() {
        mesh.corners.push(Corner { position, uv: ABSENT, normal: ABSENT });
        if index % 3 == 2 {
            mesh.push_element(index - 2, Shape::Face, style);
        }
    }
    generate_missing(&mut mesh, crease.max(FOLD));
    mesh.corners.iter().map(|&corner| mesh.normal(corner).unwrap_or_default()).collect()
}

/// Gives every corner of every face a normal. `crease` is the cosine of the sharpest smooth edge.
pub(super) fn generate_missing(mesh: &mut Mesh, crease: f64) {
    if mesh.corners.iter().all(|&corner| mesh.normal(corner).is_some()) {
        return;
    }
    let faces = faces(mesh);
    let mut fan = Fan::default();
    let (wedges, ends) = wedges_by_position(mesh, &faces);
    let mut start = 0;
    for end in ends {
        let wedges = &wedges[start as usize..end as usize];
        fan.join_smooth_edges(wedges, mesh, &faces, crease);
        fan.assign_normals(wedges, mesh, &faces);
        start = end;
    }
}

struct Face {
    corners: Range<u32>,
    smoothing: Smoothing,
    area_normal: Vector,
}

fn faces(mesh: &Mesh) -> Vec<Face> {
    let mut faces = Vec::new();
    for run in mesh.runs.iter().filter(|run| run.shape == Shape::Face) {
        faces.extend(run.corners.clone().step_by(run.size).map(|start| Face {
            corners: start as u32..(start + run.size) as u32,
            smoothing: run.style.smoothing,
            area_normal: area_normal(mesh.outline(&mesh.corners[start..][..run.size])),
        }));
    }
    faces
}

/// A face's corner.
#[derive(Clone, Copy, Default)]
struct Wedge {
    face: u32,
    corner: u32,
}

/// All wedges, sorted by position in linear time, and where those of each position end.
fn wedges_by_position(mesh: &Mesh, faces: &[Face]) -> (Vec<Wedge>, Vec<u32>) {
    let wedges = (0..).zip(faces).flat_map(|(face, Face { corners, .. })| {
        corners.clone().map(move |corner| Wedge { face, corner })
    });
    let position = |wedge: Wedge| mesh.corners[wedge.corner as usize].position as usize;

    let mut next = vec![0; mesh.positions.len()];
    wedges.clone().for_each(|wedge| next[position(wedge)] += 1);
    let mut total = 0;
    for count in &mut next {
        (*count, total) = (total, total + *count);
    }
    let mut sorted = vec![Wedge::default(); total as usize];
    wedges.for_each(|wedge| {
        let next = &mut next[position(wedge)];
        sorted[*next as usize] = wedge;
        *next += 1;
    });
    (sorted, next)
}

/// A side of a wedge.
#[derive(Clone, Copy)]
struct Spoke {
    /// The position at the far end.
    to: u32,
    /// Whether the face's outline leaves along it, or arrives.
    leaves: bool,
    wedge: u32,
}

/// The wedges around one position, sorted into smooth patches. Its buffers serve every position.
#[derive(Default)]
struct Fan {
    spokes: Vec<Spoke>,
    /// A disjoint-set forest over the wedges, with a tree for each patch.
    parents: Vec<u32>,
    /// At the root of each patch: the sum of its faces' normals, and where the mesh has it.
    patches: Vec<(Vector, u32)>,
}

impl Fan {
    fn join_smooth_edges(&mut self, wedges: &[Wedge], mesh: &Mesh, faces: &[Face], crease: f64) {
        self.parents.clear();
        self.parents.extend(0..wedges.len() as u32);
        self.spokes.clear();
        for (wedge, &Wedge { face, corner }) in (0..).zip(wedges) {
            let all = &faces[face as usize].corners;
            let before = if corner == all.start { all.end - 1 } else { corner - 1 };
            let after = if corner + 1 == all.end { all.start } else { corner + 1 };
            self.spokes.extend([(before, false), (after, true)].map(|(corner, leaves)| Spoke {
                to: mesh.corners[corner as usize].position,
                leaves,
                wedge,
            }));
        }
        self.spokes.sort_by_key(|spoke| spoke.to);

        let face = |spoke: &Spoke| &faces[wedges[spoke.wedge as usize].face as usize];
        for (index, a) in self.spokes.iter().enumerate() {
            let others = self.spokes[index + 1..].iter().take(FACES_ON_AN_EDGE - 1);
            for b in others.take_while(|b| b.to == a.to) {
                if a.leaves != b.leaves && is_smooth(face(a), face(b), crease) {
                    let [a, b] = [a, b].map(|spoke| root(&mut self.parents, spoke.wedge));
                    self.parents[a.max(b)] = a.min(b) as u32;
                }
            }
        }
    }

    fn assign_normals(&mut self, wedges: &[Wedge], mesh: &mut Mesh, faces: &[Face]) {
        let first_normal = mesh.normals.len();
        self.patches.clear();
        self.patches.resize(wedges.len(), ([0.0; 3], ABSENT));
        for (index, wedge) in (0..).zip(wedges) {
            let (sum, _) = &mut self.patches[root(&mut self.parents, index)];
            *sum = add(*sum, faces[wedge.face as usize].area_normal);
        }
        for (index, wedge) in (0..).zip(wedges) {
            if mesh.normal(mesh.corners[wedge.corner as usize]).is_some() {
                continue;
            }
            let (sum, normal) = &mut self.patches[root(&mut self.parents, index)];
            if *normal == ABSENT {
                // A patch without area is not seen, so any direction serves.
                let direction = normalize(*sum).unwrap_or([0.0, 0.0, 1.0]);
                *normal = share_or_push(&mut mesh.normals, first_normal, direction);
            }
            mesh.corners[wedge.corner as usize].normal = *normal;
        }
    }
}

/// The index of a normal. Flat faces in one plane share it, and so share their vertex, if it is
/// among the first few that their position has had since `start`.
fn share_or_push(normals: &mut Vec<Option<[f32; 3]>>, start: usize, normal: [f32; 3]) -> u32 {
    const SEARCHED: usize = 8;
    let shared = (start..normals.len()).take(SEARCHED).find(|&old| normals[old] == Some(normal));
    shared.unwrap_or_else(|| {
        normals.push(Some(normal));
        normals.len() - 1
    }) as u32
}

fn root(parents: &mut [u32], wedge: u32) -> usize {
    let mut at = wedge as usize;
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    at
}

fn is_smooth(a: &Face, b: &Face, crease: f64) -> bool {
    let least_cosine = match a.smoothing {
        group if group != b.smoothing => return false,
        Smoothing::OFF => return false,
        Smoothing::UNSTATED => crease,
        _ => FOLD,
    };
    let (a, b) = (a.area_normal, b.area_normal);
    dot(a, b) > least_cosine * dot(a, a).sqrt() * dot(b, b).sqrt()
}
