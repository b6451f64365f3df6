//! A model made ready to draw, and pictures of it.

mod blank;
mod build;
mod camera;
mod cluster;
mod environment;
mod extent;
mod lamp;
mod material;
mod opacity;
mod render;
mod settings;
mod surface;
mod textures;
mod view;

use std::borrow::Cow;

pub use blank::Blank;
pub use build::{SceneBuilder, SceneError};
pub use camera::{Camera, Projection};
pub use cluster::Clustered;
use environment::EnvironmentMap;
pub use extent::Extent;
pub use lamp::{Beam, Lamp};
pub(crate) use material::lit_material;
use rastrum_core::Error;
use rastrum_core::math::Vec3;
pub use render::SceneRenderer;
pub use settings::{OutputKind, Settings, Shading};
use surface::Surface;
use textures::Textures;

use crate::{Bounds, Model, Picture};

/// A model with its triangles in clusters and its pictures mipmapped: all the work that does not
/// depend on the camera or the light.
///
/// ```
/// use rastrum::{Camera, MemoryFiles, Model, Scene, Settings, Shading};
///
/// let obj = b"v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3";
/// let scene = Scene::new(&Model::from_bytes("red.obj", obj, &MemoryFiles::default())?)?;
/// let mut settings = Settings::new(Camera::overview(&scene, 1.0));
/// settings.shading = Shading::Unlit;
/// let picture = scene.render(&settings, 9, 9)?;
/// assert_eq!(picture.pixels()[5 * 9 + 4], [255, 0, 0, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scene {
    surfaces: Vec<Surface>,
    textures: Textures,
    environment: Option<EnvironmentMap>,
    bounds: Bounds,
}

impl Scene {
    /// Prepares a model's triangles, lines and points. A material or a picture that it lacks is
    /// taken as the default, and tangents that a normal map needs are generated.
    ///
    /// It copies the pictures. A [`SceneBuilder`] takes them over, and so needs half the memory.
    pub fn new(model: &Model) -> Result<Self, Error> {
        let pictures = model.pictures.iter().map(Cow::Borrowed).collect();
        Ok(build::build(Cow::Borrowed(model), pictures, false)?)
    }

    /// Surrounds the scene with a picture. It shows in place of an opaque background, and in the
    /// materials that mirror and have no reflection map of their own.
    ///
    /// A row or a column of six squares is a cube: +X, -X, +Y, -Y, +Z and -Z, turned as in OpenGL.
    /// Any other picture is a panorama of longitude and latitude, with -Z in its middle.
    #[doc(alias("skybox", "cube map", "environment map"))]
    pub fn with_environment(self, picture: &Picture) -> Result<Self, Error> {
        Ok(Self { environment: Some(EnvironmentMap::of(Cow::Borrowed(picture), false)?), ..self })
    }

    /// The number of triangles.
    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.triangles().len()).sum()
    }

    /// Where the vertices are drawn, which is after any displacement. Some come more than once.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.surfaces.iter().flat_map(|surface| &surface.vertices).map(|vertex| vertex.position)
    }

    /// The box around the [`positions`](Self::positions); the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }
}
