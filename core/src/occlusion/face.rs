//! An occluder's triangle on the screen.
//!
//! Its edge functions come from homogeneous coordinates (Olano and Greer, 1997), so one that passes
//! behind the eye needs no clipping. They are in `f64`, since their products cancel.

use super::SNAP_MARGIN;
use crate::math::{Mat4, Vec3};

/// How far a pixel reaches from its centre.
const REACH: f64 = 0.5 + SNAP_MARGIN as f64;

/// A linear function of a pixel's centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Linear {
    pub per_x: f64,
    per_y: f64,
    at_origin: f64,
    /// How much more or less it can be elsewhere in the pixel.
    pub spread: f64,
}

impl Linear {
    fn new([per_x, per_y, at_corner]: [f64; 3]) -> Self {
        let at_origin = at_corner + (per_x + per_y) * 0.5;
        Self { per_x, per_y, at_origin, spread: (per_x.abs() + per_y.abs()) * REACH }
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> f64 {
        self.per_x * f64::from(x) + (self.per_y * f64::from(y) + self.at_origin)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Face {
    /// Positive inside. Each lies opposite the corner of the same number.
    pub edges: [Linear; 3],
    pub farness: Linear,
    /// The least and the greatest x, y and farness. Infinite if it passes behind the eye.
    pub low: [f64; 3],
    pub high: [f64; 3],
    pub is_clockwise: bool,
}

impl Face {
    /// Gives none for a triangle that is behind the eye, is seen edge on, or is not finite.
    pub fn new(corners: [Vec3; 3], to_screen: &Mat4) -> Option<Self> {
        let points = corners.map(|corner| transform(to_screen, corner));
        let [a, b, c] = points;
        let edges = [line_through(b, c), line_through(c, a), line_through(a, b)];
        let determinant = edges[0][0] * a[0] + edges[0][1] * a[1] + edges[0][2] * a[3];
        if !determinant.is_normal() || points.iter().all(|point| point[3] <= 0.0) {
            return None;
        }
        // So scaled, the edge functions are the weights of the corners.
        let scale = 1.0 / determinant;
        let edges = edges.map(|edge| edge.map(|term| term * scale));
        let farness = [0, 1, 2]
            .map(|term| a[2] * edges[0][term] + b[2] * edges[1][term] + c[2] * edges[2][term]);
        let [low, high] = bounds(points);
        Some(Self {
            edges: edges.map(Linear::new),
            farness: Linear::new(farness),
            low,
            high,
            is_clockwise: determinant > 0.0,
        })
    }

    /// The greatest farness of its part of a pixel, unless the near plane may cut that part.
    #[inline(always)]
    pub fn farthest_in(&self, x: i32, y: i32, near: f64) -> Option<f64> {
        let (centre, spread) = (self.farness.at(x, y), self.farness.spread);
        (self.low[2] >= near || centre - spread >= near)
            .then(|| least(centre + spread, self.high[2]))
    }
}

fn transform(matrix: &Mat4, point: Vec3) -> [f64; 4] {
    // Nested `array::map`s are not always inlined, and then add a third to an occluder's time.
    let [x, y, z, offset] = matrix.columns;
    let row = |x: f32, y: f32, z: f32, offset: f32| {
        let term = |factor: f32, along: f32| f64::from(factor) * f64::from(along);
        term(x, point.x) + term(y, point.y) + term(z, point.z) + f64::from(offset)
    };
    [
        row(x.x, y.x, z.x, offset.x),
        row(x.y, y.y, z.y, offset.y),
        row(x.z, y.z, z.z, offset.z),
        row(x.w, y.w, z.w, offset.w),
    ]
}

fn line_through([ax, ay, _, aw]: [f64; 4], [bx, by, _, bw]: [f64; 4]) -> [f64; 3] {
    [ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx]
}

fn bounds(points: [[f64; 4]; 3]) -> [[f64; 3]; 2] {
    if points.iter().any(|point| point[3] <= 0.0) {
        return [[f64::NEG_INFINITY; 3], [f64::INFINITY; 3]];
    }
    let [a, b, c] = points.map(|[x, y, farness, w]| {
        let scale = 1.0 / w;
        [x * scale, y * scale, farness * scale]
    });
    [least, greatest].map(|pick| [0, 1, 2].map(|axis| pick(pick(a[axis], b[axis]), c[axis])))
}

/// One instruction, where `f64::min` takes several for the sake of NaN.
#[inline(always)]
pub(super) fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greatest(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
