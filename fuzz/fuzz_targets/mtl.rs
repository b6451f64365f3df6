//! Any bytes, as a material library, leave its model sound.

#![no_main]

#[path = "../../std-host/tests/files/soundness.rs"]
mod soundness;

use rastrum::{MemoryFiles, Model};

const OBJ: &[u8] = b"mtllib m.mtl\nv 0 0 0\nusemtl m\np 1\nusemtl painted\np 1";

/// One grey pixel.
const TGA: &[u8] = &[0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 128];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = MemoryFiles::from_iter([("m.mtl", bytes), ("t.tga", TGA), ("maps/t.tga", TGA)]);
    let model = Model::from_bytes("m.obj", OBJ, &files).expect("a library cannot fail its model");
    soundness::assert_sound(&model);
});
