//! Shaders made of two plain `f32` closures.

use core::marker::PhantomData;

use heapless::Vec;

use super::{Discarding, Output, Shader};
use crate::invariant::{below, push};
use crate::lanes::{Lanes, MAX_WIDTH, Mask};
use crate::math::{Components, Layout, Rgba, Vec4, build, for_each_component, zeroed};
use crate::raster::Fragment;

/// A [`Shader`] that calls one closure for each vertex and one for each pixel.
///
/// It is the quickest to write. The rest of the pipeline still runs in SIMD, but the closures do
/// not; implement [`Shader`] for that.
pub struct PerPixel<VertexFn, FragmentFn, Attributes, Varyings> {
    vertex: VertexFn,
    fragment: FragmentFn,
    signature: PhantomData<fn(Attributes) -> Varyings>,
}

impl<VertexFn, FragmentFn, A, V> PerPixel<VertexFn, FragmentFn, A, V> {
    /// `vertex` gives a clip position and varyings. `fragment` gives a colour, or an `Option` of
    /// one if it may discard.
    pub const fn new<O: PixelOutput>(vertex: VertexFn, fragment: FragmentFn) -> Self
    where
        VertexFn: Fn(A) -> (Vec4, V),
        FragmentFn: Fn(&Fragment<f32, V>) -> O,
    {
        Self { vertex, fragment, signature: PhantomData }
    }
}

/// What a [`PerPixel`] closure gives: an [`Rgba`], or an `Option` of one.
pub trait PixelOutput: Sealed {}

impl<T: Sealed> PixelOutput for T {}

pub trait Sealed: Into<Option<Rgba>> {
    type Lanes<L: Lanes>: Output<L>;

    fn lanes<L: Lanes>(colour: Rgba<L>, discard: Mask<L>) -> Self::Lanes<L>;
}

impl Sealed for Rgba {
    type Lanes<L: Lanes> = Rgba<L>;

    #[inline(always)]
    fn lanes<L: Lanes>(colour: Rgba<L>, _: Mask<L>) -> Rgba<L> {
        colour
    }
}

impl Sealed for Option<Rgba> {
    type Lanes<L: Lanes> = Discarding<L>;

    #[inline(always)]
    fn lanes<L: Lanes>(colour: Rgba<L>, discard: Mask<L>) -> Discarding<L> {
        colour.discard_where(discard)
    }
}

impl<VertexFn, FragmentFn, A, V, O> Shader for PerPixel<VertexFn, FragmentFn, A, V>
where
    VertexFn: Fn(A) -> (Vec4, V),
    FragmentFn: Fn(&Fragment<f32, V>) -> O,
    A: Components<f32>,
    V: Components<f32>,
    O: PixelOutput,
{
    type Scalar = f32;
    type Attributes<L: Lanes> = A::With<L>;
    type Varyings<L: Lanes> = V::With<L>;
    type Output<L: Lanes> = O::Lanes<L>;

    #[inline(always)]
    fn vertex<L: Lanes<Scalar = f32>>(&self, attributes: A::With<L>) -> (Vec4<L>, V::With<L>) {
        let mut positions = [Vec4::default(); MAX_WIDTH];
        let mut varyings = [zeroed::<f32, V>(); MAX_WIDTH];
        let mut stored = Stored::new();
        let attributes = lanes_of::<L, A>(&attributes, &mut stored);
        for lane in 0..L::WIDTH {
            (positions[lane], varyings[lane]) = (self.vertex)(attributes(lane));
        }
        (all_lanes::<L, _>(&positions), all_lanes::<L, _>(&varyings))
    }

    #[inline(always)]
    fn fragment<L: Lanes<Scalar = f32>>(&self, all: &Fragment<L, V::With<L>>) -> O::Lanes<L> {
        let (mut colours, mut discards) = ([Rgba::default(); MAX_WIDTH], 0);
        let (mut stored_varyings, mut stored_position) = (Stored::new(), Stored::new());
        let (mut stored_ddx, mut stored_ddy) = (Stored::new(), Stored::new());
        let varyings = lanes_of::<L, V>(&all.varyings, &mut stored_varyings);
        let position = lanes_of::<L, Vec4>(&all.position, &mut stored_position);
        let ddx = lanes_of::<L, V>(&all.ddx, &mut stored_ddx);
        let ddy = lanes_of::<L, V>(&all.ddy, &mut stored_ddy);
        for (lane, colour) in colours[..L::WIDTH].iter_mut().enumerate() {
            let fragment = Fragment {
                varyings: varyings(lane),
                ddx: ddx(lane),
                ddy: ddy(lane),
                position: position(lane),
                front_facing: Mask::from_bits(all.front_facing.bits() >> lane),
            };
            match (self.fragment)(&fragment).into() {
                Some(kept) => *colour = kept,
                None => discards |= 1 << lane,
            }
        }
        O::lanes(all_lanes::<L, _>(&colours), Mask::from_bits(discards))
    }
}

/// The lanes of each component of a value.
type Stored = Vec<[u32; MAX_WIDTH], { Layout::MAX_COUNT }>;

/// Gives a function that reads one lane of `all`. It reads a stored copy, as taking a lane from a
/// register would store the whole vector each time.
#[inline(always)]
fn lanes_of<L: Lanes<Scalar = f32>, T: Components<f32>>(
    all: &T::With<L>,
    stored: &mut Stored,
) -> impl Fn(usize) -> T {
    if const { L::WIDTH > 1 } {
        for_each_component(
            all,
            #[inline(always)]
            |_, value: L| push(stored, value.to_bits().to_words()),
        );
    }
    #[inline(always)]
    move |lane| {
        build(
            #[inline(always)]
            |index| {
                if const { L::WIDTH == 1 } {
                    return all.component(index).lane(0);
                }
                f32::from_bits(stored.get(index).map_or(0, |words| words[below(lane, MAX_WIDTH)]))
            },
        )
    }
}

#[inline(always)]
fn all_lanes<L: Lanes<Scalar = f32>, T: Components<f32>>(each: &[T; MAX_WIDTH]) -> T::With<L> {
    build(
        #[inline(always)]
        |index| L::from_lanes(|lane| each[below(lane, MAX_WIDTH)].component(index)),
    )
}
