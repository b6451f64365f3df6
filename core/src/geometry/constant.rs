//! Meshes that are made, and checked, when a program is compiled.

use super::{Indices, Mesh, Triangles};
use crate::error::Error;

impl<'a, T: Copy> Mesh<'a, &'a [T]> {
    /// Like [`indexed`](Self::indexed), but `const`: a mesh in a `static` costs no time to check.
    pub const fn from_slice(vertices: &'a [T], indices: Indices<'a>) -> Result<Self, Error> {
        macro_rules! survey {
            ($indices:expr) => {{
                let (mut rest, mut greatest) = ($indices, 0);
                while let [index, others @ ..] = rest {
                    greatest = if *index > greatest { *index } else { greatest };
                    rest = others;
                }
                ($indices.len(), greatest as u32)
            }};
        }
        let (len, greatest) = match indices {
            Indices::InOrder(count) => (count as usize, count.saturating_sub(1)),
            Indices::U16(indices) => survey!(indices),
            Indices::U32(indices) => survey!(indices),
        };
        if len as u64 > u32::MAX as u64 {
            Err(Error::MeshTooLarge)
        } else if len > 0 && greatest as usize >= vertices.len() {
            Err(Error::IndexOutOfRange { index: greatest, vertices: vertices.len() })
        } else {
            Ok(Self { vertices, indices, assembly: Triangles })
        }
    }
}
