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
