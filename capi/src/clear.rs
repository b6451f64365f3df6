//! Clearing a target.

use rastrum_core::format::DepthFormat;
use rastrum_core::{self as rs, Colours};

use crate::caller::{Caller, Growing};
use crate::status::{Result, Status};
use crate::target::{Rect, Target, TargetTask};

/// What to fill a target with. By default all its buffers are cleared, and depth to the far plane.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Clear {
    /// `sizeof (RastrumClear)`.
    pub size: usize,
    /// Optional: only these pixels are cleared.
    pub scissor: *const Rect,
    /// Optional: a depth from 0 to 1, in place of 1.
    pub depth: *const f32,
    /// Red, green, blue and alpha.
    pub colour: [f32; 4],
    /// Not zero for each channel that is left as it is.
    pub keep_colour: [u8; 4],
    /// Not zero to leave the depth buffer as it is.
    pub keep_depth: u8,
    /// The stencil value.
    pub stencil: u8,
    /// The bits of the stencil that are left as they are.
    pub keep_stencil: u8,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Clear {}

impl Clear {
    pub(crate) fn convert(&self, caller: Caller<'_>) -> Result<rs::Clear> {
        let mut clear = rs::Clear::to(self.colour.into())
            .with_colour_write(self.keep_colour.map(|keep| keep == 0))
            .with_stencil(self.stencil)
            .with_stencil_write(!self.keep_stencil);
        clear.scissor = caller.rect(self.scissor)?;
        if self.keep_depth != 0 {
            clear.depth = None;
        } else if !self.depth.is_null() {
            clear.depth = Some(caller.array::<f32, 1>(self.depth)?[0]);
        }
        Ok(clear)
    }
}

impl TargetTask for rs::Clear {
    fn run<C: Colours, D: DepthFormat>(self, target: &mut rs::Target<'_, C, D>) -> Result {
        target.clear(self);
        Ok(())
    }
}

/// Fills a target's buffers. A null `clear` has the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_clear(target: *const Target, clear: *const Clear) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| caller.read(target)?.run(caller, caller.read_or_default(clear)?.convert(caller)?))
}
