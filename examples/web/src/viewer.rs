//! A model from files in memory, and pictures of it.

use std::error::Error;

use rastrum::math::{Mat4, Vec3};
use rastrum::shading::LightModel;
use rastrum::{Camera, MemoryFiles, Model, Picture, Renderer, Scene, SceneRenderer, Settings};

/// In the order of the page's list.
const MODELS: [LightModel; 4] =
    [LightModel::BlinnPhong, LightModel::Phong, LightModel::Lambert, LightModel::Toon { bands: 3 }];

self_cell::self_cell! {
    struct Stage {
        owner: Scene,
        #[covariant]
        dependent: SceneRenderer,
    }
}

/// The page's controls. Angles are in degrees.
pub struct View {
    pub azimuth: f64,
    pub elevation: f64,
    pub zoom: f32,
    /// How far the light is turned about the vertical, from beside the camera.
    pub light: f32,
    pub ambient: f32,
    pub shininess: f32,
    pub model: usize,
}

#[derive(Default)]
pub struct Viewer {
    /// The names and the contents of what the next load reads.
    pub files: Vec<(String, Vec<u8>)>,
    pub message: String,
    stage: Option<Stage>,
    picture: Option<Picture>,
}

impl Viewer {
    /// After an error, the model from before stays.
    pub fn load(&mut self) {
        self.message = self.replace_stage().unwrap_or_else(|error| format!("error: {error}"));
    }

    fn replace_stage(&mut self) -> Result<String, Box<dyn Error>> {
        let mut files = std::mem::take(&mut self.files);
        let place = files.iter().position(|(name, _)| name.to_lowercase().ends_with(".obj"));
        let (name, bytes) = files.remove(place.ok_or("none of those is an .obj file")?);
        let model = Model::from_bytes(&name, &bytes, &MemoryFiles::from_iter(files))?;
        let scene = Scene::new(&model)?;
        let mut lines = vec![format!("{name}: {} triangles", scene.triangle_count())];
        lines.extend(model.warnings.iter().map(|warning| format!("warning: {warning}")));
        self.stage =
            Some(Stage::try_new(scene, |own| SceneRenderer::new(own, Renderer::default()))?);
        Ok(lines.join("\n"))
    }

    pub fn render(&mut self, width: u32, height: u32, view: &View) -> Option<&[[u8; 4]]> {
        let picture = self.picture.insert(Picture::new(width, height).ok()?);
        self.stage.as_mut()?.with_dependent_mut(|scene, renderer| {
            renderer.render(&view.settings(scene, width as f32 / height as f32)?, picture).ok()
        })?;
        Some(picture.pixels())
    }
}

impl View {
    fn settings(&self, scene: &Scene, aspect: f32) -> Option<Settings> {
        let [azimuth, elevation] =
            [self.azimuth, self.elevation].map(|own| own.to_radians() as f32);
        let mut camera = Camera::framing(scene, azimuth, elevation, Camera::DEFAULT_FOV, aspect);
        camera.fov /= self.zoom;
        let mut settings = Settings::new(camera);
        let turn = Mat4::rotation(Vec3::new(0.0, 1.0, 0.0), self.light.to_radians());
        settings.light.direction = turn.linear() * settings.light.direction;
        settings.light.ambient = Vec3::all(self.ambient);
        settings.shininess_scale = self.shininess;
        settings.lighting = *MODELS.get(self.model)?;
        Some(settings)
    }
}
