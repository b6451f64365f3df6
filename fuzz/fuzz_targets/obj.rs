//! Any bytes, as an OBJ file, give a one-line error or a sound model.

#![no_main]

#[path = "../../std-host/tests/files/soundness.rs"]
mod soundness;

use rastrum::{MemoryFiles, Model};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = MemoryFiles::from_iter([("m.mtl", "newmtl m\nKd 1 0 0")]);
    match Model::from_bytes("m.obj", bytes, &files) {
        Ok(model) => soundness::assert_sound(&model),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
