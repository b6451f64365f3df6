//! Draws a lit and textured floor into pixels of its own, and prints the time of a frame.

use std::time::Instant;

use rastrum_threads::format::Rgba8;
use rastrum_threads::math::{Mat4, Rgba, Vec3};
use rastrum_threads::shading::{BlinnPhong, Material, Sun, Sunlit, Vertex};
use rastrum_threads::texture::{Texture, generate_mipmaps, mipmap_len};
use rastrum_threads::{Buffer, Clear, Draw, Error, Mesh, Renderer, State, Target, Topology};

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;

fn main() -> Result<(), Error> {
    let mut texels = vec![[255; 4]; mipmap_len(64, 64)];
    for (at, texel) in texels[..64 * 64].iter_mut().enumerate() {
        if (at / 32 + at / (32 * 64)) % 2 == 0 {
            *texel = [40, 90, 160, 255];
        }
    }
    generate_mipmaps(Rgba8, &mut texels, 64, 64)?;
    let chequers = Texture::mipmapped(Rgba8, &texels, 64, 64)?;

    let corners = [[-20.0, 20.0], [20.0, 20.0], [20.0, -20.0], [-20.0, -20.0]]
        .map(|[x, z]| Vertex::new([x, 0.0, z], [0.0, 1.0, 0.0], [x, z]));
    let floor = Mesh::new(&corners)?.with_topology(Topology::Polygon);
    let (eye, up) = (Vec3::new(0.0, 3.0, 4.0), Vec3::new(0.0, 1.0, 0.0));
    let to_clip = Mat4::perspective(0.8, WIDTH as f32 / HEIGHT as f32, 0.1, 100.0)
        * Mat4::look_at(eye, Vec3::all(0.0), up);
    let material = Material::matte(Vec3::all(0.8)).with_highlights(Vec3::all(0.4), 40.0);
    let lighting = Sunlit::new(&material, &Sun::white(Vec3::new(0.2, 1.0, -1.0), 0.2), eye);
    let draws = [Draw::new(floor, BlinnPhong::new(to_clip, lighting, chequers), State::new())];

    let mut pixels = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
    let mut target = Target::new(Buffer::new(Rgba8, &mut pixels, WIDTH, HEIGHT)?);
    let mut renderer = Renderer::default();
    let mut least = f64::INFINITY;
    for _ in 0..5 {
        let start = Instant::now();
        renderer.draw(&mut target, Clear::to(Rgba::all(0.0)), &draws)?;
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{:.1} ms on {}", least * 1e3, renderer.simd().name());
    Ok(())
}
