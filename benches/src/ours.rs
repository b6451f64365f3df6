//! Rastrum as a contender.

use anyhow::{Result, ensure};
use rastrum::format::{Depth32F, Rgba8};
use rastrum::lanes::Simd;
use rastrum::math::Rgba;
use rastrum::shading::{Gouraud, Unlit, Untextured};
use rastrum::{
    Buffer, Clear, Drawable, Picture, Renderer, SAMPLES, SceneRenderer, Shading, Target,
};

use crate::workload::Technique;
use crate::{Contender, Objects, Workload, blinn_phong};

/// A colour and a depth buffer.
pub struct Canvas {
    /// The colour buffer.
    pub picture: Picture,
    /// What a frame of the workload starts with.
    pub clear: Clear,
    /// Empty unless the workload is multisampled.
    samples: Vec<[u8; 4]>,
    depth: Vec<f32>,
}

impl Canvas {
    /// Buffers of the workload's size.
    pub fn new(workload: &Workload) -> Result<Self> {
        let picture = Picture::new(workload.size[0], workload.size[1])?;
        let (pixels, clear) = (picture.pixels().len(), Clear::to(workload.settings.background));
        let is_multisampled = workload.technique == Technique::Multisampled;
        let samples = vec![[0; 4]; if is_multisampled { pixels * SAMPLES as usize } else { 0 }];
        let depth = vec![0.0; pixels.max(samples.len())];
        Ok(Self { picture, clear, samples, depth })
    }

    /// Clears and draws, through the samples if it has any.
    fn draw(&mut self, renderer: &mut Renderer, draws: &[impl Drawable]) -> Result<()> {
        let (width, height, clear) = (self.picture.width(), self.picture.height(), self.clear);
        if self.samples.is_empty() {
            return Ok(renderer.draw(&mut self.target()?, clear, draws)?);
        }
        let mut target = Target::new(Buffer::new(Rgba8, self.picture.pixels_mut(), width, height)?)
            .with_samples(Buffer::new(Rgba8, &mut self.samples, width, height * SAMPLES)?)?
            .with_depth(Buffer::new(Depth32F, &mut self.depth, width, height * SAMPLES)?)?;
        Ok(renderer.draw(&mut target, clear, draws)?)
    }

    /// Both buffers.
    pub fn target(&mut self) -> Result<Target<'_, Buffer<'_, Rgba8>, Depth32F>> {
        let (width, height) = (self.picture.width(), self.picture.height());
        let target = Target::new(Buffer::new(Rgba8, self.picture.pixels_mut(), width, height)?);
        Ok(target.with_depth(Buffer::new(Depth32F, &mut self.depth, width, height)?)?)
    }

    /// The depth buffer alone.
    pub fn depth_target(&mut self) -> Result<Target<'_, (), Depth32F>> {
        let (width, height) = (self.picture.width(), self.picture.height());
        Ok(Target::depth_only(Buffer::new(Depth32F, &mut self.depth, width, height)?))
    }
}

/// Draws a workload on the current rayon pool, as a user would: a model through [`SceneRenderer`],
/// and parts with matrices or with a [`Technique`]'s own state through [`Renderer`].
pub struct Rastrum<'a> {
    workload: &'a Workload,
    canvas: Canvas,
    way: Way<'a>,
}

enum Way<'a> {
    Scene(SceneRenderer<'a>),
    Objects(Objects<'a>, Renderer),
}

impl<'a> Rastrum<'a> {
    /// Prepares the workload.
    pub fn new(workload: &'a Workload, simd: Simd) -> Result<Self> {
        let renderer = Renderer::new(simd).discarding_depth().discarding_samples();
        let way = if workload.placements.is_empty()
            && matches!(workload.technique, Technique::Opaque | Technique::Glass)
        {
            Way::Scene(SceneRenderer::new(workload.scene()?, renderer)?)
        } else {
            Way::Objects(Objects::new(workload)?, renderer)
        };
        Ok(Self { workload, canvas: Canvas::new(workload)?, way })
    }

    /// The bytes of scratch memory that it has reserved.
    pub fn scratch_size(&self) -> usize {
        match &self.way {
            Way::Scene(scene) => scene.renderer().scratch_size(),
            Way::Objects(_, renderer) => renderer.scratch_size(),
        }
    }

    /// The bytes of a colour and a depth buffer.
    pub fn buffer_size(&self) -> usize {
        size_of_val(self.canvas.picture.pixels()) + size_of_val(self.canvas.depth.as_slice())
    }
}

impl Contender for Rastrum<'_> {
    fn draw(&mut self) -> Result<()> {
        match &mut self.way {
            Way::Scene(scene) => scene.render(&self.workload.settings, &mut self.canvas.picture)?,
            Way::Objects(objects, renderer)
                if self.workload.settings.shading == Shading::Gouraud =>
            {
                ensure!(self.workload.model.pictures.is_empty(), "Gouraud parts take no texture");
                let draws =
                    objects.draws(|own, _| Gouraud::new(own.to_clip, own.lighting(), Untextured));
                self.canvas.draw(renderer, &Vec::from_iter(draws))?;
            }
            Way::Objects(objects, renderer) if self.workload.technique == Technique::Additive => {
                let lit = Vec::from_iter(objects.draws(blinn_phong));
                let unlit =
                    objects.draws(|own, map| Unlit::new(own.to_clip, Rgba::all(1.0), map)).last();
                let opaque = lit.iter().take(lit.len() - 1).map(|draw| draw as &dyn Drawable);
                let sparks = unlit.iter().map(|draw| draw as &dyn Drawable);
                self.canvas.draw(renderer, &Vec::from_iter(opaque.chain(sparks)))?;
            }
            Way::Objects(objects, renderer) => {
                self.canvas.draw(renderer, &Vec::from_iter(objects.draws(blinn_phong)))?;
            }
        }
        Ok(())
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.canvas.picture.clone())
    }
}
