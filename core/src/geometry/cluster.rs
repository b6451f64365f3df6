//! Rejecting whole runs of triangles by their bounds and by the cone of their normals.

use core::ops::Range;

use super::viewport::Viewport;
use crate::lanes::Scalar;
use crate::lanes::arithmetic::ClipArithmetic;
use crate::math::{Mat3, Mat4, Vec3, Vec4};
use crate::state::{Cull, Winding};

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

/// Walks a mesh's triangles, past the clusters that cannot be seen.
pub(crate) struct Culler<'a, S> {
    /// The clusters that have not been passed.
    ahead: &'a [Cluster<S>],
    /// What is visible lies on the positive side of each.
    planes: [FrustumPlane<S>; 6],
    /// The homogeneous point from which a triangle that is kept is seen counter-clockwise.
    eye: Option<Vec4<S>>,
}

impl<'a, S: Scalar> Culler<'a, S> {
    /// Out of line, so that its temporaries leave the stack before anything is drawn.
    #[inline(never)]
    pub fn new(
        clusters: &Clusters<'a, S>,
        viewport: &Viewport<S>,
        front_face: Winding,
        cull: Cull,
    ) -> Self {
        let [x, y, z, w] = clusters.to_clip.rows();
        // A pixel to spare on each side covers the rounding of the vertices and of this test.
        let visible = viewport.visible;
        let side = |axis, pixel| viewport.pixel_to_ndc(axis, pixel);
        let planes = [
            FrustumPlane::new(&w, side(1, visible.bottom.saturating_add(1)), &y, S::ONE),
            FrustumPlane::new(&w, -side(1, visible.top.saturating_sub(1)), &y, -S::ONE),
            FrustumPlane::new(&w, -side(0, visible.left.saturating_sub(1)), &x, S::ONE),
            FrustumPlane::new(&w, side(0, visible.right.saturating_add(1)), &x, -S::ONE),
            FrustumPlane::new(&w, S::literal(1.001), &z, S::ONE),
            FrustumPlane::new(&w, S::literal(1.001), &z, -S::ONE),
        ];
        let keeps_clockwise = (cull == Cull::Back) == (front_face == Winding::Clockwise);
        let eye = matches!(cull, Cull::Back | Cull::Front).then(|| {
            let eye = intersection([&x, &y, &w]);
            if keeps_clockwise { -eye } else { eye }
        });
        Self { ahead: clusters.list, planes, eye }
    }

    /// The first run within `triangles` that may be visible. It is empty if none is, and never
    /// spans two clusters. Each call must start no earlier than the one before.
    #[inline(never)]
    pub fn next_run(&mut self, Range { mut start, end }: Range<u32>) -> Range<u32> {
        let (mut ahead, mut stop) = (self.ahead, end);
        while let [cluster, rest @ ..] = ahead
            && start < end
        {
            if cluster.end > start {
                // Below and above come first, and apart: a strip is rid of most clusters by those.
                let [below, above, ..] = &self.planes;
                if !below.excludes(cluster) && !above.excludes(cluster) && self.may_see(cluster) {
                    stop = cluster.end.min(end);
                    break;
                }
                start = cluster.end;
            }
            ahead = rest;
        }
        self.ahead = ahead;
        start.min(end)..stop
    }

    /// Takes a cluster that is neither below nor above what is visible.
    #[inline(never)]
    fn may_see(&self, cluster: &Cluster<S>) -> bool {
        !self.eye.as_ref().is_some_and(|eye| faces_away(cluster, eye))
            && !self.planes[2..].iter().any(|plane| plane.excludes(cluster))
    }
}

/// A plane, with the magnitudes of its normal.
struct FrustumPlane<S> {
    plane: Vec4<S>,
    magnitudes: Vec3<S>,
}

impl<S: Scalar> FrustumPlane<S> {
    /// Where `sign` times a coordinate of clip space is `-reach` times `w`. Takes their rows.
    #[inline(never)]
    fn new(w: &Vec4<S>, reach: S, coordinate: &Vec4<S>, sign: S) -> Self {
        let plane = *w * reach + if sign < S::ZERO { -*coordinate } else { *coordinate };
        Self { plane, magnitudes: plane.xyz().abs() }
    }

    /// Whether a cluster's box is wholly on the negative side.
    #[inline(always)]
    fn excludes(&self, Cluster { centre, extent, .. }: &Cluster<S>) -> bool {
        let Self { plane, magnitudes } = self;
        let (centre, extent) = (centre.to_array(), extent.to_array());
        S::Arithmetic::is_box_outside(plane.to_array(), magnitudes.to_array(), centre, extent)
    }
}

/// Whether the eye is behind every plane that passes through the cluster with a normal in its cone.
#[inline(always)]
fn faces_away<S: Scalar>(cluster: &Cluster<S>, eye: &Vec4<S>) -> bool {
    let from_eye = cluster.centre * eye.w - eye.xyz();
    let axial = from_eye.dot(cluster.axis);
    if axial <= S::ZERO {
        return false;
    }
    // Snapping can turn over a triangle that is seen almost edge on; those are left to be drawn.
    let behind = axial - (cluster.spread + 0.03) * from_eye.normalize_out_of_line().dot(from_eye);
    let reach = cluster.extent * eye.w;
    behind > S::ZERO && behind * behind > reach.dot(reach)
}

/// The point that three planes share, signed by their handedness.
fn intersection<S: Scalar>([a, b, c]: [&Vec4<S>; 3]) -> Vec4<S> {
    // Scaled to unit normals, since a product of three small numbers vanishes in fixed point.
    #[inline(never)]
    fn scaled<S: Scalar>(plane: &Vec4<S>) -> (Vec3<S>, S) {
        let normal = plane.xyz().normalize_out_of_line();
        let length = normal.dot_out_of_line(&plane.xyz());
        if length > S::ZERO { (normal, plane.w / length) } else { (plane.xyz(), plane.w) }
    }
    let [(a, a_w), (b, b_w), (c, c_w)] = [scaled(a), scaled(b), scaled(c)];
    let crosses = Mat3 {
        columns: [b.cross_out_of_line(&c), c.cross_out_of_line(&a), a.cross_out_of_line(&b)],
    };
    let point =
        crosses.transpose().columns.map(|row| row.dot_out_of_line(&Vec3::new(a_w, b_w, c_w)));
    Vec3::from(point).extend(-a.dot_out_of_line(&crosses.columns[0]))
}
