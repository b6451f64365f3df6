//! From a model's space to clip space.

use crate::lanes::Fixed;
use crate::lanes::multiply::product;
use crate::math::{Mat4, Vec3, Vec4};

/// Gives what `Mat4::transform_point` does, but does not saturate, as the model is known to be in range.
pub(super) struct Transform([Row; 4]);

#[repr(C)]
struct Row {
    /// The translation and the rounding, in Q32.
    start: i64,
    factors: [i32; 3],
}

impl Transform {
    #[inline(always)]
    pub fn new(matrix: &Mat4<Fixed>) -> Self {
        Self(matrix.rows().map(|row| Row {
            start: (i64::from(row.w.raw()) << 16) + 0x8000,
            factors: [row.x.raw(), row.y.raw(), row.z.raw()],
        }))
    }

    #[inline(always)]
    pub fn apply(&self, Vec3 { x, y, z }: Vec3<Fixed>) -> Vec4<Fixed> {
        let dot = |&Row { start, factors: [a, b, c] }: &Row| {
            let sum = start.wrapping_add(product(a, x.raw())).wrapping_add(product(b, y.raw()));
            Fixed::from_raw((sum.wrapping_add(product(c, z.raw())) >> 16) as i32)
        };
        let [first, second, third, fourth] = &self.0;
        Vec4::new(dot(first), dot(second), dot(third), dot(fourth))
    }
}
