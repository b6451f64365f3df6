//! Random combinations of state and triangles, over a backdrop.

use rastrum_core::math::Vec4;
use rastrum_core::{
    AlphaTest, Blend, BlendEquation, Compare, Coordinates, Cull, PolygonOffset, Provoking, State,
    Stencil, Topology, Winding,
};

use super::{before_last_part, compare};
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::ours::Ours;
use crate::scene::{Effect, Part, RESTART, Scene, Show, Surface};

cases![combinations_of_state_and_triangles];

/// `CONFORMANCE_SEEDS=7..8` asks for others.
const SEEDS: std::ops::Range<u64> = 0..2000;

fn combinations_of_state_and_triangles(mesa: &Mesa) {
    let seeds = std::env::var("CONFORMANCE_SEEDS").map_or(SEEDS, |range| {
        let (start, end) = range.split_once("..").expect("a range, such as 7..8");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let (ways, count) = (Ours::fastest(), seeds.clone().count());
    let (mut changed, mut faults) = (0, Vec::new());
    for seed in seeds {
        let scene = scene(&mut Dice::new(seed));
        let wanted = mesa.draw(&scene);
        changed += usize::from(wanted.colour != before_last_part(mesa, &scene).colour);
        if let Err(fault) = compare(&ways, &scene, &wanted) {
            let part = scene.passes.last().unwrap().parts.last().unwrap();
            faults.push(format!("seed {seed}, {:?}: {fault}\n{part:?}", scene.surface));
        }
    }
    let first = faults[..faults.len().min(10)].join("\n\n");
    assert!(faults.is_empty(), "{} of {count} differ, first:\n\n{first}", faults.len());
    eprint!("{changed} of {count} change colours: ");
    assert!(changed * 5 >= count * 4, "too few change colours");
}

fn scene(dice: &mut Dice) -> Scene {
    let surface = dice.pick(&[Surface::Plain, Surface::Plain, Surface::Multisampled]);
    // The backdrop shares these, so that depths which are equal stay so.
    let mut shared = State::new().with_multisample(!dice.one_in(8));
    shared.depth_range =
        dice.sometimes(5, |dice| dice.pick(&[[0.25, 0.75], [1.0, 0.0], [0.5, 1.0], [0.5, 0.0]]));
    let others = [Coordinates::ClipDepthFromZero, Coordinates::Pixels];
    let coordinates = dice.sometimes(4, |dice| dice.pick(&others)).unwrap_or(Coordinates::Clip);

    let mut parts = dice.backdrop(shared);
    let state = state(dice, shared);
    parts.push(part(dice, state));
    let mut scene =
        Scene::new(surface, parts.into_iter().map(|own| own.in_coordinates(coordinates)));
    scene.passes[0].clear =
        Scene::CLEAR.with_depth(dice.pick(&[0.0, 1.0])).with_stencil(dice.byte());
    if dice.one_in(6) { scene.counted() } else { scene }
}

fn state(dice: &mut Dice, mut state: State) -> State {
    state.provoking = dice.pick(Provoking::ALL);
    state.viewport = dice.sometimes(5, Dice::rect);
    state.front_face = dice.pick(&[Winding::CounterClockwise, Winding::Clockwise]);
    state.cull =
        dice.sometimes(5, |dice| dice.pick(&[Cull::Back, Cull::Front])).unwrap_or(Cull::None);
    state.scissor = dice.sometimes(4, Dice::rect);
    state.alpha_test = dice.sometimes(6, |dice| AlphaTest::new(function(dice), dice.colour().a));
    state.stencil = dice.sometimes(2, |dice| [stencil(dice), stencil(dice)]);
    state.depth_test = dice.sometimes(2, function);
    state.depth_write = !dice.one_in(4);
    state.blend = dice.sometimes(3, |dice| {
        Blend::separate(equation(dice), equation(dice)).with_constant(dice.colour())
    });
    if dice.one_in(5) {
        state.colour_write = [(); 4].map(|()| !dice.one_in(3));
    }
    state
}

/// Those that let little pass are the rarer.
fn function(dice: &mut Dice) -> Compare {
    match dice.pick(Compare::ALL) {
        Compare::Never | Compare::Equal => dice.pick(Compare::ALL),
        other => other,
    }
}

fn stencil(dice: &mut Dice) -> Stencil {
    let mask = |dice: &mut Dice| dice.sometimes(2, Dice::byte).unwrap_or(0xff);
    Stencil::new(function(dice), dice.byte())
        .with_read_mask(mask(dice))
        .with_write_mask(mask(dice))
        .on_fail(dice.pick(Named::ALL))
        .on_depth_fail(dice.pick(Named::ALL))
        .on_pass(dice.pick(Named::ALL))
}

fn equation(dice: &mut Dice) -> BlendEquation {
    BlendEquation::new(dice.pick(Named::ALL), dice.pick(Named::ALL), dice.pick(Named::ALL))
}

fn part(dice: &mut Dice, state: State) -> Part {
    dice.viewport = state.viewport.unwrap_or(dice.viewport);
    let effect = if dice.one_in(8) { Effect::Cutout } else { Effect::None };
    // Rounding decides where an interpolated alpha or depth crosses what it is tested against.
    let is_flat = state.alpha_test.is_some() || effect == Effect::Cutout || dice.one_in(4);
    let show = match is_flat {
        true => dice.pick(&[Show::Flat, Show::Facing]),
        false => dice.pick(&[Show::Smooth, Show::Smooth, Show::ScreenLinear, Show::Position]),
    };
    let depth = (1 + dice.below(7)) as f32 / 8.0;
    let mut part = if state.blend.is_some() {
        // These do not overlap: llvmpipe blends in eight bits, and its errors would add up.
        let (topology, corners) =
            (dice.pick(&[Topology::TriangleFan, Topology::Polygon]), dice.below(4));
        let points = dice.convex_points(3 + corners as usize);
        Part::new(topology, dice.level(&points, depth), state)
    } else if dice.one_in(2) {
        let count = 2 + dice.below(7) as usize;
        Part::triangles(dice.slanted(count), state)
    } else {
        indexed(dice, state, depth, is_flat)
    };
    part.has_short_indices = dice.one_in(2);
    Part { show, effect, ..part }
}

/// A mesh at one depth that overlaps itself, with any indices and instances.
fn indexed(dice: &mut Dice, mut state: State, depth: f32, allows_slivers: bool) -> Part {
    let topology =
        dice.pick(&[Topology::Triangles, Topology::TriangleStrip, Topology::TriangleFan]);
    state.polygon_offset =
        dice.sometimes(4, |dice| PolygonOffset::new(2.0, dice.pick(&[-16.0, -2.0, 2.0, 16.0])));
    let instances = dice.pick(&[1, 1, 2, 3]);
    dice.margin = 4.0 * (instances - 1) as f32;
    let vertices = if allows_slivers {
        dice.scattered(12, depth)
    } else {
        let points = dice.spread_points(5);
        dice.level(&points, depth)
    };
    let mut part = Part::new(topology, vertices, state);
    if instances > 1 && !allows_slivers {
        // A shift moves a vertex less the greater its `w` is, which could make a sliver.
        part.vertices.iter_mut().for_each(|own| own.position = own.position / own.position.w);
    }
    let (count, base) = (part.vertices.len() as u32, dice.pick(&[0, 0, 1, -7]));
    part.assembly = part.assembly.with_restarts(dice.one_in(3)).with_base_vertex(base);
    let least = base.max(0) as u32;
    let index = |dice: &mut Dice| match part.assembly.restarts && dice.one_in(7) {
        true => RESTART,
        false => (least + dice.below(count - least)).wrapping_add_signed(-base),
    };
    part.indices = (0..12 + dice.below(12)).map(|_| index(dice)).collect();
    let [x, y] = [dice.viewport.width(), dice.viewport.height()].map(|size| 8.0 / size as f32);
    part.shifts = (0..instances).map(|own| Vec4::new(x, -y, 0.0, 0.0) * own as f32).collect();
    part
}
