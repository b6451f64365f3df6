//! An OBJ file's geometry as the file has it: separate lists of attributes, and whole polygons.

use std::ops::Range;

use super::vector::Vector;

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
    pub elements: Vec<Element>,
}

impl Mesh {
    pub fn normal(&self, corner: Corner) -> Option<[f32; 3]> {
        *self.normals.get(corner.normal as usize)?
    }

    pub fn outline(&self, element: &Element) -> impl Iterator<Item = Vector> {
        self.corners[element.corners()].iter().map(|c| self.positions[c.position as usize])
    }
}

/// Indices from zero into a mesh's lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

/// One `f`, `l` or `p` statement.
pub(super) struct Element {
    pub shape: Shape,
    pub corners: Range<u32>,
    /// An index into the file's list of material names.
    pub material: u32,
    pub smoothing: Smoothing,
}

impl Element {
    pub fn corners(&self) -> Range<usize> {
        self.corners.start as usize..self.corners.end as usize
    }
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
