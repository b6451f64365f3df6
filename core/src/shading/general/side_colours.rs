//! The colours that fixed-function lighting gives one side of a vertex.

use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Rgba, Vec3};

/// The greatest value of a packed channel.
const PACKED_MAX: i32 = 1023;

/// The front's and the back's. These are tuples, as arrays of varyings are slow to compile.
pub type Sides<L> = (SideColours<L>, SideColours<L>);
/// What [`SideColours::pack`] makes of them.
pub type Packed<L> = (Int<L>, Int<L>, Int<L>, Int<L>, Int<L>);

crate::components! {
    /// Each channel is within 0..=1.
    pub struct SideColours<L> {
        /// What the textures work on.
        pub primary: Rgba<L>,
        /// What is added after them.
        pub secondary: Vec3<L>,
    }
}

crate::shader! {
    impl<L: Lanes> SideColours<L> {
        pub(super) fn clamped(primary: Rgba<L>, secondary: Vec3<L>) -> Self {
            Self { primary: primary.saturate(), secondary: secondary.saturate() }
        }

        pub(super) fn select(is_front: Mask<L>, (front, back): &Sides<L>) -> Self {
            Self {
                primary: Rgba::select(is_front, front.primary, back.primary),
                secondary: Vec3::select(is_front, front.secondary, back.secondary),
            }
        }

        /// Both sides at ten bits to a channel. Flat shading is chosen at run time, so every vertex
        /// carries its colours twice; this way the flat ones take five words, not fourteen.
        pub(super) fn pack((front, back): &Sides<L>) -> Packed<L> {
            (
                pack(front.primary.rgb()),
                pack(front.secondary),
                pack(back.primary.rgb()),
                pack(back.secondary),
                pack(Vec3::new(front.primary.a, back.primary.a, L::zero())),
            )
        }

        pub(super) fn unpack(is_front: Mask<L>, words: &Packed<L>) -> Self {
            let alpha = channel(is_front.select_int(words.4, words.4 >> 10));
            Self {
                primary: Rgba::from_rgb(unpack(is_front.select_int(words.0, words.2)), alpha),
                secondary: unpack(is_front.select_int(words.1, words.3)),
            }
        }
    }

    fn pack<L: Lanes>(Vec3 { x, y, z }: Vec3<L>) -> Int<L> {
        x.to_unorm(PACKED_MAX) | y.to_unorm(PACKED_MAX) << 10 | z.to_unorm(PACKED_MAX) << 20
    }

    fn unpack<L: Lanes>(word: Int<L>) -> Vec3<L> {
        Vec3::new(channel(word), channel(word >> 10), channel(word >> 20))
    }

    fn channel<L: Lanes>(word: Int<L>) -> L {
        L::from_unorm(word & PACKED_MAX, PACKED_MAX)
    }
}
