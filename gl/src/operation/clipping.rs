//! Clipping (section 2.12). The core clips plain filled polygons to the view volume itself.

use rastrum_core::math::Vec4;

use super::prepared::Prepared;
use super::vertex::Vertex;
use crate::limits::CLIP_PLANES;

const VIEW_PLANES: usize = 6;

/// A triangle gains at most one vertex from each plane.
pub const MAX_VERTICES: usize = 3 + VIEW_PLANES + CLIP_PLANES;

pub type Polygon = heapless::Vec<Vertex, MAX_VERTICES>;

/// The program's planes, and perhaps those of the view.
#[derive(Clone, Copy)]
pub struct Volume<'a> {
    planes: &'a [Vec4],
    has_view: bool,
}

impl Prepared {
    pub fn volume(&self) -> Volume<'_> {
        Volume { planes: &self.clip_planes, has_view: true }
    }
}

impl Volume<'_> {
    pub fn without_view(self) -> Self {
        Self { has_view: false, ..self }
    }

    fn planes(self) -> core::ops::Range<usize> {
        (if self.has_view { 0 } else { VIEW_PLANES })..VIEW_PLANES + self.planes.len()
    }

    #[inline(always)]
    fn distance(self, plane: usize, Vertex { clip, eye, .. }: &Vertex) -> f32 {
        match plane.checked_sub(VIEW_PLANES) {
            Some(own) => self.planes[own].dot(*eye),
            None => clip.w + clip.to_array()[plane / 2] * [1.0, -1.0][plane % 2],
        }
    }

    pub fn contains(self, vertex: &Vertex) -> bool {
        self.planes().all(|plane| self.distance(plane, vertex) >= 0.0)
            && (!self.has_view || vertex.clip.w > 0.0)
    }

    pub fn clip_line(self, [a, b]: [&Vertex; 2]) -> Option<[Vertex; 2]> {
        let (mut start, mut end) = (0f32, 1f32);
        for plane in self.planes() {
            let (from, to) = (self.distance(plane, a), self.distance(plane, b));
            match (from >= 0.0, to >= 0.0) {
                (true, true) => {}
                (true, false) if to < 0.0 => end = end.min(from / (from - to)),
                (false, true) if from < 0.0 => start = start.max(from / (from - to)),
                _ => return None,
            }
        }
        let ends = [
            if start > 0.0 { a.lerp(b, start) } else { *a },
            if end < 1.0 { a.lerp(b, end) } else { *b },
        ];
        (start <= end && ends.iter().all(|own| own.clip.w > 0.0)).then_some(ends)
    }

    /// An edge is cut from its inner end, so that both its triangles get the same point.
    pub fn clip_triangle(self, corners: &[Vertex; 3]) -> Polygon {
        let mut polygon: Polygon = corners.iter().copied().collect();
        for plane in self.planes() {
            if polygon.iter().all(|vertex| self.distance(plane, vertex) >= 0.0) {
                continue;
            }
            let whole = core::mem::take(&mut polygon);
            for (vertex, next) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let (own, its) = (self.distance(plane, vertex), self.distance(plane, next));
                // Rounding can make a polygon concave. What then finds no room is a sliver.
                if own >= 0.0 {
                    _ = polygon.push(*vertex);
                }
                if own >= 0.0 && its < 0.0 {
                    _ = polygon
                        .push(Vertex { is_edge: true, ..vertex.lerp(next, own / (own - its)) });
                } else if own < 0.0 && its >= 0.0 {
                    _ = polygon.push(Vertex {
                        is_edge: vertex.is_edge,
                        ..next.lerp(vertex, its / (its - own))
                    });
                }
            }
        }
        if polygon.len() < 3 || self.has_view && !polygon.iter().all(|vertex| vertex.clip.w > 0.0) {
            polygon.clear();
        }
        polygon
    }
}
