//! Functions that are compiled for a lane type's instruction set.

use super::Lanes;
use super::isa::Isa;

/// Runs a closure as a function of its own that is compiled for a lane type's instruction set.
///
/// This is [`out_of_line`](crate::lanes::out_of_line()) with a name: in a profile, the work shows as
/// the function around it, followed by `avx2`, `avx512` or `baseline`. The closure needs no
/// attribute. A crate that forbids `unsafe` code has to use the function.
///
/// ```
/// use rastrum_core::lanes::Lanes;
///
/// #[inline(always)]
/// fn gamma<L: Lanes>(value: L) -> L {
///     rastrum_core::out_of_line!(L, || value.pow(L::literal(2.2)))
/// }
///
/// assert_eq!(gamma(1.0), 1.0);
/// ```
#[macro_export]
macro_rules! out_of_line {
    ($lanes:ty, || $work:expr) => {
        $crate::out_of_line!(@call $lanes, $crate::lanes::__once(#[inline(always)] || $work))
    };
    ($lanes:ty, move || $work:expr) => {
        $crate::out_of_line!(@call $lanes, $crate::lanes::__once(#[inline(always)] move || $work))
    };
    (@call $lanes:ty, $closure:expr) => {{
        let work = $closure;
        {
            // The wider functions are called from this one, into which they cannot be inlined.
            // Rust ignores `inline(never)` on a function that has target features.
            #[inline(never)]
            fn baseline<L: $crate::lanes::Lanes, R>(work: impl FnOnce() -> R) -> R {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                #[allow(unsafe_code)]
                if const { $crate::lanes::__vector_bits::<L>() == 512 } {
                    // SAFETY: only `Simd` names such a lane type, once it has asked the CPU.
                    return unsafe { avx512(work) };
                } else if const { $crate::lanes::__vector_bits::<L>() == 256 } {
                    // SAFETY: as above.
                    return unsafe { avx2(work) };
                }
                work()
            }

            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
            fn avx512<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            baseline::<$lanes, _>(work)
        }
    }};
}

/// Runs `work` as a function of its own that is compiled for `L`'s instruction set.
///
/// Lane code is fast only when it is inlined into such a function, so `#[inline(never)]` would make
/// it several times slower. This keeps a large or rarely used piece out of line at the cost of a
/// call, whose arguments and result go through memory. Mark the closure `#[inline(always)]`.
///
/// Each closure is compiled once for each set of generic parameters of the function around it. So
/// put it in a function that is generic over the lanes alone, and all callers share one copy:
///
/// ```
/// use rastrum_core::lanes::{Lanes, out_of_line};
///
/// #[inline(always)]
/// fn gamma<L: Lanes>(value: L) -> L {
///     out_of_line::<L, _>(
///         #[inline(always)]
///         || value.pow(L::literal(2.2)),
///     )
/// }
///
/// assert_eq!(gamma(1.0), 1.0);
/// ```
#[inline(always)]
pub fn out_of_line<L: Lanes, R>(work: impl FnOnce() -> R) -> R {
    crate::out_of_line!(@call L, work)
}

/// Stable Rust takes an attribute on a closure only where that is an argument.
#[doc(hidden)]
#[inline(always)]
pub fn __once<R, F: FnOnce() -> R>(work: F) -> F {
    work
}

/// The size of the registers that `L` needs, where those are an extension of x86-64.
#[doc(hidden)]
pub const fn __vector_bits<L: Lanes>() -> u32 {
    L::Isa::EXTENSION_BITS
}

/// Evaluates a short expression as one operation of a lane type's instruction set.
///
/// Until lane code has been inlined into a function that enables its instruction set, each
/// intrinsic in it is a call that passes its vectors through memory. This makes a whole expression
/// one such call, to a function that does enable it, and that the optimiser inlines afterwards. So
/// the compiler has far less to simplify, and lane code that is never inlined is far less slow.
///
/// The optimiser inlines only what is small. Keep to a few dozen operations.
macro_rules! compound {
    ($lanes:ty, $work:expr) => {
        if const { <$lanes as $crate::lanes::Lanes>::WIDTH == 1 } {
            $work
        } else {
            $crate::lanes::as_one_operation::<$lanes, _>(
                #[inline(always)]
                || $work,
            )
        }
    };
}
pub(crate) use compound;

#[inline(always)]
pub(crate) fn as_one_operation<L: Lanes, R>(work: impl FnOnce() -> R) -> R {
    L::Isa::enable(work)
}
