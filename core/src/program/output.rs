//! What a fragment shader gives. Its type tells the pipeline what the shader can do, so that draws
//! which neither discard nor write depth are tested before they are shaded.

use crate::error::Error;
use crate::format::rgb565_levels::Rgb565Levels;
use crate::lanes::{Int, Lanes, Mask};
use crate::math::Rgba;
use crate::state::{AlphaTest, State};

/// The result of a fragment shader, alone or inside a [`Discarding`] or a [`WithDepth`]:
///
/// | Type | For |
/// | --- | --- |
/// | [`Rgba`], [`Rgb565Levels`] | a buffer of colours |
/// | `L` | the same; it is red, as [`R32F`](crate::format::R32F) stores |
/// | [`Int`] | a buffer of [`R32U`](crate::format::R32U) |
/// | a tuple of two to four of those | as many buffers |
/// | `()` | no colour |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a fragment shader's output",
    note = "give an `Rgba<L>`, an `L`, an `Int<L>`, a tuple of those or `()`",
    note = "`Rgba::opaque` makes a colour of a `Vec3`"
)]
pub trait Output<L: Lanes>: Sealed<L> {
    /// Drops the fragments where `discard` is true.
    #[inline(always)]
    #[doc(alias("discard", "kill"))]
    fn discard_where(self, discard: Mask<L>) -> Discarding<L, Self> {
        Discarding { output: self, discard }
    }

    /// Replaces the fragments' depth. It is clamped to 0..=1.
    #[inline(always)]
    #[doc(alias = "gl_FragDepth")]
    fn with_depth(self, depth: L) -> WithDepth<L, Self> {
        WithDepth { output: self, depth }
    }
}

#[diagnostic::do_not_recommend]
impl<L: Lanes, T: Sealed<L>> Output<L> for T {}

/// What an [`Output`] type holds.
#[derive(Clone, Copy)]
pub struct Effects {
    pub colours: usize,
    /// A bit for each colour that is an integer.
    pub integers: u8,
    pub discards: bool,
    pub writes_depth: bool,
}

/// What multisampling does with a fragment's alpha (OpenGL 3.3, section 4.1.3).
#[derive(Clone, Copy)]
pub struct SampleAlpha {
    pub to_coverage: bool,
    pub to_one: bool,
}

impl Effects {
    const NONE: Self = Self { colours: 0, integers: 0, discards: false, writes_depth: false };

    /// The state's alpha test, if there is an alpha to test.
    #[inline(always)]
    pub const fn alpha_test(self, state: &State) -> Option<AlphaTest> {
        if self.has_alpha() { state.alpha_test } else { None }
    }

    /// The state's operations on alpha that apply to a target with so many samples.
    #[inline(always)]
    pub const fn sample_alpha(self, state: &State, samples: usize) -> SampleAlpha {
        let applies = self.has_alpha() && state.spreads_samples(samples);
        SampleAlpha {
            to_coverage: applies && state.alpha_to_coverage,
            to_one: applies && state.alpha_to_one,
        }
    }

    #[inline(always)]
    const fn has_alpha(self) -> bool {
        self.colours > 0 && self.integers & 1 == 0
    }

    /// Whether a fragment's tests have to wait for its shader.
    #[inline(always)]
    pub const fn tests_late(self, state: &State) -> bool {
        self.discards || self.writes_depth || self.alpha_test(state).is_some()
    }

    /// Refuses colours for integers, and integers for colours. `integers` has a bit for each buffer
    /// that holds them.
    #[inline(always)]
    pub fn check_against(self, buffers: usize, integers: u8) -> Result<(), Error> {
        let written = !u8::MAX.wrapping_shl(self.colours.min(buffers) as u32);
        if (self.integers ^ integers) & written == 0 { Ok(()) } else { Err(Error::OutputMismatch) }
    }

    const fn then(self, next: Self) -> Self {
        let is_single = next.colours == 1 && !next.discards && !next.writes_depth;
        assert!(is_single, "a tuple holds single outputs; discard or set depth on the whole");
        Self {
            colours: self.colours + 1,
            integers: self.integers | next.integers << self.colours,
            ..self
        }
    }
}

pub trait Sealed<L: Lanes>: Copy {
    const EFFECTS: Effects;

    fn colour(&self, index: usize) -> Rgba<L>;

    /// What one lane's colour packs to in RGB565, if that is known with less work. Only the
    /// scanline engine asks.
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

impl<L: Lanes> Sealed<L> for Rgb565Levels<L> {
    const EFFECTS: Effects = <Rgba<L>>::EFFECTS;

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        self.to_rgba()
    }

    #[inline(always)]
    fn rgb565(&self) -> Option<u16> {
        self.to_rgb565()
    }
}

impl<L: Lanes> Sealed<L> for L {
    const EFFECTS: Effects = <Rgba<L>>::EFFECTS;

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        Rgba::new(*self, L::zero(), L::zero(), L::one())
    }
}

impl<L: Lanes> Sealed<L> for Int<L> {
    const EFFECTS: Effects = Effects { integers: 1, ..<Rgba<L>>::EFFECTS };

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        Rgba::all(L::from_bits(*self))
    }
}

macro_rules! tuple {
    ($($index:tt: $output:ident),*) => {
        impl<L: Lanes, $($output: Output<L>),*> Sealed<L> for ($($output,)*) {
            const EFFECTS: Effects = Effects::NONE$(.then($output::EFFECTS))*;

            #[inline(always)]
            fn colour(&self, index: usize) -> Rgba<L> {
                match index {
                    $($index => self.$index.colour(0),)*
                    _ => Rgba::all(L::zero()),
                }
            }
        }
    };
}
tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);
tuple!(0: A, 1: B, 2: C, 3: D);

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
