//! A software 3D rasterizer, with model and image files and threads.
//!
//! All of [`rastrum_core`] is re-exported here; start with its first triangle for draws of your own,
//! and let a [`Renderer`] run them on all cores. A [`Scene`] makes pictures of models:
//!
//! ```no_run
//! use rastrum::{Camera, Model, Scene, Settings};
//!
//! let scene = Scene::new(&Model::load("teapot.obj")?)?;
//! let settings = Settings::new(Camera::overview(&scene, 4.0 / 3.0));
//! scene.render(&settings, 800, 600)?.save("teapot.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! There are two default features. `cli` builds the `rastrum` command, and a library's user turns it
//! off. `picture-formats` reads BMP, DDS, GIF, PNM, QOI, TIFF and WebP, beside TGA, PNG and JPEG. A
//! program that needs neither scenes nor files builds sooner with [`rastrum_threads`] alone.
//!
//! Shaders are far slower without optimisation. The README gives the profile lines that make a
//! debug build usable, and says when to use the feature `single-simd`, which compiles only one
//! instruction set.

pub mod bake;
mod files;
mod loader;
mod material;
mod model;
mod mtl;
mod obj;
mod picture;
mod scene;
mod texels;
mod up;
mod vector;

pub use files::{Cause, Draft, FileError, MemoryFiles, SideFiles, Warning, limits, write_whole};
pub use loader::{Loader, Survey};
pub use material::{Channel, Map, Material, NormalSpace};
pub use model::{Bounds, Model, Part, Vertex};
pub use picture::{Picture, PictureFormat};
pub use rastrum_core::*;
#[doc(inline)]
pub use rastrum_threads::Renderer;
pub use scene::{
    Beam, Blank, Camera, Clustered, Extent, Lamp, OutputKind, Projection, Scene, SceneBuilder,
    SceneError, SceneRenderer, Settings, Shading,
};
pub use up::Up;
