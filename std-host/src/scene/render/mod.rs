//! Drawing a scene with the ready-made shaders.

mod bands;
mod cut_out;
mod data_shader;
mod draws;
mod framebuffer;
mod general;
mod shaders;
mod shadowed;
mod shadows;
mod states;
mod translucent;

use bumpalo::Bump;
use data_shader::DataShader;
use draws::{DrawList, Item};
use framebuffer::Framebuffer;
use rastrum_core::Error;
use rastrum_core::shading::MAX_LIGHTS;
use shaders::Uniforms;
use shadows::Shadows;
use states::States;

use super::view::View;
use super::{OutputKind, Scene, Settings};
use crate::{Cause, Picture, Renderer};

impl Scene {
    /// Makes one picture, on all cores. A [`SceneRenderer`] is quicker at making many.
    pub fn render(&self, settings: &Settings, width: u32, height: u32) -> Result<Picture, Error> {
        let mut picture = Picture::new(width, height).map_err(|cause| match cause {
            Cause::PictureSize(..) => Error::SizeOutOfRange { width, height },
            _ => Error::OutOfMemory,
        })?;
        SceneRenderer::new(self, Renderer::default())?.render(settings, &mut picture)?;
        Ok(picture)
    }
}

/// Makes pictures of one [`Scene`], and keeps its memory from each to the next.
pub struct SceneRenderer<'a> {
    scene: &'a Scene,
    items: Vec<Item<'a>>,
    renderer: Renderer,
    framebuffer: Framebuffer,
    shadows: Shadows,
    /// For a frame's shaders and draws, which are of many types and borrow from each other.
    memory: Bump,
}

impl<'a> SceneRenderer<'a> {
    /// The pixels that are drawn at a time, unless another number is set. It holds 3840 x 2160.
    pub const DEFAULT_BAND_PIXELS: usize = 1 << 23;

    /// Prepares to draw `scene` with `renderer`.
    pub fn new(scene: &'a Scene, renderer: Renderer) -> Result<Self, Error> {
        Ok(Self {
            scene,
            items: scene.surfaces.iter().map(Item::new).collect::<Result<_, _>>()?,
            renderer: renderer.discarding_samples(),
            framebuffer: Framebuffer::new(Self::DEFAULT_BAND_PIXELS),
            shadows: Shadows::default(),
            memory: Bump::new(),
        })
    }

    /// Draws a picture of more than `pixels` in bands of rows, 64 or more in each. Smaller bands
    /// take less scratch memory and repeat more geometry; the picture is the same.
    #[must_use]
    pub fn with_band_pixels(self, pixels: usize) -> Self {
        Self { framebuffer: Framebuffer::new(pixels), ..self }
    }

    /// The renderer that it draws with.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// Replaces every pixel of `picture`.
    pub fn render(&mut self, settings: &Settings, picture: &mut Picture) -> Result<(), Error> {
        if settings.all_lamps().count() > MAX_LIGHTS {
            return Err(Error::TooManyLights);
        }
        let outcome = self.draw(settings, picture);
        // A frame that outgrew its memory leaves one piece that holds it with room to spare.
        if self.memory.iter_allocated_chunks().count() > 1 {
            self.memory = Bump::with_capacity(self.memory.allocated_bytes() * 2);
        }
        self.memory.reset();
        outcome
    }

    fn draw(&mut self, settings: &Settings, picture: &mut Picture) -> Result<(), Error> {
        let Self { scene, items, renderer, framebuffer, shadows, memory } = self;
        let size = [picture.width(), picture.height()];
        let view = View::new(&settings.camera, &scene.bounds, size);
        let mut list = DrawList::new(memory, items, view, States::new(memory, scene, settings));
        if settings.output == OutputKind::Colour {
            scene.textures.prepare(settings.srgb)?;
            scene.environment.iter().try_for_each(|own| own.texels.prepare(settings.srgb))?;
            let lights = shadows.lights(scene, items, (settings, &view), renderer, memory)?;
            list.add_colours(&Uniforms::new(scene, settings, lights, view.to_clip, size)?)?;
        } else {
            list.add_data(|surface, to_clip| {
                Some(DataShader::new(scene, surface, settings, to_clip))
            });
        }
        framebuffer.draw(renderer, settings, &list.draws, picture)
    }
}
