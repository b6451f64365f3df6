//! Environment maps, for the sky and for reflections.

use std::borrow::Cow;

use rastrum_core::Error;
use rastrum_core::math::Mat3;
use rastrum_core::shading::Environment;
use rastrum_core::texture::{Sampler, Wrap};

use crate::Picture;
use crate::texels::{Averaging, Mipmaps};

pub(super) struct EnvironmentMap {
    layout: Layout,
    pub texels: Mipmaps,
}

enum Layout {
    /// A sphere map, which always faces the camera.
    Sphere,
    Equirectangular,
    Cube,
}

impl EnvironmentMap {
    /// A cube if the picture is a strip of six squares, and otherwise equirectangular.
    pub fn of(picture: Cow<'_, Picture>, srgb: bool) -> Result<Self, Error> {
        let (width, height) = (picture.width(), picture.height());
        let side = width.min(height);
        if width.max(height) != 6 * side {
            return Self::whole(Layout::Equirectangular, picture, srgb);
        }
        Self::cube_of(side, srgb, |face, [x, y]| match width > height {
            true => pixel(&picture, face * side + x, y),
            false => pixel(&picture, x, face * side + y),
        })
    }

    pub fn sphere(picture: &Picture, srgb: bool) -> Result<Self, Error> {
        Self::whole(Layout::Sphere, Cow::Borrowed(picture), srgb)
    }

    /// Faces that differ in size or shape are stretched to one square.
    pub fn cube(faces: [&Picture; 6], srgb: bool) -> Result<Self, Error> {
        let side = faces.iter().map(|face| face.width().min(face.height())).fold(1, u32::max);
        Self::cube_of(side, srgb, |face, [x, y]| {
            let face = faces[face as usize];
            pixel(face, x * face.width() / side, y * face.height() / side)
        })
    }

    fn whole(layout: Layout, picture: Cow<'_, Picture>, srgb: bool) -> Result<Self, Error> {
        let averaging = Averaging { srgb, ..Averaging::PLAIN };
        Ok(Self { layout, texels: Mipmaps::of(picture, averaging, |_| Ok(()))? })
    }

    fn cube_of(side: u32, srgb: bool, texel: impl Fn(u32, [u32; 2]) -> u32) -> Result<Self, Error> {
        let averaging = Averaging { srgb, ..Averaging::PLAIN };
        Ok(Self { layout: Layout::Cube, texels: Mipmaps::of_cube(side, averaging, texel)? })
    }

    /// The matrices turn the scene's directions into the camera's, and into those with +Y up.
    pub fn environment(
        &self,
        sampler: Sampler,
        [to_view, to_y_up]: [Mat3; 2],
    ) -> Option<Environment<'_>> {
        let texture = |wrap_u| self.texels.texture(sampler.with_wrap(wrap_u, Wrap::ClampToEdge));
        Some(match self.layout {
            Layout::Sphere => {
                Environment::sphere(texture(Wrap::ClampToEdge)?).with_rotation(to_view)
            }
            Layout::Equirectangular => {
                Environment::equirectangular(texture(Wrap::Repeat)?).with_rotation(to_y_up)
            }
            Layout::Cube => Environment::cube(self.texels.cube(sampler)?).with_rotation(to_y_up),
        })
    }
}

fn pixel(picture: &Picture, x: u32, y: u32) -> u32 {
    picture.words()[(y * picture.width() + x) as usize]
}
