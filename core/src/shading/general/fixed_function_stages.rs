//! What the fixed-function shader does at a vertex and at a pixel.

use super::fixed_function::Common;
use super::per_unit::PerUnit;
use super::side_colours::{Packed, SideColours, Sides};
use super::{FixedFunction, FixedFunctionVertex, FogSource};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat3, Mat4, Rgba, Vec3, Vec4};
use crate::shading::{CoordinateSources, Highlights, Lighting, Material};
use crate::{Fragment, Shader};

crate::shader! {
    impl<S: Scalar, const UNITS: usize> Shader for FixedFunction<'_, S, UNITS> {
        type Scalar = S;
        type Attributes<L: Lanes> = FixedFunctionVertex<L, UNITS>;
        // Smooth colours, flat colours, the distance in fog, and texture coordinates.
        type Varyings<L: Lanes> = (Sides<L>, Packed<L>, L, PerUnit<L, UNITS>);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(
            &self,
            vertex: FixedFunctionVertex<L, UNITS>,
        ) -> (Vec4<L>, Self::Varyings<L>) {
            let common = &self.common;
            let sources = common.in_eye_space(vertex.position, vertex.normal);
            let colours = common.colours(&sources, vertex.colour, vertex.secondary_colour);
            let distance = match common.fog {
                Some((_, FogSource::Depth)) => sources.eye.z / sources.eye.w,
                Some((_, FogSource::Distance)) => {
                    let eye = sources.eye.xyz() / sources.eye.w;
                    eye.normalize().dot(eye)
                }
                _ => vertex.fog,
            };
            let mut coordinates = vertex.coordinates;
            for (coordinates, unit) in coordinates.iter_mut().zip(&self.units) {
                *coordinates = unit.locate(&sources, *coordinates);
            }
            let clip = Mat4::splat(&common.to_clip) * vertex.position;
            (clip, (colours, SideColours::pack(&colours), distance, PerUnit(coordinates)))
        }

        fn fragment<L: Lanes<Scalar = S>>(
            &self,
            fragment: &Fragment<L, Self::Varyings<L>>,
        ) -> Rgba<L> {
            let (smooth, flat, distance, PerUnit(coordinates)) = &fragment.varyings;
            let SideColours { primary: mut colour, secondary } = if self.common.flat {
                SideColours::unpack(fragment.front_facing, flat)
            } else {
                SideColours::select(fragment.front_facing, smooth)
            };
            for (i, unit) in self.units.iter().enumerate() {
                colour =
                    unit.apply(colour, [coordinates[i], fragment.ddx.3.0[i], fragment.ddy.3.0[i]]);
            }
            let sum = (colour.rgb() + secondary).saturate();
            let fogged = match &self.common.fog {
                // Only now, so that a triangle that passes the eye interpolates rightly.
                Some((fog, FogSource::Depth)) => fog.apply(sum, distance.abs()),
                Some((fog, _)) => fog.apply(sum, *distance),
                None => sum,
            };
            Rgba::from_rgb(fogged, colour.a)
        }
    }
}

crate::shader! {
    impl<S: Scalar> Common<'_, S> {
        fn in_eye_space<L: Lanes<Scalar = S>>(
            &self,
            object: Vec4<L>,
            normal: Vec3<L>,
        ) -> CoordinateSources<L> {
            let normal = Mat3::splat(&self.normal_matrix) * normal;
            let normal = if self.normalize { normal.normalize() } else { normal };
            CoordinateSources { object, eye: Mat4::splat(&self.model_view) * object, normal }
        }

        fn colours<L: Lanes<Scalar = S>>(
            &self,
            sources: &CoordinateSources<L>,
            colour: Rgba<L>,
            secondary: Vec3<L>,
        ) -> Sides<L> {
            let Some((lighting, material)) = &self.lighting else {
                let own = SideColours::clamped(colour, secondary);
                return (own, own);
            };
            let position = sources.eye.xyz() / sources.eye.w;
            let front = Material::splat(material).coloured(self.vertex_colour[0], colour);
            let front = light(lighting, &front, position, sources.normal);
            if !lighting.two_sided {
                return (front, front);
            }
            let back = Material::splat(self.back.as_ref().unwrap_or(material))
                .coloured(self.vertex_colour[1], colour);
            (front, light(lighting, &back, position, -sources.normal))
        }
    }

    fn light<L: Lanes>(
        lighting: &Lighting<'_, L::Scalar>,
        material: &Material<L>,
        position: Vec3<L>,
        normal: Vec3<L>,
    ) -> SideColours<L> {
        let light = lighting.illuminate(position, normal, material.highlight_exponent());
        let (primary, secondary) = match lighting.highlights {
            Highlights::BeforeTexture => (light.colour(material), Vec3::all(L::zero())),
            Highlights::AfterTexture => (light.matte(material), light.highlights(material)),
        };
        SideColours::clamped(Rgba::from_rgb(primary, material.opacity), secondary)
    }
}
