//! Which pixels are drawn, and that neither strips nor the cache change them.

use fastrand::Rng;
use rastrum_core::baked::{Model, ModelDraw};
use rastrum_core::format::Rgb565;
use rastrum_core::lanes::{Fixed, Lanes};
use rastrum_core::math::{Mat4, Rect, Vec3, Vec4};
use rastrum_core::shading::Vertex;
use rastrum_core::texture::{Sampler, Texture, Wrap, mipmap_len};
use rastrum_core::{Cluster, Cull, Error};

use super::{FRAME, SIDE, exact, in_strips, is_covered, model, part, sun, whole};
use crate::{camera, within};

/// Corners within `reach` of a point in the camera's view, or a little outside it.
fn triangle(rng: &mut Rng, reach: f32) -> [Vertex<Fixed>; 3] {
    let centre = [within(rng, 2.5), within(rng, 2.5), within(rng, 3.0) - 4.0];
    [(); 3].map(|()| {
        let position = centre.map(|own| own + within(rng, reach));
        let normal = [(); 3].map(|()| within(rng, 1.0));
        Vertex::new(position, normal, [within(rng, 1.5), within(rng, 1.5)]).cast()
    })
}

/// Gives the number of covered pixels.
fn assert_covers_as_a_draw(
    corners: &[Vertex<Fixed>; 3],
    to_clip: Mat4<Fixed>,
    cull: Cull,
) -> usize {
    let parts = [part::<_, Rgb565>(corners, [1.0; 3])];
    let draw = ModelDraw::new(&model(&parts), to_clip, sun(), &mut []).unwrap().with_cull(cull);
    let expected = exact(Rgb565, &parts[0], to_clip, (Sampler::NEAREST, cull));
    let corners = corners.map(|own| own.position);
    for (at, (found, expected)) in whole(Rgb565, draw).iter().zip(&expected).enumerate() {
        assert_eq!(is_covered(found), is_covered(expected), "pixel {at} of {corners:?}");
        assert!(found.1.abs_diff(expected.1) <= 32, "{found:?}, not {expected:?}: {corners:?}");
    }
    expected.iter().filter(|pixel| is_covered(pixel)).count()
}

#[test]
fn triangles_of_any_size_cover_what_a_draw_covers() {
    let rng = &mut Rng::with_seed(1);
    for reach in [0.05, 0.3, 0.6, 2.0, 10.0] {
        let culls = [Cull::None, Cull::Back, Cull::Front].into_iter().cycle().take(150);
        let covered: usize =
            culls.map(|cull| assert_covers_as_a_draw(&triangle(rng, reach), camera(), cull)).sum();
        assert!(covered > 20, "{reach}");
    }
}

#[test]
fn pixel_centres_on_an_edge_follow_the_top_left_rule() {
    let rng = &mut Rng::with_seed(2);
    // In sub-pixels: whole and half pixels make many ties, and the least step the nearest misses.
    for (step, size) in [(128, 4), (128, 30), (256, 31), (128, 90), (1, 30), (1, 31)] {
        for _ in 0..150 {
            let corners = [(); 3].map(|()| {
                let mut place = || {
                    let steps = size * 256 / step;
                    let steps = [0, steps, rng.i32(0..=steps)][rng.usize(..4).min(2)];
                    (steps * step + 128) as f32 / (128 * SIDE) as f32 - 0.5
                };
                Vertex::new([place(), place(), 0.0], [0.0, 0.0, 1.0], [0.0; 2]).cast()
            });
            assert_covers_as_a_draw(&corners, Mat4::IDENTITY, Cull::None);
        }
    }
}

#[test]
fn strips_areas_clusters_and_caches_keep_the_bytes_of_a_whole_frame() {
    let rng = &mut Rng::with_seed(3);
    let texels: Vec<_> = (0..mipmap_len(16, 8)).map(|_| rng.u16(..)).collect();
    let texture = Texture::mipmapped(Rgb565, &texels, 16, 8).unwrap();
    let triangles: Vec<_> = (0..120).map(|n| triangle(rng, [0.1, 0.5, 3.0, 5.0][n % 4])).collect();
    let meshes: Vec<_> = triangles.chunks(40).collect();
    let mut parts = [
        part(meshes[0].as_flattened(), [1.0, 0.5, 0.2]),
        part(meshes[1].as_flattened(), [1.0; 3]).with_texture(texture, Wrap::Repeat),
        part(meshes[2].as_flattened(), [0.5, 1.0, 0.8]).with_texture(texture, Wrap::Mirror),
    ];
    parts[0].material.opacity = Fixed::literal(0.5);
    let expected =
        whole(Rgb565, ModelDraw::new(&model(&parts), camera(), sun(), &mut []).unwrap().dithered());
    assert!(expected.iter().filter(|pixel| is_covered(pixel)).count() > expected.len() / 3);

    // One cluster has more triangles than the cache has bits for, and the last triangle has none.
    let clusters: Vec<_> = (meshes.iter())
        .map(|mesh| {
            [0..1, 1..2, 2..4, 4..39].map(|run| {
                let corners = mesh[run.clone()].iter().map(|own| own.map(|vertex| vertex.position));
                Cluster::around(corners, run.end as u32)
            })
        })
        .collect();
    parts.iter_mut().zip(&clusters).for_each(|(part, own)| part.clusters = own);
    let model = model(&parts);
    for cache_len in [0, 7, 20, 300, model.cache_len(), 2 * model.cache_len()] {
        let cache = &mut vec![rng.u32(..400); cache_len];
        let draw = &mut ModelDraw::new(&model, camera(), sun(), cache).unwrap().dithered();
        // One draw serves them all, so the later ones also go back up the frame.
        for (area, rows) in [(FRAME, 1), (FRAME, 13), (Rect::new(37, 21, 50, 90), 7), (FRAME, SIDE)]
        {
            let found = in_strips(Rgb565, (area, rows), |target| target.draw_model(draw).unwrap());
            let rows_of_area =
                expected.chunks(SIDE as usize).take(area.bottom as usize).skip(area.top as usize);
            let in_area =
                rows_of_area.flat_map(|row| &row[area.left as usize..area.right as usize]);
            assert!(found.iter().eq(in_area), "{area:?} by {rows} rows, with {cache_len} words");
        }
    }
}

#[test]
fn the_bounds_hold_every_covered_pixel_and_little_more() {
    let corners = [[-1.0, -0.5, -4.0], [0.5, -0.5, -4.0], [0.5, 1.0, -4.0]];
    let vertices = corners.map(|own| Vertex::new(own, [0.0, 0.0, 1.0], [0.0; 2]).cast::<Fixed>());
    let parts = [part::<_, Rgb565>(&vertices, [1.0; 3])];
    let model =
        Model::new("", &parts, Vec3::literal(-0.25, 0.25, -4.0), Vec3::literal(0.75, 0.75, 0.0));
    let bounds = model.bounds(camera(), [SIDE; 2]);
    let covered = |area| {
        let draw = &mut ModelDraw::new(&model, camera(), sun(), &mut []).unwrap();
        let pixels = in_strips(Rgb565, (area, SIDE), |target| target.draw_model(draw).unwrap());
        pixels.iter().filter(|pixel| is_covered(pixel)).count()
    };
    assert_eq!(covered(bounds), covered(FRAME));
    // Each side is 1.5 / (4 tan 0.5) * 64 = 43.9 pixels long.
    assert!((44..=48).contains(&bounds.width()) && (44..=48).contains(&bounds.height()));
    let through_the_eye = Model::new("", &parts, model.centre, Vec3::all(Fixed::literal(5.0)));
    assert_eq!(through_the_eye.bounds(camera(), [SIDE; 2]), FRAME);
}

#[test]
fn a_model_beyond_fixed_point_is_refused() {
    let error = |reach: f32, scale: f32| {
        let model: Model = Model::new("", &[], Vec3::all(0.0), Vec3::all(reach));
        let to_clip = Mat4 { columns: Mat4::<f32>::IDENTITY.columns.map(|own| own * scale) };
        ModelDraw::new(&model, to_clip, sun(), &mut []).err()
    };
    assert_eq!(error(30_000.0, 1.0), None);
    assert_eq!(error(40_000.0, 0.001), Some(Error::BeyondFixedPoint));
    assert_eq!(error(100.0, 400.0), Some(Error::BeyondFixedPoint));
}

/// A release build is proved not to panic. This is for the checks of a debug build.
#[test]
fn nonsense_does_not_panic() {
    let rng = &mut Rng::with_seed(4);
    let texels = [0xffff; mipmap_len(5, 3)];
    let texture = Texture::mipmapped(Rgb565, &texels, 5, 3).unwrap();
    let mut covered = 0;
    for _ in 0..400 {
        let (tame, wrap) =
            (rng.u32(..16), [Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge][rng.usize(..3)]);
        let mut any =
            |least_shift| Fixed::from_raw(rng.i32(..) >> rng.u32(least_shift..least_shift + 16));
        let vertices = [(); 30].map(|()| {
            Vertex::new([(); 3].map(|()| any(tame)), [(); 3].map(|()| any(0)), [any(0), any(0)])
        });
        let mut parts = [part(&vertices, [1.0; 3]).with_texture(texture, wrap)];
        let (material, mut sun) = (&mut parts[0].material, sun());
        (material.shininess, material.opacity) = (any(0), any(0).abs());
        for vector in
            [&mut material.diffuse, &mut material.specular, &mut sun.colour, &mut sun.direction]
        {
            *vector = Vec3::new(any(0), any(0), any(0));
        }
        let to_clip = Mat4 { columns: [(); 4].map(|()| Vec4::from([(); 4].map(|()| any(8)))) };
        if let Ok(draw) = ModelDraw::new(&model(&parts), to_clip, sun, &mut [0; 100]) {
            covered +=
                whole(Rgb565, draw.dithered()).iter().filter(|pixel| is_covered(pixel)).count();
        }
    }
    assert!(covered > 100_000, "{covered}");
}
