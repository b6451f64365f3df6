//! Varyings and their derivatives at a pixel (OpenGL 3.3, section 3.6.1).

use super::fragment::Fragment;
use crate::geometry::Triangle;
use crate::lanes::{Int, Lanes};

/// A triangle that has been set up to make fragments with the varyings `V`.
///
/// Floating and fixed point do this by different methods, and an engine chooses between
/// [`FloatInterpolator`](super::FloatInterpolator) and
/// [`FixedInterpolator`](super::FixedInterpolator) at its entry. Both are inlined into the shader, so
/// what that does not read of a fragment is never computed.
pub(crate) trait Interpolator<L: Lanes, V> {
    /// Takes the varyings in the order of the triangle's vertices.
    fn new(triangle: &Triangle<L>, varyings: &[V; 3]) -> Self;

    /// The fragments at pixels of the frame.
    fn at(&self, pixels: [Int<L>; 2]) -> Fragment<L, V>;
}
