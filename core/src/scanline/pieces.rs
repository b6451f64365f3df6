//! The general path: any primitive under any state, by way of the triangles that the clipper cuts it
//! into.

use core::borrow::Borrow;

use super::fill::VisibleTriangle;
use super::fragment::draw_fragment;
use super::vertex::ShadedVertex;
use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::{
    Assembly, Bounds, Clipper, Piece, PointStyle, Triangle, Vertices, Viewport, Volume,
    sample_reach, sample_shift,
};
use crate::lanes::{Int, Lanes, Mask, Scalar};
use crate::limits::SAMPLES;
use crate::math::{Block, Components, Rect, build};
use crate::merge::{Candidates, coverage_of_alpha};
use crate::program::{
    Attributes, ClipVertex, Converts, Draw, OutputParts as _, Shader, read_attributes, run_geometry,
};
use crate::raster::{
    DepthPlane, Edges, FixedInterpolator, FloatInterpolator, Interpolator, for_each_chunk,
};
use crate::state::{Query, State};
use crate::target::{Colours, Target};

/// Gives the bounds of what it may have changed, and if it `COUNTS`, the samples that passed.
#[inline(never)]
pub(super) fn draw<const COUNTS: bool, C: Colours, D: DepthFormat, Sh: Shader, V, St, A, R>(
    target: &mut Target<'_, C, D>,
    draw: &Draw<'_, Sh, V, St, A, R>,
) -> Result<(Rect, Query), Error>
where
    V: Vertices,
    R: Converts<V::Item, Attributes<Sh>>,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    let state = draw.state.borrow();
    let viewport = Viewport::new(state, target.frame(), target.window())?;
    let clipper = Clipper::new(Volume::new(viewport, state), state, D::STEP, C::SAMPLES);
    let (mut dirty, mut query) = (Rect::EMPTY, Query::default());
    let mut fill = |piece: &Piece<'_, Sh::Scalar>, originals: [&Sh::Varyings<Sh::Scalar>; 3]| {
        let Piece { triangle, .. } = piece;
        let bounds = Bounds::of_samples(&triangle.corners, sample_reach(C::SAMPLES));
        let bounds = bounds.within(viewport.visible).lane(0);
        if bounds.is_empty() {
            return;
        }
        dirty = dirty.union(bounds);
        let varyings = [0, 1, 2].map(|corner| varyings_at(piece, corner, originals));
        if COUNTS || C::SAMPLES > 1 {
            let (shader, state) = (&draw.shader, draw.state.borrow());
            query += if <Sh::Scalar>::FIXED {
                fill_samples::<FixedInterpolator<_, _>, _, _, _, _>(
                    target, shader, state, triangle, &varyings, bounds,
                )
            } else {
                fill_samples::<FloatInterpolator<_, _>, _, _, _, _>(
                    target, shader, state, triangle, &varyings, bounds,
                )
            };
        } else if let Some(visible) = VisibleTriangle::of_piece(triangle, viewport.visible) {
            let vertices = [0, 1, 2]
                .map(|at| ShadedVertex { screen: triangle.corners[at], varyings: varyings[at] });
            visible.fill(target, draw, vertices.each_ref());
        }
    };
    let mut primitives = draw.primitives();
    for number in 0..primitives.count() {
        let Some(primitive) = primitives.get(number) else { continue };
        let mut vertices =
            [shade_vertex::<_, _, R>(&draw.shader, &draw.mesh.vertices, primitive.vertices[0]); 3];
        for at in 1..primitive.kind as usize {
            vertices[at] =
                shade_vertex::<_, _, R>(&draw.shader, &draw.mesh.vertices, primitive.vertices[at]);
        }
        run_geometry(
            &draw.shader,
            &primitive.with_vertices(vertices),
            state.provoking,
            &mut |primitive| {
                let [(a, first), (b, second), (c, third)] = &primitive.vertices;
                let varying = |index| [first, second, third].map(|own| own.component(index));
                let points = PointStyle::new(<Sh::Varyings<Sh::Scalar>>::LAYOUT, varying);
                clipper.cut(&primitive.with_vertices([*a, *b, *c]), points, &mut |piece| {
                    fill(piece, [first, second, third])
                });
            },
        );
    }
    Ok((dirty, query))
}

#[inline(never)]
fn shade_vertex<Sh: Shader, V: Vertices, R: Converts<V::Item, Attributes<Sh>>>(
    shader: &Sh,
    vertices: &V,
    index: u32,
) -> ClipVertex<Sh> {
    shader.vertex(read_attributes::<_, _, _, R>(vertices, index))
}

/// The varyings at a corner of a piece.
#[inline(never)]
fn varyings_at<S: Scalar, V: Components<S>>(
    piece: &Piece<'_, S>,
    corner: usize,
    originals: [&V; 3],
) -> V {
    build(|index| {
        piece.varying(corner, V::LAYOUT, index, originals.map(|own| own.component(index)))
    })
}

/// Fills a triangle sample by sample, and shades each pixel at most once.
fn fill_samples<I, S: Scalar, C: Colours, D: DepthFormat, Sh: Shader<Scalar = S>>(
    target: &mut Target<'_, C, D>,
    shader: &Sh,
    state: &State,
    triangle: &Triangle<S>,
    varyings: &[Sh::Varyings<S>; 3],
    bounds: Rect,
) -> Query
where
    I: Interpolator<S, Sh::Varyings<S>>,
{
    let (interpolator, window) = (I::new(triangle, varyings), target.window());
    // The triangle as each sample sees it.
    let shifted: [_; SAMPLES as usize] =
        core::array::from_fn(|sample| triangle.shifted(sample_shift(state, sample, C::SAMPLES)));
    let (depths, is_front) = (shifted.each_ref().map(DepthPlane::new), triangle.is_front().any());
    let alpha = <Sh::Output<S>>::EFFECTS.sample_alpha(state, C::SAMPLES);
    let shade = |pixel| {
        let at_centroid = (state.centroid && state.spreads_samples(C::SAMPLES))
            .then(|| triangle.centroid_shift(pixel).map(|shift| shift.lane(0)))
            .filter(|&shift| shift != [0; 2])
            .map(|shift| I::new(&triangle.shifted(shift), varyings));
        shader.fragment(&at_centroid.as_ref().unwrap_or(&interpolator).at(pixel))
    };
    let mut query = Query::default();
    for_each_chunk(bounds, |chunk| {
        let (edges, local) = (
            shifted.map(|triangle| Edges::new(triangle.points(0), chunk)),
            chunk.relative_to(chunk),
        );
        let origin = chunk.relative_to(window);
        for y in 0..local.bottom {
            let spans = edges.map(|edges| edges.span(y, 0..local.right));
            for x in 0..local.right {
                let pixel = [Int::splat(chunk.left) + x, Int::splat(chunk.top) + y];
                let block = Block { x: origin.left.wrapping_add(x), y: origin.top.wrapping_add(y) };
                let mut output = None;
                for sample in (0..C::SAMPLES).filter(|&sample| spans[sample].contains(&x)) {
                    let candidate = Candidates {
                        block,
                        live: Mask::splat(true),
                        depth: depths[sample].at(pixel),
                        is_front,
                    };
                    let mut shaded = || *output.get_or_insert_with(|| shade(pixel));
                    if state.dropped_samples(C::SAMPLES) & 1 << sample != 0
                        || alpha.to_coverage
                            && coverage_of_alpha(shaded().colour(0).a).lane(0) & 1 << sample == 0
                    {
                        continue;
                    }
                    query += Query(
                        target
                            .with_sample(sample, |target| {
                                draw_fragment(target, state, candidate, alpha.to_one, shaded)
                            })
                            .into(),
                    );
                }
            }
        }
    });
    query
}
