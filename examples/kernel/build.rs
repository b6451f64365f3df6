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

    let mut options = Options::default();
    options.fixed = true;
    options.normalise = true;
    options.texels = Texels::Rgba8;
    options.max_texture_size = 256.try_into()?;
    let output = Path::new(&env::var("OUT_DIR")?).join("model.rs");
    Ok(Baked::new(MODEL, &model, &options)?.save(output)?)
}
