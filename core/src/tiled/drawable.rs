//! A draw with its types erased.

use core::borrow::Borrow;

use super::shade::{AnyVertex, Batch, Shade, fetch_attributes, shade_primitive};
use crate::geometry::{Assembly, Clusters, Indices, Primitive, Primitives, Triangles, Vertices};
use crate::lanes::{Scalar, Simd};
use crate::math::{Components, Layout};
use crate::merge::Clear;
use crate::program::{Attributes, Converts, Draw, Effects, OutputParts, Shader, Sink};
use crate::state::State;
use crate::target::TargetInfo;

/// Any [`Draw`] whose shader works in `S`, or a [`Clear`]. As `&dyn Drawable` or `Box<dyn Drawable>`, draws with
/// different shaders can stand in one list.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a draw",
    note = "give a `Draw`, a `&dyn Drawable`, or with the feature `alloc` a `Box<dyn Drawable>`",
    note = "a draw's shader, vertices and state must be `Sync`"
)]
#[doc(alias = "draw call")]
pub trait Drawable<S: Scalar = f32>: Program<S> {
    /// The number of triangles in its mesh, for [`arena_len`](crate::arena_len). A line, a point or
    /// a face that is not filled counts as several.
    fn triangle_count(&self) -> u32 {
        let Description { primitives, fills_triangles, .. } = self.describe();
        primitives.count().saturating_mul(if fills_triangles { 1 } else { 8 })
    }
}

#[diagnostic::do_not_recommend]
impl<S: Scalar, T: Program<S>> Drawable<S> for T {}

/// What the engine asks of a draw. It makes one dynamic call for a whole batch.
pub trait Program<S: Scalar>: Sync {
    fn describe(&self) -> Description<'_, S>;
    /// Writes the attributes of each vertex as words, padded to a multiple of four.
    fn fetch_attributes(&self, indices: &[u32], words: &mut [u32]);
    fn shade_batch(&self, simd: Simd, batch: Batch<'_>);
    fn shade_primitive(&self, primitive: &Primitive<AnyVertex<S>>, draw: Sink<'_, AnyVertex<S>>);
}

/// A list of draws with its type erased.
pub(crate) trait Programs<S: Scalar>: Sync {
    fn program(&self, number: u32) -> Option<&dyn Program<S>>;
}

impl<S: Scalar, T: Drawable<S>> Programs<S> for &[T] {
    fn program(&self, number: u32) -> Option<&dyn Program<S>> {
        Some(self.get(number as usize)?)
    }
}

/// All of a draw but its vertices and its shader's code.
pub struct Description<'a, S> {
    pub(super) state: &'a State,
    pub(super) primitives: Primitives<'a>,
    pub(super) clusters: Option<&'a Clusters<'a, S>>,
    pub(super) attributes: usize,
    pub(super) varyings: Layout,
    pub(super) effects: Effects,
    pub(super) has_geometry_shader: bool,
    /// Whether each primitive is a triangle that is drawn as one.
    pub(super) fills_triangles: bool,
    /// If this is no draw but a clear, which counts as one primitive.
    pub(super) clear: Option<&'a Clear>,
}

impl<S> Description<'_, S> {
    /// Whether a fragment's tests have to wait for its shader.
    #[inline(always)]
    pub(super) fn tests_late(&self, target: &TargetInfo) -> bool {
        let Self { effects, state, .. } = self;
        let alpha = effects.sample_alpha(state, target.samples);
        effects.tests_late(state)
            || alpha.to_coverage
            || alpha.to_one
            || state.dropped_samples(target.samples) != 0
    }

    /// Whether the fragment shader has any effect on the target.
    #[inline(always)]
    pub(super) fn is_shaded(&self, target: &TargetInfo) -> bool {
        let outputs = self.effects.colours.min(target.colours);
        (outputs > 0 && self.state.colour_write != [false; 4]) || self.tests_late(target)
    }
}

impl<S: Scalar, Sh, V, St, A, R> Program<S> for Draw<'_, Sh, V, St, A, R>
where
    Sh: Shader<Scalar = S> + Sync,
    V: Vertices + Sync,
    R: Converts<V::Item, Attributes<Sh>>,
    St: Borrow<State> + Sync,
    A: Borrow<Assembly> + Sync,
{
    fn describe(&self) -> Description<'_, S> {
        Description {
            state: self.state.borrow(),
            primitives: self.primitives(),
            clusters: self.usable_clusters(),
            attributes: <Sh::Attributes<S>>::LAYOUT.count(),
            varyings: <Sh::Varyings<S>>::LAYOUT,
            effects: <Sh::Output<S>>::EFFECTS,
            has_geometry_shader: Sh::GEOMETRY.is_some(),
            fills_triangles: self.fills_triangles(),
            clear: None,
        }
    }

    fn fetch_attributes(&self, indices: &[u32], words: &mut [u32]) {
        fetch_attributes::<S, Attributes<Sh>, V, R>(&self.mesh.vertices, indices, words);
    }

    fn shade_batch(&self, simd: Simd, batch: Batch<'_>) {
        self.shader.__visit(Shade(simd, batch));
    }

    fn shade_primitive(&self, primitive: &Primitive<AnyVertex<S>>, draw: Sink<'_, AnyVertex<S>>) {
        if const { Sh::GEOMETRY.is_some() } {
            shade_primitive(&self.shader, primitive, self.state.borrow().provoking, draw);
        }
    }
}

impl<S: Scalar> Program<S> for Clear {
    fn describe(&self) -> Description<'_, S> {
        let state = const { &State::new() };
        Description {
            state,
            primitives: Primitives::new(Indices::InOrder(3), *Triangles.borrow(), state.provoking),
            clusters: None,
            attributes: 0,
            varyings: Layout::EMPTY,
            effects: <() as OutputParts<S>>::EFFECTS,
            has_geometry_shader: false,
            fills_triangles: true,
            clear: Some(self),
        }
    }

    // A clear has no vertices or fragments, so these are never asked of it.
    fn fetch_attributes(&self, _: &[u32], _: &mut [u32]) {}
    fn shade_batch(&self, _: Simd, _: Batch<'_>) {}
    fn shade_primitive(&self, _: &Primitive<AnyVertex<S>>, _: Sink<'_, AnyVertex<S>>) {}
}

macro_rules! behind_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: Scalar, T: Program<S> + ?Sized> Program<S> for $pointer {
            fn describe(&self) -> Description<'_, S> {
                T::describe(self)
            }

            fn fetch_attributes(&self, indices: &[u32], words: &mut [u32]) {
                T::fetch_attributes(self, indices, words);
            }

            fn shade_batch(&self, simd: Simd, batch: Batch<'_>) {
                T::shade_batch(self, simd, batch);
            }

            fn shade_primitive(&self, primitive: &Primitive<AnyVertex<S>>, draw: Sink<'_, AnyVertex<S>>) {
                T::shade_primitive(self, primitive, draw);
            }
        }
    )*};
}
behind_pointers!(&T);
#[cfg(feature = "alloc")]
behind_pointers!(alloc::boxed::Box<T>);
