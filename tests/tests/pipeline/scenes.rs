//! Random frames, states and meshes.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::math::{Mat4, Rect, Rgba, Vec3};
use rastrum_core::{Clear, Compare, Cull, State, Winding};
use rastrum_tests::reference::{PIXEL, Point};
use rastrum_tests::{Canvas, Corner, Effect, Layer, Quantity, WILD};

pub const COMPARES: [Compare; 8] = {
    use Compare::*;
    [Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Always, Never]
};

/// A window of a frame of up to three tiles each way, which may be left uncleared.
pub fn canvases() -> impl Strategy<Value = Canvas> {
    let side = || prop_oneof![6 => 9..=170u32, 1 => Just(128), 1 => 1..9u32];
    let insets = weighted(0.4, [0.0..0.45, 0.0..0.45, 0.0..0.45, 0.0..0.45]);
    let clear = (weighted(0.8, 0f32..1.0), weighted(0.8, select(&[1.0, 1.0, 0.5, 0.0][..])));
    (side(), side(), insets, 0..6usize, clear).prop_map(|(width, height, insets, gap, clear)| {
        let [left, top, right, bottom] = insets.unwrap_or([0.0; 4]);
        let part = |share: f64, size: u32| (share * f64::from(size)) as i32;
        let window = Rect {
            left: part(left, width),
            top: part(top, height),
            right: width as i32 - part(right, width),
            bottom: height as i32 - part(bottom, height),
        };
        let mut canvas =
            Canvas { window, gap, clear: Clear::NOTHING, ..Canvas::new(width, height) };
        (canvas.clear.colour, canvas.clear.depth) = (clear.0.map(Rgba::all), clear.1);
        canvas
    })
}

pub fn rects() -> impl Strategy<Value = Rect> {
    (-30..70, -30..70, 0..200u32, 0..200u32).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

prop_compose! {
    /// Any state, but most often one that a frame can shade late.
    pub fn states()(
        viewport in weighted(0.1, rects()),
        scissor in weighted(0.2, rects()),
        cull in select(&[Cull::None, Cull::None, Cull::None, Cull::Back, Cull::Back, Cull::Front][..]),
        front_face in select(&[Winding::CounterClockwise, Winding::Clockwise][..]),
        depth_test in weighted(0.9, prop_oneof![Just(Compare::Less), select(&COMPARES[..])]),
        depth_write in prop::bool::weighted(0.8),
        mask in prop_oneof![6 => Just([true; 4]), 1 => Just([false; 4]), 1 => any::<[bool; 4]>()],
        dither in prop::bool::weighted(0.3),
    ) -> State {
        let mut state = State::new().with_cull(cull).with_front_face(front_face);
        (state.viewport, state.scissor, state.depth_test) = (viewport, scissor, depth_test);
        state.with_depth_write(depth_write).with_colour_write(mask).with_dither(dither)
    }
}

pub fn effects() -> impl Strategy<Value = Effect> {
    let others = [Effect::Colourless, Effect::Discards, Effect::SetsDepth];
    prop_oneof![5 => Just(Effect::Plain), 2 => select(others.to_vec())]
}

/// A triangle whose corners are within `reach` sub-pixels of a point in or near the frame.
///
/// Two in three lie on a grid of half pixels or of whole ones, so that edges pass through centres.
pub fn triangle(rng: &mut Rng, area: Rect, reach: i64) -> [Point; 3] {
    let within = |rng: &mut Rng, low: i32, high: i32| {
        rng.i64(i64::from(low - 2) * PIXEL..i64::from(high + 2) * PIXEL)
    };
    let middle = [within(rng, area.left, area.right), within(rng, area.top, area.bottom)];
    let step = [1, PIXEL / 2, PIXEL][rng.usize(..3)];
    [(); 3].map(|()| middle.map(|at| (at + rng.i64(-reach..=reach)) / step * step + PIXEL / 2))
}

/// A kind of mesh. Its vertices come from a seed, so that a failing case is short to print.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Separate triangles. Level ones lie at one of five depths, and so are often equally deep.
    Soup { count: usize, reach: i64, level: bool },
    /// Triangles through every clip plane and behind the eye.
    Clipped { count: usize },
    /// An indexed ball under a camera that may be inside it, in clusters.
    Ball { rings: u32, cluster_len: Option<usize> },
    /// Triangles with coordinates that no sane program makes.
    Wild { count: usize },
}

pub fn sane_shapes() -> impl Strategy<Value = Shape> {
    let soup = |counts: std::ops::Range<usize>, pixels: i64| {
        (counts, any::<bool>()).prop_map(move |(count, level)| Shape::Soup {
            count,
            reach: pixels * PIXEL,
            level,
        })
    };
    prop_oneof![
        soup(0..2500, 2),
        soup(1..600, 8),
        soup(1..40, 60),
        soup(1..12, 400),
        (1..24usize).prop_map(|count| Shape::Clipped { count }),
        (3..32u32, weighted(0.7, 1..70usize))
            .prop_map(|(rings, cluster_len)| Shape::Ball { rings, cluster_len }),
    ]
}

impl Shape {
    pub fn layer(self, size: [u32; 2], seed: u64) -> Layer {
        let rng = &mut Rng::with_seed(seed);
        match self {
            Self::Soup { count, reach, level } => Layer::new((0..count).map(|_| {
                let points = triangle(rng, Rect::new(0, 0, size[0], size[1]), reach);
                let depth = f64::from(rng.u8(0..=4)) / 4.0;
                points.map(|point| {
                    let corner = Corner::at(size, point, depth, rng.f64());
                    let sloped = Corner::at(size, point, rng.f64(), corner.value);
                    if level { corner } else { sloped.with_w(1.0 + 9.0 * rng.f64()) }
                })
            })),
            Self::Clipped { count } => Layer::new((0..count).map(|_| {
                let spread = [2.0, 6.0, 300.0][rng.usize(..3)];
                [(); 3].map(|()| {
                    let [x, y, z, w] = [spread, spread, 3.0, 2.0].map(|own| own * signed(rng));
                    Corner { position: [x, y, z, w + 1.0], value: rng.f64() }
                })
            })),
            Self::Ball { rings, cluster_len } => {
                Layer { to_clip: Some(camera(rng)), cluster_len, ..ball(rings) }
            }
            Self::Wild { count } => Layer::new((0..count).map(|_| {
                let odds = rng.u8(1..8);
                let mut number = |sane: f64| match rng.u8(..8) < odds {
                    true => WILD[rng.usize(..WILD.len())],
                    false => sane + signed(rng),
                };
                let [a, b, c] = [(); 3].map(|()| Corner {
                    position: [0.0, 0.0, 0.0, 1.0].map(&mut number),
                    value: number(0.0),
                });
                [[a, b, c], [a, b, c], [a, b, c], [a, b, b], [a, a, a]][rng.usize(..5)]
            })),
        }
    }
}

fn signed(rng: &mut Rng) -> f64 {
    2.0 * rng.f64() - 1.0
}

/// A unit ball that faces outwards. Each vertex has a value of its own.
pub fn ball(rings: u32) -> Layer {
    let (columns, count) = (2 * rings, 2 * rings * (rings + 1));
    let corners = (0..count).map(|index| {
        let (sin, y) = (PI * f64::from(index / columns) / f64::from(rings)).sin_cos();
        let (x, z) = (TAU * f64::from(index % columns) / f64::from(columns)).sin_cos();
        Corner {
            position: [x * sin, y, z * sin, 1.0],
            value: f64::from(index + 1) / f64::from(count),
        }
    });
    let indices = (0..columns * rings).flat_map(|a| {
        let b = a / columns * columns + (a + 1) % columns;
        [a, a + columns, b, b, a + columns, b + columns]
    });
    Layer::indexed(indices.collect(), corners.collect())
}

/// A perspective or a parallel view of the unit ball, which may be mirrored.
fn camera(rng: &mut Rng) -> Mat4 {
    let mut point = |reach: f64| Vec3::from([(); 3].map(|()| (reach * signed(rng)) as f32));
    let view = Mat4::look_at(point(2.5), point(0.8), point(1.0));
    let projection = match rng.u8(..4) {
        0 => Mat4::orthographic(-1.0, 0.7, -0.8, 1.2, 0.1, 3.0),
        _ => Mat4::perspective(0.3 + 1.5 * rng.f32(), 1.2, 0.2, 3.5),
    };
    projection * view * Mat4::scaling(Vec3::new(if rng.bool() { 1.0 } else { -1.3 }, 1.0, 0.7))
}

/// What makes a layer, once the frame's size is known.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    shape: Shape,
    seed: u64,
    state: State,
    show: Quantity,
    effect: Effect,
}

pub fn recipes(shapes: impl Strategy<Value = Shape>) -> impl Strategy<Value = Vec<Recipe>> {
    use Quantity::*;
    let shown = [Smooth, Colour, SmoothDdx, SmoothDdy, Linear, LinearDdy, Flat, InverseW, Facing];
    let recipe = (shapes, 0..1000u64, states(), select(shown.to_vec()), effects())
        .prop_map(|(shape, seed, state, show, effect)| Recipe { shape, seed, state, show, effect });
    // A mesh that is drawn twice meets its own depths.
    prop::collection::vec((recipe, prop::bool::weighted(0.25)), 1..7).prop_map(|drawn| {
        let mut recipes: Vec<Recipe> = Vec::new();
        for (recipe, repeats) in drawn {
            let Recipe { shape, seed, .. } = *recipes.last().filter(|_| repeats).unwrap_or(&recipe);
            recipes.push(Recipe { shape, seed, ..recipe });
        }
        recipes
    })
}

pub fn layers(recipes: &[Recipe], size: [u32; 2]) -> Vec<Layer> {
    let layer = |&Recipe { shape, seed, state, show, effect }| Layer {
        state,
        show,
        effect,
        ..Shape::layer(shape, size, seed)
    };
    recipes.iter().map(layer).collect()
}
