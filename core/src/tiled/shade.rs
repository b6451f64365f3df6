//! All of this engine that is compiled for each shader: the loops that run it over a batch.

use super::columns::{Columns, POSITION_LEN};
use super::queue::{Queue, unpack_pixels};
use super::records::{SCREEN_VERTEX_LEN, gather_triangles, vertex_len};
use super::setup::{RecentSetups, TriangleSetup, flat_fragment};
use crate::format::to_depth;
use crate::geometry::{Primitive, Vertices};
use crate::invariant::below;
use crate::lanes::{Int, Kernel, Lanes, Runs, Scalar, Simd};
use crate::math::{Components, Layout, Vec4, build, for_each_component, from_fours};
use crate::out_of_line;
use crate::program::{
    Converts, OutputParts, Shader, ShaderVisitor, Sink, read_attributes, run_geometry,
};
use crate::raster::{FixedInterpolator, Interpolator};
use crate::state::Provoking;

/// Writes the attributes of each vertex as words, padded to a multiple of four.
pub(super) fn fetch_attributes<
    S: Scalar,
    A: Components<S>,
    V: Vertices,
    R: Converts<V::Item, A>,
>(
    vertices: &V,
    indices: &[u32],
    words: &mut [u32],
) {
    let stride = const { A::LAYOUT.count().next_multiple_of(4) };
    for (words, &index) in words.chunks_exact_mut(stride.max(1)).zip(indices) {
        let attributes = read_attributes::<S, A, V, R>(vertices, index);
        for_each_component(
            &attributes,
            #[inline(always)]
            |at, value: S| words[at] = value.to_word(),
        );
    }
}

/// A batch for one of a shader's stages.
pub enum Batch<'a> {
    Vertices(&'a mut Columns),
    Fragments { records: &'a [u32], queue: &'a mut Queue },
}

/// Runs whatever shader it visits over a batch.
pub(super) struct Shade<'a>(pub Simd, pub Batch<'a>);

impl<S: Scalar> ShaderVisitor<S> for Shade<'_> {
    #[inline(always)]
    fn visit<Sh: Shader<Scalar = S>>(self, shader: &Sh) {
        S::dispatch(self.0, ShaderKernel { shader, batch: self.1 });
    }
}

struct ShaderKernel<'a, 'b, Sh> {
    shader: &'a Sh,
    batch: Batch<'b>,
}

impl<Sh: Shader> Kernel<Sh::Scalar> for ShaderKernel<'_, '_, Sh> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = Sh::Scalar>>(self) {
        match self.batch {
            Batch::Vertices(columns) => shade_vertices::<L, Sh>(self.shader, columns),
            Batch::Fragments { records, queue } => {
                shade_fragments::<L, Sh>(self.shader, records, queue);
            }
        }
    }
}

#[inline(always)]
fn shade_vertices<L: Lanes, Sh: Shader<Scalar = L::Scalar>>(shader: &Sh, columns: &mut Columns) {
    out_of_line!(L, move || vertex_loop::<L, Sh>(shader, columns));
}

#[inline(always)]
fn vertex_loop<L: Lanes, Sh: Shader<Scalar = L::Scalar>>(shader: &Sh, columns: &mut Columns) {
    for at in columns.vectors::<L>() {
        let (position, varyings) = shader.vertex::<L>(build(
            #[inline(always)]
            |index| L::from_bits(columns.get(index, at)),
        ));
        columns.set(0, at, position.x.to_bits());
        columns.set(1, at, position.y.to_bits());
        columns.set(2, at, position.z.to_bits());
        columns.set(3, at, position.w.to_bits());
        if columns.wants_varyings {
            for_each_component(
                &varyings,
                #[inline(always)]
                |index, value: L| columns.set(POSITION_LEN + index, at, value.to_bits()),
            );
        }
    }
}

#[inline(always)]
fn shade_fragments<L: Lanes, Sh: Shader<Scalar = L::Scalar>>(
    shader: &Sh,
    records: &[u32],
    queue: &mut Queue,
) {
    out_of_line!(L, move || {
        if const { L::FIXED } {
            fixed_point_fragment_loop::<L, Sh>(shader, records, queue);
        } else {
            fragment_loop::<L, Sh>(shader, records, queue);
        }
    });
}

#[inline(always)]
fn fragment_loop<L: Lanes, Sh: Shader<Scalar = L::Scalar>>(
    shader: &Sh,
    records: &[u32],
    queue: &mut Queue,
) {
    let layout = const { &<Sh::Varyings<L>>::LAYOUT };
    // For vectors whose lanes are all of one triangle, and for those that mix several.
    let (mut single, mut mixed) = (RecentSetups::<L::Scalar>::new(), TriangleSetup::<L>::new());
    for at in queue.vectors::<L>() {
        let (ids, first) = (Int::<L>::load_from(&queue.ids, at), queue.id(at));
        let pixels = unpack_pixels(Int::load_from(&queue.pixels, at));
        let shift = queue.centroid_shift(at);
        let fragment = if const { <Sh::Varyings<L>>::LAYOUT.is_all_flat() && L::WIDTH > 1 } {
            Some(flat_fragment(records, ids, pixels, shift))
        } else if const { L::WIDTH > 1 } && !ids.equals(first).all() {
            mixed.read(records, ids, layout);
            mixed.fragment(pixels, shift)
        } else {
            single.of(records, first, layout).splat_fragment(pixels, shift)
        };
        let Some(fragment) = fragment else { return };
        store_output(queue, at, &shader.fragment::<L>(&fragment));
    }
}

/// Fixed point has one lane, and a set-up that depends on the varyings' values.
#[inline(always)]
fn fixed_point_fragment_loop<L: Lanes, Sh: Shader<Scalar = L::Scalar>>(
    shader: &Sh,
    records: &[u32],
    queue: &mut Queue,
) {
    let mut current = None::<((i32, [i32; 2]), FixedInterpolator<L, Sh::Varyings<L>>)>;
    for at in queue.vectors::<L>() {
        let id = Int::<L>::load_from(&queue.ids, at);
        let shift = queue.centroid_shift::<L>(at).map_or([0; 2], |[x, y]| [x.lane(0), y.lane(0)]);
        current.take_if(|(known, _)| *known != (id.lane(0), shift));
        let (_, interpolator) = current.get_or_insert_with(|| {
            let (triangle, vertices) = gather_triangles(records, id);
            let varyings = vertices.map(|vertex| {
                let record = Runs::new(records, vertex, vertex_len(<Sh::Varyings<L>>::LAYOUT));
                from_fours(|first| record.four(SCREEN_VERTEX_LEN + first))
            });
            ((id.lane(0), shift), Interpolator::new(&triangle.shifted(shift), &varyings))
        });
        let fragment = interpolator.at(unpack_pixels(Int::load_from(&queue.pixels, at)));
        store_output(queue, at, &shader.fragment::<L>(&fragment));
    }
}

#[inline(always)]
fn store_output<L: Lanes, O: OutputParts<L>>(queue: &mut Queue, at: usize, output: &O) {
    for buffer in 0..O::EFFECTS.colours {
        queue.set_colour(buffer, at, output.colour(buffer));
    }
    if const { O::EFFECTS.discards } {
        let coverage = output.kept().select_int(Int::load_from(&queue.coverage, at), 0);
        coverage.store_in(&mut queue.coverage, at);
    }
    if const { O::EFFECTS.writes_depth }
        && let Some(depth) = output.depth()
    {
        to_depth(depth).to_bits().store_in(&mut queue.depths[0], at);
    }
}

/// A clip position, and varyings that have lost their type.
pub(super) type AnyVertex<S> = (Vec4<S>, [S; Layout::MAX_COUNT]);

/// Runs the geometry shader on one primitive.
pub(super) fn shade_primitive<S: Scalar, Sh: Shader<Scalar = S>>(
    shader: &Sh,
    primitive: &Primitive<AnyVertex<S>>,
    provoking: Provoking,
    draw: Sink<'_, AnyVertex<S>>,
) {
    let typed = primitive.vertices.each_ref().map(|(position, values)| {
        (*position, build(|index| values[below(index, Layout::MAX_COUNT)]))
    });
    run_geometry(shader, &primitive.with_vertices(typed), provoking, &mut |made| {
        draw(&made.with_vertices(made.vertices.each_ref().map(|(position, varyings)| {
            let mut values = [S::ZERO; _];
            for_each_component(varyings, |index, value| {
                values[below(index, Layout::MAX_COUNT)] = value;
            });
            (*position, values)
        })));
    });
}
