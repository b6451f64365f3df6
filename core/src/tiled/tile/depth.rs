//! Where a tile's depth is.
//!
//! Deferred draws test against the visibility buffer, and those in order against the target. Depth
//! moves between the two only when the kind of draw changes, so an opaque frame that discards its
//! depth never touches the target's depth buffer.

use super::visibility::{TileWords, VisibilityBuffer, for_each_block, offset_of};
use crate::format::DepthStep;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, Simd};
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::raster::DepthPlane;
use crate::state::Compare;
use crate::target::{AnyPixels, AnyTarget, Words};

#[derive(Clone, Copy, PartialEq)]
enum Location {
    /// Nowhere yet: every sample has this key.
    Cleared(u32),
    Target,
    VisibilityBuffer,
}

/// The nearest depth in a tile. Smoke, glass and labels mostly lie before all else, and then pass
/// the depth test unasked.
#[derive(Clone, Copy)]
pub(crate) struct NearestDepth {
    /// Whether the greater depth is the nearer.
    is_reversed: bool,
    /// The least key, or if depth is reversed, the least of the keys' complements.
    rank: i32,
}

impl NearestDepth {
    /// Nothing is before it.
    pub const UNKNOWN: Self = Self { is_reversed: false, rank: i32::MIN };

    /// The triangles that lie wholly before it.
    #[inline(always)]
    pub(super) fn is_behind<L: Lanes>(self, depth: &DepthPlane<L>, format: DepthStep) -> Mask<L> {
        if self.is_reversed {
            format.key(depth.least).greater(!self.rank)
        } else {
            format.key(depth.greatest).max(0).less(self.rank)
        }
    }
}

pub(super) struct TileDepth {
    location: Location,
    /// It is known from when it is first asked for, until the next write.
    nearest: Option<NearestDepth>,
}

impl TileDepth {
    /// Takes the key that the tile is to be cleared to, if any.
    pub fn new(clear: Option<u32>) -> Self {
        Self { location: clear.map_or(Location::Target, Location::Cleared), nearest: None }
    }

    pub fn move_to_visibility_buffer<S: Scalar>(
        &mut self,
        simd: Simd,
        target: &mut AnyTarget<'_>,
        visibility: &mut VisibilityBuffer,
    ) {
        let fill = match self.location {
            Location::VisibilityBuffer => return,
            Location::Cleared(key) => Some(key),
            Location::Target => (!target.info.has_depth).then_some(0),
        };
        for (sample, buffers) in visibility.samples.iter_mut().zip(&mut target.samples) {
            sample.hi_z.reset();
            S::dispatch(
                simd,
                LoadDepth { keys: sample.keys_mut(), fill, buffer: &mut buffers.depth },
            );
        }
        self.location = Location::VisibilityBuffer;
    }

    pub fn move_to_target<S: Scalar>(
        &mut self,
        simd: Simd,
        target: &mut AnyTarget<'_>,
        visibility: &VisibilityBuffer,
    ) {
        for (sample, buffers) in visibility.samples.iter().zip(&mut target.samples) {
            let buffer = &mut buffers.depth;
            match self.location {
                Location::Cleared(key) => buffer.fill(buffer.bounds(), key),
                Location::VisibilityBuffer => {
                    S::dispatch(simd, StoreDepth { keys: sample.keys(), buffer });
                }
                Location::Target => {}
            }
        }
        self.location = Location::Target;
    }

    /// Says that a draw with this test is about to run.
    pub fn begin_draw(&mut self, test: DepthTest) {
        if test.write {
            self.nearest = None;
        }
    }

    /// The nearest depth in the target, if a triangle before it is sure to pass `test` and to change
    /// nothing.
    pub fn nearest_for<S: Scalar>(
        &mut self,
        simd: Simd,
        test: DepthTest,
        target: &mut AnyTarget<'_>,
    ) -> NearestDepth {
        let [buffers] = target.samples.as_mut_slice() else { return NearestDepth::UNKNOWN };
        let is_reversed = match (test.compare, test.write) {
            (Compare::Less | Compare::LessEqual, false) => false,
            (Compare::Greater | Compare::GreaterEqual, false) => true,
            _ => return NearestDepth::UNKNOWN,
        };
        self.nearest.take_if(|nearest| nearest.is_reversed != is_reversed);
        *self.nearest.get_or_insert_with(|| {
            S::dispatch(simd, FindNearest { buffer: &mut buffers.depth, is_reversed })
        })
    }
}

/// Sets all keys to `fill`, or else reads them from the buffer.
struct LoadDepth<'a, 't> {
    keys: &'a mut TileWords,
    fill: Option<u32>,
    buffer: &'a mut AnyPixels<'t>,
}

impl<S: Scalar> Kernel<S> for LoadDepth<'_, '_> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { keys, fill, buffer } = self;
        out_of_line!(L, move || match fill {
            Some(key) => keys.fill(key),
            None => for_each_block::<L>(
                buffer.bounds(),
                #[inline(always)]
                |block| buffer.load::<L>(block).store_in(keys, offset_of(block)),
            ),
        });
    }
}

struct StoreDepth<'a, 't> {
    keys: &'a TileWords,
    buffer: &'a mut AnyPixels<'t>,
}

impl<S: Scalar> Kernel<S> for StoreDepth<'_, '_> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { keys, buffer } = self;
        out_of_line!(L, move || for_each_block::<L>(
            buffer.bounds(),
            #[inline(always)]
            |block| buffer.store::<L>(block, Int::load_from(keys, offset_of(block))),
        ));
    }
}

struct FindNearest<'a, 't> {
    buffer: &'a mut AnyPixels<'t>,
    is_reversed: bool,
}

impl<S: Scalar> Kernel<S> for FindNearest<'_, '_> {
    type Output = NearestDepth;
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> NearestDepth {
        // On one lane, the search would cost as much as the tests that it saves.
        if const { L::WIDTH == 1 } {
            return NearestDepth::UNKNOWN;
        }
        let Self { buffer, is_reversed } = self;
        out_of_line!(L, move || {
            let (mut least, complement) = (Int::<L>::splat(i32::MAX), -i32::from(is_reversed));
            for_each_block::<L>(
                buffer.bounds(),
                #[inline(always)]
                |block| least = least.min(buffer.load::<L>(block) ^ complement),
            );
            NearestDepth { is_reversed, rank: least.least() }
        })
    }
}
