//! The material shader with Gouraud shading.

use super::material_stages::WorldPoint;
use super::{MaterialShader, MaterialVertex};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Rgba, Vec3, Vec4};
use crate::shading::{Illumination, Material, Vertex};
use crate::{Fragment, Shader};

/// A [`MaterialShader`] that lights each vertex, and interpolates the light.
///
/// Colours, maps, reflections and fog are still worked out for each pixel. Face normals, a relief
/// and a shininess map have no effect, and shadows are looked up at the vertices.
#[derive(Clone, Copy)]
pub struct PerVertex<'a, S = f32>(pub(super) MaterialShader<'a, S>);

crate::shader! {
    impl<S: Scalar> Shader for PerVertex<'_, S> {
        type Scalar = S;
        type Attributes<L: Lanes> = MaterialVertex<L>;
        type Varyings<L: Lanes> = (Vertex<L>, Rgba<L>, Illumination<L>, Illumination<L>);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(
            &self,
            vertex: MaterialVertex<L>,
        ) -> (Vec4<L>, Self::Varyings<L>) {
            let shader = &self.0;
            let (clip, point) = shader.transform(&vertex);
            let WorldPoint { position, normal } = shader.in_world(point.position, point.normal);
            let front = self.light(&shader.front, position, normal);
            let back = if shader.lighting.two_sided {
                self.light(shader.back.as_ref().unwrap_or(&shader.front), position, -normal)
            } else {
                front
            };
            let point = Vertex { position: point.position, normal: point.normal, uv: point.uv };
            (clip, (point, vertex.colour, front, back))
        }

        fn fragment<L: Lanes<Scalar = S>>(
            &self,
            fragment: &Fragment<L, Self::Varyings<L>>,
        ) -> Rgba<L> {
            let (shader, ddx, ddy) = (&self.0, &fragment.ddx.0, &fragment.ddy.0);
            let (Vertex { position, normal, uv }, colour, front, back) = &fragment.varyings;
            let (mut material, gloss) =
                shader.material(fragment.front_facing, *colour, [*uv, ddx.uv, ddy.uv]);
            if shader.environment.is_some() {
                let steps = [(ddx.position, ddx.normal), (ddy.position, ddy.normal)];
                material.emission += shader.reflection((*position, *normal), steps) * gloss;
            }
            let light = Illumination::select(fragment.front_facing, front, back);
            shader.final_colour(&light, &material, shader.in_world(*position, *normal).position)
        }
    }

    impl<S: Scalar> PerVertex<'_, S> {
        /// Highlights are always worked out: a vertex's colour may give its neighbours some.
        fn light<L: Lanes<Scalar = S>>(
            &self,
            material: &Material<S>,
            position: Vec3<L>,
            normal: Vec3<L>,
        ) -> Illumination<L> {
            self.0.lighting.illuminate(position, normal, Some(L::splat(material.shininess)))
        }
    }
}
