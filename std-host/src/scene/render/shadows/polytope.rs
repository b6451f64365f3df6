//! The part of a box that lies on the positive side of some planes.

use bumpalo::Bump;
use bumpalo::collections::Vec;
use rastrum_core::math::{Mat3, Vec3, Vec4};

use crate::vector::{Vector, add, cross, dot, length, scale, widen};
use crate::{Bounds, Extent};

/// A convex solid, by its corners.
#[derive(Clone, Copy)]
pub(super) struct Polytope<'f>(&'f [Vec3]);

/// A unit normal, and the plane's value at the origin.
type Plane = (Vector, f64);

impl<'f> Polytope<'f> {
    /// A corner is where three planes meet and no other excludes it. There are a dozen planes at
    /// most, so every three are tried. Gives nothing if no part of the box is left.
    pub fn new(
        bounds: &Bounds,
        planes: impl IntoIterator<Item = Vec4>,
        memory: &'f Bump,
    ) -> Option<Self> {
        let sides = Mat3::IDENTITY.columns.map(|axis: Vec3| {
            [axis.extend(bounds.reach(-axis)), (-axis).extend(bounds.reach(axis))]
        });
        let planes = sides.into_iter().flatten().chain(planes).filter_map(|plane| {
            let (normal, size) = (widen(plane.xyz()), length(widen(plane.xyz())));
            (size > 0.0).then(|| (scale(normal, size.recip()), f64::from(plane.w) / size))
        });
        let planes = Vec::from_iter_in(planes, memory);
        let tolerance = 1e-9 * (length(widen(bounds.min)) + length(widen(bounds.max)));
        let is_inside = |point: &Vector| {
            planes.iter().all(|&(normal, offset)| dot(normal, *point) + offset >= -tolerance)
        };
        let mut corners = Vec::new_in(memory);
        for (i, &a) in planes.iter().enumerate() {
            for (j, &b) in planes[..i].iter().enumerate() {
                let points = planes[..j].iter().filter_map(|&c| meeting([a, b, c]));
                corners.extend(
                    points.filter(is_inside).map(|point| Vec3::from(point.map(|x| x as f32))),
                );
            }
        }
        (!corners.is_empty()).then(|| Self(corners.into_bump_slice()))
    }
}

/// The point that three planes share, unless two of them are parallel.
fn meeting([(a, a_offset), (b, b_offset), (c, c_offset)]: [Plane; 3]) -> Option<Vector> {
    let terms = [(cross(b, c), a_offset), (cross(c, a), b_offset), (cross(a, b), c_offset)];
    let sum = terms.into_iter().fold([0.0; 3], |sum, (term, offset)| add(sum, scale(term, offset)));
    let volume = dot(a, terms[0].0);
    (volume.abs() > 1e-7).then(|| scale(sum, -volume.recip()))
}

impl Extent for Polytope<'_> {
    fn reach(&self, direction: Vec3) -> f32 {
        self.0.iter().map(|corner| corner.dot(direction)).fold(f32::NEG_INFINITY, f32::max)
    }
}
