//! Occlusion culling, against plain draws of the same scene at four times the size.

use std::array;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::format::Depth32F;
use rastrum_core::lanes::Simd;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::occlusion::{Aabb, ClipDepth, DepthPyramid, Occluder, occluder_len, pyramid_len};
use rastrum_core::transfer::Pixels;
use rastrum_core::{
    Buffer, Compare, Coordinates, Cull, Draw, Error, Mesh, PerPixel, State, Target,
};
use rastrum_tests::{WILD, seeded};

const CLIP_DEPTHS: [ClipDepth; 3] =
    [ClipDepth::MinusOneToOne, ClipDepth::ZeroToOne, ClipDepth::Reversed];

struct View {
    size: [u32; 2],
    to_clip: Mat4,
    clip_depth: ClipDepth,
    cull: Cull,
}

impl View {
    fn new(size: [u32; 2], projection: Mat4, view: Mat4, clip_depth: ClipDepth) -> Self {
        let projection = match clip_depth {
            ClipDepth::MinusOneToOne => projection,
            ClipDepth::ZeroToOne => projection.depth_from_zero(),
            ClipDepth::Reversed => projection.reversed_z(),
        };
        Self { size, to_clip: projection * view, clip_depth, cull: Cull::Back }
    }

    fn ahead(clip_depth: ClipDepth) -> Self {
        Self::new(
            [64, 48],
            Mat4::perspective(1.2, 4.0 / 3.0, 0.5, 50.0),
            Mat4::IDENTITY,
            clip_depth,
        )
    }

    fn cleared(&self, scale: u32) -> Vec<f32> {
        let far = if self.clip_depth == ClipDepth::Reversed { 0.0 } else { 1.0 };
        vec![far; (self.size[0] * self.size[1] * scale * scale) as usize]
    }

    /// The depths of occluders, drawn in strips of so many rows.
    fn occluded(&self, triangles: &[Vec3], rows: u32) -> Vec<f32> {
        let (mut depths, [width, _]) = (self.cleared(1), self.size);
        let mut links = vec![0; occluder_len(triangles.len() / 3)];
        let occluder = Occluder::new(Mesh::new(triangles).unwrap(), &mut links).unwrap();
        for (at, strip) in (0..).zip(depths.chunks_mut((width * rows) as usize)) {
            let height = strip.len() as u32 / width;
            Target::depth_only(Buffer::new(Depth32F, strip, width, height).unwrap())
                .window_of(self.size, [0, at * rows])
                .unwrap()
                .draw_occluder(&occluder.with_cull(self.cull), &self.to_clip, self.clip_depth);
        }
        depths
    }

    /// The answers, on which all back ends agree.
    fn kept(&self, depths: &[f32], boxes: &[Aabb]) -> Vec<bool> {
        let [width, height] = self.size;
        let depths = Pixels::new(Depth32F, depths, width, height).unwrap();
        let on = |simd| {
            let (mut levels, mut kept) =
                (vec![!0; pyramid_len(width, height)], vec![false; boxes.len()]);
            let pyramid = DepthPyramid::new(simd, &depths, self.clip_depth, &mut levels).unwrap();
            pyramid.test(&self.to_clip, boxes, &mut kept).unwrap();
            kept
        };
        let kept = on(Simd::SCALAR);
        Simd::available().for_each(|simd| assert_eq!(on(simd), kept, "{simd:?}"));
        kept
    }

    /// Which boxes have a pixel in a frame of four times the size.
    fn shown(&self, triangles: &[Vec3], boxes: &[Aabb]) -> Vec<bool> {
        let (mut depths, [width, height]) = (self.cleared(4), self.size.map(|side| 4 * side));
        let mut target =
            Target::depth_only(Buffer::new(Depth32F, &mut depths, width, height).unwrap());
        let (coordinates, compare) = match self.clip_depth {
            ClipDepth::MinusOneToOne => (Coordinates::Clip, Compare::LessEqual),
            ClipDepth::ZeroToOne => (Coordinates::ClipDepthFromZero, Compare::LessEqual),
            ClipDepth::Reversed => (Coordinates::ClipDepthFromZero, Compare::GreaterEqual),
        };
        let state = State::new().with_coordinates(coordinates).with_depth_test(compare);
        let mut draw = |triangles: &[Vec3], state| {
            let shader = PerPixel::new(
                |point| (self.to_clip.transform_point(point), ()),
                |_| Rgba::all(1.0),
            );
            target.query(&Draw::new(Mesh::new(triangles).unwrap(), shader, state)).unwrap().any()
        };
        draw(triangles, state.with_cull(self.cull));
        boxes.iter().map(|own| draw(&faces(own), state.with_depth_write(false))).collect()
    }
}

fn faces(bounds: &Aabb) -> Vec<Vec3> {
    let corner =
        |at: usize| array::from_fn(|axis| [bounds.min, bounds.max][at >> axis & 1][axis]).into();
    let quads =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    quads.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d].map(corner)).collect()
}

/// A grid of squares from -1 to 1, facing +Z, without those that `place` gives no corner for.
fn sheet(cells: u8, place: impl Fn(u8, u8, Vec3) -> Option<Vec3>) -> Vec<Vec3> {
    let corner = |x, y| {
        let [across, up] = [x, y].map(|at| f32::from(at) / f32::from(cells) * 2.0 - 1.0);
        place(x, y, Vec3::new(across, up, 0.0))
    };
    let steps = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
    let cell =
        |(x, y)| steps.iter().map(|[dx, dy]| corner(x + dx, y + dy)).collect::<Option<Vec<_>>>();
    (0..cells).flat_map(|x| (0..cells).map(move |y| (x, y))).filter_map(cell).flatten().collect()
}

fn within(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from(array::from_fn(|_| (rng.f32() * 2.0 - 1.0) * reach))
}

/// Solids, and crumpled sheets with holes. Some pass through the near plane, or behind the eye.
fn scene(rng: &mut Rng) -> (Vec<Vec3>, Vec<Aabb>) {
    let (mut triangles, mut boxes) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let solid = Aabb::around(within(rng, 5.0), within(rng, 2.5).abs());
        triangles.extend(faces(&solid));
        boxes.push(solid);

        let (seed, crumple) = (rng.u64(..), rng.f32().powi(3));
        let placement =
            Mat4::translation(within(rng, 3.0)) * Mat4::rotation(within(rng, 1.0), rng.f32() * 6.0);
        triangles.extend(sheet(rng.u8(1..24), |x, y, point| {
            let mut rng = Rng::with_seed(seed ^ (u64::from(x) << 8 | u64::from(y)));
            let point = placement.transform_point(point * 5.0 + within(&mut rng, crumple));
            (rng.u8(..80) > 0).then_some(point.xyz())
        }));
    }
    for _ in 0..150 {
        let reach = 0.02 + 2.0 * rng.f32().powi(4);
        boxes.push(Aabb::around(within(rng, 7.0), within(rng, reach).abs()));
    }
    // Specks on the surfaces show any depth that is too near.
    boxes.extend((0..60).map(|_| {
        let first = 3 * rng.usize(..triangles.len() / 3);
        let on_edge = triangles[first].lerp(triangles[first + 1], rng.f32());
        Aabb::around(on_edge.lerp(triangles[first + 2], rng.f32()), Vec3::all(0.03))
    }));
    (triangles, boxes)
}

fn any_view(rng: &mut Rng) -> View {
    let projection = match rng.u8(..5) {
        0 => Mat4::orthographic(-6.0, 6.0, -5.0, 5.0, 0.0, 20.0),
        _ => Mat4::perspective(0.5 + rng.f32(), 1.3, 0.05 + rng.f32(), 12.0 + 100.0 * rng.f32()),
    };
    let view = Mat4::look_at(within(rng, 8.0), within(rng, 1.0), Vec3::new(0.0, 1.0, 0.0));
    let view =
        View::new([rng.u32(1..70), rng.u32(1..50)], projection, view, CLIP_DEPTHS[rng.usize(..3)]);
    View { cull: [Cull::Back, Cull::Front, Cull::None][rng.usize(..3)], ..view }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_box_that_shows_at_four_times_the_size_is_culled(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (view, (triangles, boxes)) = (any_view(rng), scene(rng));
        let depths = view.occluded(&triangles, 50);
        prop_assert!(depths == view.occluded(&triangles, 7), "strips differ from the whole");
        let (kept, shown) = (view.kept(&depths, &boxes), view.shown(&triangles, &boxes));
        for ((kept, shown), bounds) in kept.into_iter().zip(shown).zip(boxes) {
            prop_assert!(kept || !shown, "{bounds:?}");
        }
    }

    #[test]
    fn wild_numbers_are_harmless(numbers in prop::array::uniform32(select(&WILD[..])), tame_view: bool) {
        let numbers = numbers.map(|number| number as f32);
        let points: Vec<_> = numbers.as_chunks().0.iter().map(|&point| Vec3::from(point)).collect();
        let boxes: Vec<_> = points.windows(2).map(|ends| Aabb::new(ends[0], ends[1])).collect();
        let mut view = View::ahead(ClipDepth::Reversed);
        if !tame_view {
            view.to_clip = array::from_fn(|column| numbers.as_chunks::<4>().0[column]).into();
        }
        let kept = view.kept(&view.occluded(&points, 48), &boxes);
        for (bounds, kept) in boxes.iter().zip(kept) {
            prop_assert!(kept || [bounds.min, bounds.max].as_flattened().iter().all(|it| it.is_finite()));
        }
    }
}

#[test]
fn most_hidden_boxes_are_culled() {
    let (rng, mut hidden, mut culled) = (&mut Rng::with_seed(1), 0, 0);
    for _ in 0..30 {
        let (view, (triangles, boxes)) = (View { size: [96, 64], ..any_view(rng) }, scene(rng));
        let kept = view.kept(&view.occluded(&triangles, 64), &boxes);
        let (in_view, shown) = (view.shown(&[], &boxes), view.shown(&triangles, &boxes));
        for at in (0..boxes.len()).filter(|&at| in_view[at] && !shown[at]) {
            (hidden, culled) = (hidden + 1, culled + u32::from(!kept[at]));
        }
    }
    assert!(culled > hidden * 2 / 3, "{culled} of {hidden}");
}

#[test]
fn a_wall_of_many_triangles_has_no_cracks() {
    let around = |x, z, reach| Aabb::around(Vec3::new(x, 0.0, z), Vec3::all(reach));
    let (behind, before) = (around(0.0, -9.0, 1.5), around(0.0, -4.0, 0.001));
    let (level, beside) =
        (Aabb::new([-1.0, -1.0, -5.0], [1.0, 1.0, -5.0]), around(6.0, -9.0, 0.001));
    let (round_eye, past_far) = (around(0.0, 0.0, 3.0), around(40.0, -60.0, 1.0));
    let (behind_eye, beside_eye) = (around(0.0, 5.0, 1.0), around(9.0, 0.0, 1.0));
    let boxes = [before, level, beside, round_eye, behind, past_far, behind_eye, beside_eye];
    for (clip_depth, cells) in CLIP_DEPTHS.into_iter().zip([1, 7, 30]) {
        let view = View::ahead(clip_depth);
        let mut wall = sheet(cells, |_, _, point| Some(point * 2.0 + Vec3::new(0.0, 0.0, -5.0)));
        // Its back comes first, so that each edge has a false neighbour to pass over.
        wall = wall.iter().rev().chain(&wall).copied().collect();
        let kept = view.kept(&view.occluded(&wall, 48), &boxes);
        assert_eq!(kept, [true, true, true, true, false, false, false, false], "{clip_depth:?}");
    }
}

#[test]
fn a_floor_that_passes_behind_the_eye_hides_the_cellar() {
    let view = View::ahead(ClipDepth::MinusOneToOne);
    let floor = sheet(1, |_, _, point| Some(Vec3::new(point.x * 1e4, -1.0, point.y * -1e4)));
    let boxes = [-0.9, -3.0].map(|y| Aabb::around(Vec3::new(0.0, y, -6.0), Vec3::all(0.2)));
    assert_eq!(view.kept(&view.occluded(&floor, 48), &boxes), [true, false]);
}

#[test]
fn short_memory_is_refused() {
    let short = |needed: usize| Some(Error::BufferTooShort { needed, len: needed - 1 });
    let (corners, mut memory) = ([Vec3::all(0.0); 6], [0; 64]);
    let (mesh, needed) = (Mesh::new(&corners).unwrap(), occluder_len(2));
    assert_eq!(Occluder::new(mesh, &mut memory[..needed - 1]).err(), short(needed));

    let (depths, needed) = (Pixels::new(Depth32F, &[1.0; 15], 5, 3).unwrap(), pyramid_len(5, 3));
    let (simd, clip_depth) = (Simd::SCALAR, ClipDepth::ZeroToOne);
    assert_eq!(
        DepthPyramid::new(simd, &depths, clip_depth, &mut memory[..needed - 1]).err(),
        short(needed)
    );
    let pyramid = DepthPyramid::new(simd, &depths, clip_depth, &mut memory).unwrap();
    let boxes = [Aabb::new([0.0; 3], [1.0; 3]); 2];
    assert_eq!(pyramid.test(&Mat4::IDENTITY, &boxes, &mut [true]).err(), short(2));
}
