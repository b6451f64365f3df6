//! A depth buffer, and ever smaller copies that keep the farthest of each 2 x 2.

use super::ClipDepth;
use crate::error::Error;
use crate::format::Depth32F;
use crate::lanes::{Kernel, Lanes, Simd};
use crate::transfer::Source;

/// A test reads four texels of a row at once, also at the very end.
const PADDING: usize = 3;
/// More than the largest frame has.
const MAX_LEVELS: usize = 16;

/// The number of words that the [`DepthPyramid`] of a buffer needs: a third more than its pixels.
pub const fn pyramid_len(width: u32, height: u32) -> usize {
    level_starts(width, height)[MAX_LEVELS - 1] as usize + PADDING
}

/// Where each level starts. Each has half the size of the one before it, rounded up.
const fn level_starts(width: u32, height: u32) -> [u32; MAX_LEVELS] {
    let (mut starts, mut level) = ([0u32; MAX_LEVELS], 0);
    while level + 1 < MAX_LEVELS {
        let len = width.div_ceil(1 << level).saturating_mul(height.div_ceil(1 << level));
        starts[level + 1] = starts[level].saturating_add(len);
        level += 1;
    }
    starts
}

/// A hierarchy of depths, which [tests](Self::test) boxes. Any number of threads may share one.
#[doc(alias("Hi-Z", "hierarchical depth buffer", "HZB"))]
#[derive(Clone, Copy)]
pub struct DepthPyramid<'a> {
    /// The bits of a farness for each texel of each level.
    pub(super) texels: &'a [u32],
    pub(super) starts: [u32; MAX_LEVELS],
    pub(super) size: [u32; 2],
    pub(super) clip_depth: ClipDepth,
    pub(super) simd: Simd,
}

impl<'a> DepthPyramid<'a> {
    /// Builds it in `memory`, of [`pyramid_len`], from the depths of a whole frame.
    ///
    /// Each depth is taken to hold for all of its pixel, as those of
    /// [occluders](crate::Target::draw_occluder) do. After other draws, the answers are sure only for
    /// a frame of this same size.
    pub fn new(
        simd: Simd,
        depths: &impl Source<Format = Depth32F>,
        clip_depth: ClipDepth,
        memory: &'a mut [u32],
    ) -> Result<Self, Error> {
        let (width, height) = (depths.bounds().width(), depths.bounds().height());
        DepthPyramid::from_memory(simd, [width, height], clip_depth, memory)?;
        let texels = bytemuck::try_cast_slice_mut(memory).unwrap_or_default();
        Build { row: &|y| depths.row(y), width, height, sign: clip_depth.sign(), texels }.on(simd);
        Self::from_memory(simd, [width, height], clip_depth, memory)
    }

    /// The same again, from memory that [`new`](Self::new) has filled for a frame of this size.
    pub fn from_memory(
        simd: Simd,
        size @ [width, height]: [u32; 2],
        clip_depth: ClipDepth,
        memory: &'a [u32],
    ) -> Result<Self, Error> {
        Error::check_size(width, height)?;
        let (needed, len) = (pyramid_len(width, height), memory.len());
        let texels = memory.get(..needed).ok_or(Error::BufferTooShort { needed, len })?;
        Ok(Self { texels, starts: level_starts(width, height), size, clip_depth, simd })
    }
}

/// Plain loops, which the compiler turns into the vectors of each instruction set.
struct Build<'a> {
    row: &'a dyn Fn(u32) -> &'a [f32],
    width: u32,
    height: u32,
    sign: f32,
    texels: &'a mut [f32],
}

impl Build<'_> {
    #[inline(never)]
    fn on(self, simd: Simd) {
        simd.run(self);
    }
}

impl Kernel for Build<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) {
        let Self { row, sign, mut texels, .. } = self;
        let (mut width, mut height) = (self.width as usize, self.height as usize);
        for y in 0..height {
            for (texel, depth) in row_mut(texels, width, y).iter_mut().zip(row(y as u32)) {
                // A NaN hides nothing.
                *texel = Lanes::min(depth * sign, f32::INFINITY);
            }
        }
        while (width > 1 || height > 1)
            && let Some((level, rest)) = texels.split_at_mut_checked(width * height)
        {
            let (narrower, lower) = (width.div_ceil(2), height.div_ceil(2));
            for y in 0..lower {
                let row = |y: usize| level.get(y * width..(y + 1) * width);
                let upper = row(2 * y).unwrap_or_default();
                halve(upper, row(2 * y + 1).unwrap_or(upper), row_mut(rest, narrower, y));
            }
            (texels, width, height) = (rest, narrower, lower);
        }
    }
}

#[inline(always)]
fn row_mut(level: &mut [f32], width: usize, y: usize) -> &mut [f32] {
    level.get_mut(y * width..(y + 1) * width).unwrap_or_default()
}

#[inline(always)]
fn halve(upper: &[f32], lower: &[f32], halved: &mut [f32]) {
    let ((upper, odd_upper), (lower, odd_lower)) = (upper.as_chunks::<2>(), lower.as_chunks::<2>());
    for at in 0..halved.len().min(upper.len()).min(lower.len()) {
        let ([a, b], [c, d]) = (upper[at], lower[at]);
        halved[at] = Lanes::max(Lanes::max(a, c), Lanes::max(b, d));
    }
    if let (&[upper], &[lower], Some(last)) = (odd_upper, odd_lower, halved.last_mut()) {
        *last = Lanes::max(upper, lower);
    }
}
