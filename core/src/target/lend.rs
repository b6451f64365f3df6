//! Lending a target's buffers to be written.
//!
//! They are lent as new views. Through a `&mut` one could be swapped for a smaller one, and draws
//! rely on their sizes.

#![allow(unsafe_code)]

use super::{Buffer, Colours, Multisampled, Target};
use crate::format::{DepthFormat, Format, Stencil8};

impl<F: Format> Buffer<'_, F> {
    /// The same pixels for a shorter time, so that this buffer can be used again afterwards.
    pub fn reborrow(&mut self) -> Buffer<'_, F> {
        // SAFETY: this buffer is borrowed for as long as the other lives.
        unsafe { self.alias(self.bounds()) }
    }
}

/// A buffer, or a tuple of them.
pub trait Lend {
    /// The same with a shorter life.
    type Lent<'b>
    where
        Self: 'b;

    fn lend(&mut self) -> Self::Lent<'_>;
}

impl<F: Format> Lend for Buffer<'_, F> {
    type Lent<'b>
        = Buffer<'b, F>
    where
        Self: 'b;

    fn lend(&mut self) -> Buffer<'_, F> {
        self.reborrow()
    }
}

macro_rules! tuple {
    ($($index:tt: $buffer:ident),+) => {
        impl<$($buffer: Lend),+> Lend for ($($buffer,)+) {
            type Lent<'b> = ($($buffer::Lent<'b>,)+) where Self: 'b;

            fn lend(&mut self) -> Self::Lent<'_> {
                ($(self.$index.lend(),)+)
            }
        }
    };
}
tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);
tuple!(0: A, 1: B, 2: C, 3: D);

impl<C: Lend, D: DepthFormat> Target<'_, C, D> {
    /// The colour buffer, or the tuple of them, to write.
    pub fn colour_mut(&mut self) -> C::Lent<'_> {
        self.colours.lend()
    }
}

impl<C: Lend, D: DepthFormat> Target<'_, Multisampled<C>, D> {
    /// The buffers that draws write to.
    pub fn samples_mut(&mut self) -> C::Lent<'_> {
        self.colours.samples.lend()
    }

    /// The buffers that hold the picture, to write.
    pub fn resolved_mut(&mut self) -> C::Lent<'_> {
        self.colours.resolved.lend()
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// The depth buffer, to write.
    pub fn depth_mut(&mut self) -> Buffer<'_, D> {
        self.depth.reborrow()
    }

    /// The stencil buffer to write, if there is one.
    pub fn stencil_mut(&mut self) -> Option<Buffer<'_, Stencil8>> {
        self.has_stencil().then(|| self.stencil.reborrow())
    }
}
