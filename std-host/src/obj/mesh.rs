//! An OBJ file's geometry as the file has it: separate lists of attributes, and whole polygons.

use std::ops::Range;

use crate::vector::Vector;

/// The index of an attribute that a corner lacks. No list is long enough to have it.
pub(super) const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Mesh {
    pub positions: Vec<Vector>,
    /// Empty, or one for each position.
    pub colours: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    /// `None` where the file's normal has no direction.
    pub normals: Vec<Option<[f32; 3]>>,
    /// The corners of all elements, end to end.
    pub corners: Vec<Corner>,
    pub runs: Vec<Run>,
}

impl Mesh {
    pub fn normal(&self, corner: Corner) -> Option<[f32; 3]> {
        *self.normals.get(corner.normal as usize)?
    }

    pub fn outline(&self, corners: &[Corner]) -> impl Iterator<Item = Vector> {
        corners.iter().map(|corner| self.positions[corner.position as usize])
    }

    /// Makes one element of the corners from `start` on.
    pub fn push_element(&mut self, start: usize, shape: Shape, style: Style) {
        let end = self.corners.len();
        let kind = (shape, end - start, style);
        match self.runs.last_mut() {
            Some(run) if (run.shape, run.size, run.style) == kind && run.corners.end == start => {
                run.corners.end = end;
            }
            _ => self.runs.push(Run { shape, size: end - start, style, corners: start..end }),
        }
    }
}

/// Indices from zero into a mesh's lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

/// Consecutive `f`, `l` or `p` elements that differ only in their corners. Most files have few.
pub(super) struct Run {
    pub shape: Shape,
    /// Corners in each element; never zero.
    pub size: usize,
    pub style: Style,
    pub corners: Range<usize>,
}

/// What `usemtl` and `s` set for the elements after them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    /// An index into the file's list of material names.
    pub material: u32,
    pub smoothing: Smoothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Face,
    Line,
    Points,
}

/// The smoothing group that an `s` statement gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Smoothing(pub u32);

impl Smoothing {
    pub const OFF: Self = Self(0);
    /// Before the first `s` statement.
    pub const UNSTATED: Self = Self(u32::MAX);
}
