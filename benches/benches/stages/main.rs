//! Times each stage of the pipeline, each way to draw, and each scene, on one thread.
//!
//! `RASTRUM_SIMD` names an instruction set to use in place of the fastest.

mod shaders;
mod suite;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rastrum::format::Rgba8;
use rastrum::math::Rgba;
use rastrum::shading::Unlit;
use rastrum::texture::{Filter, Sampler, generate_mipmaps, mipmap_len};
use rastrum::{Drawable, Picture, Workspace};
use rastrum_benches::report::simd_named;
use rastrum_benches::workload::{self, NAMES};
use rastrum_benches::{
    Canvas, Contender, JobTimer, Likeness, Objects, Rastrum, Workload, blinn_phong,
};

use crate::shaders::{Custom, Varyings, closures};
use crate::suite::{Suite, Work};

fn main() -> Result<()> {
    let simd = simd_named(std::env::var("RASTRUM_SIMD").as_deref().unwrap_or("auto"))?;
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut suite = Suite::new(simd);
    let [sample, hall, dense, floor, fill, draws] = NAMES.map(Workload::named);
    let workloads = [sample?, hall?, dense?, floor?, fill?, draws?];
    let [sample, _, dense, floor, fill, _] = &workloads;

    geometry(&mut suite, dense)?;
    coverage(&mut suite, "tiny", dense)?;
    coverage(&mut suite, "large", fill)?;
    shading(&mut suite, floor)?;
    mipmaps(&mut suite);
    kinds_of_shader(&mut suite, "shader-floor", floor, pixels(floor))?;
    kinds_of_shader(&mut suite, "shader-dense", dense, triangles(dense))?;
    ways_to_draw(&mut suite, sample)?;
    for (name, workload) in NAMES.into_iter().zip(&workloads) {
        let mut rastrum = Rastrum::new(workload, simd)?;
        suite.bench(["scene", name], pixels(workload), || time(|| rastrum.draw()));
    }
    suite.finish();
    Ok(())
}

/// The geometry jobs: vertex shading, culling, clipping and binning.
fn geometry(suite: &mut Suite, dense: &Workload) -> Result<()> {
    let (whole, cut) = (workload::shards(1.0)?, workload::shards(10.0)?);
    for (id, workload, objects) in [
        (["geometry", "plain"], dense, Objects::new(dense)?.without_clusters()),
        (["geometry", "clustered"], dense, Objects::new(dense)?),
        (["clipping", "none"], &whole, Objects::new(&whole)?.without_clusters()),
        (["clipping", "all"], &cut, Objects::new(&cut)?.without_clusters()),
    ] {
        let (mut timer, mut canvas) = tools(suite, workload)?;
        suite.bench(id, triangles(workload), || {
            Ok(timer.draw_lit(&objects, &mut canvas)?.geometry.iter().sum())
        });
    }
    Ok(())
}

/// The tile jobs of a depth-only frame: set-up, coverage and the depth test.
fn coverage(suite: &mut Suite, name: &str, workload: &Workload) -> Result<()> {
    let draws: Vec<_> = Objects::new(workload)?.draws(blinn_phong).collect();
    let (timer, mut canvas) = tools(suite, workload)?;
    let (mut timer, clear) = (timer.keeping_depth(), canvas.clear);
    suite.bench(["coverage", name], triangles(workload), || {
        Ok(timer.draw(&mut canvas.depth_target()?, clear, &draws)?.tiles.iter().sum())
    });
    Ok(())
}

/// Two triangles that fill the frame. What each shader takes beyond `flat` is its own cost.
fn shading(suite: &mut Suite, floor: &Workload) -> Result<()> {
    let (objects, work) = (Objects::new(floor)?, pixels(floor));
    for (id, sampler) in [
        (["shading", "flat"], None),
        (["texture", "nearest"], Some(Sampler::NEAREST)),
        (["texture", "bilinear"], Some(Sampler::BILINEAR)),
        (["texture", "trilinear"], Some(Sampler::TRILINEAR)),
        (["texture", "anisotropic"], Some(Sampler::ANISOTROPIC)),
        (["texture", "cubic"], Some(Sampler::BILINEAR.with_filters(Filter::Cubic, Filter::Cubic))),
    ] {
        let draws = objects.draws(|uniforms, texture| {
            let map = texture.zip(sampler).map(|(texture, sampler)| texture.with_sampler(sampler));
            Unlit::new(uniforms.to_clip, Rgba::all(1.0), map)
        });
        frame(suite, id, work, floor, draws)?;
    }
    let varyings = objects.draws(|uniforms, _| Varyings { to_clip: uniforms.to_clip });
    frame(suite, ["shading", "interpolation"], work, floor, varyings)?;
    let untextured = objects.draws(|uniforms, _| blinn_phong(uniforms, None));
    frame(suite, ["shading", "blinn-phong"], work, floor, untextured)?;
    Ok(())
}

/// A level whose size is odd is averaged with weights.
fn mipmaps(suite: &mut Suite) {
    for (name, side) in [("even", 1024), ("odd", 1023)] {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut chain = vec![[0; 4]; mipmap_len(side, side)];
        rng.fill(chain.as_flattened_mut());
        suite.bench(["mipmaps", name], Work((side * side) as usize, "texel"), || {
            time(|| Ok(generate_mipmaps(Rgba8, black_box(&mut chain), side, side)?))
        });
    }
}

/// One formula as a ready-made shader, as a user's, and as closures.
fn kinds_of_shader(suite: &mut Suite, group: &str, workload: &Workload, work: Work) -> Result<()> {
    let objects = Objects::new(workload)?;
    let pictures = [
        frame(suite, [group, "ready-made"], work, workload, objects.draws(blinn_phong))?,
        frame(suite, [group, "custom"], work, workload, objects.draws(Custom::new))?,
        frame(suite, [group, "closures"], work, workload, objects.draws(closures))?,
    ];
    let pictures: Vec<_> = pictures.iter().flatten().collect();
    for [a, b] in pictures.array_windows() {
        let likeness = Likeness::of(a, b);
        ensure!(likeness.is_match(), "the shaders of {group} draw different pictures: {likeness}");
    }
    Ok(())
}

/// `Target::draw`, `Workspace::draw` and `Frame`.
fn ways_to_draw(suite: &mut Suite, workload: &Workload) -> Result<()> {
    let (objects, work) = (Objects::new(workload)?, pixels(workload));
    let draws: Vec<_> = objects.draws(blinn_phong).collect();
    let mut pictures = Vec::new();
    let workspace = Box::new(Workspace::new(suite.simd));
    for (name, mut workspace) in [("scanline", None), ("batched", Some(workspace))] {
        let mut canvas = Canvas::new(workload)?;
        let clear = canvas.clear;
        let has_run = suite.bench(["way", name], work, || {
            let mut target = canvas.target()?;
            time(|| {
                target.clear(clear);
                for draw in &draws {
                    match &mut workspace {
                        Some(workspace) => workspace.draw(&mut target, draw)?,
                        None => target.draw(draw)?,
                    };
                }
                Ok(())
            })
        });
        pictures.extend(has_run.then_some(canvas.picture));
    }
    pictures.extend(frame(suite, ["way", "tiled"], work, workload, draws.into_iter())?);
    ensure!(pictures.array_windows().all(|[a, b]| a == b), "the ways to draw give different bytes");
    Ok(())
}

/// Benchmarks a whole tiled frame, and gives its picture if it ran.
fn frame(
    suite: &mut Suite,
    id: [&str; 2],
    work: Work,
    workload: &Workload,
    draws: impl Iterator<Item = impl Drawable>,
) -> Result<Option<Picture>> {
    let (mut timer, mut canvas) = tools(suite, workload)?;
    let (draws, clear) = (Vec::from_iter(draws), canvas.clear);
    let has_run =
        suite.bench(id, work, || Ok(timer.draw(&mut canvas.target()?, clear, &draws)?.whole));
    Ok(has_run.then_some(canvas.picture))
}

fn tools(suite: &Suite, workload: &Workload) -> Result<(JobTimer, Canvas)> {
    Ok((JobTimer::new(workload, suite.simd, 1), Canvas::new(workload)?))
}

fn time(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

fn pixels(workload: &Workload) -> Work {
    Work((workload.size[0] * workload.size[1]) as usize, "pixel")
}

fn triangles(workload: &Workload) -> Work {
    Work(workload.triangle_count(), "triangle")
}
