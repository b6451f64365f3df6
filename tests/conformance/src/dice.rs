//! Seeded random geometry, with vertices on the sub-pixel grid.

use std::ops::Range;

use rastrum_core::math::{Rect, Rgba, Vec3, Vec4};
use rastrum_core::{Compare, State, Stencil, StencilOperation, Topology};

use crate::scene::{FRAME, Part, Vertex};

pub struct Dice {
    random: fastrand::Rng,
    /// Only its size counts.
    pub viewport: Rect,
    /// The pixels along each side of the viewport that vertices stay out of.
    pub margin: f32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), viewport: FRAME, margin: 0.0 }
    }

    pub fn below(&mut self, end: u32) -> u32 {
        self.random.u32(..end)
    }

    pub fn byte(&mut self) -> u8 {
        self.random.u8(..)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn sometimes<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(one_in).then(|| make(self))
    }

    pub fn number(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.below(1 << 16) as f32 / 65536.0
    }

    pub fn vector(&mut self, range: Range<f32>) -> Vec3 {
        [(); 3].map(|()| self.number(range.clone())).into()
    }

    /// One that eight bits hold exactly.
    pub fn colour(&mut self) -> Rgba {
        [(); 4].map(|()| f32::from(self.byte()) / 255.0).into()
    }

    /// A rectangle that may reach out of the frame.
    pub fn rect(&mut self) -> Rect {
        let [x, y] = [(); 2].map(|()| self.below(40) as i32 - 10);
        Rect::new(x, y, 35 + self.below(50), 35 + self.below(50))
    }

    /// A point in pixels. Many lie on coarse grids, so that edges often run through samples.
    pub fn point(&mut self) -> [f32; 2] {
        let steps = self.pick(&[0.25, 2.0, 2.0, 8.0, 256.0]);
        let shift = self.pick(&[0.0, 0.5, 0.375]);
        [self.viewport.width(), self.viewport.height()].map(|size| {
            let room = size as f32 - 2.0 * self.margin;
            let step = self.below((room * steps) as u32 + 1) as f32;
            self.margin + (step / steps + shift).min(room)
        })
    }

    /// Points of which any three make a triangle that is no sliver. Across a sliver, varyings are
    /// too steep for two ways of rounding to agree.
    pub fn spread_points(&mut self, count: usize) -> Vec<[f32; 2]> {
        loop {
            let points: Vec<_> = (0..count).map(|_| self.point()).collect();
            let is_spread = (0..count).all(|a| {
                (0..a).all(|b| (0..b).all(|c| least_height([a, b, c].map(|at| points[at])) > 3.0))
            });
            if is_spread {
                return points;
            }
        }
    }

    /// The corners of a convex polygon, in either winding.
    pub fn convex_points(&mut self, count: usize) -> Vec<[f32; 2]> {
        let (start, turn) = (self.number(0.0..6.0), self.pick(&[-1.0, 1.0]));
        let half = [self.viewport.width(), self.viewport.height()].map(|size| size as f32 / 2.0);
        let corner = |number: usize| {
            let share = (number as f32 + self.number(0.0..0.4)) / count as f32;
            let (sin, cos) = (start + turn * share * std::f32::consts::TAU).sin_cos();
            let place = |half: f32, along: f32| half + (half - self.margin - 1.0) * along;
            [place(half[0], cos), place(half[1], sin)].map(|at| (at * 8.0).round() / 8.0)
        };
        (0..count).map(corner).collect()
    }

    /// A vertex of any colour. Its `w` is a power of two, so that dividing by it is exact.
    pub fn vertex(&mut self, [x, y]: [f32; 2], depth: f32) -> Vertex {
        let [width, height] = [self.viewport.width(), self.viewport.height()].map(|at| at as f32);
        let position =
            Vec4::new(2.0 * x / width - 1.0, 1.0 - 2.0 * y / height, 2.0 * depth - 1.0, 1.0);
        Vertex { position: position * self.pick(&[1.0, 2.0, 4.0]), colour: self.colour() }
    }

    pub fn level(&mut self, points: &[[f32; 2]], depth: f32) -> Vec<Vertex> {
        points.iter().map(|&point| self.vertex(point, depth)).collect()
    }

    /// Vertices anywhere, at one depth.
    pub fn scattered(&mut self, count: usize, depth: f32) -> Vec<Vertex> {
        let points: Vec<_> = (0..count).map(|_| self.point()).collect();
        self.level(&points, depth)
    }

    /// Up to eight slanting triangles. Each keeps to an eighth of the depths that is its own, since
    /// rounding decides which is in front where two cross.
    pub fn slanted(&mut self, count: usize) -> Vec<Vertex> {
        let mut bands: Vec<u8> = (0..8).collect();
        let mut vertices = Vec::new();
        for _ in 0..count {
            let band = bands.swap_remove(self.below(bands.len() as u32) as usize);
            for point in self.spread_points(3) {
                let depth = (f32::from(band) + self.number(0.1..0.9)) / 8.0;
                vertices.push(self.vertex(point, depth));
            }
        }
        vertices
    }

    /// Patches of many colours and stencil values, at depths that are whole eighths. Both sides draw
    /// them exactly, so that what is drawn over them starts from equal buffers.
    pub fn backdrop(&mut self, state: State) -> Vec<Part> {
        let patch = |number: usize| {
            let value = [0, 255, 1, 254, 128].get(number).copied().unwrap_or_else(|| self.byte());
            let mark = Stencil::new(Compare::Always, value).on_pass(StencilOperation::Replace);
            let (points, depth) = (self.spread_points(3), (1 + number % 7) as f32 / 8.0);
            let state = state.with_depth_test(Compare::Always).with_stencil(mark);
            Part::new(Topology::Triangles, self.level(&points, depth), state)
        };
        (0..10).rev().map(patch).collect()
    }
}

fn least_height([a, b, c]: [[f32; 2]; 3]) -> f32 {
    let doubled_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let length = |from: [f32; 2], to: [f32; 2]| (to[0] - from[0]).hypot(to[1] - from[1]);
    doubled_area.abs() / length(a, b).max(length(b, c)).max(length(c, a))
}
