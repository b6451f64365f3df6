//! The library's panic handler with a function that reaches it, which the real library lacks.

#![no_std]

#[path = "../../src/panic.rs"]
mod panic;

#[unsafe(no_mangle)]
extern "C" fn fail() {
    panic!();
}
