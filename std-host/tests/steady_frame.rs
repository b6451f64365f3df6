//! Once a renderer has seen a frame, more of them allocate nothing.
//!
//! The allocator counts for all threads, so this program has one test.

use std::alloc::System;

use rastrum::{Camera, Model, Picture, Renderer, Scene, SceneRenderer, Settings, Shading};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_steady_frame_allocates_nothing_on_any_number_of_threads() {
    let model = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj")).unwrap();
    let scene = Scene::new(&model).unwrap();
    let mut picture = Picture::new(200, 150).unwrap();
    // A pool's threads free memory as they end, so all pools last until the counting is over.
    let pools = [1, 2, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    for pool in pools.iter().map(|pool| pool.as_ref().unwrap()) {
        let mut renderer = SceneRenderer::new(&scene, Renderer::default()).unwrap();
        let mut allocated_by = |turns: std::ops::Range<u8>| {
            let region = Region::new(ALLOCATOR);
            for (turn, shading) in
                turns.zip([Shading::Phong, Shading::Gouraud, Shading::Unlit].iter().cycle())
            {
                let mut settings =
                    Settings::new(Camera::framing(&scene, turn.into(), 0.3, 0.6, 1.3));
                settings.shading = *shading;
                renderer.render(&settings, &mut picture).unwrap();
            }
            region.change()
        };
        pools.iter().flatten().for_each(wake_every_thread);
        pool.install(|| {
            assert_ne!(allocated_by(0..3).allocations, 0);
            assert_eq!(allocated_by(3..12), Stats::default());
        });
    }
}

/// A thread of rayon allocates once, when it first looks for work.
fn wake_every_thread(pool: &rayon::ThreadPool) {
    pool.broadcast(|_| rayon::yield_now());
}
