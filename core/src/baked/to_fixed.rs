//! From a model's numbers to fixed point. Unlike a `cast`, this uses no floating-point operation, and
//! is nothing at all for numbers that are fixed already.

use crate::geometry::Cluster;
use crate::lanes::{Fixed, Scalar};
use crate::math::{Mat4, Vec3};

pub(super) trait ToFixed {
    type Fixed;

    fn to_fixed(&self) -> Self::Fixed;
}

impl<S: Scalar> ToFixed for S {
    type Fixed = Fixed;

    #[inline(always)]
    fn to_fixed(&self) -> Fixed {
        if S::FIXED { Fixed::from_word(self.to_word()) } else { from_f32(self.to_f32()) }
    }
}

#[inline(never)]
fn from_f32(value: f32) -> Fixed {
    Fixed::from_f32(value)
}

impl<S: Scalar> ToFixed for Vec3<S> {
    type Fixed = Vec3<Fixed>;

    #[inline(always)]
    fn to_fixed(&self) -> Vec3<Fixed> {
        Vec3::new(self.x.to_fixed(), self.y.to_fixed(), self.z.to_fixed())
    }
}

impl<S: Scalar> ToFixed for Mat4<S> {
    type Fixed = Mat4<Fixed>;

    #[inline(always)]
    fn to_fixed(&self) -> Mat4<Fixed> {
        Mat4 { columns: self.columns.map(|own| own.xyz().to_fixed().extend(own.w.to_fixed())) }
    }
}

impl<S: Scalar> ToFixed for Cluster<S> {
    type Fixed = Cluster<Fixed>;

    #[inline(always)]
    fn to_fixed(&self) -> Cluster<Fixed> {
        let Self { end, centre, extent, axis, spread } = self;
        // Rounding moves the centre, the extent and each vertex by up to half a step.
        let extent = match S::FIXED {
            true => extent.to_fixed(),
            false => extent.to_fixed() + Vec3::all(Fixed::from_raw(2)),
        };
        Cluster::new(*end, centre.to_fixed(), extent, axis.to_fixed(), spread.to_fixed())
    }
}
