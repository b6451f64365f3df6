//! Keeping the compiler from spilling registers in the pixel loops of small chips.

use core::hint::black_box;

/// Arm's microcontrollers have thirteen registers to work with.
const FEW_REGISTERS: bool = cfg!(target_arch = "arm");

/// On a chip with few registers, makes the compiler read a value's fields from memory where they are
/// used, two at a time. Otherwise it would load them all ahead of a loop, only to spill them.
#[inline(always)]
pub(crate) fn pinned<T>(value: &mut T) -> &mut T {
    if FEW_REGISTERS { black_box(value) } else { value }
}

/// Stands in the body of a loop, and compiles to nothing.
///
/// On those chips it stops the loop from being unrolled, which does not pay for spans of a few
/// pixels. It also stops the loads from a [`pinned`] value from being hoisted.
#[inline(always)]
pub(crate) fn loop_barrier() {
    if FEW_REGISTERS {
        black_box(());
    }
}

/// Hides from the compiler how a value came about, at no cost.
///
/// If it knows how a loop's counter steps, it steps a pointer into each buffer as well, and whatever
/// changes is twice as dear to spill.
#[inline(always)]
#[allow(unsafe_code, unused_mut)]
pub(crate) fn opaque(mut value: u32) -> u32 {
    // SAFETY: the template is only a comment.
    #[cfg(target_arch = "arm")]
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}
