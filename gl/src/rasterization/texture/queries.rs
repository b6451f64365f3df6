//! Reading texture images back (sections 6.1.3 and 6.1.4).

use super::{Base, Target};
use crate::api::Sink;
use crate::error::{Error, Result};
use crate::rasterization::pixels::{Content, Image, Layout};
use crate::{Context, gl, heap};

impl Context {
    pub(crate) fn get_tex_level_parameter(
        &mut self,
        target: u32,
        level: i32,
        name: u32,
        out: Sink,
    ) -> Result {
        let description = if let Ok(target) = Target::of_proxy(target) {
            self.own_textures.proxies[target as usize][target.level(level)?]
        } else {
            let (target, face) = Target::of_image(target)?;
            self.bound_texture(target).description([face, target.level(level)?])
        };
        let side = |axis: usize| description.map_or(0, |own| own.whole_size()[axis]) as u32;
        out.integer(match name {
            gl::TEXTURE_WIDTH => side(0),
            gl::TEXTURE_HEIGHT => side(1),
            gl::TEXTURE_DEPTH => side(2),
            gl::TEXTURE_BORDER => description.map_or(0, |own| own.border[0] as u32),
            gl::TEXTURE_INTERNAL_FORMAT => description
                .map_or(Target::of_proxy(target).is_err().into(), |own| own.internal_format),
            gl::TEXTURE_RED_SIZE..=gl::TEXTURE_INTENSITY_SIZE | gl::TEXTURE_DEPTH_SIZE => {
                description.map_or(0, |own| own.base.bits(name))
            }
            gl::TEXTURE_STENCIL_SIZE_EXT => 0,
            gl::TEXTURE_COMPRESSED => gl::FALSE.into(),
            gl::TEXTURE_COMPRESSED_IMAGE_SIZE => return Err(Error::InvalidOperation),
            _ => return Err(Error::InvalidEnum),
        })
    }

    pub(crate) fn get_tex_image(
        &mut self,
        target: u32,
        level: i32,
        format: u32,
        kind: u32,
        out: Sink,
    ) -> Result {
        let ((target, face), store) = (Target::of_image(target)?, self.stores.pack);
        let (key, content) = ([face, target.level(level)?], Layout::new([format, kind])?.content);
        Error::InvalidEnum
            .unless(matches!(content, Content::Colour | Content::Depth | Content::DepthStencil))?;
        let texture = self.bound_texture(target);
        let Some(description) = texture.description(key) else { return Ok(()) };
        Error::InvalidOperation
            .unless((description.base == Base::Depth) == (content != Content::Colour))?;

        let texels = heap::collected(texture.image(key).iter().map(|&word| {
            description
                .base
                .for_reading(word, matches!(format, gl::LUMINANCE | gl::LUMINANCE_ALPHA))
        }))?;
        let own_layout = if content != Content::Colour {
            [gl::DEPTH_COMPONENT, gl::FLOAT]
        } else {
            [gl::RGBA, gl::UNSIGNED_BYTE]
        };
        let image =
            Image::tight(bytemuck::cast_slice(&texels), description.whole_size(), own_layout)?;
        store
            .arrange(image.size(), target.dimensions(), [format, kind])?
            .pack(out, [0; 2], image, None);
        Ok(())
    }

    /// No image is compressed.
    pub(crate) fn get_compressed_tex_image(&mut self, target: u32, level: i32, _: Sink) -> Result {
        Target::of_image(target)?.0.level(level).and(Err(Error::InvalidOperation))
    }
}
