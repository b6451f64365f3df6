//! The flags that place the camera.

use anyhow::{Result, ensure};
use clap::Args;
use rastrum::math::Vec3;
use rastrum::{Camera, Extent, Projection, Scene, Up};

use super::choices::{Choice, UpChoice};
use super::values;

#[derive(Args)]
#[command(next_help_heading = "Camera")]
pub struct CameraOptions {
    /// The model's axis that points up
    #[arg(
        long,
        value_name = "AXIS",
        default_value = "y",
        allow_hyphen_values = true,
        ignore_case = true
    )]
    up: UpChoice,
    /// Frame the whole model from these degrees; 0,0 looks from +Z, or from -Y with --up z
    #[arg(
        long,
        value_name = "AZIMUTH,ELEVATION",
        default_value = "30,20",
        allow_hyphen_values = true
    )]
    #[arg(conflicts_with_all = ["eye", "target"], value_parser = values::numbers::<2>)]
    view: [f64; 2],
    /// Where the camera stands, in the file's coordinates
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::numbers::<3>)]
    eye: Option<[f64; 3]>,
    /// What the camera looks at [default: the middle of the model]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::numbers::<3>)]
    target: Option<[f64; 3]>,
    /// Project in parallel, at the scale that perspective has at the target
    #[arg(long)]
    ortho: bool,
    /// The vertical field of view [default: 35]
    #[arg(long, value_name = "DEGREES", value_parser = values::field_of_view)]
    fov: Option<f32>,
    /// The distance of the near plane [default: before the model]
    #[arg(long, value_name = "DISTANCE", value_parser = values::distance)]
    near: Option<f32>,
    /// The distance of the far plane [default: behind the model]
    #[arg(long, value_name = "DISTANCE", value_parser = values::distance)]
    far: Option<f32>,
}

/// What the camera makes room for.
#[derive(Clone, Copy)]
pub enum Framing {
    /// The model as it stands.
    Still,
    /// The model at every angle about the vertical through the centre of its bounds.
    Turning,
}

impl CameraOptions {
    pub fn resolve(
        &self,
        scene: &Scene,
        origin: [f64; 3],
        framing: Framing,
        aspect: f32,
    ) -> Result<Camera> {
        let (centre, up) = (scene.bounds().centre().into(), self.up());
        let extent: &dyn Extent = match framing {
            Framing::Still => scene,
            Framing::Turning => &Swept { scene, centre, vertical: up.direction() },
        };
        let fov = self.fov.unwrap_or(Camera::DEFAULT_FOV);
        let [azimuth, elevation] = self.view.map(|degrees| degrees.to_radians() as f32);
        let mut camera = up.camera(extent, |upright| match self.ortho {
            true => Camera::framing_orthographic(upright, azimuth, elevation, aspect),
            false => Camera::framing(upright, azimuth, elevation, fov, aspect),
        });
        if self.eye.is_some() || self.target.is_some() {
            let place = |point| values::relative_to(origin, point);
            let points = [self.eye.map_or(camera.eye, place), self.target.map_or(centre, place)];
            let [eye, target] = points.map(|point| up.to_y_up() * point);
            ensure!(eye != target, "--eye and --target are the same point");
            camera = up.camera(extent, |upright| Camera::looking(upright, eye, target, fov));
            if self.ortho {
                camera.projection = Projection::Orthographic;
                camera = camera.holding(extent);
            }
        }
        (camera.near, camera.far) = match (self.near, self.far) {
            (Some(near), Some(far)) => (near, far),
            (Some(near), None) => (near, camera.far.max(near * 2.0)),
            (None, Some(far)) => return Ok(camera.with_far(far)),
            (None, None) => return Ok(camera),
        };
        ensure!(camera.near < camera.far, "--near must be less than --far");
        Ok(camera)
    }

    pub fn up(&self) -> Up {
        self.up.value()
    }
}

/// The space that a scene sweeps as it turns about the vertical through `centre`.
struct Swept<'a> {
    scene: &'a Scene,
    centre: Vec3,
    vertical: Vec3,
}

impl Extent for Swept<'_> {
    fn reach(&self, direction: Vec3) -> f32 {
        let height = |vector: Vec3| vector.dot(self.vertical);
        let radius = |vector: Vec3| (vector - self.vertical * height(vector)).length();
        let (rise, spread) = (height(direction), radius(direction));
        let offsets = self.scene.positions().map(|position| position - self.centre);
        let circles = offsets.map(|at| height(at) * rise + radius(at) * spread);
        self.centre.dot(direction) + circles.reduce(f32::max).unwrap_or(0.0)
    }
}
