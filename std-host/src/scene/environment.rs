//! Environment maps, for the sky and for reflections.

use rastrum_core::Error;
use rastrum_core::math::Mat3;
use rastrum_core::shading::Environment;
use rastrum_core::texture::{Sampler, Wrap};

use super::mipmaps::Mipmaps;
use crate::Picture;

pub(super) enum EnvironmentMap {
    /// A sphere map, which always faces the camera.
    Sphere(Mipmaps),
    Equirectangular(Mipmaps),
    Cube(Mipmaps),
}

impl EnvironmentMap {
    /// A cube if the picture is a strip of six squares, and otherwise equirectangular.
    pub fn of(picture: &Picture) -> Result<Self, Error> {
        let (width, height) = (picture.width(), picture.height());
        let side = width.min(height);
        if width.max(height) != 6 * side {
            return Ok(Self::Equirectangular(whole(picture)?));
        }
        Self::cube_of(side, |face, [x, y]| match width > height {
            true => pixel(picture, face * side + x, y),
            false => pixel(picture, x, face * side + y),
        })
    }

    pub fn sphere(picture: &Picture) -> Result<Self, Error> {
        Ok(Self::Sphere(whole(picture)?))
    }

    /// Faces that differ in size or shape are stretched to one square.
    pub fn cube(faces: [&Picture; 6]) -> Result<Self, Error> {
        let side = faces.iter().map(|face| face.width().min(face.height())).fold(1, u32::max);
        Self::cube_of(side, |face, [x, y]| {
            let face = faces[face as usize];
            pixel(face, x * face.width() / side, y * face.height() / side)
        })
    }

    fn cube_of(side: u32, texel: impl Fn(u32, [u32; 2]) -> [u8; 4] + Copy) -> Result<Self, Error> {
        let face = |face| (0..side * side).map(move |at| texel(face, [at % side, at / side]));
        Ok(Self::Cube(Mipmaps::new([side; 2], (0..6).map(face))?))
    }

    /// `to_view` turns the scene's directions into the camera's.
    pub fn environment(&self, sampler: Sampler, to_view: Mat3) -> Option<Environment<'_>> {
        Some(match self {
            Self::Sphere(texels) => {
                let sampler = sampler.with_wrap(Wrap::ClampToEdge, Wrap::ClampToEdge);
                Environment::sphere(texels.texture(sampler)?).with_rotation(to_view)
            }
            Self::Equirectangular(texels) => {
                let sampler = sampler.with_wrap(Wrap::Repeat, Wrap::ClampToEdge);
                Environment::equirectangular(texels.texture(sampler)?)
            }
            Self::Cube(texels) => Environment::cube(texels.cube(sampler)?),
        })
    }
}

fn whole(picture: &Picture) -> Result<Mipmaps, Error> {
    let size = [picture.width(), picture.height()];
    Mipmaps::new(size, [picture.pixels().iter().copied()].into_iter())
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.pixels()[(y * picture.width() + x) as usize]
}
