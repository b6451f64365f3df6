//! Runs of triangles, with their bounds and the cone of their normals.

use crate::lanes::Scalar;
use crate::math::{Mat4, Vec3};

/// The bounds of a run of a mesh's triangles, which starts where the cluster before it ends.
///
/// Clusters pay when their triangles lie close together, face much the same way, and use a short
/// range of vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "meshlet")]
#[non_exhaustive]
pub struct Cluster<S = f32> {
    /// The number of the triangle after its last.
    pub end: u32,
    /// The centre of a box that holds its vertices.
    pub centre: Vec3<S>,
    /// Half the size of that box.
    pub extent: Vec3<S>,
    /// A unit vector near the normals of all its triangles, taken as counter-clockwise.
    #[doc(alias = "cone_axis")]
    pub axis: Vec3<S>,
    /// The sine of the widest angle between the axis and a normal; one from a right angle on.
    #[doc(alias = "cone_cutoff")]
    pub spread: S,
}

impl<S: Scalar> Cluster<S> {
    /// Takes the fields in order.
    pub const fn new(end: u32, centre: Vec3<S>, extent: Vec3<S>, axis: Vec3<S>, spread: S) -> Self {
        Self { end, centre, extent, axis, spread }
    }

    /// Measures the triangles of a cluster that ends before triangle `end`.
    pub fn around(triangles: impl Iterator<Item = [Vec3<S>; 3]> + Clone, end: u32) -> Self {
        let zero = Vec3::all(S::ZERO);
        let points = triangles.clone().flatten();
        let low = points.clone().reduce(Vec3::min).unwrap_or(zero);
        let high = points.reduce(Vec3::max).unwrap_or(zero);
        // Edges of length one keep the product in range, however small or large the triangle is.
        let normals = triangles
            .map(|[a, b, c]| (b - a).normalize().cross((c - a).normalize()).normalize())
            .filter(|&normal| normal != zero);
        let axis = normals.clone().fold(zero, |sum, normal| sum + normal).normalize();
        let cosine = normals.fold(S::ONE, |least, normal| normal.dot(axis).min(least));
        let spread = if cosine > S::ZERO { (S::ONE - cosine * cosine).sqrt() } else { S::ONE };
        let centre = low.lerp(high, S::literal(0.5));
        Self { end, centre, extent: (high - centre).max(centre - low), axis, spread }
    }

    /// Converts to another scalar type.
    pub fn cast<T: Scalar>(&self) -> Cluster<T> {
        let spread = T::literal(self.spread.to_f32());
        Cluster::new(self.end, self.centre.cast(), self.extent.cast(), self.axis.cast(), spread)
    }
}

/// A mesh's clusters, and the matrix that its vertex shader applies to their space.
#[derive(Clone, Copy)]
pub(crate) struct Clusters<'a, S> {
    pub list: &'a [Cluster<S>],
    pub to_clip: Mat4<S>,
}
