//! Any bytes, as a TGA file, give an error or a picture that survives being written and read.

#![no_main]

use rastrum::{Picture, PictureFormat};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A colour map type above 1 could only be another format, whose decoder is not ours.
    let [_, 0 | 1, ..] = bytes else { return };
    let Ok(picture) = Picture::from_bytes("t.tga", bytes) else { return };
    for format in [PictureFormat::Tga, PictureFormat::TgaRle] {
        let mut file = Vec::new();
        picture.encode(format, &mut file).unwrap();
        assert_eq!(Picture::from_bytes("t.tga", &file).as_ref(), Ok(&picture));
    }
});
