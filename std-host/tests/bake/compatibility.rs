//! Files that earlier releases baked. They must go on compiling as they are: never bake them again.

use rastrum::lanes::Scalar;
use rastrum::shading::{Material, Vertex};
use rastrum::texture::TexelFormat;
use rastrum::{MemoryFiles, Model, Picture, PictureFormat};
use rastrum_core::baked;

use crate::{draw, psnr, reference};

mod format_1 {
    pub mod fixed {
        include!("format_1/fixed.rs");
    }
    pub mod float {
        include!("format_1/float.rs");
    }
}

mod format_2 {
    pub mod firmware {
        include!("format_2/firmware.rs");
    }
    pub mod fixed {
        include!("format_2/fixed.rs");
    }
    pub mod float {
        include!("format_2/float.rs");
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

#[test]
fn files_of_format_2_still_look_like_their_model() {
    let expected = reference(&roof());
    assert!(psnr(&draw::picture(&format_2::firmware::MODEL), &expected) >= 35.0);
    assert!(psnr(&draw::picture(&format_2::fixed::MODEL), &expected) >= 35.0);
    assert!(psnr(&draw::picture(&format_2::float::MODEL), &expected) >= 35.0);
}

#[test]
fn files_of_both_formats_draw_with_one_call() {
    fn check<S: Scalar, V: Copy + Into<Vertex<S>>, F: TexelFormat>(model: &baked::Model<S, V, F>) {
        // The two ways differ in highlights, and in light that is stronger than one.
        let mut parts = model.parts.to_vec();
        for part in &mut parts {
            part.material = Material::matte(part.material.diffuse * S::literal(0.8));
        }
        let model = &baked::Model::new(model.name, &parts, model.centre, model.extent);
        let psnr = psnr(&draw::by_one_call(model), &draw::picture(model));
        assert!(psnr >= 40.0, "{psnr:.1} dB");
    }
    check(&format_1::fixed::MODEL);
    check(&format_1::float::MODEL);
    check(&format_2::firmware::MODEL);
}
