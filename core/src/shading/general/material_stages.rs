//! What the material shader does at a vertex and at a pixel.

use super::{MaterialShader, MaterialVertex};
use crate::lanes::{Lanes, Mask, Scalar};
use crate::math::{Mat3, Mat4, Rgba, Vec2, Vec3, Vec4};
use crate::out_of_line;
use crate::shading::{Illumination, Material, SurfacePoint, reflect};
use crate::{Fragment, Shader};

/// A point in the lights' space.
#[derive(Clone, Copy)]
pub(super) struct WorldPoint<L> {
    pub position: Vec3<L>,
    pub normal: Vec3<L>,
}

crate::shader! {
    impl<S: Scalar> Shader for MaterialShader<'_, S> {
        type Scalar = S;
        type Attributes<L: Lanes> = MaterialVertex<L>;
        // These stay in the mesh's space, where normal maps are baked and heights are measured.
        type Varyings<L: Lanes> = (SurfacePoint<L>, Rgba<L>);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(
            &self,
            vertex: MaterialVertex<L>,
        ) -> (Vec4<L>, Self::Varyings<L>) {
            let (clip, point) = self.transform(&vertex);
            (clip, (point, vertex.colour))
        }

        fn fragment<L: Lanes<Scalar = S>>(
            &self,
            fragment: &Fragment<L, Self::Varyings<L>>,
        ) -> Rgba<L> {
            let Fragment { varyings: (point, colour), ddx: (ddx, _), ddy: (ddy, _), .. } = *fragment;
            let front = fragment.front_facing;
            // With all their uses behind one branch, most derivatives are worked out only there.
            let (normal, reflection) =
                if self.face_normals || self.maps.relief.is_some() || self.environment.is_some() {
                    self.normal_and_reflection([point, ddx, ddy], front)
                } else {
                    (point.normal, Vec3::all(L::zero()))
                };
            let mut world = self.in_world(point.position, normal);
            if self.lighting.two_sided {
                world.normal = Vec3::select(front, world.normal, -world.normal);
            }
            let (mut material, gloss) = self.material(front, colour, [point.uv, ddx.uv, ddy.uv]);
            let light = self.lighting.illuminate(
                world.position,
                world.normal,
                material.highlight_exponent(),
            );
            if self.environment.is_some() {
                material.emission += reflection * gloss;
            }
            self.final_colour(&light, &material, world.position)
        }
    }
}

crate::shader! {
    impl<S: Scalar> MaterialShader<'_, S> {
        /// A vertex in clip space, and in the mesh's space with unit vectors.
        pub(super) fn transform<L: Lanes<Scalar = S>>(
            &self,
            vertex: &MaterialVertex<L>,
        ) -> (Vec4<L>, SurfacePoint<L>) {
            let (normal, uv) = (vertex.normal.normalize(), vertex.uv);
            let position = match &self.maps.displacement {
                Some(displacement) => displacement.apply(vertex.position, normal, uv),
                None => vertex.position,
            };
            let tangent = vertex.tangent.xyz().normalize().extend(vertex.tangent.w);
            (
                Mat4::splat(&self.to_clip).transform_point(position),
                SurfacePoint { position, normal, uv, tangent },
            )
        }

        pub(super) fn in_world<L: Lanes<Scalar = S>>(
            &self,
            position: Vec3<L>,
            normal: Vec3<L>,
        ) -> WorldPoint<L> {
            let (position, normal) = match &self.placement {
                Some((points, normals)) => (
                    Mat4::splat(points).transform_point(position).xyz(),
                    Mat3::splat(normals) * normal,
                ),
                None => (position, normal),
            };
            WorldPoint { position, normal: normal.normalize() }
        }

        /// Takes a point with its change to the next pixel and to the next row.
        fn normal_and_reflection<L: Lanes<Scalar = S>>(
            &self,
            [mut point, mut ddx, mut ddy]: [SurfacePoint<L>; 3],
            front: Mask<L>,
        ) -> (Vec3<L>, Vec3<L>) {
            if self.face_normals {
                point.normal =
                    self.face_normal([point.position, ddx.position, ddy.position], front);
                [ddx.normal, ddy.normal] = [Vec3::all(L::zero()); 2];
            }
            let normal = match &self.maps.relief {
                Some(relief) => relief.normal([&point, &ddx, &ddy]),
                None => point.normal,
            };
            if self.environment.is_none() {
                return (normal, Vec3::all(L::zero()));
            }
            let steps = [(ddx.position, ddx.normal), (ddy.position, ddy.normal)];
            (normal, self.reflection((point.position, normal), steps))
        }

        /// The normal of a triangle's front, from a position and its derivatives.
        fn face_normal<L: Lanes<Scalar = S>>(
            &self,
            [position, ddx, ddy]: [Vec3<L>; 3],
            front: Mask<L>,
        ) -> Vec3<L> {
            out_of_line!(L, || {
                let normal = ddy.normalize().cross(ddx.normalize()).normalize();
                // A matrix that mirrors turns that round, so the viewer decides.
                let world = self.in_world(position, normal);
                let facing =
                    world.normal.dot(self.lighting.viewer.direction_from(world.position));
                Vec3::select(front.select(facing, -facing).less(L::zero()), -normal, normal)
            })
        }

        /// A fragment's material, and the specular map's colour.
        pub(super) fn material<L: Lanes<Scalar = S>>(
            &self,
            front: Mask<L>,
            colour: Rgba<L>,
            uv: [Vec2<L>; 3],
        ) -> (Material<L>, Vec3<L>) {
            let mut material = Material::splat(&self.front);
            if self.lighting.two_sided
                && let Some(back) = &self.back
            {
                material = Material::select(front, &material, &Material::splat(back));
            }
            let mut material = material.coloured(self.vertex_colour, colour);
            let gloss = self.maps.apply(&mut material, uv, self.lighting.highlights);
            (material, gloss.rgb())
        }

        /// What is mirrored at a position and a normal in the mesh's space, given their changes to
        /// the next pixel and to the next row.
        pub(super) fn reflection<L: Lanes<Scalar = S>>(
            &self,
            (position, normal): (Vec3<L>, Vec3<L>),
            [x, y]: [(Vec3<L>, Vec3<L>); 2],
        ) -> Vec3<L> {
            out_of_line!(L, || {
                let Some((environment, reflectance)) = &self.environment else {
                    return Vec3::all(L::zero());
                };
                let ray = self.mirrored_ray(position, normal);
                let right = self.mirrored_ray(position + x.0, normal + x.1);
                let below = self.mirrored_ray(position + y.0, normal + y.1);
                environment.sample(ray, right - ray, below - ray).rgb() * Vec3::splat(*reflectance)
            })
        }

        fn mirrored_ray<L: Lanes<Scalar = S>>(
            &self,
            position: Vec3<L>,
            normal: Vec3<L>,
        ) -> Vec3<L> {
            let WorldPoint { position, normal } = self.in_world(position, normal);
            reflect(-self.lighting.viewer.direction_from(position), normal)
        }

        pub(super) fn final_colour<L: Lanes<Scalar = S>>(
            &self,
            light: &Illumination<L>,
            material: &Material<L>,
            position: Vec3<L>,
        ) -> Rgba<L> {
            let colour = Rgba::from_rgb(light.colour(material), material.opacity);
            if self.fog.is_none() && !self.srgb_output {
                return colour;
            }
            out_of_line!(L, || {
                let rgb = match &self.fog {
                    Some(fog) => fog
                        .apply(colour.rgb().saturate(), self.lighting.viewer.distance_to(position)),
                    None => colour.rgb(),
                };
                let colour = Rgba::from_rgb(rgb, colour.a);
                if self.srgb_output { colour.to_srgb() } else { colour }
            })
        }
    }
}
