//! Arrays from byte strings, while a baked file compiles.
//!
//! The compiler takes far longer over a list of numbers than over a string of their
//! bytes. Numbers are little-endian, and a string of the wrong length does not compile.

use bytemuck::must_cast;

use crate::lanes::Fixed;
use crate::shading::{CompactVertex, Vertex};

macro_rules! integers {
    ($($name:ident: $integer:ty),*) => {$(
        #[doc = concat!("Each `", stringify!($integer), "`.")]
        pub const fn $name<const BYTES: usize, const N: usize>(bytes: &[u8; BYTES]) -> [$integer; N] {
            let (mut numbers, mut index): ([$integer; N], _) = (must_cast(*bytes), 0);
            while cfg!(target_endian = "big") && index < N {
                numbers[index] = numbers[index].swap_bytes();
                index += 1;
            }
            numbers
        }
    )*};
}
integers!(u16s: u16, u32s: u32);

/// Each four bytes.
pub const fn colours<const BYTES: usize, const N: usize>(bytes: &[u8; BYTES]) -> [[u8; 4]; N] {
    must_cast(*bytes)
}

macro_rules! vertices {
    ($($(#[$doc:meta])* $name:ident: $scalar:ty, $zero:expr, |$bytes:ident| $number:expr;)*) => {$(
        $(#[$doc])*
        pub const fn $name<const BYTES: usize, const N: usize>(
            bytes: &[u8; BYTES],
        ) -> [Vertex<$scalar>; N] {
            const fn read($bytes: [u8; 4]) -> $scalar {
                $number
            }
            let records: [[[u8; 4]; 8]; N] = must_cast(*bytes);
            let (mut vertices, mut index) = ([Vertex::new([$zero; 3], [$zero; 3], [$zero; 2]); N], 0);
            while index < N {
                let [x, y, z, i, j, k, u, v] = records[index];
                let (position, normal) = ([read(x), read(y), read(z)], [read(i), read(j), read(k)]);
                vertices[index] = Vertex::new(position, normal, [read(u), read(v)]);
                index += 1;
            }
            vertices
        }
    )*};
}
vertices! {
    /// Eight `f32` for each: the position, the normal and the texture coordinate.
    float_vertices: f32, 0.0, |bytes| f32::from_le_bytes(bytes);
    /// The same with the [raw](Fixed::raw) bits of fixed-point numbers.
    fixed_vertices: Fixed, Fixed::from_raw(0), |bytes| Fixed::from_raw(i32::from_le_bytes(bytes));
}

/// What [`CompactVertex::to_bytes`] gives for each.
pub const fn compact_vertices<const BYTES: usize, const N: usize>(
    bytes: &[u8; BYTES],
) -> [CompactVertex; N] {
    let records: [[u8; 14]; N] = must_cast(*bytes);
    let (mut vertices, mut index) = ([CompactVertex::from_bytes([0; 14]); N], 0);
    while index < N {
        vertices[index] = CompactVertex::from_bytes(records[index]);
        index += 1;
    }
    vertices
}
