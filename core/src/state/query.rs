//! Occlusion queries (OpenGL 3.3, section 4.1.7).

use core::ops::AddAssign;

/// How many samples of a draw passed all its tests. A pixel is one sample, unless the target is
/// multisampled.
///
/// [`Target::query`](crate::Target::query), [`Workspace::query`](crate::Workspace::query) and
/// [`Frame::finish_with_queries`](crate::Frame::finish_with_queries) count them. Queries add up.
#[doc(alias("occlusion query", "GL_SAMPLES_PASSED"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Query(pub(crate) u64);

impl Query {
    /// The number of samples.
    pub const fn samples(self) -> u64 {
        self.0
    }

    /// Whether there was any.
    pub const fn any(self) -> bool {
        self.0 > 0
    }
}

impl AddAssign for Query {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}
