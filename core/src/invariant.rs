//! Indexing that cannot panic in a release build, where the caller knows that it is in range.
//!
//! The optimiser has to remove every path to a panic, and cannot follow the pipeline's invariants.
//! These give it a harmless result for the case that never happens. A debug build asserts instead,
//! so that a broken invariant fails a test and does not hide as a wrong pixel.

/// An index that is known to be under `len`.
#[inline(always)]
#[track_caller]
pub(crate) const fn below(index: usize, len: usize) -> usize {
    debug_assert!(index < len, "an index is out of range");
    index % len
}

/// An element or a part of a slice that is known to be there.
#[inline(always)]
#[track_caller]
pub(crate) fn present<T>(found: Option<T>) -> Option<T> {
    debug_assert!(found.is_some(), "an index is out of range");
    found
}

/// Adds to a list that is known to have room.
#[inline(always)]
#[track_caller]
pub(crate) fn push<T, const N: usize>(list: &mut heapless::Vec<T, N>, item: T) {
    let result = list.push(item);
    debug_assert!(result.is_ok(), "a list is full");
}
