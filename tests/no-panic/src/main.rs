//! A program that links only if none of the functions that it names can panic. It is never run.
//!
//! Only their addresses are taken, so the optimiser knows nothing of their arguments: every mesh,
//! matrix, state, sampler, size and back end is covered.

#![no_std]
#![no_main]

#[cfg_attr(feature = "control", path = "control.rs")]
mod draws;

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
        draws::keep_all();
    }
}
