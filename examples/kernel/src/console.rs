//! Text for whoever runs the machine.

use core::arch::asm;
use core::fmt;

/// The debug port of QEMU and Bochs.
pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: a PC has no device at this port, and the write touches no memory.
            unsafe { asm!("out 0xe9, al", in("al") byte, options(nomem, nostack)) };
        }
        Ok(())
    }
}
