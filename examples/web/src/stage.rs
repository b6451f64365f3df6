//! Pictures of a model, from a camera that orbits it.

use std::error::Error;

use rastrum::lanes::Scalar;
use rastrum::math::{Mat4, Vec3};
use rastrum::shading::LightModel;
use rastrum::{Camera, Model, Picture, Renderer, Scene, SceneBuilder, SceneRenderer, Settings};

/// In the order of the page's list.
const MODELS: [LightModel; 4] =
    [LightModel::BlinnPhong, LightModel::Phong, LightModel::Lambert, LightModel::Toon { bands: 3 }];

/// The page's controls. Angles are in degrees.
pub struct View {
    pub azimuth: f32,
    pub elevation: f32,
    pub zoom: f32,
    /// How far the light is turned about the vertical, from beside the camera.
    pub light: f32,
    pub ambient: f32,
    pub shininess: f32,
    pub model: usize,
}

self_cell::self_cell! {
    struct Drawn {
        owner: Scene,
        #[covariant]
        dependent: SceneRenderer,
    }
}

pub struct Stage {
    drawn: Drawn,
    /// Where the scene's origin is in the file's coordinates.
    origin: [f64; 3],
    /// A sphere around the scene. The camera frames that, so the model keeps its size as it turns.
    centre: Vec3,
    radius: f32,
    picture: Option<Picture>,
}

impl Stage {
    pub fn new(model: Model) -> Result<Self, Box<dyn Error>> {
        let (origin, scene) = (model.origin, SceneBuilder::new().build(model)?);
        let centre = Vec3::from(scene.bounds().centre());
        let radius = scene.positions().map(|at| (at - centre).length()).fold(0.0, f32::max);
        let radius = if radius > 0.0 { radius } else { 1.0 };
        let drawn = Drawn::try_new(scene, |own| SceneRenderer::new(own, Renderer::default()))?;
        Ok(Self { drawn, origin, centre, radius, picture: None })
    }

    pub fn triangle_count(&self) -> usize {
        self.drawn.borrow_owner().triangle_count()
    }

    /// Gives the picture, and the flags with which the command has the same camera.
    pub fn render(&mut self, width: u32, height: u32, view: &View) -> Option<(&Picture, String)> {
        let camera = self.camera(view, width as f32 / height as f32);
        let mut settings = Settings::new(camera);
        let turn = Mat4::rotation(Vec3::new(0.0, 1.0, 0.0), view.light.to_radians());
        settings.light.direction = turn.linear() * settings.light.direction;
        settings.light.ambient = Vec3::all(view.ambient);
        settings.shininess_scale = view.shininess;
        settings.lighting = *MODELS.get(view.model)?;

        let [eye, target] = [camera.eye, camera.target].map(|point| self.in_file(point));
        let picture = self.picture.insert(Picture::new(width, height).ok()?);
        self.drawn.with_dependent_mut(|_, renderer| renderer.render(&settings, picture)).ok()?;
        Some((picture, format!("--size {width}x{height} --eye {eye} --target {target}")))
    }

    fn camera(&self, view: &View, aspect: f32) -> Camera {
        let angles =
            [view.azimuth.to_radians(), view.elevation.to_radians(), Camera::DEFAULT_FOV / 2.0];
        let [(sin_a, cos_a), (sin_e, cos_e), (sin_f, cos_f)] = angles.map(Scalar::sin_cos);
        let back = Vec3::new(sin_a * cos_e, sin_e, cos_a * cos_e);
        // The sphere touches the nearer two sides of the view.
        let slope = sin_f / cos_f * aspect.min(1.0);
        let distance = self.radius * slope.hypot(1.0) / slope / view.zoom;
        let eye = self.centre + back * distance;
        Camera::looking(self.drawn.borrow_owner(), eye, self.centre, Camera::DEFAULT_FOV)
    }

    fn in_file(&self, point: Vec3) -> String {
        let coordinates = point.to_array().into_iter().zip(self.origin);
        let texts: Vec<_> =
            coordinates.map(|(own, shift)| (f64::from(own) + shift).to_string()).collect();
        texts.join(",")
    }
}
