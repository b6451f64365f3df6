//! The scene as each light sees it. Shadow maps are drawn anew for every frame.

use std::f32::consts::FRAC_PI_3;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;
use rastrum_core::format::Depth32F;
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Light, ShadowMap};
use rastrum_core::texture::DepthTexture;
use rastrum_core::{Buffer, Clear, Compare, Error, PolygonOffset, State, Target};

use super::data_shader::DataShader;
use super::draws::{DrawList, Item};
use super::framebuffer::grow;
use crate::{Beam, Bounds, Camera, Extent, Renderer, Scene, Settings, Shading};

/// The texels along a side of a light's only map, and of one of its six.
const SIDE: u32 = 2048;
const CUBE_SIDE: u32 = 1024;
/// A little over a right angle, so that the filter finds texels beyond a cube's edges.
const CUBE_FOV: f32 = 91f32.to_radians();

/// The filter reads up to two texels away. Against shadow acne, a caster is drawn with a
/// slope-scaled depth bias, and a receiver is looked up some texels along its normal.
const CASTER: State =
    State::new().with_depth_test(Compare::Less).with_polygon_offset(PolygonOffset::new(2.5, 0.0));
const NORMAL_OFFSET_TEXELS: f32 = 2.0;
/// Only for rounding: in perspective, most of a scene's depths are close to one.
const BIAS: f32 = 2e-6;

#[derive(Default)]
pub(super) struct Shadows {
    depths: Vec<f32>,
}

/// What one map shows.
struct View {
    to_clip: Mat4,
    side: u32,
    /// How wide it is in the scene; in perspective, half way to the far plane.
    width: f32,
}

impl Shadows {
    /// The lights of a frame, with their shadows if the settings ask for those.
    pub fn lights<'f>(
        &'f mut self,
        scene: &'f Scene,
        items: &'f [Item<'f>],
        settings: &Settings,
        renderer: &mut Renderer,
        memory: &'f Bump,
    ) -> Result<&'f [Light<'f>], Error> {
        let casts = settings.shadows && settings.shading != Shading::Unlit;
        let views_of = |beam| views(beam, &scene.bounds).filter(move |_| casts);
        let all_views = settings.all_lamps().flat_map(|lamp| views_of(lamp.beam));
        grow(&mut self.depths, all_views.map(|view| view.side.pow(2) as usize).sum());
        renderer.keep_depth(true);

        let (mut free, mut lights) = (self.depths.as_mut_slice(), BumpVec::new_in(memory));
        for lamp in settings.all_lamps() {
            let mut maps = BumpVec::new_in(memory);
            for View { to_clip, side, width } in views_of(lamp.beam) {
                let depths;
                (depths, free) = free.split_at_mut(side.pow(2) as usize);
                let mut list = DrawList::new(memory, items, to_clip);
                list.add_alpha_tested(&CASTER, |surface| {
                    let shader =
                        DataShader::shadow_caster(scene, surface, settings.sampler, to_clip);
                    surface.is_faces().then_some(shader)
                });
                let mut target = Target::depth_only(Buffer::new(Depth32F, depths, side, side)?);
                renderer.draw(&mut target, Clear::NOTHING.with_depth(1.0), &list.draws)?;
                let map = ShadowMap::new(DepthTexture::new(Depth32F, depths, side, side)?, to_clip);
                maps.push(
                    map.with_bias(BIAS)
                        .with_normal_offset(NORMAL_OFFSET_TEXELS * width / side as f32),
                );
            }
            lights.push(lamp.light().with_shadows(maps.into_bump_slice()));
        }
        Ok(lights.into_bump_slice())
    }
}

fn views(beam: Beam, bounds: &Bounds) -> impl Iterator<Item = View> + use<> {
    let only = |view| [Some(view), None, None, None, None, None];
    let views = match beam {
        Beam::Directional { towards } => only(orthographic(towards, bounds)),
        Beam::Spot { position, direction, cut_off, .. } if cut_off <= FRAC_PI_3 => {
            only(perspective(position, direction, cut_off * 2.02, SIDE, bounds))
        }
        Beam::Point { position } | Beam::Spot { position, .. } => {
            let [x, y, z] = Mat4::IDENTITY.linear().columns;
            [x, -x, y, -y, z, -z].map(|ahead| {
                let sees_any = bounds.reach(ahead) > position.dot(ahead);
                sees_any.then(|| perspective(position, ahead, CUBE_FOV, CUBE_SIDE, bounds))
            })
        }
    };
    views.into_iter().flatten()
}

/// The view from the origin along a direction.
fn facing(ahead: Vec3, bounds: &Bounds) -> Camera {
    Camera::looking(bounds, Vec3::all(0.0), ahead.normalize(), Camera::DEFAULT_FOV)
}

fn orthographic(towards: Vec3, bounds: &Bounds) -> View {
    let camera = facing(-towards, bounds);
    let margin = (Vec3::from(bounds.max) - Vec3::from(bounds.min)).length() / 100.0;
    let [[left, right], [bottom, top], [rear, front]] =
        camera.axes().map(|axis| [-bounds.reach(-axis) - margin, bounds.reach(axis) + margin]);
    let to_clip = Mat4::orthographic(left, right, bottom, top, -front, -rear) * camera.view();
    View { to_clip, side: SIDE, width: (right - left).max(top - bottom) }
}

fn perspective(eye: Vec3, ahead: Vec3, fov: f32, side: u32, bounds: &Bounds) -> View {
    let [min, max] = [bounds.min, bounds.max].map(|corner| (Vec3::from(corner) - eye).into());
    let camera = Camera { fov, ..facing(ahead, &Bounds { min, max }) };
    let to_clip = camera.to_clip(1.0) * Mat4::translation(-eye);
    View { to_clip, side, width: camera.view_height() * camera.far / 2.0 }
}
