//! Shaders as a user would write them, outside rastrum's crates.

use rastrum::lanes::Lanes;
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::{Map, Vertex};
use rastrum::texture::Texture;
use rastrum::{Fragment, PerPixel, Shader};
use rastrum_benches::Uniforms;

/// Shows a sum of all eight varyings, so that each is interpolated and little else is done.
pub struct Varyings {
    pub to_clip: Mat4,
}

/// Blinn-Phong for a white light, from the formula.
pub struct Custom<'a> {
    to_clip: Mat4,
    eye: Vec3,
    to_light: Vec3,
    ambient: f32,
    diffuse: Vec3,
    specular: Vec3,
    shininess: f32,
    texture: Option<Texture<'a>>,
}

impl<'a> Custom<'a> {
    pub fn new(uniforms: Uniforms, texture: Option<Texture<'a>>) -> Self {
        let Uniforms { to_clip, eye, light, material } = uniforms;
        Self {
            to_clip,
            eye,
            to_light: light.direction.normalize(),
            ambient: light.ambient.x,
            diffuse: material.diffuse,
            specular: material.specular,
            shininess: material.shininess,
            texture,
        }
    }
}

/// The same shader as two closures, which run on one vertex or pixel at a time.
pub fn closures(
    uniforms: Uniforms,
    texture: Option<Texture<'_>>,
) -> impl Shader<Scalar = f32, Attributes<f32> = Vertex> + Sync {
    let shader = Custom::new(uniforms, texture);
    PerPixel::new(
        move |vertex: Vertex| (uniforms.to_clip.transform_point(vertex.position), vertex),
        move |fragment| shader.fragment::<f32>(fragment),
    )
}

rastrum::shader! {
    impl Shader for Varyings {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vertex<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vertex<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex)
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Vertex<L>>) -> Rgba<L> {
            let Vertex { position, normal, uv } = fragment.varyings;
            Rgba::from_rgb(position + normal, uv.x + uv.y)
        }
    }
}

rastrum::shader! {
    impl Shader for Custom<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vertex<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vertex<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex)
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Vertex<L>>) -> Rgba<L> {
            let Vertex { position, normal, uv } = fragment.varyings;
            let texel = self.texture.sample(uv, fragment.ddx.uv, fragment.ddy.uv);
            let (normal, to_light) = (normal.normalize(), Vec3::splat(self.to_light));
            let diffuse = normal.dot(to_light).max(L::zero());
            let mut colour = texel.rgb() * Vec3::splat(self.diffuse) * (diffuse + L::splat(self.ambient));
            let lit = diffuse.greater(L::zero());
            if lit.any() {
                let half = (to_light + (Vec3::splat(self.eye) - position).normalize()).normalize();
                let highlight = normal.dot(half).pow(L::splat(self.shininess));
                colour += Vec3::splat(self.specular) * lit.select(highlight, L::zero());
            }
            Rgba::opaque(colour)
        }
    }
}
