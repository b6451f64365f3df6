//! The colour buffers of a target, whatever their number and formats.

#![allow(unsafe_code)]

use super::{AnyColours, Buffer};
use crate::format::{ColourFormat, Content};
use crate::invariant::push;
use crate::limits::MAX_COLOUR_BUFFERS;
use crate::math::Rect;

/// A target's colour buffers with their formats erased.
pub type ColourList<'a> = heapless::Vec<AnyColours<'a>, MAX_COLOUR_BUFFERS>;

/// A target's colour buffers: one [`Buffer`], a tuple of two to four, `()` for none, or
/// [`Multisampled`](super::Multisampled) ones.
#[doc(alias = "color attachments")]
pub trait Colours: Sealed + Send {}

impl<T: Sealed + Send> Colours for T {}

pub trait Sealed: Sized {
    const COUNT: usize;
    /// A bit for each buffer that holds integers.
    const INTEGERS: u8;
    /// The rows that the buffers have for each row of pixels.
    const SAMPLES: usize = 1;

    fn for_each(&mut self, visitor: &mut impl Visitor);

    /// The buffers that draws write to, and any that their samples are resolved to.
    fn erase(&mut self) -> [ColourList<'_>; 2];

    /// # Safety
    /// As for `Buffer::alias`, for each buffer.
    unsafe fn alias(&self, part: Rect) -> Self;

    /// # Safety
    /// As for `Buffer::alias_row`, for each buffer.
    unsafe fn alias_row(&self, y: u32, width: u32) -> Self;

    /// # Safety
    /// As for `Buffer::alias_sample`, for each buffer.
    unsafe fn alias_sample(&self, sample: usize) -> Self;
}

/// One buffer, or a tuple of them.
pub trait Buffers: Colours {
    /// The bounds that they all have, if they agree.
    fn common_bounds(&self) -> Option<Rect>;
}

/// A closure that is generic over the format.
pub trait Visitor {
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>);
}

const fn is_integer<F: ColourFormat>() -> u8 {
    matches!(F::CONTENT, Content::Integer) as u8
}

impl<F: ColourFormat> Sealed for Buffer<'_, F> {
    const COUNT: usize = 1;
    const INTEGERS: u8 = is_integer::<F>();

    #[inline(always)]
    fn for_each(&mut self, visitor: &mut impl Visitor) {
        visitor.visit(0, self);
    }

    fn erase(&mut self) -> [ColourList<'_>; 2] {
        let mut list = ColourList::new();
        push(&mut list, AnyColours::of(self));
        [list, ColourList::new()]
    }

    unsafe fn alias(&self, part: Rect) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Buffer::alias(self, part) }
    }

    #[inline(always)]
    unsafe fn alias_row(&self, y: u32, width: u32) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Buffer::alias_row(self, y, width) }
    }

    #[inline(always)]
    unsafe fn alias_sample(&self, sample: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Buffer::alias_sample(self, sample) }
    }
}

impl<F: ColourFormat> Buffers for Buffer<'_, F> {
    fn common_bounds(&self) -> Option<Rect> {
        Some(self.bounds())
    }
}

macro_rules! tuple {
    () => {
        tuple!(@sealed);
    };
    ($($index:tt: $format:ident),+) => {
        tuple!(@sealed $($index: $format),+);

        impl<$($format: ColourFormat),+> Buffers for ($(Buffer<'_, $format>,)+) {
            fn common_bounds(&self) -> Option<Rect> {
                Some(self.0.bounds())$(.filter(|&bounds| bounds == self.$index.bounds()))+
            }
        }
    };
    (@sealed $($index:tt: $format:ident),*) => {
        #[allow(unused_variables, unused_mut, clippy::unused_unit)]
        impl<$($format: ColourFormat),*> Sealed for ($(Buffer<'_, $format>,)*) {
            const COUNT: usize = <[usize]>::len(&[$($index),*]);
            const INTEGERS: u8 = 0 $(| is_integer::<$format>() << $index)*;

            #[inline(always)]
            fn for_each(&mut self, visitor: &mut impl Visitor) {
                $(visitor.visit($index, &mut self.$index);)*
            }

            fn erase(&mut self) -> [ColourList<'_>; 2] {
                let mut list = ColourList::new();
                $(push(&mut list, AnyColours::of(&mut self.$index));)*
                [list, ColourList::new()]
            }

            unsafe fn alias(&self, part: Rect) -> Self {
                // SAFETY: the caller's promise.
                ($(unsafe { self.$index.alias(part) },)*)
            }

            #[inline(always)]
            unsafe fn alias_row(&self, y: u32, width: u32) -> Self {
                // SAFETY: the caller's promise.
                ($(unsafe { self.$index.alias_row(y, width) },)*)
            }

            #[inline(always)]
            unsafe fn alias_sample(&self, sample: usize) -> Self {
                // SAFETY: the caller's promise.
                ($(unsafe { self.$index.alias_sample(sample) },)*)
            }
        }
    };
}
tuple!();
tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);
tuple!(0: A, 1: B, 2: C, 3: D);
