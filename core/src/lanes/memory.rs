//! Moving lanes to and from memory. No index can make these read or write out of bounds, or panic.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use bytemuck::Pod;

use super::isa::{Isa, WordArray};
use super::{Int, Lanes, MAX_WIDTH, compound};

/// The greatest index at which `count` entries of a table of `len` can be gathered.
#[inline(always)]
fn last_start(len: usize, count: usize) -> Option<i32> {
    Some(len.checked_sub(count)?.min(i32::MAX as usize) as i32)
}

/// Shows the optimiser that a whole vector lies at `at` in an array of `N`.
#[inline(always)]
fn vector_start<L: Lanes, const N: usize>(at: usize) -> usize {
    const { assert!(N.is_power_of_two() && N >= MAX_WIDTH) };
    debug_assert!(at & !(N - L::WIDTH) == 0, "a vector is out of range or misaligned");
    at & (N - L::WIDTH)
}

impl<L: Lanes> Int<L> {
    /// Reads the words from `at` on. Gives zero unless all of them are there.
    #[inline(always)]
    pub(crate) fn load(words: &[u32], at: usize) -> Self {
        let array = words.get(at..at.wrapping_add(L::WIDTH)).and_then(WordArray::first_in);
        Self(L::Isa::from_array(array.copied().unwrap_or_default()))
    }

    /// Writes the words from `at` on, if all of them are there.
    #[inline(always)]
    pub(crate) fn store(self, words: &mut [u32], at: usize) {
        if let Some(words) = words.get_mut(at..at.wrapping_add(L::WIDTH))
            && let Some(array) = WordArray::first_in_mut(words)
        {
            *array = L::Isa::to_array(self.0);
        }
    }

    /// [`load`](Self::load) with no branch, for an `at` that is a multiple of the width, under `N`.
    #[inline(always)]
    pub(crate) fn load_from<const N: usize>(words: &[u32; N], at: usize) -> Self {
        Self::load(words, vector_start::<L, N>(at))
    }

    /// The counterpart of [`load_from`](Self::load_from).
    #[inline(always)]
    pub(crate) fn store_in<const N: usize>(self, words: &mut [u32; N], at: usize) {
        self.store(words, vector_start::<L, N>(at));
    }

    /// The lanes as words, followed by zeros.
    #[inline(always)]
    pub(crate) fn to_words(self) -> [u32; MAX_WIDTH] {
        let mut words = [0; MAX_WIDTH];
        self.store(&mut words, 0);
        words
    }

    /// Reads `word(table[self])` in each lane. An index out of range reads the last entry, and an
    /// empty table gives zero.
    #[inline(always)]
    pub fn gather<T: Copy>(self, table: &[T], word: impl Fn(T) -> u32) -> Self {
        let Some(last) = last_start(table.len(), 1) else { return Self::splat(0) };
        let indices = L::Isa::to_array(self.unsigned_min(last).0);
        let mut words = <L::Isa as Isa>::Array::default();
        for (place, index) in words.as_mut().iter_mut().zip(indices.as_ref()) {
            // SAFETY: a reference is valid to read, and the index is at most `last`. Unless the read
            // is volatile, the compiler extracts it from a wide vector, which costs more.
            *place = word(unsafe {
                let own = if L::WIDTH > 4 { core::ptr::read_volatile(index) } else { *index };
                *table.get_unchecked(own as usize)
            });
        }
        Self(L::Isa::from_array(words))
    }

    /// Reads the four words from `self` on, and gives one vector for each.
    #[inline(always)]
    pub(crate) fn gather_fours(self, words: &[u32]) -> [Self; 4] {
        Runs::new(words, self, 4).four(0)
    }

    /// Reads each lane's four words in a row, at `first + lane * stride`. Gives zero unless all of
    /// them are there.
    #[inline(always)]
    pub(crate) fn load_interleaved(words: &[u32], first: usize, stride: usize) -> [Self; 4] {
        compound!(L, {
            // So bounded, the length cannot overflow.
            let stride = stride.min(MAX_RUN);
            let len = (L::WIDTH - 1) * stride + 4;
            let Some(words) = words.get(first..first.wrapping_add(len)) else {
                return [Self::splat(0); 4];
            };
            let mut rows = [Self::splat(0).0; 4];
            for (row, vector) in rows.iter_mut().enumerate() {
                let mut array = <L::Isa as Isa>::Array::default();
                if L::WIDTH == 1 {
                    array.as_mut()[0] = words[row];
                }
                for (i, four) in array.as_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    let lane = 4 * i + row;
                    // SAFETY: the slice reaches to the end of the last lane's words.
                    *four = unsafe { *words.as_ptr().add(lane * stride).cast::<[u32; 4]>() };
                }
                *vector = L::Isa::from_array(array);
            }
            let [a, b, c, d] = L::Isa::transpose(rows);
            [Self(a), Self(b), Self(c), Self(d)]
        })
    }

    /// Writes each lane's four words in a row, at `first + lane * stride`, as far as there is room.
    #[inline(always)]
    pub(crate) fn store_interleaved(
        four: [Self; 4],
        words: &mut [u32],
        first: usize,
        stride: usize,
    ) {
        let [a, b, c, d] = L::Isa::transpose([four[0].0, four[1].0, four[2].0, four[3].0]);
        let rows = [Self(a).to_words(), Self(b).to_words(), Self(c).to_words(), Self(d).to_words()];
        let words = words.get_mut(first..).unwrap_or_default();
        // So bounded, the length cannot overflow.
        let stride = stride.min(MAX_RUN);
        if words.len() < (L::WIDTH - 1) * stride + 4 {
            return store_some(&{ rows }, L::WIDTH, words, stride);
        }
        for lane in 0..L::WIDTH {
            // SAFETY: the slice reaches to the end of the last lane's words.
            let place = unsafe {
                words.as_mut_ptr().add(lane * stride).cast::<[u32; 4]>().as_mut_unchecked()
            };
            *place = lane_of(&rows, L::WIDTH, lane);
        }
    }
}

/// One lane's four words, from vectors that have been [transposed](Isa::transpose).
#[inline(always)]
fn lane_of(rows: &[[u32; MAX_WIDTH]; 4], width: usize, lane: usize) -> [u32; 4] {
    if width == 1 {
        return [rows[0][0], rows[1][0], rows[2][0], rows[3][0]];
    }
    rows[lane % 4].as_chunks().0[lane / 4 % 4]
}

#[cold]
fn store_some(rows: &[[u32; MAX_WIDTH]; 4], width: usize, words: &mut [u32], stride: usize) {
    for lane in 0..width {
        if let Some(place) = words.get_mut(lane * stride..).and_then(<[u32]>::first_chunk_mut) {
            *place = lane_of(rows, width, lane);
        }
    }
}

/// The longest of [`Runs`]: a vertex's record.
const MAX_RUN: usize = 64;

/// A run of four-byte entries for each lane, somewhere in a table.
pub(crate) struct Runs<'a, L: Lanes> {
    base: *const u32,
    starts: <L::Isa as Isa>::Array,
    len: usize,
    table: PhantomData<&'a [u32]>,
}

impl<'a, L: Lanes> Runs<'a, L> {
    /// A run that would leave the table is moved back into it, and a table too short for one reads
    /// as zeros.
    #[inline(always)]
    pub fn new<T: Pod>(table: &'a [T], starts: Int<L>, len: usize) -> Self {
        let len = len.min(MAX_RUN);
        let (base, last) = match last_start(size_of_val(table) / 4, len) {
            Some(last) => (table.as_ptr().cast(), last),
            None => (const { &[0; MAX_RUN] }.as_ptr(), 0),
        };
        Self {
            base,
            starts: L::Isa::to_array(starts.unsigned_min(last).0),
            len,
            table: PhantomData,
        }
    }

    /// The first two entries of each run.
    #[inline(always)]
    pub fn pair(&self) -> [Int<L>; 2] {
        compound!(L, {
            if self.len < 2 {
                return [Int::splat(0); 2];
            }
            // SAFETY: each run lies in the table, whose plain data has no padding.
            let [a, b] = unsafe { L::Isa::gather_pairs(self.base, &self.starts) };
            [Int(a), Int(b)]
        })
    }

    /// The four entries from `first` on of each run.
    #[inline(always)]
    pub fn four(&self, first: usize) -> [Int<L>; 4] {
        compound!(L, {
            if first.saturating_add(4) > self.len {
                return [Int::splat(0); 4];
            }
            // SAFETY: as in `pair`.
            let [a, b, c, d] = unsafe { L::Isa::gather_fours(self.base.add(first), &self.starts) };
            [Int(a), Int(b), Int(c), Int(d)]
        })
    }
}

/// Asks for the cache line at an address, which need not be valid. Only x86-64 has a way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse2") => {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: the target has SSE, and a prefetch never faults.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        _ => { _ = address }
    }
}
