//! Surfaces made of rings, written as OBJ text.

use std::f64::consts::TAU;

use libm::{cos, hypot, sin};

/// A smooth curve through `knots` (Catmull-Rom), with `steps` points from each to the next.
pub fn spline<const N: usize>(knots: &[[f64; N]], steps: usize) -> Vec<[f64; N]> {
    let last = knots.len() - 1;
    let point = |step: usize| {
        let (span, t) = (step / steps, (step % steps) as f64 / steps as f64);
        let around = [span.saturating_sub(1), span, span + 1, span + 2];
        std::array::from_fn(|axis| {
            let [a, b, c, d] = around.map(|knot| knots[knot.min(last)][axis]);
            let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * cubic)
        })
    };
    (0..=last * steps).map(point).collect()
}

/// A grid of positions. Each ring is closed, and runs counter-clockwise about the way to the next.
pub struct Surface(Vec<Vec<[f64; 3]>>);

impl Surface {
    /// Turns a profile of `[radius, height]` about the Y axis.
    pub fn lathe(profile: &[[f64; 2]], sides: usize) -> Self {
        let ring = |&[radius, y]: &[f64; 2]| {
            circle(sides).map(|(sin, cos)| [radius * sin, y, radius * cos]).collect()
        };
        Self(profile.iter().map(ring).collect())
    }

    /// A round tube along a path of `[x, y, radius]`.
    pub fn tube(path: &[[f64; 3]], sides: usize) -> Self {
        let ring = |(index, &[x, y, radius]): (usize, &[f64; 3])| {
            let (from, to) = (path[index.saturating_sub(1)], path[(index + 1).min(path.len() - 1)]);
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            let scale = radius / hypot(dx, dy);
            let point = |(sin, cos)| [x + scale * dy * sin, y - scale * dx * sin, radius * cos];
            circle(sides).map(point).collect()
        };
        Self(path.iter().enumerate().map(ring).collect())
    }

    /// The surface's statements. It has no normals: it is one smoothing group.
    pub fn plain(&self) -> String {
        self.positions() + &self.faces(|ring, side| self.position_index(ring, side).to_string())
    }

    /// The statements of a surface that a picture goes round `repeats` times. The rings are spaced
    /// by their distance apart, from `v = from` to `v = to`.
    pub fn textured(&self, repeats: f64, [from, to]: [f64; 2]) -> String {
        let (rings, sides) = (self.0.len(), self.0[0].len());
        let mut distances = vec![0.0];
        for [a, b] in self.0.array_windows() {
            let step = hypot(b[0][1] - a[0][1], b[0][2] - a[0][2]);
            distances.push(distances[distances.len() - 1] + step);
        }
        let mut text = self.positions();
        for distance in &distances {
            let v = from + (to - from) * distance / distances[rings - 1];
            let us = (0..=sides).map(|side| repeats * side as f64 / sides as f64);
            text.extend(us.map(|u| format!("vt {} {}\n", short(u), short(v))));
        }
        let uv_index = |ring, side| back_from(rings * (sides + 1), ring * (sides + 1) + side);
        text + &self.faces(|r, s| format!("{}/{}", self.position_index(r, s), uv_index(r, s)))
    }

    fn positions(&self) -> String {
        let points = self.0.iter().flatten().map(|point| point.map(short));
        points.map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect()
    }

    /// A ring that has shrunk to a point is one position, so that its faces share a normal there.
    fn position_index(&self, ring: usize, side: usize) -> isize {
        let sides = self.0[0].len();
        let side = if self.0[ring][0] == self.0[ring][1] { 0 } else { side % sides };
        back_from(self.0.len() * sides, ring * sides + side)
    }

    fn faces(&self, corner: impl Fn(usize, usize) -> String) -> String {
        let mut text = String::new();
        for ring in 0..self.0.len() - 1 {
            for side in 0..self.0[0].len() {
                let quad = [(ring, side), (ring, side + 1), (ring + 1, side + 1), (ring + 1, side)];
                let mut corners = quad.to_vec();
                corners.dedup_by_key(|&mut (ring, side)| self.position_index(ring, side));
                let corners: Vec<_> = corners.into_iter().map(|(r, s)| corner(r, s)).collect();
                text += &format!("f {}\n", corners.join(" "));
            }
        }
        text
    }
}

fn circle(sides: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..sides).map(move |side| TAU * side as f64 / sides as f64).map(|turn| (sin(turn), cos(turn)))
}

/// The negative index of one of the last `count` entries of a list.
fn back_from(count: usize, index: usize) -> isize {
    index as isize - count as isize
}

/// Four decimals, and no negative zero.
fn short(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
