//! Generated and projective texture coordinates (OpenGL 3.3 compatibility profile, section 2.12.3).

use crate::lanes::Lanes;
use crate::math::{Vec2, Vec3, Vec4};

/// Where one of the texture coordinates `s`, `t`, `r` and `q` comes from.
#[doc(alias = "glTexGen")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Coordinate<S = f32> {
    /// The vertex's own.
    #[default]
    Attribute,
    /// This plane times the position in the mesh's space.
    Object(Vec4<S>),
    /// This plane times the position in eye space.
    Eye(Vec4<S>),
    /// The [`sphere_coordinates`] of the reflected view, for `s` and `t`.
    Sphere,
    /// The reflected view in eye space, for `s`, `t` and `r`.
    Reflection,
    /// The normal in eye space, for `s`, `t` and `r`.
    Normal,
}

crate::components! {
    /// What a vertex's coordinates are generated from.
    pub struct CoordinateSources<L> {
        /// The position in the mesh's space.
        pub object: Vec4<L>,
        /// The position in eye space.
        pub eye: Vec4<L>,
        /// The normal in eye space.
        pub normal: Vec3<L>,
    }
}

crate::shader! {
    impl<L: Lanes> CoordinateSources<L> {
        /// The coordinates that four rules give. Where a rule has nothing for its coordinate, that
        /// is the vertex's own.
        pub fn generate(&self, rules: &[Coordinate<L::Scalar>; 4], own: Vec4<L>) -> Vec4<L> {
            let mut coordinates = own.to_array();
            for (axis, (coordinate, rule)) in coordinates.iter_mut().zip(rules).enumerate() {
                let vector = match *rule {
                    Coordinate::Attribute => own,
                    Coordinate::Object(plane) => Vec4::all(Vec4::splat(plane).dot(self.object)),
                    Coordinate::Eye(plane) => Vec4::all(Vec4::splat(plane).dot(self.eye)),
                    Coordinate::Sphere => {
                        let Vec2 { x, y } = sphere_coordinates(self.reflection());
                        Vec4 { x, y, ..own }
                    }
                    Coordinate::Reflection => self.reflection().extend(own.w),
                    Coordinate::Normal => self.normal.extend(own.w),
                };
                *coordinate = vector.to_array()[axis % 4];
            }
            coordinates.into()
        }

        fn reflection(&self) -> Vec3<L> {
            reflect(self.eye.xyz().normalize(), self.normal)
        }
    }

    /// The direction that a ray takes after a mirror with a unit normal.
    pub fn reflect<L: Lanes>(ray: Vec3<L>, normal: Vec3<L>) -> Vec3<L> {
        ray - normal * (normal.dot(ray) * 2.0)
    }

    /// Where a mirror ball that is seen from +Z shows a unit direction. The ball fills 0..1, and
    /// the coordinates grow with X and Y.
    pub fn sphere_coordinates<L: Lanes>(direction: Vec3<L>) -> Vec2<L> {
        let normal = Vec3 { z: direction.z + 1.0, ..direction }.normalize();
        Vec2::new(normal.x * 0.5 + 0.5, normal.y * 0.5 + 0.5)
    }

    /// Divides `s`, `t` and `r` by `q`. It takes and gives coordinates with their change to the next
    /// pixel and to the next row.
    pub fn project<L: Lanes>([at, ddx, ddy]: [Vec4<L>; 3]) -> [Vec3<L>; 3] {
        let q = at.w;
        let projected = at.xyz() / q;
        [projected, (ddx.xyz() - projected * ddx.w) / q, (ddy.xyz() - projected * ddy.w) / q]
    }
}
