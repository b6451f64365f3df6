//! Vertices, indices and closures: each form of the same draw gives the same picture.

use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::math::{Flat, Rgba, ScreenLinear, Vec4};
use rastrum_core::{Compare, Draw, Fragment, Mesh, PerPixel, State};
use rastrum_tests::reference::PIXEL;
use rastrum_tests::{AnyDraw, Canvas, Effect, Layer, Plain, Probe, Quantity, nearest};

use crate::scenes::Shape;

const SIZE: [u32; 2] = [80, 70];
const STATE: State = State::new().with_depth_test(Compare::Less);
const SHADER: Probe<'_, f32> =
    Probe { to_clip: None, show: Quantity::Colour, log: None, finish: Plain };

/// More triangles than a batch holds, some of them clipped.
fn soup() -> (Layer, Vec<(Vec4, f32)>) {
    let shapes =
        [Shape::Soup { count: 700, reach: 6 * PIXEL, level: false }, Shape::Clipped { count: 3 }];
    let corners = shapes.map(|shape| shape.layer(SIZE, 1).corners).concat();
    let vertices = corners.iter().map(|own| (own.position.map(nearest).into(), own.value as f32));
    let layer = Layer::new(corners.as_chunks().0.iter().copied());
    (Layer { state: STATE, show: Quantity::Colour, ..layer }, vertices.collect())
}

#[track_caller]
fn assert_draws_as(layer: &Layer, draw: &dyn AnyDraw<f32, Rgba8, Depth32F>) {
    let canvas = Canvas::new(SIZE[0], SIZE[1]);
    let wanted = canvas.render_all::<f32>(std::slice::from_ref(layer));
    assert!(wanted.colour.iter().filter(|&&word| word != 0).count() > 1000);
    canvas.draw_all(&[draw]).assert_part_of(&wanted, "the other form");
}

#[test]
fn indices_may_be_short_or_absent_and_those_left_over_are_ignored() {
    let (layer, mut vertices) = soup();
    vertices.extend_from_within(..2);
    assert_draws_as(&layer, &Draw::new(Mesh::new(&vertices[..]).unwrap(), SHADER, STATE));
    vertices.reverse();
    let indices: Vec<_> = (0..vertices.len() as u16).rev().collect();
    let mesh = Mesh::indexed(&vertices[..], &indices[..]).unwrap();
    assert_draws_as(&layer, &Draw::new(mesh, SHADER, STATE));
}

#[test]
fn indices_may_be_far_apart() {
    let (layer, vertices) = soup();
    let indices: Vec<_> = (0..vertices.len() as u32).map(|at| at * 4096 % 100_003).collect();
    let mut sparse = vec![(Vec4::all(f32::NAN), 0.0); 100_003];
    indices.iter().zip(vertices).for_each(|(&at, vertex)| sparse[at as usize] = vertex);
    let mesh = Mesh::indexed(&sparse[..], indices.as_chunks::<3>().0).unwrap();
    assert_draws_as(&layer, &Draw::new(mesh, SHADER, STATE));
}

#[test]
fn attributes_may_come_in_streams_of_which_the_shortest_counts() {
    let (layer, vertices) = soup();
    let (mut positions, values): (Vec<_>, Vec<_>) = vertices.into_iter().unzip();
    positions.extend_from_within(..300);
    let mesh = Mesh::new((&positions[..], &values[..])).unwrap();
    assert_draws_as(&layer, &Draw::new(mesh, SHADER, STATE));
}

#[test]
fn closures_shade_and_discard_as_a_shader_does() {
    let (layer, vertices) = soup();
    let shader = PerPixel::new(
        |(position, value): (Vec4, f32)| (position, (value, ScreenLinear(value), Flat(value))),
        |fragment| {
            let (smooth, ScreenLinear(linear), Flat(flat)) = fragment.varyings;
            (smooth >= 0.5).then_some(Rgba::new(smooth, linear, flat, 1.0 - smooth))
        },
    );
    let draw = Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, STATE);
    assert_draws_as(&Layer { effect: Effect::Discards, ..layer }, &draw);
}

/// Sixteen lanes hold as many triangles here, so each lane must get its own fragment.
#[test]
fn closures_get_the_derivatives_position_and_facing_of_their_own_pixel() {
    use Quantity::*;
    let (layer, vertices) = soup();
    for show in [SmoothDdx, SmoothDdy, X, Y, Depth, InverseW, Facing] {
        let fragment = |fragment: &Fragment<f32, f32>| {
            let Fragment { ddx, ddy, position, front_facing, .. } = *fragment;
            let shown = match show {
                SmoothDdx => ddx,
                SmoothDdy => ddy,
                X => position.x,
                Y => position.y,
                Depth => position.z,
                InverseW => position.w,
                _ => front_facing.select(1.0, 2.0),
            };
            Rgba::from(shown.to_le_bytes().map(|byte| f32::from(byte) / 255.0))
        };
        let shader = PerPixel::new(|vertex: (Vec4, f32)| vertex, fragment);
        let draw = Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, STATE);
        assert_draws_as(&Layer { show, ..layer.clone() }, &draw);
    }
}
