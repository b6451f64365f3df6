//! What a camera needs to know of the thing that it shows.

use rastrum_core::math::Vec3;

use super::Scene;
use crate::Bounds;

/// Something that a [`Camera`](super::Camera) can be fitted to.
#[doc(alias("support function", "bounding volume"))]
pub trait Extent {
    /// The greatest `point.dot(direction)` among its points, or zero if it has none.
    fn reach(&self, direction: Vec3) -> f32;
}

/// Exact, at the cost of a pass over the vertices.
impl Extent for Scene {
    fn reach(&self, direction: Vec3) -> f32 {
        self.positions().map(|position| position.dot(direction)).reduce(f32::max).unwrap_or(0.0)
    }
}

impl Extent for Bounds {
    fn reach(&self, direction: Vec3) -> f32 {
        let ends = (Vec3::from(self.min) * direction).max(Vec3::from(self.max) * direction);
        ends.x + ends.y + ends.z
    }
}
