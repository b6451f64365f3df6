//! Shading the pixels that a draw has won.
//!
//! Whole blocks are queued as they are. The pixels of other blocks are packed into a second queue,
//! so that every lane does useful work, whatever triangle it belongs to.

use super::visibility::{Visibility, for_each_block, place};
use crate::format::DepthFormat;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, SetBits, Simd, out_of_line};
use crate::math::Rect;
use crate::merge::{Place, write_colours};
use crate::pipeline::batched::{Program, Queue, unpack_pixels};
use crate::target::Block;
use crate::{Colours, State, Target};

/// A draw whose visible pixels wait to be shaded.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub draw: u32,
    pub first_id: u32,
    pub last_id: u32,
    /// Within the tile.
    pub bounds: Rect,
}

/// Shades the pixels of one waiting draw.
pub(super) struct Deferred<'a, 't, S, C, D: DepthFormat> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub records: &'a [u32],
    pub waiting: Waiting,
    pub visibility: &'a Visibility,
    pub whole: &'a mut Queue,
    pub loose: &'a mut Queue,
    pub target: &'a mut Target<'t, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Deferred<'_, '_, S, C, D> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        let Waiting { first_id, last_id, bounds, .. } = self.waiting;
        let (window, all_ids) = (self.target.window(), &self.visibility.ids);
        let origin = window.left | window.top << 16;
        let [x, y] = Block { x: 0, y: 0 }.pixels::<L>();
        let lane_pixels = x | y << 16;
        (self.whole.len, self.loose.len) = (0, 0);
        for_each_block::<L>(
            bounds,
            #[inline(always)]
            |block| {
                let at = place(block);
                let ids = Int::<L>::load_wrapping(all_ids, at);
                let lost = ids.less(first_id as i32) | ids.greater(last_id as i32);
                let (won, pixel) = ((!lost).bits(), origin + (block.x | block.y << 16));
                if won == Mask::<L>::ALL_BITS {
                    self.whole.set_block(self.whole.len, block);
                    self.whole.push(ids, lane_pixels + pixel);
                    if self.whole.is_full() {
                        self.flush::<L, true>();
                    }
                } else if won != 0 {
                    self.loose.extend(SetBits(won.into()).map(|lane| {
                        let id = all_ids[(at + lane) % all_ids.len()];
                        (id, pixel as u32 + (lane % 4 + ((lane / 4) << 16)) as u32)
                    }));
                    if self.loose.is_full() {
                        self.flush::<L, false>();
                    }
                }
            },
        );
        self.flush::<L, true>();
        self.flush::<L, false>();
    }
}

impl<S: Scalar, C: Colours, D: DepthFormat> Deferred<'_, '_, S, C, D> {
    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>, const WHOLE: bool>(&mut self) {
        let queue = if WHOLE { &mut *self.whole } else { &mut *self.loose };
        if queue.len == 0 {
            return;
        }
        self.program.shade_fragments(self.simd, self.records, queue);
        let (description, target) = (self.program.describe(), &mut *self.target);
        out_of_line::<L, _>(
            #[inline(always)]
            || {
                // Only such a state is deferred, and saying so here drops the tests for others.
                let state = State::new().with_dither(description.state.dither);
                let window = target.window();
                for at in queue.vectors::<L>() {
                    let place = if WHOLE {
                        Place::Whole(queue.block(at))
                    } else {
                        let [x, y] = unpack_pixels(Int::<L>::load_wrapping(&queue.pixels, at));
                        Place::Scattered([x - window.left, y - window.top])
                    };
                    write_colours(
                        target,
                        &state,
                        place,
                        C::COUNT,
                        #[inline(always)]
                        |index| queue.colour(index, at),
                    );
                }
            },
        );
        queue.len = 0;
    }
}
