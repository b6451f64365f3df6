//! Which way is up in a model. OBJ files do not say: most have +Y, and those from CAD have +Z.

use rastrum_core::math::{Mat3, Vec3};

use crate::vector::{dot, widen};
use crate::{Camera, Extent, Model};

/// The axis that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias("Z-up", "up axis"))]
pub enum Up {
    /// +X, with +Z in front.
    X,
    /// +Y, with +Z in front.
    #[default]
    Y,
    /// +Z, with -Y in front.
    Z,
    /// -X, with +Z in front.
    MinusX,
    /// -Y, with -Z in front.
    MinusY,
    /// -Z, with +Y in front.
    MinusZ,
}

impl Up {
    /// The unit vector that points up.
    pub fn direction(self) -> Vec3 {
        self.axes().columns[1]
    }

    /// The rotation that takes this axis to +Y, and the front to +Z.
    pub fn to_y_up(self) -> Mat3 {
        self.axes().transpose()
    }

    /// Places a camera in a scene that has this axis up. `place` is given the scene with +Y up, as
    /// the constructors of [`Camera`] want it.
    ///
    /// ```
    /// use rastrum::{Bounds, Camera, Up};
    ///
    /// let tower = Bounds { min: [0.0; 3], max: [1.0, 1.0, 9.0] };
    /// let camera = Up::Z.camera(&tower, |upright| Camera::overview(upright, 1.0));
    /// assert!(camera.axes()[1].z > 0.9);
    /// ```
    pub fn camera(self, scene: &dyn Extent, place: impl FnOnce(&dyn Extent) -> Camera) -> Camera {
        let to_scene = self.axes();
        let mut camera = place(&Turned { scene, to_scene });
        for vector in [&mut camera.eye, &mut camera.target, &mut camera.up] {
            *vector = to_scene * *vector;
        }
        camera
    }

    /// The directions to the right, up and to the front.
    fn axes(self) -> Mat3 {
        let [x, y, z] = Mat3::IDENTITY.columns;
        let [up, front] = match self {
            Self::X => [x, z],
            Self::Y => [y, z],
            Self::Z => [z, -y],
            Self::MinusX => [-x, z],
            Self::MinusY => [-y, -z],
            Self::MinusZ => [-z, y],
        };
        Mat3 { columns: [up.cross(front), up, front] }
    }
}

struct Turned<'a> {
    scene: &'a dyn Extent,
    to_scene: Mat3,
}

impl Extent for Turned<'_> {
    fn reach(&self, direction: Vec3) -> f32 {
        self.scene.reach(self.to_scene * direction)
    }
}

impl Model {
    /// Turns a model that has the axis `up` up, so that it has +Y up.
    pub fn make_y_up(&mut self, up: Up) {
        if up == Up::Y {
            return;
        }
        let turn = |vector: &mut [f32; 3]| *vector = (up.to_y_up() * Vec3::from(*vector)).into();
        for vertex in &mut self.vertices {
            turn(&mut vertex.position);
            turn(&mut vertex.normal);
        }
        self.tangents.iter_mut().for_each(|[tangent @ .., _]| turn(tangent));
        // Adding zero turns -0 into 0, since the origin is printed.
        self.origin = up.axes().columns.map(|axis| dot(widen(axis), self.origin) + 0.0);
    }
}
