//! An allocator that runs out.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// Refuses blocks of over 64 MiB, and what [`fail_after`] says.
pub struct Limited;

thread_local!(static COUNTDOWN: Cell<u32> = const { Cell::new(u32::MAX) });

/// Lets so many allocations of this thread succeed, and fails the one after them. Gives the count that
/// was left, which is near the greatest if one has failed.
pub fn fail_after(count: u32) -> u32 {
    COUNTDOWN.replace(count)
}

// SAFETY: it passes on to the system's, or fails.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if COUNTDOWN.replace(COUNTDOWN.get().wrapping_sub(1)) == 0 || layout.size() > 64 << 20 {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}
