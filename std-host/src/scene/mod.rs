//! A model made ready to draw, and pictures of it.

mod camera;
mod cluster;
mod environment;
mod extent;
mod lamp;
mod material;
mod mipmaps;
mod render;
mod settings;
mod surface;
mod textures;

use std::borrow::Cow;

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
use textures::{Loader, Textures};

use crate::{Bounds, Material, Model, NormalSpace, Picture};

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
    pub fn new(model: &Model) -> Result<Self, Error> {
        let (geometry, default) = (with_tangents(model)?, Material::default());
        let (mut surfaces, mut loader) = (Vec::new(), Loader::new(&model.pictures));
        for part in &geometry.parts {
            let material = model.materials.get(part.material).unwrap_or(&default);
            for shape in surface::shapes(&geometry, part)? {
                surfaces.push(Surface::new(shape, &geometry, material, &mut loader)?);
            }
        }
        let bounds = Bounds { min: [0.0; 3], max: [0.0; 3] };
        let mut scene = Self { surfaces, textures: loader.textures, environment: None, bounds };
        let boxes = scene.positions().map(|at| Bounds { min: at.into(), max: at.into() });
        scene.bounds = boxes.reduce(Bounds::union).unwrap_or(bounds);
        Ok(scene)
    }

    /// Surrounds the scene with a picture. It shows in place of an opaque background, and in the
    /// materials that mirror and have no reflection map of their own.
    ///
    /// A row or a column of six squares is a cube: +X, -X, +Y, -Y, +Z and -Z, turned as in OpenGL.
    /// Any other picture is a panorama of longitude and latitude, with -Z in its middle.
    #[doc(alias("skybox", "cube map", "environment map"))]
    pub fn with_environment(self, picture: &Picture) -> Result<Self, Error> {
        Ok(Self { environment: Some(EnvironmentMap::of(picture)?), ..self })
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

/// The model's geometry, with tangents if a material needs them.
fn with_tangents(model: &Model) -> Result<Cow<'_, Model>, Error> {
    let needs =
        |own: &Material| own.normal_map.is_some() && own.normal_space == NormalSpace::Tangent;
    if !model.tangents.is_empty() || !model.materials.iter().any(needs) {
        return Ok(Cow::Borrowed(model));
    }
    let mut geometry = Model {
        vertices: model.vertices.clone(),
        colours: model.colours.clone(),
        parts: model.parts.clone(),
        ..Model::default()
    };
    geometry.generate_tangents()?;
    Ok(Cow::Owned(geometry))
}
