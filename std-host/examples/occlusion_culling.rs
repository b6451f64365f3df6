//! Occlusion culling for an engine that draws on a GPU.
//!
//! The large walls go into a small depth buffer, and each object's box is tested against that.
//! The picture is a map: what the engine has to draw is green, and the rest grey.

mod stage;

use rastrum::format::{Depth32F, Rgba8};
use rastrum::lanes::Simd;
use rastrum::math::{Mat4, Vec3};
use rastrum::occlusion::{Aabb, ClipDepth, DepthPyramid, Occluder, occluder_len, pyramid_len};
use rastrum::shading::Vertex;
use rastrum::{Buffer, Draw, Mesh, Picture, Target};
use stage::{HEIGHT, PIXELS, Result, SKY, SOLID, SUN, WIDTH};

const PLAYER: Vec3 = Vec3::new(0.0, 1.0, 9.0);
const REACH: f32 = 0.25;

fn walls() -> Vec<Vertex> {
    [([-1.7, 1.0, 2.0], [1.1, 1.0, 0.15]), ([2.2, 1.0, -1.5], [1.2, 1.0, 0.15])]
        .into_iter()
        .flat_map(|(centre, reach)| stage::block(centre, reach))
        .collect()
}

fn centres() -> impl Iterator<Item = [f32; 3]> {
    (0..15 * 12).map(|at: i32| [(at % 15 - 7) as f32, 0.25, (at / 15 - 8) as f32 * 1.2 + 0.3])
}

fn boxes() -> Vec<Vec<Vertex>> {
    centres().map(|centre| stage::block(centre, [REACH; 3])).collect()
}

fn players_view() -> Mat4 {
    stage::camera(PLAYER, Vec3::new(0.0, 0.5, 0.0))
}

/// For each box, whether the player may see any of it.
fn cull(walls: &[Vertex]) -> Result<Vec<bool>> {
    let positions: Vec<_> = walls.iter().map(|vertex| vertex.position).collect();
    let mut links = vec![0; occluder_len(positions.len() / 3)];
    let occluder = Occluder::new(Mesh::new(&positions)?, &mut links)?;

    let (width, height, clip_depth) = (WIDTH / 2, HEIGHT / 2, ClipDepth::MinusOneToOne);
    let (mut depths, mut levels) = (vec![1.0; PIXELS / 4], vec![0; pyramid_len(width, height)]);
    let mut target = Target::depth_only(Buffer::new(Depth32F, &mut depths, width, height)?);
    target.draw_occluder(&occluder, &players_view(), clip_depth);
    let pyramid = DepthPyramid::new(Simd::detect(), target.depth(), clip_depth, &mut levels)?;

    let bounds: Vec<_> = centres().map(|at| Aabb::around(at.into(), Vec3::all(REACH))).collect();
    let mut visible = vec![true; bounds.len()];
    pyramid.test(&players_view(), &bounds, &mut visible)?;
    Ok(visible)
}

fn render<'a>(
    to_clip: Mat4,
    objects: impl Iterator<Item = (&'a [Vertex], [f32; 3])>,
) -> Result<Picture> {
    let (mut picture, mut depths) = (Picture::new(WIDTH, HEIGHT)?, vec![0.0; PIXELS]);
    let mut target = Target::new(Buffer::new(Rgba8, picture.pixels_mut(), WIDTH, HEIGHT)?)
        .with_depth(Buffer::new(Depth32F, &mut depths, WIDTH, HEIGHT)?)?;
    target.clear(SKY);
    for (vertices, colour) in objects {
        target.draw(&Draw::new(Mesh::new(vertices)?, stage::matte(to_clip, colour, SUN), SOLID))?;
    }
    Ok(picture)
}

fn map() -> Result<Picture> {
    let (walls, boxes, player) = (walls(), boxes(), stage::block(PLAYER.into(), [0.2; 3]));
    let colour = |is_seen| if is_seen { [0.3, 0.8, 0.4] } else { [0.35; 3] };
    let boxes = boxes.iter().zip(cull(&walls)?).map(|(own, seen)| (&own[..], colour(seen)));
    let others = [(&walls[..], [0.85, 0.4, 0.25]), (&player[..], [1.0, 0.85, 0.3])];
    render(stage::camera(Vec3::new(0.0, 20.0, 14.0), Vec3::new(0.0, 0.0, 1.5)), boxes.chain(others))
}

fn main() -> Result {
    stage::save(&map()?)
}

#[test]
fn the_player_sees_the_same_without_what_is_culled() {
    let (walls, boxes) = (walls(), boxes());
    let view = |kept: &[bool]| {
        let boxes = boxes.iter().zip(kept).filter(|own| *own.1).map(|own| (&own.0[..], [0.5; 3]));
        render(players_view(), boxes.chain([(&walls[..], [1.0; 3])])).unwrap()
    };
    let (seen, in_view) = (cull(&walls).unwrap(), cull(&[]).unwrap());
    assert!(view(&seen) == view(&vec![true; boxes.len()]));
    let hidden = in_view.iter().zip(&seen).filter(|(in_view, seen)| in_view > seen).count();
    assert!(hidden > 30, "the walls hide only {hidden}");
    stage::assert_golden(&map().unwrap());
}
