//! Any bytes, read as a frame to draw: its buffers, meshes, state and textures.
//!
//! Seeded tests and the fuzzer both use this.

mod choose;
mod paint;
mod scene;
mod state;

use std::marker::PhantomData;

use rastrum_core::format::{Depth16, Depth32F, DepthFormat, Format, Rgb565, Rgba8, Stencil8};
use rastrum_core::lanes::{Scalar, Simd};
use rastrum_core::math::Rect;
use rastrum_core::texture::Texture;
use rastrum_core::{
    Buffer, Colours, Draw, Drawable, Error, Frame, Mesh, Query, SAMPLES, Target, Workspace,
    min_arena_len,
};

use crate::Way;
use choose::Chooser;
use paint::{Paint, Reshaped};
use scene::{Part, Scene};

/// What the buffers hold at first.
const UNTOUCHED: u8 = 0x3e;

/// Draws the frame that `bytes` describe in every way and on every back end, and asserts that all
/// give what one triangle at a time gives. Says whether that changed a colour.
pub fn assert_all_ways_agree<S: Scalar>(bytes: &[u8]) -> bool {
    let scene = Scene::<S>::new(&mut Chooser::new(bytes));
    let wanted = render(&scene, None, &scene.parts);
    for simd in Way::back_ends::<S>() {
        let discarding = scene.is_multisampled.then_some(Batches::TiledDiscardingSamples);
        for batches in [Batches::AtOnce, Batches::Tiled].into_iter().chain(discarding) {
            let mut found = render(&scene, Some((simd, batches)), &scene.parts);
            if batches == Batches::TiledDiscardingSamples {
                found.memory[1].clone_from(&wanted.memory[1]);
            }
            for (name, (found, wanted)) in
                BUFFERS.iter().zip(found.memory.iter().zip(&wanted.memory))
            {
                let at = found.iter().zip(wanted).position(|(found, wanted)| found != wanted);
                assert_eq!(at, None, "{name} differs on {simd:?}, {batches:?}, for {scene:#?}");
            }
            assert_eq!(found.queries, wanted.queries, "on {simd:?}, {batches:?}, for {scene:#?}");
        }
    }
    wanted.memory[0] != render(&scene, None, &[]).memory[0]
}

/// How the tiled engine takes the triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Batches {
    AtOnce,
    Tiled,
    TiledDiscardingSamples,
}

const BUFFERS: [&str; 4] = ["colour", "a sample", "depth", "stencil"];

struct Outcome {
    memory: [Vec<u8>; 4],
    queries: Vec<Query>,
}

/// Without a back end, it draws one triangle at a time.
fn render<S: Scalar>(scene: &Scene<S>, way: Option<(Simd, Batches)>, parts: &[Part<S>]) -> Outcome {
    let Scene { size, window, .. } = *scene;
    let rows = if scene.is_multisampled { SAMPLES } else { 1 };
    let mut memory = [1, SAMPLES, rows, rows].map(|rows| Memory::new(window, rows, scene.gap));
    let [colour, samples, depth, stencil] = &mut memory;
    let origin = [window.left as u32, window.top as u32];
    let queries = if scene.is_multisampled {
        let target = Target::new(colour.buffer(Rgba8)).with_samples(samples.buffer(Rgba8));
        let target = target.unwrap().with_depth(depth.buffer(Depth16)).unwrap();
        let mut target =
            target.with_stencil(stencil.buffer(Stencil8)).unwrap().window_of(size, origin).unwrap();
        let queries = draw(scene, way, parts, &mut target);
        if matches!(way, None | Some((_, Batches::AtOnce))) {
            target.resolve::<S>(way.map_or(Simd::SCALAR, |(simd, _)| simd));
        }
        queries
    } else {
        let target = Target::new(colour.buffer(Rgb565)).with_depth(depth.buffer(Depth32F)).unwrap();
        let mut target =
            target.with_stencil(stencil.buffer(Stencil8)).unwrap().window_of(size, origin).unwrap();
        draw(scene, way, parts, &mut target)
    };
    Outcome { memory: memory.map(Memory::into_bytes), queries: queries.unwrap() }
}

fn draw<S: Scalar, C: Colours, D: DepthFormat>(
    scene: &Scene<S>,
    way: Option<(Simd, Batches)>,
    parts: &[Part<S>],
    target: &mut Target<'_, C, D>,
) -> Result<Vec<Query>, Error> {
    let [width, height] = scene.texture_size;
    let texture = Texture::mipmapped(Rgba8, &scene.texels, width, height)?;
    let mut queries = vec![Query::default(); scene.queries.min(parts.len())];
    let mut draws: Vec<Box<dyn Drawable<S>>> = Vec::new();
    let is_tiled = way.is_some_and(|(_, batches)| batches != Batches::AtOnce);
    if !is_tiled {
        target.clear(scene.clear);
    }
    for (number, part) in parts.iter().enumerate() {
        let mesh = Mesh::assembled(&part.vertices[..], &part.indices[..], part.assembly)?
            .instanced(&part.shifts[..])?;
        let paint = Paint(part.sampler.map(|sampler| texture.with_sampler(sampler)), PhantomData);
        macro_rules! add {
            ($shader:expr) => {{
                let draw = Draw::new(mesh, $shader, &part.state);
                match (way, queries.get_mut(number)) {
                    (None, Some(query)) => *query = target.query(&draw)?,
                    (None, None) => _ = target.draw_cached(&draw, &mut [0; 100])?,
                    _ => draws.push(Box::new(draw)),
                }
            }};
        }
        if part.is_reshaped { add!(Reshaped(paint)) } else { add!(paint) }
    }
    let Some((simd, batches)) = way else { return Ok(queries) };
    let draws: Vec<&dyn Drawable<S>> = draws.iter().map(Box::as_ref).collect();
    let mut workspace = Box::new(Workspace::new(simd));
    if is_tiled {
        let mut arena = vec![
            0x123;
            min_arena_len(scene.window.width(), scene.window.height())
                + scene.spare_words
        ];
        let mut frame = Frame::new(target, &draws, &mut arena)?.with_clear(scene.clear);
        if batches == Batches::TiledDiscardingSamples {
            frame = frame.discarding_samples();
        }
        frame.with_geometry_jobs(scene.jobs).finish_with_queries(&mut workspace, &mut queries);
    } else {
        for (number, draw) in draws.iter().enumerate() {
            let passed = workspace.query(target, draw)?;
            queries.get_mut(number).into_iter().for_each(|query| *query = passed);
        }
    }
    Ok(queries)
}

/// Room for a buffer of any format, with a gap after each row.
struct Memory {
    words: Vec<u32>,
    size: [u32; 2],
    stride: usize,
    row_bytes: usize,
}

impl Memory {
    fn new(window: Rect, rows: u32, gap: usize) -> Self {
        let (size, stride) =
            ([window.width(), window.height() * rows], window.width() as usize + gap);
        let words = vec![u32::from_le_bytes([UNTOUCHED; 4]); stride * (size[1] as usize + 1)];
        Self { words, size, stride: 4 * stride, row_bytes: 0 }
    }

    fn buffer<F: Format>(&mut self, format: F) -> Buffer<'_, F> {
        let [width, height] = self.size;
        self.row_bytes = width as usize * size_of::<F::Unit>();
        Buffer::from_bytes(
            format,
            bytemuck::cast_slice_mut(&mut self.words),
            width,
            height,
            self.stride,
        )
        .unwrap()
    }

    /// Asserts that nothing outside the buffer has changed.
    fn into_bytes(self) -> Vec<u8> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        for (y, row) in bytes.chunks(self.stride).enumerate() {
            let outside = &row[if y < self.size[1] as usize { self.row_bytes } else { 0 }..];
            assert!(outside.iter().all(|&byte| byte == UNTOUCHED), "a write outside row {y}");
        }
        bytes.to_vec()
    }
}
