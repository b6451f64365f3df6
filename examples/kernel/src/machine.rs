//! What both programs do: take the framebuffer from the firmware, leave the firmware, draw, and halt.

use core::arch::asm;
use core::fmt::{Display, Write};
use core::panic::PanicInfo;

use uefi::{Status, boot, system};

use crate::console::Console;
use crate::screen::Screen;

/// `draw` gives a word on how it drew.
pub fn run<E: Display>(draw: impl FnOnce(&mut Screen) -> Result<&'static str, E>) -> Status {
    let mut screen = match Screen::from_firmware() {
        Ok(screen) => screen,
        Err(error) => {
            let report = |to: &mut dyn Write| {
                writeln!(to, "failed: no 32-bit framebuffer: {}", error.status())
            };
            _ = (report(&mut Console), system::with_stdout(|screen| report(screen)));
            return error.status();
        }
    };
    // SAFETY: no protocol is open and nothing is allocated. The framebuffer outlives the firmware.
    let _memory_map = unsafe { boot::exit_boot_services(None) };

    let [width, height] = screen.size;
    _ = match draw(&mut screen) {
        Ok(way) => writeln!(Console, "drawn {width} {height} {way}"),
        Err(error) => writeln!(Console, "failed: {error}"),
    };
    halt()
}

fn halt() -> ! {
    loop {
        // SAFETY: this stops the processor, and touches no memory.
        unsafe { asm!("cli", "hlt", options(nomem, nostack)) };
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    _ = writeln!(Console, "failed: {info}");
    halt()
}
