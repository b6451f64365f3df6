//! Instructions, code and stack, as the firmware itself can see them.

use core::arch::asm;
use core::hint::black_box;

pub use stopwatch::Stopwatch;

// Both runtimes' linker scripts define these.
unsafe extern "C" {
    static __stext: u32;
    static __etext: u32;
    static __srodata: u32;
    static __erodata: u32;
    static mut __sheap: u32;
    static mut _stack_start: u32;
}

const PAINT: u32 = 0xdead_beef;

/// The bytes of all the program's code, with its start-up and these measurements.
pub fn code() -> u32 {
    ((&raw const __etext).addr() - (&raw const __stext).addr()) as u32
}

/// The bytes of its constants, which are nearly all the model.
pub fn data() -> u32 {
    ((&raw const __erodata).addr() - (&raw const __srodata).addr()) as u32
}

/// Functions for an emulator's profiler to find by name: around what is counted, and after a frame.
/// Their bodies differ, or they would be merged.
macro_rules! marks {
    ($($name:ident),*) => {$(
        #[unsafe(no_mangle)]
        #[inline(never)]
        pub extern "C" fn $name() {
            black_box(stringify!($name));
        }
    )*};
}
marks!(mark_on, mark_off, mark_frame);

impl Stopwatch {
    pub fn start(&mut self) {
        self.lap();
        mark_on();
    }

    /// The instructions since the start.
    pub fn stop(&mut self) -> u32 {
        mark_off();
        self.lap()
    }
}

/// Marks the free RAM under the stack, for [`stack`].
#[inline(never)]
pub fn paint_stack() {
    let stack_pointer: usize;
    // SAFETY: this only reads a register.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) stack_pointer);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) stack_pointer);
    }
    let mut word = &raw mut __sheap;
    while word.addr() < stack_pointer {
        // SAFETY: there is no heap and no interrupt, so nothing uses the RAM under the stack.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The deepest that the whole stack has been since [`paint_stack`], in bytes.
pub fn stack() -> u32 {
    let mut word = &raw mut __sheap;
    // SAFETY: the words are in RAM, since the search ends at the stack that is in use.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    ((&raw mut _stack_start).addr() - word.addr()) as u32
}

/// With `-icount shift=0`, QEMU's clock moves a nanosecond for each instruction.
#[cfg(target_arch = "arm")]
mod stopwatch {
    use cortex_m::peripheral::{Peripherals, SYST, syst::SystClkSource};

    const MEGAHERTZ: u32 = cfg_select! {
        machine = "microbit" => 16,
        machine = "mps2-an505" => 20,
        _ => 25,
    };
    const MAX_TICKS: u32 = 0xff_ffff;

    pub struct Stopwatch(u32);

    impl Stopwatch {
        pub fn new() -> Option<Self> {
            let mut timer = Peripherals::take()?.SYST;
            timer.set_clock_source(SystClkSource::Core);
            timer.set_reload(MAX_TICKS);
            timer.clear_current();
            timer.enable_counter();
            Some(Self(0))
        }

        /// The instructions since the last call, if they are under 500 million.
        pub(super) fn lap(&mut self) -> u32 {
            let before = core::mem::replace(&mut self.0, SYST::get_current());
            (before.wrapping_sub(self.0) & MAX_TICKS) * (2000 / MEGAHERTZ) / 2
        }
    }
}

#[cfg(target_arch = "riscv32")]
mod stopwatch {
    pub struct Stopwatch(u32);

    impl Stopwatch {
        pub fn new() -> Option<Self> {
            Some(Self(0))
        }

        /// The instructions since the last call.
        pub(super) fn lap(&mut self) -> u32 {
            let before = core::mem::replace(&mut self.0, riscv::register::minstret::read() as u32);
            self.0.wrapping_sub(before)
        }
    }
}
