//! The view volume under any state: other coordinates, clip planes and a depth range.
//!
//! Under a plain state it gives just what its [`Viewport`] gives.

use heapless::Vec;

use super::clip::ClipVolume;
use super::triangle::ScreenVertex;
use super::viewport::{PLANES, Viewport, is_in_front};
use crate::lanes::arithmetic::{
    DepthArithmetic, GUARD_BAND, ProjectionArithmetic, SNAP_LIMIT, SUBPIXEL_BITS, ViewportTransform,
};
use crate::lanes::{Int, Lanes, Scalar};
use crate::math::Vec4;
use crate::state::{Coordinates, State};

/// What primitives are clipped to, and how its points reach the screen.
pub(crate) struct Volume<S> {
    pub viewport: Viewport<S>,
    coordinates: Coordinates,
    clip_planes: Vec<Vec4<S>, 6, u8>,
    /// Not an `Option`: the compiler reads the value of a `None` early, and Valgrind reports that.
    depth_range: [f32; 2],
    has_depth_range: bool,
}

impl<S: Scalar> Volume<S> {
    pub fn new(viewport: Viewport<S>, state: &State) -> Self {
        let mut clip_planes = Vec::new();
        for &Vec4 { x, y, z, w } in state.clip_planes.iter().flatten() {
            _ = clip_planes.push(Vec4::literal(x, y, z, w));
        }
        Self {
            viewport,
            coordinates: state.coordinates,
            clip_planes,
            depth_range: state.depth_range.unwrap_or([0.0, 1.0]),
            has_depth_range: state.depth_range.is_some(),
        }
    }

    /// A shader's position as a homogeneous point.
    #[inline(always)]
    pub fn homogeneous<L: Lanes<Scalar = S>>(&self, position: Vec4<L>) -> Vec4<L> {
        match self.coordinates {
            Coordinates::Pixels => Vec4 { w: L::one(), ..position },
            _ => position,
        }
    }

    /// Like [`Viewport::corner`].
    #[inline(always)]
    pub fn corner<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        // Reversed depth is common enough to deserve a short cut.
        if const { L::WIDTH > 1 }
            && self.coordinates == Coordinates::ClipDepthFromZero
            && self.clip_planes.is_empty()
            && (self.viewport.contains(point) & point.z.greater_equal(L::zero())).all()
        {
            return self.project_lanes(point);
        }
        let (mut inside, mut outcodes) = (is_in_front(point), Int::splat(0));
        for plane in 0..self.planes() {
            let distance = self.distance_lanes(plane, point);
            inside &= distance.greater_equal(L::zero());
            outcodes |= distance.less(L::zero()).select_int(1i32.wrapping_shl(plane), 0);
        }
        self.project_lanes(point).or_outcodes(inside, outcodes)
    }

    /// Whether a point is between the viewport's own sides, and not merely the guard band's.
    pub(super) fn is_in_viewport(&self, vertex: &ScreenVertex<S>) -> bool {
        let ViewportTransform { centre, half_size } = self.viewport.transform;
        let within =
            |axis: usize, at: Int<S>| at.lane(0).abs_diff(centre[axis]) <= half_size[axis] as u32;
        within(0, vertex.x) && within(1, vertex.y)
    }

    #[inline(always)]
    fn distance_lanes<L: Lanes<Scalar = S>>(&self, plane: u32, point: Vec4<L>) -> L {
        debug_assert!(plane < self.planes());
        match (plane, self.coordinates) {
            (PLANES.., _) => match self.clip_planes.get((plane - PLANES) as usize) {
                Some(&plane) => Vec4::splat(plane).dot(point),
                None => L::zero(),
            },
            (0, Coordinates::ClipDepthFromZero | Coordinates::Pixels) => point.z,
            (2.., Coordinates::Pixels) => {
                let (at, half) = match plane {
                    2 | 3 => (point.x, self.viewport.transform.half_size[0]),
                    _ => (point.y, self.viewport.transform.half_size[1]),
                };
                if plane.is_multiple_of(2) {
                    at + pixels::<L>(GUARD_BAND)
                } else {
                    pixels::<L>(half.wrapping_mul(2).wrapping_add(GUARD_BAND)) - at
                }
            }
            _ => self.viewport.distance(plane, point),
        }
    }

    #[inline(always)]
    fn project_lanes<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        let mut vertex = self.viewport.project(point);
        if self.coordinates == Coordinates::Pixels {
            (vertex.x, vertex.y) = (self.snap(0, point.x), self.snap(1, point.y));
        }
        if self.coordinates != Coordinates::Clip {
            vertex.z = L::Arithmetic::depth_from_zero(point.z, vertex.z, vertex.w_or_inverse);
        }
        if self.has_depth_range {
            vertex.z = L::Arithmetic::apply_depth_range(vertex.z, self.depth_range);
        }
        vertex
    }

    /// From pixels of the viewport to sub-pixels of the frame.
    #[inline(always)]
    fn snap<L: Lanes>(&self, axis: usize, at: L) -> Int<L> {
        debug_assert!(axis < 2);
        let ViewportTransform { centre, half_size } = &self.viewport.transform;
        let (centre, half) = (centre[axis % 2], half_size[axis % 2]);
        let greatest = pixels::<L>(half.wrapping_mul(2).wrapping_add(SNAP_LIMIT));
        L::Arithmetic::snap(at.clamp(-pixels::<L>(SNAP_LIMIT), greatest)) + centre - half
    }
}

impl<S: Scalar> ClipVolume<S> for Volume<S> {
    #[inline(always)]
    fn planes(&self) -> u32 {
        PLANES.wrapping_add(self.clip_planes.len() as u32)
    }

    fn distance(&self, plane: u32, point: Vec4<S>) -> S {
        self.distance_lanes(plane, point)
    }

    fn project(&self, point: Vec4<S>) -> ScreenVertex<S> {
        self.project_lanes(point)
    }
}

#[inline(always)]
fn pixels<L: Lanes>(sub_pixels: i32) -> L {
    L::from_int(Int::splat(sub_pixels >> SUBPIXEL_BITS))
}
