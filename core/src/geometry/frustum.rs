//! What can be seen, in a mesh's own space: six planes and an eye.

use super::cluster::Cluster;
use super::viewport::Viewport;
use crate::lanes::Scalar;
use crate::lanes::arithmetic::ClipArithmetic;
use crate::math::{Mat3, Mat4, Vec3, Vec4};
use crate::state::{Cull, Winding};

pub(crate) struct Frustum<S> {
    /// What is visible lies on the positive side of each. The bottom and the top come first.
    planes: [FrustumPlane<S>; 6],
    /// What [`Frustum::eye`] gives.
    eye: Option<Vec4<S>>,
}

impl<S: Scalar> Frustum<S> {
    /// The homogeneous point from which a triangle that is kept is seen counter-clockwise, if one
    /// side is culled.
    #[inline(always)]
    pub fn eye(to_clip: &Mat4<S>, front_face: Winding, cull: Cull) -> Option<Vec4<S>> {
        let [x, y, _, w] = to_clip.rows();
        let keeps_clockwise = (cull == Cull::Back) == (front_face == Winding::Clockwise);
        matches!(cull, Cull::Back | Cull::Front).then(|| {
            let eye = intersection([&x, &y, &w]);
            if keeps_clockwise { -eye } else { eye }
        })
    }

    #[inline(always)]
    pub fn new(to_clip: &Mat4<S>, viewport: &Viewport<S>, eye: Option<Vec4<S>>) -> Self {
        let [x, y, z, w] = to_clip.rows();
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
        Self { planes, eye }
    }

    /// This is a test apart, as it rids a strip of most clusters.
    #[inline(always)]
    pub fn is_below_or_above(&self, Cluster { centre, extent, .. }: &Cluster<S>) -> bool {
        let [below, above, ..] = &self.planes;
        below.excludes(centre, extent) || above.excludes(centre, extent)
    }

    /// Whether a cluster is outside one of the other four planes.
    #[inline(always)]
    pub fn is_beside_or_beyond(&self, Cluster { centre, extent, .. }: &Cluster<S>) -> bool {
        self.planes[2..].iter().any(|plane| plane.excludes(centre, extent))
    }

    /// Whether all of a cluster's triangles are culled for their facing.
    #[inline(always)]
    pub fn faces_away(&self, cluster: &Cluster<S>) -> bool {
        self.eye.as_ref().is_some_and(|eye| faces_away(cluster, eye))
    }

    /// Whether a triangle is wholly outside one plane.
    #[inline(always)]
    pub fn excludes_triangle(&self, corners: &[Vec3<S>; 3]) -> bool {
        let point = Vec3::all(S::ZERO);
        self.planes.iter().any(|plane| corners.iter().all(|at| plane.excludes(at, &point)))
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

    /// Whether a box is wholly on the negative side. On a chip with no long multiply-add, it is too
    /// long to repeat.
    #[cfg_attr(any(target_arch = "riscv32", not(target_has_atomic = "32")), inline(never))]
    #[cfg_attr(not(any(target_arch = "riscv32", not(target_has_atomic = "32"))), inline(always))]
    fn excludes(&self, centre: &Vec3<S>, extent: &Vec3<S>) -> bool {
        let Self { plane, magnitudes } = self;
        let (centre, extent) = (centre.to_array(), extent.to_array());
        S::Arithmetic::is_box_outside(plane.to_array(), magnitudes.to_array(), centre, extent)
    }
}

/// Whether the eye is behind every plane that passes through the cluster with a normal in its cone.
#[inline(always)]
fn faces_away<S: Scalar>(cluster: &Cluster<S>, eye: &Vec4<S>) -> bool {
    let from_eye = cluster.centre * eye.w - eye.xyz();
    let axial = from_eye.dot_out_of_line(&cluster.axis);
    if axial <= S::ZERO {
        return false;
    }
    // Snapping can turn over a triangle that is seen almost edge on; those are left to be drawn.
    let behind = axial
        - (cluster.spread + 0.03) * from_eye.normalize_out_of_line().dot_out_of_line(&from_eye);
    let reach = cluster.extent * eye.w;
    behind > S::ZERO && behind * behind > reach.dot_out_of_line(&reach)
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
