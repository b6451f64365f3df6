//! The fixed-function shader, against OpenGL's rules worked through in `f64`.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::Vec3;
use rastrum_core::shading::{
    Combine, Coordinate, FixedFunction, FixedFunctionVertex, Fog, FogSource, Highlights,
    TextureUnit, VertexColour,
};
use rastrum_tests::nearest;

use crate::numbers::{mat4, rgba, vec3, vec4};
use crate::picture::*;
use crate::reference::{Lamps, Paint};

in_both_scalars! {
    vertices_are_lit_in_eye_space_and_clamped_before_they_are_interpolated,
    back_faces_have_their_own_colours_only_in_two_sided_lighting,
    a_vertex_s_colour_replaces_what_the_material_tracks,
    highlights_are_added_before_or_after_the_texture,
    units_apply_in_order_to_transformed_and_generated_coordinates,
    fog_takes_its_distance_from_its_source,
}

type Pipeline<'a, S> = FixedFunction<'a, S, 2>;

fn normal_at(corner: DVec3) -> DVec3 {
    (corner * 0.3 + DVec3::Z).normalize()
}

fn colour_at(corner: DVec3) -> DVec4 {
    DVec4::new(0.5 + 0.4 * corner.x, 0.5 - 0.3 * corner.y, 0.7, 0.6 + 0.2 * corner.x * corner.y)
}

const SECONDARY: DVec4 = DVec4::new(0.1, 0.0, 0.05, 0.0);

/// The square's colour with no lighting and no texture.
fn unlit(point: DVec3) -> DVec4 {
    interpolate(point, colour_at) + SECONDARY
}

struct Scene {
    model_view: DMat4,
    lamps: Lamps,
}

impl Scene {
    /// The stretch makes the normal matrix differ from the model-view matrix.
    fn seen_from(z: f64) -> Self {
        let stretch = DMat4::from_scale(DVec3::new(1.1, 0.8, 0.7));
        let mut lamps = Lamps::studio(DVec3::ZERO);
        lamps.lamps.iter_mut().for_each(|lamp| lamp.position.z -= lamp.position.w * 2.0);
        Self { model_view: view_from(DVec3::new(0.9, -0.6, z)) * stretch, lamps }
    }

    fn pipeline<'a, S: Scalar>(&self, units: [TextureUnit<'a, S>; 2]) -> Pipeline<'a, S> {
        FixedFunction::new(mat4(perspective()), mat4(self.model_view), units)
    }

    fn plain<S: Scalar>(&self) -> Pipeline<'static, S> {
        self.pipeline([TextureUnit::OFF; 2])
    }

    fn in_eye_space(&self, corner: DVec3) -> (DVec3, DVec3) {
        let normal_matrix = DMat3::from_mat4(self.model_view).inverse().transpose();
        (self.model_view.transform_point3(corner), normal_matrix * normal_at(corner))
    }

    /// The primary and the secondary colour, with a unit normal times `side`.
    fn lit(&self, paint: &Paint, corner: DVec3, side: f64) -> [DVec4; 2] {
        let (position, normal) = self.in_eye_space(corner);
        self.lamps.shade(paint, position, normal.normalize() * side).map(saturate)
    }

    #[track_caller]
    fn check<S: Scalar>(&self, shader: Pipeline<S>, name: &str, wanted: impl Fn(DVec3) -> DVec4) {
        self.check_within(1.0, shader, name, wanted);
    }

    #[track_caller]
    fn check_within<S: Scalar>(
        &self,
        steps: f64,
        shader: Pipeline<S>,
        name: &str,
        wanted: impl Fn(DVec3) -> DVec4,
    ) {
        let vertices = square(|corner| FixedFunctionVertex {
            // Homogeneous positions need not have a `w` of one.
            position: vec4(corner.extend(1.0) * 2.0),
            colour: rgba(colour_at(corner)),
            secondary_colour: vec3(SECONDARY.truncate()),
            fog: nearest(3.0 + corner.y),
            ..vertex(corner, normal_at(corner)).into()
        });
        draw(shader, &vertices).assert_square(perspective() * self.model_view, steps, name, wanted);
    }
}

fn vertices_are_lit_in_eye_space_and_clamped_before_they_are_interpolated<S: Scalar>() {
    let scene = Scene::seen_from(2.6);
    let paint = Paint { diffuse: DVec3::new(1.6, 0.5, 0.3), ..Paint::FRONT };
    let lighting = scene.lamps.lighting::<S>().with_highlights(Highlights::BeforeTexture);
    let shader = scene.plain().with_lighting(lighting, paint.material());
    for normalize in [false, true] {
        let unclamped = |corner| {
            let (position, normal) = scene.in_eye_space(corner);
            scene.lamps.colour(
                &paint,
                position,
                if normalize { normal.normalize() } else { normal },
            )
        };
        assert!(square(unclamped).iter().any(|colour| colour.x > 1.1));
        scene.check(shader.with_normalize(normalize), "lit", |point| {
            interpolate(point, |corner| saturate(unclamped(corner)))
        });
    }
}

fn back_faces_have_their_own_colours_only_in_two_sided_lighting<S: Scalar>() {
    for (z, two_sided, paint, side) in [
        (2.6, true, Paint::FRONT, 1.0),
        (-2.6, true, Paint::BACK, -1.0),
        (-2.6, false, Paint::FRONT, 1.0),
    ] {
        let scene = Scene::seen_from(z);
        let lighting = scene.lamps.lighting::<S>().with_two_sided(two_sided);
        let shader = scene.plain().with_lighting(lighting, Paint::FRONT.material());
        let shader = shader.with_back(Paint::BACK.material()).with_normalize(true);
        let lit = |corner| scene.lit(&paint, corner, side).into_iter().sum();
        scene.check(shader, "smooth", |point| interpolate(point, lit));

        // The last vertex provokes.
        let vertices = square(|corner| vertex::<S>(corner, normal_at(corner)).into());
        let picture = draw(shader.with_flat_shading(true), &vertices[3..]);
        let wanted = saturate(lit(DVec3::new(-1.0, 1.0, 0.0)));
        let drawn: Vec<_> = picture.pixels().filter(|(_, colour)| colour.w > 0.0).collect();
        assert!(drawn.len() > 300 && drawn.iter().all(|(_, c)| c.abs_diff_eq(wanted, STEP)));
    }
}

fn a_vertex_s_colour_replaces_what_the_material_tracks<S: Scalar>() {
    use VertexColour::*;
    for (role, z) in [Ambient, Diffuse, AmbientAndDiffuse, Specular, Emission]
        .into_iter()
        .flat_map(|role| [(role, 2.6), (role, -2.6)])
    {
        let scene = Scene::seen_from(z);
        let lighting = scene.lamps.lighting::<S>().with_two_sided(true);
        let shader = scene.plain().with_lighting(lighting, Paint::FRONT.material());
        let [front, back] = if z > 0.0 { [role, Ignored] } else { [Ignored, role] };
        let lit = |corner| {
            let (mut paint, colour) = (Paint::FRONT, colour_at(corner));
            let rgb = colour.truncate();
            match role {
                Ambient => paint.ambient = rgb,
                Diffuse => (paint.diffuse, paint.opacity) = (rgb, colour.w),
                Specular => paint.specular = rgb,
                Emission => paint.emission = rgb,
                _ => (paint.ambient, paint.diffuse, paint.opacity) = (rgb, rgb, colour.w),
            }
            scene.lit(&paint, corner, z.signum()).into_iter().sum()
        };
        let shader = shader.with_normalize(true).with_vertex_colour(front, back);
        scene.check(shader, &format!("{role:?}"), |point| interpolate(point, lit));
    }
}

fn ramp(uv: DVec2) -> DVec4 {
    DVec4::new(uv.x, uv.y, 0.25, 1.0 - uv.x * 0.5)
}

fn highlights_are_added_before_or_after_the_texture<S: Scalar>() {
    let (scene, baked) = (Scene::seen_from(2.6), Baked::new(ramp));
    for highlights in [Highlights::BeforeTexture, Highlights::AfterTexture] {
        let lighting = scene.lamps.lighting::<S>().with_highlights(highlights);
        let shader = scene.pipeline([TextureUnit::OFF, TextureUnit::new(baked.texture())]);
        let shader = shader.with_lighting(lighting, Paint::FRONT.material()).with_normalize(true);
        scene.check_within(2.0, shader, &format!("{highlights:?}"), |point| {
            let lit = |corner| scene.lit(&Paint::FRONT, corner, 1.0);
            let texel = ramp(uv_of(point));
            match highlights {
                Highlights::BeforeTexture => {
                    interpolate(point, |corner| saturate(lit(corner).into_iter().sum())) * texel
                }
                Highlights::AfterTexture => {
                    interpolate(point, |c| lit(c)[0]) * texel + interpolate(point, |c| lit(c)[1])
                }
            }
        });
    }
}

fn units_apply_in_order_to_transformed_and_generated_coordinates<S: Scalar>() {
    let (scene, baked) = (Scene::seen_from(2.6), Baked::new(ramp));
    // A slide projector at the eye.
    let projector = DMat4::from_translation(DVec3::splat(0.5))
        * DMat4::from_scale(DVec3::splat(0.3))
        * perspective();
    let eye_planes = DVec4::AXES.map(|plane| Coordinate::Eye(vec4::<S>(plane)));
    let slide = TextureUnit::new(baked.texture()).with_coordinates(eye_planes);
    let slide = slide.with_matrix(mat4(projector)).with_combine(Combine::Decal);
    let shader = scene.pipeline([slide, TextureUnit::new(baked.texture())]);
    scene.check_within(2.0, shader, "two units", |point| {
        let slide = ramp((projector * scene.model_view).project_point3(point).truncate());
        let colour = interpolate(point, colour_at);
        colour.lerp(slide, slide.w).with_w(colour.w) * ramp(uv_of(point)) + SECONDARY
    });
}

fn fog_takes_its_distance_from_its_source<S: Scalar>() {
    let scene = Scene::seen_from(2.6);
    let fog = Fog::linear(Vec3::<S>::literal(0.0, 1.0, 0.0), nearest(2.0), nearest(4.0));
    for source in [FogSource::Depth, FogSource::Distance, FogSource::Coordinate] {
        let distance = |corner: DVec3| {
            let in_eye_space = scene.model_view.transform_point3(corner);
            DVec4::splat(match source {
                FogSource::Depth => -in_eye_space.z,
                FogSource::Distance => in_eye_space.length(),
                _ => 3.0 + corner.y,
            })
        };
        scene.check(scene.plain().with_fog(fog, source), &format!("{source:?}"), |point| {
            let clearness = ((4.0 - interpolate(point, distance).x) / 2.0).clamp(0.0, 1.0);
            DVec4::Y.with_w(unlit(point).w).lerp(saturate(unlit(point)), clearness)
        });
    }
}
