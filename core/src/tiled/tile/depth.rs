//! Where a tile's depth is.
//!
//! Deferred draws test against the visibility buffer, and those in order against the target. Depth
//! moves between the two only when the kind of draw changes, so an opaque frame that discards its
//! depth never touches the target's depth buffer.

use super::visibility::{TileWords, VisibilityBuffer, for_each_block, offset_of};
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::state::Compare;
use crate::target::{AnyPixels, AnyTarget, Words};

#[derive(Clone, Copy, PartialEq)]
enum Location {
    /// Nowhere yet: every sample has this key.
    Cleared(u32),
    Target,
    VisibilityBuffer,
}

pub(super) struct TileDepth {
    location: Location,
    /// The tile's minimum depth key, if that has been worked out since the last write.
    min: Option<i32>,
}

impl TileDepth {
    /// Takes the key that the tile is to be cleared to, if any.
    pub fn new(clear: Option<u32>) -> Self {
        Self { location: clear.map_or(Location::Target, Location::Cleared), min: None }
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
            self.min = None;
        }
    }

    /// The minimum key of the depth in the target, if a triangle before it is sure to pass `test`
    /// and to change nothing. Smoke, glass and labels mostly lie before all else in a tile.
    pub fn min_for<S: Scalar>(
        &mut self,
        simd: Simd,
        test: DepthTest,
        target: &mut AnyTarget<'_>,
    ) -> Option<i32> {
        let [buffers] = target.samples.as_mut_slice() else { return None };
        if test.write || !matches!(test.compare, Compare::Less | Compare::LessEqual) {
            return None;
        }
        if self.min.is_none() {
            self.min = S::dispatch(simd, MinDepth(&mut buffers.depth));
        }
        self.min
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

/// Gives nothing on one lane, where the search would cost as much as the tests that it saves.
struct MinDepth<'a, 't>(&'a mut AnyPixels<'t>);

impl<S: Scalar> Kernel<S> for MinDepth<'_, '_> {
    type Output = Option<i32>;
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Option<i32> {
        if const { L::WIDTH == 1 } {
            return None;
        }
        let buffer = self.0;
        out_of_line!(L, move || {
            let mut min = Int::<L>::splat(i32::MAX);
            for_each_block::<L>(
                buffer.bounds(),
                #[inline(always)]
                |block| min = min.min(buffer.load(block)),
            );
            Some(min.least())
        })
    }
}
