//! Gradient noise, after Ken Perlin's "Improving Noise", with a hash in place of its table.

use crate::lanes::{Int, Lanes};
use crate::math::Vec3;
use crate::out_of_line;

/// Large odd numbers, by which each axis's cell enters the hash.
const STRIDES: [i32; 3] = [0x1dde_90c9, 0x43c4_2e4d, 0x668b_6e2f];
/// Finer octaves than this are lost in the rounding of either number type.
const MAX_OCTAVES: u32 = 16;

crate::shader! {
    /// Smooth noise for solid textures, within ±1.04. It is zero at whole coordinates, and its
    /// features are about one unit wide.
    pub fn noise<L: Lanes>(point: Vec3<L>) -> L {
        out_of_line!(L, || in_cell(point))
    }

    /// The sum of up to 16 octaves of [`noise`], each twice as fine and half as strong as the last.
    pub fn fractal_noise<L: Lanes>(mut point: Vec3<L>, octaves: u32) -> L {
        let (mut sum, mut strength) = (L::zero(), L::one());
        for _ in 0..octaves.min(MAX_OCTAVES) {
            sum += noise(point) * strength;
            (point, strength) = (point + point, strength * 0.5);
        }
        sum
    }

    fn in_cell<L: Lanes>(point: Vec3<L>) -> L {
        let cell = [
            point.x.to_int() * STRIDES[0],
            point.y.to_int() * STRIDES[1],
            point.z.to_int() * STRIDES[2],
        ];
        let within = Vec3::new(point.x.fract(), point.y.fract(), point.z.fract());
        let near = lerp_face(cell, within);
        let far = lerp_face(
            [cell[0], cell[1], cell[2] + STRIDES[2]],
            Vec3 { z: within.z - 1.0, ..within },
        );
        near.lerp(far, fade(within.z))
    }

    fn lerp_face<L: Lanes>([x, y, z]: [Int<L>; 3], offset: Vec3<L>) -> L {
        let low = lerp_edge(x, y ^ z, offset);
        let high = lerp_edge(x, (y + STRIDES[1]) ^ z, Vec3 { y: offset.y - 1.0, ..offset });
        low.lerp(high, fade(offset.y))
    }

    fn lerp_edge<L: Lanes>(x: Int<L>, others: Int<L>, offset: Vec3<L>) -> L {
        let left = slope(x ^ others, offset);
        let right = slope((x + STRIDES[0]) ^ others, Vec3 { x: offset.x - 1.0, ..offset });
        left.lerp(right, fade(offset.x))
    }

    /// The offset along a corner's gradient, which points to one of a cube's twelve edges.
    fn slope<L: Lanes>(corner: Int<L>, Vec3 { x, y, z }: Vec3<L>) -> L {
        let hash = (corner ^ corner.unsigned_shr(15)) * 0x2c1b_3c6d;
        let hash = (hash ^ hash.unsigned_shr(13)) * 0x297a_2d39;
        let plane = ((hash.unsigned_shr(14) & 0xffff) * 3) >> 16;
        let (first, second) = (plane.equals(0).select(y, x), plane.equals(2).select(y, z));
        hash.less(0).select(-first, first) + (hash << 1).less(0).select(-second, second)
    }

    /// From 0 to 1, with no slope and no curvature at either end.
    fn fade<L: Lanes>(t: L) -> L {
        t * t * t * ((t * 6.0 - 15.0) * t + 10.0)
    }
}
