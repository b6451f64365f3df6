//! The scene as each light sees it. Shadow maps are drawn anew for every frame.

mod clearance;
mod fit;
mod polytope;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;
use fit::{Fitter, MapView};
use rastrum_core::format::Depth32F;
use rastrum_core::shading::{Light, ShadowMap};
use rastrum_core::texture::DepthTexture;
use rastrum_core::{Buffer, Clear, Compare, Error, PolygonOffset, State, Target};

use super::data_shader::DataShader;
use super::draws::{DrawList, Item};
use super::framebuffer::grow;
use super::states::States;
use crate::scene::view::View;
use crate::{Beam, Renderer, Scene, Settings, Shading};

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

impl Shadows {
    /// The lights of a frame, with their shadows if the settings ask for those.
    pub fn lights<'f>(
        &'f mut self,
        scene: &'f Scene,
        items: &'f [Item<'f>],
        (settings, view): (&Settings, &View),
        renderer: &mut Renderer,
        memory: &'f Bump,
    ) -> Result<&'f [Light<'f>], Error> {
        if !settings.shadows || settings.shading == Shading::Unlit {
            let lights = settings.all_lamps().map(|lamp| lamp.light());
            return Ok(BumpVec::from_iter_in(lights, memory).into_bump_slice());
        }
        let fitter = Fitter::new(scene, settings, view, memory);
        let lamps = settings.all_lamps().map(|lamp| (lamp, fitter.views(lamp.beam)));
        let lamps = BumpVec::from_iter_in(lamps, memory);
        let all_views = lamps.iter().flat_map(|(_, views)| *views);
        grow(&mut self.depths, all_views.map(|view| view.side.pow(2) as usize).sum())?;
        renderer.keep_depth(true);

        let (mut free, mut lights) = (self.depths.as_mut_slice(), BumpVec::new_in(memory));
        for (lamp, views) in lamps {
            let mut maps = BumpVec::new_in(memory);
            for &MapView { to_clip, side, width } in views {
                let depths;
                (depths, free) = free.split_at_mut(side.pow(2) as usize);
                let states = States::around(memory, CASTER);
                let mut list = DrawList::new(memory, items, View::plain(to_clip), states);
                list.add_data(|surface, to_clip| {
                    let shader =
                        DataShader::shadow_caster(scene, surface, settings.sampler, to_clip);
                    surface.is_faces().then_some(shader)
                });
                let mut target = Target::depth_only(Buffer::new(Depth32F, depths, side, side)?);
                renderer.draw(&mut target, Clear::NOTHING.with_depth(1.0), &list.draws)?;
                let map = ShadowMap::new(DepthTexture::new(Depth32F, depths, side, side)?, to_clip)
                    .with_bias(BIAS)
                    .with_normal_offset(NORMAL_OFFSET_TEXELS * width / side as f32)
                    .with_cascade(matches!(lamp.beam, Beam::Directional { .. }));
                maps.push(map);
            }
            lights.push(lamp.light().with_shadows(maps.into_bump_slice()));
        }
        Ok(lights.into_bump_slice())
    }
}
