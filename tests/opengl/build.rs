//! Generates the OpenGL bindings.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use gl_generator::{Api, Fallbacks, Profile, Registry, StructGenerator};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let path = Path::new(&std::env::var("OUT_DIR")?).join("gl.rs");
    let mut file = BufWriter::new(File::create(path)?);
    let extensions = [
        "GL_ARB_ES2_compatibility",
        "GL_ARB_clip_control",
        "GL_ARB_stencil_texturing",
        "GL_ARB_texture_storage",
        "GL_NV_fog_distance",
    ];
    Registry::new(Api::Gl, (3, 3), Profile::Compatibility, Fallbacks::None, extensions)
        .write_bindings(StructGenerator, &mut file)?;
    Ok(file.flush()?)
}
