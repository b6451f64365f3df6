//! No sequence of OpenGL's calls with valid pointers panics or hangs, even where an allocation fails.

#![no_main]

use rastrum::lanes::Simd;
use rastrum_gl_tests::{Limited, run_sequence};

#[global_allocator]
static ALLOCATOR: Limited = Limited;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run_sequence(bytes, Simd::detect());
});
