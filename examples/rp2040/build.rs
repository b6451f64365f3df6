//! Bakes the model into the program, and tells the linker the chip's memory.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rastrum::Model;
use rastrum::bake::{Baked, Options};

const FOLDER: &str = "../../assets";
const MODEL: &str = "sample.obj";

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::copy("memory.x", out.join("memory.x"))?;
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg-bins=--nmagic");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");

    // The whole folder, for the sake of the model's materials and pictures.
    println!("cargo::rerun-if-changed={FOLDER}");
    let model = Model::load(Path::new(FOLDER).join(MODEL))?;
    for warning in &model.warnings {
        println!("cargo::warning={warning}");
    }

    Ok(Baked::new(MODEL, &model, &Options::firmware())?.save(out.join("model.rs"))?)
}
