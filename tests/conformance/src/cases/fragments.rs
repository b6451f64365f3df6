//! What happens between a fragment and the target.

use rastrum_core::math::{Rect, Rgba};
use rastrum_core::{
    AlphaTest, Blend, BlendEquation, BlendFactor, BlendOperation, Compare, State, Stencil,
    StencilOperation, Topology,
};
use rastrum_opengl::gl;

use super::primitives::COUNTING;
use super::{check, check_drawn};
use crate::dice::Dice;
use crate::mesa::{Framebuffer, Mesa, Named};
use crate::ours::Ours;
use crate::picture::fields;
use crate::scene::{Effect, Part, Scene, Show, Surface, Vertex, WIDTH};

cases![
    the_defaults_are_those_of_opengl,
    scissor,
    alpha_test,
    stencil_functions_and_read_masks,
    stencil_operations,
    stencil_of_each_face,
    depth_functions,
    depths_equal_to_the_cleared_one,
    depth_is_written_only_where_it_is_tested,
    depth_from_the_shader_and_discards,
    blend_factors,
    blend_operations,
    blending_keeps_the_order_and_clamps,
    dither_picks_one_of_the_two_nearest_levels,
    write_masks,
];

/// Two triangles that fill the frame, one of each winding.
fn sheet(dice: &mut Dice, depth: f32) -> Vec<Vertex> {
    let corners = [[0.0, 0.0], [80.0, 0.0], [0.0, 72.0], [80.0, 72.0]];
    dice.level(&[0, 1, 2, 1, 2, 3].map(|at| corners[at]), depth)
}

/// A sheet at the depth of a part of a backdrop.
fn over_backdrop(dice: &mut Dice, surface: Surface, state: State, show: Show) -> Scene {
    let mut parts = dice.backdrop(State::new());
    parts.push(Part::triangles(sheet(dice, 0.375), state).showing(show));
    Scene::new(surface, parts)
}

fn the_defaults_are_those_of_opengl(mesa: &Mesa) {
    #[rustfmt::skip]
    let names = [
        gl::CLIP_DEPTH_MODE, gl::PROVOKING_VERTEX, gl::CLIP_DISTANCE0, gl::DEPTH_RANGE,
        gl::FRONT_FACE, gl::CULL_FACE, gl::POLYGON_MODE, gl::POLYGON_OFFSET_FILL, gl::POINT_SIZE,
        gl::LINE_WIDTH, gl::MULTISAMPLE, gl::SCISSOR_TEST, gl::ALPHA_TEST, gl::STENCIL_TEST,
        gl::DEPTH_TEST, gl::DEPTH_WRITEMASK, gl::BLEND, gl::DITHER, gl::COLOR_WRITEMASK,
    ];
    let read = |name| {
        let mut values = [0.0; 4];
        // SAFETY: the context is current, and none of those has more than four values.
        unsafe { mesa.GetFloatv(name, values.as_mut_ptr()) };
        values
    };
    let _target = Framebuffer::of(mesa, Surface::Plain);
    let ours = mesa.restoring(|| {
        mesa.set_state(&State::new());
        names.map(read)
    });
    for (name, ours) in names.into_iter().zip(ours) {
        // The front face is swapped on the way, and dither is off by choice.
        assert_eq!(ours != read(name), [gl::FRONT_FACE, gl::DITHER].contains(&name), "{name:#x}");
    }
}

fn scissor(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    let rects = [dice.rect(), dice.rect(), Rect::new(63, 63, 2, 2), Rect::new(5, 5, 0, 9)];
    for surface in Surface::BOTH {
        for rect in rects {
            let state = COUNTING.with_depth_test(Compare::Always).with_scissor(rect);
            check(mesa, &over_backdrop(&mut dice, surface, state, Show::Smooth));
        }
    }
}

fn alpha_test(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for &compare in Compare::ALL {
        let mut vertices = dice.scattered(60, 0.5);
        for vertex in &mut vertices {
            vertex.colour.a = dice.pick(&[0.0, 99.0, 100.0, 101.0, 255.0]) / 255.0;
        }
        let test = AlphaTest::new(compare, 100.0 / 255.0);
        let state = COUNTING.with_depth_test(Compare::Less).with_alpha_test(test);
        check(mesa, &Scene::new(dice.pick(&Surface::BOTH), [Part::triangles(vertices, state)]));
    }
}

fn stencil_functions_and_read_masks(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for &compare in Compare::ALL {
        for (reference, mask) in [(128, 0xff), (0x35, 0x0f), (1, 0x81)] {
            let state =
                State::new().with_stencil(Stencil::new(compare, reference).with_read_mask(mask));
            check(mesa, &over_backdrop(&mut dice, Surface::Plain, state, Show::Flat));
        }
    }
}

fn stencil_operations(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for &operation in StencilOperation::ALL {
        let (failing, passing) =
            (Stencil::new(Compare::Never, 77), Stencil::new(Compare::Always, 77));
        for (stencil, depth_test) in [
            (failing.on_fail(operation), Compare::Less),
            (passing.on_depth_fail(operation), Compare::Never),
            (passing.on_pass(operation), Compare::Always),
            (passing.on_pass(operation).with_write_mask(0x5a), Compare::Less),
        ] {
            let state = State::new().with_stencil(stencil).with_depth_test(depth_test);
            check(mesa, &over_backdrop(&mut dice, Surface::Plain, state, Show::Flat));
        }
    }
}

/// As shadow volumes use it.
fn stencil_of_each_face(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    let front = Stencil::new(Compare::Always, 0).on_depth_fail(StencilOperation::DecrementWrap);
    let back = Stencil::new(Compare::NotEqual, 1).on_depth_fail(StencilOperation::IncrementWrap);
    let state = State::new().with_stencil_faces(front, back.with_write_mask(0x7f));
    for surface in Surface::BOTH {
        let mut parts = dice.backdrop(State::new());
        let state = state.with_depth_test(Compare::Less).with_depth_write(false);
        parts.push(Part::triangles(dice.slanted(8), state));
        // Points have no back.
        let points = super::strokes::loose_points(&mut dice, 20);
        parts.push(Part::new(
            Topology::Points,
            dice.level(&points, 0.95),
            state.with_point_size(4.0),
        ));
        check_drawn(mesa, &Scene::new(surface, parts));
    }
}

fn depth_functions(mesa: &Mesa) {
    let mut dice = Dice::new(6);
    for surface in [Surface::Plain, Surface::Multisampled, Surface::Small] {
        for &compare in Compare::ALL {
            let state = State::new().with_depth_test(compare);
            check(mesa, &over_backdrop(&mut dice, surface, state, Show::Smooth));
        }
    }
}

fn depths_equal_to_the_cleared_one(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    for surface in [Surface::Plain, Surface::Small] {
        for depth in [0.0, 0.25, 0.75, 1.0] {
            let part = Part::triangles(
                sheet(&mut dice, depth),
                State::new().with_depth_test(Compare::Equal),
            );
            let mut scene = Scene::new(surface, [part]);
            scene.passes[0].clear.depth = Some(depth);
            check_drawn(mesa, &scene);
        }
    }
}

fn depth_is_written_only_where_it_is_tested(mesa: &Mesa) {
    let picture =
        check(mesa, &over_backdrop(&mut Dice::new(8), Surface::Plain, State::new(), Show::Flat));
    assert!(picture.depth.contains(&1.0));
}

fn depth_from_the_shader_and_discards(mesa: &Mesa) {
    let mut dice = Dice::new(9);
    for surface in Surface::BOTH {
        for (show, compare) in [(Show::Flat, Compare::Less), (Show::Smooth, Compare::Always)] {
            let mut parts = dice.backdrop(State::new());
            // Neither of these acts on a depth that the shader gives.
            let state = COUNTING
                .with_depth_range([0.4, 0.6])
                .with_polygon_offset(rastrum_core::PolygonOffset::new(5.0, 500.0));
            let mut part = Part::triangles(dice.slanted(8), state.with_depth_test(compare));
            part.vertices.iter_mut().for_each(|own| own.colour.r = 0.41 + own.colour.r * 0.18);
            parts.push(part.showing(show).with_effect(Effect::Cutout));
            check_drawn(mesa, &Scene::new(surface, parts));
        }
    }
}

fn check_blend(mesa: &Mesa, dice: &mut Dice, surface: Surface, blend: Blend) {
    let state = State::new().with_blend(blend.with_constant(dice.colour()));
    check(mesa, &over_backdrop(dice, surface, state, Show::Smooth));
}

/// Each factor in each of its four places.
fn blend_factors(mesa: &Mesa) {
    let mut dice = Dice::new(10);
    for &factor in BlendFactor::ALL {
        let of_source = BlendEquation::new(factor, BlendOperation::Add, BlendFactor::Zero);
        let of_destination = BlendEquation::new(BlendFactor::Zero, BlendOperation::Add, factor);
        check_blend(mesa, &mut dice, Surface::Plain, Blend::separate(of_source, of_destination));
        check_blend(mesa, &mut dice, Surface::Plain, Blend::separate(of_destination, of_source));
        // A buffer with no alpha has an alpha of one.
        check_blend(mesa, &mut dice, Surface::Small, Blend::separate(of_source, of_source));
    }
}

fn blend_operations(mesa: &Mesa) {
    let mut dice = Dice::new(11);
    let equation =
        |own| BlendEquation::new(BlendFactor::SourceAlpha, own, BlendFactor::ConstantColour);
    for &colour in BlendOperation::ALL {
        for &alpha in BlendOperation::ALL {
            let surface = dice.pick(&Surface::BOTH);
            check_blend(
                mesa,
                &mut dice,
                surface,
                Blend::separate(equation(colour), equation(alpha)),
            );
        }
    }
}

fn blending_keeps_the_order_and_clamps(mesa: &Mesa) {
    let mut dice = Dice::new(12);
    let constant = Blend::new(BlendFactor::ConstantColour, BlendFactor::OneMinusConstantAlpha)
        .with_constant(Rgba::new(1.5, -0.5, 0.5, 0.75));
    for blend in [Blend::ALPHA, Blend::PREMULTIPLIED, Blend::ADD, constant] {
        for surface in Surface::BOTH {
            let mut vertices = dice.scattered(24, 0.5);
            vertices.iter_mut().for_each(|own| own.colour = own.colour * 2.0 - 128.0 / 255.0);
            let part = Part::triangles(vertices, State::new().with_blend(blend));
            check_drawn(mesa, &Scene::new(surface, [part]));
        }
    }
}

/// OpenGL 3.3, section 4.1.10 asks for that, and that only a pixel's place decides which.
fn dither_picks_one_of_the_two_nearest_levels(_: &Mesa) {
    let mut dice = Dice::new(13);
    for number in 0..24 {
        let colour = if number == 0 { Rgba::new(0.0, 1.0, 1.0, 1.0) } else { dice.colour() };
        let mut part = Part::triangles(sheet(&mut dice, 0.5), State::new().with_dither(true));
        part.vertices.iter_mut().for_each(|vertex| vertex.colour = colour);
        let scene = Scene::new(Surface::Small, [part]);
        for ours in Ours::all() {
            let pixels = ours.draw(&scene).rgb565;
            let tile = |at: usize| at / WIDTH as usize % 4 * WIDTH as usize + at % 4;
            assert!((0..pixels.len()).all(|at| pixels[at] == pixels[tile(at)]), "{ours:?}");
            for (channel, exact) in
                [colour.r * 31.0, colour.g * 63.0, colour.b * 31.0].into_iter().enumerate()
            {
                let levels = pixels.iter().map(|&pixel| f32::from(fields(pixel)[channel]));
                assert!(levels.clone().all(|level| (level - exact).abs() < 1.0), "{ours:?}");
                let mean = levels.sum::<f32>() / pixels.len() as f32;
                assert!((mean - exact).abs() < 1.0 / 30.0, "{ours:?}: {mean} is not {exact}");
            }
        }
    }
}

fn write_masks(mesa: &Mesa) {
    let mut dice = Dice::new(14);
    for bits in 0..16 {
        let mark = Stencil::new(Compare::Always, 0xa5).on_pass(StencilOperation::Replace);
        let state = State::new()
            .with_colour_write([0, 1, 2, 3].map(|channel| bits >> channel & 1 == 1))
            .with_depth_test(Compare::Less)
            .with_depth_write(bits % 3 == 0)
            .with_stencil(mark.with_write_mask(dice.byte()));
        let surface = [Surface::Plain, Surface::Small, Surface::Multisampled][bits % 5 % 3];
        check_drawn(mesa, &over_backdrop(&mut dice, surface, state, Show::Smooth));
    }
}
