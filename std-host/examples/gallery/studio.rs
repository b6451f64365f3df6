//! The camera, the lights and the buffers that every picture starts from.

use rastrum::format::{Depth32F, Srgba8};
use rastrum::math::{Mat4, Rect, Vec3};
use rastrum::shading::{
    FixedFunction, Light, Lighting, Material, MaterialShader, MaterialVertex, Skybox, TextureUnit,
    Viewer,
};
use rastrum::texture::{generate_mipmaps, mipmap_len};
use rastrum::{
    Buffer, Clear, Compare, Draw, Drawable, Mesh, Picture, Renderer, Shader, State, Target,
};

use crate::Result;
use crate::assets::{Bytes, Shape};

pub const SOLID: State = State::new().with_depth_test(Compare::LessEqual);
pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
pub const EYE: Vec3 = Vec3::new(0.0, 1.5, 4.2);
/// The side of a shadow map.
pub const SHADOW_SIDE: u32 = 512;

const SIZE: [u32; 2] = [320, 240];
const BACKGROUND: [u8; 4] = [38, 43, 54, 255];

/// An sRGB picture of what is within about one unit of the origin.
pub struct Studio {
    pub to_clip: Mat4,
    /// A warm key light, a cool one from behind, and a little ambient light.
    pub lighting: Lighting<'static>,
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
    depths: Vec<f32>,
    renderer: Renderer,
}

impl Studio {
    /// A supersampled studio draws at twice the size.
    pub fn new(is_supersampled: bool) -> Result<Self> {
        let size @ [width, height] = SIZE.map(|side| if is_supersampled { 2 * side } else { side });
        let key = Light::directional(Vec3::new(-0.6, 0.7, 0.6));
        let rim = Light::directional(Vec3::new(0.9, 0.1, -0.4));
        let lighting = darkness().with_ambient(Vec3::new(0.05, 0.06, 0.08)).with_lights(&[
            key.with_colour(Vec3::new(0.95, 0.9, 0.8)),
            rim.with_colour(Vec3::new(0.15, 0.25, 0.4)),
        ])?;
        Ok(Self {
            to_clip: projection() * view(),
            lighting,
            size,
            pixels: vec![BACKGROUND; mipmap_len(width, height)],
            depths: vec![1.0; (width * height) as usize],
            renderer: Renderer::default(),
        })
    }

    /// A material under the studio's lights.
    pub fn shader<'a>(&self, material: Material) -> MaterialShader<'a> {
        MaterialShader::new(self.to_clip, self.lighting, material)
    }

    /// The same for OpenGL's pipeline, whose lights are in eye space.
    pub fn fixed_function<'a>(
        &self,
        material: Material,
        units: [TextureUnit<'a>; 2],
    ) -> Result<FixedFunction<'a, f32, 2>> {
        let key = Light::directional(Vec3::new(-0.6, 0.5, 0.8)).with_ambient(Vec3::all(0.08));
        let lighting = Lighting::new(Viewer::Local(Vec3::all(0.0))).with_lights(&[key])?;
        Ok(FixedFunction::new(projection(), view(), units).with_lighting(lighting, material))
    }

    /// The state that draws only one of so many upright strips of the picture.
    pub fn strip(&self, number: u32, count: u32) -> State {
        let [width, height] = self.size;
        let (left, right) = (number * width / count, (number + 1) * width / count);
        let gap = if number > 0 { 2 } else { 0 };
        SOLID.with_scissor(Rect::new((left + gap) as i32, 0, right - left - gap, height))
    }

    pub fn draw<Sh: ShapeShader>(&mut self, shape: &Shape, shader: Sh) -> Result {
        self.draw_with(shape, shader, SOLID)
    }

    pub fn draw_with(&mut self, shape: &Shape, shader: impl ShapeShader, state: State) -> Result {
        self.draw_as(Srgba8, shape, shader, state)
    }

    /// Takes the picture's bytes to be of the given format.
    pub fn draw_as(
        &mut self,
        format: impl Bytes,
        shape: &Shape,
        shader: impl ShapeShader,
        state: State,
    ) -> Result {
        self.submit(format, &Draw::new(shape.mesh()?, shader, state))
    }

    pub fn draw_sky(&mut self, sky: Skybox) -> Result {
        self.submit(Srgba8, &Draw::new(Mesh::new(&Skybox::corners())?, sky, SOLID))
    }

    /// The depths of a shape as `to_clip` sees it.
    pub fn draw_depths(&mut self, shape: &Shape, to_clip: Mat4) -> Result<Vec<f32>> {
        let mut depths = vec![1.0; (SHADOW_SIDE * SHADOW_SIDE) as usize];
        let buffer = Buffer::new(Depth32F, &mut depths, SHADOW_SIDE, SHADOW_SIDE)?;
        let shader = MaterialShader::new(to_clip, darkness(), Material::matte(Vec3::all(0.0)));
        let draw = Draw::new(shape.mesh()?, shader, SOLID);
        self.renderer.draw(&mut Target::depth_only(buffer), Clear::NOTHING, &[draw])?;
        Ok(depths)
    }

    fn submit(&mut self, format: impl Bytes, draw: &dyn Drawable) -> Result {
        let [width, height] = self.size;
        let mut target = Target::new(Buffer::new(format, &mut self.pixels, width, height)?)
            .with_depth(Buffer::new(Depth32F, &mut self.depths, width, height)?)?;
        Ok(self.renderer.draw(&mut target, Clear::NOTHING, &[draw])?)
    }

    pub fn into_picture(mut self) -> Result<Picture> {
        // The second mipmap is the picture at half its size, averaged in linear light.
        generate_mipmaps(Srgba8, &mut self.pixels, self.size[0], self.size[1])?;
        let start = if self.size == SIZE { 0 } else { self.depths.len() };
        Ok(Picture::from_fn(SIZE[0], SIZE[1], |x, y| {
            let [red, green, blue, _] = self.pixels[start + (y * SIZE[0] + x) as usize];
            [red, green, blue, u8::MAX]
        })?)
    }
}

/// A shader that can read a [`Shape`].
pub trait ShapeShader:
    Shader<Scalar = f32, Attributes<f32>: From<MaterialVertex<f32>>> + Sync
{
}

impl<Sh> ShapeShader for Sh where
    Sh: Shader<Scalar = f32, Attributes<f32>: From<MaterialVertex<f32>>> + Sync
{
}

/// No lights yet.
pub fn darkness<'a>() -> Lighting<'a> {
    Lighting::new(Viewer::Local(EYE))
}

pub fn view() -> Mat4 {
    Mat4::look_at(EYE, Vec3::all(0.0), UP)
}

fn projection() -> Mat4 {
    Mat4::perspective(0.55, SIZE[0] as f32 / SIZE[1] as f32, 0.5, 200.0)
}
