//! The colour buffers of a target, whatever their number and formats.

#![allow(unsafe_code)]

use super::Buffer;
use crate::format::{ColourFormat, Content};
use crate::math::Rect;

/// A target's colour buffers: one [`Buffer`], a tuple of two to four, `()` for none, or
/// [`Multisampled`](super::Multisampled) ones.
pub trait Colours: Sealed + Send {}

impl<T: Sealed + Send> Colours for T {}

pub trait Sealed: Sized {
    const COUNT: usize;
    /// A bit for each buffer that holds integers.
    const INTEGERS: u8;
    /// The rows that the buffers have for each row of pixels.
    const SAMPLES: usize = 1;

    fn for_each(&mut self, visitor: &mut impl Visitor);

    /// Visits each buffer of samples, with the buffer that it is resolved to.
    #[inline(always)]
    fn for_each_resolve(&mut self, _: &mut impl PairVisitor) {}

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

    fn for_each_pair(&mut self, others: &mut Self, visitor: &mut impl PairVisitor);
}

/// A closure that is generic over the format.
pub trait Visitor {
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>);
}

/// The same for two buffers of one format.
pub trait PairVisitor {
    fn visit<F: ColourFormat>(&mut self, first: &mut Buffer<'_, F>, second: &mut Buffer<'_, F>);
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

    #[inline(always)]
    fn for_each_pair(&mut self, others: &mut Self, visitor: &mut impl PairVisitor) {
        visitor.visit(self, others);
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

            #[inline(always)]
            fn for_each_pair(&mut self, others: &mut Self, visitor: &mut impl PairVisitor) {
                $(visitor.visit(&mut self.$index, &mut others.$index);)+
            }
        }
    };
    (@sealed $($index:tt: $format:ident),*) => {
        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($format: ColourFormat),*> Sealed for ($(Buffer<'_, $format>,)*) {
            const COUNT: usize = <[usize]>::len(&[$($index),*]);
            const INTEGERS: u8 = 0 $(| is_integer::<$format>() << $index)*;

            #[inline(always)]
            fn for_each(&mut self, visitor: &mut impl Visitor) {
                $(visitor.visit($index, &mut self.$index);)*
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
