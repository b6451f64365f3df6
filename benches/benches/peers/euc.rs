//! The `euc` crate as a contender.
//!
//! It has neither threads nor a vertex cache, so it is given both: each vertex is shaded once, and
//! each thread then draws all triangles into a band of rows of its own.

use std::array;
use std::ops::Range;

use anyhow::Result;
use euc::buffer::Buffer2d;
use euc::rasterizer::Triangles;
use euc::{Interpolate, Pipeline, Target};
use rastrum::math::{Rgba, Vec3, Vec4};
use rastrum::shading::Sunlit;
use rastrum::{Picture, Shading, Vertex};
use rastrum_benches::workload::Technique;
use rastrum_benches::{Contender, Uniforms, Workload};
use rayon::prelude::*;

pub struct Euc<'a> {
    workload: &'a Workload,
    /// The run of the model's vertices that each part uses.
    runs: Vec<Range<usize>>,
    shaded: Shaded,
    bands: Vec<Band>,
}

/// The vertex shader's output for each vertex of the model.
enum Shaded {
    Gouraud(Vec<(Vec4, Varyings<2>)>),
    Phong(Vec<(Vec4, Varyings<6>)>),
}

struct Band {
    rows: Range<u32>,
    colour: Buffer2d<[u8; 4]>,
    depth: Buffer2d<f32>,
}

impl<'a> Euc<'a> {
    /// Why it cannot draw some workloads. Those without textures need no clipping either.
    pub const LIMITS: &'static str = "it does not clip, gives shaders no derivatives with which to choose a mipmap, and is set up \
         for opaque pixels only";

    /// Prepares the workload for the current rayon pool, if `euc` can draw it.
    pub fn new(workload: &'a Workload) -> Option<Self> {
        let (model, [width, height]) = (&workload.model, workload.size);
        if !model.pictures.is_empty() || workload.technique != Technique::Opaque {
            return None;
        }
        let runs = model.parts.iter().map(|part| {
            let indices = part.triangles.as_flattened().iter().map(|&index| index as usize);
            Some(indices.clone().min()?..indices.max()? + 1)
        });
        let threads = rayon::current_num_threads() as u32;
        let bands = (0..threads).map(|band| {
            let rows = height * band / threads..height * (band + 1) / threads;
            let size = [width as usize, rows.len()];
            Band { rows, colour: Buffer2d::new(size, [0; 4]), depth: Buffer2d::new(size, 1.0) }
        });
        let (count, origin) = (model.vertices.len(), Vec4::default());
        let shaded = match workload.settings.shading {
            Shading::Gouraud => Shaded::Gouraud(vec![(origin, Varyings([0.0; 2])); count]),
            _ => Shaded::Phong(vec![(origin, Varyings([0.0; 6])); count]),
        };
        Some(Self { workload, runs: runs.collect::<Option<_>>()?, shaded, bands: bands.collect() })
    }
}

impl Contender for Euc<'_> {
    fn draw(&mut self) -> Result<()> {
        let Self { workload, runs, shaded, bands } = self;
        match shaded {
            Shaded::Gouraud(shaded) => draw(workload, runs, shaded, bands),
            Shaded::Phong(shaded) => draw(workload, runs, shaded, bands),
        }
        Ok(())
    }

    fn picture(&self) -> Result<Picture> {
        let mut picture = Picture::new(self.workload.size[0], self.workload.size[1])?;
        let pixels = self.bands.iter().flat_map(|band| band.colour.as_ref());
        picture.pixels_mut().iter_mut().zip(pixels).for_each(|(copy, pixel)| *copy = *pixel);
        Ok(picture)
    }
}

fn draw<V: Lit>(
    workload: &Workload,
    runs: &[Range<usize>],
    shaded: &mut [(Vec4, V)],
    bands: &mut [Band],
) {
    /// Fewer vertices are not worth handing to another thread.
    const BATCH: usize = 4096;

    let model = &workload.model;
    let uniforms: Vec<Uniforms> = workload.uniforms().collect();
    for (run, uniforms) in runs.iter().zip(&uniforms) {
        let (to_clip, lighting) = (uniforms.to_clip, uniforms.lighting());
        let vertices = shaded[run.clone()].par_iter_mut().zip(&model.vertices[run.clone()]);
        vertices.with_min_len(BATCH).for_each(|(shaded, vertex)| {
            *shaded = (to_clip.transform_point(vertex.position.into()), V::new(&lighting, vertex));
        });
    }
    bands.par_iter_mut().for_each(|Band { rows, colour, depth }| {
        colour.clear(bytes(workload.settings.background));
        depth.clear(1.0);
        let (height, band_height) = (workload.size[1] as f32, rows.len() as f32);
        let stretch = height / band_height;
        let shift = ((rows.start + rows.end) as f32 - height) / band_height;
        for (part, uniforms) in model.parts.iter().zip(&uniforms) {
            let pipeline = BandPipeline { shaded, lighting: uniforms.lighting(), stretch, shift };
            pipeline.draw::<Triangles<_>, _>(part.triangles.as_flattened(), colour, Some(depth));
        }
    });
}

struct BandPipeline<'a, V> {
    shaded: &'a [(Vec4, V)],
    lighting: Sunlit,
    /// These take the frame's clip y to the band's.
    stretch: f32,
    shift: f32,
}

impl<V: Lit> Pipeline for BandPipeline<'_, V> {
    type Vertex = u32;
    type VsOut = V;
    type Pixel = [u8; 4];

    #[inline(always)]
    fn vert(&self, &index: &u32) -> ([f32; 4], V) {
        let (Vec4 { x, y, z, w }, varyings) = self.shaded[index as usize];
        ([x, y * self.stretch + w * self.shift, z, w], varyings)
    }

    #[inline(always)]
    fn frag(&self, varyings: &V) -> [u8; 4] {
        bytes(self.lighting.colour(varyings.strengths(&self.lighting), Rgba::all(1.0)))
    }
}

#[inline(always)]
fn bytes(colour: Rgba) -> [u8; 4] {
    colour.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// Varyings from which a pixel is lit.
trait Lit: Interpolate + Copy + Send + Sync {
    fn new(lighting: &Sunlit, vertex: &Vertex) -> Self;
    fn strengths(self, lighting: &Sunlit) -> [f32; 2];
}

#[derive(Clone, Copy)]
struct Varyings<const N: usize>([f32; N]);

/// Gouraud: the strengths themselves.
impl Lit for Varyings<2> {
    fn new(lighting: &Sunlit, vertex: &Vertex) -> Self {
        Self(lighting.strengths(vertex.position.into(), vertex.normal.into()))
    }

    fn strengths(self, _: &Sunlit) -> [f32; 2] {
        self.0
    }
}

/// Blinn-Phong: the position and the normal.
impl Lit for Varyings<6> {
    fn new(_: &Sunlit, &Vertex { position: [x, y, z], normal: [i, j, k], .. }: &Vertex) -> Self {
        Self([x, y, z, i, j, k])
    }

    fn strengths(self, lighting: &Sunlit) -> [f32; 2] {
        let [x, y, z, i, j, k] = self.0;
        lighting.strengths(Vec3::new(x, y, z), Vec3::new(i, j, k))
    }
}

/// Faster than `euc`'s own, whose `mul_add` is a call in a build for any x86-64.
impl<const N: usize> Interpolate for Varyings<N> {
    #[inline(always)]
    fn lerp2(a: Self, b: Self, x: f32, y: f32) -> Self {
        Self(array::from_fn(|i| a.0[i] * x + b.0[i] * y))
    }

    #[inline(always)]
    fn lerp3(a: Self, b: Self, c: Self, x: f32, y: f32, z: f32) -> Self {
        Self(array::from_fn(|i| a.0[i] * x + b.0[i] * y + c.0[i] * z))
    }
}
