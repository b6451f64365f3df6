//! Targets, units, and the objects that are bound to them (sections 3.8.12 and 3.8.15).

use super::environment::Environment;
use super::object::{Description, Texture};
use crate::api::{Sink, Source};
use crate::error::{Error, Result, numbered, size};
use crate::limits::{MAX_3D_SIZE, MAX_LEVELS, MAX_SIZE, UNITS};
use crate::operation::texgen::Generators;
use crate::{Context, gl};

/// In rising order of precedence.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Line,
    Plane,
    Volume,
    Cube,
}

/// Each target with its name, that of its proxy, and that of its binding.
pub const TARGETS: [(Target, [u32; 3]); 4] = [
    (Target::Line, [gl::TEXTURE_1D, gl::PROXY_TEXTURE_1D, gl::TEXTURE_BINDING_1D]),
    (Target::Plane, [gl::TEXTURE_2D, gl::PROXY_TEXTURE_2D, gl::TEXTURE_BINDING_2D]),
    (Target::Volume, [gl::TEXTURE_3D, gl::PROXY_TEXTURE_3D, gl::TEXTURE_BINDING_3D]),
    (
        Target::Cube,
        [gl::TEXTURE_CUBE_MAP, gl::PROXY_TEXTURE_CUBE_MAP, gl::TEXTURE_BINDING_CUBE_MAP],
    ),
];

impl Target {
    fn in_column(column: usize, name: u32) -> Result<Self> {
        TARGETS.iter().find(|own| own.1[column] == name).map(|own| own.0).ok_or(Error::InvalidEnum)
    }

    pub fn named(name: u32) -> Result<Self> {
        Self::in_column(0, name)
    }

    pub fn of_proxy(name: u32) -> Result<Self> {
        Self::in_column(1, name)
    }

    pub fn of_binding(name: u32) -> Result<Self> {
        Self::in_column(2, name)
    }

    /// The target that has an image of this name, and the face.
    pub fn of_image(name: u32) -> Result<(Self, usize)> {
        match Self::named(name) {
            Ok(target) if target != Self::Cube => Ok((target, 0)),
            _ => Ok((Self::Cube, numbered(name, gl::TEXTURE_CUBE_MAP_POSITIVE_X, 6)?)),
        }
    }

    pub fn dimensions(self) -> usize {
        [1, 2, 3, 2][self as usize]
    }

    pub fn faces(self) -> usize {
        if self == Self::Cube { 6 } else { 1 }
    }

    pub fn max_size(self) -> usize {
        (if self == Self::Volume { MAX_3D_SIZE } else { MAX_SIZE }) as usize
    }

    /// The level, if a texture can have it.
    pub fn level(self, level: i32) -> Result<usize> {
        Error::InvalidValue.unless(level as u32 <= self.max_size().ilog2()).map(|()| level as usize)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Unit {
    /// For each target.
    pub enabled: [bool; 4],
    pub bound: [u32; 4],
    pub environment: Environment,
    pub generators: Generators,
    pub replaces_coordinates: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Texturing {
    pub active: usize,
    pub units: [Unit; UNITS],
}

impl Texturing {
    pub fn unit(&self) -> &Unit {
        &self.units[self.active]
    }

    pub fn unit_mut(&mut self) -> &mut Unit {
        &mut self.units[self.active]
    }
}

/// The textures named zero, and the proxies, which no contexts share.
pub struct OwnTextures {
    pub defaults: [Texture; 4],
    pub(super) proxies: [[Option<Description>; MAX_LEVELS]; 4],
}

impl Default for OwnTextures {
    fn default() -> Self {
        Self { defaults: TARGETS.map(|(target, _)| Texture::new(target)), proxies: [[None; _]; _] }
    }
}

impl OwnTextures {
    /// The default stands in for one that another context has deleted.
    pub fn or_named<'a>(&'a self, named: Option<&'a Texture>, target: Target) -> &'a Texture {
        named.filter(|own| own.target == target).unwrap_or(&self.defaults[target as usize])
    }

    pub fn or_named_mut<'a>(
        &'a mut self,
        named: Option<&'a mut Texture>,
        target: Target,
    ) -> &'a mut Texture {
        named.filter(|own| own.target == target).unwrap_or(&mut self.defaults[target as usize])
    }
}

impl Context {
    pub(crate) fn texture(&mut self, target: Target, name: u32) -> &mut Texture {
        self.own_textures.or_named_mut(self.objects.textures.get_mut(name), target)
    }

    pub(crate) fn bound_name(&self, target: Target) -> u32 {
        self.state.texturing.unit().bound[target as usize]
    }

    pub(crate) fn bound_texture(&mut self, target: Target) -> &mut Texture {
        self.texture(target, self.bound_name(target))
    }

    /// Runs the draws that wait, if any reads a texture whose texels are about to change.
    pub(crate) fn release_texture(&mut self, target: Target, name: u32) -> Result {
        let serial = self.recording.serial;
        if self.texture(target, name).last_use == serial { self.flush() } else { Ok(()) }
    }

    pub(crate) fn active_texture(&mut self, unit: u32) -> Result {
        self.state.texturing.active = numbered(unit, gl::TEXTURE0, UNITS)?;
        Ok(())
    }

    pub(crate) fn gen_textures(&mut self, count: i32, names: Sink) -> Result {
        self.objects.textures.generate(count, names)
    }

    pub(crate) fn bind_texture(&mut self, target: u32, name: u32) -> Result {
        let target = Target::named(target)?;
        if name != 0 {
            let texture =
                self.objects.textures.entry(name)?.get_or_insert_with(|| Texture::new(target));
            Error::InvalidOperation.unless(texture.target == target)?;
        }
        self.state.texturing.unit_mut().bound[target as usize] = name;
        Ok(())
    }

    pub(crate) fn delete_textures(&mut self, count: i32, names: Source) -> Result {
        for name in names.names(size(count)?) {
            if let Some(texture) = self.objects.textures.get(name) {
                self.release_texture(texture.target, name)?;
            }
            self.objects.textures.remove(name);
            let bindings = self.state.texturing.units.iter_mut().flat_map(|unit| &mut unit.bound);
            bindings.filter(|bound| **bound == name).for_each(|bound| *bound = 0);
        }
        Ok(())
    }

    pub(crate) fn is_texture(&mut self, name: u32) -> Result<bool> {
        Ok(self.objects.textures.get(name).is_some())
    }

    /// All are, and then the specification leaves the list alone.
    pub(crate) fn are_textures_resident(
        &mut self,
        count: i32,
        names: Source,
        _: Sink,
    ) -> Result<bool> {
        let all_exist =
            names.names(size(count)?).all(|name| self.objects.textures.get(name).is_some());
        Error::InvalidValue.unless(all_exist).map(|()| true)
    }

    pub(crate) fn prioritize_textures(
        &mut self,
        count: i32,
        names: Source,
        priorities: Source,
    ) -> Result {
        self.compile(move |context| context.outside_primitive().and(size(count)).map(drop))?;
        names.names(count.max(0) as usize).enumerate().try_for_each(|(at, name)| {
            let priority = rastrum_core::lanes::Lanes::saturate(priorities.number(at) as f32);
            self.compile(move |context| {
                context.outside_primitive()?;
                context
                    .objects
                    .textures
                    .get_mut(name)
                    .into_iter()
                    .for_each(|own| own.parameters.priority = priority);
                Ok(())
            })
        })
    }
}
