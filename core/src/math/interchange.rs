//! Other libraries' vectors and matrices, by way of `mint`.

use mint::{ColumnMatrix3, ColumnMatrix4, IntoMint, Point2, Point3, Vector2, Vector3, Vector4};

use super::{Mat3, Mat4, Vec2, Vec3, Vec4};
use crate::lanes::Scalar;

macro_rules! conversions {
    ($($name:ident by $array:ty: $usual:ident $($other:ident)?;)*) => {$(
        impl<S: Scalar> $name<S> {
            /// Converts the like type of `glam`, `nalgebra` or another library with `mint` turned on.
            pub fn from_mint(value: impl Into<$usual<S>>) -> Self {
                Self::from(value.into())
            }

            /// The inverse of [`from_mint`](Self::from_mint).
            pub fn to_mint<T: From<$usual<S>>>(self) -> T {
                T::from(self.into())
            }
        }

        impl<S: Scalar> IntoMint for $name<S> {
            type MintType = $usual<S>;
        }

        conversions!(@from $name by $array: $usual);
        $(conversions!(@from $name by $array: $other);)?
    )*};
    (@from $name:ident by $array:ty: $mint:ident) => {
        impl<S: Scalar> From<$mint<S>> for $name<S> {
            fn from(value: $mint<S>) -> Self {
                Self::from(Into::<$array>::into(value))
            }
        }

        impl<S: Scalar> From<$name<S>> for $mint<S> {
            fn from(value: $name<S>) -> Self {
                Self::from(<$array>::from(value))
            }
        }
    };
}

conversions! {
    Vec2 by [S; 2]: Vector2 Point2;
    Vec3 by [S; 3]: Vector3 Point3;
    Vec4 by [S; 4]: Vector4;
    Mat3 by [[S; 3]; 3]: ColumnMatrix3;
    Mat4 by [[S; 4]; 4]: ColumnMatrix4;
}
