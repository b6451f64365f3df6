//! What a fragment shader gives. Its type tells the pipeline what the shader can do, so that draws
//! which neither discard nor write depth are tested before they are shaded.

use crate::lanes::{Lanes, Mask};
use crate::math::Rgba;

/// The result of a fragment shader: an [`Rgba`], [`Rgb565Levels`](crate::Rgb565Levels) or `()` for
/// no colour, alone or inside a [`Discarding`] or a [`WithDepth`].
pub trait Output<L: Lanes>: Sealed<L> {
    /// Drops the fragments where `discard` is true.
    #[inline(always)]
    fn discard_where(self, discard: Mask<L>) -> Discarding<L, Self> {
        Discarding { output: self, discard }
    }

    /// Replaces the fragments' depth. It is clamped to 0..=1.
    #[inline(always)]
    fn with_depth(self, depth: L) -> WithDepth<L, Self> {
        WithDepth { output: self, depth }
    }
}

impl<L: Lanes, T: Sealed<L>> Output<L> for T {}

/// What an [`Output`] type holds.
#[derive(Clone, Copy)]
pub struct Effects {
    pub colours: usize,
    pub discards: bool,
    pub writes_depth: bool,
}

impl Effects {
    const NONE: Self = Self { colours: 0, discards: false, writes_depth: false };

    /// Whether a fragment's tests have to wait for its shader.
    #[inline(always)]
    pub const fn tests_late(self) -> bool {
        self.discards || self.writes_depth
    }
}

pub trait Sealed<L: Lanes>: Copy {
    const EFFECTS: Effects;

    fn colour(&self, index: usize) -> Rgba<L>;

    /// What one lane's colour packs to in RGB565, if that is known with less work.
    #[inline(always)]
    fn rgb565(&self) -> Option<u16> {
        None
    }

    #[inline(always)]
    fn kept(&self) -> Mask<L> {
        Mask::splat(true)
    }

    #[inline(always)]
    fn depth(&self) -> Option<L> {
        None
    }
}

impl<L: Lanes> Sealed<L> for () {
    const EFFECTS: Effects = Effects::NONE;

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        Rgba::all(L::zero())
    }
}

impl<L: Lanes> Sealed<L> for Rgba<L> {
    const EFFECTS: Effects = Effects { colours: 1, ..Effects::NONE };

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        *self
    }
}

/// The [`Output`] of a shader that may drop fragments, made by [`Output::discard_where`].
#[derive(Clone, Copy)]
pub struct Discarding<L: Lanes, O = Rgba<L>> {
    output: O,
    discard: Mask<L>,
}

impl<L: Lanes, O: Output<L>> Sealed<L> for Discarding<L, O> {
    const EFFECTS: Effects = Effects { discards: true, ..O::EFFECTS };

    #[inline(always)]
    fn colour(&self, index: usize) -> Rgba<L> {
        self.output.colour(index)
    }

    #[inline(always)]
    fn kept(&self) -> Mask<L> {
        self.output.kept() & !self.discard
    }

    #[inline(always)]
    fn depth(&self) -> Option<L> {
        self.output.depth()
    }
}

/// The [`Output`] of a shader that sets its fragments' depth, made by [`Output::with_depth`].
#[derive(Clone, Copy)]
pub struct WithDepth<L: Lanes, O = Rgba<L>> {
    output: O,
    depth: L,
}

impl<L: Lanes, O: Output<L>> Sealed<L> for WithDepth<L, O> {
    const EFFECTS: Effects = Effects { writes_depth: true, ..O::EFFECTS };

    #[inline(always)]
    fn colour(&self, index: usize) -> Rgba<L> {
        self.output.colour(index)
    }

    #[inline(always)]
    fn kept(&self) -> Mask<L> {
        self.output.kept()
    }

    #[inline(always)]
    fn depth(&self) -> Option<L> {
        Some(self.depth)
    }
}
