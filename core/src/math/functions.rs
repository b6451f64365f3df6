//! GLSL's built-in functions of vectors: those of each component, and the geometric ones.

use super::{Rgba, Vec2, Vec3, Vec4};
use crate::lanes::{Lanes, Operand};

/// The vector `V` itself, or one number for all its components: the `2.2` of `colour.pow(2.2)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an operand of `{V}`",
    label = "expected `{V}`, its lanes or an `f32`",
    note = "put a uniform in every lane with `splat`"
)]
pub trait Broadcast<V>: Copy {
    /// The value in every component.
    fn broadcast(self) -> V;
}

/// Methods that apply the lanes' method of the same name to each component.
macro_rules! each_component {
    ($($owner:literal: $($name:ident $(($other:ident))?)*;)*) => {$($(
        each_component! {
            #[doc = concat!("[`", stringify!($name), "`](", $owner, "::", stringify!($name), ") of each component.")]
            $name $($other)?
        }
    )*)*};
    (#[$doc:meta] $name:ident) => {
        #[$doc]
        #[inline(always)]
        pub fn $name(self) -> Self {
            self.map(#[inline(always)] |own| own.$name())
        }
    };
    (#[$doc:meta] $name:ident $other:ident) => {
        #[$doc]
        #[inline(always)]
        pub fn $name(self, $other: impl Broadcast<Self>) -> Self {
            self.zip($other.broadcast(), #[inline(always)] |own, other| own.$name(other))
        }
    };
}

macro_rules! common_functions {
    ($($name:ident),*) => {$(
        impl<L: Lanes> Broadcast<Self> for $name<L> {
            #[inline(always)]
            fn broadcast(self) -> Self {
                self
            }
        }

        #[diagnostic::do_not_recommend]
        impl<L: Lanes, T: Lanes + Operand<L>> Broadcast<$name<L>> for T {
            #[inline(always)]
            fn broadcast(self) -> $name<L> {
                $name::all(Operand::<L>::to_lanes(self))
            }
        }

        impl<L: Lanes> $name<L> {
            each_component! {
                "Lanes": floor fract sqrt log2 exp2 pow(exponent);
                "crate::lanes::glsl::Functions":
                    one_minus recip inverse_sqrt sign ceil trunc round round_ties_even
                    modulo(divisor) step(edge) to_radians to_degrees
                    sin cos tan asin acos atan atan2(x) exp ln sinh cosh tanh asinh acosh atanh;
            }

            /// [`max`](Self::max), which also takes one number for all components.
            #[inline(always)]
            pub fn at_least(self, low: impl Broadcast<Self>) -> Self {
                self.max(low.broadcast())
            }

            /// [`min`](Self::min), which also takes one number for all components.
            #[inline(always)]
            pub fn at_most(self, high: impl Broadcast<Self>) -> Self {
                self.min(high.broadcast())
            }

            /// Limits each component to `low..=high`.
            #[inline(always)]
            pub fn clamp(self, low: impl Broadcast<Self>, high: impl Broadcast<Self>) -> Self {
                self.at_least(low).at_most(high)
            }

            /// [`smoothstep`](crate::lanes::glsl::Functions::smoothstep) of each component.
            #[inline(always)]
            pub fn smoothstep(self, start: impl Broadcast<Self>, end: impl Broadcast<Self>) -> Self {
                let (start, end) = (start.broadcast(), end.broadcast());
                ((self - start) / (end - start)).map(#[inline(always)] |t| t.smoothstep(0.0, 1.0))
            }
        }
    )*};
}
common_functions!(Vec2, Vec3, Vec4, Rgba);

macro_rules! geometric_functions {
    ($($name:ident),*) => {$(
        impl<L: Lanes> $name<L> {
            /// The length of the difference.
            #[inline(always)]
            pub fn distance(self, other: Self) -> L {
                (self - other).length()
            }

            /// The direction of this ray after it bounces off a surface with a unit `normal`.
            #[inline(always)]
            pub fn reflect(self, normal: Self) -> Self {
                self - normal * (normal.dot(self) * 2.0)
            }

            /// The direction of this unit ray after it enters a surface with a unit `normal`, or
            /// zero if it cannot. `eta` is the refractive index outside over that inside.
            #[inline(always)]
            pub fn refract(self, normal: Self, eta: impl Operand<L>) -> Self {
                let (eta, cosine) = (eta.to_lanes(), normal.dot(self));
                let square = (eta * eta * (cosine * cosine).one_minus()).one_minus();
                let bent = self * eta - normal * (eta * cosine + square.sqrt());
                Self::select(square.less(0.0), Self::all(L::zero()), bent)
            }

            /// This normal if `reference` faces against the `incident` ray, and otherwise its opposite.
            #[doc(alias = "faceforward")]
            #[inline(always)]
            pub fn face_forward(self, incident: Self, reference: Self) -> Self {
                Self::select(reference.dot(incident).less(0.0), self, -self)
            }
        }
    )*};
}
geometric_functions!(Vec2, Vec3, Vec4);
