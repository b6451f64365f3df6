//! Several colour buffers, each with its own clear, blend and format.

use half::f16;
use rastrum_core::format::{R32F, R32U, Rgba8, Rgba16F};
use rastrum_core::lanes::{Int, Lanes};
use rastrum_core::math::{Rgba, Vec2, Vec4};
use rastrum_core::{
    Blend, Buffer, Clear, Draw, Drawable, Fragment, Frame, Mesh, Shader, State, Target, Workspace,
    arena_len,
};
use rastrum_tests::Way;

const SIDE: u32 = 8;
const PIXELS: usize = (SIDE * SIDE) as usize;
/// It covers the first pixel, and not the last.
const TRIANGLE: [[f32; 2]; 3] = [[-1.0, 1.0], [-1.0, -1.0], [1.0, 1.0]];

#[derive(Clone, Copy)]
struct Constant(f32);

rastrum_core::shader! {
    impl Shader for Constant {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vec2<L>;
        type Varyings<L: Lanes> = ();
        type Output<L: Lanes> = (Rgba<L>, Int<L>, Rgba<L>, Rgba<L>);

        fn vertex<L: Lanes<Scalar = f32>>(&self, at: Vec2<L>) -> (Vec4<L>, ()) {
            (at.extend(L::zero()).extend(L::one()), ())
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, _: &Fragment<L, ()>) -> Self::Output<L> {
            let colour = Rgba::all(L::splat(self.0));
            (colour, Int::splat(5), colour, colour)
        }
    }
}

/// What the buffers hold of a pixel's red.
type Reds = (u8, u32, f32, f16);

/// Draws two layers, and gives a pixel inside them and one outside. All ways must agree.
fn render(clear: Clear, state: State, value: f32) -> [Reds; 2] {
    let draw = Draw::new(Mesh::new(&TRIANGLE).unwrap(), Constant(value), state);
    let on = |simd: Option<_>| {
        let (mut bytes, mut ids) = ([[9; 4]; PIXELS], [9; PIXELS]);
        let (mut floats, mut halves) = ([9.0; PIXELS], [[f16::from(9u8).to_bits(); 4]; PIXELS]);
        let mut target = Target::with_colours((
            Buffer::new(Rgba8, &mut bytes, SIDE, SIDE).unwrap(),
            Buffer::new(R32U, &mut ids, SIDE, SIDE).unwrap(),
            Buffer::new(R32F, &mut floats, SIDE, SIDE).unwrap(),
            Buffer::new(Rgba16F, &mut halves, SIDE, SIDE).unwrap(),
        ))
        .unwrap();
        if let Some(simd) = simd {
            let draws: [Box<dyn Drawable>; 2] = [Box::new(draw), Box::new(draw)];
            let mut arena = vec![0; arena_len(SIDE, SIDE, 2, 1)];
            let frame = Frame::new(&mut target, &draws, &mut arena).unwrap();
            frame.with_clear(clear).finish(&mut Box::new(Workspace::new(simd)));
        } else {
            target.clear(clear);
            (0..2).for_each(|_| _ = target.draw(&draw).unwrap());
        }
        [0, PIXELS - 1].map(|at| (bytes[at][0], ids[at], floats[at], f16::from_bits(halves[at][0])))
    };
    Way::back_ends::<f32>().for_each(|simd| assert_eq!(on(Some(simd)), on(None), "{simd:?}"));
    on(None)
}

#[test]
fn each_buffer_has_its_own_clear() {
    let colours = [Some(0.4), None, Some(f32::INFINITY), None].map(|red| red.map(Rgba::all));
    let clear = Clear::to(Rgba::all(1.0)).with_colours(colours).with_integers([None, Some(77)]);
    assert_eq!(render(clear, State::new(), 1.0)[1], (102, 77, f32::INFINITY, 9u8.into()));
    let clear = clear.with_colour(Rgba::all(2.0)).with_integer(3);
    assert_eq!(render(clear, State::new(), 1.0)[1], (255, 3, 2.0, 2u8.into()));
}

#[test]
fn each_buffer_has_its_own_blend() {
    let (clear, add) = (Clear::to(Rgba::all(0.2)), Some(Blend::ADD));
    let with = |blends: [_; 4]| render(clear, State::new().with_blends(blends), 0.4)[0];
    assert_eq!(with([add, None, None, None]), (255, 5, 0.4, f16::from_f32(0.4)));
    assert_eq!(with([None, add, add, add]), (102, 5, 1.0, f16::ONE));
}

#[test]
fn half_floats_round_to_nearest_even() {
    let edges = [1e-9, 65519.0, 65520.0, 1e9, f32::INFINITY];
    let around_ties = (0..0x7bff).step_by(331).flat_map(|bits| {
        let tie = (f16::from_bits(bits).to_f32() + f16::from_bits(bits + 1).to_f32()) / 2.0;
        [tie.next_down(), tie, -tie.next_up()]
    });
    for value in around_ties.chain(edges) {
        let [drawn, cleared] = render(Clear::to(Rgba::all(value)), State::new(), value);
        assert_eq!([drawn.3, cleared.3], [f16::from_f32(value); 2], "{value}");
    }
}
