//! Culls 10,000 boxes in a town of 1,600 houses, and compares that with what an engine would write
//! by hand: a test of each box's rectangle on a plain depth buffer.
//!
//! `RASTRUM_SIMD` names an instruction set to use in place of the fastest.

use std::array;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use rastrum::format::Depth32F;
use rastrum::math::{Mat4, Rgba, Vec3};
use rastrum::occlusion::{Aabb, ClipDepth, DepthPyramid, Occluder, occluder_len, pyramid_len};
use rastrum::shading::{Unlit, Untextured, Vertex};
use rastrum::{Buffer, Clear, Compare, Cull, Draw, Mesh, Renderer, State, Target, Workspace};
use rastrum_benches::report::{median_ms, print_heading, print_machine, print_row, simd_named};

const WIDTH: u32 = 512;
const HEIGHT: u32 = 256;
const ROUNDS: usize = 51;
const CLIP_DEPTH: ClipDepth = ClipDepth::MinusOneToOne;
const FAR: Clear = Clear::NOTHING.with_depth(1.0);
const SOLID: State = State::new().with_depth_test(Compare::LessEqual).with_cull(Cull::Back);
const QUADS: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

struct Town {
    houses: Vec<Aabb>,
    boxes: Vec<Aabb>,
    to_clip: Mat4,
}

impl Town {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(3);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let houses = (0..1600u16).map(|at| {
            let (x, z) = (f32::from(at % 40) * 16.0 - 312.0, f32::from(at / 40) * -16.0 - 30.0);
            let rise = between(3.0, 14.0);
            Aabb::around(Vec3::new(x, rise, z), Vec3::new(5.0, rise, 5.0))
        });
        let houses = houses.collect();
        let boxes = (0..10_000).map(|_| {
            let distance = between(15.0, 600.0);
            let x = between(-0.9, 0.9) * distance.min(330.0);
            Aabb::around(Vec3::new(x, between(1.0, 12.0), -distance), Vec3::all(between(0.25, 1.5)))
        });
        let (eye, aim) = (Vec3::new(1.0, 22.0, 0.0), Vec3::new(0.0, 0.0, -120.0));
        let view = Mat4::look_at(eye, aim, Vec3::new(0.0, 1.0, 0.0));
        Self {
            houses,
            boxes: boxes.collect(),
            to_clip: Mat4::perspective(1.0, 2.0, 0.5, 1e3) * view,
        }
    }
}

fn corners(bounds: &Aabb) -> [Vec3; 8] {
    let ends = [bounds.min, bounds.max];
    array::from_fn(|at| array::from_fn(|axis| ends[at >> axis & 1][axis]).into())
}

fn indices(boxes: usize) -> Vec<u32> {
    let own = QUADS.map(|[a, b, c, d]| [a, b, c, a, c, d]);
    (0..boxes as u32).flat_map(|at| own.concat().into_iter().map(move |it| it + 8 * at)).collect()
}

fn vertices(boxes: &[Aabb]) -> Vec<Vertex> {
    boxes
        .iter()
        .flat_map(corners)
        .map(|position| Vertex::new(position.into(), [0.0; 3], [0.0; 2]))
        .collect()
}

fn by_hand(depths: &[f32], to_clip: &glam::Mat4, corners: &[Vec3; 8]) -> bool {
    let (mut low, mut high) = (glam::Vec4::MAX, glam::Vec4::MIN);
    for corner in corners {
        let point = *to_clip * glam::vec4(corner.x, corner.y, corner.z, 1.0);
        if point.z < -point.w {
            return true;
        }
        (low, high) = (low.min(point / point.w), high.max(point / point.w));
    }
    let pixels = |from: f32, to: f32, size: u32| {
        let place = |at: f32| ((at + 1.0) * 0.5 * size as f32).clamp(0.0, size as f32);
        place(from) as usize..place(to).ceil() as usize
    };
    let (columns, nearest) = (pixels(low.x, high.x, WIDTH), low.z * 0.5 + 0.5);
    pixels(-high.y, -low.y, HEIGHT).any(|y| {
        depths[y * WIDTH as usize..][columns.clone()].iter().any(|&depth| nearest <= depth)
    })
}

/// Runs the work, and prints its median time, which it returns.
fn timed(name: &str, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        black_box(&mut work)()?;
        times.push(start.elapsed());
    }
    let milliseconds = median_ms(times).unwrap_or(f64::NAN);
    print_row(&[name.into(), format!("{milliseconds:.3}")]);
    Ok(milliseconds)
}

fn main() -> Result<()> {
    // Cargo passes `--bench` to benchmarks, but not when it runs them as tests.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let simd = simd_named(std::env::var("RASTRUM_SIMD").as_deref().unwrap_or("auto"))?;
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let Town { houses, boxes, to_clip } = Town::new();
    let (walls, order) = (vertices(&houses), indices(houses.len()));
    let shader = Unlit::new(to_clip, Rgba::all(1.0), Untextured);
    let plain_draw = [Draw::new(Mesh::indexed(&walls, &order)?, shader, SOLID)];
    let positions: Vec<_> = houses.iter().flat_map(corners).collect();
    let mut links = vec![0; occluder_len(order.len() / 3)];
    let occluder = Occluder::new(Mesh::indexed(&positions, &order)?, &mut links)?;

    print_machine(simd);
    print_heading(&["Step", "ms"]);
    let (mut renderer, mut plain) = (Renderer::new(simd), vec![1.0; (WIDTH * HEIGHT) as usize]);
    let mut target = Target::depth_only(Buffer::new(Depth32F, &mut plain, WIDTH, HEIGHT)?);
    timed("houses, as a plain draw", || Ok(renderer.draw(&mut target, FAR, &plain_draw)?))?;
    let (matrix, mut kept_by_hand) = (glam::Mat4::from_cols_array_2d(&to_clip.into()), Vec::new());
    let box_corners: Vec<_> = boxes.iter().map(corners).collect();
    let theirs = timed("boxes, by hand", || {
        kept_by_hand.clear();
        kept_by_hand.extend(box_corners.iter().map(|own| by_hand(&plain, &matrix, own)));
        Ok(())
    })?;

    let (mut depths, mut levels) = (plain.clone(), vec![0; pyramid_len(WIDTH, HEIGHT)]);
    let mut target = Target::depth_only(Buffer::new(Depth32F, &mut depths, WIDTH, HEIGHT)?);
    timed("houses, as an occluder", || {
        target.clear(FAR);
        target.draw_occluder(&occluder, &to_clip, CLIP_DEPTH);
        Ok(())
    })?;
    let mut kept = vec![false; boxes.len()];
    let ours = timed("pyramid and boxes", || {
        let pyramid = DepthPyramid::new(simd, target.depth(), CLIP_DEPTH, &mut levels)?;
        Ok(pyramid.test(&to_clip, &boxes, &mut kept)?)
    })?;
    let pyramid = DepthPyramid::new(simd, target.depth(), CLIP_DEPTH, &mut levels)?;
    timed("boxes alone", || Ok(pyramid.test(&to_clip, &boxes, &mut kept)?))?;
    println!(
        "\nPyramid and boxes take {:.0}% of the time of the test by hand.",
        100.0 * ours / theirs
    );

    let mut large = vec![1.0; 16 * plain.len()];
    let mut target = Target::depth_only(Buffer::new(Depth32F, &mut large, 4 * WIDTH, 4 * HEIGHT)?);
    renderer.draw(&mut target, FAR, &plain_draw)?;
    let (mut workspace, order, mut shown) =
        (Box::new(Workspace::new(simd)), indices(1), Vec::new());
    for own in vertices(&boxes).chunks(8) {
        let probe = Draw::new(Mesh::indexed(own, &order)?, shader, SOLID.with_depth_write(false));
        shown.push(workspace.query(&mut target, &probe)?.any());
    }
    let count =
        |kept: &[bool], pair| shown.iter().zip(kept).filter(|it| (*it.0, *it.1) == pair).count();
    println!("At four times the size, {} boxes show.", count(&shown, (true, true)));
    for (name, kept) in [("rastrum", &kept), ("By hand", &kept_by_hand)] {
        let (lost, spared) = (count(kept, (true, false)), count(kept, (false, true)));
        println!("{name}: {lost} of them culled, and {spared} hidden ones kept.");
    }
    ensure!(count(&kept, (true, false)) == 0, "a visible box was culled");
    Ok(())
}
