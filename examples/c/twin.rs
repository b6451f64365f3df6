//! Draws the scene of `scene.c` through the Rust API, and writes it as a PPM file.

use std::f32::consts::TAU;
use std::io::Write;

use rastrum_core::format::{Depth32F, Rgba8, Stencil8};
use rastrum_core::lanes::Simd;
use rastrum_core::math::{Mat4, Rect, Rgba, Vec2, Vec3, Vec4};
use rastrum_core::shading::{
    BlinnPhong, Fog, Gouraud, Light, LightModel, Lighting, Maps, Material, MaterialShader, Sun,
    Sunlit, Vertex, Viewer,
};
use rastrum_core::texture::{Sampler, Texture, Wrap, generate_mipmaps, mipmap_len};
use rastrum_core::{
    Assembly, Blend, Buffer, Clear, Compare, Cull, Draw, Mesh, PerPixel, PolygonMode, SAMPLES,
    State, Stencil, StencilOperation, Target, Topology,
};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 240;
const SIDE: u32 = 32;
const EYE: Vec3 = Vec3::new(0.0, 2.5, 6.0);
const SOLID: State = State::new().with_depth_test(Compare::Less);
const MARKING: State = SOLID
    .with_cull(Cull::Back)
    .with_stencil(Stencil::new(Compare::Always, 1).on_pass(StencilOperation::Replace));
const BLENDED: State = SOLID
    .with_scissor(Rect::new(0, 0, 250, HEIGHT))
    .with_stencil(Stencil::new(Compare::NotEqual, 1))
    .with_depth_write(false)
    .with_blend(Blend::ALPHA)
    .with_colour_write([true, true, true, false]);
const OUTLINE: State = State::new()
    .with_clip_planes([Vec4::new(1.0, 0.0, 0.0, 0.5)])
    .with_polygon_modes([PolygonMode::Line, PolygonMode::Point])
    .with_line_width(3.0);

fn ring() -> (Vec<Vertex>, Vec<u16>) {
    let vertex = |i: u16, j: u16| {
        let around = Mat4::rotation(Vec3::new(0.0, 0.0, 1.0), TAU * f32::from(i) / 32.0);
        let across = Mat4::rotation(Vec3::new(0.0, 1.0, 0.0), TAU * f32::from(j) / 16.0);
        let normal = (around * across).columns[0].xyz();
        let position = around.columns[0].xyz() * 0.625 + normal * 0.25;
        Vertex { position, normal, uv: Vec2::new(f32::from(i), f32::from(j)) / 16.0 }
    };
    let strip = |i: u16| (0..=16).flat_map(move |j| [(i + 1) * 17 + j, i * 17 + j]);
    (
        (0..=32).flat_map(|i| (0..=16).map(move |j| vertex(i, j))).collect(),
        (0..32).flat_map(|i| strip(i).chain([u16::MAX])).collect(),
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (vertices, indices) = ring();
    let strips = Assembly::new(Topology::TriangleStrip).with_restarts(true);
    let ring = Mesh::assembled(&vertices[..], &indices[..], strips)?;
    let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
        .map(|[x, z]| Vertex::new([x, 0.0, z], [0.0; 3], [2.0 + 2.0 * x, 2.0 - 2.0 * z]));
    let square = Mesh::new(&corners[..])?.with_topology(Topology::Polygon);

    let colours = [[255, 80, 40, 255], [255, 240, 220, 255]];
    let mut texels: Vec<_> =
        (0..mipmap_len(SIDE, SIDE)).map(|i| colours[(i / 8 + i / SIDE as usize / 8) % 2]).collect();
    generate_mipmaps(Rgba8, &mut texels, SIDE, SIDE)?;
    let sampler = Sampler::TRILINEAR.with_wrap(Wrap::Repeat, Wrap::Mirror);
    let checks = Texture::mipmapped(Rgba8, &texels, SIDE, SIDE)?.with_sampler(sampler);

    let mut sun = Sun::white(Vec3::new(-1.0, 2.0, 2.0), 0.25);
    sun.colour = Vec3::all(0.75);
    let lights = [
        Light::directional(sun.direction).with_diffuse(sun.colour).with_specular(Vec3::all(0.0)),
        Light::spot(Vec3::new(1.0, 3.0, 2.0), Vec3::new(-1.0, -3.0, -2.0), 0.25, 8.0)
            .with_diffuse(Vec3::new(1.0, 0.5, 0.0))
            .with_attenuation(1.0, 0.0, 0.03125),
    ];
    let lighting = Lighting::new(Viewer::Local(EYE)).with_ambient(sun.ambient);
    let (lit, unlit) = (lighting.with_lights(&lights)?, lighting.with_model(LightModel::Unlit));
    let glazed = Material::matte(Vec3::all(1.0)).with_highlights(Vec3::all(0.5), 40.0);
    let sunlit = Sunlit::new(&glazed, &sun, EYE);

    let view = Mat4::look_at(EYE, Vec3::all(0.0), Vec3::new(0.0, 1.0, 0.0));
    let camera = Mat4::perspective(0.75, WIDTH as f32 / HEIGHT as f32, 1.0, 20.0) * view;
    let at =
        |place: [f32; 3], scale| Mat4::translation(place.into()) * Mat4::scaling(Vec3::all(scale));
    let misty = |to_world| {
        MaterialShader::new(camera * to_world, lit, glazed)
            .with_placement(to_world)
            .with_maps(Maps::NONE.with_diffuse(checks))
            .with_fog(Fog::linear(Vec3::all(0.5), 5.0, 12.0))
    };
    let glass = Material::matte(Vec3::new(0.25, 0.5, 1.0)).with_opacity(0.5);
    let glass = MaterialShader::new(camera * at([0.0, -0.5, 0.0], 2.0), unlit, glass);
    let floor = PerPixel::new(
        |own: Vertex| ((camera * at([0.0, -1.0, 0.0], 3.0)).transform_point(own.position), own),
        |fragment| {
            let Vertex { position: Vec3 { x, z, .. }, uv, .. } = fragment.varyings;
            let texel = checks.sample(uv, fragment.ddx.uv, fragment.ddy.uv);
            (x * x + z * z < 1.0).then_some(Rgba::from_rgb(texel.rgb() * 0.5, texel.a))
        },
    );

    let (len, rows) = ((WIDTH * HEIGHT * SAMPLES) as usize, HEIGHT * SAMPLES);
    let mut picture = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
    let (mut samples, mut depth, mut stencil) = (vec![[0; 4]; len], vec![0.0; len], vec![0; len]);
    let mut target = Target::new(Buffer::new(Rgba8, &mut picture, WIDTH, HEIGHT)?)
        .with_samples(Buffer::new(Rgba8, &mut samples, WIDTH, rows)?)?
        .with_depth(Buffer::new(Depth32F, &mut depth, WIDTH, rows)?)?
        .with_stencil(Buffer::new(Stencil8, &mut stencil, WIDTH, rows)?)?;
    let [left, right] = [-2.0, 2.0].map(|x| camera * at([x, 0.0, 0.0], 1.0));
    target.clear(Clear::to(Rgba::new(0.125, 0.125, 0.25, 1.0)));
    target.draw(&Draw::new(square, floor, SOLID))?;
    target.draw(&Draw::new(ring, Gouraud::new(left, sunlit, checks), MARKING))?;
    target.draw(&Draw::new(ring, misty(at([0.0; 3], 1.0)), MARKING))?;
    target.draw(&Draw::new(ring, BlinnPhong::new(right, sunlit, checks), MARKING))?;
    target.draw(&Draw::new(ring, misty(at([1.0, 1.0, -3.0], 1.0)).per_vertex(), SOLID))?;
    target.draw(&Draw::new(square, glass.with_face_normals(true), BLENDED))?;
    target.draw(&Draw::new(square, glass, OUTLINE))?;
    target.resolve::<f32>(Simd::SCALAR);

    let mut file = format!("P6\n{WIDTH} {HEIGHT}\n255\n").into_bytes();
    file.extend(picture.iter().flat_map(|pixel| &pixel[..3]));
    Ok(std::io::stdout().write_all(&file)?)
}
