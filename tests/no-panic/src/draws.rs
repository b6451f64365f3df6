//! The draws, and what a program calls to prepare them.

use rastrum_core::format::{
    ChannelMasks, ColourFormat, Depth16, Depth32F, DepthFormat, Mono1, NoDepth, Rgb565, Rgba8,
};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum_core::shading::{
    BlinnPhong, CompactVertex, Gouraud, Sunlit, TexturedVertexLit, Unlit, Vertex,
};
use rastrum_core::texture::{Paletted, Texture, generate_mipmaps};
use rastrum_core::{
    Buffer, Clear, Cluster, Draw, Drawable, Error, Fragment, Frame, Indices, Mesh, PerPixel,
    Strips, Target, Workspace,
};

use crate::keep;

type Screen<'a, F, D> = Target<'a, Buffer<'a, F>, D>;
type Lit<'a, S> = Draw<'a, BlinnPhong<S, Option<Texture<'a>>>, &'a [Vertex<S>]>;
type Smooth<'a, S> = Draw<'a, TexturedVertexLit<S, Texture<'a, Rgb565>>, &'a [CompactVertex]>;
type Shiny<'a, S> = Draw<'a, Gouraud<S>, &'a [Vertex<S>]>;
type Plain<'a, S> = Draw<'a, Unlit<S, Texture<'a, Paletted<'a>>>, &'a [Vertex<S>]>;
/// Closures that discard, and which are as opaque as their arguments.
type Closures =
    PerPixel<fn(Vec4) -> (Vec4, f32), fn(&Fragment<f32, f32>) -> Option<Rgba>, Vec4, f32>;
type Custom<'a> = Draw<'a, Closures, &'a [Vec4]>;

pub fn keep_all() {
    keep_for::<f32>();
    keep_for::<Fixed>();
    keep! {
        Buffer::<Mono1>::with_stride => (_, _, _, _, _);
        Buffer::<ChannelMasks>::from_bytes => (_, _, _, _, _);
        ChannelMasks::new => (_, _, _, _);
        Texture::<Rgba8>::mipmapped => (_, _, _, _);
        generate_mipmaps::<Rgb565> => (_, _, _, _);
        |target: &mut Screen<'_, Rgba8, Depth32F>, draw: &Custom<'_>| target.draw(draw) => (_, _);
        erase::<f32, Custom<'_>> => (_);
    }
}

fn keep_for<S: Scalar>() {
    keep! {
        Mat4::<S>::look_at => (_, _, _);
        Mat4::<S>::perspective => (_, _, _, _);
        Mat4::<S>::orthographic => (_, _, _, _, _, _);
        Mat4::<S>::rotation => (_, _);
        Mat4::<S>::inverse => (_);
        Mat4::<S>::normal_matrix => (_);
        Sunlit::<S>::new => (_, _, _);
        |vertices: &'static [Vertex<S>], indices: Indices<'static>| Mesh::indexed(vertices, indices) => (_, _);
        |triangles: &[[Vec3<S>; 3]], end| Cluster::around(triangles.iter().copied(), end) => (_, _);
        |mesh: &Mesh<'_, &'static [Vertex<S>]>, scratch: &'static mut [u16]| {
            mesh.back_to_front(scratch, |vertex| vertex.position.z)
        } => (_, _);

        in_strips::<S> => (_, _, _, _, _, _);
        |target: &mut Screen<'_, ChannelMasks, Depth32F>, draw: &Lit<'_, S>| target.draw(draw) => (_, _);
        |target: &mut Screen<'_, Mono1, NoDepth>, draw: &Plain<'_, S>| target.draw(draw) => (_, _);

        erase::<S, Lit<'_, S>> => (_);
        erase::<S, Shiny<'_, S>> => (_);
        in_batches_and_tiles::<S, Rgba8, Depth32F> => (_, _, _, _, _);
        in_batches_and_tiles::<S, Rgb565, Depth16> => (_, _, _, _, _);
    }
}

fn in_strips<S: Scalar>(
    [width, height, rows]: [u32; 3],
    colour: &mut [u16],
    depth: &mut [u16],
    cache: &mut [u32],
    clear: Clear,
    draw: &Smooth<'_, S>,
) -> Result<(), Error> {
    for strip in Strips::new([width, height], rows)? {
        let mut target = strip.target(Rgb565, colour)?.with_depth(strip.buffer(Depth16, depth)?)?;
        target.clear(clear);
        target.draw_cached(draw, cache)?;
    }
    Ok(())
}

/// Keeps a draw's vertex and fragment loops, for every back end.
fn erase<S: Scalar, T: Drawable<S> + 'static>(draw: &T) -> &dyn Drawable<S> {
    draw
}

fn in_batches_and_tiles<S: Scalar, F: ColourFormat, D: DepthFormat>(
    target: &mut Screen<'_, F, D>,
    draws: &[&dyn Drawable<S>],
    arena: &mut [u32],
    workspace: &mut Workspace,
    (clear, jobs): (Clear, usize),
) -> Result<(), Error> {
    for draw in draws {
        workspace.draw(target, draw)?;
    }
    let frame = Frame::new(target, draws, arena)?.with_clear(clear).with_geometry_jobs(jobs);
    let frame =
        if jobs.is_multiple_of(2) { frame } else { frame.discarding_depth().discarding_samples() };
    frame.finish(workspace);
    Ok(())
}
