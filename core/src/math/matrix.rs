//! Matrices, stored by column as OpenGL stores them. They act on column vectors from the left.

use super::{Vec3, Vec4, gather};
use crate::lanes::{Int, Lanes, Scalar};

/// A 3 x 3 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Mat3<L = f32> {
    /// The columns, left to right.
    pub columns: [Vec3<L>; 3],
}

/// A 4 x 4 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Mat4<L = f32> {
    /// The columns, left to right.
    pub columns: [Vec4<L>; 4],
}

crate::components!(impl Mat3<L> { columns: [Vec3<L>; 3] });
crate::components!(impl Mat4<L> { columns: [Vec4<L>; 4] });

impl<L: Lanes> Mat3<L> {
    /// Puts a uniform in every lane.
    #[inline(always)]
    pub fn splat(matrix: &Mat3<L::Scalar>) -> Self {
        let [a, b, c] = matrix.columns;
        Self { columns: [Vec3::splat(a), Vec3::splat(b), Vec3::splat(c)] }
    }

    /// As [`Mat4::gather`].
    #[inline(always)]
    pub fn gather(table: &[Mat3<L::Scalar>], index: Int<L>) -> Self {
        gather::<L, _, _, 12>(table, index)
    }

    /// The factor by which it scales volumes.
    #[inline(always)]
    pub fn determinant(&self) -> L {
        let [a, b, c] = self.columns;
        a.dot(b.cross(c))
    }

    /// Swaps rows and columns.
    #[inline(always)]
    pub fn transpose(&self) -> Self {
        let [a, b, c] = self.columns;
        Self {
            columns: [Vec3::new(a.x, b.x, c.x), Vec3::new(a.y, b.y, c.y), Vec3::new(a.z, b.z, c.z)],
        }
    }
}

impl<L: Lanes> Mat4<L> {
    /// Puts a uniform in every lane.
    #[inline(always)]
    pub fn splat(matrix: &Mat4<L::Scalar>) -> Self {
        let [a, b, c, d] = matrix.columns;
        Self { columns: [Vec4::splat(a), Vec4::splat(b), Vec4::splat(c), Vec4::splat(d)] }
    }

    /// Reads `table[index]` in each lane, as skinning reads a vertex's joint. An index out of range
    /// reads the last entry, and an empty table gives zero.
    #[inline(always)]
    pub fn gather(table: &[Mat4<L::Scalar>], index: Int<L>) -> Self {
        gather::<L, _, _, 16>(table, index)
    }

    /// Takes the rows, top to bottom, as a matrix is written on paper.
    #[inline(always)]
    pub fn from_rows([a, b, c, d]: [Vec4<L>; 4]) -> Self {
        Self {
            columns: [
                Vec4::new(a.x, b.x, c.x, d.x),
                Vec4::new(a.y, b.y, c.y, d.y),
                Vec4::new(a.z, b.z, c.z, d.z),
                Vec4::new(a.w, b.w, c.w, d.w),
            ],
        }
    }

    /// The rows, top to bottom.
    #[inline(always)]
    pub fn rows(&self) -> [Vec4<L>; 4] {
        self.transpose().columns
    }

    /// Swaps rows and columns.
    #[inline(always)]
    pub fn transpose(&self) -> Self {
        Self::from_rows(self.columns)
    }

    /// The upper left 3 x 3, which transforms directions.
    #[inline(always)]
    pub fn linear(&self) -> Mat3<L> {
        let [a, b, c, _] = self.columns;
        Mat3 { columns: [a.xyz(), b.xyz(), c.xyz()] }
    }

    /// Transforms a point, whose `w` is one.
    #[inline(always)]
    pub fn transform_point(&self, point: Vec3<L>) -> Vec4<L> {
        let [x, y, z, w] = self.rows();
        let linear = Vec4::new(
            x.xyz().dot(point),
            y.xyz().dot(point),
            z.xyz().dot(point),
            w.xyz().dot(point),
        );
        linear + self.columns[3]
    }
}

impl<S: Scalar> Mat3<S> {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self {
        columns: [
            Vec3::new(S::ONE, S::ZERO, S::ZERO),
            Vec3::new(S::ZERO, S::ONE, S::ZERO),
            Vec3::new(S::ZERO, S::ZERO, S::ONE),
        ],
    };
}

impl<S: Scalar> Mat4<S> {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::scaling(Vec3::all(S::ONE));

    /// Scales each axis.
    pub const fn scaling(factors: Vec3<S>) -> Self {
        let o = S::ZERO;
        Self {
            columns: [
                Vec4::new(factors.x, o, o, o),
                Vec4::new(o, factors.y, o, o),
                Vec4::new(o, o, factors.z, o),
                Vec4::new(o, o, o, S::ONE),
            ],
        }
    }

    /// Moves by `offset`.
    pub const fn translation(offset: Vec3<S>) -> Self {
        let mut matrix = Self::IDENTITY;
        matrix.columns[3] = Vec4::new(offset.x, offset.y, offset.z, S::ONE);
        matrix
    }

    /// Turns by `radians`, counter-clockwise when `axis` points at the viewer.
    pub fn rotation(axis: Vec3<S>, radians: S) -> Self {
        let (axis, (sin, cos)) = (axis.normalize(), radians.sin_cos());
        let mut matrix = Self::IDENTITY;
        for column in &mut matrix.columns[..3] {
            let v = column.xyz();
            let turned = v * cos + axis.cross(v) * sin + axis * (axis.dot(v) * (S::ONE - cos));
            *column = turned.extend(S::ZERO);
        }
        matrix
    }

    /// The matrix that keeps normals at right angles to the surfaces that this one transforms: the
    /// inverse transpose of [`linear`](Self::linear). A flattening matrix has no inverse, and gives
    /// the right directions at another length.
    pub fn normal_matrix(&self) -> Mat3<S> {
        let [a, b, c] = self.linear().columns;
        let determinant = self.linear().determinant();
        let divisor = if determinant == S::ZERO { S::ONE } else { determinant };
        Mat3 { columns: [b.cross(c), c.cross(a), a.cross(b)].map(|cofactors| cofactors / divisor) }
    }

    /// The matrix that undoes this one, if there is one.
    pub fn inverse(&self) -> Option<Self> {
        // Laplace expansion by the 2 x 2 minors of the first two columns and of the last two.
        let [a, b, c, d] = self.columns.map(Vec4::xyz);
        let Vec4 { x, y, z, w } = self.rows()[3];
        let (s, t, u, v) = (a.cross(b), c.cross(d), a * y - b * x, c * w - d * z);
        let determinant = s.dot(v) + t.dot(u);
        let rows = [
            (b.cross(v) + t * y).extend(-b.dot(t)),
            (v.cross(a) - t * x).extend(a.dot(t)),
            (d.cross(u) + s * w).extend(-d.dot(s)),
            (u.cross(c) - s * z).extend(c.dot(s)),
        ];
        (determinant.abs() > S::ZERO).then(|| Self::from_rows(rows.map(|row| row / determinant)))
    }

    /// Converts to another scalar type.
    pub fn cast<T: Scalar>(&self) -> Mat4<T> {
        Mat4 { columns: self.columns.map(Vec4::cast) }
    }
}

macro_rules! array_conversions {
    ($($name:ident[$size:literal]),*) => {$(
        impl<S: Scalar> From<[[S; $size]; $size]> for $name<S> {
            /// Takes an array of columns.
            fn from(columns: [[S; $size]; $size]) -> Self {
                Self { columns: columns.map(Into::into) }
            }
        }

        impl<S: Scalar> From<$name<S>> for [[S; $size]; $size] {
            /// Gives an array of columns.
            fn from(matrix: $name<S>) -> Self {
                matrix.columns.map(Into::into)
            }
        }
    )*};
}
array_conversions!(Mat3[3], Mat4[4]);
