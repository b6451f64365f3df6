//! Moving lanes to and from memory. No index can make these read or write out of bounds, or panic.

#![allow(unsafe_code)]

use bytemuck::Pod;

use super::isa::Isa;
use super::{Int, Lanes, MAX_WIDTH};

/// The greatest index at which `count` entries of a table of `len` can be gathered.
#[inline(always)]
fn last_start(len: usize, count: usize) -> Option<i32> {
    Some(len.checked_sub(count)?.min(i32::MAX as usize) as i32)
}

impl<L: Lanes> Int<L> {
    /// Reads the words from `at` on. Gives zero unless all of them are there.
    #[inline(always)]
    pub(crate) fn load(words: &[u32], at: usize) -> Self {
        let mut array = <L::Isa as Isa>::Array::default();
        if let Some(words) = words.get(at..at.wrapping_add(L::WIDTH)) {
            array.as_mut().copy_from_slice(words);
        }
        Self(L::Isa::from_array(array))
    }

    /// Writes the words from `at` on, if all of them are there.
    #[inline(always)]
    pub(crate) fn store(self, words: &mut [u32], at: usize) {
        if let Some(words) = words.get_mut(at..at.wrapping_add(L::WIDTH)) {
            words.copy_from_slice(L::Isa::to_array(self.0).as_ref());
        }
    }

    /// [`load`](Self::load) with no check: `at` is a multiple of the width, taken modulo `N`.
    #[inline(always)]
    pub(crate) fn load_wrapping<const N: usize>(words: &[u32; N], at: usize) -> Self {
        const { assert!(N.is_power_of_two() && N >= MAX_WIDTH) };
        Self::load(words, at & (N - L::WIDTH))
    }

    /// The counterpart of [`load_wrapping`](Self::load_wrapping).
    #[inline(always)]
    pub(crate) fn store_wrapping<const N: usize>(self, words: &mut [u32; N], at: usize) {
        const { assert!(N.is_power_of_two() && N >= MAX_WIDTH) };
        self.store(words, at & (N - L::WIDTH));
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
        let mut words = L::Isa::to_array(self.unsigned_min(last).0);
        for index in words.as_mut() {
            // SAFETY: the index is at most `last`.
            *index = word(unsafe { *table.get_unchecked(*index as usize) });
        }
        Self(L::Isa::from_array(words))
    }

    /// Reads the bits of the four-byte entries `table[self]` and `table[self + 1]`.
    #[inline(always)]
    pub(crate) fn gather_pairs<T: Pod>(self, table: &[T]) -> [Self; 2] {
        let Some(last) = last_start(size_of_val(table) / 4, 2) else { return [Self::splat(0); 2] };
        // SAFETY: the index is at most `last`, and plain data has no padding.
        let [a, b] =
            unsafe { L::Isa::gather_pairs(table.as_ptr().cast(), self.unsigned_min(last).0) };
        [Self(a), Self(b)]
    }

    /// Reads the four words from `self` on, and gives one vector for each.
    #[inline(always)]
    pub(crate) fn gather_quads(self, words: &[u32]) -> [Self; 4] {
        let Some(last) = last_start(words.len(), 4) else { return [Self::splat(0); 4] };
        // SAFETY: the index is at most `last`.
        let [a, b, c, d] =
            unsafe { L::Isa::gather_quads(words.as_ptr(), self.unsigned_min(last).0) };
        [Self(a), Self(b), Self(c), Self(d)]
    }

    /// Reads each lane's four words in a row, at `first + lane * stride`. Gives zero unless all of
    /// them are there.
    #[inline(always)]
    pub(crate) fn load_quads(words: &[u32], first: usize, stride: usize) -> [Self; 4] {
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
            for (i, quad) in array.as_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
                quad.copy_from_slice(&words[(4 * i + row) * stride..][..4]);
            }
            *vector = L::Isa::from_array(array);
        }
        let [a, b, c, d] = L::Isa::transpose(rows);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    /// Writes each lane's four words in a row, at `first + lane * stride`.
    #[inline(always)]
    pub(crate) fn store_quads(quad: [Self; 4], words: &mut [u32], first: usize, stride: usize) {
        let rows = L::Isa::transpose([quad[0].0, quad[1].0, quad[2].0, quad[3].0]);
        for lane in 0..L::WIDTH {
            let at = first.wrapping_add(lane.wrapping_mul(stride));
            let Some(record) = words.get_mut(at..at.wrapping_add(4)) else { return };
            if L::WIDTH == 1 {
                for (word, value) in record.iter_mut().zip(quad) {
                    *word = value.lane(0) as u32;
                }
            } else {
                record.copy_from_slice(&Self(rows[lane % 4]).to_words()[lane / 4 * 4..][..4]);
            }
        }
    }
}
