//! Saving and restoring state (section 6.1.15).

use alloc::vec::Vec;

use super::State;
use crate::error::{Error, Result};
use crate::limits::{ATTRIBUTE_STACK_DEPTH, UNITS};
use crate::operation::arrays::Arrays;
use crate::rasterization::pixels::PixelStores;
use crate::rasterization::texture::{TARGETS, TextureParameters};
use crate::{Context, gl, heap};

pub struct Saved {
    mask: u32,
    state: State,
    /// Of the texture that is bound to each target of each unit.
    parameters: [[TextureParameters; 4]; UNITS],
}

#[derive(Default)]
pub struct Stacks {
    pub server: Vec<Saved>,
    pub client: Vec<(u32, Arrays, PixelStores)>,
}

impl Context {
    pub(crate) fn push_attrib(&mut self, mask: u32) -> Result {
        Error::StackOverflow.unless(self.stacks.server.len() < ATTRIBUTE_STACK_DEPTH)?;
        let bindings = self.state.texturing.units.each_ref().map(|unit| unit.bound);
        let parameters = bindings.map(|names| {
            TARGETS.map(|(target, _)| self.texture(target, names[target as usize]).parameters)
        });
        heap::push(&mut self.stacks.server, Saved { mask, state: self.state, parameters })
    }

    pub(crate) fn pop_attrib(&mut self) -> Result {
        let Saved { mask, state: saved, parameters } =
            &self.stacks.server.pop().ok_or(Error::StackUnderflow)?;
        let replacements =
            self.state.texturing.units.each_ref().map(|unit| unit.replaces_coordinates);
        self.state.restore_fields(saved, *mask);
        self.state.enabled.restore(saved.enabled, *mask);
        for (at, (unit, saved)) in
            self.state.texturing.units.iter_mut().zip(&saved.texturing.units).enumerate()
        {
            if mask & gl::ENABLE_BIT != 0 {
                (unit.enabled, unit.generators.enabled) = (saved.enabled, saved.generators.enabled);
            }
            unit.replaces_coordinates = if mask & gl::POINT_BIT != 0 {
                saved.replaces_coordinates
            } else {
                replacements[at]
            };
        }
        if mask & gl::TEXTURE_BIT != 0 {
            for (unit, (target, _)) in
                (0..UNITS).flat_map(|unit| TARGETS.map(|target| (unit, target)))
            {
                let name = &mut self.state.texturing.units[unit].bound[target as usize];
                let named = self.objects.textures.get_mut(*name).filter(|own| own.target == target);
                if *name == 0 || named.is_some() {
                    self.own_textures.or_named_mut(named, target).parameters =
                        parameters[unit][target as usize];
                } else {
                    *name = 0;
                }
            }
        }
        self.state.track_colour();
        Ok(())
    }

    pub(crate) fn push_client_attrib(&mut self, mask: u32) -> Result {
        Error::StackOverflow.unless(self.stacks.client.len() < ATTRIBUTE_STACK_DEPTH)?;
        heap::push(&mut self.stacks.client, (mask, self.arrays, self.stores))
    }

    pub(crate) fn pop_client_attrib(&mut self) -> Result {
        let (mask, arrays, stores) = self.stacks.client.pop().ok_or(Error::StackUnderflow)?;
        if mask & gl::CLIENT_PIXEL_STORE_BIT != 0 {
            self.stores = stores;
        }
        if mask & gl::CLIENT_VERTEX_ARRAY_BIT != 0 {
            self.arrays = arrays;
            self.arrays.forget_deleted(&self.objects);
        }
        Ok(())
    }
}
