//! Renders a picture of each shading technique, from generated shapes and textures.
//!
//! ```sh
//! cargo run --release --example gallery [FOLDER]
//! ```
//!
//! The pictures go to `docs/gallery` by default, where `docs/shading.md` shows them.

mod assets;
mod studio;
mod techniques;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use techniques::TECHNIQUES;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs")
}

fn main() -> Result {
    let folder = env::args_os().nth(1).map_or_else(|| docs().join("gallery"), PathBuf::from);
    fs::create_dir_all(&folder)?;
    for technique in TECHNIQUES {
        let path = folder.join(technique.file_name());
        technique.render()?.save(&path)?;
        println!("{}", path.display());
    }
    Ok(())
}
