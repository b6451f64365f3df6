//! What each shadow map shows.
//!
//! A distant light's map covers only what the camera sees of the scene's box. Where that reaches
//! from close by into the distance, it is cut into slices that each get a map: cascades. Near and far
//! shadows then have about as many texels to a pixel.

use std::f32::consts::FRAC_PI_3;

use bumpalo::Bump;
use bumpalo::collections::Vec;
use rastrum_core::math::{Mat4, Vec3, Vec4};

use super::clearance::clearance;
use super::polytope::Polytope;
use crate::scene::view::View;
use crate::{Beam, Bounds, Camera, Extent, Projection, Scene, Settings, Shading};

/// The texels along a side of a cascade or a spot light's map, and of one of a point light's six.
const SIDE: u32 = 2048;
const CUBE_SIDE: u32 = 1024;
/// A little over a right angle, so that the filter finds texels beyond a cube's edges.
const CUBE_FOV: f32 = 91f32.to_radians();

/// How many times farther a slice ends than it starts, unless that takes too many cascades.
const SLICE_RATIO: f32 = 5.0;
const MAX_CASCADES: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct MapView {
    pub to_clip: Mat4,
    pub side: u32,
    /// How wide it is in the scene; in perspective, at about the distance of what the camera sees.
    pub width: f32,
}

pub(super) struct Fitter<'f> {
    scene: &'f Scene,
    camera: Camera,
    /// What the camera sees, from near to far.
    slices: Vec<'f, Polytope<'f>>,
    memory: &'f Bump,
}

impl<'f> Fitter<'f> {
    pub fn new(scene: &'f Scene, settings: &Settings, view: &View, memory: &'f Bump) -> Self {
        let mut this = Self { scene, camera: settings.camera, slices: Vec::new_in(memory), memory };
        if settings.shading == Shading::Gouraud {
            // Shadows are then looked up at vertices, which may lie far outside the view.
            this.slices.extend(Polytope::new(&scene.bounds, [], memory));
        } else {
            this.slice(view.planes());
        }
        this
    }

    fn slice(&mut self, frustum: [Vec4; 6]) {
        let Self { scene, camera, slices, memory } = self;
        let Some(seen) = Polytope::new(&scene.bounds, frustum, memory) else { return };
        let ahead = camera.eye_plane();
        let (nearest, end) =
            (ahead.w - seen.reach(-ahead.xyz()), ahead.w + seen.reach(ahead.xyz()));
        if camera.projection == Projection::Orthographic || end <= nearest * SLICE_RATIO {
            return slices.push(seen);
        }
        let start = nearest.max(clearance(scene, camera.eye)).max(end * 1e-5).min(end);
        let count =
            (libm::logf(end / start) / libm::logf(SLICE_RATIO)).ceil().clamp(1.0, MAX_CASCADES);
        let mut from = nearest;
        for number in 1..=count as u8 {
            let to = start * libm::powf(end / start, f32::from(number) / count);
            let ends = [ahead.xyz().extend(ahead.w - from), (-ahead.xyz()).extend(to - ahead.w)];
            let sides = frustum.into_iter().take(4);
            slices.extend(Polytope::new(&scene.bounds, sides.chain(ends), memory));
            from = to;
        }
    }

    pub fn views(&self, beam: Beam) -> &'f [MapView] {
        let mut views = Vec::new_in(self.memory);
        match beam {
            Beam::Directional { towards } => {
                views.extend(self.slices.iter().map(|slice| self.cascade(towards, slice)));
            }
            Beam::Spot { position, direction, cut_off, .. } if cut_off <= FRAC_PI_3 => {
                let lamp = (position, clearance(self.scene, position));
                views.push(self.perspective(lamp, direction, cut_off * 2.02, SIDE));
            }
            Beam::Point { position } | Beam::Spot { position, .. } => {
                let lamp = (position, clearance(self.scene, position));
                let [x, y, z] = Mat4::IDENTITY.linear().columns;
                let sees_any =
                    |ahead: &Vec3| self.scene.bounds.reach(*ahead) > position.dot(*ahead);
                let faces = [x, -x, y, -y, z, -z].into_iter().filter(sees_any);
                views.extend(faces.map(|ahead| self.perspective(lamp, ahead, CUBE_FOV, CUBE_SIDE)));
            }
        }
        views.into_bump_slice()
    }

    /// As wide as the slice, and as deep as the scene is there: what casts a shadow may be out of view.
    fn cascade(&self, towards: Vec3, slice: &Polytope<'_>) -> MapView {
        let bounds = &self.scene.bounds;
        let camera = facing(-towards, bounds);
        let [x, y, z] = camera.axes();
        let span = |solid: &dyn Extent, axis: Vec3| [-solid.reach(-axis), solid.reach(axis)];
        let spans = [span(slice, x), span(slice, y)];
        let width = spans.map(|[low, high]| high - low).into_iter().fold(0.0, f32::max);
        let widen = |[low, high]: [f32; 2]| [low - width / 100.0, high + width / 100.0];
        let [[left, right], [bottom, top]] = spans.map(widen);
        let prism = [x.extend(-left), (-x).extend(right), y.extend(-bottom), (-y).extend(top)];
        let depth = Polytope::new(bounds, prism, self.memory).map(|casters| span(&casters, z));
        let [rear, front] = widen(depth.unwrap_or(span(bounds, z)));
        let to_clip = Mat4::orthographic(left, right, bottom, top, -front, -rear) * camera.view();
        MapView { to_clip, side: SIDE, width }
    }

    /// Takes the lamp's position with its clearance.
    fn perspective(
        &self,
        (lamp, clearance): (Vec3, f32),
        ahead: Vec3,
        fov: f32,
        side: u32,
    ) -> MapView {
        let Bounds { min, max } = self.scene.bounds;
        let [min, max] = [min, max].map(|corner| (Vec3::from(corner) - lamp).into());
        let mut camera = facing(ahead, &Bounds { min, max });
        camera.fov = fov;
        // In a large scene, the shadows that matter are far nearer than its end.
        let seen_at = (lamp - self.camera.eye).length().max(self.camera.distance());
        let reach = seen_at.min(camera.far / 2.0);
        if camera.is_near_for_precision() {
            // Off the axis, a face is as little as half its distance ahead.
            camera.near = (clearance * 0.45).max(reach / 1000.0).min(camera.far / 2.0);
        }
        let to_clip = camera.to_clip(1.0) * Mat4::translation(-lamp);
        MapView { to_clip, side, width: camera.view_height() * reach }
    }
}

/// The view from the origin along a direction.
fn facing(ahead: Vec3, bounds: &Bounds) -> Camera {
    Camera::looking(bounds, Vec3::all(0.0), ahead.normalize(), Camera::DEFAULT_FOV)
}
