//! `Target::draw_model`, against `Target::draw` and against values worked out by hand.

mod coverage;
mod surfaces;

use rastrum_core::baked::{Model, ModelDraw, Part};
use rastrum_core::format::{ColourFormat, Depth16};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Rect, Rgba, Vec3};
use rastrum_core::shading::{Material, Sun, Sunlit, Vertex, VertexLit};
use rastrum_core::texture::{Sampler, TexelFormat};
use rastrum_core::{Buffer, Clear, Compare, Cull, Draw, Indices, State, Strips, Target};

const SIDE: u32 = 128;
const FRAME: Rect = Rect::new(0, 0, SIDE, SIDE);

/// Each vertex is used once, in order.
static IN_ORDER: [u16; 1200] = {
    let (mut indices, mut index) = ([0; 1200], 0);
    while index < indices.len() {
        indices[index] = index as u16;
        index += 1;
    }
    indices
};

type AnyPart<'a, S, F> = Part<'a, S, Vertex<S>, F>;

fn part<S: Scalar, F: TexelFormat>(vertices: &[Vertex<S>], colour: [f32; 3]) -> AnyPart<'_, S, F> {
    let material = Material::matte(Vec3::from(colour).cast());
    Part::new("", vertices, Indices::U16(&IN_ORDER[..vertices.len()]), material).unwrap()
}

fn model<'a, S: Scalar, F: TexelFormat>(
    parts: &'a [AnyPart<'a, S, F>],
) -> Model<'a, S, Vertex<S>, F> {
    Model::new("", parts, Vec3::all(S::ZERO), Vec3::all(S::literal(50.0)))
}

fn sun<S: Scalar>() -> Sun<S> {
    Sun::white(Vec3::literal(0.3, 0.5, 1.0), S::literal(0.2))
}

/// Gives every surface its own colour, whichever way it faces.
fn ambient<S: Scalar>() -> Sun<S> {
    let mut sun = Sun::white(Vec3::literal(0.0, 0.0, 1.0), S::ONE);
    sun.colour = Vec3::all(S::ZERO);
    sun
}

/// Colours and depths.
type Pixels<U> = Vec<(U, u16)>;

/// The pixels of an area, which is drawn in strips of so many rows.
fn in_strips<C: ColourFormat<Unit: Default>>(
    format: C,
    (area, rows): (Rect, u32),
    mut draw: impl FnMut(&mut Target<Buffer<C>, Depth16>),
) -> Pixels<C::Unit> {
    let mut pixels = Vec::new();
    for strip in Strips::new([SIDE; 2], rows).unwrap().within(area) {
        let len = strip.len_for::<C>();
        let (mut colour, mut depth) = (vec![C::Unit::default(); len], vec![0; len]);
        let target = strip.target(format, &mut colour).unwrap();
        let target = &mut target.with_depth(strip.buffer(Depth16, &mut depth).unwrap()).unwrap();
        target.clear(Clear::to(Rgba::all(0.0)));
        draw(target);
        pixels.extend(colour.into_iter().zip(depth));
    }
    pixels
}

fn whole<C, S, F, const DITHER: bool, const BILINEAR: bool>(
    format: C,
    mut draw: ModelDraw<S, Vertex<S>, F, DITHER, BILINEAR>,
) -> Pixels<C::Unit>
where
    C: ColourFormat<Unit: Default>,
    S: Scalar,
    F: TexelFormat,
{
    in_strips(format, (FRAME, SIDE), |target| target.draw_model(&mut draw).unwrap())
}

/// A matte part as `Target::draw` shows it, with a division at every pixel.
fn exact<C: ColourFormat<Unit: Default>, S: Scalar, F: TexelFormat>(
    format: C,
    part: &AnyPart<S, F>,
    to_clip: Mat4<S>,
    (sampler, cull): (Sampler, Cull),
) -> Pixels<C::Unit> {
    let map = part.texture.map(|own| own.with_sampler(sampler.with_wrap(part.wrap, part.wrap)));
    let shader = VertexLit::new(to_clip, Sunlit::new(&part.material, &sun(), Vec3::all(S::ZERO)));
    let state = State::new().with_cull(cull).with_depth_test(Compare::Less);
    let draw = Draw::new(part.mesh, shader.textured(map), state);
    in_strips(format, (FRAME, SIDE), |target| _ = target.draw(&draw).unwrap())
}

fn is_covered<U>(&(_, depth): &(U, u16)) -> bool {
    depth < u16::MAX
}
