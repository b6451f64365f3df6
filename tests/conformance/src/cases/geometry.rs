//! From a vertex's position to the picture, and its varyings.

use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, MatrixStack, Vec3, Vec4};
use rastrum_core::{Compare, Coordinates, Provoking, State, Topology};
use rastrum_opengl::gl;

use super::check_drawn;
use super::primitives::COUNTING;
use super::strokes::loose_points;
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::scene::{Effect, Part, Scene, Show, Surface, Vertex};

cases![
    matrix_stack,
    projections,
    planes_are_transformed,
    viewports,
    depth_range,
    clip_depth_from_zero,
    reversed_z,
    triangles_are_clipped_to_the_view,
    six_clip_planes,
    geometry_shaders,
    smooth_flat_and_screen_linear_varyings,
    fragments_know_their_position_and_slopes,
];

/// A corner that clipping makes is off the grid, so the two sides may snap it apart.
const CLIPPED_STRAYS: usize = 6;

const SOLID: State = COUNTING.with_depth_test(Compare::Less);

/// Asserts that the current matrix is `found`, and resets it.
fn assert_matrix<S: Scalar>(mesa: &Mesa, found: Mat4<S>) {
    let mut wanted = Mat4::<f32>::IDENTITY;
    // SAFETY: the context is current, and a matrix has room for its sixteen numbers.
    unsafe { mesa.GetFloatv(gl::MODELVIEW_MATRIX, wanted.columns.as_mut_ptr().cast()) };
    for (found, wanted) in found.columns.into_iter().zip(wanted.columns) {
        assert_vector(found, wanted);
    }
}

fn assert_vector<S: Scalar>(found: Vec4<S>, wanted: Vec4) {
    let tolerance = if S::FIXED { 1e-3 } else { 1e-5 } * wanted.length().max(1.0);
    assert!((found.cast() - wanted).length() < tolerance, "{found:?} is not {wanted:?}");
}

fn matrix_stack(mesa: &Mesa) {
    fn walk<S: Scalar>(mesa: &Mesa, dice: &mut Dice) {
        let mut stack = MatrixStack::<S, 31>::new();
        // SAFETY: the context is current.
        unsafe {
            for _ in 0..16 {
                let (vector @ Vec3 { x, y, z }, angle) =
                    (dice.vector(0.5..1.5), dice.number(-3.0..3.0));
                match dice.below(5) {
                    0 => (stack.push().unwrap(), mesa.PushMatrix()).1,
                    1 if stack.pop().is_ok() => mesa.PopMatrix(),
                    2 => (stack.translate(vector.cast()), mesa.Translatef(x, y, z)).1,
                    3 => (stack.scale(vector.cast()), mesa.Scalef(x, y, z)).1,
                    _ => {
                        stack.rotate(vector.cast(), S::literal(angle));
                        mesa.Rotatef(angle.to_degrees(), x, y, z);
                    }
                }
                assert_matrix(mesa, stack.top());
            }
            (0..stack.depth()).for_each(|_| mesa.PopMatrix());
            mesa.LoadIdentity();
        }
    }
    let mut dice = Dice::new(1);
    for _ in 0..20 {
        walk::<f32>(mesa, &mut dice);
        walk::<Fixed>(mesa, &mut dice);
    }
}

fn projections(mesa: &Mesa) {
    fn both<S: Scalar>(mesa: &Mesa, sides: [f32; 6]) {
        let ([l, r, b, t, n, f], wide) = (sides.map(S::literal), sides.map(f64::from));
        // SAFETY: the context is current.
        unsafe {
            mesa.Frustum(wide[0], wide[1], wide[2], wide[3], wide[4], wide[5]);
            assert_matrix(mesa, Mat4::frustum(l, r, b, t, n, f));
            mesa.LoadIdentity();
            mesa.Ortho(wide[0], wide[1], wide[2], wide[3], wide[4], wide[5]);
            assert_matrix(mesa, Mat4::orthographic(l, r, b, t, n, f));
            mesa.LoadIdentity();
        }
    }
    for sides in [[-1.0, 1.0, -0.75, 0.75, 1.0, 100.0], [0.5, 3.0, 2.0, -1.0, 0.25, 7.0]] {
        both::<f32>(mesa, sides);
        both::<Fixed>(mesa, sides);
    }
}

fn planes_are_transformed(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for _ in 0..10 {
        let matrix = Mat4::translation(dice.vector(-2.0..2.0))
            * Mat4::rotation(dice.vector(0.1..1.0), dice.number(0.0..6.0))
            * Mat4::scaling(dice.vector(0.5..2.0));
        let plane = dice.vector(-1.0..1.0).extend(dice.number(-1.0..1.0));
        let mut wanted = plane.to_array().map(f64::from);
        // SAFETY: the context is current, a matrix has sixteen numbers, and a plane has four.
        mesa.restoring(|| unsafe {
            mesa.LoadMatrixf(matrix.columns.as_ptr().cast());
            mesa.ClipPlane(gl::CLIP_PLANE0, wanted.as_ptr());
            mesa.GetClipPlane(gl::CLIP_PLANE0, wanted.as_mut_ptr());
            mesa.LoadIdentity();
        });
        let wanted = wanted.map(|number| number as f32).into();
        assert_vector(matrix.transform_plane(plane).unwrap(), wanted);
        assert_vector(matrix.cast::<Fixed>().transform_plane(plane.cast()).unwrap(), wanted);
    }
}

fn viewports(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for surface in Surface::BOTH.repeat(4) {
        dice.viewport = dice.rect();
        let part = Part::triangles(dice.slanted(8), SOLID.with_viewport(dice.viewport));
        check_drawn(mesa, &Scene::new(surface, [part.showing(Show::Position)]));
    }
}

fn depth_range(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for range in [[0.0, 1.0], [0.3, 0.6], [1.0, 0.0], [0.9, 0.2], [0.5, 0.5], [-1.0, 3.0]] {
        for surface in [Surface::Plain, Surface::Small] {
            let state = State::new().with_depth_test(Compare::Less).with_depth_range(range);
            let part = Part::triangles(dice.slanted(5), state).showing(Show::Position);
            check_drawn(mesa, &Scene::new(surface, [part]));
        }
    }
}

/// Triangles that do not meet, with corners anywhere in depth, and up to `reach` past the sides.
fn unbounded(dice: &mut Dice, reach: f32) -> Vec<Vertex> {
    let corner = |point: [f32; 2]| {
        let (depth, grown) = (dice.number(-0.6..1.6), point.map(|at| 36.0 + (at - 36.0) * reach));
        dice.vertex(grown, depth)
    };
    [[2.0, 3.5], [75.25, 20.0], [30.5, 70.0]].map(corner).to_vec()
}

fn clip_depth_from_zero(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    for range in [[0.0, 1.0], [0.75, 0.25]].repeat(4) {
        let mut vertices = unbounded(&mut dice, 1.0);
        vertices[1].position.z = 0.0;
        let part = Part::triangles(vertices, SOLID.with_depth_range(range));
        let part = part.showing(Show::Position).in_coordinates(Coordinates::ClipDepthFromZero);
        check_drawn(mesa, &Scene::new(Surface::Plain, [part]).with_strays(CLIPPED_STRAYS));
    }
}

fn reversed_z(mesa: &Mesa) {
    let mut dice = Dice::new(6);
    let projection = Mat4::frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 20.0);
    let mut vertices = dice.slanted(8);
    for Vertex { position, .. } in &mut vertices {
        let Vec4 { x, y, z, .. } = *position / position.w;
        *position = (Vec3::new(x, y, -1.0) * (10.0 + 8.0 * z)).extend(1.0);
    }
    let projected = |matrix: Mat4, state: State, far: f32| {
        let moved = vertices.iter().map(|&own| Vertex { position: matrix * own.position, ..own });
        let mut scene = Scene::new(Surface::Plain, [Part::triangles(moved.collect(), state)]);
        scene.passes[0].clear.depth = Some(far);
        check_drawn(mesa, &scene).colour
    };
    let from_zero = SOLID.with_coordinates(Coordinates::ClipDepthFromZero);
    let usual = projected(projection, SOLID, 1.0);
    assert!(projected(projection.depth_from_zero(), from_zero, 1.0) == usual);
    assert!(
        projected(projection.reversed_z(), from_zero.with_depth_test(Compare::Greater), 0.0)
            == usual
    );
}

fn triangles_are_clipped_to_the_view(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    for show in [Show::Smooth, Show::ScreenLinear, Show::Facing].repeat(4) {
        for reach in [1.0, 2.0, 8.0] {
            let mut vertices = unbounded(&mut dice, reach);
            if show != Show::ScreenLinear && dice.one_in(2) {
                // Behind the eye.
                vertices[0].position = Vec4::new(-1.0, 0.5, -2.0, -0.5);
            }
            let state = SOLID.with_provoking(dice.pick(Provoking::ALL));
            let part = Part::triangles(vertices, state).showing(show);
            let (surface, samples) = dice.pick(&[(Surface::Plain, 1), (Surface::Multisampled, 4)]);
            let scene = Scene::new(surface, [part]).with_strays(CLIPPED_STRAYS * samples);
            super::check_clipped(mesa, &scene);
        }
    }
}

fn six_clip_planes(mesa: &Mesa) {
    let mut dice = Dice::new(8);
    for enabled in [1, 2, 4, 8, 16, 32, 0b10_1001, 63, 63, 63, 63, 63] {
        let mut state = SOLID.with_provoking(dice.pick(Provoking::ALL));
        for (number, plane) in state.clip_planes.iter_mut().enumerate() {
            let (sin, cos) = (number as f32 + dice.number(0.0..0.5)).sin_cos();
            let value = Vec4::new(cos, sin, dice.number(-0.2..0.2), dice.number(0.3..0.6));
            *plane = (enabled >> number & 1 == 1).then_some(value);
        }
        let show = dice.pick(&[Show::Smooth, Show::Facing]);
        let part = Part::triangles(dice.slanted(4), state).showing(show);
        let scene = Scene::new(dice.pick(&Surface::BOTH), [part]);
        check_drawn(mesa, &scene.with_strays(CLIPPED_STRAYS));
    }
}

fn geometry_shaders(mesa: &Mesa) {
    use Topology::*;
    let mut dice = Dice::new(9);
    for topology in [Points, Lines, LineStrip, LineLoop, Triangles, TriangleStrip, TriangleFan] {
        for (effect, strays) in [(Effect::Squares, 0), (Effect::Dots, 0), (Effect::Zigzags, 30)] {
            let points = loose_points(&mut dice, 4);
            let state = COUNTING.with_point_size(3.0).with_provoking(Provoking::Last);
            let part = Part::new(topology, dice.level(&points, 0.5), state).with_effect(effect);
            let scene = Scene::new(Surface::Plain, [part.showing(Show::Facing)]);
            check_drawn(mesa, &scene.with_strays(strays));
        }
    }
    for (&provoking, show) in Provoking::ALL.iter().zip([Show::Facing, Show::Smooth]) {
        let (points, state) = (loose_points(&mut dice, 9), COUNTING.with_provoking(provoking));
        let part = Part::new(Points, dice.level(&points, 0.5), state).showing(show);
        check_drawn(mesa, &Scene::new(Surface::Multisampled, [part.with_effect(Effect::Squares)]));
    }
}

fn smooth_flat_and_screen_linear_varyings(mesa: &Mesa) {
    let mut dice = Dice::new(10);
    for show in [Show::Smooth, Show::ScreenLinear, Show::Flat] {
        for (&provoking, surface) in Provoking::ALL.iter().zip(Surface::BOTH) {
            let part = Part::triangles(dice.slanted(8), SOLID.with_provoking(provoking));
            check_drawn(mesa, &Scene::new(surface, [part.showing(show)]));
        }
    }
}

fn fragments_know_their_position_and_slopes(mesa: &Mesa) {
    let mut dice = Dice::new(11);
    for show in [Show::Position, Show::Slopes] {
        for surface in Surface::BOTH {
            let part = Part::triangles(dice.slanted(8), SOLID).showing(show);
            check_drawn(mesa, &Scene::new(surface, [part]));
        }
    }
}
