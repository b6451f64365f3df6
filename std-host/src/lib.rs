//! A software 3D rasterizer, with model and image files and threads.
//!
//! All of [`rastrum_core`] is re-exported here. [`Renderer`] runs your own draws on all cores, and
//! [`SceneRenderer`] makes pictures of models:
//!
//! ```no_run
//! use rastrum::{Camera, Model, Picture, Renderer, Scene, SceneRenderer, Settings};
//!
//! let scene = Scene::new(&Model::load("assets/sample.obj")?)?;
//! let camera = Camera::framing(&scene, 0.5, 0.3, Camera::DEFAULT_FOV, 4.0 / 3.0);
//! let mut picture = Picture::new(800, 600)?;
//! SceneRenderer::new(&scene, Renderer::default())?.render(&Settings::new(camera), &mut picture)?;
//! picture.save("sample.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bake;
mod files;
mod material;
mod model;
mod mtl;
mod obj;
mod picture;
mod renderer;
mod scene;

pub use files::{Cause, Draft, FileError, MemoryFiles, SideFiles, Warning, limits, write_whole};
pub use material::{Channel, Map, Material, NormalSpace};
pub use model::{Bounds, Model, Part, Vertex};
pub use picture::{Picture, PictureFormat};
pub use rastrum_core::*;
pub use renderer::Renderer;
pub use scene::{
    Beam, Camera, Clustered, Extent, Lamp, OutputKind, Projection, Scene, SceneRenderer, Settings,
    Shading,
};
