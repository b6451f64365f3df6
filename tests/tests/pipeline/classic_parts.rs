//! Logic operations, points' own sizes, rows from the bottom, and clears among the draws.

use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::lanes::Lanes;
use rastrum_core::math::{PointCoordinates, PointSize, Rect, Rgba, Vec2, Vec4};
use rastrum_core::{
    Buffer, Clear, Compare, Draw, Drawable, Fragment, Frame, LogicOperation, Mesh, PolygonOffset,
    Shader, State, Target, Topology, Workspace, arena_len,
};
use rastrum_tests::Way;

const WIDTH: usize = 72;
const HEIGHT: usize = 8;

/// A place, and a size as its `w`.
type Point = [f32; 4];

/// Shows the coordinates within a point.
#[derive(Clone, Copy)]
struct Sprite;

rastrum_core::shader! {
    impl Shader for Sprite {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vec4<L>;
        type Varyings<L: Lanes> = (L, PointSize<L>, PointCoordinates<L>);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, point: Vec4<L>) -> (Vec4<L>, Self::Varyings<L>) {
            (point.xyz().extend(L::one()), (L::one(), PointSize(point.w), PointCoordinates(Vec2::all(L::literal(0.2)))))
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Self::Varyings<L>>) -> Rgba<L> {
            let (alpha, _, PointCoordinates(at)) = fragment.varyings;
            Rgba::new(at.x, at.y, L::zero(), alpha)
        }
    }
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant)]
enum Step<'a> {
    Clear(Clear),
    Draw(Topology, &'a [Point], State),
}

const GREY: Step<'_> = Step::Clear(Clear::to(Rgba::all(0.4)));

/// A triangle over the whole frame, whose colour is 51, 51, 0, 255.
const fn cover(state: State) -> Step<'static> {
    Step::Draw(
        Topology::Triangles,
        &[[-1.0, -1.0, 0.0, 0.0], [3.0, -1.0, 0.0, 0.0], [-1.0, 3.0, 0.0, 0.0]],
        state,
    )
}

/// The rows, on which both engines, all back ends and both orders of rows agree.
fn render(steps: &[Step<'_>]) -> Vec<[[u8; 4]; WIDTH]> {
    let draw = |topology, points, state| {
        Draw::new(Mesh::new(points).unwrap().with_topology(topology), Sprite, state)
    };
    let on = |simd: Option<_>, is_upside_down: bool| {
        let (mut rows, mut depths, [width, height]) =
            (vec![[[0; 4]; WIDTH]; HEIGHT], [0.0; WIDTH * HEIGHT], [WIDTH as u32, HEIGHT as u32]);
        let colours = Buffer::new(Rgba8, rows.as_flattened_mut(), width, height).unwrap();
        let target = Target::new(if is_upside_down { colours.upside_down() } else { colours });
        let mut target =
            target.with_depth(Buffer::new(Depth32F, &mut depths, width, height).unwrap()).unwrap();
        let mut draws = Vec::<Box<dyn Drawable>>::new();
        for &step in steps {
            match (step, simd) {
                (Step::Clear(clear), None) => target.clear(clear),
                (Step::Clear(clear), Some(_)) => draws.push(Box::new(clear)),
                (Step::Draw(topology, points, state), None) => {
                    _ = target.draw(&draw(topology, points, state)).unwrap()
                }
                (Step::Draw(topology, points, state), Some(_)) => {
                    draws.push(Box::new(draw(topology, points, state)))
                }
            }
        }
        if let Some(simd) = simd {
            let mut arena = vec![0; arena_len(width, height, 100, 1)];
            Frame::new(&mut target, &draws, &mut arena)
                .unwrap()
                .finish(&mut Box::new(Workspace::new(simd)));
        }
        if is_upside_down {
            rows.reverse();
        }
        rows
    };
    let wanted = on(None, false);
    for simd in Way::back_ends::<f32>().map(Some).chain([None]) {
        assert!(on(simd, false) == wanted && on(simd, true) == wanted, "{simd:?}");
    }
    wanted
}

#[test]
fn logic_operations_join_bits() {
    use LogicOperation::*;
    let (s, d) = (51u8, 102u8);
    #[rustfmt::skip]
    let all = [
        (Clear, 0), (And, s & d), (AndReverse, s & !d), (Copy, s), (AndInverted, !s & d), (Keep, d), (Xor, s ^ d), (Or, s | d),
        (Nor, !(s | d)), (Equivalent, !(s ^ d)), (Invert, !d), (OrReverse, s | !d), (CopyInverted, !s), (OrInverted, !s | d),
        (Nand, !(s & d)), (Set, !0),
    ];
    for (logic, wanted) in all {
        let state = State::new()
            .with_blend(rastrum_core::Blend::ADD)
            .with_logic(logic)
            .with_colour_write([true, false, true, true]);
        assert_eq!(render(&[GREY, cover(state)])[3][70][..2], [wanted, d], "{logic:?}");
    }
}

#[test]
fn each_point_has_its_size_and_its_coordinates() {
    let rows = render(&[Step::Draw(
        Topology::Points,
        &[[0.0, 0.0, 0.0, 4.0], [0.5, 0.5, 0.0, 2.0]],
        State::new(),
    )]);
    let drawn = |y: usize| (0..WIDTH).filter(|&x| rows[y][x][3] == 255).collect::<Vec<_>>();
    assert_eq!(
        [drawn(0), drawn(1), drawn(2), drawn(5)],
        [&[][..], &[53, 54], &[34, 35, 36, 37, 53, 54], &[34, 35, 36, 37]]
    );
    assert_eq!(
        [rows[2][34], rows[5][36], rows[1][54]],
        [[32, 32, 0, 255], [159, 223, 0, 255], [191, 64, 0, 255]]
    );
}

#[test]
fn a_clear_takes_its_turn_among_the_draws() {
    let solid = State::new().with_depth_test(Compare::Less);
    let red = Clear::NOTHING.with_colour(Rgba::new(1.0, 0.0, 0.0, 1.0));
    // One scissor holds the second tile whole, and both cut the first.
    let far = Clear::NOTHING.with_depth(1.0).with_scissor(Rect::new(60, 0, 12, 8));
    let rows = render(&[
        GREY,
        cover(solid),
        Step::Clear(red.with_scissor(Rect::new(2, 0, 70, 8))),
        Step::Clear(far),
        cover(solid),
    ]);
    let (covered, red) = ([51, 51, 0, 255], [255, 0, 0, 255]);
    assert_eq!([1, 2, 59, 60, 71].map(|x| rows[7][x]), [covered, red, red, covered, covered]);
}

#[test]
fn a_bias_moves_depth_by_itself() {
    let shows = |bias| {
        let state = State::new()
            .with_depth_test(Compare::Less)
            .with_polygon_offset(PolygonOffset::new(0.0, 0.0).with_bias(bias));
        render(&[Step::Clear(Clear::NOTHING.with_depth(0.25)), cover(state)])[0][0] != [0; 4]
    };
    assert_eq!([-0.2499, -0.2501].map(shows), [false, true]);
}

#[test]
fn a_mask_drops_samples() {
    for simd in Way::back_ends::<f32>().map(Some).chain([None]) {
        let (mut pixel, mut samples) = ([[0; 4]], [[0; 4]; 4]);
        let target = Target::new(Buffer::new(Rgba8, &mut pixel, 1, 1).unwrap());
        let mut target =
            target.with_samples(Buffer::new(Rgba8, &mut samples, 1, 4).unwrap()).unwrap();
        let Step::Draw(topology, points, state) = cover(State::new().with_sample_mask(0b0101))
        else {
            unreachable!()
        };
        let draw = Draw::new(Mesh::new(points).unwrap().with_topology(topology), Sprite, state);
        match simd {
            Some(simd) => Workspace::new(simd).draw(&mut target, &draw).unwrap(),
            None => target.draw(&draw).unwrap(),
        };
        assert_eq!(samples.map(|sample| sample[3]), [255, 0, 255, 0], "{simd:?}");
    }
}
