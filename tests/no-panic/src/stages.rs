//! Assembly, samples, geometry shaders and pixel transfers.

use rastrum_core::format::{Depth16, R32U, Rgb565, Rgba8};
use rastrum_core::lanes::{Fixed, Lanes, Scalar, Simd};
use rastrum_core::math::{MatrixStack, Rgba, Vec4};
use rastrum_core::transfer::{Accumulator, Pixels, Transfer};
use rastrum_core::{
    Assembly, Buffer, Draw, Drawable, Emits, Fragment, Frame, Indices, Instanced, Mesh,
    Multisampled, Shader, State, Target, Workspace,
};

use crate::keep;

type Smooth<'a> = Target<'a, Multisampled<Buffer<'a, Rgb565>>, Depth16>;
type Places<'a, S> = &'a [Vec4<S>];
type Copies<'a, S> = Draw<'a, Relay<S>, Instanced<Places<'a, S>, Places<'a, S>>, State, Assembly>;

/// Has a geometry stage, which passes each vertex on.
struct Relay<S>(Rgba<S>);

rastrum_core::shader! {
    impl<S: Scalar> Shader for Relay<S> {
        type Scalar = S;
        type Attributes<L: Lanes> = (Vec4<L>, Vec4<L>);
        type Varyings<L: Lanes> = ();
        type Output<L: Lanes> = Rgba<L>;
        const GEOMETRY: Option<Emits> = Some(Emits::TriangleStrips(3));

        fn vertex<L: Lanes<Scalar = S>>(&self, (own, shift): (Vec4<L>, Vec4<L>)) -> (Vec4<L>, ()) {
            (own + shift, ())
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, _: &Fragment<L, ()>) -> Rgba<L> {
            Rgba::splat(self.0)
        }
    }
}

pub fn keep_all() {
    keep_for::<f32>();
    keep_for::<Fixed>();
}

fn keep_for<S: Scalar>() {
    keep! {
        |vertices: Places<'static, S>, indices: Indices<'static>, assembly| {
            Mesh::assembled(vertices, indices, assembly)?.instanced(vertices)
        } => (_, _, _);
        MatrixStack::<S>::push => (_);
        MatrixStack::<S>::pop => (_);
        with_samples::<S> => (_, _, _, _);
        transfers::<S> => (_, _, _, _, _, _);
    }
}

fn with_samples<S: Scalar>(
    target: &mut Smooth<'_>,
    draw: &Copies<'_, S>,
    arena: &mut [u32],
    workspace: &mut Workspace,
) -> Option<()> {
    target.query(draw).ok()?;
    target.resolve::<S>(workspace.simd());
    Frame::new(target, &[draw as &dyn Drawable<S>], arena).ok()?.finish(workspace);
    Some(())
}

fn transfers<S: Scalar>(
    (simd, transfer): (Simd, &Transfer),
    source: &Pixels<'_, Rgba8>,
    colours: &mut Buffer<'_, Rgb565>,
    integers: &mut Buffer<'_, R32U>,
    sum: &mut Accumulator<'_, S>,
    weight: S,
) -> Option<()> {
    colours.copy_from::<S>(simd, source, transfer).ok()?;
    colours.reduce_from::<S>(simd, source).ok()?;
    integers.copy_within::<S>(simd, transfer);
    sum.accumulate(source, weight).ok()?;
    sum.write_to(colours, weight).ok()
}
