//! Rastrum's side.

mod classic;
mod run;
mod shaders;

use std::marker::PhantomData;

use rastrum_core::format::{
    Depth16, Depth32F, DepthFormat, Format, R32F, R32U, Rgb565, Rgba8, Rgba32F, Stencil8,
};
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::math::{Rgba, Vec4};
use rastrum_core::{
    Assembly, Buffer, Colours, Draw, Indices, Instanced, Mesh, Query, Shader, Target,
};
use rastrum_tests::Way;

use crate::picture::Picture;
use crate::scene::{Effect, HEIGHT, Part, Scene, Surface, WIDTH};
use run::{Job, Path};
use shaders::{Cutout, Layered, Paint, Reshaped};

/// A scalar type, a back end, and a way of drawing.
#[derive(Clone, Copy, Debug)]
pub struct Ours {
    pub is_fixed: bool,
    path: Path,
}

impl Ours {
    pub fn all() -> Vec<Self> {
        let mut all = Self::on(false, Way::back_ends::<f32>());
        all.extend(Self::on(true, Way::back_ends::<Fixed>()));
        all
    }

    /// Every way of drawing in both scalar types, but only the fastest back end.
    pub fn fastest() -> Vec<Self> {
        [Self::on(false, [Simd::detect()]), Self::on(true, [Simd::SCALAR])].concat()
    }

    fn on(is_fixed: bool, back_ends: impl IntoIterator<Item = Simd>) -> Vec<Self> {
        let paths = back_ends.into_iter().flat_map(|simd| [Path::Batched(simd), Path::Tiled(simd)]);
        paths.chain([Path::Scanline]).map(|path| Self { is_fixed, path }).collect()
    }

    pub fn draw(self, scene: &Scene) -> Picture {
        if self.is_fixed { draw::<Fixed>(self.path, scene) } else { draw::<f32>(self.path, scene) }
    }
}

/// Makes room for a buffer with so many rows for each row of the frame.
fn buffer<F: Format>(format: F, units: &mut Vec<F::Unit>, rows: u32) -> Buffer<'_, F> {
    *units = vec![bytemuck::Zeroable::zeroed(); (WIDTH * HEIGHT * rows) as usize];
    Buffer::new(format, units, WIDTH, HEIGHT * rows).unwrap()
}

fn draw<S: Scalar>(path: Path, scene: &Scene) -> Picture {
    let mut picture = Picture::default();
    let Picture { colour, resolved, rgb565, vectors, numbers, integers, depth, stencil, counts } =
        &mut picture;
    if scene.surface == Surface::Small {
        let mut keys = Vec::new();
        let target = Target::new(buffer(Rgb565, rgb565, 1));
        let mut target = target.with_depth(buffer(Depth16, &mut keys, 1)).unwrap();
        *counts = passes::<S, _, _>(path, scene, &mut target, |part| part.job(part.paint()));
        *depth = keys.into_iter().map(|key| f32::from(key) / 65535.0).collect();
        return picture;
    }
    let rows = scene.surface.samples();
    let colour = buffer(Rgba8, colour, rows);
    let (depth, stencil) = (buffer(Depth32F, depth, rows), buffer(Stencil8, stencil, rows));
    macro_rules! completed {
        ($target:expr) => {
            $target.with_depth(depth).unwrap().with_stencil(stencil).unwrap()
        };
    }
    match scene.surface {
        Surface::Multisampled => {
            let target = Target::new(buffer(Rgba8, resolved, 1)).with_samples(colour).unwrap();
            let mut target = completed!(target);
            *counts = passes::<S, _, _>(path, scene, &mut target, |part| part.any_job());
            match path {
                Path::Scanline => target.resolve::<S>(Simd::SCALAR),
                Path::Batched(simd) => target.resolve::<S>(simd),
                Path::Tiled(_) => {}
            }
        }
        Surface::Layered => {
            let (vectors, numbers) = (buffer(Rgba32F, vectors, 1), buffer(R32F, numbers, 1));
            let colours = (colour, vectors, numbers, buffer(R32U, integers, 1));
            let mut target = completed!(Target::with_colours(colours).unwrap());
            *counts =
                passes::<S, _, _>(path, scene, &mut target, |part| part.job(Layered(part.paint())));
        }
        _ => {
            let mut target = completed!(Target::new(colour));
            *counts = passes::<S, _, _>(path, scene, &mut target, |part| part.any_job());
        }
    }
    picture
}

type MakeJob<S, C, D> = for<'a> fn(&'a Converted<'a, S>) -> Box<dyn Job<S, C, D> + 'a>;

/// Gives the counts.
fn passes<S: Scalar, C: Colours, D: DepthFormat>(
    path: Path,
    scene: &Scene,
    target: &mut Target<'_, C, D>,
    job: MakeJob<S, C, D>,
) -> Vec<u64> {
    let mut earlier = Vec::new();
    for pass in &scene.passes {
        let parts: Vec<_> = pass.parts.iter().map(|part| Converted::new(part, &earlier)).collect();
        let mut queries = vec![Query::default(); if pass.counts { parts.len() } else { 0 }];
        path.run(target, pass.clear, &parts.iter().map(job).collect(), &mut queries);
        earlier.extend(queries);
    }
    earlier.into_iter().map(Query::samples).collect()
}

/// A part in one scalar type.
struct Converted<'a, S> {
    part: &'a Part,
    vertices: Vec<(Vec4<S>, Rgba<S>)>,
    shifts: Vec<Vec4<S>>,
    short_indices: Vec<u16>,
    condition: Option<Query>,
}

type Streams<'a, S> = Instanced<&'a [(Vec4<S>, Rgba<S>)], &'a [Vec4<S>]>;

impl<'a, S: Scalar> Converted<'a, S> {
    fn new(part: &'a Part, queries: &[Query]) -> Self {
        let vertices = part.vertices.iter().map(|own| (own.position.cast(), own.colour.cast()));
        Self {
            part,
            vertices: vertices.collect(),
            shifts: part.shifts.iter().map(|shift| shift.cast()).collect(),
            short_indices: part.short_indices(),
            condition: part.condition.map(|number| queries[number]),
        }
    }

    fn paint(&self) -> Paint<S> {
        Paint(self.part.show, PhantomData)
    }

    fn any_job<C: Colours, D: DepthFormat>(&'a self) -> Box<dyn Job<S, C, D> + 'a> {
        match self.part.effect {
            Effect::None => self.job(self.paint()),
            Effect::Cutout => self.job(Cutout(self.paint())),
            Effect::Dots => self.job(Reshaped::<S, 1>(self.paint())),
            Effect::Zigzags => self.job(Reshaped::<S, 2>(self.paint())),
            Effect::Squares => self.job(Reshaped::<S, 3>(self.paint())),
        }
    }

    fn job<Sh, C: Colours, D: DepthFormat>(&'a self, shader: Sh) -> Box<dyn Job<S, C, D> + 'a>
    where
        Sh: Shader<Scalar = S, Attributes<S> = ((Vec4<S>, Rgba<S>), Vec4<S>)> + Sync + 'a,
    {
        let draw = Draw::new(self.mesh(), shader, self.part.state);
        Box::new(match self.condition {
            Some(query) => draw.conditional_on(query),
            None => draw,
        })
    }

    fn mesh(&self) -> Mesh<'_, Streams<'_, S>, Assembly> {
        let indices = match self.part.has_short_indices {
            true => Indices::U16(&self.short_indices),
            false => Indices::U32(&self.part.indices),
        };
        let mesh = Mesh::assembled(&self.vertices[..], indices, self.part.assembly).unwrap();
        mesh.instanced(&self.shifts[..]).unwrap()
    }
}
