//! Writes OpenGL's names and entry points, from the Khronos registry.

mod entry_points;
mod families;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use gl_generator::{Api, Enum, Fallbacks, Profile, Registry};

const EXTENSIONS: &str = include_str!("../extensions.txt");
/// The registry does not list these, which are older names of others.
const UNREGISTERED: [&str; 1] = ["GL_EXT_texture_edge_clamp"];
/// Its names are taken, but it is not offered, as textures do not keep their stencil.
const PARTLY_THERE: &str = "GL_EXT_packed_depth_stencil";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=generator");
    let extensions: Vec<_> = EXTENSIONS
        .lines()
        .filter(|name| !UNREGISTERED.contains(name))
        .chain([PARTLY_THERE])
        .collect();
    let registry =
        Registry::new(Api::Gl, (1, 5), Profile::Compatibility, Fallbacks::None, extensions);

    let mut names = String::new();
    for Enum { ident, value, ty, .. } in &registry.enums {
        writeln!(names, "pub const {ident}: types::{ty} = {value};")?;
    }
    // The parser drops the names that start with a digit, such as `GL_2D`.
    for line in str::from_utf8(khronos_api::GL_XML)?.lines() {
        if let ["<enum value=", value, " name=", name, ..] =
            line.trim().split('"').collect::<Vec<_>>()[..]
            && matches!(name.as_bytes(), [b'G', b'L', b'_', b'2'..=b'4', b'D' | b'_', ..])
        {
            writeln!(names, "pub const {}: types::GLenum = {value};", &name["GL".len()..])?;
        }
    }
    let list = EXTENSIONS.lines().collect::<Vec<_>>().join(" ");
    writeln!(names, "pub(crate) const EXTENSION_LIST: &core::ffi::CStr = c{list:?};")?;

    let folder = env::var("OUT_DIR")?;
    fs::write(Path::new(&folder).join("names.rs"), names)?;
    Ok(fs::write(Path::new(&folder).join("entry_points.rs"), entry_points::write(&registry)?)?)
}
