//! Choosing the lane type at run time.

use core::fmt;

use super::{Lanes, Scalar};
use crate::out_of_line;

/// The instruction set that draws with `f32` shaders use, and the proof that this CPU has it.
///
/// All give the same bytes. Nothing probes the CPU or touches a vector register until you make one
/// of these, so a kernel stays in charge of that. Fixed-point shaders always run on one lane.
///
/// With the feature `single-simd`, only the widest instruction set that the target is sure to have
/// is compiled, and every value of this type runs on that.
#[doc(alias("ISA", "instruction set"))]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Scalar,
    Portable,
    Avx2,
    Avx512,
}

const HAS_PORTABLE: bool = cfg!(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
));

/// The only level that is compiled, if there is just one.
const SINGLE: Option<Level> = {
    let has_avx2 = cfg!(all(
        target_arch = "x86_64",
        target_feature = "avx2",
        target_feature = "bmi1",
        target_feature = "bmi2",
        target_feature = "popcnt"
    ));
    let has_avx512 = cfg!(all(
        target_feature = "avx512bw",
        target_feature = "avx512dq",
        target_feature = "avx512vl"
    ));
    match (HAS_PORTABLE, has_avx2, has_avx512) {
        (false, ..) => Some(Level::Scalar),
        _ if !cfg!(feature = "single-simd") => None,
        (_, false, _) => Some(Level::Portable),
        (_, true, false) => Some(Level::Avx2),
        (_, true, true) => Some(Level::Avx512),
    }
};

/// The lane types of each level. One that the target cannot have is never chosen, and stands for a
/// narrower one, so that it adds no code.
mod types {
    cfg_select! {
        any(target_feature = "sse2", all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128") => {
            use crate::lanes::pair::Pair;
            use crate::lanes::vector::Vector;
            pub type Portable = Vector<crate::lanes::portable::Portable>;
            pub type PortablePair = Vector<Pair<crate::lanes::portable::Portable>>;
        }
        _ => {
            pub type Portable = f32;
            pub type PortablePair = f32;
        }
    }
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse2") => {
            pub type Avx2 = Vector<crate::lanes::avx2::Avx2>;
            pub type Avx2Pair = Vector<Pair<crate::lanes::avx2::Avx2>>;
            pub type Avx512 = Vector<crate::lanes::avx512::Avx512>;
            /// No vector has more than sixteen lanes.
            pub type Avx512Pair = Avx512;
        }
        _ => {
            pub use self::{Portable as Avx2, Portable as Avx512};
            pub use self::{PortablePair as Avx2Pair, PortablePair as Avx512Pair};
        }
    }
}

/// Work that is written for any lane type, for [`Simd::run`].
pub trait Kernel<S: Scalar = f32> {
    /// What the work gives.
    type Output;
    /// Whether the work is a long chain of dependent operations, which runs faster on two vectors
    /// at a time.
    const LONG_CHAIN: bool = false;

    /// Does the work. Mark it, and all lane code that it calls, `#[inline(always)]`: only inlined
    /// code is compiled for the chosen instruction set.
    fn run<L: Lanes<Scalar = S>>(self) -> Self::Output;
}

impl Simd {
    /// One lane, with no vector instructions.
    pub const SCALAR: Self = Self(Level::Scalar);

    /// Four lanes on SSE2, NEON or WebAssembly SIMD, if the target was compiled with one of them.
    pub const fn portable() -> Option<Self> {
        if HAS_PORTABLE { Some(Self(Level::Portable)) } else { None }
    }

    /// Eight lanes on AVX2, if the CPU says that it has it.
    pub fn avx2() -> Option<Self> {
        cfg_select! {
            all(target_arch = "x86_64", target_feature = "sse2") => {
                Self(Level::Avx2).if_compiled().filter(|_| super::avx2::is_available())
            }
            _ => { None }
        }
    }

    /// Sixteen lanes on AVX-512, if the CPU says that it has it.
    pub fn avx512() -> Option<Self> {
        cfg_select! {
            all(target_arch = "x86_64", target_feature = "sse2") => {
                Self(Level::Avx512).if_compiled().filter(|_| super::avx512::is_available())
            }
            _ => { None }
        }
    }

    /// All that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Some(Self::SCALAR), Self::portable(), Self::avx2(), Self::avx512()];
        all.into_iter().flatten().filter_map(Self::if_compiled)
    }

    fn if_compiled(self) -> Option<Self> {
        SINGLE.is_none_or(|single| single == self.0).then_some(self)
    }

    /// The fastest that this CPU has.
    pub fn detect() -> Self {
        Self::available().last().unwrap_or(Self::SCALAR)
    }

    /// `scalar`, `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            Level::Portable => "portable",
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
        }
    }

    /// Runs `kernel` on this instruction set's lane type.
    #[inline(always)]
    pub fn run<S: Scalar, K: Kernel<S>>(self, kernel: K) -> K::Output {
        S::dispatch(self, OutOfLine(kernel))
    }

    /// Tests constants first, so that the compiler never looks at the levels that are left out.
    #[inline(always)]
    pub(super) fn dispatch_floats<K: Kernel>(self, kernel: K) -> K::Output {
        use types::*;
        if const { matches!(SINGLE, Some(Level::Scalar)) } {
            kernel.run::<f32>()
        } else if const { matches!(SINGLE, Some(Level::Portable)) } {
            run_on::<Portable, PortablePair, K>(kernel)
        } else if const { matches!(SINGLE, Some(Level::Avx2)) } {
            run_on::<Avx2, Avx2Pair, K>(kernel)
        } else if const { matches!(SINGLE, Some(Level::Avx512)) } {
            run_on::<Avx512, Avx512Pair, K>(kernel)
        } else {
            match self.0 {
                Level::Scalar => kernel.run::<f32>(),
                Level::Portable => run_on::<Portable, PortablePair, K>(kernel),
                Level::Avx2 => run_on::<Avx2, Avx2Pair, K>(kernel),
                Level::Avx512 => run_on::<Avx512, Avx512Pair, K>(kernel),
            }
        }
    }
}

#[inline(always)]
fn run_on<Single, Pair, K: Kernel>(kernel: K) -> K::Output
where
    Single: Lanes<Scalar = f32>,
    Pair: Lanes<Scalar = f32>,
{
    if const { K::LONG_CHAIN } { kernel.run::<Pair>() } else { kernel.run::<Single>() }
}

/// Runs a kernel in a function that enables the instruction set.
struct OutOfLine<K>(K);

impl<S: Scalar, K: Kernel<S>> Kernel<S> for OutOfLine<K> {
    type Output = K::Output;
    const LONG_CHAIN: bool = K::LONG_CHAIN;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> K::Output {
        out_of_line!(L, move || self.0.run::<L>())
    }
}

impl fmt::Debug for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
