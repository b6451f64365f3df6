//! The shader of most tests. Lane code is slow to compile, so one shader does many jobs.

use std::sync::Mutex;

use rastrum_core::lanes::{Int, Lanes, Scalar};
use rastrum_core::math::{Flat, Mat4, Rgba, ScreenLinear, Vec4};
use rastrum_core::{Discarding, Fragment, Output, Shader, WithDepth};

/// What a [`Probe`] shows. Each vertex has one value, which is interpolated in all three manners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Quantity {
    Smooth,
    SmoothDdx,
    SmoothDdy,
    Linear,
    LinearDdx,
    LinearDdy,
    Flat,
    FlatDdx,
    X,
    Y,
    Depth,
    InverseW,
    /// One for a front face, and two for a back face.
    Facing,
    /// Not bits, but a colour: the smooth, the linear and the flat value, and one less the first.
    Colour,
}

/// What a [`Probe`] has been asked to shade, lane by lane.
#[derive(Debug, Default)]
pub struct Log {
    /// The value of each vertex.
    pub vertices: Mutex<Vec<f32>>,
    /// The `x`, `y` and flat value of each fragment.
    pub fragments: Mutex<Vec<[f32; 3]>>,
}

/// Writes the bits of one [`Quantity`] as the four bytes of a colour.
#[derive(Clone, Copy)]
pub struct Probe<'a, S, Finish = Plain> {
    /// Without it, positions are in clip space as they come.
    pub to_clip: Option<Mat4<S>>,
    /// What to show.
    pub show: Quantity,
    /// Where to note each call.
    pub log: Option<&'a Log>,
    /// What becomes of the colour.
    pub finish: Finish,
}

/// Makes a shader's output from a colour and the fragment's smooth value.
pub trait Finish {
    type Output<L: Lanes>: Output<L>;

    fn output<L: Lanes>(colour: Rgba<L>, value: L) -> Self::Output<L>;
}

macro_rules! finishes {
    ($($(#[$doc:meta])* $name:ident($colour:pat, $value:pat) -> $output:ty = $body:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Finish for $name {
            type Output<L: Lanes> = $output;

            #[inline(always)]
            fn output<L: Lanes>($colour: Rgba<L>, $value: L) -> $output {
                $body
            }
        }
    )*};
}

finishes! {
    /// Gives the colour and nothing else.
    Plain(colour, _) -> Rgba<L> = colour;
    Colourless(_, _) -> () = {};
    Cut(colour, value) -> Discarding<L> = colour.discard_where(value.less(L::literal(0.5)));
    Moved(colour, value) -> WithDepth<L> = colour.with_depth(value);
}

type Values<L> = (L, ScreenLinear<L>, Flat<L>);

rastrum_core::shader! {
    impl<S: Scalar, F: Finish> Shader for Probe<'_, S, F> {
        type Scalar = S;
        type Attributes<L: Lanes> = (Vec4<L>, L);
        type Varyings<L: Lanes> = Values<L>;
        type Output<L: Lanes> = F::Output<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, (point, value): (Vec4<L>, L)) -> (Vec4<L>, Values<L>) {
            if let Some(log) = self.log {
                log.vertex(value);
            }
            let position = match &self.to_clip {
                Some(matrix) => Mat4::splat(matrix) * point,
                None => point,
            };
            (position, (value, ScreenLinear(value), Flat(value)))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Values<L>>) -> F::Output<L> {
            let Fragment { varyings, ddx, ddy, position, front_facing, .. } = *fragment;
            let (smooth, ScreenLinear(linear), Flat(flat)) = varyings;
            if let Some(log) = self.log {
                log.fragment([position.x, position.y, flat]);
            }
            let shown = match self.show {
                Quantity::Smooth => smooth,
                Quantity::SmoothDdx => ddx.0,
                Quantity::SmoothDdy => ddy.0,
                Quantity::Linear => linear,
                Quantity::LinearDdx => ddx.1.0,
                Quantity::LinearDdy => ddy.1.0,
                Quantity::Flat => flat,
                Quantity::FlatDdx => ddx.2.0,
                Quantity::X => position.x,
                Quantity::Y => position.y,
                Quantity::Depth => position.z,
                Quantity::InverseW => position.w,
                Quantity::Facing => front_facing.select(L::one(), L::literal(2.0)),
                Quantity::Colour => {
                    return F::output(Rgba::new(smooth, linear, flat, L::one() - smooth), smooth);
                }
            };
            // The bits of a NaN are not promised.
            let bits = shown.equals(shown).select_int(shown.to_bits(), -1);
            F::output(Rgba::new(byte(bits, 0), byte(bits, 1), byte(bits, 2), byte(bits, 3)), smooth)
        }
    }

    fn byte<L: Lanes>(bits: Int<L>, index: u32) -> L {
        L::from_unorm(bits >> (8 * index) & 0xff, 255)
    }
}

impl Log {
    #[cold]
    fn vertex<L: Lanes>(&self, value: L) {
        self.vertices.lock().unwrap().extend((0..L::WIDTH).map(|lane| value.lane(lane).to_f32()));
    }

    #[cold]
    fn fragment<L: Lanes>(&self, values: [L; 3]) {
        let lanes = (0..L::WIDTH).map(|lane| values.map(|value| value.lane(lane).to_f32()));
        self.fragments.lock().unwrap().extend(lanes);
    }
}
