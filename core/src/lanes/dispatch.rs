//! Choosing the lane type at run time.

use core::fmt;

#[cfg(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"))]
use super::vector::Vector;
use super::{Lanes, Scalar, out_of_line};

/// The instruction set that draws with `f32` shaders use, and the proof that this CPU has it.
///
/// All give the same bytes. Nothing probes the CPU or touches a vector register until you make one
/// of these, so a kernel stays in charge of that. Fixed-point shaders always run on one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Scalar,
    #[cfg(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"))]
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512,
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
        cfg_select! {
            any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128") => {
                Some(Self(Level::Portable))
            }
            _ => { None }
        }
    }

    /// Eight lanes on AVX2, if the CPU says that it has it.
    pub fn avx2() -> Option<Self> {
        cfg_select! {
            all(target_arch = "x86_64", target_feature = "sse2") => {
                super::avx2::is_available().then_some(Self(Level::Avx2))
            }
            _ => { None }
        }
    }

    /// Sixteen lanes on AVX-512, if the CPU says that it has it.
    pub fn avx512() -> Option<Self> {
        cfg_select! {
            all(target_arch = "x86_64", target_feature = "sse2") => {
                super::avx512::is_available().then_some(Self(Level::Avx512))
            }
            _ => { None }
        }
    }

    /// All that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Some(Self::SCALAR), Self::portable(), Self::avx2(), Self::avx512()].into_iter().flatten()
    }

    /// The fastest that this CPU has.
    pub fn detect() -> Self {
        Self::available().last().unwrap_or(Self::SCALAR)
    }

    /// `scalar`, `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            #[cfg(any(
                target_feature = "sse2",
                target_feature = "neon",
                target_feature = "simd128"
            ))]
            Level::Portable => "portable",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx2 => "avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx512 => "avx512",
        }
    }

    /// Runs `kernel` on this instruction set's lane type.
    #[inline(always)]
    pub fn run<S: Scalar, K: Kernel<S>>(self, kernel: K) -> K::Output {
        S::dispatch(self, kernel)
    }

    #[inline(always)]
    pub(super) fn run_floats<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Scalar => run_on::<f32, K>(kernel),
            #[cfg(any(
                target_feature = "sse2",
                target_feature = "neon",
                target_feature = "simd128"
            ))]
            Level::Portable => run_on::<Vector<super::portable::Portable>, K>(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx2 => {
                if const { K::LONG_CHAIN } {
                    run_on::<Vector<super::pair::Avx2Pair>, K>(kernel)
                } else {
                    run_on::<Vector<super::avx2::Avx2>, K>(kernel)
                }
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx512 => run_on::<Vector<super::avx512::Avx512>, K>(kernel),
        }
    }
}

#[inline(always)]
pub(super) fn run_on<L: Lanes, K: Kernel<L::Scalar>>(kernel: K) -> K::Output {
    out_of_line::<L, _>(
        #[inline(always)]
        || kernel.run::<L>(),
    )
}

impl fmt::Debug for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
