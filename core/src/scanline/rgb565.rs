//! The shortcut for a fragment that is already an RGB565 pixel. It gives the bytes that the output
//! merger would.

use core::any::TypeId;

use crate::format::{ColourFormat, Rgb565, Rgb565Swapped};
use crate::math::Block;
use crate::merge::writes_all_colours;
use crate::state::State;
use crate::target::{Buffer, Colours, Visitor};

/// Stores the pixel, if the target is one RGB565 buffer and the state neither blends, masks nor
/// dithers. Says whether it has. With a constant state, all these tests fold away.
#[inline(always)]
pub(super) fn write_rgb565<C: Colours>(
    colours: &mut C,
    state: &State,
    at: Block,
    pixel: u16,
) -> bool {
    let mut write = WriteRgb565 { at, pixel, is_done: false };
    if C::COUNT == 1 && writes_all_colours(state, 1) && !state.dither {
        colours.for_each(&mut write);
    }
    write.is_done
}

struct WriteRgb565 {
    at: Block,
    pixel: u16,
    is_done: bool,
}

impl Visitor for WriteRgb565 {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>) {
        let is_swapped = TypeId::of::<F>() == TypeId::of::<Rgb565Swapped>();
        if index == 0 && (is_swapped || TypeId::of::<F>() == TypeId::of::<Rgb565>()) {
            let pixel = if is_swapped { self.pixel.swap_bytes() } else { self.pixel };
            buffer.set_word(self.at.x as u32, self.at.y as u32, pixel.into());
            self.is_done = true;
        }
    }
}
