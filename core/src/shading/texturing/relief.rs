//! Detail that a mesh does not have: maps that bend its normals or move its vertices.

use super::{AnyTexture, Map};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Vec2, Vec3, Vec4};
use crate::out_of_line;

crate::components! {
    /// The varyings that a [`Relief`] needs, in the mesh's space.
    pub struct SurfacePoint<L> {
        /// The position.
        pub position: Vec3<L>,
        /// The normal: of length one at the vertices, and as it is interpolated between them.
        pub normal: Vec3<L>,
        /// The texture coordinate.
        pub uv: Vec2<L>,
        /// The tangent, likewise, and in `w` the sign that makes `normal x tangent` the bitangent.
        pub tangent: Vec4<L>,
    }
}

/// A map that bends normals. A normal's axes are stored in red, green and blue, from -1 to 1.
#[doc(alias("normal map", "bump map", "height map"))]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Relief<'a, S = f32> {
    /// Normals along the tangent, the bitangent and the normal, by MikkTSpace's convention, as
    /// Blender bakes them.
    TangentNormals {
        /// The normals.
        map: AnyTexture<'a>,
        /// A factor for the slopes: one leaves them as they were baked.
        strength: S,
    },
    /// Normals in the mesh's space.
    ObjectNormals(AnyTexture<'a>),
    /// A bump map. It needs no tangents.
    Heights {
        /// The heights, in red.
        map: AnyTexture<'a>,
        /// The height of white over black, in the mesh's units.
        scale: S,
    },
}

crate::shader! {
    impl<S: Scalar> Relief<'_, S> {
        /// The bent normal, of any length. It takes a point with its change to the next pixel and
        /// to the next row.
        pub fn normal<L: Lanes<Scalar = S>>(
            &self,
            [at, ddx, ddy]: [&SurfacePoint<L>; 3],
        ) -> Vec3<L> {
            match self {
                Self::TangentNormals { map, strength } => {
                    let Vec3 { x, y, z } = decode(map.sample(at.uv, ddx.uv, ddy.uv).rgb());
                    let (tangent, strength) = (at.tangent.xyz(), L::splat(*strength));
                    let y = at.tangent.w.less(L::zero()).select(-y, y);
                    (tangent * x + at.normal.cross(tangent) * y) * strength + at.normal * z
                }
                Self::ObjectNormals(map) => decode(map.sample(at.uv, ddx.uv, ddy.uv).rgb()),
                Self::Heights { map, scale } => {
                    let (normal, uv) = (at.normal, at.uv);
                    let steps = [(ddx.position, ddx.uv), (ddy.position, ddy.uv)];
                    out_of_line!(L, || bump(map, L::splat(*scale), normal.normalize(), uv, steps))
                }
            }
        }
    }

    fn decode<L: Lanes>(colour: Vec3<L>) -> Vec3<L> {
        colour + colour - L::one()
    }

    /// Takes the heights' gradient along the surface from the normal, as in Morten Mikkelsen's
    /// "Bump Mapping Unparametrized Surfaces on the GPU". A step is a change of position and of `uv`.
    fn bump<L: Lanes>(
        map: &AnyTexture<'_>,
        scale: L,
        normal: Vec3<L>,
        uv: Vec2<L>,
        [x, y]: [(Vec3<L>, Vec2<L>); 2],
    ) -> Vec3<L> {
        let slopes = slopes(map, [uv, x.1, y.1]) * scale;
        // Steps of length one, since products of a pixel's would vanish in fixed point.
        let (right, down) = (x.0.normalize(), y.0.normalize());
        let rises = [slopes.dot(x.1 / right.dot(x.0)), slopes.dot(y.1 / down.dot(y.0))];
        let duals = [down.cross(normal), normal.cross(right)];
        let area = right.dot(duals[0]);
        let bent = normal - (duals[0] * rises[0] + duals[1] * rises[1]) / area;
        Vec3::select(area.abs().greater(L::zero()), bent, normal)
    }

    /// The change of height with `u` and with `v`, measured a texel or a pixel to each side,
    /// whichever is more.
    fn slopes<L: Lanes>(map: &AnyTexture<'_>, [uv, ddx, ddy]: [Vec2<L>; 3]) -> Vec2<L> {
        let [width, height] = map.size();
        let size =
            Vec2::new(L::from_int((width as i32).into()), L::from_int((height as i32).into()));
        let reach = ddx.abs().max(ddy.abs()).max(Vec2::all(L::one()) / size);
        let (along_u, along_v) = (Vec2::new(reach.x, L::zero()), Vec2::new(L::zero(), reach.y));
        let rises = Vec2::new(
            map.sample(uv + along_u, ddx, ddy).r - map.sample(uv - along_u, ddx, ddy).r,
            map.sample(uv + along_v, ddx, ddy).r - map.sample(uv - along_v, ddx, ddy).r,
        );
        rises / (reach + reach)
    }
}

/// A map that moves vertices along their normals.
///
/// The normals stay as they are: [`Relief::Heights`] with the same map and scale bends them to
/// match. The bounds of [clusters](crate::Draw::with_clusters) no longer hold.
#[doc(alias = "displacement map")]
#[derive(Clone, Copy)]
pub struct Displacement<'a, S = f32> {
    map: AnyTexture<'a>,
    base: S,
    scale: S,
}

impl<'a, S: Scalar> Displacement<'a, S> {
    /// A vertex moves by `base + scale * red`, in the mesh's units.
    pub fn new(map: impl Into<AnyTexture<'a>>, base: S, scale: S) -> Self {
        Self { map: map.into(), base, scale }
    }

    /// Where a vertex with a unit normal goes.
    #[inline(always)]
    pub fn apply<L: Lanes<Scalar = S>>(
        &self,
        position: Vec3<L>,
        normal: Vec3<L>,
        uv: Vec2<L>,
    ) -> Vec3<L> {
        let still = Vec2::all(L::zero());
        let height = self.map.sample(uv, still, still).r;
        position + normal * (L::splat(self.base) + L::splat(self.scale) * height)
    }
}
