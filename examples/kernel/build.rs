//! Bakes the model into the program.

use std::env;
use std::error::Error;
use std::path::Path;

use rastrum::Model;
use rastrum::bake::{Baked, Options, Texels};

const FOLDER: &str = "../../assets";
const MODEL: &str = "sample.obj";

fn main() -> Result<(), Box<dyn Error>> {
    // The whole folder, for the sake of the model's materials and pictures.
    println!("cargo::rerun-if-changed={FOLDER}");
    let model = Model::load(Path::new(FOLDER).join(MODEL))?;
    for warning in &model.warnings {
        println!("cargo::warning={warning}");
    }

    let mut options = Options::firmware();
    (options.texels, options.mipmaps) = (Texels::Rgba8, true);
    let output = Path::new(&env::var("OUT_DIR")?).join("model.rs");
    Ok(Baked::new(MODEL, &model, &options)?.save(output)?)
}
