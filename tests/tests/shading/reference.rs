//! The lighting equation in `f64`, as section 2.13.1 of OpenGL 3.3's compatibility profile gives it.

use fastrand::Rng;
use glam::{DVec3, DVec4};
use rastrum_core::lanes::Scalar;
use rastrum_core::shading::{Light, LightModel, Lighting, Material, Viewer};
use rastrum_tests::nearest;

use crate::numbers::{random, random_direction, vec3};

#[derive(Clone, Copy)]
pub struct Lamp {
    /// A direction where `w` is zero.
    pub position: DVec4,
    /// Ambient, diffuse and specular.
    pub colours: [DVec3; 3],
    pub attenuation: DVec3,
    /// The direction, the cut-off and the exponent.
    pub cone: Option<(DVec3, f64, f64)>,
}

#[derive(Clone)]
pub struct Lamps {
    pub lamps: Vec<Lamp>,
    pub ambient: DVec3,
    /// A direction where `w` is zero.
    pub viewer: DVec4,
    pub model: LightModel,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub ambient: DVec3,
    pub diffuse: DVec3,
    pub specular: DVec3,
    pub emission: DVec3,
    pub shininess: f64,
    pub opacity: f64,
}

fn towards(target: DVec4, point: DVec3) -> DVec3 {
    (target.truncate() - point * target.w).normalize()
}

impl Lamp {
    pub fn random(rng: &mut Rng) -> Self {
        let (position, kind) = (random_direction(rng) * 4.0, rng.u8(..3));
        let cone = (random(rng, -1.0, 1.0) - position, 0.2 + rng.f64(), 20.0 * rng.f64());
        Self {
            position: position.extend(if kind == 0 { 0.0 } else { 1.0 }),
            colours: [0.1, 1.0, 1.0].map(|most| random(rng, 0.0, most)),
            attenuation: random(rng, 0.1, 1.0) * DVec3::new(1.0, 0.3, 0.1),
            cone: (kind == 2).then_some(cone),
        }
    }

    fn light<S: Scalar>(&self) -> Light<'static, S> {
        let place = vec3(self.position.truncate());
        let light = match self.cone {
            Some((axis, angle, power)) => {
                Light::spot(place, vec3(axis), nearest(angle), nearest(power))
            }
            None if self.position.w == 0.0 => Light::directional(place),
            None => Light::point(place),
        };
        let [ambient, diffuse, specular] = self.colours.map(vec3);
        let [constant, linear, quadratic] = self.attenuation.to_array().map(nearest);
        light
            .with_ambient(ambient)
            .with_diffuse(diffuse)
            .with_specular(specular)
            .with_attenuation(constant, linear, quadratic)
    }

    fn share(&self, point: DVec3) -> f64 {
        let distance = self.position.truncate().distance(point);
        let divisor = self.attenuation.dot(DVec3::new(1.0, distance, distance * distance));
        let spot = self.cone.map_or(1.0, |(axis, cut_off, exponent)| {
            let angle = axis.angle_between(-towards(self.position, point));
            if angle <= cut_off { angle.cos().powf(exponent) } else { 0.0 }
        });
        if self.position.w == 0.0 { spot } else { spot / divisor }
    }
}

impl Lamps {
    /// Lights on both sides of the square, none of which has an edge on it.
    pub fn studio(eye: DVec3) -> Self {
        let lamp = |position: [f64; 4], colour: [f64; 3], cone| Lamp {
            position: position.into(),
            colours: [0.1, 1.0, 0.8].map(|share| DVec3::from(colour) * share),
            attenuation: DVec3::new(0.6, 0.1, 0.05),
            cone,
        };
        let lamps = vec![
            lamp([0.3, 0.5, 1.0, 0.0], [0.3, 0.3, 0.2], None),
            lamp([-0.8, 0.6, 1.5, 1.0], [0.6, 0.3, 0.2], None),
            lamp([0.5, -0.4, 2.5, 1.0], [0.1, 0.3, 0.6], Some((DVec3::NEG_Z, 1.4, 6.0))),
            lamp([0.4, 0.2, -2.0, 1.0], [0.4, 0.7, 0.5], None),
        ];
        let (viewer, model) = (eye.extend(1.0), LightModel::BlinnPhong);
        Self { lamps, ambient: DVec3::new(0.1, 0.15, 0.2), viewer, model }
    }

    pub fn lighting<S: Scalar>(&self) -> Lighting<'static, S> {
        let at = vec3(self.viewer.truncate());
        let viewer = if self.viewer.w == 0.0 { Viewer::Distant(at) } else { Viewer::Local(at) };
        let lights: Vec<_> = self.lamps.iter().map(Lamp::light).collect();
        let lighting = Lighting::new(viewer).with_lights(&lights).unwrap();
        lighting.with_ambient(vec3(self.ambient)).with_model(self.model)
    }

    /// The ambient, diffuse and specular light.
    pub fn illuminate(&self, point: DVec3, normal: DVec3, shininess: f64) -> [DVec3; 3] {
        if self.model == LightModel::Unlit {
            return [DVec3::ZERO, DVec3::ONE, DVec3::ZERO];
        }
        let mut sums = [self.ambient, DVec3::ZERO, DVec3::ZERO];
        let to_viewer = towards(self.viewer, point);
        for lamp in &self.lamps {
            let to_light = towards(lamp.position, point);
            let facing = normal.dot(to_light);
            let shine = |x: f64| if facing > 0.0 { x.max(0.0).powf(shininess) } else { 0.0 };
            let blinn = shine(normal.dot((to_light + to_viewer).normalize()));
            let phong = shine((-to_light).reflect(normal).dot(to_viewer));
            let (diffuse, specular) = match self.model {
                LightModel::BlinnPhong => (facing.max(0.0), blinn),
                LightModel::Phong => (facing.max(0.0), phong),
                LightModel::Lambert => (facing.max(0.0), 0.0),
                LightModel::HalfLambert => (((facing + 1.0) / 2.0).powi(2), 0.0),
                LightModel::Toon { bands } => {
                    let bands = f64::from(bands);
                    ((facing.max(0.0) * bands).ceil() / bands, blinn.round())
                }
                other => panic!("there is no formula for {other:?}"),
            };
            for (i, strength) in [1.0, diffuse, specular].into_iter().enumerate() {
                sums[i] += lamp.colours[i] * strength * lamp.share(point);
            }
        }
        sums
    }

    /// A paint's colour without its highlights, and those.
    pub fn shade(&self, paint: &Paint, point: DVec3, normal: DVec3) -> [DVec4; 2] {
        let [ambient, diffuse, specular] = self.illuminate(point, normal, paint.shininess);
        let matte = paint.emission + paint.ambient * ambient + paint.diffuse * diffuse;
        [matte.extend(paint.opacity), (paint.specular * specular).extend(0.0)]
    }

    pub fn colour(&self, paint: &Paint, point: DVec3, normal: DVec3) -> DVec4 {
        self.shade(paint, point, normal).into_iter().sum()
    }
}

impl Paint {
    pub const FRONT: Self = Self {
        ambient: DVec3::new(0.5, 0.3, 0.6),
        diffuse: DVec3::new(0.6, 0.7, 0.4),
        specular: DVec3::new(0.5, 0.4, 0.6),
        emission: DVec3::new(0.05, 0.1, 0.15),
        shininess: 12.0,
        opacity: 0.8,
    };
    pub const BACK: Self = Self {
        ambient: DVec3::new(0.2, 0.6, 0.1),
        diffuse: DVec3::new(0.9, 0.2, 0.7),
        specular: DVec3::new(0.3, 0.6, 0.2),
        emission: DVec3::new(0.2, 0.0, 0.05),
        shininess: 5.0,
        opacity: 0.4,
    };

    pub fn material<S: Scalar>(&self) -> Material<S> {
        Material::matte(vec3(self.diffuse))
            .with_ambient(vec3(self.ambient))
            .with_highlights(vec3(self.specular), nearest(self.shininess))
            .with_emission(vec3(self.emission))
            .with_opacity(nearest(self.opacity))
    }
}
