//! Two shaders that between them use all that a shader can.

use rastrum_core::lanes::{Lanes, Scalar};
use rastrum_core::math::{Flat, Rgba, ScreenLinear, Vec2, Vec4};
use rastrum_core::texture::Texture;
use rastrum_core::{Discarding, Emits, Emitter, Fragment, Output, Shader, WithDepth};

type Values<L> = (Vec2<L>, ScreenLinear<L>, Flat<L>);

/// Its vertices' colours, interpolated in all three manners, times a texture.
#[derive(Clone, Copy)]
pub(super) struct Paint<'a, S>(pub Option<Texture<'a>>, pub std::marker::PhantomData<S>);

/// The same with a geometry stage, a discard and a depth of its own.
pub(super) struct Reshaped<'a, S>(pub Paint<'a, S>);

rastrum_core::shader! {
    impl<S: Scalar> Shader for Paint<'_, S> {
        type Scalar = S;
        type Attributes<L: Lanes> = ([Vec4<L>; 2], Vec4<L>);
        type Varyings<L: Lanes> = Values<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, ([position, colour], shift): Self::Attributes<L>) -> (Vec4<L>, Values<L>) {
            (position + shift, (Vec2::new(colour.x, colour.w), ScreenLinear(colour.y), Flat(colour.z)))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Values<L>>) -> Rgba<L> {
            let (smooth, ScreenLinear(linear), Flat(flat)) = fragment.varyings;
            let blue = fragment.front_facing.select(flat, fragment.position.z);
            let (colour, tiles) = (Rgba::new(smooth.x, linear, blue, smooth.y), L::literal(5.0));
            match &self.0 {
                Some(texture) => colour * texture.sample(smooth * tiles, fragment.ddx.0 * tiles, fragment.ddy.0 * tiles),
                None => colour,
            }
        }
    }

    impl<S: Scalar> Shader for Reshaped<'_, S> {
        type Scalar = S;
        type Attributes<L: Lanes> = ([Vec4<L>; 2], Vec4<L>);
        type Varyings<L: Lanes> = Values<L>;
        type Output<L: Lanes> = WithDepth<L, Discarding<L>>;
        const GEOMETRY: Option<Emits> = Some(Emits::TriangleStrips(7));

        fn vertex<L: Lanes<Scalar = S>>(&self, attributes: Self::Attributes<L>) -> (Vec4<L>, Values<L>) {
            self.0.vertex(attributes)
        }

        fn geometry(&self, primitive: &[(Vec4<S>, Values<S>)], emitter: &mut Emitter<'_, S, Values<S>>) {
            for &(position, values) in primitive {
                emitter.vertex(position, values);
                emitter.vertex(position + Vec4::new(values.0.x, S::ZERO, S::ZERO, S::ZERO), values);
                emitter.vertex(position + Vec4::literal(0.0, 0.2, 0.0, 0.0), values);
                if values.2.0 > S::literal(0.5) {
                    emitter.end_strip();
                }
            }
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Values<L>>) -> Self::Output<L> {
            let (smooth, ScreenLinear(linear), Flat(flat)) = fragment.varyings;
            let colour = Rgba::new(smooth.x, linear, flat, smooth.y);
            colour.discard_where(linear.less(L::literal(0.3))).with_depth(smooth.x)
        }
    }
}
