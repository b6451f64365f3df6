#![no_std]
#![no_main]

#[board::entry]
fn main() -> ! {
    // SAFETY: the entry point runs once.
    unsafe { board::run(scene::nearest) }
}
