//! The two loops that run a shader over a batch, and the call of its geometry stage.

use super::indices::MAX_VERTICES;
use super::pieces::LooseVertex;
use super::queue::{Queue, unpack_pixels};
use super::records::{CORNER_LEN, gather_fragments, read_interpolator, vertex_len};
use crate::format::to_depth;
use crate::geometry::{Primitive, Vertices, Viewport};
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Scalar};
use crate::math::{Components, Layout, build, for_each_component, from_fours, to_fours};
use crate::out_of_line;
use crate::program::{OutputParts as _, Shader, Sink, attributes, run_geometry};
use crate::raster::{FixedInterpolator, FloatInterpolator, Interpolator};
use crate::state::Provoking;

/// Vertices to shade, and where their results go.
pub struct VertexBatch<'a, S> {
    pub(super) indices: &'a [u32],
    pub(super) viewport: &'a Viewport<S>,
    pub(super) wants_varyings: bool,
    /// A record for each index.
    pub(super) records: &'a mut [u32],
    /// The coordinates of each clip position, for the triangles that have to be clipped.
    pub(super) positions: &'a mut [[u32; MAX_VERTICES]; 4],
}

pub(super) struct ShadeVertices<'a, 'b, Sh: Shader, V> {
    pub shader: &'a Sh,
    pub vertices: &'a V,
    pub batch: VertexBatch<'b, Sh::Scalar>,
}

impl<S: Scalar, Sh, V> Kernel<S> for ShadeVertices<'_, '_, Sh, V>
where
    Sh: Shader<Scalar = S>,
    V: Vertices<Item: Into<Sh::Attributes<S>>>,
{
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let VertexBatch { indices, viewport, wants_varyings, records, positions } = self.batch;
        let stride =
            if wants_varyings { vertex_len(<Sh::Varyings<L>>::LAYOUT) } else { CORNER_LEN };
        let staged_len = <Sh::Attributes<L>>::LAYOUT.count().next_multiple_of(4);
        let mut staged = [0; Layout::MAX_COUNT * MAX_WIDTH];
        for (vector, indices) in indices.chunks(L::WIDTH).enumerate() {
            for lane in 0..L::WIDTH {
                let index = indices.get(lane).or(indices.first()).map_or(0, |&index| index);
                for_each_component(
                    &attributes::<Sh>(self.vertices, index),
                    #[inline(always)]
                    |at, value: S| staged[lane * staged_len + at] = value.to_word(),
                );
            }
            let (position, varyings) = self.shader.vertex::<L>(from_fours(
                #[inline(always)]
                |first| Int::load_interleaved(&staged, first, staged_len),
            ));
            let at = vector * L::WIDTH;
            for (column, coordinate) in positions.iter_mut().zip(&position.to_array()) {
                coordinate.to_bits().store_wrapping(column, at);
            }
            Int::store_interleaved(
                viewport.corner(position).to_words(),
                records,
                at * stride,
                stride,
            );
            if wants_varyings {
                to_fours(
                    &varyings,
                    #[inline(always)]
                    |first, quad: [Int<L>; 4]| {
                        Int::store_interleaved(
                            quad,
                            records,
                            at * stride + CORNER_LEN + first,
                            stride,
                        )
                    },
                );
            }
        }
    }
}

pub(super) fn shade_primitive<S: Scalar, Sh: Shader<Scalar = S>>(
    shader: &Sh,
    primitive: &Primitive<LooseVertex<S>>,
    provoking: Provoking,
    draw: Sink<'_, LooseVertex<S>>,
) {
    let typed = primitive
        .vertices
        .each_ref()
        .map(|(position, values)| (*position, build(|index| values[index % Layout::MAX_COUNT])));
    run_geometry(shader, &primitive.with_vertices(typed), provoking, &mut |made| {
        draw(&made.with_vertices(made.vertices.each_ref().map(|(position, varyings)| {
            let mut values = [S::ZERO; _];
            for_each_component(varyings, |index, value| values[index % Layout::MAX_COUNT] = value);
            (*position, values)
        })));
    });
}

pub(super) struct ShadeFragments<'a, Sh> {
    pub shader: &'a Sh,
    pub records: &'a [u32],
    pub queue: &'a mut Queue,
}

impl<Sh: Shader> Kernel<Sh::Scalar> for ShadeFragments<'_, Sh> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = Sh::Scalar>>(self) {
        let Self { shader, records, queue } = self;
        let effects = <Sh::Output<L>>::EFFECTS;
        queue.pad();
        let mut current = None::<(i32, FloatInterpolator<_, Sh::Varyings<Sh::Scalar>>)>;
        let mut fixed = None::<(i32, FixedInterpolator<L, Sh::Varyings<L>>)>;
        for at in queue.vectors::<L>() {
            let ids = Int::<L>::load_wrapping(&queue.ids, at);
            let pixels = unpack_pixels(Int::load_wrapping(&queue.pixels, at));
            let first = queue.ids[at % queue.ids.len()] as i32;
            let fragment = if L::FIXED {
                if fixed.as_ref().is_none_or(|(id, _)| *id != first) {
                    out_of_line!(L, || fixed = Some((first, read_interpolator(records, first))));
                }
                let Some((_, interpolator)) = &fixed else { continue };
                interpolator.at(pixels)
            } else if L::WIDTH == 1 || ids.equals(first).all() {
                if current.as_ref().is_none_or(|(id, _)| *id != first) {
                    out_of_line!(L, || current = Some((first, read_interpolator(records, first))));
                    // It must stay in memory, from where a broadcast is a plain load.
                    core::hint::black_box(&mut current);
                }
                let Some((_, interpolator)) = &current else { continue };
                FloatInterpolator::splat(interpolator).at(pixels)
            } else {
                gather_fragments(records, ids, pixels)
            };
            let output = shader.fragment::<L>(&fragment);
            for index in 0..effects.colours {
                queue.set_colour(index, at, output.colour(index));
            }
            if effects.discards {
                let live = output.kept().select_int(Int::load_wrapping(&queue.live, at), 0);
                live.store_wrapping(&mut queue.live, at);
            }
            if let Some(depth) = output.depth() {
                to_depth(depth).to_bits().store_wrapping(&mut queue.depths[0], at);
            }
        }
    }
}
