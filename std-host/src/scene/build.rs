//! Making a scene of a model.

use std::borrow::Cow;
use std::mem::take;

use rastrum_core::Error;

use super::Scene;
use super::environment::EnvironmentMap;
use super::opacity::OpacityMaps;
use super::surface::{Surface, shapes};
use super::textures::TexturePlan;
use crate::{Bounds, Material, Model, NormalSpace, Picture};

/// Makes a [`Scene`] that takes over a model's pictures, so that each is in memory only once.
///
/// ```no_run
/// use rastrum::{Model, SceneBuilder};
///
/// let scene = SceneBuilder::new().with_srgb(true).build(Model::load("castle.obj")?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct SceneBuilder {
    srgb: bool,
    environment: Option<(String, Picture)>,
}

impl SceneBuilder {
    /// For a scene with no environment, whose colours are not taken as sRGB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what [`Settings::srgb`](super::Settings::srgb) will be. A picture with the other setting
    /// is still right, but takes a second copy of the textures.
    pub fn with_srgb(self, srgb: bool) -> Self {
        Self { srgb, ..self }
    }

    /// Does what [`Scene::with_environment`] does. `name` appears in messages.
    pub fn with_environment(self, name: impl Into<String>, picture: Picture) -> Self {
        Self { environment: Some((name.into(), picture)), ..self }
    }

    /// Does what [`Scene::new`] does.
    pub fn build(self, mut model: Model) -> Result<Scene, SceneError> {
        let pictures = take(&mut model.pictures).into_iter().map(Cow::Owned).collect();
        let mut scene = build(Cow::Owned(model), pictures, self.srgb)?;
        if let Some((name, picture)) = self.environment {
            let map = EnvironmentMap::of(Cow::Owned(picture), self.srgb);
            scene.environment = Some(map.map_err(|error| SceneError::in_picture(&name, error))?);
        }
        Ok(scene)
    }
}

/// Why a [`SceneBuilder`] has failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The model is not sound, as when an index is out of range.
    #[error(transparent)]
    Invalid(#[from] Error),
    /// There is no memory for the texture of the picture with this name.
    #[error("{0:?}: out of memory")]
    OutOfMemory(String),
}

impl SceneError {
    pub(super) fn in_picture(name: &str, error: Error) -> Self {
        if error == Error::OutOfMemory { Self::OutOfMemory(name.to_owned()) } else { error.into() }
    }
}

impl From<SceneError> for Error {
    fn from(error: SceneError) -> Self {
        match error {
            SceneError::Invalid(error) => error,
            SceneError::OutOfMemory(_) => Self::OutOfMemory,
        }
    }
}

/// `pictures` stand for the model's own.
pub(super) fn build(
    model: Cow<'_, Model>,
    pictures: Vec<Cow<'_, Picture>>,
    srgb: bool,
) -> Result<Scene, SceneError> {
    let (model, default) = (with_tangents(model)?, Material::default());
    let (mut plan, mut opacity_maps) = (TexturePlan::new(pictures, srgb), OpacityMaps::default());
    let mut surfaces = Vec::new();
    for part in &model.parts {
        let material = model.materials.get(part.material).unwrap_or(&default);
        for shape in shapes(&model, part)? {
            surfaces.push(Surface::new(shape, &model, material, &mut plan, &mut opacity_maps)?);
        }
    }
    drop(model);
    let textures = plan.finish()?;
    surfaces.iter_mut().for_each(|surface| surface.displace(&textures));

    let bounds = Bounds { min: [0.0; 3], max: [0.0; 3] };
    let mut scene = Scene { surfaces, textures, environment: None, bounds };
    let boxes = scene.positions().map(|at| Bounds { min: at.into(), max: at.into() });
    scene.bounds = boxes.reduce(Bounds::union).unwrap_or(bounds);
    Ok(scene)
}

/// The model, with tangents if a material needs them, and then perhaps without its pictures.
fn with_tangents(model: Cow<'_, Model>) -> Result<Cow<'_, Model>, Error> {
    let needs =
        |own: &Material| own.normal_map.is_some() && own.normal_space == NormalSpace::Tangent;
    if !model.tangents.is_empty() || !model.materials.iter().any(needs) {
        return Ok(model);
    }
    let mut model = match model {
        Cow::Owned(model) => model,
        Cow::Borrowed(model) => Model {
            vertices: model.vertices.clone(),
            colours: model.colours.clone(),
            parts: model.parts.clone(),
            materials: model.materials.clone(),
            ..Model::default()
        },
    };
    model.generate_tangents()?;
    Ok(Cow::Owned(model))
}
