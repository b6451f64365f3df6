//! Files that earlier releases baked. They must go on compiling as they are: never bake them again.

use rastrum::{MemoryFiles, Model, Picture, PictureFormat};

use crate::{draw, psnr, reference};

mod format_1 {
    pub mod fixed {
        include!("format_1/fixed.rs");
    }
    pub mod float {
        include!("format_1/float.rs");
    }
}

/// What they were baked from.
fn roof() -> Model {
    let obj = "mtllib roof.mtl
        v -1 0 1\nv 1 0 1\nv 1 1 0\nv -1 1 0\nv 1 0 -1
        vt 0 0\nvt 1.5 0\nvt 1.5 1\nvt 0 1
        usemtl tiles\nf 1/1 2/2 3/3 4/4
        usemtl gable\nf 2 5 3";
    let mtl = "newmtl tiles\nKd 1 1 1\nmap_Kd -clamp on tiles.tga
        newmtl gable\nKd 0.2 0.5 0.9\nKs 0.5 0.5 0.5\nNs 3\nKe 0.1 0 0";
    let tiles = Picture::from_fn(4, 2, |x, y| [255, 60 * x as u8, 200 * y as u8, 255]).unwrap();
    let mut tga = Vec::new();
    tiles.encode(PictureFormat::Tga, &mut tga).unwrap();
    let files = MemoryFiles::from_iter([("roof.mtl", mtl.into()), ("tiles.tga", tga)]);
    Model::from_bytes("roof.obj", obj.as_bytes(), &files).unwrap()
}

#[test]
fn files_of_format_1_still_look_like_their_model() {
    let expected = reference(&roof());
    assert!(psnr(&draw::picture(&format_1::fixed::MODEL), &expected) >= 35.0);
    assert!(psnr(&draw::picture(&format_1::float::MODEL), &expected) >= 35.0);
}
