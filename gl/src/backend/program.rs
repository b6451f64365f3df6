//! What the state asks of each fragment: its textures, the colour sum and fog.

use rastrum_core::Compare;
use rastrum_core::texture::{Sampler, Wrap};

use super::combine::Combiner;
use crate::error::Result;
use crate::fragments::tests::compare;
use crate::limits::UNITS;
use crate::rasterization::fog::Fog;
use crate::rasterization::texture::{Base, Chain, TARGETS, Target};
use crate::{Context, gl};

/// A texture unit that has a complete texture.
#[derive(Clone, Copy, PartialEq)]
pub struct Stage {
    pub unit: usize,
    pub target: Target,
    /// None for the texels of the recording itself.
    pub name: Option<u32>,
    pub chain: Chain,
    pub sampler: Sampler,
    /// The axes whose coordinates are limited to 0..=1.
    pub clamps: [bool; 3],
    /// What a depth stands for. For a texture of colours, its own format.
    pub base: Base,
    pub depth_compare: Option<Compare>,
    /// Whether a sprite's coordinates replace its own.
    pub is_sprite: bool,
    /// Whether the alpha of every sample is one.
    pub is_opaque: bool,
    pub combiner: Combiner,
}

impl Stage {
    /// Whether the lean shaders can sample it.
    pub fn is_plain(&self) -> bool {
        self.target == Target::Plane && self.chain.base != Base::Depth && self.clamps == [false; 3]
    }

    /// One that reads texels of the recording as they are.
    pub fn of_image(start: usize, [width, height]: [u32; 2]) -> Self {
        let edge = Wrap::ClampToEdge;
        Self {
            unit: 0,
            target: Target::Plane,
            name: None,
            chain: Chain {
                start,
                size: [width, height, 1],
                levels: 1,
                base: Base::Rgba,
                is_copy: false,
                is_opaque: false,
            },
            sampler: Sampler::NEAREST.with_wrap(edge, edge),
            clamps: [false; 3],
            base: Base::Rgba,
            depth_compare: None,
            is_sprite: false,
            is_opaque: false,
            combiner: Combiner::Modulate,
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Program {
    pub stages: heapless::Vec<Stage, UNITS>,
    pub sums_colours: bool,
    pub fog: Option<Fog>,
}

impl Context {
    pub(crate) fn prepare_program(&mut self) -> Result {
        let mut stages = heapless::Vec::<Stage, UNITS>::new();
        for unit in 0..UNITS {
            if self.state.texturing.units[unit].enabled != [false; 4] {
                stages.extend(self.stage(unit)?);
            }
        }
        let units: heapless::Vec<usize, UNITS> = stages.iter().map(|stage| stage.unit).collect();
        for stage in &mut stages {
            stage.combiner = Combiner::new(
                &self.state.texturing.units[stage.unit].environment,
                stage.base,
                stage.unit,
                &units,
            );
            self.texture(stage.target, stage.name.unwrap_or(0)).last_use = self.recording.serial;
        }
        let state = &self.state;
        let sums_colours = match state.enabled.has(gl::LIGHTING) {
            true => state.lighting.colour_control == gl::SEPARATE_SPECULAR_COLOR,
            false => state.enabled.has(gl::COLOR_SUM),
        };
        self.prepared.program =
            Program { stages, sums_colours, fog: state.enabled.has(gl::FOG).then_some(state.fog) };
        Ok(())
    }

    /// None if the texture of the highest enabled target is not complete.
    fn stage(&mut self, unit: usize) -> Result<Option<Stage>> {
        let own = &self.state.texturing.units[unit];
        let Some(&(target, _)) = TARGETS.iter().rfind(|(target, _)| own.enabled[*target as usize])
        else {
            return Ok(None);
        };
        let (name, bias, replaces_coordinates) =
            (own.bound[target as usize], own.environment.lod_bias, own.replaces_coordinates);
        if target == Target::Cube && self.texture(target, name).would_copy() {
            self.release_texture(target, name)?;
        }
        let texture = self.texture(target, name);
        let (Some(chain), parameters) = (texture.chain()?, &texture.parameters) else {
            return Ok(None);
        };
        let (sampler, clamps) = parameters.sampler(target, chain.base, bias);
        let is_depth = chain.base == Base::Depth;
        let shows_border = sampler.wrap().contains(&Wrap::ClampToBorder);
        Ok(Some(Stage {
            unit,
            target,
            name: Some(name),
            chain,
            sampler,
            clamps,
            base: Base::of(parameters.depth_mode).filter(|_| is_depth).unwrap_or(chain.base),
            depth_compare: compare(parameters.compare_function)
                .ok()
                .filter(|_| is_depth && parameters.compare_mode != gl::NONE),
            is_sprite: replaces_coordinates && self.state.enabled.has(gl::POINT_SPRITE_ARB),
            is_opaque: chain.is_opaque && (!shows_border || sampler.border().a == 1.0),
            combiner: Combiner::Modulate,
        }))
    }
}
