//! The cases, a module for each topic.

use crate::classic::{Classic, Unit};
use crate::mesa::{Mesa, twin};
use crate::ours::Ours;
use crate::picture::{LEVELS, Leeway, Picture};
use crate::scene::{Scene, Show};

type Case = fn(&Mesa);

/// Lists a module's cases. One that is left out is dead code.
macro_rules! cases {
    ($($case:ident),* $(,)?) => {
        pub const CASES: &[(&str, super::Case)] = &[$((stringify!($case), $case)),*];
    };
}

macro_rules! topics {
    ($($topic:ident),*) => {
        /// Each case with its name.
        pub fn all() -> impl Iterator<Item = (String, Case)> {
            [$((stringify!($topic), $topic::CASES)),*].into_iter().flat_map(|(topic, cases)| {
                cases.iter().map(move |&(name, case)| (format!("{topic}::{name}"), case))
            })
        }
    };
}

mod fragments;
mod geometry;
mod lighting;
mod primitives;
mod random;
mod rasterization;
mod strokes;
mod targets;
mod texturing;
mod transfers;

topics!(
    primitives,
    strokes,
    geometry,
    rasterization,
    fragments,
    targets,
    transfers,
    lighting,
    texturing,
    random
);

/// Asserts that every way of drawing gives what llvmpipe gives, and returns that.
#[track_caller]
fn check(mesa: &Mesa, scene: &Scene) -> Picture {
    let wanted = mesa.draw(scene);
    assert_matches(scene, &wanted);
    wanted
}

#[track_caller]
fn assert_matches(scene: &Scene, wanted: &Picture) {
    if let Err(fault) = compare(&Ours::all(), scene, wanted) {
        let last = scene.passes.last().and_then(|pass| pass.parts.last());
        panic!("{fault}\non {:?}, after {last:?}", scene.surface);
    }
}

/// [`check`], for a scene whose last part must leave a mark.
#[track_caller]
fn check_drawn(mesa: &Mesa, scene: &Scene) -> Picture {
    let picture = check(mesa, scene);
    let before = Picture { counts: picture.counts.clone(), ..before_last_part(mesa, scene) };
    assert!(picture != before, "the last part changes nothing");
    picture
}

/// llvmpipe's clipper spoils screen-linear varyings. So it gets those parts with every `w` divided
/// out, where smooth varyings are the same thing.
#[track_caller]
fn check_clipped(mesa: &Mesa, scene: &Scene) {
    let mut flattened = scene.clone();
    let parts = flattened.passes.iter_mut().flat_map(|pass| &mut pass.parts);
    for part in parts.filter(|part| matches!(part.show, Show::ScreenLinear)) {
        part.show = Show::Smooth;
        part.vertices.iter_mut().for_each(|own| own.position = own.position / own.position.w);
    }
    assert_matches(scene, &mesa.draw(&flattened));
}

/// [`check`] for the fixed-function pipeline, of whose pixels `strays` may differ.
#[track_caller]
fn check_classic(mesa: &Mesa, classic: &Classic, strays: usize) -> Picture {
    let wanted = mesa.draw_classic(classic);
    // The errors of several textures add up.
    let levels = LEVELS * classic.units.len().max(1) as u8;
    let leeway = Leeway { levels, strays, ..Leeway::USUAL };
    if let Some(Err(fault)) =
        twin::draw_classic(classic).map(|found| found.compare(&wanted, leeway))
    {
        panic!("our OpenGL: {fault}");
    }
    for ours in Ours::all() {
        if let Err(fault) = ours.draw_classic(classic).compare(&wanted, leeway) {
            let units = classic.units.iter().map(|own| Unit { texels: Vec::new(), ..*own });
            let brief = Classic { vertices: Vec::new(), units: units.collect(), ..classic.clone() };
            panic!("{ours:?}: {fault}\nin {brief:?}");
        }
    }
    wanted
}

fn before_last_part(mesa: &Mesa, scene: &Scene) -> Picture {
    let mut scene = scene.clone();
    scene.passes.last_mut().unwrap().parts.pop();
    mesa.draw(&scene)
}

fn compare(ways: &[Ours], scene: &Scene, wanted: &Picture) -> Result<(), String> {
    let leeway = if scene.strays > 0 { Leeway::off_grid(scene.strays) } else { Leeway::USUAL };
    if let Some([found, wanted]) = twin::draw(scene, wanted) {
        found.compare(&wanted, leeway).map_err(|fault| format!("our OpenGL: {fault}"))?;
    }
    ways.iter().try_for_each(|ours| {
        ours.draw(scene).compare(wanted, leeway).map_err(|fault| format!("{ours:?}: {fault}"))
    })
}
