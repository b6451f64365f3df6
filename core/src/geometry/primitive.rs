//! Finding a mesh's primitives by number, so that any job can start anywhere.
//!
//! In a list without restarts the numbers count primitives. Otherwise they count the places of the
//! indices, and one more: each place ends at most one primitive.

use super::{Assembly, Indices, Topology};
use crate::state::Provoking;

/// An index among a primitive's three vertices. The remainder lets the compiler see that it is in
/// range.
#[inline(always)]
pub(super) fn slot(index: usize) -> usize {
    debug_assert!(index < 3, "a primitive has three vertices");
    index % 3
}

/// What a primitive is. The value is its number of vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PrimitiveType {
    Point = 1,
    Line = 2,
    Triangle = 3,
}

impl Topology {
    #[inline(always)]
    pub(crate) const fn kind(self) -> PrimitiveType {
        match self {
            Self::Points => PrimitiveType::Point,
            Self::Lines | Self::LineStrip | Self::LineLoop => PrimitiveType::Line,
            Self::Triangles | Self::TriangleStrip | Self::TriangleFan | Self::Polygon => {
                PrimitiveType::Triangle
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Primitive<T> {
    pub kind: PrimitiveType,
    /// In order. A point or a line repeats its last.
    pub vertices: [T; 3],
    /// Which of them gives the flat varyings.
    pub provoking: usize,
    /// Whether the edge from each vertex to the next is on its polygon's outline.
    pub outline: [bool; 3],
}

impl<T: Copy> Primitive<T> {
    pub fn new(kind: PrimitiveType, vertices: [T; 3], provoking: Provoking) -> Self {
        let provoking = if provoking == Provoking::First { 0 } else { kind as usize - 1 };
        Self { kind, vertices, provoking, outline: [true; 3] }
    }

    pub fn with_vertices<U>(&self, vertices: [U; 3]) -> Primitive<U> {
        Primitive { kind: self.kind, vertices, provoking: self.provoking, outline: self.outline }
    }

    /// With the first two vertices swapped, as every other triangle of a strip has them.
    pub fn turned_over(self) -> Self {
        let [a, b, c] = self.vertices;
        Self { vertices: [b, a, c], provoking: [1, 0, 2][slot(self.provoking)], ..self }
    }

    /// The vertices, turned so that the provoking one is last, as in a plain list.
    pub fn provoking_last(&self) -> [T; 3] {
        [1, 2, 0].map(|step| self.vertices[(slot(self.provoking) + step) % 3])
    }
}

/// A mesh's primitives. Asking in rising order takes constant time for each.
#[derive(Clone, Copy)]
pub(crate) struct Primitives<'a> {
    indices: Indices<'a>,
    assembly: Assembly,
    provoking: Provoking,
    /// A place, and the start of the run of vertices before it.
    known_run: [u32; 2],
}

impl<'a> Primitives<'a> {
    #[inline(always)]
    pub fn new(indices: Indices<'a>, assembly: Assembly, provoking: Provoking) -> Self {
        Self { indices, assembly, provoking, known_run: [0; 2] }
    }

    /// The indices, if every three make a triangle whose last vertex provokes.
    #[inline(always)]
    pub fn as_list(&self) -> Option<Indices<'a>> {
        (self.assembly.is_triangle_list() && self.provoking == Provoking::Last)
            .then_some(self.indices)
    }

    #[inline(always)]
    pub fn kind(&self) -> PrimitiveType {
        self.assembly.topology.kind()
    }

    /// How many numbers there are.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.per_instance().saturating_mul(self.assembly.instances)
    }

    #[inline(always)]
    fn counts_primitives(&self) -> bool {
        let Assembly { topology, restarts, .. } = self.assembly;
        !restarts && matches!(topology, Topology::Points | Topology::Lines | Topology::Triangles)
    }

    #[inline(always)]
    fn per_instance(&self) -> u32 {
        let len = self.indices.len() as u32;
        if self.counts_primitives() { len / self.kind() as u32 } else { len.saturating_add(1) }
    }

    /// The primitive with this number, if there is one, as indices of vertices.
    pub fn get(&mut self, number: u32) -> Option<Primitive<u32>> {
        let (each, size) = (self.per_instance(), self.kind() as u32);
        let (instance, number) = (number.checked_div(each)?, number.checked_rem(each)?);
        let last = if self.counts_primitives() { number * size + (size - 1) } else { number };
        let start = self.run_start(last);
        let places = self.ending_at(start, last)?;
        let Assembly { base_vertex, instance_stride, .. } = self.assembly;
        let base = instance.wrapping_mul(instance_stride).wrapping_add_signed(base_vertex);
        let [a, b, c] = places.vertices.map(|place| self.index(place));
        Some(places.with_vertices([a?, b?, c?].map(|index| index.wrapping_add(base))))
    }

    /// The places of the primitive that ends at `last`, in a run that begins at `start`.
    fn ending_at(&self, start: u32, last: u32) -> Option<Primitive<u32>> {
        let (kind, before) = (self.kind(), last.wrapping_sub(start));
        let back = |steps: u32| last.wrapping_sub(steps);
        let plain = |places| Primitive::new(kind, places, self.provoking);
        if before < kind as u32 - 1 {
            return None;
        }
        Some(match self.assembly.topology {
            Topology::Lines | Topology::Triangles if before % kind as u32 != kind as u32 - 1 => {
                return None;
            }
            Topology::Points => plain([last; 3]),
            Topology::LineLoop if before > 1 && self.index(last).is_none() => {
                plain([back(1), start, start])
            }
            Topology::Lines | Topology::LineStrip | Topology::LineLoop => {
                plain([back(1), last, last])
            }
            Topology::TriangleStrip if before % 2 == 1 => {
                plain([back(2), back(1), last]).turned_over()
            }
            Topology::Triangles | Topology::TriangleStrip => plain([back(2), back(1), last]),
            Topology::TriangleFan => plain([back(1), start, last]).turned_over(),
            Topology::Polygon => Primitive {
                kind,
                vertices: [start, back(1), last],
                provoking: 0,
                outline: [before == 2, true, self.index(last.saturating_add(1)).is_none()],
            },
        })
    }

    fn index(&self, place: u32) -> Option<u32> {
        self.indices.get(place, self.assembly.restarts)
    }

    fn run_start(&mut self, place: u32) -> u32 {
        if !self.assembly.restarts {
            return 0;
        }
        let [known, start] = if self.known_run[0] <= place { self.known_run } else { [0; 2] };
        let restart = (known..place).rev().find(|&earlier| self.index(earlier).is_none());
        self.known_run = [place, restart.map_or(start, |restart| restart.wrapping_add(1))];
        self.known_run[1]
    }
}
