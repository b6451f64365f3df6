//! A program that links only if none of the functions that it names can panic. It is never run.
//!
//! Only their addresses are taken, so the optimiser knows nothing of their arguments: every mesh,
//! matrix, state, sampler, size and back end is covered.

#![no_std]
#![no_main]

#[cfg(not(feature = "control"))]
mod baked;
#[cfg(feature = "control")]
mod control;
#[cfg(not(feature = "control"))]
mod draws;
#[cfg(not(feature = "control"))]
mod occlusion;
#[cfg(not(feature = "control"))]
mod shading;
#[cfg(not(feature = "control"))]
mod stages;
#[cfg(not(feature = "control"))]
mod textures;

/// Keeps a function of so many arguments in the program.
macro_rules! keep {
    ($($function:expr => ($($argument:tt),*);)*) => {
        $(core::hint::black_box::<fn($($argument),*) -> _>($function);)*
    };
}
use keep;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

// SAFETY: nothing else has this name, since the program is linked without start-up files.
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        #[cfg(feature = "control")]
        control::keep_all();
        #[cfg(not(feature = "control"))]
        for keep_all in [
            baked::keep_all,
            draws::keep_all,
            occlusion::keep_all,
            shading::keep_all,
            stages::keep_all,
            textures::keep_all,
        ] {
            keep_all();
        }
    }
}
