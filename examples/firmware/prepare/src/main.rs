//! Writes what the other programs need into the folder that `SHOT` names: the baked model, the same at
//! full precision, and the camera and the light.

mod grid;
mod room;
mod shot;
mod torus;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use clap::Parser;
use rastrum::Model;
use rastrum::bake::{Baked, Options, Texels};
use shot::Shot;

fn main() -> Result<()> {
    let shot = Shot::parse();
    shot.check()?;
    let folder = PathBuf::from(env::var_os("SHOT").context("SHOT must name a folder")?);
    fs::create_dir_all(&folder)?;
    let model = load(&shot.model)?;
    for warning in &model.warnings {
        eprintln!("warning: {warning}");
    }

    let mut options = Options::firmware();
    options.mipmaps = shot.mipmaps;
    let baked = Baked::new("", &model, &options).with_context(|| format!("{:?}", shot.model))?;
    if !baked.left_out().is_empty() {
        eprintln!("warning: not baked: {}", baked.left_out().join(", "));
    }
    baked.save(folder.join("model.rs"))?;
    (options.fixed, options.compact, options.texels) = (false, false, Texels::Rgba8);
    Baked::new("", &model, &options)?.save(folder.join("exact.rs"))?;
    Ok(fs::write(folder.join("shot.rs"), shot.source())?)
}

fn load(path: &Path) -> Result<Model> {
    match path.to_str() {
        Some("room") => room::model(),
        Some("torus") => torus::model(true),
        Some("plain-torus") => torus::model(false),
        _ => Ok(Model::load(path)?),
    }
}
