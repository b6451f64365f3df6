//! Rastrum as a contender.

use anyhow::Result;
use rastrum::format::{Depth32F, Rgba8};
use rastrum::lanes::Simd;
use rastrum::shading::BlinnPhong;
use rastrum::texture::Texture;
use rastrum::{Buffer, Clear, Picture, Renderer, SceneRenderer, Target};

use crate::{Contender, ObjectDraw, Objects, Workload, blinn_phong};

/// A colour and a depth buffer.
pub struct Canvas {
    /// The colour buffer.
    pub picture: Picture,
    /// What a frame of the workload starts with.
    pub clear: Clear,
    depth: Vec<f32>,
}

impl Canvas {
    /// Buffers of the workload's size.
    pub fn new(workload: &Workload) -> Result<Self> {
        let picture = Picture::new(workload.size[0], workload.size[1])?;
        let depth = vec![0.0; picture.pixels().len()];
        Ok(Self { picture, clear: Clear::to(workload.settings.background), depth })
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
/// and parts with matrices of their own through [`Renderer`].
pub struct Rastrum<'a> {
    workload: &'a Workload,
    canvas: Canvas,
    way: Way<'a>,
}

enum Way<'a> {
    Scene(SceneRenderer<'a>),
    Objects {
        objects: Objects<'a>,
        draws: Vec<ObjectDraw<'a, BlinnPhong<f32, Option<Texture<'a>>>>>,
        renderer: Renderer,
    },
}

impl<'a> Rastrum<'a> {
    /// Prepares the workload.
    pub fn new(workload: &'a Workload, simd: Simd) -> Result<Self> {
        let renderer = Renderer::new(simd).discarding_depth();
        let way = if workload.placements.is_empty() {
            Way::Scene(SceneRenderer::new(workload.scene()?, renderer)?)
        } else {
            Way::Objects { objects: Objects::new(workload)?, draws: Vec::new(), renderer }
        };
        Ok(Self { workload, canvas: Canvas::new(workload)?, way })
    }

    /// The bytes of scratch memory that it has reserved.
    pub fn scratch_size(&self) -> usize {
        match &self.way {
            Way::Scene(scene) => scene.renderer().scratch_size(),
            Way::Objects { renderer, .. } => renderer.scratch_size(),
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
            Way::Objects { objects, draws, renderer } => {
                draws.clear();
                draws.extend(objects.draws(blinn_phong));
                let clear = self.canvas.clear;
                renderer.draw(&mut self.canvas.target()?, clear, draws)?;
            }
        }
        Ok(())
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.canvas.picture.clone())
    }
}
