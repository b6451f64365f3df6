//! Occlusion culling for an engine that draws on a GPU.
//!
//! The large walls go into a depth buffer, and a query asks of each object's box whether any of it
//! would show. The picture is a map: what the engine has to draw is green, and the rest grey.

mod stage;

use rastrum::format::{Depth32F, Rgba8};
use rastrum::lanes::Simd;
use rastrum::math::{Mat4, Rgba, Vec3};
use rastrum::shading::{Unlit, Untextured, Vertex};
use rastrum::{Buffer, Clear, Cull, Draw, Mesh, Picture, Target, Workspace};
use stage::{HEIGHT, PIXELS, Result, SKY, SOLID, SUN, WIDTH};

const PLAYER: Vec3 = Vec3::new(0.0, 1.0, 9.0);

fn walls() -> Vec<Vertex> {
    [([-1.7, 1.0, 2.0], [1.1, 1.0, 0.15]), ([2.2, 1.0, -1.5], [1.2, 1.0, 0.15])]
        .into_iter()
        .flat_map(|(centre, reach)| stage::block(centre, reach))
        .collect()
}

fn boxes() -> Vec<Vec<Vertex>> {
    let centre = |at: i32| [(at % 15 - 7) as f32, 0.25, (at / 15 - 8) as f32 * 1.2 + 0.3];
    (0..15 * 12).map(|at| stage::block(centre(at), [0.25; 3])).collect()
}

fn players_view() -> Mat4 {
    stage::camera(PLAYER, Vec3::new(0.0, 0.5, 0.0))
}

/// For each box, whether the player may see any of it.
fn cull(walls: &[Vertex], boxes: &[Vec<Vertex>]) -> Result<Vec<bool>> {
    let mut depths = vec![0.0; PIXELS];
    let mut target = Target::depth_only(Buffer::new(Depth32F, &mut depths, WIDTH, HEIGHT)?);
    let mut workspace = Box::new(Workspace::new(Simd::detect()));
    let (shader, state) =
        (Unlit::new(players_view(), Rgba::all(1.0), Untextured), SOLID.with_cull(Cull::Back));

    target.clear(Clear::NOTHING.with_depth(1.0));
    workspace.draw(&mut target, &Draw::new(Mesh::new(walls)?, shader, state))?;
    let is_seen = |corners: &Vec<Vertex>| {
        let probe = Draw::new(Mesh::new(&corners[..])?, shader, state.with_depth_write(false));
        Ok(workspace.query(&mut target, &probe)?.any())
    };
    boxes.iter().map(is_seen).collect()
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
    let boxes = boxes.iter().zip(cull(&walls, &boxes)?).map(|(own, seen)| (&own[..], colour(seen)));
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
    let (seen, in_view) = (cull(&walls, &boxes).unwrap(), cull(&[], &boxes).unwrap());
    assert!(view(&seen) == view(&vec![true; boxes.len()]));
    let hidden = in_view.iter().zip(&seen).filter(|(in_view, seen)| in_view > seen).count();
    assert!(hidden > 30, "the walls hide only {hidden}");
    stage::assert_golden(&map().unwrap());
}
