//! Draws a baked model as firmware would. It is also compiled beside freshly baked files.

use rastrum_core::baked::{Model, ModelDraw};
use rastrum_core::format::{Depth16, Depth32F, Rgba8};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{Gouraud, Sun, Sunlit, Vertex};
use rastrum_core::texture::TexelFormat;
use rastrum_core::{Buffer, Clear, Compare, Cull, Draw, State, Strips, Target};

pub const SIZE: u32 = 160;
pub const FOV: f32 = 0.7;
pub const LIGHT: Sun = Sun::white(Vec3::new(0.3, 0.8, 0.6), 0.2);

/// The eye, and the near and far planes, for a model with that box.
pub fn view(centre: Vec3, extent: Vec3) -> (Vec3, f32, f32) {
    let reach = extent.x.max(extent.y).max(extent.z);
    (centre + Vec3::new(1.0, 1.4, 2.6) * reach, reach, reach * 6.0)
}

/// The eye, the way to clip space, and the light.
fn shot<S: Scalar>(centre: Vec3<S>, extent: Vec3<S>) -> (Vec3, Mat4<S>, Sun<S>) {
    let (eye, near, far) = view(centre.cast(), extent.cast());
    let lens = Mat4::perspective(S::literal(FOV), S::ONE, S::literal(near), S::literal(far));
    let to_clip = lens * Mat4::look_at(eye.cast(), centre, Vec3::literal(0.0, 1.0, 0.0));
    (eye, to_clip, Sun::white(LIGHT.direction.cast(), S::literal(LIGHT.ambient.x)))
}

pub fn by_one_call<S: Scalar, V: Copy + Into<Vertex<S>>, F: TexelFormat>(
    model: &Model<S, V, F>,
) -> Vec<[u8; 4]> {
    let (_, to_clip, light) = shot(model.centre, model.extent);
    let len = (SIZE * SIZE) as usize;
    let (mut picture, mut depth) = (vec![[0; 4]; len], vec![u16::MAX; len]);
    let target = Target::new(Buffer::new(Rgba8, &mut picture, SIZE, SIZE).unwrap());
    let mut target =
        target.with_depth(Buffer::new(Depth16, &mut depth, SIZE, SIZE).unwrap()).unwrap();
    target
        .draw_model(&mut ModelDraw::new(model, to_clip, light, &mut []).unwrap().bilinear())
        .unwrap();
    picture
}

/// With a shader and a draw for each part.
pub fn picture<S: Scalar, V: Copy + Into<Vertex<S>>, F: TexelFormat>(
    model: &Model<S, V, F>,
) -> Vec<[u8; 4]> {
    let (eye, to_clip, light) = shot(model.centre, model.extent);
    let state = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);

    let mut picture = Vec::new();
    let (mut colour, mut depth) = ([[0; 4]; SIZE as usize * 12], [0.0; SIZE as usize * 12]);
    for strip in Strips::new([SIZE; 2], 12).unwrap() {
        let depth = strip.buffer(Depth32F, &mut depth).unwrap();
        let mut target = strip.target(Rgba8, &mut colour).unwrap().with_depth(depth).unwrap();
        target.clear(Clear::to(Rgba::all(0.0)));
        for part in model.parts {
            let lighting = Sunlit::new(&part.material, &light, eye.cast());
            let draw = Draw::new(part.mesh, Gouraud::new(to_clip, lighting, part.texture), state);
            target.draw(&draw.with_clusters(part.clusters, to_clip)).unwrap();
        }
        picture.extend(&colour[..strip.len_for::<Rgba8>()]);
    }
    picture
}
