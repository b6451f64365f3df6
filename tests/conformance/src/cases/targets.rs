//! Clears, kinds of buffer, and queries.

use rastrum_core::math::Rgba;
use rastrum_core::{AlphaTest, Blend, Clear, Compare, State, Stencil, Topology};

use super::strokes::loose_points;
use super::{check, check_drawn};
use crate::dice::Dice;
use crate::mesa::Mesa;
use crate::scene::{Effect, Part, Scene, Show, Surface};

cases![
    masked_and_scissored_clears,
    several_outputs_of_floats_and_integers,
    floats_blend_unclamped_and_integers_not_at_all,
    occlusion_queries,
    conditional_drawing,
];

const SOLID: State = State::new().with_depth_test(Compare::Less);

fn masked_and_scissored_clears(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    let surfaces = [Surface::Plain, Surface::Multisampled, Surface::Small, Surface::Layered];
    for surface in surfaces.repeat(10) {
        let mut clear = Clear::NOTHING;
        clear.colour = (!dice.one_in(4)).then(|| dice.colour() * 1.5 - 0.25);
        clear.integer = dice.sometimes(2, |dice| dice.below(u32::MAX));
        clear.depth = dice.sometimes(2, |dice| dice.number(-0.2..1.2));
        clear.stencil = dice.sometimes(2, Dice::byte);
        clear.scissor = dice.sometimes(2, Dice::rect);
        clear.colour_write = [(); 4].map(|()| !dice.one_in(3));
        clear.stencil_write = dice.sometimes(2, Dice::byte).unwrap_or(0xff);
        check(mesa, &Scene::new(surface, dice.backdrop(State::new())).then(clear, []));
    }
}

fn several_outputs_of_floats_and_integers(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for channels in [[true; 4], [true, false, true, false], [false, true, true, true]] {
        let mut parts = dice.backdrop(State::new());
        let state = SOLID.with_colour_write(channels);
        parts.push(Part::triangles(dice.slanted(8), state).showing(Show::Smooth));
        check_drawn(mesa, &Scene::new(Surface::Layered, parts));
    }
}

fn floats_blend_unclamped_and_integers_not_at_all(mesa: &Mesa) {
    use rastrum_core::BlendFactor::{ConstantColour, DestinationAlpha};
    let mut dice = Dice::new(3);
    let constant =
        Blend::new(ConstantColour, DestinationAlpha).with_constant(Rgba::new(1.5, -0.5, 0.25, 1.0));
    for blend in [Blend::ADD, Blend::ALPHA, constant] {
        let (mut parts, points) = (dice.backdrop(State::new()), dice.convex_points(5));
        let state = State::new().with_blend(blend);
        parts.push(Part::new(Topology::TriangleFan, dice.level(&points, 0.5), state));
        check_drawn(mesa, &Scene::new(Surface::Layered, parts));
    }
}

fn occlusion_queries(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for surface in Surface::BOTH {
        let probe = SOLID.with_depth_write(false).with_colour_write([false; 4]);
        let states = [
            probe,
            probe.with_scissor(dice.rect()),
            probe.with_stencil(Stencil::new(Compare::Less, 100)),
            probe.with_alpha_test(AlphaTest::new(Compare::Greater, 0.4)),
            State::new(),
        ];
        let scene = Scene::new(surface, dice.backdrop(State::new()));
        let mut parts = states.map(|state| Part::triangles(dice.slanted(6), state)).to_vec();
        parts.push(Part::triangles(dice.slanted(6), probe).with_effect(Effect::Cutout));
        let points = loose_points(&mut dice, 20);
        parts.push(Part::new(
            Topology::Points,
            dice.level(&points, 0.3),
            probe.with_point_size(3.0),
        ));
        parts.push(Part::triangles(dice.slanted(6), SOLID));
        let counts = check(mesa, &scene.then(Clear::NOTHING, parts).counted()).counts;
        assert!(counts.len() == 8 && !counts.contains(&0), "{counts:?}");
    }
}

fn conditional_drawing(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    let probes = [Compare::Never, Compare::Less]
        .map(|compare| Part::triangles(dice.slanted(1), State::new().with_depth_test(compare)));
    let parts = [0, 1].map(|number| Part {
        condition: Some(number),
        ..Part::triangles(dice.slanted(4), State::new())
    });
    let scene = Scene::new(Surface::Plain, probes).counted().then(Clear::NOTHING, parts);
    assert!(matches!(check_drawn(mesa, &scene).counts[..], [0, (1..)]));
}
