//! Generates the sample model in `assets/`: a porcelain teapot with gilt fittings, on a plinth.
//!
//! Its maths comes from `libm`, so that every machine generates the same files.

mod glaze;
mod surface;
mod teapot;

use std::error::Error;
use std::path::{Path, PathBuf};

use rastrum::write_whole;

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets")
}

fn main() -> Result<(), Box<dyn Error>> {
    write_whole(assets().join("sample.obj"), |out| out.write_all(teapot::obj().as_bytes()))?;
    write_whole(assets().join("sample.mtl"), |out| out.write_all(teapot::MTL.as_bytes()))?;
    Ok(glaze::picture()?.save(assets().join("sample.png"))?)
}

#[test]
fn the_committed_sample_is_what_this_program_generates() -> Result<(), Box<dyn Error>> {
    use rastrum::{MemoryFiles, Model, PictureFormat};

    let mut png = Vec::new();
    glaze::picture()?.encode(PictureFormat::Png, &mut png)?;
    let files = MemoryFiles::from_iter([("sample.mtl", teapot::MTL.into()), ("sample.png", png)]);
    let generated = Model::from_bytes("sample.obj", teapot::obj().as_bytes(), &files)?;
    let committed = Model::load(assets().join("sample.obj"))?;
    assert_eq!(committed.warnings, []);
    assert!(committed == generated, "run `cargo run --example make_sample`");
    Ok(())
}
