//! Drawing occluders: only the pixels that they cover whole, each at its farthest depth.
//!
//! Taken one at a time, triangles would leave a crack along every edge that they share. So a pixel
//! that an edge crosses is settled by a walk over the neighbours that reach into it. It is covered
//! unless the walk meets the outline.

use core::ops::Range;

use super::face::{Face, greatest, least};
use super::occluder::{Corners, NONE};
use super::{ClipDepth, Occluder};
use crate::format::Depth32F;
use crate::geometry::Vertices;
use crate::math::{Mat4, Rect, Vec3};
use crate::state::Cull;
use crate::target::Target;

/// A pixel in which more triangles meet is left open.
const MAX_WALK: usize = 24;
/// The number of faces that stay set up.
const CACHE_LEN: usize = 32;

impl Target<'_, (), Depth32F> {
    /// Draws an occluder so that it hides no more than it would in a frame of any size.
    ///
    /// Drawing the near ones first is quicker. For threads, give each a
    /// [window](Self::window_of) of the frame.
    #[doc(alias("conservative rasterization", "occlusion culling"))]
    pub fn draw_occluder(
        &mut self,
        occluder: &Occluder<'_, impl Vertices<Item: Into<Vec3>>>,
        to_clip: &Mat4,
        clip_depth: ClipDepth,
    ) {
        let mut surface = Surface {
            corners: &|triangle| occluder.corners(triangle),
            neighbours: occluder.neighbours,
            to_screen: clip_depth.to_screen(to_clip, self.frame().width(), self.frame().height()),
            clip_depth,
            cache: [(NONE, None); CACHE_LEN],
        };
        surface.draw(self, occluder.cull);
    }
}

/// An occluder as one camera sees it.
struct Surface<'a> {
    corners: Corners<'a>,
    neighbours: &'a [[u32; 3]],
    to_screen: Mat4,
    clip_depth: ClipDepth,
    cache: [(u32, Option<Face>); CACHE_LEN],
}

impl Surface<'_> {
    fn draw(&mut self, target: &mut Target<'_, (), Depth32F>, cull: Cull) {
        for triangle in 0..self.neighbours.len() as u32 {
            let Some(&face) = self.face(triangle) else { continue };
            let culled = if face.is_clockwise { Cull::Back } else { Cull::Front };
            if cull != culled && cull != Cull::FrontAndBack {
                self.fill(target, triangle, &face);
            }
        }
    }

    #[inline(always)]
    fn face(&mut self, triangle: u32) -> Option<&Face> {
        let (cached, face) = &mut self.cache[triangle as usize % CACHE_LEN];
        if *cached != triangle {
            let corners = (self.corners)(triangle);
            (*cached, *face) = (triangle, corners.and_then(|all| Face::new(all, &self.to_screen)));
        }
        face.as_ref()
    }

    fn neighbours_of(&self, triangle: u32) -> [u32; 3] {
        self.neighbours.get(triangle as usize).copied().unwrap_or([NONE; 3])
    }

    /// Draws the pixels whose centres a face covers.
    fn fill(&mut self, target: &mut Target<'_, (), Depth32F>, triangle: u32, face: &Face) {
        let (window, sign) = (target.window(), self.clip_depth.sign());
        let near = f64::from(self.clip_depth.near());
        let bounds = pixel_bounds(face, window);
        if bounds.is_empty() || !lies_before_some(face, bounds, target, sign) {
            return;
        }
        // No pixel that the outline crosses is covered, so those need no walk.
        let (neighbours, mut insets) = (self.neighbours_of(triangle), [0.0; 3]);
        for side in 0..3 {
            if self.face(neighbours[side]).is_none_or(|it| it.is_clockwise != face.is_clockwise) {
                insets[side] = face.edges[side].spread;
            }
        }
        let per_value = face.edges.map(|edge| 1.0 / edge.per_x);
        for y in bounds.top..bounds.bottom {
            let row = target.depth.row_mut(y.wrapping_sub(window.top) as u32);
            let covered = span(face, per_value, insets, y, bounds.left..bounds.right);
            let inner =
                span(face, per_value, face.edges.map(|edge| edge.spread), y, covered.clone());
            for x in covered {
                let Some(stored) = row.get_mut(x.wrapping_sub(window.left) as usize) else { break };
                let limit = f64::from(*stored * sign);
                let mut farthest = face.farthest_in(x, y, near).filter(|&own| own < limit);
                if farthest.is_some() && !inner.contains(&x) {
                    farthest = self.walk(triangle, face.is_clockwise, [x, y], limit);
                }
                if let Some(farthest) = farthest {
                    *stored = farthest as f32 * sign;
                }
            }
        }
    }

    /// The greatest farness in a pixel, if the triangles around `start` cover it before `limit`.
    fn walk(
        &mut self,
        start: u32,
        is_clockwise: bool,
        [x, y]: [i32; 2],
        limit: f64,
    ) -> Option<f64> {
        let (near, mut farthest) = (f64::from(self.clip_depth.near()), f64::NEG_INFINITY);
        let (mut found, mut next) = (heapless::Vec::<u32, MAX_WALK>::new(), 0);
        found.push(start).ok()?;
        while let Some(&triangle) = found.get(next) {
            next += 1;
            let neighbours = self.neighbours_of(triangle);
            // A neighbour that faces the other way folds back, and so the edge is on the outline.
            let face = self.face(triangle).filter(|face| face.is_clockwise == is_clockwise)?;
            farthest = greatest(farthest, face.farthest_in(x, y, near).filter(|&own| own < limit)?);
            for (edge, neighbour) in face.edges.iter().zip(neighbours) {
                if edge.at(x, y) < edge.spread && !found.contains(&neighbour) {
                    found.push(neighbour).ok()?;
                }
            }
        }
        Some(farthest)
    }
}

/// The pixels of a window whose centres lie within a face's bounds, or on them.
fn pixel_bounds(face: &Face, window: Rect) -> Rect {
    let columns = between(face.low[0] - 0.5, face.high[0] - 0.5, window.left..window.right);
    let rows = between(face.low[1] - 0.5, face.high[1] - 0.5, window.top..window.bottom);
    Rect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
}

/// Whether any depth in a rectangle is farther than the nearest of a face.
fn lies_before_some(
    face: &Face,
    bounds: Rect,
    target: &Target<'_, (), Depth32F>,
    sign: f32,
) -> bool {
    let (bounds, nearest) = (bounds.relative_to(target.window()), face.low[2] as f32);
    (bounds.top..bounds.bottom).any(|y| {
        let row = target.depth.row(y as u32).get(bounds.left as usize..bounds.right as usize);
        row.unwrap_or_default().iter().fold(false, |any, stored| any | (stored * sign > nearest))
    })
}

/// The pixels of row `y` in which each edge function is at least its inset. `per_value` has the
/// inverses of their slopes.
#[inline(always)]
fn span(
    face: &Face,
    per_value: [f64; 3],
    insets: [f64; 3],
    y: i32,
    within: Range<i32>,
) -> Range<i32> {
    let (mut left, mut right) = (f64::NEG_INFINITY, f64::INFINITY);
    for side in 0..3 {
        let edge = &face.edges[side];
        let shortfall = insets[side] - edge.at(0, y);
        if edge.per_x > 0.0 {
            left = greatest(left, shortfall * per_value[side]);
        } else if edge.per_x < 0.0 {
            right = least(right, shortfall * per_value[side]);
        } else if shortfall > 0.0 {
            return 0..0;
        }
    }
    between(left, right, within)
}

/// The whole numbers of a range that lie from `low` to `high`. It must not start below zero.
#[inline(always)]
fn between(low: f64, high: f64, within: Range<i32>) -> Range<i32> {
    // Conversion rounds towards zero, so each end is measured from the far side of the range.
    let start = within.end.saturating_sub(greatest(f64::from(within.end) - low, 0.0) as i32);
    start.max(within.start)..(greatest(high + 1.0, 0.0) as i32).min(within.end)
}
