//! Vectors of two, three and four components.

use crate::lanes::{Lanes, Mask, Operand, Scalar, compound};

/// Defines a struct of equal fields, with arithmetic field by field.
macro_rules! vector {
    ($(#[$doc:meta])* $name:ident[$count:literal] { $($field:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(C)]
        pub struct $name<L = f32> {
            $(#[doc = concat!("The ", stringify!($field), " component.")] pub $field: L,)*
        }

        impl<L: Copy> $name<L> {
            /// Takes the components in order.
            #[inline(always)]
            pub const fn new($($field: L),*) -> Self {
                Self { $($field),* }
            }

            /// Gives every component the same value.
            #[inline(always)]
            pub const fn all(value: L) -> Self {
                Self { $($field: value),* }
            }

            /// The components in order.
            #[inline(always)]
            pub const fn to_array(self) -> [L; $count] {
                [$(self.$field),*]
            }
        }

        impl<L: Lanes> $name<L> {
            /// Puts a uniform in every lane.
            #[inline(always)]
            pub fn splat(value: $name<L::Scalar>) -> Self {
                compound!(L, Self { $($field: L::splat(value.$field)),* })
            }

            /// Puts a constant in every lane.
            #[inline(always)]
            pub fn literal($($field: f32),*) -> Self {
                Self { $($field: L::literal($field)),* }
            }

            /// The sum of the components' products.
            #[inline(always)]
            pub fn dot(self, other: Self) -> L {
                L::dot(self.to_array(), other.to_array())
            }

            /// The Euclidean length. Fixed point saturates from 181 on.
            #[inline(always)]
            pub fn length(self) -> L {
                self.dot(self).sqrt()
            }

            /// The lesser of each pair of components.
            #[inline(always)]
            pub fn min(self, other: Self) -> Self {
                compound!(L, Self { $($field: self.$field.min(other.$field)),* })
            }

            /// The greater of each pair of components.
            #[inline(always)]
            pub fn max(self, other: Self) -> Self {
                compound!(L, Self { $($field: self.$field.max(other.$field)),* })
            }

            /// The magnitude of each component.
            #[inline(always)]
            pub fn abs(self) -> Self {
                compound!(L, Self { $($field: self.$field.abs()),* })
            }

            /// Limits each component to 0..=1.
            #[inline(always)]
            pub fn saturate(self) -> Self {
                compound!(L, Self { $($field: self.$field.saturate()),* })
            }

            /// The point at `t` of the way from `self` to `other`.
            #[inline(always)]
            pub fn lerp(self, other: Self, t: impl Operand<L>) -> Self {
                let t = t.to_lanes();
                compound!(L, self + (other - self) * t)
            }

            /// Takes each lane from `if_true` or from `if_false`.
            #[inline(always)]
            pub fn select(mask: Mask<L>, if_true: Self, if_false: Self) -> Self {
                compound!(L, Self { $($field: mask.select(if_true.$field, if_false.$field)),* })
            }

            /// Reads `table[index]` in each lane. An index out of range reads the last entry, and
            /// an empty table gives zero.
            #[inline(always)]
            pub fn gather(table: &[$name<L::Scalar>], index: $crate::lanes::Int<L>) -> Self {
                $crate::math::gather::<L, _, _, 4>(table, index)
            }

            #[inline(always)]
            pub(super) fn map(self, function: impl Fn(L) -> L) -> Self {
                Self { $($field: function(self.$field)),* }
            }

            #[inline(always)]
            pub(super) fn zip(self, other: Self, function: impl Fn(L, L) -> L) -> Self {
                Self { $($field: function(self.$field, other.$field)),* }
            }
        }

        impl<S: Scalar> $name<S> {
            /// Converts to another scalar type.
            #[inline]
            pub fn cast<T: Scalar>(self) -> $name<T> {
                $name::literal($(self.$field.to_f32()),*)
            }
        }

        impl<L> From<[L; $count]> for $name<L> {
            #[inline(always)]
            fn from([$($field),*]: [L; $count]) -> Self {
                Self { $($field),* }
            }
        }

        impl<L> From<$name<L>> for [L; $count] {
            #[inline(always)]
            fn from(value: $name<L>) -> Self {
                [$(value.$field),*]
            }
        }

        impl<L: Lanes> core::ops::Neg for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                compound!(L, Self { $($field: -self.$field),* })
            }
        }

        vector!(@operator Add::add for $name { $($field),* });
        vector!(@operator Sub::sub for $name { $($field),* });
        vector!(@operator Mul::mul for $name { $($field),* });
        vector!(@operator Div::div for $name { $($field),* });
        $crate::lanes::assignments!([L: Lanes] $name<L>, Self);
        $crate::lanes::assignments!([L: Lanes, T: Lanes + Operand<L>] $name<L>, T);
        $crate::components!(impl $name<L> { $($field: L),* });
    };
    (@operator $operator:ident::$method:ident for $name:ident { $($field:ident),* }) => {
        impl<L: Lanes> core::ops::$operator for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                compound!(L, Self { $($field: self.$field.$method(other.$field)),* })
            }
        }

        impl<L: Lanes, T: Lanes + Operand<L>> core::ops::$operator<T> for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = Operand::<L>::to_lanes(other);
                compound!(L, Self { $($field: self.$field.$method(other)),* })
            }
        }
    };
}
pub(super) use vector;

vector! {
    /// A vector in the plane, or a texture coordinate.
    Vec2[2] { x, y }
}
vector! {
    /// A point or direction in space, or a colour without alpha.
    Vec3[3] { x, y, z }
}
vector! {
    /// A homogeneous point, or a plane.
    Vec4[4] { x, y, z, w }
}

impl<L: Lanes> Vec2<L> {
    /// The same direction with length one. Zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self.extend(L::zero()).normalize().xy()
    }

    /// Adds a third component.
    #[inline(always)]
    pub fn extend(self, z: L) -> Vec3<L> {
        Vec3::new(self.x, self.y, z)
    }
}

impl<L: Lanes> Vec3<L> {
    /// The right-handed cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        compound!(
            L,
            Self::new(
                self.y * other.z - self.z * other.y,
                self.z * other.x - self.x * other.z,
                self.x * other.y - self.y * other.x,
            )
        )
    }

    /// The same direction with length one. Zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        L::normalize(self.to_array()).into()
    }

    /// Adds a fourth component: one for a point, zero for a direction.
    #[inline(always)]
    pub fn extend(self, w: L) -> Vec4<L> {
        Vec4::new(self.x, self.y, self.z, w)
    }

    /// Drops the third component.
    #[inline(always)]
    pub fn xy(self) -> Vec2<L> {
        Vec2::new(self.x, self.y)
    }
}

/// For set-up, where one copy of the code is worth more than its speed.
impl<S: Scalar> Vec3<S> {
    /// [`normalize`](Self::normalize), out of line.
    #[inline(never)]
    pub(crate) fn normalize_out_of_line(&self) -> Self {
        self.normalize()
    }

    /// [`cross`](Self::cross), out of line.
    #[inline(never)]
    pub(crate) fn cross_out_of_line(&self, other: &Self) -> Self {
        self.cross(*other)
    }

    /// [`dot`](Self::dot), out of line.
    #[inline(never)]
    pub(crate) fn dot_out_of_line(&self, other: &Self) -> S {
        self.dot(*other)
    }
}

impl<L: Lanes> Vec4<L> {
    /// The same direction with length one. Zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        let length = self.length();
        self / length.greater(0.0).select(length, 1.0)
    }

    /// Keeps the first two components.
    #[inline(always)]
    pub fn xy(self) -> Vec2<L> {
        Vec2::new(self.x, self.y)
    }

    /// Drops the fourth component.
    #[inline(always)]
    pub fn xyz(self) -> Vec3<L> {
        Vec3::new(self.x, self.y, self.z)
    }
}
