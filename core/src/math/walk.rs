//! Taking [`Components`] apart and putting them together, in code that has no loop left to unroll.

use super::{Components, Layout};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Scalar};

/// Builds a value from a function of the component's index.
#[inline(always)]
pub(crate) fn build<L: Lanes, T: Components<L>>(mut component: impl FnMut(usize) -> L) -> T {
    T::from_components(0, &mut component)
}

#[inline(always)]
pub(crate) fn zeroed<L: Lanes, T: Components<L>>() -> T {
    build::<L, T>(
        #[inline(always)]
        |_| L::zero(),
    )
}

/// Visits the components in order.
#[inline(always)]
pub(crate) fn for_each_component<L: Lanes, T: Components<L>>(
    value: &T,
    mut visit: impl FnMut(usize, L),
) {
    build::<L, T>(
        #[inline(always)]
        |index| {
            visit(index, value.component(index));
            L::zero()
        },
    );
}

/// Visits the index of every fourth component. Only those calls are compiled.
#[inline(always)]
fn for_each_four<L: Lanes, T: Components<L>>(mut visit: impl FnMut(usize)) {
    macro_rules! visit {
        ($($first:literal)*) => {$(
            if const { T::LAYOUT.count() > $first } {
                visit($first);
            }
        )*};
    }
    const { assert!(Layout::MAX_COUNT == 60) };
    visit!(0 4 8 12 16 20 24 28 32 36 40 44 48 52 56);
}

/// Builds a value four components at a time. `four` is given the index of the first of the four.
#[inline(always)]
pub(crate) fn from_fours<L: Lanes, T: Components<L>>(
    mut four: impl FnMut(usize) -> [Int<L>; 4],
) -> T {
    let mut fours = [[Int::splat(0); 4]; Layout::MAX_COUNT / 4];
    for_each_four::<L, T>(
        #[inline(always)]
        |first| fours[first / 4] = four(first),
    );
    build::<L, T>(
        #[inline(always)]
        |index| L::from_bits(fours[index / 4][index % 4]),
    )
}

/// Reads `table[index]` in each lane, or else the last entry, or else zero. `WORDS` is the number of
/// components, rounded up to a multiple of four.
#[inline(always)]
pub(crate) fn gather<L: Lanes, Entry, T, const WORDS: usize>(table: &[Entry], index: Int<L>) -> T
where
    Entry: Components<L::Scalar>,
    T: Components<L>,
{
    let Some(last) = table.last() else { return zeroed() };
    let (indices, mut entries) = (index.to_words(), [[0; WORDS]; MAX_WIDTH]);
    for lane in 0..L::WIDTH {
        for_each_component(
            table.get(indices[lane] as usize).unwrap_or(last),
            #[inline(always)]
            |at, value: L::Scalar| entries[lane][at % WORDS] = value.to_word(),
        );
    }
    from_fours(
        #[inline(always)]
        |first| Int::load_interleaved(entries.as_flattened(), first, WORDS),
    )
}
