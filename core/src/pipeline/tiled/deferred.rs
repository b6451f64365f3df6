//! Shading the pixels that a draw has won.
//!
//! Whole blocks are queued as they are. The pixels of other blocks are packed into a second queue,
//! so that every lane does useful work, whatever triangle it belongs to.

use super::visibility::{Visibility, for_each_block, place};
use crate::format::DepthFormat;
use crate::lanes::{Int, Lanes, Mask, SetBits, Simd, out_of_line};
use crate::math::Rect;
use crate::merge::{Place, write_colours};
use crate::pipeline::batched::{Program, Queue, unpack_pixels};
use crate::{Colours, Target};

/// A draw whose visible pixels wait to be shaded.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub draw: u32,
    pub first_id: u32,
    pub last_id: u32,
    /// Within the tile.
    pub bounds: Rect,
}

pub(super) struct Deferred<'a, 't, S, C, D: DepthFormat> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub records: &'a [u32],
    pub target: &'a mut Target<'t, C, D>,
}

impl<S: crate::lanes::Scalar, C: Colours, D: DepthFormat> Deferred<'_, '_, S, C, D> {
    #[inline(always)]
    pub fn shade<L: Lanes<Scalar = S>>(
        &mut self,
        waiting: &Waiting,
        visibility: &Visibility,
        [whole, loose]: [&mut Queue; 2],
    ) {
        let window = self.target.window();
        let (origin, range) =
            (window.left | window.top << 16, waiting.last_id.wrapping_sub(waiting.first_id));
        let [x, y] = crate::target::Block { x: 0, y: 0 }.pixels::<L>();
        let lane_pixels = x | y << 16;
        (whole.len, loose.len) = (0, 0);
        for_each_block::<L>(
            waiting.bounds,
            #[inline(always)]
            |block| {
                let at = place(block);
                let ids = Int::<L>::load_wrapping(&visibility.ids, at);
                let offsets = ids - waiting.first_id as i32;
                let won = offsets.unsigned_min(range as i32).equals(offsets).bits();
                let pixel = origin + (block.x | block.y << 16);
                if won == Mask::<L>::ALL_BITS {
                    whole.set_block(whole.len, block);
                    whole.push(ids, lane_pixels + pixel);
                    if whole.is_full() {
                        self.flush::<L, true>(whole);
                    }
                } else if won != 0 {
                    for lane in SetBits(won.into()) {
                        let id = visibility.ids[(at + lane) % visibility.ids.len()];
                        loose.push_one(id, pixel as u32 + (lane % 4 + (lane / 4 << 16)) as u32);
                    }
                    if loose.is_full() {
                        self.flush::<L, false>(loose);
                    }
                }
            },
        );
        self.flush::<L, true>(whole);
        self.flush::<L, false>(loose);
    }

    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>, const WHOLE: bool>(&mut self, queue: &mut Queue) {
        if queue.len == 0 {
            return;
        }
        self.program.shade_fragments(self.simd, self.records, queue);
        out_of_line::<L, _>(
            #[inline(always)]
            || {
                let (description, window) = (self.program.describe(), self.target.window());
                let state = *description.state;
                for at in queue.vectors::<L>() {
                    let place = if WHOLE {
                        Place::Whole(queue.block(at))
                    } else {
                        let [x, y] = unpack_pixels(Int::<L>::load_wrapping(&queue.pixels, at));
                        Place::Scattered([x - window.left, y - window.top])
                    };
                    write_colours(
                        self.target,
                        &state,
                        place,
                        description.effects.colours,
                        #[inline(always)]
                        |index| queue.colour(index, at),
                    );
                }
            },
        );
        queue.len = 0;
    }
}
