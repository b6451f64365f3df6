//! The shaders of a [`Part`](crate::scene::Part). `mesa/paint.glsl` has the same for OpenGL.

use std::marker::PhantomData;

use rastrum_core::lanes::{Int, Lanes, Scalar};
use rastrum_core::math::{Flat, Rgba, ScreenLinear, Vec4};
use rastrum_core::{Discarding, Emits, Emitter, Fragment, Output, Shader, WithDepth};

use crate::scene::{HEIGHT, Show, WIDTH};

/// A position and a colour, and an instance's shift.
type Inputs<L> = ((Vec4<L>, Rgba<L>), Vec4<L>);
type Colours<L> = (Rgba<L>, ScreenLinear<Rgba<L>>, Flat<Rgba<L>>);

pub struct Paint<S>(pub Show, pub PhantomData<S>);
pub struct Cutout<S>(pub Paint<S>);
/// Emits primitives of so many corners.
pub struct Reshaped<S, const CORNERS: u8>(pub Paint<S>);
pub struct Layered<S>(pub Paint<S>);

/// Too few for a triangle's third square.
const MOST_EMITTED: u16 = 11;

rastrum_core::shader! {
    impl<S: Scalar> Shader for Paint<S> {
        type Scalar = S;
        type Attributes<L: Lanes> = Inputs<L>;
        type Varyings<L: Lanes> = Colours<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, inputs: Inputs<L>) -> (Vec4<L>, Colours<L>) {
            let ((position, colour), shift) = inputs;
            (position + shift, (colour, ScreenLinear(colour), Flat(colour)))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Colours<L>>) -> Rgba<L> {
            let (smooth, ScreenLinear(linear), Flat(flat)) = fragment.varyings;
            let (Vec4 { x, y, z, w }, ddx, ddy) = (fragment.position, fragment.ddx.1.0, fragment.ddy.1.0);
            match self.0 {
                Show::Smooth => smooth,
                Show::ScreenLinear => linear,
                Show::Flat => flat,
                Show::Facing => Rgba::select(fragment.front_facing, flat, Rgba::all(L::one()) - flat),
                Show::Position => Rgba::new((x * 0.25).fract(), (y * 0.25).fract(), z, w),
                Show::Slopes => Rgba::new(ddx.r, ddx.g, ddy.r, ddy.g) * L::literal(8.0) + L::literal(0.5),
            }
        }
    }

    impl<S: Scalar> Shader for Cutout<S> {
        type Scalar = S;
        type Attributes<L: Lanes> = Inputs<L>;
        type Varyings<L: Lanes> = Colours<L>;
        type Output<L: Lanes> = WithDepth<L, Discarding<L>>;

        fn vertex<L: Lanes<Scalar = S>>(&self, inputs: Inputs<L>) -> (Vec4<L>, Colours<L>) {
            self.0.vertex(inputs)
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Colours<L>>) -> Self::Output<L> {
            let diagonal = fragment.position.x.to_int() + fragment.position.y.to_int();
            let colour = self.0.fragment(fragment);
            colour.discard_where((diagonal & 3).equals(0)).with_depth(colour.r)
        }
    }

    impl<S: Scalar, const CORNERS: u8> Shader for Reshaped<S, CORNERS> {
        type Scalar = S;
        type Attributes<L: Lanes> = Inputs<L>;
        type Varyings<L: Lanes> = Colours<L>;
        type Output<L: Lanes> = Rgba<L>;
        const GEOMETRY: Option<Emits> = Some(match CORNERS {
            1 => Emits::Points(MOST_EMITTED),
            2 => Emits::LineStrips(MOST_EMITTED),
            _ => Emits::TriangleStrips(MOST_EMITTED),
        });

        fn vertex<L: Lanes<Scalar = S>>(&self, inputs: Inputs<L>) -> (Vec4<L>, Colours<L>) {
            self.0.vertex(inputs)
        }

        fn geometry(&self, primitive: &[(Vec4<S>, Colours<S>)], emitter: &mut Emitter<'_, S, Colours<S>>) {
            // Each vertex's square has its own size, so that their order shows.
            for (&(centre, (mut colour, ..)), reach) in primitive.iter().zip([8.0, 12.0, 16.0]) {
                let w = centre.w.to_f32();
                for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
                    let (x, y) = (x * reach * w / WIDTH as f32, y * reach * w / HEIGHT as f32);
                    let colours = (colour, ScreenLinear(colour), Flat(colour));
                    emitter.vertex(centre + Vec4::literal(x, y, 0.0, 0.0), colours);
                    colour = Rgba::new(colour.g, colour.b, colour.a, colour.r);
                }
                emitter.end_strip();
            }
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Colours<L>>) -> Rgba<L> {
            self.0.fragment(fragment)
        }
    }

    impl<S: Scalar> Shader for Layered<S> {
        type Scalar = S;
        type Attributes<L: Lanes> = Inputs<L>;
        type Varyings<L: Lanes> = Colours<L>;
        type Output<L: Lanes> = (Rgba<L>, Rgba<L>, L, Int<L>);

        fn vertex<L: Lanes<Scalar = S>>(&self, inputs: Inputs<L>) -> (Vec4<L>, Colours<L>) {
            self.0.vertex(inputs)
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Colours<L>>) -> Self::Output<L> {
            let (colour, Flat(flat)) = (self.0.fragment(fragment), fragment.varyings.2);
            let id = flat.r.to_unorm(255) << 24 | flat.g.to_unorm(255);
            (colour, colour * L::literal(3.0) - L::one(), colour.g * -4.0, id)
        }
    }
}
