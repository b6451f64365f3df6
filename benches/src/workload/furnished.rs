//! The hall again, with things among its pillars that are not opaque.

use std::f32::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use rastrum::math::Vec3;

use super::paint::{glow, sprig};
use super::shape::{Finish, Shape, grid, within};
use super::{Technique, Workload, hall};

/// 120 bushes of 40 cards of leaves each, which are in no order.
pub fn hall_with_foliage() -> Result<Workload> {
    let (mut workload, mut rng, mut cards) = (hall()?, Rng::with_seed(5), Shape::default());
    for _ in 0..120 {
        let bush = Vec3::new(0.0, 1.0, -10.0) + within(&mut rng, [10.0, 0.2, 23.0]);
        for _ in 0..40 {
            let (sin, cos) = (TAU * rng.f32()).sin_cos();
            let across = Vec3::new(cos, 0.0, sin);
            let up = (Vec3::new(0.0, 1.0, 0.0) + within(&mut rng, [0.6; 3])).normalize();
            cards = cards.with_card(bush + within(&mut rng, [0.8; 3]), across * 0.9, up * 0.9);
        }
    }
    cards.add_to(&mut workload.model, Finish::textured(sprig()?, 0.2));
    Ok(Workload { technique: Technique::CutOut, ..workload })
}

/// Three rows of tinted panes along the hall, and some across it.
pub fn hall_with_glass() -> Result<Workload> {
    let (mut workload, up) = (hall()?, Vec3::new(0.0, 5.0, 0.0));
    let panes = grid(3, 15).fold(Shape::default(), |panes, (row, number)| {
        let centre = Vec3::new([1.5, 5.4, 9.3][row as usize], 2.5, 4.3 * number as f32 - 29.85);
        let across = if number % 3 == row { [3.0, 0.0, 0.0] } else { [0.0, 0.0, 3.0] };
        panes.with_card(centre, across.into(), up)
    });
    let Workload { model, settings, .. } = &mut workload;
    let back = settings.camera.axes()[2];
    panes.sorted_along(back).add_to(model, Finish::plain([0.4, 0.75, 0.9]));
    if let Some(glass) = model.materials.last_mut() {
        glass.opacity = Technique::Glass.opacity();
    }
    Ok(Workload { technique: Technique::Glass, ..workload })
}

/// 5,000 glowing sparks that face the camera, in 20 clouds.
pub fn hall_with_particles() -> Result<Workload> {
    let (mut workload, mut rng, mut sparks) = (hall()?, Rng::with_seed(6), Shape::default());
    let [right, up, _] = workload.settings.camera.axes();
    for _ in 0..20 {
        let cloud = Vec3::new(3.0, 3.0, -4.0) + within(&mut rng, [7.0, 1.0, 16.0]);
        for _ in 0..250 {
            let (centre, size) = (cloud + within(&mut rng, [1.5, 2.5, 1.5]), 0.2 + 0.7 * rng.f32());
            sparks = sparks.with_card(centre, right * size, up * size);
        }
    }
    sparks.add_to(&mut workload.model, Finish::textured(glow()?, 0.0));
    Ok(Workload { technique: Technique::Additive, ..workload })
}
