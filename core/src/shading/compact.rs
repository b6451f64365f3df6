//! Vertices for where flash is short.

use super::Vertex;
use crate::lanes::{Fixed, Scalar};

/// A normal's step in Q16.16: 127 of them make one, to four digits.
const NORMAL_STEP: i32 = 516;

/// A [`Vertex`] in 14 bytes, where that takes 32.
///
/// The position and the texture coordinate are 16-bit numbers, each vector with a power of two of
/// its own: steps of 2⁻¹⁵ within ±1, twice that within ±2, and so on up to ±32768. The normal has
/// eight bits to an axis. So a mesh needs no scale in its matrix, and every stored value is exact
/// both in `f32` and in [`Fixed`], to which it converts by integer operations alone.
///
/// ```
/// use rastrum_core::shading::{CompactVertex, Vertex};
///
/// static CORNER: CompactVertex = CompactVertex::new([1.5, 0.0, -20.0], [0.0, 1.0, 0.0], [0.25, 1.0]);
/// assert_eq!(Vertex::<f32>::from(CORNER).position.to_array(), [1.5, 0.0, -20.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "quantized_vertex")]
pub struct CompactVertex {
    position: [i16; 3],
    uv: [i16; 2],
    normal: [i8; 3],
    /// The position's in the low four bits, and the texture coordinate's in the high four.
    exponents: u8,
}

impl CompactVertex {
    /// Rounds a vertex, with no floating-point operation. Numbers saturate at ±32768, and NaN gives
    /// zero. The normal should have a length of one; a longer one is shortened.
    pub const fn new(position: [f32; 3], normal: [f32; 3], uv: [f32; 2]) -> Self {
        let (position, position_exponent) = to_shared_exponent(position);
        let (uv, uv_exponent) = to_shared_exponent(uv);
        let exponents = uv_exponent << 4 | position_exponent;
        Self { position, uv, normal: round_normal(normal), exponents }
    }

    /// The form that baked files store, which never changes: the position and the texture coordinate
    /// as little-endian `i16`, the normal as `i8`, and the two powers of two, with the position's in
    /// the low four bits.
    pub fn to_bytes(self) -> [u8; 14] {
        let [[a, b], [c, d], [e, f]] = self.position.map(i16::to_le_bytes);
        let ([[g, h], [i, j]], [k, l, m]) = (self.uv.map(i16::to_le_bytes), self.normal);
        [a, b, c, d, e, f, g, h, i, j, k as u8, l as u8, m as u8, self.exponents]
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    pub const fn from_bytes([a, b, c, d, e, f, g, h, i, j, k, l, m, exponents]: [u8; 14]) -> Self {
        const fn read(low: u8, high: u8) -> i16 {
            (high as i16) << 8 | low as i16
        }
        let (position, uv) = ([read(a, b), read(c, d), read(e, f)], [read(g, h), read(i, j)]);
        Self { position, uv, normal: [k as i8, l as i8, m as i8], exponents }
    }
}

impl<S: Scalar> From<CompactVertex> for Vertex<S> {
    #[inline(always)]
    fn from(vertex: CompactVertex) -> Self {
        let CompactVertex { position: [x, y, z], uv: [u, v], normal: [i, j, k], exponents } =
            vertex;
        let position = |value: i16| from_q16(i32::from(value) << ((exponents & 15) + 1));
        let uv = |value: i16| from_q16(i32::from(value) << ((exponents >> 4) + 1));
        let normal = |value: i8| from_q16(i32::from(value).wrapping_mul(NORMAL_STEP));
        Self::new(
            [position(x), position(y), position(z)],
            [normal(i), normal(j), normal(k)],
            [uv(u), uv(v)],
        )
    }
}

#[inline(always)]
fn from_q16<S: Scalar>(raw: i32) -> S {
    if S::FIXED { S::from_word(raw as u32) } else { S::literal(Fixed::from_raw(raw).to_f32()) }
}

/// The values in Q16.16, and the greatest of their magnitudes.
const fn to_q16<const N: usize>(values: [f32; N]) -> ([i32; N], u32) {
    let (mut raw, mut greatest, mut i) = ([0; N], 0, 0);
    while i < N {
        raw[i] = Fixed::from_f32(values[i]).raw();
        if raw[i].unsigned_abs() > greatest {
            greatest = raw[i].unsigned_abs();
        }
        i += 1;
    }
    (raw, greatest)
}

/// The values in steps of `2^(exponent - 15)`, for the least exponent that holds them all.
const fn to_shared_exponent<const N: usize>(values: [f32; N]) -> ([i16; N], u8) {
    let (raw, greatest) = to_q16(values);
    // The greatest may round up into the next power of two.
    let rounded = greatest.saturating_add(1 << exponent_for(greatest));
    let exponent = exponent_for(rounded);
    let (mut steps, mut i) = ([0; N], 0);
    while i < N {
        let magnitude = ((raw[i].unsigned_abs() >> exponent) + 1) >> 1;
        let magnitude = if magnitude > 0x7fff { 0x7fff } else { magnitude as i16 };
        steps[i] = if raw[i] < 0 { -magnitude } else { magnitude };
        i += 1;
    }
    (steps, exponent)
}

const fn exponent_for(magnitude: u32) -> u8 {
    let exponent = 16u32.saturating_sub(magnitude.leading_zeros());
    if exponent > 15 { 15 } else { exponent as u8 }
}

const fn round_normal(normal: [f32; 3]) -> [i8; 3] {
    let (raw, greatest) = to_q16(normal);
    let step = if greatest > 1 << 16 { greatest / 127 } else { NORMAL_STEP as u32 };
    let (mut steps, mut i) = ([0; 3], 0);
    while i < 3 {
        if let Some(magnitude) = raw[i].unsigned_abs().saturating_add(step / 2).checked_div(step) {
            steps[i] = (magnitude as i8).wrapping_mul(raw[i].signum() as i8);
        }
        i += 1;
    }
    steps
}
