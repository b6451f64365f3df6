//! The mistake that `examples/find-slow-lane-code` finds: lane code that is not inlined.

use std::hint::black_box;

use rastrum_core::lanes::{Kernel, Lanes, Simd};

/// A long function outside `shader!` ends up like this one, with no attribute to show it.
#[inline(never)]
fn smooth_step<L: Lanes>(t: L) -> L {
    t * t * (L::literal(3.0) - t - t)
}

struct Smooth(f32);

impl Kernel for Smooth {
    type Output = f32;

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) -> f32 {
        smooth_step(L::splat(self.0)).lane(0)
    }
}

fn main() {
    println!("{}", Simd::detect().run(Smooth(black_box(0.25))));
}
